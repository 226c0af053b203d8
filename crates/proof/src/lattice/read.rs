//! Reads the header of an infinite game, and the cells and periods of its proofs.

use posgame_model::lattice::{Cell, LatticeBoard, LatticeError, LatticeGame, Sublattice, limits};
use posgame_model::{Ending, Rules};

use super::LatticeVerdict;
use crate::budget::Budget;
use crate::error::{CheckError, Result, require};
use crate::read::{Lines, Words, read_player, read_turns, shown};

/// A cell's vector and the allocator's overhead, besides its coordinates.
const MEMORY_PER_CELL: usize = 48;
/// How often a cell that is read may be copied, into tables and normal forms.
const COPIES: usize = 4;

pub(super) fn game(rules: Rules, lines: &mut Lines, budget: &Budget) -> Result<LatticeGame> {
    let dimension = lines.expect("dimension")?.lone_number()? as usize;
    // A board without shapes, to have the dimension checked before cells are read.
    LatticeBoard::new(dimension, []).map_err(malformed)?;
    let is_chequered = lines.optional("chequered")?.map(Words::end).transpose()?.is_some();
    let mut words = lines.expect("shapes")?;
    let count = words.count(limits::SHAPES, "shapes")?;
    words.end()?;
    let shapes = (0..count).map(|_| cells(lines.expect("shape")?, dimension, budget));
    let shapes = shapes.collect::<Result<Vec<_>>>()?;
    let board = LatticeBoard::with_parity(dimension, shapes, is_chequered).map_err(malformed)?;
    let game = LatticeGame { board, rules, turns: read_turns(lines, budget)? };
    game.validate().map_err(CheckError::rejected)?;
    Ok(game)
}

pub(super) fn verdict(rules: Rules, lines: &mut Lines) -> Result<LatticeVerdict> {
    let mut words = lines.next()?;
    let verdict = if words.skip("winner") {
        LatticeVerdict::Win(read_player(&mut words, rules)?)
    } else if words.skip("draw") {
        require!(rules.ending_without_set() == Ending::Draw, "{} has no draws", rules.name());
        LatticeVerdict::Draw
    } else if words.skip("no-pairing") {
        LatticeVerdict::NoPairing
    } else {
        return Err(words.unexpected("`winner`, `draw` or `no-pairing`"));
    };
    words.end()?;
    Ok(verdict)
}

/// The rest of a line as cells, each of `dimension` integers.
pub(crate) fn cells(mut words: Words, dimension: usize, budget: &Budget) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    while !words.peek().is_empty() {
        budget.reserve(COPIES, MEMORY_PER_CELL + dimension * size_of::<i64>())?;
        cells.push((0..dimension).map(|_| coordinate(&mut words)).collect::<Result<_>>()?);
    }
    Ok(cells)
}

/// The next line, `period` and the vectors that generate a sublattice.
pub(crate) fn period(lines: &mut Lines, dimension: usize, budget: &Budget) -> Result<Sublattice> {
    let vectors = cells(lines.expect("period")?, dimension, budget)?;
    require!(vectors.len() == dimension, "`period` takes one vector for each dimension");
    Sublattice::new(dimension, &vectors).map_err(malformed)
}

fn coordinate(words: &mut Words) -> Result<i64> {
    let word = words.word();
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    let is_integer = !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    require!(is_integer, "expected a coordinate, found {}", shown(word));
    let value = String::from_utf8_lossy(word).parse().ok();
    (value.filter(|value| (-limits::COORDINATE..=limits::COORDINATE).contains(value)))
        .ok_or_else(|| CheckError::too_large(limits::COORDINATE as usize, "as a coordinate"))
}

fn malformed(error: LatticeError) -> CheckError {
    match error {
        LatticeError::TooLarge { what, limit } => CheckError::too_large(limit, what),
        _ => CheckError::rejected(error),
    }
}
