import Posgame.Savings

/-! The walk of `docs/strategy-certificates.md`, and the theorem that it is sound. -/

namespace Strategy

variable {R G : Residual}

inductive Advice where
  | take (vertex : Nat)
  | all
  | image (symmetry : Nat)
  | potential
  | pairs (pairs : List (Nat × Nat))
  | lemmas (slots : List Nat)

/-- What stays the same throughout a walk. -/
structure Arena (R G : Residual) where
  mustWin : Bool
  /-- The opponent's, who is the Maker of the lemmas. -/
  context : Context G
  lemmas : Array (Option (Breaker.Proved G))
  symmetries : Array (Attack.Shared G R)
  vertices : List Nat := context.free.members

/-- Unlike those of lemmas, these may move stones. Where the stones go is of no account. -/
def checkSymmetries (game : StrongGame) (prover : Side) (R G : Residual) (symmetries : List (Array Nat)) :
    Except String (Array (Attack.Shared G R)) := do
  let symmetries ← symmetries.mapM fun images => do
    require (images.toList.mergeSort == List.range game.vertices) fun _ => "the symmetry is no permutation"
    return images.mapIdx fun v image => if game.start v == none then image else v
  return (← Attack.Setting.of game prover.opponent G R { sets := [], symmetries }).2

namespace Spot

variable {mustWin : Bool}

/-- A set weighs as often as the context lists it. -/
def potential (s : Spot R G) (c : Context G) : Except String (Known s mustWin) :=
  Breaker.weigh s.onMove s.free (c.numbers.toList.filterMap (·.filter s.other.sets.has)) >>= s.cite s.unknown

def pairs (s : Spot R G) (c : Context G) (pairs : List (Nat × Nat)) : Except String (Known s mustWin) :=
  Breaker.derive { c with free := s.free } #[] (.pairs pairs) >>= s.cite s.unknown

end Spot

/-- The normal forms of the positions that are proved. -/
abbrev Memo (a : Arena R G) := { keys : Std.HashSet Key // ∀ k ∈ keys, k.Holds R G a.mustWin }

def follow (a : Arena R G) (memo : Memo a) (s : Spot R G) (known : Known s a.mustWin) : Advice → Except String (Reduction s a.mustWin)
  | .take v =>
    if h : s.onMove ∧ s.free.has v then .ok ⟨[s.take v], fun next => Spot.of_take h.1 h.2 (next _ List.mem_cons_self)⟩
    else .error s!"the prover cannot take vertex {v} here"
  | .all => s.replies known
  | .image number => do
    let some symmetry := a.symmetries[number]? | .error s!"there is no symmetry {number}"
    if h : (s.key a.vertices).image symmetry.own.vertex ∈ memo.1 then .ok (.done (Spot.key_holds.1 (Key.of_image symmetry (memo.2 _ h))))
    else .error "the image of this position is not proved"
  | .potential => s.potential a.context >>= s.replies
  | .pairs pairs => s.pairs a.context pairs >>= s.replies
  | .lemmas [] => .error "`lemmas` needs at least one slot"
  | .lemmas slots => slots.foldlM (fun known slot => premise a.lemmas slot >>= s.cite known) known >>= s.replies

/--
The walk's stack. A position is remembered when it is left, which reads the same lines as to
remember it on entry: those that come in between have more stones.
-/
inductive Task (R G : Residual) where
  | visit (s : Spot R G)
  | leave (k : Key)

/-- The goal follows from the visits, and each position that is left from those before it. -/
def Suffices (mustWin : Bool) (goal : Prop) : List (Task R G) → Prop
  | [] => goal
  | .visit s :: rest => s.Holds mustWin → Suffices mustWin goal rest
  | .leave k :: rest => k.Holds R G mustWin ∧ Suffices mustWin goal rest

theorem suffices_visits {mustWin goal} {next : List (Spot R G)} {rest} (h : (∀ s ∈ next, s.Holds mustWin) → Suffices mustWin goal rest) :
    Suffices mustWin goal (next.map .visit ++ rest) := by
  induction next with
  | nil => exact h nofun
  | cons s next ih => exact fun holds => ih fun others => h (List.forall_mem_cons.2 ⟨holds, others⟩)

/-- A walk has ended, or waits for a position's line. -/
inductive Walk (a : Arena R G) (goal : Prop)
  | ended (proof : goal)
  | waits (memo : Memo a) (s : Spot R G) (known : Known s a.mustWin) (key : { k : Key // s.Holds a.mustWin → k.Holds R G a.mustWin })
      (rest : List (Task R G)) (enough : Suffices a.mustWin goal (.visit s :: rest))

namespace Walk

variable {a : Arena R G} {goal : Prop}

/-- Goes on until a line is needed. -/
def resume (memo : Memo a) : (tasks : List (Task R G)) → Suffices a.mustWin goal tasks → Except String (Walk a goal)
  | [], proof => .ok (.ended proof)
  | .leave k :: rest, enough =>
    resume ⟨memo.1.insert k, fun _ mem => (Std.HashSet.mem_insert.1 mem).elim (eq_of_beq · ▸ enough.1) (memo.2 _)⟩ rest enough.2
  | .visit s :: rest, enough =>
    match s.glance a.mustWin with
    | .error cause => .error cause
    | .ok (.holds proof) => resume memo rest (enough proof)
    | .ok known =>
      let key := s.key a.vertices
      if met : key ∈ memo.1 then resume memo rest (enough (Spot.key_holds.1 (memo.2 _ met)))
      else .ok (.waits memo s known ⟨key, Spot.key_holds.2⟩ rest enough)

def start (game : StrongGame) (prover : Side) (a : Arena (game.residual prover) (game.residual prover.opponent)) :
    Except String (Walk a (game.Achieves prover a.mustWin)) :=
  resume ⟨∅, by simp⟩ [.visit (.start game prover)] Spot.achieves

def step : Walk a goal → Advice → Except String (Walk a goal)
  | .ended _, _ => .error "no position is left for this line"
  | .waits memo s known key rest enough, advice =>
    match follow a memo s known advice with
    | .error cause => .error cause
    | .ok next => resume memo (next.1.map .visit ++ .leave key :: rest) <| by
      exact suffices_visits fun all => And.intro (key.2 (next.2 all)) (enough (next.2 all))

/-- The line `end`. -/
def conclude : Walk a goal → Except String (PLift goal)
  | .ended proof => .ok ⟨proof⟩
  | .waits .. => .error "the strategy ends while a position still needs advice"

end Walk

/-- A whole section at once. The program makes the same calls, a line at a time. -/
def accepts (game : StrongGame) (prover : Side) (mustWin : Bool) (preamble : Preamble) (steps : List (Nat × Rule))
    (symmetries : List (Array Nat)) (advice : List Advice) : Bool :=
  Except.isOk (α := PLift (game.Achieves prover mustWin)) do
    let context ← Context.of (game.seenBy prover.opponent) (game.residual prover.opponent) preamble
    let lemmas ← steps.foldlM (Slots.step context) (.empty .breaker)
    let arena : Arena _ _ := { mustWin, context, lemmas, symmetries := ← checkSymmetries game prover _ _ symmetries }
    (← advice.foldlM Walk.step (← Walk.start game prover arena)).conclude

/-- **If the checker accepts a strategy, its prover wins, or else the opponent cannot, as its section says.** -/
theorem sound {game prover mustWin preamble steps symmetries advice} (h : accepts game prover mustWin preamble steps symmetries advice) :
    game.Achieves prover mustWin :=
  of_isOk h

end Strategy
