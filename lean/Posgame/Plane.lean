import Posgame.Game

/-! # Maker-Breaker on the plane, where the winning sets are the translates of some shapes -/

abbrev Cell := Int × Int

/-- The position after `player` has claimed `cell`. -/
def Plane.claim (position : Cell → Option Player) (player : Player) (cell : Cell) : Cell → Option Player :=
  fun other => if other = cell then some player else position other

/-- Maker can force a whole set, with this player to move. It holds for these three reasons only. -/
inductive Plane.MakerWins (shapes : List (List Cell)) : (Cell → Option Player) → Player → Prop
  | whole {position mover} (shape : List Cell) (dx dy : Int) :
      shape ∈ shapes → (∀ cell ∈ shape, position (cell.1 + dx, cell.2 + dy) = some .maker) →
      MakerWins shapes position mover
  | someMove {position} (cell : Cell) :
      position cell = none → MakerWins shapes (Plane.claim position .maker cell) .breaker →
      MakerWins shapes position .maker
  | everyMove {position} :
      (∀ cell, position cell = none → MakerWins shapes (Plane.claim position .breaker cell) .maker) →
      MakerWins shapes position .breaker

/-- Maker, who starts, wins on the empty plane. -/
def Plane.WonByMaker (shapes : List (List Cell)) : Prop := Plane.MakerWins shapes (fun _ => none) .maker
