import Posgame.Strategy

/-! Sections of one line, `theorem ...`, and the theorem that they are sound. -/

open Strategy

inductive Theorem where
  | potential
  | pairs (pairs : List (Nat × Nat))
  | stealing (swaps : List (Nat × Nat))

namespace Theorem

variable {R G : Residual}

/-- The image of each residue of the opponent's must hold one of the prover's. -/
def steal (R : Residual) (c : Context G) (free : Bits) (swaps : List (Nat × Nat)) :
    Except String (PLift (¬ Forces true false (G.aim free free) (R.aim free free))) := do
  -- Swaps, like pairs, are disjoint and free.
  discard <| Breaker.derive c #[] (.pairs swaps)
  let images := swaps.foldl (fun images (u, v) => (images.setIfInBounds u v).setIfInBounds v u) (Array.range c.vertices)
  let σ v := images.getD v v
  let number := Std.HashMap.ofList R.residues.toList.zipIdx
  let all := List.range R.residues.size
  let isEasier j i := i < R.residues.size && (R.residue i).all fun v => free.has v && (G.through (σ v)).has j
  -- Most often the image is itself a residue, and no search is needed.
  let hasEasier j := isEasier j (number.getD (Residual.tidy ((G.residue j).map σ)) 0) || all.any (isEasier j)
  if h : (∀ v < images.size, σ (σ v) = v) ∧ ∀ j < G.residues.size, hasEasier j then
    .ok ⟨Forces.steal σ (fun v => if inside : v < images.size then h.1 v inside else by simp [σ, inside]) fun X ⟨j, isOpen, whole⟩ => by
      obtain ⟨i, easier⟩ : ∃ i, isEasier j i :=
        (Bool.or_eq_true_iff.1 (h.2 j isOpen)).elim (⟨_, ·⟩) fun some => (List.any_eq_true.1 some).imp fun _ => (·.2)
      simp only [isEasier, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, G.has_through] at easier
      exact ⟨i, easier.1, fun v has => have ⟨isFree, image⟩ := easier.2 v has
        ⟨isFree, fun _ => (whole _ image).2 (whole _ image).1⟩⟩⟩
  else .error "the image of a set of the opponent's holds no open set of the prover's"

/-- `sets` are the opponent's, and are not trusted. -/
def check (game : StrongGame) (prover : Side) (mustWin : Bool) (sets : List (List Nat)) (cited : Theorem) :
    Except String (PLift (game.Achieves prover mustWin)) := do
  let s := Spot.start game prover
  require (!s.free.isEmpty && none ∉ s.own.short s.free && none ∉ s.other.short s.free) fun _ =>
    "a theorem is for a game in which play has not ended"
  let context ← Context.of (game.seenBy prover.opponent) (game.residual prover.opponent)
    { sets := (Std.HashSet.ofList (sets.map Residual.tidy)).toList, symmetries := [] }
  let conclude : Known s mustWin → Except String (PLift (game.Achieves prover mustWin))
    | .holds proof => .ok ⟨Spot.achieves proof⟩
    | .awaits .. => .error "the theorem leaves a move with no answer"
  match cited with
  | .potential => s.potential context >>= conclude
  | .pairs list => s.pairs context list >>= conclude
  | .stealing swaps =>
    if h : mustWin = false ∧ game.toMove = prover then
      let ⟨proof⟩ ← steal (game.residual prover) context game.free swaps
      .ok ⟨h.1 ▸ StrongGame.cannotWin_of (by simpa [h.2, game.aim_start] using proof)⟩
    else .error "stealing shows only that the player to move cannot lose"

/-- **If the checker accepts a section's theorem, the section's answer is right.** -/
theorem sound {game prover mustWin sets cited} (h : (check game prover mustWin sets cited).isOk) : game.Achieves prover mustWin :=
  of_isOk h

end Theorem
