import Posgame.Potential
import Posgame.Residual

/-! Breaker's rules. Each gives a lemma together with the proof that it holds. -/

namespace Breaker

abbrev Holds (R : Residual) (l : Lemma) : Prop := Blocks R.Has l.first (l.core.has ·) (l.zone.has ·)

abbrev Proved (R : Residual) := { l : Lemma // Holds R l }

variable {R : Residual}

theorem Proved.holds (l : Proved R) {first} (h : l.1.first = first) :
    Blocks R.Has first (l.1.core.has ·) (l.1.zone.has ·) := h ▸ l.2

/-- One word of the open sets that contain all of some cut. -/
def containing (R : Residual) (k : Nat) (cuts : List (List Nat)) (found : Nat) : Nat :=
  let all := R.all.word k
  cuts.foldl (fun found cut => found ||| cut.foldl (fun sets v => sets &&& (R.through v).word k) all) found

theorem of_containing {cuts : List (List Nat)} {found f : Nat} (h : (containing R (f / 60) cuts found).testBit (f % 60)) :
    found.testBit (f % 60) ∨ ∃ cut ∈ cuts, ∀ v ∈ cut, R.Has f v := by
  have inner (cut : List Nat) (sets : Nat) :
      (cut.foldl (fun sets v => sets &&& (R.through v).word (f / 60)) sets).testBit (f % 60) →
        sets.testBit (f % 60) ∧ ∀ v ∈ cut, R.Has f v := by
    induction cut generalizing sets with
    | nil => simp
    | cons v cut ih =>
      intro h
      obtain ⟨both, rest⟩ := ih _ h
      rw [Nat.testBit_and, Bool.and_eq_true] at both
      exact ⟨both.1, List.forall_mem_cons.2 ⟨(R.has_through v f).1 both.2, rest⟩⟩
  induction cuts generalizing found with
  | nil => exact .inl h
  | cons cut cuts ih =>
    obtain h | ⟨other, mem, all⟩ := ih h
    · rw [Nat.testBit_or, Bool.or_eq_true] at h
      exact h.imp id fun h => ⟨cut, by simp, (inner cut _ h).2⟩
    · exact .inr ⟨other, by simp [mem], all⟩

/-- Adds every open set that contains a blocked set's part in the zone. -/
def close (l : Proved R) : Proved R :=
  if (R.all.diff l.1.core).isEmpty then l else
  let cuts := l.1.core.members.map fun e => (R.residue e).filter l.1.zone.has
  let core := Bits.build R.all.words.size fun k => containing R k cuts (l.1.core.word k)
  ⟨{ l.1 with core }, l.2.map id (by grind) (fun _ h => h) fun f mem => by
    simp only [core, Bits.has, Bits.word_build] at mem
    split at mem
    · obtain own | ⟨cut, mem, all⟩ := of_containing mem
      · exact ⟨f, own, by grind⟩
      · obtain ⟨e, blocked, rfl⟩ := List.mem_map.1 mem
        exact ⟨e, by grind, by grind⟩
    · simp at mem⟩

def nothing : Proved R := ⟨⟨false, .empty, .empty⟩, .done (by grind)⟩

/-- Adds the paired vertices to a zone, unless one comes twice. -/
def pairedZone : List (Nat × Nat) → Bits → Option Bits
  | [], zone => some zone
  | (u, v) :: rest, zone => if u != v && !zone.has u && !zone.has v then pairedZone rest ((zone.insert u).insert v) else none

theorem blocks_paired {list : List (Nat × Nat)} {F} {before after : Bits} (h : pairedZone list before = some after)
    (blocks : Blocks R.Has false F (before.has ·)) :
    Blocks R.Has false (fun i => F i ∨ ∃ pair ∈ list, R.Has i pair.1 ∧ R.Has i pair.2) (after.has ·) := by
  fun_induction pairedZone list before generalizing F with
  | case1 => cases h; exact blocks.mono (by simp) fun _ h => h
  | case2 u v rest zone fresh ih =>
    have both := blocks.union (Blocks.pair (u := u) (v := v) (by grind)) (by simp) (by grind)
    exact (ih h (both.mono (fun _ h => h) (by grind))).mono (by simp [or_assoc]) fun _ h => h
  | case3 => cases h

/-- One word of the open sets that hold a whole pair. -/
def holding (R : Residual) (k : Nat) (list : List (Nat × Nat)) (found : Nat) : Nat :=
  list.foldl (fun found pair => found ||| (R.through pair.1).word k &&& (R.through pair.2).word k) found

theorem of_holding {list : List (Nat × Nat)} {found f : Nat} (h : (holding R (f / 60) list found).testBit (f % 60)) :
    found.testBit (f % 60) ∨ ∃ pair ∈ list, R.Has f pair.1 ∧ R.Has f pair.2 := by
  induction list generalizing found with
  | nil => exact .inl h
  | cons pair list ih =>
    obtain h | ⟨other, mem, both⟩ := ih h
    · rw [Nat.testBit_or, Nat.testBit_and, Bool.or_eq_true, Bool.and_eq_true] at h
      exact h.imp id fun h => ⟨pair, by simp, (R.has_through _ f).1 h.1, (R.has_through _ f).1 h.2⟩
    · exact .inr ⟨other, by simp [mem], both⟩

def pairs (list : List (Nat × Nat)) : Except String (Proved R) :=
  match h : pairedZone list .empty with
  | none => .error "a vertex is paired twice"
  | some zone => .ok ⟨⟨false, .build R.all.words.size (holding R · list 0), zone⟩,
    (blocks_paired h nothing.2).mono (fun f mem => by
      simp only [Bits.has, Bits.word_build] at mem
      split at mem
      · exact .inr ((of_holding mem).resolve_left (by simp))
      · simp at mem) fun _ h => h⟩

/-- A set that is listed twice weighs twice. Moving first, Breaker need not allow for the heaviest vertex. -/
def weigh (first : Bool) (zone : Bits) (sets : List Nat) : Except String (Proved R) :=
  let weights := sets.map fun i => (i, Bits.power (R.longest - (R.residue i).countP zone.has))
  let total := (weights.map (·.2)).sum
  let through v := weights.foldl (fun sum (i, weight) => if (R.through v).has i then sum + weight else sum) 0
  let one := Bits.power R.longest
  if h : total < one ∧ (first ∨ ∀ v ∈ zone.members, total + through v < one) then
    .ok ⟨⟨first, .ofList sets, zone⟩, by
      have total_eq : total = Potential.total R.residue R.longest zone.has sets := by
        simp [total, weights, Potential.total, Function.comp_def]; rfl
      have through_eq (v : Nat) : through v = Potential.through R.residue R.longest zone.has sets v := by
        simp only [through, weights, List.foldl_map, Potential.through, Potential.total, Bits.power_eq, R.has_through]
        suffices ∀ start, sets.foldl _ start = start + _ by rw [this, Nat.zero_add]
        generalize sets = list
        induction list <;> grind [Potential.weight]
      simp only [total_eq, through_eq, one, Bits.power_eq, Bits.mem_members] at h
      have listed (v) := (zone.mem_members v).2
      refine Blocks.mono (F := (· ∈ sets)) ?_ (by simp [Bits.has_ofList]) fun _ h => h
      cases first with
      | true => exact Potential.first R.distinct R.short _ zone.has sets listed h.1
      | false => exact Potential.second R.distinct R.short _ zone.has sets listed h.1 (h.2.resolve_left nofun)⟩
  else .error s!"the potential{if first then "" else " plus the largest weight of a vertex"} is not below 1"

def potential (zone core : Bits) : Except String (Proved R) := close <$> weigh false zone core.members

def take (p : Nat) (l : Proved R) : Except String (Proved R) :=
  if second : l.1.first = false then
    .ok ⟨⟨true, l.1.core.union (R.through p), l.1.zone.insert p⟩,
      ((l.holds second).took p).mono (by grind) (by grind)⟩
  else .error "`take` needs a second lemma, as the loser moves next"

/-- Part of the way through `cases`: every move of Maker's outside `unanswered` has an answer. -/
structure Cases (R : Residual) where
  core : Bits
  zone : Bits
  /-- What all the zones share. -/
  common : Bits
  unanswered : Bits
  answers : ∀ w, ¬ (common.has w ∧ unanswered.has w) → Blocks R.Has true (core.has ·) (fun v => zone.has v ∧ v ≠ w)

def Cases.start (l : Proved R) : Cases R :=
  ⟨l.1.core, l.1.zone, l.1.zone, l.1.zone, fun _ _ => l.2.toFirst.mono (by grind) (by grind)⟩

def Cases.add (c : Cases R) (l : Proved R) : Cases R :=
  let common := c.common.inter l.1.zone
  ⟨c.core.inter l.1.core, c.zone.union l.1.zone, common, c.unanswered, fun w _ => by
    by_cases l.1.zone.has w
    · exact (c.answers w (by grind)).mono (by grind) (by grind)
    · exact l.2.toFirst.mono (by grind) (by grind)⟩

/-- Breaker answers the weak vertex like the strong one, with the two swapped. -/
def Cases.dominate (c : Cases R) (pair : Nat × Nat) : Cases R :=
  match pair with
  | (weak, strong) =>
    if !c.common.has weak then c else
    let core := c.core.diff ((R.through weak).diff (R.through strong))
    let unanswered := if c.common.has strong then c.unanswered else c.unanswered.erase weak
    ⟨core, c.zone.insert strong, c.common, unanswered, fun w _ => by
      by_cases c.common.has w ∧ c.unanswered.has w
      · exact (c.answers strong (by grind)).map (fun v => if v = weak then strong else v)
          (by grind) (by grind) fun f _ => ⟨f, by grind, by grind⟩
      · exact (c.answers w ‹_›).mono (by grind) (by grind)⟩

def cases (l : Proved R) (others : List (Proved R)) (dominated : List (Nat × Nat)) : Except String (Proved R) :=
  let c := dominated.foldl Cases.dominate (others.foldl Cases.add (.start l))
  if h : (c.common.inter c.unanswered).isEmpty then
    .ok <| close ⟨⟨false, c.core, c.zone⟩, .answer fun w => c.answers w (by have := Bits.has_of_isEmpty h w; grind)⟩
  else .error s!"Maker's move at one of the vertices {(c.common.inter c.unanswered).members} has no answer"

def union (l other : Proved R) : Except String (Proved R) :=
  if once : l.1.first ∧ other.1.first then .error "`union` takes at most one first lemma"
  else if h : (l.1.zone.inter other.1.zone).isEmpty then
    .ok ⟨⟨l.1.first || other.1.first, l.1.core.union other.1.core, l.1.zone.union other.1.zone⟩,
      (l.2.union other.2 once fun v => by have := Bits.has_of_isEmpty h v; grind).mono (by grind) (by grind)⟩
  else .error "the zones of a `union` meet"

def image (s : Symmetry R) (l : Proved R) : Proved R :=
  ⟨⟨l.1.first, l.1.core.image s.set, l.1.zone.image s.vertex⟩,
    l.2.map s.vertex (fun u v _ _ => s.injective u v) (fun v mem => (Bits.has_image ..).2 ⟨v, mem, rfl⟩) fun f mem => by
      obtain ⟨e, blocked, rfl⟩ := (Bits.has_image ..).1 mem
      exact ⟨e, blocked, fun v has _ => ((s.carries e (R.isOpen has)).2 _).2 ⟨v, has, rfl⟩⟩⟩

/-- Breaker follows the lemma, and takes any vertex where it calls for none. -/
theorem wins {game : Game} (proper : game.board.Proper) (l : Proved (.of game))
    (all : ∀ i < (Residual.of game).residues.size, l.1.core.has i) (turn : l.1.first → game.toMove = .breaker) :
    game.WonBy .breaker := by
  let E := (Residual.of game).Has
  have free {i v} (h : E i v) := Residual.free_of_has proper h
  refine Board.wins_of_invariant (fun p mover => ∃ F S, Blocks E (mover = .breaker) F S ∧
    (∀ i v, E i v → S v → p v ≠ some .maker) ∧
    ∀ set ∈ game.board.sets, (∃ v ∈ set, p v = some .breaker) ∨ ∃ i, F i ∧ ∀ v, E i v → v ∈ set) ?_ ?_ ?_ ?_
  · rintro p mover ⟨F, S, blocks, zone, sets⟩ full ⟨set, mem, whole⟩
    obtain ⟨v, _, _⟩ | ⟨i, blocked, inside⟩ := sets set mem
    · grind
    · obtain ⟨v, inZone, has⟩ := blocks.meets blocked
      exact zone i v has inZone (whole v (inside v has))
  · rintro p ⟨F, S, blocks, zone, sets⟩ ⟨spare, isFree⟩
    obtain rest | ⟨q, inZone, rest⟩ := blocks.move
    · refine ⟨spare, isFree, F, S, rest, by grind [Position.claim], fun set mem => ?_⟩
      exact (sets set mem).imp (fun ⟨v, _, _⟩ => ⟨v, by grind [Position.claim]⟩) id
    · obtain ⟨w, isFree, gets⟩ : ∃ w, game.board.Free p w ∧ ∀ i, E i q → p.claim .breaker w q = some .breaker := by
        by_cases h : game.board.Free p q
        · exact ⟨q, h, by simp [Position.claim]⟩
        · refine ⟨spare, isFree, fun i has => ?_⟩
          have := zone i q has inZone
          have := (free has).1
          rcases owner : p q with _ | _ | _ <;> grind [Position.claim, Board.Free]
      refine ⟨w, isFree, _, _, rest, by grind [Position.claim], fun set mem => ?_⟩
      obtain ⟨v, _, _⟩ | ⟨i, blocked, inside⟩ := sets set mem
      · exact .inl ⟨v, by grind [Position.claim]⟩
      · by_cases has : E i q
        · exact .inl ⟨q, inside q has, gets i has⟩
        · exact .inr ⟨i, ⟨blocked, has⟩, inside⟩
  · rintro p w ⟨F, S, blocks, zone, sets⟩ isFree
    refine ⟨F, _, blocks.after w, by grind [Position.claim], fun set mem => ?_⟩
    exact (sets set mem).imp (fun ⟨v, _, _⟩ => ⟨v, by grind [Position.claim, Board.Free]⟩) id
  · refine ⟨(l.1.core.has ·), (l.1.zone.has ·), ?_, fun i v has _ => by simp [(free has).2], fun set mem => ?_⟩
    · cases h : l.1.first with
      | true => simpa [turn h] using l.2.toFirst
      | false => exact (l.holds h).ofSecond
    · cases h : Residual.residueOf game.start set with
      | none => exact .inl (by simpa [Residual.residueOf] using h)
      | some residue =>
        obtain ⟨i, isOpen, rfl⟩ := (Residual.of_spec game residue).2 ⟨set, mem, h⟩
        exact .inr ⟨i, all i isOpen, fun v has => (((Residual.residueOf_spec h).2.2 v).1 has).1⟩

end Breaker
