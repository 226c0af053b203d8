import Posgame.Checker
import Posgame.Plane

/-! Maker's win on a window is one on the plane: Breaker's moves elsewhere are passes there. -/

namespace Window

variable {R : Residual} {shapes : List (List Cell)}

/-- Whether the cells of a set cover a translate of a shape. -/
def covers (shapes : List (List Cell)) (cells : List Cell) : Bool :=
  shapes.any fun shape => cells.any fun (x, y) =>
    shape.all fun cell => (cell.1 + (x - (shape.headD cell).1), cell.2 + (y - (shape.headD cell).2)) ∈ cells

theorem of_covers {cells : List Cell} (h : covers shapes cells) :
    ∃ shape ∈ shapes, ∃ dx dy, ∀ cell ∈ shape, (cell.1 + dx, cell.2 + dy) ∈ cells := by
  simp only [covers, List.any_eq_true, List.all_eq_true, decide_eq_true_eq] at h
  obtain ⟨shape, mem, ⟨x, y⟩, _, all⟩ := h
  cases shape with
  | nil => exact ⟨[], mem, 0, 0, by simp⟩
  | cons head _ => exact ⟨_, mem, x - head.1, y - head.2, all⟩

theorem follow (place : Nat → Cell) (distinct : ∀ i j u v, R.Has i u → R.Has j v → place u = place v → u = v)
    (sets : ∀ i < R.residues.size, covers shapes ((R.residue i).map place)) {first A T}
    (builds : Builds R.residues.size R.Has first A T) (p mover) (turn : first → mover = .maker)
    (stones : ∀ i v, R.Has i v → (A v → p (place v) = some .maker) ∧ (T v → p (place v) ≠ some .breaker)) :
    Plane.MakerWins shapes p mover := by
  induction builds generalizing p mover with
  | done i isOpen whole =>
    obtain ⟨shape, mem, dx, dy, inside⟩ := of_covers (sets i isOpen)
    refine .whole shape dx dy mem fun cell inShape => ?_
    obtain ⟨v, has, eq⟩ := List.mem_map.1 (inside cell inShape)
    exact eq ▸ (stones i v has).1 (whole v has)
  | take q inZone _ ih =>
    clear distinct sets
    obtain rfl := turn rfl
    rcases owner : p (place q) with _ | _ | _
    · exact .someMove _ owner (ih _ _ (by simp) (by grind [Plane.claim]))
    all_goals exact ih _ _ (by simp) (by grind)
  | @answer _ A T _ _ now later =>
    cases mover with
    | maker => exact now p _ (by simp) stones
    | breaker =>
      refine .everyMove fun cell free => ?_
      by_cases inside : ∃ j w, R.Has j w ∧ place w = cell
      · obtain ⟨j, w, has, rfl⟩ := inside
        refine later w (by have := stones j w has; grind) _ _ (by simp) fun i v other => ?_
        have := distinct i j v w other has; have := stones i v other
        clear distinct sets stones now later
        grind [Plane.claim]
      · refine now _ _ (by simp) fun i v has => ?_
        have : place v ≠ cell := fun eq => inside ⟨i, v, has, eq⟩
        simpa [Plane.claim, this] using stones i v has

/-- The line `end` of a window's proof, whose vertices lie at `cells`. -/
def conclude (shapes : List (List Cell)) (cells : Array Cell) (slots : Slots R .maker) (slot : Nat) :
    Except String (PLift (Plane.WonByMaker shapes)) := do
  let l : Maker.Proved R ← premise slots slot
  let place v := cells.getD v (0, 0)
  let vertex := Std.HashMap.ofList cells.toList.zipIdx
  if distinct : ∀ i < R.residues.size, ∀ v ∈ R.residue i, vertex.get? (place v) = some v then
    if sets : ∀ i < R.residues.size, covers shapes ((R.residue i).map place) then
      if empty : l.1.core.isEmpty then
        .ok ⟨follow place
          (fun i j u v hu hv eq => Option.some.inj <|
            (distinct i (R.isOpen hu) u hu).symm.trans (eq ▸ distinct j (R.isOpen hv) v hv))
          sets l.2 _ _ (by simp) (by simp [Bits.has_of_isEmpty empty])⟩
      else .error "the final lemma still needs Maker to own some vertices"
    else .error "a set of the window is no winning set of the plane"
  else .error "two vertices of the window lie on one cell"

end Window
