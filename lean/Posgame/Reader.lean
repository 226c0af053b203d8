import Posgame.Attack
import Posgame.Families
import Posgame.Lines
import Posgame.Window

/-!
Reads a certificate, and hands its steps to the checker. A fault here cannot make a game's winner
wrong, since `Verified` holds a proof. It could make the game another than the file means.
-/

/-- A theorem, with its proof. -/
inductive Verified where
  | finite (name : Option String) (game : Game) (winner : Player) (proof : game.WonBy winner)
  | strong (name : Option String) (game : StrongGame) (winner : Side) (proof : game.WonBy winner)
  | plane (shapes : List (List Cell)) (proof : Plane.WonByMaker shapes)

/-- The numbers at the start of some words, and the rest. -/
def leadingNumbers (words : List Word) (found : List Nat := []) : List Nat × List Word :=
  match words with
  | .number value :: rest => leadingNumbers rest (value :: found)
  | _ => (found.reverse, words)

def numbers (words : List Word) : Except String (List Nat) :=
  match leadingNumbers words with
  | (found, []) => .ok found
  | _ => .error "expected only numbers, each below 2^32"

/-- The numbers before any `/`, and the words after it. -/
def upToSlash (words : List Word) : Except String (List Nat × List Word) :=
  match leadingNumbers words with
  | (before, []) => .ok (before, [])
  | (before, .bare "/" :: rest) => .ok (before, rest)
  | _ => .error "expected a number or `/`"

/-- The last comes first, which no rule minds. -/
def pairs (words : List Word) (found : List (Nat × Nat) := []) : Except String (List (Nat × Nat)) :=
  match words with
  | [] => .ok found
  | .number one :: .number other :: rest => pairs rest ((one, other) :: found)
  | _ => .error "expected pairs of numbers"

def rule : List Word → Except String Rule
  | [.bare "take", .number vertex, .number slot] => .ok (.take vertex slot)
  | .bare "cases" :: rest => do let (slots, rest) ← upToSlash rest; return .cases slots (← pairs rest)
  | .bare "pairs" :: rest => return .pairs (← pairs rest)
  | .bare "union" :: rest => return .union (← numbers rest)
  | .bare "potential" :: rest => do let (zone, rest) ← upToSlash rest; return .potential zone (← numbers rest)
  | [.bare "image", .number symmetry, .number slot] => .ok (.image symmetry slot)
  | [.bare "set", .number set] => .ok (.set set)
  | _ => .error "this is no step"

/-- In a strong game, First is read as Maker and Second as Breaker. -/
def player (isStrong : Bool) (words : List Word) : Except String Player :=
  match isStrong, words with
  | false, [.bare "maker"] | true, [.bare "first"] => .ok .maker
  | false, [.bare "breaker"] | true, [.bare "second"] => .ok .breaker
  | _, _ => .error "expected a player"

def Player.side : Player → Side
  | .maker => .first
  | .breaker => .second

def nothing (words : List Word) : Except String Unit := require words.isEmpty fun _ => "expected the end of the line"

def count : List Word → Except String Nat
  | [.number value] => .ok value
  | _ => .error "expected one number"

/-- The characters up to the closing quote, which must be the last. -/
def unescape : (fuel : Nat) → List Char → String → Option String
  | _, ['"'], found => some found
  | fuel + 1, '\\' :: 'u' :: '{' :: rest, found => do
    let (digits, '}' :: rest) := rest.span (· != '}') | none
    let code ← digits.foldlM (fun code digit => (16 * code + ·) <$> "0123456789abcdef".toList.idxOf? digit.toLower) 0
    guard (1 ≤ digits.length ∧ digits.length ≤ 6 ∧ code.isValidChar)
    unescape fuel rest (found.push (.ofNat code))
  | fuel + 1, '\\' :: escaped :: rest, found => guard (escaped == '"' || escaped == '\\') *> unescape fuel rest (found.push escaped)
  | fuel + 1, plain :: rest, found => guard (plain != '"') *> unescape fuel rest (found.push plain)
  | _, _, _ => none

def text : List Word → Except String String
  | [.text raw] =>
    let found := String.fromUTF8? raw >>= fun text => unescape raw.size text.trimAsciiEnd.toString.toList.tail ""
    found.elim (.error "the text is not UTF-8, has a bad escape, or does not end its line") .ok
  | _ => .error "expected a text in double quotes"

def coordinate : Word → Except String Int
  | .number value => .ok value
  | .bare word => word.toInt?.elim (.error "expected coordinates") .ok
  | .text _ => .error "expected coordinates"

def cells : List Word → Except String (List Cell)
  | [] => .ok []
  | [_] => .error "expected two coordinates for each cell"
  | x :: y :: rest => return (← coordinate x, ← coordinate y) :: (← cells rest)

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
  throw (.unreadable "this checker takes only the steps of Maker-Breaker, Maker's windows of the plane, and attacks; use `posgame check`")

/-- The lines of other kinds of certificate, which are not false for being here. -/
def requireCovered : Reader Unit := do
  for keyword in ["draw", "goal", "colours", "dominator", "resolver", "players", "bias", "opening", "first-moves", "below",
      "chequered", "no-win", "no-pairing", "colourable", "uncolourable", "pairable", "split", "pairing", "tiling", "density"] do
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
  game : Game
  /-- In a strong game, Second's sets if they are not First's. -/
  otherSets : Option (List (List Nat))
  winner : Player
  /-- The sets as the file numbers them. -/
  sets : List (List Nat)

def header (isStrong : Bool) (name : Option String) : Reader Header := do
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
  if (← current).length > 2 then uncovered
  let winner ← line "winner" (player isStrong)
  requireCovered
  let named := name >>= family
  let board ← match named with
    | none => pure { vertices, sets }
    | some (size, board) =>
      unless size == vertices && otherSets.isNone && haveSameSets board.get.sets sets do throw (.rejected "its sets are not those of the game that it names")
      pure board.get
  let game := { board, start := (owners.getD · none), toMove }
  return { name := named *> name, game, otherSets, winner, sets }

def preamble (sets : List (List Nat)) : Reader Preamble :=
  return { sets, symmetries := ← lines "symmetry" (List.toArray <$> numbers ·) }

/-- Checks the steps up to `end`, whose slot goes to `conclude`. -/
def steps {σ α} (empty : σ) (step : σ → Nat × Rule → Except String σ) (conclude : σ → Nat → Except String α) : Reader α := do
  let mut slots := empty
  for _ in [:mostLines] do
    let .number slot :: words ← current | break
    if slot ≥ 0x10000000 then reject "a slot's number must be below 2^28"
    slots ← orReject (rule words >>= fun rule => step slots (slot, rule))
    advance
  line "end" (count · >>= conclude slots)

def lemmas {α} (h : Header) (winner : Player) (conclude : Slots (.of h.game) winner → Nat → Except String α) : Reader α := do
  if ← isAt "section" then uncovered
  let context ← orReject (Context.of h.game (.of h.game) (← preamble h.sets))
  steps (.empty winner) (Slots.step context) conclude

def attack (h : Header) : Reader Verified := do
  let side := h.winner.side
  let setsOf (own : List (List Nat)) (side : Side) := if side = .first then own else h.otherSets.getD own
  let game : StrongGame :=
    { vertices := h.game.board.vertices, sets := setsOf h.game.board.sets, start := (h.game.start · |>.map Player.side), toMove := h.game.toMove.side }
  line "section" fun words => do
    require ((← player true (words.take 1)) == h.winner && words.tail matches [.bare "wins"]) fun _ => "the section must be the winner's"
  unless ← isAt "attack" do uncovered
  line "attack" nothing
  let preamble ← preamble (setsOf h.sets side)
  let setting ← orReject (Attack.Setting.of game side (game.residual side) (game.residual side.opponent) preamble)
  let ⟨proof⟩ ← steps #[] (Attack.step setting) (Attack.conclude game side)
  return .strong h.name game side proof

def plane : Reader Verified := do
  unless (← line "dimension" count) == 2 do uncovered
  requireCovered
  let shapes ← counted "shapes" "shape" cells
  requireCovered
  let winner ← line "winner" (player false)
  requireCovered
  let window ← line "window" cells
  let (false, name) ← heading | uncovered
  let h ← header false name
  unless winner == .maker && h.winner == .maker do reject "a window proves only Maker's win"
  unless window.length == h.game.board.vertices && (List.range window.length).all (h.game.start · == none) do
    reject "a window is empty, and has a cell for each vertex"
  let ⟨proof⟩ ← lemmas h .maker (Window.conclude shapes window.toArray)
  line "end" nothing
  return .plane shapes proof

def certificate : Reader Verified := do
  advance
  let (isStrong, name) ← heading
  let verified ← match ← isAt "dimension", isStrong with
    | true, true => uncovered
    | true, false => plane
    | false, true => attack (← header true name)
    | false, false =>
      let h ← header false name
      let ⟨proof⟩ ← lemmas h h.winner (Slots.conclude h.game)
      pure (.finite h.name h.game h.winner proof)
  unless (← current).isEmpty do reject "nothing may follow `end`"
  return verified
