import Posgame.Families
import Posgame.Weak
import Posgame.Words

/-! Reads a certificate's statement. A fault here could make the game another than the file means. -/

def isAt (keyword : String) : Reader Bool := return match ← current with
  | .bare word :: _ => word == keyword
  | _ => false

/-- Reads the current line, which must start with a keyword. -/
def line {α} (keyword : String) (parse : List Word → Except String α) : Reader α := do
  unless ← isAt keyword do reject s!"expected `{keyword}`"
  orReject (parse (← current).tail) <* advance

/-- Reads as many such lines as follow. -/
def lines {α} (keyword : String) (parse : List Word → Except String α) : Reader (List α) := do
  let mut found := #[]
  for _ in [:mostLines] do
    unless ← isAt keyword do break
    found := found.push (← line keyword parse)
  return found.toList

/-- A line with a count, and then so many lines. -/
def counted {α} (heading keyword : String) (parse : List Word → Except String α) : Reader (List α) := do
  let expected ← line heading count
  let found ← lines keyword parse
  unless found.length == expected do reject s!"expected {expected} lines `{keyword}` before this one"
  return found

def uncovered {α} : Reader α :=
  throw (.unreadable "this checker takes only Maker-Breaker and strong games with listed sets, one stone a turn and no bound, and Maker's windows of the plane; use `posgame check`")

/-- The lines of other kinds of certificate, which are not false for being here. -/
def requireCovered : Reader Unit := do
  for keyword in ["goal", "colours", "dominator", "resolver", "players", "bias", "opening", "first-moves", "below",
      "flanks", "chequered", "no-pairing", "colourable", "uncolourable", "pairable", "pairing", "tiling", "density", "kaplansky"] do
    if ← isAt keyword then uncovered

/-- The first lines, which say whether the game is strong, and give its name. -/
def heading : Reader (Bool × Option String) := do
  let [.bare "posgame-certificate", .number 1] ← current | throw (.unreadable "this is no certificate of version 1")
  advance
  let isStrong ← match ← line "rules" pure with
    | [.bare "maker-breaker"] => pure false
    | [.bare "maker-maker"] => pure true
    | _ => uncovered
  return (isStrong, ← if ← isAt "name" then some <$> line "name" text else pure none)

/-- The board of a name, unless it is too large to be listed soon. -/
def family (name : String) : Option (Nat × Thunk Board) :=
  let numbers (text : String) := ((text.replace "@" ",").splitOn ",").mapM String.toNat?
  let spec := ([("tictactoe", "mnk:3,3,3"), ("qubic", "hj:4,3"), ("gomoku", "mnk:15,15,5")].lookup name).getD name
  match spec.splitOn ":" with
  | [kind, arguments] => match kind, numbers arguments with
    | "mnk", some [columns, rows, k] => if k ≤ 1000 then some (columns * rows, .mk fun _ => .mnk columns rows k) else none
    | "hj", some [side, dimension] => if dimension ≤ 12 then some (side ^ dimension, .mk fun _ => .hj side dimension) else none
    | "progression", some [terms, n] => if max terms n ≤ 2000 then some (n, .mk fun _ => .progression terms n) else none
    | "strip", some [n] => if n ≥ 4 then some (n * 4, .mk fun _ => .strip n) else none
    | _, _ => none
  | _ => none

def haveSameSets (one other : List (List Nat)) : Bool :=
  let tidied (sets : List (List Nat)) := Std.HashSet.ofList (sets.map Residual.tidy)
  tidied one == tidied other

structure Header where
  /-- Only if the board is that of a family. -/
  name : Option String
  vertexNames : List String
  game : Game
  /-- Second's sets, if the game is strong. -/
  others : Option (List (List Nat))
  result : StrongGame.Result
  /-- Each side's sets as the file numbers them. -/
  numbered : Side → List (List Nat)

namespace Header

def isStrong (h : Header) : Bool := h.others.isSome

def strong (h : Header) : StrongGame := h.game.against (h.others.getD [])

/-- The winner that it states, if the game is Maker-Breaker. -/
def weakWinner (h : Header) : Option { winner // h.game.WonBy winner ↔ h.strong.Has h.result } :=
  match h with
  | { others := none, result := .winner .first, .. } => some ⟨.maker, Game.wonBy_iff⟩
  | { others := none, result := .noWin .first, .. } => some ⟨.breaker, Game.wonBy_iff⟩
  | _ => none

def isAlike (h other : Header) : Bool :=
  h.isStrong == other.isStrong && h.vertexNames == other.vertexNames && h.game.toMove == other.game.toMove &&
    (List.range h.game.board.vertices).all (fun v => h.game.start v == other.game.start v) &&
    [Side.first, .second].all fun side => (h.numbered side).map Residual.tidy == (other.numbered side).map Residual.tidy

end Header

def result (isStrong : Bool) : Reader StrongGame.Result := do
  if (← current) matches [_, _, .bare "within", _] | [_, _, .bare "shortest", _] then uncovered
  if !isStrong then line "winner" (Player.result <$> player false ·)
  else if ← isAt "draw" then line "draw" (nothing · *> pure .draw)
  else if ← isAt "no-win" then line "no-win" fun words => return .noWin (← player true words).side
  else line "winner" fun words => return .winner (← player true words).side

def header (isStrong : Bool) (name : Option String) : Reader Header := do
  requireCovered
  let names ← counted "vertices" "vertex" text
  let vertices := names.length
  unless (Std.HashSet.ofList names).size == vertices do reject "two vertices before this line have one name"
  let onBoard words := do
    let found ← numbers words
    require (found.all (· < vertices)) fun _ => "there is no such vertex"
    return found
  let sets ← counted "sets" "set" onBoard
  let otherSets ← if isStrong && (← isAt "other-sets") then some <$> counted "other-sets" "set" onBoard else pure none
  requireCovered
  let mut owners : Array (Option Player) := .replicate vertices none
  for (owner, stones) in ← lines "owned" fun words => return (← player isStrong (words.take 1), ← onBoard words.tail) do
    if stones.isEmpty then reject "a line `owned` before this one has no vertex"
    for stone in stones do
      if owners[stone]!.isSome then reject s!"vertex {stone} is owned twice"
      owners := owners.set! stone owner
  let toMove ← line "to-move" (player isStrong)
  requireCovered
  let result ← result isStrong
  requireCovered
  let named := name >>= family
  let board ← match named with
    | none => pure { vertices, sets }
    | some (size, board) =>
      unless size == vertices && otherSets.isNone && haveSameSets board.get.sets sets do throw (.rejected "its sets are not those of the game that it names")
      pure board.get
  let game := { board, start := (owners.getD · none), toMove }
  let others (own : List (List Nat)) := if isStrong then some (otherSets.getD own) else none
  let numbered side := if side = .first then sets else (others sets).getD []
  return { name := named *> name, vertexNames := names, game, others := others board.sets, result, numbered }
