import Posgame.Play
import Posgame.Strong

/-! Maker-Breaker is the strong game in which Second has no sets. So one walk serves both. -/

def Player.side : Player → Side
  | .maker => .first
  | .breaker => .second

def Position.sides (p : Position) : Nat → Option Side := fun v => (p v).map Player.side

theorem Position.sides_claim (p : Position) (player v) : (p.claim player v).sides = StrongGame.claim p.sides player.side v :=
  funext fun w => by by_cases h : w = v <;> simp [sides, claim, StrongGame.claim, h]

/-- The strong game in which Maker is First, and Breaker is Second and has these sets. -/
def Game.against (game : Game) (others : List (List Nat)) : StrongGame where
  vertices := game.board.vertices
  sets | .first => game.board.sets | .second => others
  start := game.start.sides
  toMove := game.toMove.side

/-- A player's win, as a result of the strong game. -/
def Player.result : Player → StrongGame.Result
  | .maker => .winner .first
  | .breaker => .noWin .first

namespace Game

variable {game : Game} {p : Position}

private theorem free_iff {v} : (game.against []).Free p.sides v ↔ game.board.Free p v := by
  simp [StrongGame.Free, Board.Free, Position.sides, against]

private theorem owns_iff : (game.against []).OwnsSet p.sides .first ↔ game.board.HasWon p .maker := by
  have same (v) : p.sides v = some .first ↔ p v = some .maker := by
    unfold Position.sides; rcases p v with _ | _ | _ <;> simp [Player.side]
  simp only [StrongGame.OwnsSet, same]; rfl

private theorem strong_of_maker {mover} (wins : game.board.Wins .maker p mover) : (game.against []).Wins .first p.sides mover.side := by
  have alive {p} : ¬ (game.against []).OwnsSet p .second := nofun
  induction wins with
  | full _ won => exact .whole alive (owns_iff.2 won)
  | someMove v free _ ih => exact .someMove v alive (free_iff.2 free) (by rwa [Position.sides_claim] at ih)
  | everyMove some _ ih =>
    exact .everyMove alive (some.imp fun _ => free_iff.2) fun v free => by
      have := ih v (free_iff.1 free); rwa [Position.sides_claim] at this

private theorem maker_of_strong {q side} (wins : (game.against []).Wins .first q side) {mover : Player}
    (same : q = p.sides) (turn : side = mover.side) : game.board.Wins .maker p mover := by
  induction wins generalizing p mover with subst same
  | whole _ owns =>
    have keeps {p player v} (free : game.board.Free p v) (won : game.board.HasWon p .maker) : game.board.HasWon (p.claim player v) .maker :=
      won.imp fun _ => .imp_right fun all u mem => (if_neg fun eq => by simpa [eq, free.2] using all u mem).trans (all u mem)
    exact Board.wins_of_invariant (fun p _ => game.board.HasWon p .maker) (fun _ _ won _ => won)
      (fun _ won => .imp fun _ free => ⟨free, keeps free won⟩) (fun _ _ won free => keeps free won) (owns_iff.1 owns)
  | someMove v _ free _ ih =>
    cases mover <;> cases turn
    exact .someMove v (free_iff.1 free) (ih (p.sides_claim .maker v).symm rfl)
  | everyMove _ some _ ih =>
    cases mover <;> cases turn
    exact .everyMove (some.imp fun _ => free_iff.1) fun v free => ih v (free_iff.2 free) (p.sides_claim .breaker v).symm rfl

theorem wonBy_iff : ∀ {winner}, game.WonBy winner ↔ (game.against []).Has winner.result
  | .maker => ⟨strong_of_maker, (maker_of_strong · rfl rfl)⟩
  | .breaker => ⟨fun wins other => Board.not_both_win (maker_of_strong other rfl rfl) wins, fun none =>
    Board.wins_of_invariant (winner := .breaker) (fun p mover => ¬ game.board.Wins .maker p mover) (fun _ _ none full won => none (.full full won))
      (fun _ none some => Classical.byContradiction fun each => none <| .everyMove some fun v free =>
        Classical.byContradiction fun h => each ⟨v, free, h⟩)
      (fun _ v none free wins => none (.someMove v free wins)) (mt strong_of_maker none)⟩

end Game
