//! The findings of a piece that is solved on its own, as words.

use posgame_conventions::{Solution, Value};
use posgame_kernel::Monitor;
use posgame_kernel::words::Reader;
use posgame_model::{Ending, Move, Player};

/// Each has its place in this list as its word. The next word stands for an open position.
const VALUES: [Value; 4] = [
    Value::Ends(Ending::Win(Player::Lead)),
    Value::Ends(Ending::Win(Player::Other)),
    Value::Ends(Ending::Draw),
    Value::NoWinWithinBound,
];

pub(super) enum Finding {
    /// With a best turn and a certificate.
    Solved(Value, Vec<Move>, Vec<u8>),
    /// With every legal move, the more plausible ones first.
    Open(Vec<Move>),
}

pub(super) fn moves(moves: &[Move]) -> Vec<u32> {
    let words = moves.iter().flat_map(|step| match *step {
        Move::Take(vertex) => [0, vertex, 0],
        Move::Offer([one, other]) => [1, one, other],
        Move::Shift { from, to } => [2, from, to],
        Move::Done => [3, 0, 0],
    });
    [moves.len() as u32].into_iter().chain(words).collect()
}

pub(super) fn read_moves(words: &mut Reader) -> Option<Vec<Move>> {
    words.items(|words| match *words.take(3)? {
        [0, vertex, _] => Some(Move::Take(vertex)),
        [1, one, other] => Some(Move::Offer([one, other])),
        [2, from, to] => Some(Move::Shift { from, to }),
        [3, _, _] => Some(Move::Done),
        _ => None,
    })
}

pub(super) fn open(ranking: &[Move]) -> Vec<u32> {
    [vec![VALUES.len() as u32], moves(ranking)].concat()
}

/// `None` if the writing is stopped.
pub(super) fn solved(solution: &Solution, monitor: &Monitor) -> Option<Vec<u32>> {
    let mut text = Vec::new();
    solution.proof.as_ref()?.write(&mut text, None, monitor).ok()?;
    // A certificate may end in blank lines.
    text.resize(text.len().next_multiple_of(4), b'\n');
    let mut words = vec![VALUES.iter().position(|value| *value == solution.value)? as u32];
    words.extend(moves(solution.best_turn.as_deref().unwrap_or_default()));
    words.extend(text.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)));
    Some(words)
}

pub(super) fn read(words: &mut Reader) -> Option<Finding> {
    let (value, moves) = (VALUES.get(words.word()? as usize).cloned(), read_moves(words)?);
    let text = words.0.iter().flat_map(|word| word.to_le_bytes());
    Some(match value {
        Some(value) => Finding::Solved(value, moves, text.collect()),
        None => Finding::Open(moves),
    })
}
