//! The tree search's advice to an attack, and the attack's reports back. Neither decides anything.
//!
//! The builder keeps to the advised move. The attack tries every defence, and so meets those that the tree search
//! has overlooked, and lines that only look short. Once the tree hears of them, it advises another move.

use posgame_kernel::dfpn::{Engine, Node as _};

use super::attacker::Attacker;
use super::field::{BLOCKER, BUILDER, Field};
use super::node::{Branch, HOPELESS, Node, branch, vertex_of};
use super::pace::{Pace, Turn};
use super::tree::TreeSearch;

/// A node asks for advice after so much work, and again whenever that has doubled.
const FIRST_WORK: u32 = 30;
/// The advised move has had so many visits for each unit of this power of the work, up to a number.
const VISITS: f32 = 3.0;
const VISITS_POWER: f32 = 0.75;
const MOST_VISITS: f32 = 30_000.0;
/// A move is worth at most this, less so much for each unit of the log of its work. That is about the value which goes
/// with a proof of a hundredth of the work.
const CEILING: [f32; 2] = [1.1, 0.0345];
/// The move in hand is left only for one whose value is so much higher, and more for each unit of the log of what it
/// has proved beyond a small proof.
const LOYALTY: [f32; 2] = [0.03, 0.006];
const SMALL_PROOF: f32 = 1000.0;

impl<const W: usize> Attacker<'_, W> {
    /// Gives an open node of the builder's its move, if that is due. A user's hint comes before any advice.
    pub(super) fn advise(&mut self, turn: Turn, node: &mut Node<W>) {
        let (shared, stones) = (self.shared, self.field.stones);
        if turn.mover != BUILDER || node.work < node.advised_at.saturating_mul(2) {
            return;
        }
        self.with_tree(turn, node.work, |search| {
            if shared.book.hinted(&stones).is_some() {
                return;
            }
            // The tree may never have heard of these, or have forgotten.
            for branch in node.branches.iter().filter(|branch| branch.is_tried) {
                search.hear_of_ceiling(branch.choice.into(), ceiling(branch));
            }
            if search.search(BUILDER, visits(node.work)).is_ok() {
                take(search, node);
            }
        });
    }

    /// Tells the tree how a branch has fared.
    pub(super) fn report(&mut self, turn: Turn, node: &mut Node<W>, choice: u16, is_won: bool) {
        let Some(&mut branch) = node.branch(choice) else { return };
        let Some(vertex) = vertex_of(&branch) else { return };
        let work = if branch.costs.cost >= HOPELESS { node.work } else { branch.work };
        self.with_tree(turn, work, |search| match (turn.mover, is_won) {
            (BLOCKER, true) => search.hear_of_win(vertex),
            (BLOCKER, false) => search.hear_of_defence(vertex, visits(work)),
            (BUILDER, true) => {}
            (BUILDER, false) => {
                search.hear_of_ceiling(vertex, ceiling(&branch));
                if !is_near_best(search, &branch) {
                    node.advised_at = 0;
                }
            }
        });
    }

    /// Runs a task on a tree search from the field, if there is one for a turn that has taken this work.
    fn with_tree(&mut self, turn: Turn, work: u32, task: impl FnOnce(&mut TreeSearch<W>)) {
        let Self { shared, field, evaluator, .. } = self;
        if let Some(tree) = shared.tree()
            && turn.pace == Pace::Free
            && work >= FIRST_WORK
            && let Some(networks) = &*shared.learned.read()
        {
            let mut search = TreeSearch::new(tree, networks, shared.budget, field, evaluator);
            task(&mut search);
            // They shorten the stretch, but are no work of a branch's: that would call for more advice.
            let nodes = search.nodes;
            self.line().meter.forgo(nodes);
        }
    }
}

fn visits(work: u32) -> u32 {
    (VISITS * (work as f32).powf(VISITS_POWER)).min(MOST_VISITS) as u32
}

fn ceiling(branch: &Branch) -> f32 {
    let by_work = CEILING[0] - CEILING[1] * (branch.work as f32).ln_1p();
    if branch.costs.cost >= HOPELESS { 0.0 } else { by_work }
}

fn is_near_best<const W: usize>(search: &TreeSearch<W>, branch: &Branch) -> bool {
    let (Some(advice), vertex) = (search.node(BUILDER), branch.choice.into()) else { return true };
    // The symmetries that a move keeps divide its proof, which its value hardly shows.
    let Field { ground, stones: [own, others], .. } = *search.field;
    let symmetries = ground.symmetries.fixing(&[own.with(vertex), others]).len();
    let margin = LOYALTY[0]
        + LOYALTY[1] * (branch.costs.done / SMALL_PROOF).ln_1p()
        + CEILING[1] * (symmetries as f32).ln_1p();
    let advice = advice.lock();
    let edge = advice.edges.iter().find(|edge| edge.vertex == vertex);
    edge.is_some_and(|edge| edge.value.chance + margin > advice.best().value.chance)
}

fn take<const W: usize>(search: &TreeSearch<W>, node: &mut Node<W>) {
    let Some(best) = search.node(BUILDER).map(|advice| advice.lock().best().vertex) else { return };
    let open = || node.branches.iter().filter(|branch| branch.costs.cost < HOPELESS);
    let in_hand = node.hinted().or_else(|| open().max_by_key(|branch| branch.work));
    let kept = in_hand.filter(|branch| is_near_best(search, branch));
    let vertex = kept.map_or(best, |branch| branch.choice.into());
    // The attack's networks leave out the moves that they rate lowest.
    if let Some(cost) = open().map(|branch| branch.costs.cost).reduce(f32::min)
        && node.branch(vertex as u16).is_none()
    {
        node.branches.push(branch(vertex, cost));
    }
    node.prefer(vertex);
    node.advised_at = node.work;
}
