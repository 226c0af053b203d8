import Posgame.Game

/-! A player who can keep an invariant wins. And the definition is no empty one: never do both win. -/

theorem List.countP_lt_countP {α} {p q : α → Bool} {l : List α} {a : α} (weaker : ∀ x, p x → q x)
    (mem : a ∈ l) (lacks : ¬ p a) (has : q a) : l.countP p < l.countP q := by
  induction l with
  | nil => cases mem
  | cons b l ih =>
    have := List.countP_mono_left (l := l) (p := p) (q := q) fun x _ => weaker x
    grind

namespace Board

variable {board : Board} {winner : Player}

theorem wins_of_invariant (Safe : Position → Player → Prop)
    (full : ∀ p mover, Safe p mover → (¬ ∃ v, board.Free p v) → board.HasWon p winner)
    (own : ∀ p, Safe p winner → (∃ v, board.Free p v) →
      ∃ v, board.Free p v ∧ Safe (p.claim winner v) winner.opponent)
    (other : ∀ p v, Safe p winner.opponent → board.Free p v → Safe (p.claim winner.opponent v) winner)
    {p mover} (safe : Safe p mover) : board.Wins winner p mover := by
  generalize left : (List.range board.vertices).countP (fun v => p v == none) = k
  induction k using Nat.strongRecOn generalizing p mover with
  | ind k ih =>
    have next {v player mover} (free : board.Free p v) (safe : Safe (p.claim player v) mover) :=
      ih _ (left ▸ List.countP_lt_countP (a := v) (by grind [Position.claim])
        (List.mem_range.2 free.1) (by simp [Position.claim]) (by simp [free.2])) safe rfl
    by_cases open_ : ∃ v, board.Free p v
    · obtain rfl | rfl : mover = winner ∨ mover = winner.opponent := by
        cases mover <;> cases winner <;> simp [Player.opponent]
      · obtain ⟨v, free, safe⟩ := own p safe open_
        exact .someMove v free (next free safe)
      · exact .everyMove open_ fun v free => next free (other p v safe free)
    · exact .full open_ (full p mover safe open_)

theorem not_both_win {p mover} (maker : board.Wins .maker p mover) : ¬ board.Wins .breaker p mover := by
  induction maker with
  | full isFull won => intro breaker; cases breaker <;> grind [HasWon]
  | someMove v free _ ih =>
    intro breaker
    generalize h : Player.maker = mover at breaker
    cases breaker <;> grind [Player.opponent]
  | everyMove open_ _ ih =>
    intro breaker
    generalize h : Player.maker.opponent = mover at breaker
    cases breaker <;> grind [Player.opponent]

end Board
