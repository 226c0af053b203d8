import Posgame.Reader

/-! `posgame-verified FILE`: prints what a certificate proves, with the exit statuses of `posgame check`. -/

/-- `title` gives each player's name. -/
def sentence {α} [DecidableEq α] (players : List α) (title : α → String) (claim rules board : String) (vertices : Nat)
    (start : Nat → Option α) (toMove : α) : String :=
  let stones := players.map fun player => s!"{title player} owns {(List.range vertices).filter (start · == some player)}"
  let position := if (List.range vertices).all (start · == none) then "every vertex is free"
    else s!"of the vertices from 0, {" and ".intercalate stones}"
  s!"{claim} the {rules} game on {board} ({position}; {title toMove} moves next)."

def Verified.statement : Verified → String
  | .finite name { board, start, toMove } winner _ =>
    let own := s!"the certificate's board of {board.vertices} vertices and {board.sets.length} winning sets"
    let title (player : Player) := if player = .maker then "Maker" else "Breaker"
    sentence [.maker, .breaker] title s!"{title winner} wins" "maker-breaker" (name.getD own) board.vertices start toMove
  | .strong name { vertices, sets, start, toMove } result _ =>
    let own := s!"the certificate's board of {vertices} vertices, with {(sets .first).length} winning sets for First and {(sets .second).length} for Second"
    let title (side : Side) := if side = .first then "First" else "Second"
    let claim := match result with
      | .winner side => s!"{title side} wins"
      | .noWin side => s!"{title side} cannot force a win in"
      | .draw => "Neither player can force a win, so it is a draw, in"
    sentence [.first, .second] title claim "maker-maker" (name.getD own) vertices start toMove
  | .plane shapes _ =>
    s!"Maker wins the maker-breaker game on the plane whose winning sets are the translates of {shapes} (every cell is free; Maker starts)."

def check (input : IO.FS.Stream) : IO (Except Failure Verified) := do
  (certificate.run (← IO.mkRef { input })).run

/-- A file in gzip goes through the program `gzip`. -/
def checkFile (path : String) : IO (Except Failure Verified) := do
  let file ← IO.FS.Handle.mk path .read
  let isPacked := (← file.read 2).data == #[0x1f, 0x8b]
  file.rewind
  unless isPacked do return ← check (.ofHandle file)
  let gzip ← IO.Process.spawn { cmd := "gzip", args := #["-dc", "--", path], stdout := .piped }
  let result ← check (.ofHandle gzip.stdout)
  -- After a rejection, the rest is of no use.
  unless (← gzip.stdout.read 1).isEmpty do
    gzip.kill
    return result
  return if (← gzip.wait) == 0 then result else .error (.unreadable "gzip cannot unpack it")

def main : List String → IO UInt32
  | [path] => do
    let work : IO _ := if path == "-" then do check (← IO.getStdin) else checkFile path
    match ← work.tryCatch fun cause => pure (.error (.unreadable (toString cause))) with
    | .ok verified => IO.println s!"Verified: {verified.statement}"; return 0
    | .error (.rejected cause) => IO.println s!"Rejected: {cause}"; return 1
    | .error (.unreadable cause) => IO.eprintln s!"error: {path}: {cause}"; return 2
  | _ => do IO.eprintln "usage: posgame-verified FILE"; return 2
