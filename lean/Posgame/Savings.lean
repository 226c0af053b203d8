import Posgame.Spot

/-! The moves that need no line: by threats, by Breaker's lemmas, and by dominance. -/

namespace Strategy

variable {R G : Residual} {mustWin : Bool}

/-- What is known of a position. -/
inductive Known (s : Spot R G) (mustWin : Bool)
  | holds (proof : s.Holds mustWin)
  /-- If the opponent were to move, only these moves would lack an answer. -/
  | awaits (candidate : Nat → Bool) (answers : ∀ w, ¬ candidate w → s.Answers mustWin w)

/-- The position holds if these do. -/
abbrev Reduction (s : Spot R G) (mustWin : Bool) := { next : List (Spot R G) // (∀ t ∈ next, t.Holds mustWin) → s.Holds mustWin }

def Reduction.done {s : Spot R G} (proof : s.Holds mustWin) : Reduction s mustWin := ⟨[], fun _ => proof⟩

namespace Spot

def unknown (s : Spot R G) : Known s mustWin := .awaits (fun _ => true) (by simp)

/-- Whether the position decides the question, or threats do. -/
def glance (s : Spot R G) (mustWin : Bool) : Except String (Known s mustWin) :=
  let theirs := s.other.short s.own.room
  let threats := s.own.short s.other.room
  if lost : none ∈ theirs then .error "play reaches a position in which the opponent has won" else
  have alive : ¬ s.O.Won := fun won => by
    obtain ⟨_ | v, mem, has⟩ := Camp.short_of_met won nofun
    · exact lost mem
    · exact has v rfl
  if won : none ∈ threats then .ok (.holds (.won (Camp.met_of_short won nofun) alive))
  else if mustWin && s.own.sets.isEmpty then .error "play reaches a position in which the prover can no longer win"
  else if safe : mustWin = false ∧ s.other.sets.isEmpty then
    .ok <| .holds <| .safe safe.1 fun X met => by simpa [Bits.has_of_isEmpty safe.2] using s.other.met_iff.1 met
  else match found : threats.head? with
  | none | some none => .ok s.unknown
  | some (some t) =>
    have threat := List.mem_of_head? found
    if turn : s.onMove then
      .ok <| .holds <| by rw [Holds, turn]; exact .complete (Camp.met_of_short threat fun _ h => (Option.some.inj h).symm) alive
    else if slow : theirs = [] then
      have answers {u w} (mem : some u ∈ threats) (missed : u ≠ w) : s.Answers mustWin w :=
        .complete (v := u) (Camp.met_of_short mem (by simp [missed])) fun won => by
          obtain ⟨_, mem, _⟩ := Camp.short_of_met won (by simp +contextual)
          exact List.ne_nil_of_mem mem slow
      if double : ∃ lack ∈ threats, lack ≠ some t then
        .ok <| .holds <| by
          obtain ⟨_ | u, mem, differs⟩ := double
          · exact absurd mem won
          rw [Holds, Bool.eq_false_iff.2 turn]
          exact .answer fun w => if h : t = w then answers mem (by simpa [h] using differs) else answers threat h
      else .ok (.awaits (t == ·) fun w other => answers threat (by simpa using other))
    else .ok s.unknown

/-- Uses one of Breaker's lemmas about the opponent's sets. -/
def cite (s : Spot R G) (known : Known s mustWin) (l : Breaker.Proved G) : Except String (Known s mustWin) :=
  if enough : mustWin = false then
    if blocked : s.other.sets.within l.1.core then
      if clear : l.1.zone.within s.own.room then
        have needs (X) (met : s.O.met X) : ∃ i, l.1.core.has i ∧ ∀ v, G.Has i v → l.1.zone.has v → X v :=
          (s.other.met_iff.1 met).imp fun _ ⟨isOpen, all⟩ =>
            ⟨Bits.of_within blocked isOpen, fun v has inZone => all v has (Bits.of_within clear inZone)⟩
        if turn : l.1.first → s.onMove then
          .ok <| .holds <| enough ▸ .of_blocks (by
            cases h : l.1.first with
            | true => exact turn h ▸ l.2.toFirst
            | false => exact (l.holds h).ofSecond) needs
        else match known with
          | .holds proof => .ok (.holds proof)
          | .awaits candidate answers => .ok <| .awaits (fun w => candidate w && l.1.zone.has w) fun w h => by
            by_cases inZone : l.1.zone.has w
            · exact answers w (by simpa [inZone] using h)
            · exact enough ▸ .of_blocks l.2.toFirst fun X met => (needs _ met).imp fun _ ⟨mem, all⟩ =>
                ⟨mem, fun v has inside => (all v has inside).resolve_right fun eq => inZone (eq ▸ inside)⟩
      else .error "the opponent has a stone in the zone of a lemma"
    else .error "a dangerous set is not blocked"
  else .error "holding out proves no win"

/-- Whether every open set through `w` holds `v`. -/
def covers (s : Spot R G) (v w : Nat) : Bool :=
  let covers {R} (c : Camp R) := c.sets.misses fun k => (R.through w).word k ^^^ ((R.through w).word k &&& (R.through v).word k)
  covers s.own && covers s.other

theorem of_covers {s : Spot R G} {v w} (h : s.Answers mustWin v) (free : s.free.has v) (covers : s.covers v w ∨ ¬ s.free.has w) :
    s.Answers mustWin w := by
  have key {R} (c : Camp R) {i} (isOpen : c.sets.has i) (has : R.Has i w)
      (h : c.sets.misses fun k => (R.through w).word k ^^^ ((R.through w).word k &&& (R.through v).word k)) : R.Has i v := by
    have := Bits.of_misses h isOpen
    rw [← R.has_through, Bits.has] at has ⊢
    simpa [has] using this
  simp only [Spot.covers, Bool.and_eq_true, has_free] at covers free
  exact Forces.dominate h
    (s.own.covers fun i isOpen has isFree =>
      ⟨key _ isOpen has (covers.resolve_right (· ⟨((s.own.isOpen i).1 isOpen).2 w has, isFree⟩)).1, free.2⟩)
    (s.other.covers fun i isOpen has isFree =>
      ⟨key _ isOpen has (covers.resolve_right (· ⟨isFree, ((s.other.isOpen i).1 isOpen).2 w has⟩)).2, free.1⟩)

/-- The positions after the opponent's moves that are to be tried. -/
def replies (s : Spot R G) : Known s mustWin → Except String (Reduction s mustWin)
  | .holds proof => .ok (.done proof)
  | .awaits candidate answers =>
    let free := s.free.members.mergeSort
    let tried := free.filter fun w => candidate w && !free.any fun v => s.covers v w && (v < w || !s.covers w v)
    let answered := tried ++ free.filter (!candidate ·)
    -- Dominance has no cycles, so only the turn can be wrong. To test it is shorter than to prove it.
    if h : s.onMove = false ∧ answered ≠ [] ∧ free.all fun w => !candidate w || answered.any (s.covers · w) then
      .ok ⟨tried.map s.concede, fun next => by
        have isFree {v} : v ∈ free ↔ s.free.has v := by simp [free, Bits.mem_members]
        have covered {v w} (mem : v ∈ answered) (covers : s.covers v w ∨ ¬ s.free.has w) : s.Answers mustWin w := by
          obtain mem | mem := List.mem_append.1 mem <;> have ⟨listed, test⟩ := List.mem_filter.1 mem
          · exact of_covers (of_concede (isFree.1 listed) (next _ (List.mem_map_of_mem mem))) (isFree.1 listed) covers
          · exact of_covers (answers v (by simpa using test)) (isFree.1 listed) covers
        rw [Holds, h.1]
        refine .answer fun w => ?_
        by_cases untaken : s.free.has w
        · obtain other | some := Bool.or_eq_true_iff.1 (List.all_eq_true.1 h.2.2 w (isFree.2 untaken))
          · exact answers w (by simpa using other)
          · exact (List.any_eq_true.1 some).elim fun v ⟨mem, covers⟩ => covered mem (.inl covers)
        · exact covered (List.head_mem h.2.1) (.inr untaken)⟩
    else .error "the prover needs a move here, not `all`"

end Spot

end Strategy
