//! With Maker to move, parts that share no free vertex are separate games.
//! Maker wins by winning any one; otherwise Breaker answers in the part just played.

use posgame_kernel::Bits;

use crate::board::{Board, keep};
use crate::position::Position;

/// The free vertices of each part, if there are several parts.
pub(crate) fn split<const W: usize>(
    board: &Board<W>,
    position: &Position<W>,
) -> Option<Vec<Bits<W>>> {
    let live = position.rests(board).fold(Bits::EMPTY, |live, (_, rest)| live | rest);
    let (mut left, mut parts) = (live, Vec::new());
    while let Some(seed) = left.first() {
        let (mut before, mut reached) = (Bits::EMPTY, Bits::EMPTY.with(seed));
        while reached != before && reached != left {
            before = reached;
            for (_, rest) in position.rests(board) {
                reached |= if rest.meets(reached) { rest } else { Bits::EMPTY };
            }
        }
        if reached == live {
            return None;
        }
        parts.push(reached);
        left = left - reached;
    }
    Some(parts)
}

/// One part, as a game of its own.
pub(crate) fn part<const W: usize>(
    board: &Board<W>,
    position: &Position<W>,
    free: Bits<W>,
) -> Position<W> {
    let mut part = position.clone();
    part.key.free = free;
    keep(&mut part.sets, |id| board.set(id).is_within(part.key.unblocked()));
    part
}
