//! A position of an attack, its costs, and the choice of the branch to search next.

use std::sync::Arc;

use parking_lot::Mutex;
use posgame_model::Player;

use super::card::Card;
use super::field::{BUILDER, Ground};
use crate::bits::Bits;
use crate::store::Stored;

/// The blocker's pass. It is no legal move, but the win after it answers most that are.
pub(super) const PASS: u16 = u16::MAX;
/// The pass after which the builder's pace is brisk, and not sharp. It is tried if the other fails.
pub(super) const SECOND_PASS: u16 = PASS - 1;
/// The most that a proof is ever expected to cost.
pub(super) const MOST_COST: f32 = 1e12;
/// The cost where the attack has failed.
pub(super) const HOPELESS: f32 = 1e18;

/// A branch is searched until it is so many times worse than the next best.
const BUILDERS_PATIENCE: f32 = 1.5;
const BLOCKERS_PATIENCE: f32 = 4.0;
/// The blocker takes a move to be so many times better if untried, and worse with a thread in it.
const FRESHNESS: f32 = 4.0;
const CROWDING: f32 = 100.0;
/// Work beyond so much for each position of a proof is waste. It begins to tell at so many nodes, plus
/// this share of the expected cost: a large proof is not given up for an equal one over a trifle.
const WORK_PER_POSITION: f32 = 4.0;
const TELLING_WASTE: f32 = 30.0;
const TELLING_SHARE: f32 = 0.2;
const DOUBT_POWER: f32 = 0.75;
/// Large costs are scaled down, so beyond this one the waste that tells grows faster, by this power.
/// Otherwise a long search would spread over all the openings.
const LARGE_COST: f32 = 2e4;
const LARGE_POWER: f32 = 0.67;
/// The pass comes before the moves with less than this share of a node's cost.
const PASS_SHARE: f32 = 0.3;
/// A pass is given up at so many times the cost of the moves. Each of those then has at least this share.
const PASS_WORTH: f32 = 2.0;
const LEAST_SHARE: f32 = 0.003;

#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    /// A vertex, or a pass.
    pub choice: u16,
    /// How many threads are below it.
    pub busy: u8,
    pub is_tried: bool,
    /// About how many more positions its proof needs.
    pub cost: f32,
    /// How many it has.
    pub done: f32,
    /// The nodes searched below it.
    pub work: u32,
}

impl Branch {
    pub fn vertex(&self) -> Option<u32> {
        (self.choice < SECOND_PASS).then_some(self.choice.into())
    }

    pub fn new(choice: u32, cost: f32) -> Self {
        Self { choice: choice as u16, busy: 0, is_tried: false, cost, done: 0.0, work: 0 }
    }

    /// How many times dearer the builder takes it to be, for the work that went into no proof.
    fn doubt(&self) -> f32 {
        let waste = (self.work as f32 - WORK_PER_POSITION * self.done).max(0.0);
        if waste == 0.0 {
            return 1.0;
        }
        let scale =
            if self.cost > LARGE_COST { (self.cost / LARGE_COST).powf(LARGE_POWER) } else { 1.0 };
        (1.0 + waste / (TELLING_WASTE + TELLING_SHARE * scale * self.cost)).powf(DOUBT_POWER)
    }
}

/// A search returns when its cost leaves this range, or its thread's count of nodes passes `until`.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub low: f32,
    pub high: f32,
    pub until: u64,
}

#[derive(Default)]
pub(super) struct Node<const W: usize> {
    pub win: Option<Arc<Card<W>>>,
    pub branches: Vec<Branch>,
    /// On the blocker's turn, the wins that have answered moves so far, but for runs.
    pub answers: Vec<Arc<Card<W>>>,
    /// The branches that the builder has won, with the sizes of their proofs.
    pub closed: Vec<(u16, f32)>,
    /// The moves that the networks were asked about.
    pub offered: Option<Box<Bits<W>>>,
    /// The nodes searched below it.
    pub work: u32,
}

impl<const W: usize> Node<W> {
    pub fn branch(&mut self, choice: u16) -> Option<&mut Branch> {
        self.branches.iter_mut().find(|branch| branch.choice == choice)
    }

    pub fn cheapest(&self) -> Option<&Branch> {
        self.branches.iter().min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    /// About how much memory it holds outside the table's own slots, with a card that it may gain.
    fn bytes(&self, card_bytes: u32) -> u32 {
        const ALLOCATION_OVERHEAD: usize = 128;
        let lists = self.branches.capacity() * size_of::<Branch>()
            + self.closed.capacity() * size_of::<(u16, f32)>();
        (size_of::<Self>() + lists + ALLOCATION_OVERHEAD) as u32
            + (self.answers.len() as u32 + 1) * card_bytes
    }

    /// The positions in the finished parts of its proof.
    pub fn size(&self) -> f32 {
        1.0 + self.closed.iter().map(|&(_, size)| size).sum::<f32>()
    }

    /// The cost of the rest of its proof, and the size of what there is.
    pub fn progress(&self, mover: Player) -> (f32, f32) {
        if mover == BUILDER {
            return self.cheapest().map_or((HOPELESS, 0.0), |best| (best.cost, 1.0 + best.done));
        }
        let (cost, done) = (self.branches.iter())
            .fold((0.0, self.size()), |(cost, done), branch| {
                (cost + branch.cost, done + branch.done)
            });
        (cost.min(HOPELESS), done)
    }

    /// At a free pace no pass is needed, so it must not cost more than it could save.
    pub fn review_pass(&mut self, choice: u16) {
        let moves = self.branches.iter().filter(|branch| branch.vertex().is_some());
        let (others, count) =
            moves.fold((0.0, 0.0), |(sum, count), branch| (sum + branch.cost, count + 1.0));
        let Some(at) = self.branches.iter().position(|branch| branch.choice == choice) else {
            return;
        };
        let pass = self.branches[at];
        if pass.cost + pass.work as f32 > PASS_WORTH * (others + 10.0 * count) {
            self.branches.swap_remove(at);
            // Each move that is left needs a proof of its own.
            let least = (others * LEAST_SHARE).clamp(1.0, MOST_COST);
            self.branches
                .iter_mut()
                .filter(|branch| !branch.is_tried)
                .for_each(|branch| branch.cost = branch.cost.max(least));
            self.branches.extend((choice == PASS).then(|| Branch::new(SECOND_PASS.into(), least)));
        }
    }

    /// Marks a branch as busy. Returns it with the bounds within which it stays the one to search.
    pub fn enter(&mut self, mover: Player, cost: f32, bounds: Bounds, nodes: u64) -> (u16, Bounds) {
        // The builder tries the cheapest move. The blocker tries the dearest, which is likeliest to end the
        // attack, but the pass before the weak moves that it will answer. Threads follow the same move of the
        // builder's, and share the blocker's.
        let urge = |branch: &Branch| {
            let own = match (branch.vertex(), branch.is_tried) {
                (_, true) if mover == BUILDER => return 1.0 / (branch.cost * branch.doubt()),
                (_, false) if mover == BUILDER => return 1.0 / branch.cost,
                (None, false) => cost * FRESHNESS,
                (None, true) => branch.cost.max(cost * PASS_SHARE),
                (_, false) => branch.cost * FRESHNESS,
                (_, true) => branch.cost,
            };
            own / (1.0 + CROWDING * f32::from(branch.busy))
        };
        let (mut best, mut most, mut second) = (0, 0.0, 0.0_f32);
        for (index, urge) in self.branches.iter().map(urge).enumerate() {
            if urge > most {
                (best, most, second) = (index, urge, most);
            } else {
                second = second.max(urge);
            }
        }
        let branch = &mut self.branches[best];
        branch.busy = branch.busy.saturating_add(1);
        let others = cost - branch.cost;
        let (low, high) = match branch.vertex() {
            _ if mover == BUILDER => {
                (bounds.low, bounds.high.min(BUILDERS_PATIENCE / second / branch.doubt()))
            }
            None => {
                (0.0, (bounds.high - others).min(if branch.is_tried { cost * 2.0 } else { 0.0 }))
            }
            _ => ((bounds.low - others).max(second / BLOCKERS_PATIENCE), bounds.high - others),
        };
        let until = if mover == BUILDER {
            bounds.until.min(nodes + 32 + u64::from(branch.work / 2))
        } else {
            bounds.until
        };
        // Rounding must not leave the branch without room.
        (
            branch.choice,
            Bounds {
                low: low.min(branch.cost * 0.7),
                high: high.max(branch.cost * 1.05).min(HOPELESS),
                until,
            },
        )
    }
}

#[derive(Clone)]
pub(super) struct Entry<const W: usize> {
    pub node: Arc<Mutex<Node<W>>>,
    bytes: u32,
    card_bytes: u32,
}

impl<const W: usize> Entry<W> {
    pub fn new(ground: &Ground<W>, mut node: Node<W>) -> Self {
        node.branches.shrink_to_fit();
        let card_bytes = Card::bytes(ground) as u32;
        Self { bytes: node.bytes(card_bytes), node: Arc::new(Mutex::new(node)), card_bytes }
    }
}

impl<const W: usize> Stored for Entry<W> {
    fn bytes(&self) -> usize {
        self.bytes as usize
    }

    fn weigh_again(&mut self) {
        self.bytes = self.node.try_lock().map_or(self.bytes, |node| node.bytes(self.card_bytes));
    }

    fn worth(&self) -> Option<u32> {
        (Arc::strong_count(&self.node) == 1).then(|| Some(self.node.try_lock()?.work))?
    }
}
