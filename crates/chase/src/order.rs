//! Which move to try first. Nothing here changes an answer.

use posgame_kernel::{Bits, Technique};

use crate::arena::Cell;
use crate::search::Search;

impl<const W: usize> Search<'_, W> {
    /// The goals that a runner on this cell can reach, each worth four times one that is a move
    /// further. A short win has a small zone, which leaves the keeper few blocks to try.
    pub fn promise(&self, cell: Cell, live: Bits<W>) -> u32 {
        const MOST_MOVES: u32 = 12;
        const MOVES_PAST_NEAREST: usize = 3;
        if !self.techniques.has(Technique::Evaluation) {
            return 0;
        }
        let rings = (1..=MOST_MOVES).zip(self.rings(cell, live));
        let worths = rings
            .map(|(moves, ring)| (ring - self.arena.inner).len() << (2 * (MOST_MOVES - moves)));
        worths
            .skip_while(|&worth| worth == 0)
            .take(1 + MOVES_PAST_NEAREST)
            .fold(0, u32::saturating_add)
    }

    /// The block that the runner could reach soonest.
    pub fn nearest(&self, cell: Cell, live: Bits<W>, blocks: Bits<W>) -> Option<Cell> {
        let has_choice = blocks.len() > 1 && self.techniques.has(Technique::Evaluation);
        let nearest = || self.rings(cell, live).find_map(|ring| (ring & blocks).first());
        has_choice.then(nearest).flatten().or(blocks.first())
    }

    /// The blocks, first those that leave the fewest dangerous jumps. That is slow to find, and pays only in a head start.
    pub fn by_stifling(&self, cell: Cell, live: Bits<W>, blocks: Bits<W>, turns: u32) -> Vec<Cell> {
        let mut ranking = Vec::from_iter(blocks.iter());
        if self.techniques.has(Technique::Evaluation) {
            ranking.sort_by_cached_key(|&block| {
                self.assess(cell, live.without(block), 0, turns).jumps
            });
        }
        ranking
    }

    /// The free cells that are one move from a cell, then two, and so on.
    #[inline(always)]
    fn rings(&self, cell: Cell, free: Bits<W>) -> impl Iterator<Item = Bits<W>> {
        let (mut ring, mut unseen) = (Bits::EMPTY.with(cell), free);
        std::iter::from_fn(move || {
            let from = ring & self.arena.inner;
            ring = self.arena.shifts.iter().fold(Bits::EMPTY, |all, &by| all | from.shifted(by))
                & unseen;
            unseen = unseen - ring;
            (!ring.is_empty()).then_some(ring)
        })
    }
}
