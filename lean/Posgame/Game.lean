/-!
# Maker-Breaker games

This page is all that must be read to know what the checker's theorem says. It imports nothing.

`A → B` is a function or an implication, `Prop` is a statement, and `Option Player` is either
`none` or `some player`.
-/

inductive Player where
  | maker
  | breaker
  deriving DecidableEq

def Player.opponent : Player → Player
  | maker => breaker
  | breaker => maker

/-- The vertices are the numbers below `vertices`. Each winning set is a list of them. -/
structure Board where
  vertices : Nat
  sets : List (List Nat)

/-- A position gives each vertex its owner, or `none`. -/
abbrev Position := Nat → Option Player

/-- The position after `player` has claimed `v`. -/
def Position.claim (position : Position) (player : Player) (v : Nat) : Position :=
  fun w => if w = v then some player else position w

/-- `v` is on the board, and nobody owns it. -/
def Board.Free (board : Board) (position : Position) (v : Nat) : Prop :=
  v < board.vertices ∧ position v = none

/-- When the board is full, Maker has won if she owns a whole set, and otherwise Breaker has. -/
def Board.HasWon (board : Board) (position : Position) : Player → Prop
  | .maker => ∃ set ∈ board.sets, ∀ v ∈ set, position v = some .maker
  | .breaker => ¬ ∃ set ∈ board.sets, ∀ v ∈ set, position v = some .maker

/--
`board.Wins winner position mover` says that `winner` has a winning strategy from `position`,
with `mover` to move. It holds for one of these three reasons, and for no other.
-/
inductive Board.Wins (board : Board) (winner : Player) : Position → Player → Prop
  /-- The board is full, and the winner has won. -/
  | full {position mover} :
      (¬ ∃ v, board.Free position v) →
      board.HasWon position winner →
      Wins board winner position mover
  /-- The winner is to move, and wins after some move. -/
  | someMove {position} (v : Nat) :
      board.Free position v →
      Wins board winner (position.claim winner v) winner.opponent →
      Wins board winner position winner
  /-- The opponent is to move and has a move, and the winner wins after each. -/
  | everyMove {position} :
      (∃ v, board.Free position v) →
      (∀ v, board.Free position v → Wins board winner (position.claim winner.opponent v) winner) →
      Wins board winner position winner.opponent

/-- A board, the stones that are on it, and whose turn it is. -/
structure Game where
  board : Board
  start : Position
  toMove : Player

/-- `player` has a winning strategy in the game. -/
def Game.WonBy (game : Game) (player : Player) : Prop :=
  game.board.Wins player game.start game.toMove
