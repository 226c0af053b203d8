/-! Finite sets of numbers, in words of 60 bits, which Lean's natural numbers hold with no allocation. -/

structure Bits where
  words : Array Nat
  deriving Inhabited, DecidableEq, Hashable

namespace Bits

@[inline] def word (a : Bits) (k : Nat) : Nat := a.words.getD k 0

@[inline] def has (a : Bits) (v : Nat) : Bool := (a.word (v / 60)).testBit (v % 60)

def empty : Bits := ⟨#[]⟩

@[grind =] theorem has_empty (v : Nat) : empty.has v = false := by simp [has, word, empty]

theorem word_beyond {a : Bits} {k : Nat} (h : a.words.size ≤ k) : a.word k = 0 := by grind [word]

@[specialize] def buildFrom (f : Nat → Nat) : Nat → Array Nat → Array Nat
  | 0, words => words
  | left + 1, words => buildFrom f left (words.push (f words.size))

theorem getD_buildFrom (f : Nat → Nat) (left : Nat) (words : Array Nat) (k : Nat) :
    (buildFrom f left words).getD k 0 =
      if k < words.size then words.getD k 0 else if k < words.size + left then f k else 0 := by
  induction left generalizing words with
  | zero => grind [buildFrom]
  | succ left ih => rw [buildFrom, ih]; clear ih; simp only [Array.getD_eq_getD_getElem?]; grind

/-- The set whose first `size` words are given by `f`. -/
@[inline] def build (size : Nat) (f : Nat → Nat) : Bits := ⟨buildFrom f size (.emptyWithCapacity size)⟩

theorem word_build (size : Nat) (f : Nat → Nat) (k : Nat) : (build size f).word k = if k < size then f k else 0 := by
  rw [word, build, getD_buildFrom]; simp

@[inline] def zip (f : Nat → Nat → Nat) (a b : Bits) : Bits :=
  build (max a.words.size b.words.size) fun k => f (a.word k) (b.word k)

theorem word_zip {f : Nat → Nat → Nat} (zero : f 0 0 = 0) (a b : Bits) (k : Nat) :
    (zip f a b).word k = f (a.word k) (b.word k) := by
  rw [zip, word_build]
  split
  · rfl
  · rw [word_beyond (by omega), word_beyond (by omega), zero]

def union : Bits → Bits → Bits := zip (· ||| ·)
def inter : Bits → Bits → Bits := zip (· &&& ·)
def diff : Bits → Bits → Bits := zip fun x y => x ^^^ (x &&& y)

@[grind =] theorem has_union (a b : Bits) (v : Nat) : (a.union b).has v = (a.has v || b.has v) := by
  simp [has, union, word_zip]

@[grind =] theorem has_inter (a b : Bits) (v : Nat) : (a.inter b).has v = (a.has v && b.has v) := by
  simp [has, inter, word_zip]

@[grind =] theorem has_diff (a b : Bits) (v : Nat) : (a.diff b).has v = (a.has v && !b.has v) := by
  simp only [has, diff]
  rw [word_zip (by simp), Nat.testBit_xor, Nat.testBit_and]
  grind

/-- A table, since Lean shifts to the left by way of large numbers. -/
def powers : Array Nat := .ofFn (n := 60) (2 ^ ·.val)

@[inline] def power (n : Nat) : Nat := if h : n < powers.size then powers[n] else 2 ^ n

@[simp] theorem power_eq (n : Nat) : power n = 2 ^ n := by
  unfold power
  split
  · simp only [powers, Array.getElem_ofFn]
  · rfl

def insert (a : Bits) (v : Nat) : Bits :=
  let word := a.word (v / 60) ||| power (v % 60)
  if v / 60 < a.words.size then ⟨a.words.setIfInBounds (v / 60) word⟩
  else build (v / 60 + 1) fun k => if k = v / 60 then word else a.word k

theorem word_insert (a : Bits) (v k : Nat) :
    (a.insert v).word k = if k = v / 60 then a.word k ||| 2 ^ (v % 60) else a.word k := by
  simp only [insert, power_eq]
  split
  · simp only [word, Array.getD_eq_getD_getElem?]; grind
  · rw [word_build]
    have := @word_beyond a k
    grind

@[grind =] theorem has_insert (a : Bits) (v w : Nat) : (a.insert v).has w = (a.has w || w == v) := by
  simp only [has, word_insert]
  split
  · rw [Nat.testBit_or, Nat.testBit_two_pow]; grind
  · grind

def erase (a : Bits) (v : Nat) : Bits := a.diff (empty.insert v)

@[grind =] theorem has_erase (a : Bits) (v w : Nat) : (a.erase v).has w = (a.has w && w != v) := by
  grind [erase]

def ofList (list : List Nat) : Bits := list.foldl insert empty

@[grind =] theorem has_ofList (list : List Nat) (v : Nat) : (ofList list).has v = decide (v ∈ list) := by
  suffices ∀ a : Bits, (list.foldl insert a).has v = (a.has v || decide (v ∈ list)) by grind [ofList]
  induction list with
  | nil => simp
  | cons w list ih => grind

def isEmpty (a : Bits) : Bool := a.words.all (· == 0)

theorem has_of_isEmpty {a : Bits} (h : a.isEmpty) (v : Nat) : a.has v = false := by
  have : a.word (v / 60) = 0 := by
    simp only [isEmpty, Array.all_eq_true] at h
    simp only [word, Array.getD_eq_getD_getElem?]
    grind
  simp [has, this]

@[specialize] def allZero (f : Nat → Nat) : Nat → Bool
  | 0 => true
  | k + 1 => f k == 0 && allZero f k

/-- Whether `a` misses the set whose words are given by `f`. It allocates nothing. -/
@[inline] def misses (a : Bits) (f : Nat → Nat) : Bool := allZero (fun k => a.word k &&& f k) a.words.size

theorem of_misses {a : Bits} {f} (h : a.misses f) {v : Nat} (has : a.has v) : (f (v / 60)).testBit (v % 60) = false := by
  have zero {f k n} (h : allZero f n) (below : k < n) : f k = 0 := by
    induction n with
    | zero => omega
    | succ n ih =>
      simp only [allZero, Bool.and_eq_true, beq_iff_eq] at h
      exact if last : k = n then last ▸ h.1 else ih h.2 (by omega)
  unfold Bits.has at has
  have inside : v / 60 < a.words.size := Nat.lt_of_not_le fun beyond => by simp [word_beyond beyond] at has
  simpa [has] using congrArg (·.testBit (v % 60)) (zero h inside)

def avoids (a b : Bits) : Bool := a.misses b.word

theorem of_avoids {a b : Bits} (h : a.avoids b) {v : Nat} (has : a.has v) : b.has v = false := of_misses h has

def within (a b : Bits) : Bool := a.misses fun k => a.word k ^^^ b.word k

theorem of_within {a b : Bits} (h : a.within b) {v : Nat} (has : a.has v) : b.has v := by
  have := of_misses h has
  unfold Bits.has at *
  simpa [has] using this

/-- Adds the members that one word has among the `left` numbers from `v` on. -/
def addWord : (left word v : Nat) → List Nat → List Nat
  | 0, _, _, found => found
  | left + 1, word, v, found =>
    if word = 0 then found else addWord left (word / 2) (v + 1) (if word % 2 = 1 then v :: found else found)

theorem mem_addWord (left word v : Nat) (found : List Nat) (w : Nat) :
    w ∈ addWord left word v found ↔ w ∈ found ∨ v ≤ w ∧ w < v + left ∧ word.testBit (w - v) := by
  induction left generalizing word v found with
  | zero => grind [addWord]
  | succ left ih =>
    rw [addWord]
    split
    · simp [*]
    · rw [ih, Nat.testBit_div_two]
      have := Nat.testBit_zero word
      by_cases v < w
      · rw [show w - (v + 1) + 1 = w - v by omega]; grind
      · rw [show w - v = 0 by omega]; grind

def addWords (a : Bits) : Nat → List Nat → List Nat
  | 0, found => found
  | k + 1, found => addWords a k (addWord 60 (a.word k) (60 * k) found)

def members (a : Bits) : List Nat := a.addWords a.words.size []

@[grind =] theorem mem_members (a : Bits) (v : Nat) : v ∈ a.members ↔ a.has v := by
  have key (k : Nat) (found : List Nat) : v ∈ a.addWords k found ↔ v ∈ found ∨ v / 60 < k ∧ a.has v := by
    induction k generalizing found with
    | zero => simp [addWords]
    | succ k ih =>
      rw [addWords, ih, mem_addWord]
      by_cases h : v / 60 = k
      · rw [show v - 60 * k = v % 60 by omega]; grind [has]
      · grind
  rw [members, key]
  by_cases h : v / 60 < a.words.size
  · simp [h]
  · simp [has, word_beyond (Nat.le_of_not_lt h)]

@[inline] def image (a : Bits) (f : Nat → Nat) : Bits := ofList (a.members.map f)

theorem has_image (a : Bits) (f : Nat → Nat) (w : Nat) : (a.image f).has w ↔ ∃ v, a.has v ∧ f v = w := by
  simp [image, has_ofList, mem_members]

end Bits
