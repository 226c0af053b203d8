import Posgame.Residual
import Posgame.Strong

/-!
# What the lemmas of an attack mean

`R` has the builder's residues and `G` the blocker's. `M` and `B` are their new stones.
-/

def Alive (G : Residual) (B : Nat → Bool) : Prop := ∀ j < G.residues.size, ∃ v, G.Has j v ∧ ¬ B v

def plus (stones : Nat → Bool) (w : Nat) : Nat → Bool := fun v => stones v || v == w

/-- The builder gets a set before the blocker does, with the first move or without it. The blocker may pass. -/
inductive Races (R G : Residual) : (first : Bool) → (M B : Nat → Bool) → Prop
  | done {first M B} (i) : i < R.residues.size → (∀ v, R.Has i v → M v) → Alive G B → Races R G first M B
  | take {M B} (p) : ¬ B p → Races R G false (plus M p) B → Races R G true M B
  | answer {first M B} : Races R G true M B → (∀ w, ¬ M w → Races R G true M (plus B w)) → Races R G first M B

namespace Races

variable {R G : Residual} {first : Bool} {M B M' B' : Nat → Bool}

theorem alive (h : Races R G first M B) : Alive G B := by
  induction h <;> assumption

theorem toFirst (h : Races R G first M B) : Races R G true M B := by
  cases h with
  | done i isOpen whole alive => exact .done i isOpen whole alive
  | take p free rest => exact .take p free rest
  | answer now _ => exact now

/-- The builder copies a strategy along a symmetry. -/
theorem map (h : Races R G first M B) (s : Symmetry R)
    (onto : ∀ j < G.residues.size, ∃ i < G.residues.size, ∀ v, G.Has i v → G.Has j (s.vertex v))
    (own : ∀ v, M v → M' (s.vertex v)) (others : ∀ v, B' (s.vertex v) → B v) : Races R G first M' B' := by
  induction h generalizing M' B' with
  | done i isOpen whole alive =>
    refine .done (s.set i) (s.carries i isOpen).1 (fun w has => ?_) fun j isOpen => ?_
    · obtain ⟨v, source, rfl⟩ := ((s.carries i isOpen).2 w).1 has
      exact own v (whole v source)
    · obtain ⟨i, isOpen, image⟩ := onto j isOpen
      obtain ⟨v, has, free⟩ := alive i isOpen
      exact ⟨_, image v has, mt (others v) free⟩
  | take p free _ ih => exact .take (s.vertex p) (mt (others p) free) (ih (by clear onto ih; grind [plus]) others)
  | answer _ _ now later =>
    refine .answer (now own others) fun w _ => ?_
    have := s.injective
    by_cases image : ∃ v, s.vertex v = w
    · obtain ⟨v, rfl⟩ := image
      exact later v (mt (own v) ‹_›) own (by clear onto now later; grind [plus])
    · exact now own (by clear onto now later; grind [plus])

end Races

namespace StrongGame

/-- One side's sets and stones as Maker's, for the sake of their residues. -/
def seenBy (game : StrongGame) (side : Side) : Game where
  board := ⟨game.vertices, game.sets side⟩
  start v := (game.start v).map fun owner => if owner = side then .maker else .breaker
  toMove := .maker

abbrev residual (game : StrongGame) (side : Side) : Residual := .of (game.seenBy side)

variable {game : StrongGame} {side : Side} {p : Nat → Option Side}

theorem owns_of_residue (kept : ∀ v owner, game.start v = some owner → p v = some owner) {i}
    (isOpen : i < (game.residual side).residues.size) (whole : ∀ v, (game.residual side).Has i v → p v = some side) :
    game.OwnsSet p side := by
  obtain ⟨set, mem, h⟩ := (Residual.of_spec (game.seenBy side) _).1 ⟨i, isOpen, rfl⟩
  obtain ⟨_, unblocked, members⟩ := Residual.residueOf_spec h
  refine ⟨set, mem, fun v inSet => ?_⟩
  cases owner : game.start v with
  | none => exact whole v ((members v).2 ⟨inSet, by simp [seenBy, owner]⟩)
  | some other =>
    obtain rfl : other = side := by simpa [seenBy, owner] using unblocked v inSet
    exact kept v _ owner

theorem residue_of_owns (kept : ∀ v owner, game.start v = some owner → p v = some owner) (owns : game.OwnsSet p side) :
    ∃ i < (game.residual side).residues.size, ∀ v, (game.residual side).Has i v → p v = some side := by
  obtain ⟨set, mem, whole⟩ := owns
  cases h : Residual.residueOf (game.seenBy side).start set with
  | none =>
    obtain ⟨v, inSet, other, owner, differs⟩ : ∃ v ∈ set, ∃ other, game.start v = some other ∧ ¬ other = side := by
      simpa [Residual.residueOf, seenBy] using h
    exact absurd (Option.some.inj ((kept v other owner).symm.trans (whole v inSet))) differs
  | some residue =>
    obtain ⟨i, isOpen, rfl⟩ := (Residual.of_spec (game.seenBy side) residue).2 ⟨set, mem, h⟩
    exact ⟨i, isOpen, fun v has => whole v (((Residual.residueOf_spec h).2.2 v).1 has).1⟩

theorem Wins.goesOn {mover} (wins : game.Wins side p mover) (unfinished : ¬ game.OwnsSet p side) : ∃ v, game.Free p v := by
  cases wins <;> grind

/-- The builder follows a race. `M` and `B` need fit the position only where it was free at the start. -/
theorem follow (proper : ∀ side, (game.seenBy side).board.Proper) {first M B}
    (races : Races (game.residual side) (game.residual side.opponent) first M B) (mover)
    (turn : first → mover = side) (kept : ∀ v owner, game.start v = some owner → p v = some owner)
    (stones : ∀ v, game.Free game.start v → (M v → p v = some side) ∧ (p v = some side.opponent → B v)) :
    game.Wins side p mover := by
  have free {side i v} (has : (game.residual side).Has i v) : game.Free game.start v := by
    simpa [Board.Free, seenBy, Free] using Residual.free_of_has (proper side) has
  have either (other : Side) : other = side ∨ other = side.opponent := by cases other <;> cases side <;> simp [Side.opponent]
  have differ : side ≠ side.opponent := by cases side <;> simp [Side.opponent]
  have unbeaten {p : Nat → Option Side} {B} (alive : Alive (game.residual side.opponent) B)
      (kept : ∀ v owner, game.start v = some owner → p v = some owner)
      (stones : ∀ v, game.Free game.start v → p v = some side.opponent → B v) : ¬ game.OwnsSet p side.opponent := fun owns => by
    obtain ⟨j, isOpen, whole⟩ := residue_of_owns kept owns
    obtain ⟨v, has, lacks⟩ := alive j isOpen
    exact lacks (stones v (free has) (whole v has))
  induction races generalizing p mover with
  | done i isOpen whole alive =>
    exact .whole (unbeaten alive kept fun v h => (stones v h).2)
      (owns_of_residue kept isOpen fun v has => (stones v (free has)).1 (whole v has))
  | take q _ rest ih =>
    obtain rfl := turn rfl
    have safe := unbeaten rest.alive kept fun v h => (stones v h).2
    clear free unbeaten proper rest
    by_cases h : game.Free p q
    · exact .someMove q safe h (ih _ (by simp) (by clear ih; grind [claim, Free]) (by clear ih; grind [claim, plus]))
    · refine ih _ (by simp) kept fun v isFree => ?_
      clear ih
      have := stones v isFree
      cases owner : p v with
      | none => grind [plus, Free]
      | some other => have := either other; grind [plus]
  | @answer _ M B rest _ now later =>
    have onTheMove := now side (by simp) kept stones
    obtain rfl | rfl := either mover
    · exact onTheMove
    have safe := unbeaten rest.alive kept fun v h => (stones v h).2
    by_cases owns : game.OwnsSet p side
    · exact .whole safe owns
    clear free unbeaten proper rest either
    refine .everyMove safe (onTheMove.goesOn owns) fun w isFree => ?_
    by_cases h : M w
    · exact now _ (by simp) (by clear now later; grind [claim, Free]) (by clear now later; grind [claim, Free])
    · exact later w h _ (by simp) (by clear now later; grind [claim, Free]) (by clear now later; grind [claim, plus])

end StrongGame
