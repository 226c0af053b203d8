/-!
# What Breaker's lemmas mean

`E i v` says that the open set `i` has the free vertex `v`.
-/

/--
Breaker gets a vertex of the zone `S` in every set of `F`, with the first move or without it.
Either player may pass.
-/
inductive Blocks (E : Nat → Nat → Prop) : (first : Bool) → (F S : Nat → Prop) → Prop
  | done {first F S} : (∀ i, ¬ F i) → Blocks E first F S
  | take {F S} (p) : S p → Blocks E false (fun i => F i ∧ ¬ E i p) (fun v => S v ∧ v ≠ p) → Blocks E true F S
  | pass {F S} : Blocks E false F S → Blocks E true F S
  | answer {F S} : (∀ w, Blocks E true F (fun v => S v ∧ v ≠ w)) → Blocks E false F S

namespace Blocks

variable {E : Nat → Nat → Prop} {first : Bool} {F S F' S' : Nat → Prop}

/-- Breaker copies a strategy along `π`. Closing, symmetry and domination are all cases of this. -/
theorem map (h : Blocks E first F S) (π : Nat → Nat) (injective : ∀ u v, S u → S v → π u = π v → u = v)
    (zone : ∀ v, S v → S' (π v)) (sets : ∀ f, F' f → ∃ e, F e ∧ ∀ v, E e v → S v → E f (π v)) :
    Blocks E first F' S' := by
  induction h generalizing F' S' with
  | done empty => exact .done (by grind)
  | take p inZone _ ih => exact .take (π p) (zone p inZone) (ih (by grind) (by grind) (by grind))
  | pass _ ih => exact .pass (ih injective zone sets)
  | @answer F S _ ih =>
    refine .answer fun w => ?_
    by_cases image : ∃ v, S v ∧ π v = w
    · obtain ⟨v, _, _⟩ := image
      exact ih v (by grind) (by grind) (by grind)
    · exact ih 0 (by grind) (by grind) (by grind)

theorem mono (h : Blocks E first F S) (sets : ∀ i, F' i → F i) (zone : ∀ v, S v → S' v) :
    Blocks E first F' S' :=
  h.map id (by grind) zone fun f mem => ⟨f, sets f mem, by grind⟩

theorem toFirst (h : Blocks E first F S) : Blocks E true F S := by
  cases first with
  | true => exact h
  | false => exact h.pass

theorem ofSecond (h : Blocks E false F S) : Blocks E first F S := by
  cases first with
  | true => exact h.pass
  | false => exact h

/-- Breaker answers in the zone in which Maker has just moved. -/
theorem union {other} (h : Blocks E first F S) (h' : Blocks E other F' S') (once : ¬ (first ∧ other))
    (disjoint : ∀ v, ¬ (S v ∧ S' v)) :
    Blocks E (first || other) (fun i => F i ∨ F' i) (fun v => S v ∨ S' v) := by
  induction h generalizing other F' S' with
  | @done first _ _ empty =>
    cases first
    · exact h'.mono (by grind) (by grind)
    · exact h'.toFirst.mono (by grind) (by grind)
  | take p inZone _ ih =>
    obtain rfl : other = false := by grind
    exact .take p (.inl inZone) ((ih h' (by simp) (by grind)).mono (by grind) (by grind))
  | pass _ ih => exact (ih h' (by simp) disjoint).toFirst
  | @answer F S own ih =>
    clear once
    induction h' with
    | done empty => exact ((answer own).mono (by grind) (by grind)).ofSecond
    | take p inZone _ inner => exact .take p (.inr inZone) ((inner (by grind)).mono (by grind) (by grind))
    | pass _ inner => exact (inner disjoint).toFirst
    | answer own' inner =>
      refine .answer fun w => ?_
      by_cases S w
      · exact (ih w (.answer own') (by simp) (by grind)).mono (by grind) (by grind)
      · exact (inner w (by grind)).mono (by grind) (by grind)

theorem took (h : Blocks E false F S) (p : Nat) : Blocks E true (fun i => F i ∨ E i p) (fun v => S v ∨ v = p) := by
  refine .take p (.inr rfl) ?_
  -- The premise may call for `p` again, but no set that is left has it.
  suffices ∀ {first F S}, Blocks E first F S → Blocks E first (fun i => F i ∧ ¬ E i p) (fun v => S v ∧ v ≠ p) from
    (this h).mono (by grind) (by grind)
  intro first F S h
  induction h with
  | done empty => exact .done (by grind)
  | take q inZone _ ih =>
    by_cases q = p
    · exact .pass (ih.mono (by grind) (by grind))
    · exact .take q (by grind) (ih.mono (by grind) (by grind))
  | pass _ ih => exact .pass ih
  | answer _ ih => exact .answer fun w => (ih w).mono (by grind) (by grind)

theorem pair {u v : Nat} (distinct : u ≠ v) : Blocks E false (fun i => E i u ∧ E i v) (fun w => w = u ∨ w = v) := by
  refine .answer fun w => ?_
  by_cases w = u
  · exact .take v (by grind) (.done (by grind))
  · exact .take u (by grind) (.done (by grind))

theorem meets (h : Blocks E first F S) {i} (mem : F i) : ∃ v, S v ∧ E i v := by
  induction h with
  | done empty => grind
  | take p _ _ ih => grind
  | pass _ ih => exact ih mem
  | answer _ ih => have := ih 0 mem; grind

theorem after (h : Blocks E false F S) (w : Nat) : Blocks E true F (fun v => S v ∧ v ≠ w) := by
  cases h with
  | done empty => exact .done empty
  | answer each => exact each w

theorem move (h : Blocks E true F S) :
    Blocks E false F S ∨ ∃ p, S p ∧ Blocks E false (fun i => F i ∧ ¬ E i p) (fun v => S v ∧ v ≠ p) := by
  cases h with
  | done empty => exact .inl (.done empty)
  | take p inZone rest => exact .inr ⟨p, inZone, rest⟩
  | pass rest => exact .inl rest

end Blocks
