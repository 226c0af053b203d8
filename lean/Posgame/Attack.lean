import Posgame.Checker
import Posgame.Races

/-! The rules of an attack, as in `docs/attack-certificates.md`, and the theorem that they are sound. -/

namespace Attack

/-- `(A, T, g)`. For each of the blocker's open sets it keeps `g - 1`. -/
structure Guarded extends Lemma where
  slack : Array Nat

/-- Each set of the blocker's has a stone of the builder's, or more free vertices than its slack. -/
def Guards (G : Residual) (slack : Nat → Nat) (M B : Nat → Bool) : Prop :=
  ∀ j < G.residues.size, (∃ v, G.Has j v ∧ M v) ∨ slack j < (G.residue j).countP (!B ·)

def Holds (R G : Residual) (l : Guarded) : Prop :=
  ∀ M B : Nat → Bool, (∀ v, M v → ¬ B v) → (∀ v, l.core.has v → M v) → (∀ v, l.zone.has v → ¬ B v) →
    Guards G (l.slack.getD · 0) M B → Races R G l.first M B

abbrev Proved (R G : Residual) := { l : Guarded // Holds R G l }

variable {R G : Residual}

@[inline] def forSets (G : Residual) (slack : Nat → Nat) : Array Nat :=
  Bits.buildFrom slack G.residues.size (.emptyWithCapacity G.residues.size)

theorem getD_forSets (slack : Nat → Nat) {j} (h : j < G.residues.size) : (forSets G slack).getD j 0 = slack j := by
  rw [forSets, Bits.getD_buildFrom]; simp [h]

def set (i : Nat) : Except String (Proved R G) :=
  if isOpen : i < R.residues.size then
    let residue := Bits.ofList (R.residue i)
    .ok ⟨⟨⟨false, residue, residue⟩, #[]⟩, fun M B apart own _ guards =>
      .done i isOpen (fun v has => own v (by simp [residue, Bits.has_ofList, has])) fun j isOpen => by
        obtain ⟨v, has, stone⟩ | some := guards j isOpen
        · exact ⟨v, has, apart v stone⟩
        · simpa using some⟩
  else .error "the set is not open"

def take (p : Nat) (l : Proved R G) : Except String (Proved R G) :=
  if second : l.1.first = false then
    let slack := forSets G fun j => if (G.through p).has j then 0 else l.1.slack.getD j 0
    .ok ⟨⟨⟨true, l.1.core.erase p, l.1.zone.insert p⟩, slack⟩, fun M B apart own zone guards => by
      have free := zone p (by simp [Bits.has_insert])
      simp only [Bits.has_erase, Bits.has_insert] at own zone
      refine .take p free (second ▸ l.2 _ B (by grind [plus]) (fun v => by have := own v; grind [plus]) (by grind) fun j isOpen => ?_)
      by_cases has : G.Has j p
      · exact .inl ⟨p, has, by simp [plus]⟩
      · refine (guards j isOpen).imp (fun ⟨v, has, stone⟩ => ⟨v, has, by simp [plus, stone]⟩) ?_
        simp only [slack, getD_forSets _ isOpen, G.has_through, has, if_false, imp_self]⟩
  else .error "`take` needs a second lemma, as the loser moves next"

/-- A lemma, and moves of the blocker's that leave its zone alone. -/
structure Case (R G : Residual) where
  premise : Proved R G
  answers : Nat → Bool
  avoids : ∀ w, answers w → ¬ premise.1.zone.has w

/-- One less than the demand on the set `j`, of which `inZone` vertices lie in `zone`. -/
@[inline] def Case.demand (c : Case R G) (zone : Bits) (j inZone : Nat) : Nat :=
  let k := c.premise.1.slack.getD j 0
  if k + 1 < inZone then 0
  else if k < inZone ∧ !(G.residue j).any fun v => zone.has v && c.answers v then 0
  else if (G.residue j).any c.answers then k + 1 else k

theorem countP_plus {set : List Nat} (distinct : set.Nodup) {B test : Nat → Bool} (free : ∀ v, test v → ¬ B v) (w : Nat) :
    set.countP test ≤ set.countP (!plus B w ·) + if test w ∧ w ∈ set then 1 else 0 := by
  rw [Potential.count_without distinct test w]
  exact Nat.add_le_add_right (List.countP_mono_left (by grind [plus, Potential.without])) _

/-- The demand is enough for the lemma's guard, before any move and after each that it answers. -/
theorem Case.enough (c : Case R G) {zone : Bits} {B : Nat → Bool} (free : ∀ v, zone.has v → ¬ B v) {j}
    (met : c.demand zone j ((G.residue j).countP zone.has) < (G.residue j).countP (!B ·)) :
    c.premise.1.slack.getD j 0 < (G.residue j).countP (!B ·) ∧
      ∀ w, c.answers w → c.premise.1.slack.getD j 0 < (G.residue j).countP (!plus B w ·) := by
  have : (G.residue j).countP zone.has ≤ (G.residue j).countP (!B ·) := List.countP_mono_left (by grind)
  have inZone := countP_plus (set := G.residue j) (G.distinct j) free
  have inAll := countP_plus (set := G.residue j) (G.distinct j) (test := (!B ·)) (B := B) (by simp)
  simp only [demand] at met
  generalize c.premise.1.slack.getD j 0 = k at *
  generalize G.residue j = set at *
  refine ⟨by clear inZone inAll; grind, fun w answered => ?_⟩
  specialize inZone w; specialize inAll w
  split at met
  · split at inZone <;> omega
  split at met
  · have : ¬ (zone.has w ∧ w ∈ set) := by grind
    simp only [this, if_false] at inZone; omega
  split at met
  · split at inAll <;> omega
  · have : w ∉ set := by grind
    simp only [this, and_false, if_false] at inAll; omega

@[inline] def unionOf (all : List (Case R G)) (part : Case R G → Bits) (start : Bits) : Bits :=
  all.foldl (fun sum c => sum.union (part c)) start

theorem has_unionOf (all : List (Case R G)) (part start v) :
    (unionOf all part start).has v ↔ start.has v ∨ ∃ c ∈ all, (part c).has v := by
  induction all generalizing start with
  | nil => simp [unionOf]
  | cons c all ih => rw [unionOf, List.foldl_cons]; refine (ih _).trans ?_; simp [Bits.has_union, or_assoc]

theorem le_foldl_max {α} (f : α → Nat) (list : List α) (start : Nat) :
    start ≤ list.foldl (fun most a => max most (f a)) start ∧ ∀ a ∈ list, f a ≤ list.foldl (fun most a => max most (f a)) start := by
  induction list generalizing start with
  | nil => simp
  | cons a list ih => have := ih (max start (f a)); clear ih; grind

/-- The builder owns `owned`, and some case answers each other move. -/
def merge (head : Case R G) (others : List (Case R G)) (owned listed : Bits)
    (answered : ∀ w, ¬ owned.has w → ∃ c ∈ head :: others, c.answers w) : Proved R G :=
  let all := head :: others
  let zone := unionOf all (·.premise.1.zone) listed
  let slack := forSets G fun j =>
    let inZone := (G.residue j).countP zone.has
    min (all.foldl (fun most c => max most (c.demand zone j inZone)) 0) (G.residue j).length
  ⟨⟨⟨false, unionOf all (·.premise.1.core) owned, zone⟩, slack⟩, fun M B apart own free guards => by
    have owns (c) (mem : c ∈ all) (v) (h : c.premise.1.core.has v) := own v ((has_unionOf ..).2 (.inr ⟨c, mem, h⟩))
    have frees (c) (mem : c ∈ all) (v) (h : c.premise.1.zone.has v) := free v ((has_unionOf ..).2 (.inr ⟨c, mem, h⟩))
    have met (c) (mem : c ∈ all) (j) (isOpen) := (guards j isOpen).imp_right fun h => c.enough (zone := zone) (j := j) free <| by
      simp only [slack, getD_forSets _ isOpen] at h
      have := (le_foldl_max (·.demand zone j ((G.residue j).countP zone.has)) all 0).2 c mem
      have := List.countP_le_length (p := (!B ·)) (l := G.residue j)
      omega
    have isHead : head ∈ all := List.mem_cons_self
    refine .answer (head.premise.2 M B apart (owns _ isHead) (frees _ isHead)
      fun j isOpen => (met _ isHead j isOpen).imp_right (·.1)).toFirst fun w untaken => ?_
    obtain ⟨c, mem, answers⟩ := answered w fun h => untaken (own w ((has_unionOf ..).2 (.inl h)))
    refine (c.premise.2 M _ (fun v stone => ?_) (owns c mem) (fun v inZone => ?_)
      fun j isOpen => (met c mem j isOpen).imp_right (·.2 w answers)).toFirst
    · have : v ≠ w := fun eq => untaken (eq ▸ stone)
      simp [plus, apart v stone, this]
    · have : v ≠ w := fun eq => c.avoids w answers (eq ▸ inZone)
      simp [plus, frees c mem v inZone, this]⟩

def Case.listed (c : Proved R G × Bits) : Case R G := ⟨c.1, fun w => c.2.has w && !c.1.1.zone.has w, by simp⟩

/-- Each other lemma comes with the moves that it is listed for. -/
def cases (l : Proved R G) (others : List (Proved R G × Bits)) : Proved R G :=
  let listed := others.foldl (fun sum (l, moves) => sum.union (moves.diff l.1.zone)) Bits.empty
  merge ⟨l, fun w => !listed.has w && !l.1.zone.has w, by simp⟩ (others.map .listed) (l.1.zone.diff listed) listed fun w unowned => by
    by_cases isListed : listed.has w
    · have key (list : List (Proved R G × Bits)) (start : Bits) :
          (list.foldl (fun sum (l, moves) => sum.union (moves.diff l.1.zone)) start).has w →
            start.has w ∨ ∃ c ∈ list, c.2.has w && !c.1.1.zone.has w := by
        induction list generalizing start with
        | nil => simp
        | cons c list ih => intro h; simpa [Bits.has_union, Bits.has_diff, or_assoc] using ih _ h
      obtain ⟨c, mem, answers⟩ := (key _ _ isListed).resolve_left (by simp [Bits.has_empty])
      exact ⟨.listed c, List.mem_cons_of_mem _ (List.mem_map_of_mem mem), answers⟩
    · exact ⟨_, List.mem_cons_self, by simpa [Bits.has_diff, isListed] using unowned⟩

/-- A symmetry of both players' sets. -/
structure Shared (R G : Residual) where
  own : Symmetry R
  others : Symmetry G
  same : others.vertex = own.vertex
  back : Nat → Nat
  inverse : ∀ j < G.residues.size, back j < G.residues.size ∧ others.set (back j) = j ∧ back (others.set j) = j

def Shared.check (own : Symmetry R) (others : Symmetry G) : Except String (Shared R G) :=
  let back := (List.range G.residues.size).foldl (fun back j => back.setIfInBounds (others.set j) j) (Array.replicate G.residues.size 0)
  if h : others.images = own.images ∧ ∀ j < G.residues.size,
      back.getD j 0 < G.residues.size ∧ others.set (back.getD j 0) = j ∧ back.getD (others.set j) 0 = j then
    .ok ⟨own, others, by rw [own.listed, others.listed, h.1], (back.getD · 0), h.2⟩
  else .error "the symmetry does not permute the blocker's sets"

theorem length_le_of_subset {some all : List Nat} (distinct : some.Nodup) (within : some ⊆ all) : some.length ≤ all.length := by
  induction some generalizing all with
  | nil => simp
  | cons a some ih =>
    have mem : a ∈ all := within List.mem_cons_self
    have := ih (all := all.erase a) (List.nodup_cons.1 distinct).2 fun v h =>
      (List.mem_erase_of_ne (by grind)).2 (within (List.mem_cons_of_mem _ h))
    have := List.length_pos_of_mem mem
    simp_all only [List.length_erase_of_mem, List.length_cons]
    omega

def image (s : Shared R G) (l : Proved R G) : Proved R G :=
  let π := s.own.vertex
  let slack := forSets G fun j => l.1.slack.getD (s.back j) 0
  ⟨⟨⟨l.1.first, l.1.core.image π, l.1.zone.image π⟩, slack⟩, fun M B apart own free guards => by
    have carries := s.others.carries
    rw [s.same] at carries
    refine (l.2 (M ∘ π) (B ∘ π) (fun v => apart _) (fun v h => own _ ((Bits.has_image ..).2 ⟨v, h, rfl⟩))
      (fun v h => free _ ((Bits.has_image ..).2 ⟨v, h, rfl⟩)) fun j isOpen => ?_).map s.own (fun j isOpen => ?_) (fun _ h => h) fun _ h => h
    · obtain ⟨isImage, members⟩ := carries j isOpen
      obtain ⟨w, has, stone⟩ | many := guards _ isImage
      · obtain ⟨v, source, rfl⟩ := (members w).1 has
        exact .inl ⟨v, source, stone⟩
      · simp only [slack, getD_forSets _ isImage, (s.inverse j isOpen).2.2] at many
        refine .inr (Nat.lt_of_lt_of_le many ?_)
        rw [List.countP_eq_length_filter, List.countP_eq_length_filter, ← List.length_map (as := (G.residue j).filter _) π]
        refine length_le_of_subset ((G.distinct _).filter _) fun w mem => ?_
        obtain ⟨has, isFree⟩ := List.mem_filter.1 mem
        obtain ⟨v, source, rfl⟩ := (members w).1 has
        exact List.mem_map_of_mem (List.mem_filter.2 ⟨source, isFree⟩)
    · obtain ⟨isSource, image, _⟩ := s.inverse j isOpen
      exact ⟨_, isSource, fun v has => image ▸ ((carries _ isSource).2 _).2 ⟨v, has, rfl⟩⟩⟩

abbrev Slots (R G : Residual) := Array (Option (Proved R G))

/-- The builder's context, and the symmetries. -/
abbrev Setting (R G : Residual) := Context R × Array (Shared R G)

def Setting.of (game : StrongGame) (side : Side) (R G : Residual) (preamble : Preamble) : Except String (Setting R G) := do
  let own ← Context.of (game.seenBy side) R preamble
  let others ← Context.of (game.seenBy side.opponent) G preamble
  return (own, ← (own.symmetries.zip others.symmetries).mapM fun (own, others) => Shared.check own others)

def derive (setting : Setting R G) (slots : Slots R G) : Rule → Except String (Proved R G)
  | .set number => setting.1.openSet number >>= set
  | .take vertex slot => do setting.1.freeVertex vertex; take vertex (← premise slots slot)
  | .cases (slot :: others) listed => do
    let others := (← others.mapM (premise slots)).toArray
    let moves ← listed.foldlM (init := Array.replicate others.size Bits.empty) fun moves (vertex, case) => do
      setting.1.freeVertex vertex
      require (case > 0 && others[case - 1]?.any (!·.1.zone.has vertex)) fun _ => s!"lemma {case} cannot answer vertex {vertex}"
      return moves.modify (case - 1) (·.insert vertex)
    return cases (← premise slots slot) (others.zip moves).toList
  | .image symmetry slot => do
    let some s := setting.2[symmetry]? | .error s!"there is no symmetry {symmetry}"
    return image s (← premise slots slot)
  | _ => .error "an attack has no such rule"

def step (setting : Setting R G) (slots : Slots R G) (step : Nat × Rule) : Except String (Slots R G) :=
  match derive setting slots step.2 with
  | .ok derived => .ok (write slots step.1 derived)
  | .error cause => .error cause

/-- The line `end`. It gives a proof of the win, or a cause. -/
def conclude (game : StrongGame) (side : Side) (slots : Slots (game.residual side) (game.residual side.opponent)) (slot : Nat) :
    Except String (PLift (game.WonBy side)) := do
  let l ← premise slots slot
  let G := game.residual side.opponent
  if proper : (game.seenBy .first).board.Proper ∧ (game.seenBy .second).board.Proper then
    if turn : l.1.first → game.toMove = side then
      if h : l.1.core.isEmpty ∧ ∀ j < G.residues.size, l.1.slack.getD j 0 < (G.residue j).length then
        .ok ⟨StrongGame.follow (fun | .first => proper.1 | .second => proper.2)
          (l.2 (fun _ => false) (fun _ => false) (by simp) (by simp [Bits.has_of_isEmpty h.1]) (by simp)
            fun j isOpen => .inr (by simpa using h.2 j isOpen))
          _ turn (fun _ _ h => h) fun v free => by simp [free.2]⟩
      else .error "the final lemma needs more stones, or more free vertices in a set of the blocker's"
    else .error _root_.Slots.wrongTurn
  else .error "a set has a vertex that is not on the board"

/-- A whole attack at once. The program makes the same calls, a line at a time. -/
def accepts (game : StrongGame) (side : Side) (preamble : Preamble) (steps : List (Nat × Rule)) (last : Nat) : Bool :=
  Except.isOk do
    let setting ← Setting.of game side (game.residual side) (game.residual side.opponent) preamble
    conclude game side (← steps.foldlM (step setting) #[]) last

/-- **If the checker accepts an attack, its builder has a winning strategy in the strong game.** -/
theorem sound {game side preamble steps last} (h : accepts game side preamble steps last) : game.WonBy side :=
  of_isOk h

end Attack
