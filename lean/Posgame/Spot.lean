import Posgame.Aims
import Posgame.Attack

/-! A position of a walk, and its normal form. `R` has the prover's residues and `G` the opponent's. -/

namespace Strategy

variable {R G : Residual} {mustWin : Bool} {X : Nat → Prop}

/-- One player's part of a position. -/
structure Camp (R : Residual) where
  /-- The vertices that were free in the header, and that the other player has not taken. -/
  room : Bits
  sets : Bits
  isOpen : ∀ i, sets.has i ↔ i < R.residues.size ∧ ∀ v, R.Has i v → room.has v

namespace Camp

def start (R : Residual) (room : Bits) : Camp R :=
  ⟨room, .ofList ((List.range R.residues.size).filter fun i => (R.residue i).all room.has), by simp [Bits.has_ofList]⟩

def lose (c : Camp R) (v : Nat) : Camp R :=
  ⟨c.room.erase v, c.sets.diff (R.through v), fun i => by
    have := c.isOpen i; have := R.has_through v i
    simp only [Bits.has_diff, Bits.has_erase]
    grind⟩

theorem met_iff (c : Camp R) {other} : (R.aim c.room other).met X ↔ ∃ i, c.sets.has i ∧ ∀ v, R.Has i v → other.has v → X v := by
  simp only [Residual.aim, c.isOpen, imp_and, forall_and, and_assoc]

/-- Adds each open set below `i` that lacks at most one vertex, as that vertex or `none`. -/
def addShort (c : Camp R) (other : Bits) : (i : Nat) → List (Option Nat) → List (Option Nat)
  | 0, found => found
  | i + 1, found =>
    addShort c other i (if c.sets.has i ∧ (R.residue i).countP other.has ≤ 1 then (R.residue i).find? other.has :: found else found)

def short (c : Camp R) (other : Bits) : List (Option Nat) := c.addShort other R.residues.size []

theorem mem_short {c : Camp R} {other lack} :
    lack ∈ c.short other ↔ ∃ i, c.sets.has i ∧ (R.residue i).filter other.has = lack.toList := by
  have key (n found) : lack ∈ c.addShort other n found ↔
      lack ∈ found ∨ ∃ i < n, c.sets.has i ∧ (R.residue i).filter other.has = lack.toList := by
    induction n generalizing found with
    | zero => simp [addShort]
    | succ n ih =>
      rw [addShort, ih, Nat.exists_lt_succ_right, List.countP_eq_length_filter, ← List.head?_filter, ← or_assoc, or_right_comm]
      refine or_congr_left ?_
      by_cases h : c.sets.has n
      · rcases (R.residue n).filter other.has with _ | ⟨_, _ | _⟩ <;> cases lack <;> simp [h, or_comm, @eq_comm Nat]
      · simp [h]
  simp only [short, key, List.not_mem_nil, false_or]
  exact exists_congr fun i => and_iff_right_of_imp fun h => ((c.isOpen i).1 h.1).1

theorem met_of_short {c : Camp R} {other lack} (mem : lack ∈ c.short other) (has : ∀ v, lack = some v → X v) :
    (R.aim c.room other).met X :=
  c.met_iff.2 <| (mem_short.1 mem).imp fun _ ⟨isOpen, eq⟩ =>
    ⟨isOpen, fun v inSet free => has v (Option.mem_toList.1 (eq ▸ List.mem_filter.2 ⟨inSet, free⟩))⟩

theorem short_of_met {c : Camp R} {other} (met : (R.aim c.room other).met X) (single : ∀ u v, X u → X v → u = v) :
    ∃ lack ∈ c.short other, ∀ v, lack = some v → X v := by
  obtain ⟨i, isOpen, all⟩ := c.met_iff.1 met
  have distinct : ((R.residue i).filter other.has).Nodup := (R.distinct i).filter _
  have all : ∀ v ∈ (R.residue i).filter other.has, X v := by simpa using all
  rcases h : (R.residue i).filter other.has with _ | ⟨u, _ | ⟨v, _⟩⟩ <;> rw [h] at all distinct
  · exact ⟨none, mem_short.2 ⟨i, isOpen, h⟩, nofun⟩
  · exact ⟨u, mem_short.2 ⟨i, isOpen, h⟩, by simpa using all⟩
  · simp [single u v (all u (by simp)) (all v (by simp))] at distinct

theorem covers (c : Camp R) {other : Bits} {v w}
    (h : ∀ i, c.sets.has i → R.Has i w → other.has w → R.Has i v ∧ other.has v) : (R.aim c.room other).Covers v w := fun _ lacks met =>
  c.met_iff.2 <| (c.met_iff.1 met).imp fun i ⟨isOpen, all⟩ => ⟨isOpen, fun u has free =>
    ⟨all u has free, fun eq => have ⟨has, free⟩ := h i isOpen (eq ▸ has) (eq ▸ free); lacks (all v has free)⟩⟩

theorem aim_diff (c : Camp R) (other : Bits) {dead : Bits} (h : ∀ v, dead.has v → c.sets.avoids (R.through v)) :
    R.aim (c.room.diff dead) (other.diff dead) = R.aim c.room other := Aim.ext fun X => by
  have live {i v} (isOpen : c.sets.has i) (has : R.Has i v) : dead.has v = false :=
    Bool.eq_false_iff.2 fun isDead => by simpa [(R.has_through v i).2 has] using Bits.of_avoids (h v isDead) isOpen
  simp only [Residual.aim, Bits.has_diff, Bool.and_eq_true]
  refine exists_congr fun i => and_congr_right fun below => ⟨fun all v has => ?_, fun all v has => ?_⟩
  · exact ⟨(all v has).1.1, fun free => (all v has).2 ⟨free, (all v has).1.2⟩⟩
  · simpa [live ((c.isOpen i).2 ⟨below, fun v has => (all v has).1⟩) has] using all v has

end Camp

theorem aim_gain (room other : Bits) (v) : R.aim room (other.erase v) = (R.aim room other).gain v := Aim.ext fun X => by
  refine exists_congr fun i => and_congr_right' (forall₂_congr fun u _ => ?_)
  by_cases h : u = v <;> simp [Bits.has_erase, h]

theorem aim_lose (room : Bits) {other : Bits} {v} (free : other.has v) : R.aim (room.erase v) other = (R.aim room other).lose v :=
  Aim.ext fun X => by
    refine exists_congr fun i => and_congr_right' (forall₂_congr fun u _ => ?_)
    by_cases h : u = v <;> simp [Bits.has_erase, h, free]

/-- A normal form. A dead vertex is in neither room. -/
structure Key where
  onMove : Bool
  /-- The moves since the header. No result depends on it, but it decides which positions have a line. -/
  depth : Nat
  own : Bits
  other : Bits
  deriving DecidableEq, Hashable

def Key.Holds (k : Key) (R G : Residual) (mustWin : Bool) : Prop := Forces mustWin k.onMove (R.aim k.own k.other) (G.aim k.other k.own)

/-- Keys are compared as arrays, so an image is padded to the old length. -/
def Key.image (k : Key) (π : Nat → Nat) : Key :=
  let image (room : Bits) := (room.image π).union (room.diff room)
  { k with own := image k.own, other := image k.other }

theorem Key.of_image {k : Key} (s : Attack.Shared G R) (h : (k.image s.own.vertex).Holds R G mustWin) : k.Holds R G mustWin := by
  have image (room : Bits) (v) : ((room.image s.own.vertex).union (room.diff room)).has (s.own.vertex v) ↔ room.has v := by
    simp only [Bits.has_union, Bits.has_diff, Bool.and_not_self, Bool.or_false, Bits.has_image]
    exact ⟨fun ⟨u, has, eq⟩ => s.own.injective u v eq ▸ has, fun has => ⟨v, has, rfl⟩⟩
  refine Forces.map h s.own.vertex s.own.injective (fun X ⟨i, isOpen, all⟩ => ?_) fun X ⟨j, isOpen, all⟩ => ?_
  · obtain ⟨isSource, source, _⟩ := s.inverse i isOpen
    refine ⟨_, isSource, fun v has => ?_⟩
    simpa only [Key.image, image, Function.comp] using
      all (s.own.vertex v) (source ▸ ((s.others.carries _ isSource).2 _).2 ⟨v, has, congrFun s.same v⟩)
  · refine ⟨_, (s.own.carries j isOpen).1, fun w has => ?_⟩
    obtain ⟨v, source, rfl⟩ := ((s.own.carries j isOpen).2 w).1 has
    simpa only [Key.image, image, Function.comp] using all v source

structure Spot (R G : Residual) where
  /-- Whether the prover is to move. -/
  onMove : Bool
  depth : Nat
  own : Camp R
  other : Camp G

namespace Spot

abbrev P (s : Spot R G) : Aim := R.aim s.own.room s.other.room

abbrev O (s : Spot R G) : Aim := G.aim s.other.room s.own.room

def Holds (s : Spot R G) (mustWin : Bool) : Prop := Forces mustWin s.onMove s.P s.O

/-- The prover succeeds after the opponent's move at `w`. -/
def Answers (s : Spot R G) (mustWin : Bool) (w : Nat) : Prop := Forces mustWin true (s.P.lose w) (s.O.gain w)

def start (game : StrongGame) (prover : Side) : Spot (game.residual prover) (game.residual prover.opponent) :=
  ⟨game.toMove = prover, 0, .start _ game.free, .start _ game.free⟩

theorem achieves {game prover} (h : (start game prover).Holds mustWin) : game.Achieves prover mustWin :=
  StrongGame.achieves_of_forces (by rw [← game.aim_start, ← game.aim_start]; exact h)

def free (s : Spot R G) : Bits := s.own.room.inter s.other.room

theorem has_free {s : Spot R G} {v} : s.free.has v ↔ s.own.room.has v ∧ s.other.room.has v := by simp [free, Bits.has_inter]

def take (s : Spot R G) (v : Nat) : Spot R G := ⟨false, s.depth + 1, s.own, s.other.lose v⟩

theorem of_take {s : Spot R G} {v} (turn : s.onMove) (free : s.free.has v) (h : (s.take v).Holds mustWin) : s.Holds mustWin := by
  rw [Holds, turn]
  exact .take v (by rw [← aim_gain, ← aim_lose _ (has_free.1 free).1]; exact h)

def concede (s : Spot R G) (w : Nat) : Spot R G := ⟨true, s.depth + 1, s.own.lose w, s.other⟩

theorem of_concede {s : Spot R G} {w} (free : s.free.has w) (h : (s.concede w).Holds mustWin) : s.Answers mustWin w := by
  rw [Answers, ← aim_gain, ← aim_lose _ (has_free.1 free).2]; exact h

def key (s : Spot R G) (vertices : List Nat) : Key :=
  let dead := Bits.ofList (vertices.filter fun v => s.own.sets.avoids (R.through v) && s.other.sets.avoids (G.through v))
  ⟨s.onMove, s.depth, s.own.room.diff dead, s.other.room.diff dead⟩

theorem key_holds {s : Spot R G} {vertices} : (s.key vertices).Holds R G mustWin ↔ s.Holds mustWin := by
  simp only [Key.Holds, key]
  rw [s.own.aim_diff, s.other.aim_diff, Holds] <;> simp +contextual [Bits.has_ofList]

end Spot

end Strategy
