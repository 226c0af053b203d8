//! The order among the vertices that are free at the root.

use posgame_kernel::Bits;
use posgame_model::Game;

use super::Numbering;

pub(crate) struct Poset<const W: usize> {
    pub below: Vec<Bits<W>>,
    pub above: Vec<Bits<W>>,
    /// Those above with nothing between.
    next: Vec<Bits<W>>,
}

impl<const W: usize> Poset<W> {
    pub fn new(game: &Game, numbering: &Numbering) -> Self {
        let all = || 0..numbering.len() as u32;
        let lower = |high| {
            game.order().into_iter().flat_map(move |order| order.below(numbering.vertex(high)))
        };
        let below: Vec<Bits<W>> = all().map(|high| numbering.bits(lower(high))).collect();
        let above: Vec<Bits<W>> = all()
            .map(|low| all().filter(|&high| below[high as usize].has(low)).collect())
            .collect();
        let nearest =
            |&higher: &Bits<W>| higher.filtered(|high| !below[high as usize].meets(higher));
        Self { next: above.iter().map(nearest).collect(), below, above }
    }

    /// Those of some vertices that can be taken.
    #[inline]
    pub fn playable(&self, among: Bits<W>, free: Bits<W>) -> Bits<W> {
        among.filtered(|vertex| !self.below[vertex as usize].meets(free))
    }

    /// Those that become playable when a vertex is taken and leaves these free.
    #[inline]
    pub fn uncovered(&self, vertex: u32, free: Bits<W>) -> Bits<W> {
        self.playable(self.next[vertex as usize], free)
    }

    /// Whether it falls into disjoint chains, as under gravity.
    pub fn is_chains(&self) -> bool {
        let mut seen = Bits::EMPTY;
        self.next.iter().all(|&next| {
            let is_new = !seen.meets(next);
            seen |= next;
            is_new && next.len() <= 1
        })
    }
}
