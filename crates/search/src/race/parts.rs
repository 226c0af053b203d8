//! Parts that share no free vertex are separate games, if the builder is to move with single stones
//! against a blocker who has no sets. The builder wins by winning one. Otherwise the blocker answers in
//! the part just played, and so holds out in each for as many turns as the builder has in all.

use posgame_kernel::proof_numbers::{Branch, Costs};
use posgame_kernel::{Bits, Technique};

use super::node::Node;
use super::state::State;
use super::track::Track;
use crate::techniques::components;

impl<const W: usize> Track<'_, W> {
    /// A node with a branch for each part, if there are several.
    pub fn split(&self, state: &State<W>, expected: Costs) -> Option<Node<W>> {
        let (clock, builder) = (state.clock, state.clock.builder);
        let may_split = self.uses(Technique::Components)
            && clock.mover == builder
            && state.side(builder.opponent()).sets.is_empty()
            && !clock.hurries_blocker()
            && self.schedule.is_single(clock);
        let parts =
            may_split.then(|| components::split(self.board(builder), state.side(builder)))??;
        let branch = |(place, part): (u32, &Bits<W>)| {
            let share = part.len() as f32 / state.free().len() as f32;
            let blockers = expected[builder.opponent()] * share;
            Branch::new(place, Costs::new(builder, expected[builder], blockers))
        };
        let branches = (0..).zip(&parts).map(branch).collect();
        Some(Node { branches, parts: parts.into(), ..Node::default() })
    }

    /// One part, as a game of its own.
    pub fn part(&self, state: &State<W>, free: Bits<W>) -> State<W> {
        let side = |at: usize| components::part(&self.boards[at], &state.sides[at], free);
        State { sides: [side(0), side(1)], clock: state.clock }
    }
}
