import Posgame.Aims
import Posgame.Weak

/-! One step of minimax: a result follows from those after some moves. -/

namespace StrongGame

variable {game : StrongGame} {prover : Side} {mustWin : Bool}

def after (game : StrongGame) (v : Nat) : StrongGame :=
  { game with start := claim game.start game.toMove v, toMove := game.toMove.opponent }

theorem wonBy_after {side v} : (game.after v).WonBy side ↔ game.Wins side (claim game.start game.toMove v) game.toMove.opponent :=
  ⟨fun h => wins_of_forces h.forces rfl rfl of_decide_eq_true,
    fun h => wins_of_forces (game := game.after v) h.forces rfl rfl of_decide_eq_true⟩

theorem wonBy_iff (unfinished : ∀ side, ¬ game.OwnsSet game.start side) (some : ∃ v, game.Free game.start v) (side : Side) :
    game.WonBy side ↔ if game.toMove = side then ∃ v, game.Free game.start v ∧ (game.after v).WonBy side
      else ∀ v, game.Free game.start v → (game.after v).WonBy side := by
  simp only [wonBy_after]
  unfold WonBy
  generalize game.toMove = mover
  constructor
  · intro wins
    cases wins with
    | whole _ owns => exact absurd owns (unfinished _)
    | someMove v _ free rest => exact if_pos rfl ▸ ⟨v, free, rest⟩
    | everyMove _ _ each => simpa [side.opponent_ne] using each
  · obtain rfl | rfl := side.either mover
    · rw [if_pos rfl]; exact fun ⟨v, free, rest⟩ => .someMove v (unfinished _) free rest
    · rw [if_neg side.opponent_ne, side.opponent_opponent]; exact .everyMove (unfinished _) some

def Result.implies (prover : Side) (mustWin : Bool) : Result → Bool
  | .winner side => side = prover
  | .noWin side => !mustWin && side = prover.opponent
  | .draw => !mustWin

theorem Has.achieves {result} (has : game.Has result) (h : result.implies prover mustWin) : game.Achieves prover mustWin := by
  cases result <;> cases mustWin <;> simp [Result.implies] at h
  · exact not_both_win (h ▸ has)
  · exact h ▸ has
  · subst h; exact has
  · cases prover; exact has.2; exact has.1

/-- A move, and a proved result of the game after it. -/
structure Branch (game : StrongGame) where
  move : Nat
  result : Result
  proof : (game.after move).Has result

instance {p side} : Decidable (game.OwnsSet p side) := by unfold OwnsSet; infer_instance

/-- One move is enough for the prover. Against the opponent, all are needed. -/
def split (game : StrongGame) (branches : List game.Branch) (prover : Side) (mustWin : Bool) :
    Except String (PLift (game.Achieves prover mustWin)) :=
  let free := game.free.members
  let isProved v := branches.any fun b => b.move == v && b.result.implies prover mustWin
  if isOpen : free ≠ [] ∧ ¬ game.OwnsSet game.start .first ∧ ¬ game.OwnsSet game.start .second then
    if enough : if game.toMove = prover then free.any isProved else free.all isProved then
      .ok ⟨by
        have isFree {v} : v ∈ free ↔ game.Free game.start v := by rw [Bits.mem_members, has_free]
        have proved {v} (h : isProved v) : (game.after v).Achieves prover mustWin := by
          obtain ⟨b, _, rfl, implies⟩ : ∃ b ∈ branches, b.move = v ∧ b.result.implies prover mustWin := by simpa [isProved] using h
          exact b.proof.achieves implies
        have step := wonBy_iff (game := game) (fun | .first => isOpen.2.1 | .second => isOpen.2.2) ⟨_, isFree.1 (List.head_mem isOpen.1)⟩
        have differ := prover.opponent_ne
        obtain turn | turn := prover.either game.toMove <;>
          simp only [turn, differ, if_true, if_false, List.any_eq_true, List.all_eq_true, isFree] at enough <;> cases mustWin <;>
          simp only [Achieves, CannotWin, step, turn, differ, differ.symm, if_true, if_false]
        · exact fun each => enough.elim fun v h => proved h.2 (each v h.1)
        · exact enough.imp fun _ => .imp_right proved
        · exact fun ⟨v, free, wins⟩ => proved (enough v free) wins
        · exact fun v free => proved (enough v free)⟩
    else .error "the moves of the split do not prove its result"
  else .error "a position that is decided as it stands cannot be split"

end StrongGame

def Game.after (game : Game) (v : Nat) : Game := { game with start := game.start.claim game.toMove v, toMove := game.toMove.opponent }

theorem Game.against_after (game : Game) (v others) : (game.after v).against others = (game.against others).after v := by
  simp only [after, against, StrongGame.after, Position.sides_claim]
  cases game.toMove <;> rfl
