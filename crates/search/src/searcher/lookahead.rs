//! Breaker's proofs are wide, so a reply that is a little better saves many nodes. The network tells positions
//! apart better than it does moves, and so gets to see the position after each of the best few.

use posgame_kernel::Technique;
use posgame_kernel::proof_numbers::Costs;
use posgame_model::Player;

use super::Searcher;
use crate::node::Node;

const REPLIES: usize = 6;
/// A cheaper proof would not repay the looks.
const LEAST_COST: f32 = 10.0;

impl<const W: usize> Searcher<'_, W> {
    /// The place of a reply that is yet to be looked at, and bounds that allow no more than that.
    pub(super) fn look_ahead(
        &self,
        mover: Player,
        node: &Node<W>,
        costs: Costs,
    ) -> Option<(usize, Costs)> {
        let is_due = mover == Player::BREAKER
            && (LEAST_COST..costs[Player::MAKER]).contains(&costs[Player::BREAKER])
            && self.evaluator.uses_network()
            && self.shared.board.uses(Technique::Lookahead);
        let mut best = node.branches.iter().take(if is_due { REPLIES } else { 0 });
        // A checkpoint keeps only the work.
        let place =
            best.position(|branch| !branch.is_tried && branch.work == 0 && branch.busy == 0)?;
        Some((place, Costs::new(mover, 0.0, 0.0)))
    }
}
