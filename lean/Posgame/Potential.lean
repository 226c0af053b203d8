import Posgame.Blocks
import Posgame.Play

/-!
# The theorem of Erdős and Selfridge

Weights are multiplied by `2 ^ K`, where no set has more than `K` vertices.
-/

namespace Potential

variable (residue : Nat → List Nat) (K : Nat)

def weight (zone : Nat → Bool) (i : Nat) : Nat := 2 ^ (K - (residue i).countP zone)

def total (zone : Nat → Bool) (sets : List Nat) : Nat := (sets.map (weight residue K zone)).sum

/-- The weight of a vertex. -/
def through (zone : Nat → Bool) (sets : List Nat) (v : Nat) : Nat :=
  total residue K zone (sets.filter (v ∈ residue ·))

def without (zone : Nat → Bool) (w : Nat) : Nat → Bool := fun v => zone v && v != w

variable {residue K}

theorem count_without {set : List Nat} (distinct : set.Nodup) (zone : Nat → Bool) (w : Nat) :
    set.countP zone = set.countP (without zone w) + if zone w ∧ w ∈ set then 1 else 0 := by
  induction set with
  | nil => simp
  | cons a set ih => grind [without]

variable (distinct : ∀ i, (residue i).Nodup) (short : ∀ i, (residue i).length ≤ K)
include distinct short

theorem weight_without (zone : Nat → Bool) (w i : Nat) :
    weight residue K (without zone w) i =
      weight residue K zone i + if zone w ∧ w ∈ residue i then weight residue K zone i else 0 := by
  have count := count_without (distinct i) zone w
  have := Nat.le_trans (List.countP_le_length (p := zone)) (short i)
  unfold weight
  split <;> rename_i h <;> simp only [h, and_self, if_true, if_false] at count
  · rw [show K - (residue i).countP (without zone w) = K - (residue i).countP zone + 1 by omega]
    omega
  · simp [count]

/-- Maker's move adds its vertex's weight. -/
theorem total_without (zone : Nat → Bool) (sets : List Nat) (w : Nat) :
    total residue K (without zone w) sets =
      total residue K zone sets + if zone w then through residue K zone sets w else 0 := by
  induction sets with
  | nil => simp [total, through]
  | cons i sets ih =>
    have := weight_without distinct short zone w i
    simp only [total, through, List.filter_cons] at *
    grind

/-- Breaker's move takes its vertex's weight away, and makes no vertex heavier. -/
theorem total_blocked (zone : Nat → Bool) (sets : List Nat) (p v : Nat) :
    total residue K (without zone p) (sets.filter (p ∉ residue ·)) + through residue K zone sets p =
      total residue K zone sets ∧
    through residue K (without zone p) (sets.filter (p ∉ residue ·)) v ≤ through residue K zone sets v := by
  induction sets with
  | nil => simp [total, through]
  | cons i sets ih =>
    have := weight_without distinct short zone p i
    by_cases p ∈ residue i <;> by_cases v ∈ residue i <;> simp_all [total, through] <;> omega

omit distinct short in
theorem exists_heaviest (f : Nat → Nat) (list : List Nat) (some : list ≠ []) : ∃ p ∈ list, ∀ v ∈ list, f v ≤ f p := by
  induction list with
  | nil => contradiction
  | cons a list ih =>
    by_cases empty : list = []
    · exact ⟨a, by simp [empty]⟩
    · obtain ⟨p, _, _⟩ := ih empty
      by_cases f a ≤ f p
      · exact ⟨p, by grind⟩
      · exact ⟨a, by grind⟩

/-- Breaker, to move, keeps the total below 1 by taking the heaviest vertex. `all` lists the zone. -/
theorem first (all : List Nat) (zone : Nat → Bool) (sets : List Nat) (listed : ∀ v, zone v → v ∈ all)
    (light : total residue K zone sets < 2 ^ K) : Blocks (fun i v => v ∈ residue i) true (· ∈ sets) (zone ·) := by
  generalize left : all.countP zone = k
  induction k using Nat.strongRecOn generalizing zone sets with
  | ind k ih =>
    by_cases empty : all.filter zone = []
    · cases sets with
      | nil => exact .done (by simp)
      | cons i sets =>
        have : (residue i).countP zone = 0 := by
          simp only [List.filter_eq_nil_iff, List.countP_eq_zero] at empty ⊢
          grind
        simp [total, weight, this] at light
        omega
    · obtain ⟨p, mem, heaviest⟩ := exists_heaviest (through residue K zone sets) _ empty
      rw [List.mem_filter] at mem
      refine .take p mem.2 (.answer fun w => ?_)
      have fewer : all.countP (without (without zone p) w) < k :=
        left ▸ List.countP_lt_countP (by grind [without]) mem.1 (by simp [without]) mem.2
      refine (ih _ fewer _ (sets.filter (p ∉ residue ·)) (by grind [without]) ?_ rfl).mono
        (by grind) (by grind [without])
      have := total_blocked distinct short zone sets p w
      rw [total_without distinct short]
      split
      · have := heaviest w (by grind [without])
        omega
      · omega

theorem second (all : List Nat) (zone : Nat → Bool) (sets : List Nat) (listed : ∀ v, zone v → v ∈ all)
    (light : total residue K zone sets < 2 ^ K)
    (after : ∀ v, zone v → total residue K zone sets + through residue K zone sets v < 2 ^ K) :
    Blocks (fun i v => v ∈ residue i) false (· ∈ sets) (zone ·) := by
  refine .answer fun w => ?_
  refine (first distinct short all (without zone w) sets (by grind [without]) ?_).mono (by grind) (by grind [without])
  rw [total_without distinct short]
  grind

end Potential
