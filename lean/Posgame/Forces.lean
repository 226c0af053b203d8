import Posgame.Blocks

/-!
# What a position of a strategy means

Only what each player still needs is kept. Any number is a move, and one that nobody needs is a
pass. So dead vertices, symmetry, dominance and stealing are all cases of `Forces.map`.
-/

/-- `met X` says that a player would own a whole set if given the vertices `X`. -/
structure Aim where
  met : (Nat → Prop) → Prop
  mono : ∀ {X Y : Nat → Prop}, met X → (∀ v, X v → Y v) → met Y

namespace Aim

theorem ext {A B : Aim} (h : ∀ X, A.met X ↔ B.met X) : A = B := by
  cases A; cases B; congr; exact funext fun X => propext (h X)

abbrev Won (A : Aim) : Prop := A.met fun _ => False

/-- After the player's own move. -/
def gain (A : Aim) (v : Nat) : Aim := ⟨fun X => A.met fun u => X u ∨ u = v, fun h sub => A.mono h fun u => .imp_left (sub u)⟩

/-- After the other player's. -/
def lose (A : Aim) (v : Nat) : Aim := ⟨fun X => A.met fun u => X u ∧ u ≠ v, fun h sub => A.mono h fun u => .imp_left (sub u)⟩

theorem to_gain {A : Aim} {v X} (h : A.met X) : (A.gain v).met X := A.mono h fun _ => .inl

theorem of_lose {A : Aim} {v X} (h : (A.lose v).met X) : A.met X := A.mono h fun _ => (·.1)

/-- Without `v`, `w` is of no use. -/
def Covers (A : Aim) (v w : Nat) : Prop := ∀ X, ¬ X v → A.met X → (A.lose w).met X

end Aim

/--
The player with the aim `P` meets it before the other meets `O`, with the first move or without it.
Unless `mustWin`, it is enough that `O` can no longer be met.
-/
inductive Forces (mustWin : Bool) : (first : Bool) → (P O : Aim) → Prop
  | won {first P O} : P.Won → ¬ O.Won → Forces mustWin first P O
  | safe {first P O} : mustWin = false → (∀ X, ¬ O.met X) → Forces mustWin first P O
  | take {P O} (v) : Forces mustWin false (P.gain v) (O.lose v) → Forces mustWin true P O
  | answer {P O} : (∀ w, Forces mustWin true (P.lose w) (O.gain w)) → Forces mustWin false P O

namespace Forces

variable {mustWin first : Bool} {P O P' O' : Aim}

/-- The player copies a strategy from a game in which `π v` has the part of `v`. -/
theorem map (h : Forces mustWin first P O) (π : Nat → Nat) (injective : ∀ u v, π u = π v → u = v)
    (own : ∀ X, P.met X → P'.met (X ∘ π)) (other : ∀ X, O'.met (X ∘ π) → O.met X) : Forces mustWin first P' O' := by
  induction h generalizing P' O' with
  | won whole alive => exact .won (own _ whole) (mt (other fun _ => False) alive)
  | safe enough never => exact .safe enough fun X met => never _ (other (fun _ => True) (O'.mono met fun _ _ => trivial))
  | take v _ ih =>
    obtain ⟨u, only⟩ : ∃ u, ∀ x, π x = v → x = u := by
      by_cases image : ∃ u, π u = v
      · exact image.imp fun u eq x same => injective x u (same.trans eq.symm)
      · exact ⟨0, fun x same => absurd ⟨x, same⟩ image⟩
    exact .take u (ih (fun X met => P'.mono (own _ met) fun x => .imp_right (only x))
      fun X met => other _ (O'.mono met fun x => .imp_right (mt (only x))))
  | answer _ ih =>
    exact .answer fun w => ih (π w) (fun X met => P'.mono (own _ met) fun _ => .imp_right (mt (congrArg π)))
      fun X met => other _ (O'.mono met fun _ => .imp_right (congrArg π))

/-- A stone never hurts its owner. -/
theorem unmove {w} (h : Forces mustWin first (P.lose w) (O.gain w)) : Forces mustWin first P O :=
  h.map id (fun _ _ h => h) (fun _ => Aim.of_lose) fun _ => Aim.to_gain

theorem toFirst (h : Forces mustWin first P O) : Forces mustWin true P O := by
  cases h with
  | won whole alive => exact .won whole alive
  | safe enough never => exact .safe enough never
  | take v rest => exact .take v rest
  | answer each => exact (each 0).unmove

theorem alive (h : Forces mustWin first P O) : ¬ O.Won := by
  induction h with
  | won _ alive => exact alive
  | safe _ never => exact never _
  | @take _ O _ _ ih => exact fun won => ih (O.mono won nofun)
  | answer _ ih => exact mt Aim.to_gain (ih 0)

theorem hopeful (h : Forces true first P O) : P.met fun _ => True := by
  induction h with
  | @won _ P _ whole => exact P.mono whole nofun
  | safe enough => cases enough
  | @take P _ _ _ ih => exact P.mono ih fun _ _ => trivial
  | answer _ ih => exact Aim.of_lose (ih 0)

theorem not_both (h : Forces mustWin first P O) : ¬ Forces true (!first) O P := by
  induction h with
  | won whole => exact fun other => other.alive whole
  | safe _ never => exact fun other => never _ other.hopeful
  | take v rest ih => exact fun
    | .won whole _ => (take v rest).alive whole
    | .answer each => ih (each v)
  | answer each ih => exact fun
    | .won whole _ => (answer each).alive whole
    | .take v rest => ih v rest

theorem complete {v} (threat : P.met (· = v)) (alive : ¬ O.Won) : Forces mustWin true P O :=
  .take v (.won (P.mono threat fun _ => .inr) (mt Aim.of_lose alive))

/-- The player answers `w` like `v`, with the two swapped. -/
theorem dominate {v w} (h : Forces mustWin first (P.lose v) (O.gain v)) (own : P.Covers v w) (other : O.Covers v w) :
    Forces mustWin first (P.lose w) (O.gain w) := by
  refine h.map (fun u => if u = v then w else if u = w then v else u) (by grind)
    (fun X met => P.mono (own _ (by simp) met) fun u ⟨⟨_, _⟩, _⟩ => by simp [*]) fun X met => ?_
  by_cases h : X w ∨ w = v
  · exact O.mono met (by clear met own other; grind)
  · exact O.mono (other _ (by clear met own other; grind) met) (by clear met own other; grind)

/-- A thief with the first move could follow the other player's winning strategy through `σ`. -/
theorem steal (σ : Nat → Nat) (twice : ∀ v, σ (σ v) = v) (easier : ∀ X, O.met X → P.met (X ∘ σ)) : ¬ Forces true false O P :=
  fun h => h.not_both <| h.toFirst.map σ (fun u v eq => by rw [← twice u, eq, twice]) easier
    fun X met => P.mono (easier _ met) (by simp [twice])

/-- Breaker's lemma holds out against a player who needs the zone's part of some set of `F`. -/
theorem of_blocks {E F S} (h : Blocks E first F S) (needs : ∀ X, O.met X → ∃ i, F i ∧ ∀ v, E i v → S v → X v) :
    Forces false first P O := by
  induction h generalizing P O with
  | done empty => exact .safe rfl fun X met => (needs X met).elim fun i h => empty i h.1
  | take p inZone _ ih =>
    exact .take p <| ih fun X met => (needs _ met).imp fun i ⟨mem, all⟩ =>
      ⟨⟨mem, fun has => (all p has inZone).2 rfl⟩, fun v has inZone => (all v has inZone.1).1⟩
  | pass _ ih => exact (ih needs).toFirst
  | answer _ ih =>
    exact .answer fun w => ih w fun X met => (needs _ met).imp fun i ⟨mem, all⟩ =>
      ⟨mem, fun v has inZone => (all v has inZone.1).resolve_right inZone.2⟩

end Forces
