/-! The words of a certificate, a line at a time. Nothing is proved of this file. -/

inductive Word where
  | number (value : Nat)
  | bare (word : String)
  /-- From a double quote to the end of the line. -/
  | text (raw : ByteArray)

/-- Why nothing is proved, with the exit status for it. -/
inductive Failure where
  | rejected (cause : String)
  | unreadable (cause : String)

structure Lines where
  input : IO.FS.Stream
  buffer : ByteArray := .empty
  /-- Where the next line starts in `buffer`. -/
  next : Nat := 0
  isDrained : Bool := false
  /-- The number of the current line, and its words, of which there are none only at the end. -/
  number : Nat := 0
  words : List Word := []

abbrev Reader := ReaderT (IO.Ref Lines) (ExceptT Failure IO)

namespace Lines

/-- The first place from `i` on whose byte passes a test, or `stop`. -/
@[specialize] def find (test : UInt8 → Bool) (bytes : ByteArray) (i stop : Nat) : Nat :=
  if i < stop then if test bytes[i]! then i else find test bytes (i + 1) stop else stop

@[inline] def isBlank (byte : UInt8) : Bool := byte == 32 || byte == 9 || byte == 12

/-- The words for small numbers are made once. -/
def smallNumbers : Array Word := .ofFn (n := 1024) (.number ·.val)

/-- Adds the word from `start` to `past`, if there is one. It is all digits if `value` is below 2^32. -/
@[inline] def push (bytes : ByteArray) (start past : Nat) (value : UInt64) (found : List Word) : List Word :=
  if start == past then found
  else if value ≥ 0x100000000 then .bare ((String.fromUTF8? (bytes.extract start past)).getD "?") :: found
  else if h : value.toNat < smallNumbers.size then smallNumbers[value.toNat] :: found
  else .number value.toNat :: found

/-- The words from `i` on. The one that is under way began at `start`. -/
def split (bytes : ByteArray) (stop i start : Nat) (value : UInt64) (found : List Word) : List Word :=
  if i < stop then
    let byte := bytes[i]!
    if byte - 48 ≤ 9 && value < 0x100000000 then split bytes stop (i + 1) start (10 * value + (byte - 48).toUInt64) found
    else if isBlank byte then split bytes stop (i + 1) (i + 1) 0 (push bytes start i value found)
    else if i == start && byte == '#'.toUInt8 && found.isEmpty then []
    else if i == start && byte == '"'.toUInt8 then (.text (bytes.extract i stop) :: found).reverse
    else split bytes stop (i + 1) start 0x100000000 found
  else (push bytes start i value found).reverse

end Lines

def reject {α} (cause : String) : Reader α := do
  throw (.rejected s!"line {(← (← read).get).number}: {cause}")

@[inline] def orReject {α} : Except String α → Reader α
  | .ok value => pure value
  | .error cause => reject cause

/-- The words of the current line. -/
@[inline] def current : Reader (List Word) := return (← (← read).get).words

/-- The same, for the last time. Nothing else then holds the list, so a parser can reuse its cells. -/
@[inline] def takeCurrent : Reader (List Word) := do
  (← read).modifyGet fun lines => (lines.words, { lines with words := [] })

/-- Far more than any file has. A loop with a bound needs no proof that it ends. -/
def mostLines : Nat := 2 ^ 62

/-- Goes on to the next line that has words. -/
def advance : Reader Unit := do
  let state ← read
  for _ in [:mostLines] do
    let lines@{ buffer, next, .. } ← state.get
    let stop := Lines.find (fun byte => byte == 10 || byte == 13) buffer next buffer.size
    -- The byte after a CR must be in sight too.
    if stop + 1 ≥ buffer.size && !lines.isDrained then
      if stop - next > 64 * 2 ^ 20 then reject "the next line has more than 64 MiB"
      let more ← lines.input.read (2 ^ 20)
      let buffer := buffer.extract next buffer.size ++ more
      let hasMark := lines.number == 0 && (buffer.extract 0 3).data == #[0xef, 0xbb, 0xbf]
      state.set { lines with buffer, next := if hasMark then 3 else 0, isDrained := more.isEmpty }
    else if next ≥ buffer.size then
      return ← state.set { lines with words := [] }
    else
      let words := Lines.split buffer stop next next 0 []
      let next := stop + if buffer[stop]? == some 13 && buffer[stop + 1]? == some 10 then 2 else 1
      state.set { lines with next, number := lines.number + 1, words }
      if !words.isEmpty then return
