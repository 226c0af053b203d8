import Posgame.Lines
import Posgame.Plane
import Posgame.Theorems

/-! What the words of one line say. Nothing is proved of this file. -/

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

def advice : List Word → Except String Strategy.Advice
  | [.bare "take", .number vertex] => .ok (.take vertex)
  | [.bare "all"] => .ok .all
  | [.bare "image", .number symmetry] => .ok (.image symmetry)
  | [.bare "potential"] => .ok .potential
  | .bare "pairs" :: rest => .pairs <$> pairs rest
  | .bare "lemmas" :: rest => .lemmas <$> numbers rest
  | _ => .error "expected advice for these rules, or `end`"

def citation : List Word → Except String Theorem
  | [.bare "potential"] => .ok .potential
  | .bare "pairs" :: rest => .pairs <$> pairs rest
  | .bare "stealing" :: rest => .stealing <$> pairs rest
  | _ => .error "expected a theorem for these rules"

/-- In a strong game, First is read as Maker and Second as Breaker. -/
def player (isStrong : Bool) (words : List Word) : Except String Player :=
  match isStrong, words with
  | false, [.bare "maker"] | true, [.bare "first"] => .ok .maker
  | false, [.bare "breaker"] | true, [.bare "second"] => .ok .breaker
  | _, _ => .error "expected a player"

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
