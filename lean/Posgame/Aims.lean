import Posgame.Forces
import Posgame.Races

/-! `Forces` is the strong game: to let the players pass changes no result. -/

theorem Side.opponent_ne (side : Side) : side.opponent ≠ side := by cases side <;> nofun

@[simp] theorem Side.opponent_opponent (side : Side) : side.opponent.opponent = side := by cases side <;> rfl

theorem Side.either (side other : Side) : other = side ∨ other = side.opponent := by
  cases other <;> cases side <;> simp [opponent]

/-- The aim of a player who may have the vertices `room`, and owns those that are not in `other`. -/
def Residual.aim (R : Residual) (room other : Bits) : Aim where
  met X := ∃ i < R.residues.size, ∀ v, R.Has i v → room.has v ∧ (other.has v → X v)
  mono := fun ⟨i, isOpen, all⟩ sub => ⟨i, isOpen, fun v has => (all v has).imp_right (sub v ∘ ·)⟩

namespace StrongGame

variable {game : StrongGame} {side mover : Side} {p : Nat → Option Side} {v : Nat}

def aim (game : StrongGame) (p : Nat → Option Side) (side : Side) : Aim where
  met X := ∃ set ∈ game.sets side, ∀ v ∈ set, p v = some side ∨ game.Free p v ∧ X v
  mono := fun ⟨set, mem, all⟩ sub => ⟨set, mem, fun v has => (all v has).imp_right (.imp_right (sub v))⟩

theorem aim_won : (game.aim p side).Won ↔ game.OwnsSet p side := by simp [Aim.Won, aim, OwnsSet]

private theorem met_congr {q} {X Y : Nat → Prop}
    (h : ∀ u, (p u = some side ∨ game.Free p u ∧ X u) ↔ (q u = some side ∨ game.Free q u ∧ Y u)) :
    (game.aim p side).met X ↔ (game.aim q side).met Y := by simp only [aim, h]

theorem aim_own (free : game.Free p v) : game.aim (claim p side v) side = (game.aim p side).gain v :=
  Aim.ext fun X => met_congr fun u => by by_cases h : u = v <;> simp [Free, claim, h, free.1, free.2]

theorem aim_other (free : game.Free p v) (other : mover ≠ side) : game.aim (claim p mover v) side = (game.aim p side).lose v :=
  Aim.ext fun X => met_congr fun u => by by_cases h : u = v <;> simp [Free, claim, h, other, free.2]

theorem gain_pass (taken : ¬ game.Free p v) : (game.aim p side).gain v = game.aim p side :=
  Aim.ext fun X => met_congr fun u => by by_cases h : u = v <;> simp [h, taken]

theorem lose_pass (taken : ¬ game.Free p v) : (game.aim p side).lose v = game.aim p side :=
  Aim.ext fun X => met_congr fun u => by by_cases h : u = v <;> simp [h, taken]

theorem Wins.forces (wins : game.Wins side p mover) : Forces true (mover = side) (game.aim p side) (game.aim p side.opponent) := by
  have differ := side.opponent_ne
  induction wins with
  | whole alive owns => exact .won (aim_won.2 owns) (mt aim_won.1 alive)
  | someMove v _ free _ ih =>
    rw [aim_own free, aim_other free differ.symm, decide_eq_false differ] at ih
    simpa using Forces.take v ih
  | @everyMove p _ some _ ih =>
    have each (w) (free : game.Free p w) : Forces true true ((game.aim p side).lose w) ((game.aim p side.opponent).gain w) := by
      simpa [aim_own free, aim_other free differ] using ih w free
    refine decide_eq_false differ ▸ .answer fun w => ?_
    by_cases free : game.Free p w
    · exact each w free
    · rw [gain_pass free, lose_pass free]
      exact some.elim fun w free => (each w free).unmove

theorem wins_of_forces {first P O} (h : Forces true first P O) (own : P = game.aim p side) (other : O = game.aim p side.opponent)
    (turn : first → mover = side) : game.Wins side p mover := by
  have differ := side.opponent_ne
  have alive := mt aim_won.2 (other ▸ h.alive)
  induction h generalizing p mover with subst own other
  | won whole => exact .whole alive (aim_won.1 whole)
  | safe enough => cases enough
  | take v rest ih =>
    obtain rfl := turn rfl
    by_cases free : game.Free p v
    · have other := (aim_other free differ.symm).symm
      exact .someMove v alive free (ih (aim_own free).symm other nofun (mt aim_won.2 (other ▸ rest.alive)))
    · exact ih (gain_pass free) (lose_pass free) nofun alive
  | answer each ih =>
    have beyond : ¬ game.Free p game.vertices := fun free => Nat.lt_irrefl _ free.1
    have onTheMove := ih _ (lose_pass beyond) (gain_pass beyond) (fun _ => rfl) alive
    obtain rfl | rfl := side.either mover
    · exact onTheMove
    by_cases owns : game.OwnsSet p side
    · exact .whole alive owns
    refine .everyMove alive (onTheMove.goesOn owns) fun w free => ?_
    have other := (aim_own (side := side.opponent) free).symm
    exact ih w (aim_other free differ).symm other (fun _ => rfl) (mt aim_won.2 (other ▸ (each w).alive))

def free (game : StrongGame) : Bits := .ofList ((List.range game.vertices).filter (game.start · == none))

theorem has_free (game : StrongGame) (v) : game.free.has v ↔ game.Free game.start v := by simp [free, Bits.has_ofList, Free]

theorem aim_start : (game.residual side).aim game.free game.free = game.aim game.start side := Aim.ext fun X => by
  have free := game.has_free
  have unowned (v) : (game.seenBy side).start v = none ↔ game.start v = none := by simp [seenBy]
  constructor
  · rintro ⟨i, isOpen, all⟩
    obtain ⟨set, mem, h⟩ := (Residual.of_spec (game.seenBy side) _).1 ⟨i, isOpen, rfl⟩
    obtain ⟨_, unblocked, members⟩ := Residual.residueOf_spec h
    refine ⟨set, mem, fun v inSet => ?_⟩
    cases owner : game.start v with
    | none =>
      have := all v ((members v).2 ⟨inSet, (unowned v).2 owner⟩)
      exact .inr ⟨(free v).1 this.1, this.2 this.1⟩
    | some other => exact .inl (by simpa [seenBy, owner] using unblocked v inSet)
  · rintro ⟨set, mem, all⟩
    cases h : Residual.residueOf (game.seenBy side).start set with
    | none =>
      obtain ⟨v, inSet, other, owner, differs⟩ : ∃ v ∈ set, ∃ other, game.start v = some other ∧ ¬ other = side := by
        simpa [Residual.residueOf, seenBy] using h
      simpa [Free, owner, differs] using all v inSet
    | some residue =>
      obtain ⟨i, isOpen, rfl⟩ := (Residual.of_spec (game.seenBy side) residue).2 ⟨set, mem, h⟩
      refine ⟨i, isOpen, fun v has => ?_⟩
      obtain ⟨inSet, owner⟩ := ((Residual.residueOf_spec h).2.2 v).1 has
      have := (all v inSet).resolve_left (by simp [(unowned v).1 owner])
      exact ⟨(free v).2 this.1, fun _ => this.2⟩

/-- What a section proves: that its prover wins, or else that the opponent cannot. -/
def Achieves (game : StrongGame) (prover : Side) : (mustWin : Bool) → Prop
  | true => game.WonBy prover
  | false => game.CannotWin prover.opponent

theorem cannotWin_of (h : ¬ Forces true (!decide (game.toMove = side)) (game.aim game.start side.opponent) (game.aim game.start side)) :
    game.CannotWin side.opponent := fun wins => h <| by
  have := wins.forces
  obtain turn | turn := side.either game.toMove <;> simpa [turn, side.opponent_ne, side.opponent_ne.symm] using this

theorem achieves_of_forces : ∀ {mustWin}, Forces mustWin (game.toMove = side) (game.aim game.start side) (game.aim game.start side.opponent) →
    game.Achieves side mustWin
  | true, h => wins_of_forces h rfl rfl of_decide_eq_true
  | false, h => cannotWin_of h.not_both

/-- The definitions are no empty ones: never do both sides win. -/
theorem not_both_win (wins : game.WonBy side) : game.CannotWin side.opponent := cannotWin_of wins.forces.not_both

end StrongGame
