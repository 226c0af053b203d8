//! A vertex is dominated by another that lies in all of its open sets. Either
//! player does at least as well to take the other: swapping the two in the rest
//! of the play loses Maker no set, and unblocks none for Breaker.

use posgame_kernel::Bits;

use crate::board::Board;
use crate::position::Position;

/// For each free vertex, the others that lie in all of its sets.
pub(crate) struct Dominators<const W: usize>(Vec<Bits<W>>);

impl<const W: usize> Dominators<W> {
    pub fn new(board: &Board<W>) -> Self {
        Self(vec![Bits::EMPTY; board.vertex_count()])
    }

    pub fn survey(&mut self, board: &Board<W>, position: &Position<W>) {
        let free = position.key.free;
        free.iter().for_each(|vertex| self.0[vertex as usize] = free.without(vertex));
        self.narrow(board, position);
    }

    /// Takes more sets on the same free vertices into account.
    pub fn narrow(&mut self, board: &Board<W>, position: &Position<W>) {
        for (_, rest) in position.rests(board) {
            rest.iter().for_each(|vertex| self.0[vertex as usize] &= rest);
        }
    }

    #[inline(always)]
    pub fn of(&self, vertex: u32) -> Bits<W> {
        self.0[vertex as usize]
    }

    /// A vertex that lies in just the same sets.
    #[inline(always)]
    pub fn twin(&self, vertex: u32) -> Option<u32> {
        self.of(vertex).iter().find(|&other| self.of(other).has(vertex))
    }

    /// The moves that none dominates, and the first of any twins.
    pub fn strongest(&self, moves: Bits<W>) -> Bits<W> {
        let yields_to = |weak, strong| strong < weak || !self.of(strong).has(weak);
        moves.iter().filter(|&v| !self.of(v).iter().any(|other| yields_to(v, other))).collect()
    }
}
