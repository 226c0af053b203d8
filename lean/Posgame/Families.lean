import Posgame.Game

/-!
# Boards with a name

A certificate that has one of these names is checked against the board that is defined here, and
not against its own list of sets. Vertices count from 0, and on a grid they go row by row.

`List.range n` is `[0, ..., n - 1]`. `list.flatMap f` joins the lists that `f` gives.
-/

namespace Board

/-- The `length` cells from `(x, y)` in steps of `(dx, dy)`: one set if all are on the grid, or none. -/
def run (columns rows : Nat) (x y dx dy : Int) (length : Nat) : List (List Nat) :=
  let cells := (List.range length).map fun (i : Nat) => (x + i * dx, y + i * dy)
  if cells.all fun (x, y) => 0 ≤ x ∧ x < columns ∧ 0 ≤ y ∧ y < rows then
    [cells.map fun (x, y) => (y * columns + x).toNat]
  else []

/-- All such runs on the grid. -/
def runs (columns rows : Nat) (dx dy : Int) (length : Nat) : List (List Nat) :=
  (List.range columns).flatMap fun (x : Nat) => (List.range rows).flatMap fun (y : Nat) => run columns rows x y dx dy length

/-- `k` in a row: across, down or diagonally. -/
def mnk (columns rows k : Nat) : Board where
  vertices := columns * rows
  sets := [(1, 0), (0, 1), (1, 1), (-1, 1)].flatMap fun (dx, dy) => runs columns rows dx dy k

/-- Each way for the coordinates to stay, rise or fall: whether any moves, and the point at each time. -/
def paths (side : Nat) : (dimension : Nat) → List (Bool × (Nat → Nat))
  | 0 => [(false, fun _ => 0)]
  | dimension + 1 => (paths side dimension).flatMap fun (moves, point) =>
    (true, fun t => point t * side + t) :: (true, fun t => point t * side + (side - 1 - t)) ::
      (List.range side).map fun stays => (moves, fun t => point t * side + stays)

/-- The straight lines of a cube. A point's coordinates are the digits of its number, to the base `side`. -/
def hj (side dimension : Nat) : Board where
  vertices := side ^ dimension
  sets := ((paths side dimension).filter (·.1)).map fun (_, point) => (List.range side).map point

/-- The arithmetic progressions among `n` numbers. -/
def progression (terms n : Nat) : Board where
  vertices := n
  sets := (List.range n).flatMap fun (gap : Nat) => runs n 1 (gap + 1) 0 terms

/-- The tile of Czifra, Csóka, Zombori and Makay for 7-in-a-row. -/
def strip (n : Nat) : Board where
  vertices := n * 4
  sets :=
    let run := run n 4
    let row (y : Nat) := run 0 y 1 0 4 ++ run (n - 4) y 1 0 4 ++ (List.range (n - 8)).flatMap fun (x : Nat) => run (x + 1) y 1 0 7
    (List.range 4).flatMap row ++ runs n 4 0 1 4 ++ runs n 4 1 1 4 ++ runs n 4 (-1) 1 4 ++
      run 2 0 (-1) 1 3 ++ run 0 1 1 1 3 ++ run (n - 3) 0 1 1 3 ++ run (n - 1) 1 (-1) 1 3 ++
      run 1 0 (-1) 1 2 ++ run (n - 2) 0 1 1 2

end Board
