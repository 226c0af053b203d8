//! Moves as people type them: `b2`, an offer `u/v`, a lifted token `from:to`, `done` and `out`.

use std::borrow::Cow;

use posgame_model::{Game, Move, Rules, Vertex};

use crate::error::excerpt;
use crate::names::{Index, closing_quote, in_quotes, is_separator, split_quoted, text_after_quote};
use crate::{Error, quote_name};

const DONE: &str = "done";
const OUT: &str = "out";
const OFFER: char = '/';
const SHIFT: char = ':';

/// Reads and writes the moves of one game.
pub struct Notation<'a> {
    game: &'a Game,
    index: Index<'a>,
}

/// A name as it was typed.
struct Word {
    text: String,
    is_quoted: bool,
}

impl<'a> Notation<'a> {
    /// The notation for this game's board and rules.
    pub fn new(game: &'a Game) -> Self {
        Self { game, index: Index::new(game.board()) }
    }

    /// A move on its own. Taking a vertex is that vertex's name, as it is.
    pub fn name(&self, step: Move) -> String {
        match step {
            Move::Take(vertex) => match self.game.board().name(vertex) {
                name if self.ends_turn(name) => in_quotes(name),
                name => name.to_owned(),
            },
            Move::Offer([one, other]) => self.pair(one, OFFER, other),
            Move::Shift { from, to } => self.pair(from, SHIFT, to),
            Move::Done => self.word_for_done().to_owned(),
        }
    }

    /// A move's [`name`](Self::name) as it stands in a list.
    pub fn listed<'n>(&self, name: &'n str) -> Cow<'n, str> {
        if self.index.has(name) { quote_name(name) } else { Cow::Borrowed(name) }
    }

    /// [`parse`](Self::parse) for one name as it stands, which is a vertex's if any has it.
    pub fn parse_name(&self, name: &str) -> Result<Vec<Move>, Error> {
        self.parse(&self.listed(name))
    }

    /// Reads a list of moves, without asking whether they are legal. Cells may be run together,
    /// as in `h8i9i7` and `h8_i9_i7`.
    pub fn parse(&self, list: &str) -> Result<Vec<Move>, Error> {
        let mut moves = Vec::new();
        let mut rest = list.trim_start_matches(is_separator);
        while !rest.is_empty() {
            let (bare, after) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
            let named = self.index.get(bare).filter(|_| !bare.starts_with(opens_quote));
            if self.ends_turn(bare)
                || (named.is_none() && bare.eq_ignore_ascii_case(self.word_for_done()))
            {
                moves.push(Move::Done);
                rest = after;
            } else if let Some(vertex) = named {
                moves.push(Move::Take(vertex));
                rest = after;
            } else {
                rest = self.compound(rest, &mut moves)?;
            }
            rest = rest.trim_start_matches(is_separator);
        }
        Ok(moves)
    }

    /// Reads a quoted name, a pair or a run of cells, and returns what follows it.
    fn compound<'t>(&self, text: &'t str, moves: &mut Vec<Move>) -> Result<&'t str, Error> {
        let (first, rest) = word(text)?;
        let Some(joint) = rest.chars().next().filter(|&c| c == OFFER || c == SHIFT) else {
            let cells = if first.is_quoted { vec![&*first.text] } else { cells(&first.text) };
            for cell in cells {
                moves.push(Move::Take(self.index.find(cell)?));
            }
            return Ok(rest);
        };
        let (second, rest) = word(&rest[1..])?;
        let is_missing = |word: &Word| word.text.is_empty() && !word.is_quoted;
        if is_missing(&first) || is_missing(&second) || rest.starts_with([OFFER, SHIFT]) {
            return Err(Error::invalid(format!(
                "{} is not a move; write u/v or from:to with no spaces, and put a name that \
                 holds / or : in double quotes",
                excerpt(text.split(is_separator).next().unwrap_or(text))
            )));
        }
        let (from, to) = (self.index.find(&first.text)?, self.index.find(&second.text)?);
        moves.push(if joint == OFFER { Move::Offer([from, to]) } else { Move::Shift { from, to } });
        Ok(rest)
    }

    fn word_for_done(&self) -> &'static str {
        if self.game.field().is_some() { OUT } else { DONE }
    }

    /// Where a turn can be ended, a vertex called `done` needs quotes.
    fn ends_turn(&self, word: &str) -> bool {
        word == DONE && (self.game.turns().monotone || self.game.rules() == Rules::PickerPainter)
    }

    fn pair(&self, one: Vertex, joint: char, other: Vertex) -> String {
        let names = [one, other].map(|vertex| self.game.board().name(vertex));
        let [one, other] = names.map(|name| {
            if name.contains([OFFER, SHIFT]) { in_quotes(name).into() } else { quote_name(name) }
        });
        match format!("{one}{joint}{other}") {
            joined if self.index.has(&joined) => names.map(in_quotes).join(&joint.to_string()),
            joined => joined,
        }
    }
}

fn opens_quote(c: char) -> bool {
    closing_quote(c).is_some()
}

/// Splits off one name, which ends at a separator or at the joint of a pair.
fn word(text: &str) -> Result<(Word, &str), Error> {
    let ends_word = |c| is_separator(c) || c == OFFER || c == SHIFT;
    let mut characters = text.chars();
    let Some(closing) = characters.next().and_then(closing_quote) else {
        let (name, rest) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
        return Ok((Word { text: name.to_owned(), is_quoted: false }, rest));
    };
    let (name, rest) = split_quoted(characters.as_str(), closing, |_| false)?;
    if rest.starts_with(|c| !ends_word(c)) {
        return Err(text_after_quote(&name));
    }
    Ok((Word { text: name, is_quoted: true }, rest))
}

/// The cells of a pasted string. Text of any other form stays in one piece.
fn cells(text: &str) -> Vec<&str> {
    let mut cells = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let row = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let after = row.trim_start_matches(|c: char| c.is_ascii_digit());
        if row.len() == rest.len() || after.len() == row.len() {
            return vec![text];
        }
        cells.push(&rest[..rest.len() - after.len()]);
        rest = after.strip_prefix('_').unwrap_or(after);
    }
    cells
}
