import Posgame.Reader

/-! `lean/test` prints these, and fails on any axiom but Lean's three. -/

#print axioms sound
#print axioms Attack.sound
#print axioms Strategy.sound
#print axioms Theorem.sound
#print axioms StrongGame.split
#print axioms Game.wonBy_iff
#print axioms Window.conclude
#print axioms Board.not_both_win
#print axioms StrongGame.not_both_win
#print axioms certificate
