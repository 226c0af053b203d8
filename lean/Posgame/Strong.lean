/-!
# Strong games

Whoever first owns a whole set wins. If the board fills up before that, nobody does. This page is
all that must be read to know what the theorems about them say. It imports nothing.
-/

inductive Side where
  | first
  | second
  deriving DecidableEq

def Side.opponent : Side → Side
  | first => second
  | second => first

/-- The vertices are the numbers below `vertices`. The players may have different winning sets. -/
structure StrongGame where
  vertices : Nat
  sets : Side → List (List Nat)
  start : Nat → Option Side
  toMove : Side

namespace StrongGame

/-- The position after `side` has claimed `v`. -/
def claim (position : Nat → Option Side) (side : Side) (v : Nat) : Nat → Option Side :=
  fun w => if w = v then some side else position w

def Free (game : StrongGame) (position : Nat → Option Side) (v : Nat) : Prop :=
  v < game.vertices ∧ position v = none

def OwnsSet (game : StrongGame) (position : Nat → Option Side) (side : Side) : Prop :=
  ∃ set ∈ game.sets side, ∀ v ∈ set, position v = some side

/--
`game.Wins winner position mover` says that `winner` has a winning strategy from `position`, with
`mover` to move. It holds for one of these three reasons, and for no other.
-/
inductive Wins (game : StrongGame) (winner : Side) : (Nat → Option Side) → Side → Prop
  /-- The winner owns a set, and the opponent does not. -/
  | whole {position mover} :
      ¬ game.OwnsSet position winner.opponent →
      game.OwnsSet position winner →
      Wins game winner position mover
  /-- The opponent owns no set. The winner is to move, and wins after some move. -/
  | someMove {position} (v : Nat) :
      ¬ game.OwnsSet position winner.opponent →
      game.Free position v →
      Wins game winner (claim position winner v) winner.opponent →
      Wins game winner position winner
  /-- The opponent owns no set, is to move and has a move, and the winner wins after each. -/
  | everyMove {position} :
      ¬ game.OwnsSet position winner.opponent →
      (∃ v, game.Free position v) →
      (∀ v, game.Free position v → Wins game winner (claim position winner.opponent v) winner) →
      Wins game winner position winner.opponent

/-- `side` has a winning strategy in the game. -/
def WonBy (game : StrongGame) (side : Side) : Prop := game.Wins side game.start game.toMove

/--
`side` cannot force a win: it has no winning strategy. The game is finite, so this is to say that
the opponent has a strategy under which every play is drawn or is the opponent's win.
-/
def CannotWin (game : StrongGame) (side : Side) : Prop := ¬ game.WonBy side

/-- What a certificate may claim. -/
inductive Result where
  | winner (side : Side)
  | noWin (side : Side)
  | draw

/-- The game has this result. It is a draw if neither side can force a win. -/
def Has (game : StrongGame) : Result → Prop
  | .winner side => game.WonBy side
  | .noWin side => game.CannotWin side
  | .draw => game.CannotWin .first ∧ game.CannotWin .second

end StrongGame
