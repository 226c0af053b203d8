//! A position of an attack, its costs, and the choice of the branch to search next.

use std::sync::Arc;

use posgame_kernel::Bits;
use posgame_kernel::dfpn::{self, Estimate};
use posgame_model::Player;

use super::card::Card;
use super::field::{BUILDER, Ground};

/// The blocker's pass. It is no legal move, but the win after it answers most that are.
pub(super) const PASS: u16 = u16::MAX;
/// The pass after which the builder's pace is brisk, and not sharp. It is tried if the other fails.
pub(super) const SECOND_PASS: u16 = PASS - 1;
/// One that leaves the pace as it is. It is tried only if no answer to a move holds before that move.
pub(super) const FREE_PASS: u16 = SECOND_PASS - 1;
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
/// A hinted move has so much waste to itself. The other moves then get as much as it wastes, or less if its
/// proof has more than so many positions: a wrong hint is mostly one of the last in its line.
const HINTS_WASTE: f32 = 2000.0;
const HINTS_PROOF: f32 = 200.0;
/// The pass comes before the moves with less than this share of a node's cost.
const PASS_SHARE: f32 = 0.3;
/// A pass is given up at so many times the cost of the moves. Each of those then has at least this share.
const PASS_WORTH: f32 = 2.0;
const LEAST_SHARE: f32 = 0.003;

pub(super) type Entry<const W: usize> = dfpn::Entry<Node<W>>;
pub(super) type Outcome<const W: usize> = dfpn::Outcome<Node<W>>;
/// Its choice is a vertex, or a pass.
pub(super) type Branch = dfpn::Branch<Progress>;

/// How far a proof has come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Progress {
    /// About how many more positions it needs.
    pub cost: f32,
    /// How many it has.
    pub done: f32,
}

pub(super) const FAILED: Progress = Progress { cost: HOPELESS, done: 0.0 };

impl Estimate for Progress {
    type Bounds = Bounds;

    fn reaches(self, bounds: Bounds, nodes: u64) -> bool {
        self.cost >= bounds.high || self.cost < bounds.low || nodes > bounds.until
    }

    /// Work that goes into no proof makes a branch look dearer, or worth less to the tree search, so none is searched for ever.
    fn widened(self) -> Option<Bounds> {
        None
    }
}

/// A win, and the positions in its proof.
#[derive(Clone)]
pub(super) struct Win<const W: usize> {
    pub card: Arc<Card<W>>,
    pub size: f32,
}

impl<const W: usize> Win<W> {
    /// One that has needed no search.
    pub fn at_once(card: Card<W>) -> Outcome<W> {
        Outcome::Solved(Self { card: Arc::new(card), size: 0.0 })
    }
}

pub(super) fn branch(choice: u32, cost: f32) -> Branch {
    Branch::new(choice, Progress { cost, done: 0.0 })
}

/// `None` for a pass.
pub(super) fn vertex_of(branch: &Branch) -> Option<u32> {
    (branch.choice < FREE_PASS).then_some(branch.choice.into())
}

/// The work that went into no proof.
pub(super) fn waste(branch: &Branch) -> f32 {
    (branch.work as f32 - WORK_PER_POSITION * branch.costs.done).max(0.0)
}

/// How many times dearer the builder takes a branch to be, for the work that went into no proof.
fn doubt(branch: &Branch) -> f32 {
    let (waste, cost) = (waste(branch), branch.costs.cost);
    if waste == 0.0 {
        return 1.0;
    }
    let scale = if cost > LARGE_COST { (cost / LARGE_COST).powf(LARGE_POWER) } else { 1.0 };
    (1.0 + waste / (TELLING_WASTE + TELLING_SHARE * scale * cost)).powf(DOUBT_POWER)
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
    /// Its work, and the rounds of practice, when it last looked in the library.
    pub last_look: (u32, u16),
    /// Its work when it last had advice.
    pub advised_at: u32,
    pub card_bytes: u32,
    /// Whether its first branch is a hinted or advised move of the builder's.
    pub is_hinted: bool,
}

impl<const W: usize> dfpn::Node for Node<W> {
    type Lemma = Win<W>;
    type Costs = Progress;

    fn branches(&mut self) -> &mut Vec<Branch> {
        &mut self.branches
    }

    fn work(&mut self) -> &mut u32 {
        &mut self.work
    }

    /// With a card that it may gain.
    fn bytes(&self) -> usize {
        const ALLOCATION_OVERHEAD: usize = 128;
        let lists = self.branches.capacity() * size_of::<Branch>()
            + self.closed.capacity() * size_of::<(u16, f32)>();
        let cards = (self.answers.len() + 1) * self.card_bytes as usize;
        size_of::<Self>() + lists + ALLOCATION_OVERHEAD + cards
    }
}

impl<const W: usize> Node<W> {
    /// The same, ready for the table.
    pub fn on(mut self, ground: &Ground<W>) -> Self {
        self.branches.shrink_to_fit();
        Self { card_bytes: Card::bytes(ground) as u32, ..self }
    }

    /// The positions in the finished parts of its proof.
    pub fn size(&self) -> f32 {
        1.0 + self.closed.iter().map(|&(_, size)| size).sum::<f32>()
    }

    /// Makes a move the hinted one, if it has a branch.
    pub fn prefer(&mut self, vertex: u32) {
        if let Some(place) =
            self.branches.iter().position(|branch| vertex_of(branch) == Some(vertex))
        {
            self.branches[..=place].rotate_right(1);
            self.is_hinted = true;
        }
    }

    /// The hinted branch, unless it has failed.
    pub fn hinted(&self) -> Option<&Branch> {
        self.branches.first().filter(|branch| self.is_hinted && branch.costs.cost < HOPELESS)
    }

    /// The builder's branch that the node has its cost from.
    pub fn favourite(&self) -> Option<&Branch> {
        let cheapest = || {
            self.branches.iter().min_by(|one, other| one.costs.cost.total_cmp(&other.costs.cost))
        };
        self.hinted().or_else(cheapest)
    }

    pub fn progress(&self, mover: Player) -> Progress {
        let all = self.branches.iter().map(|branch| branch.costs);
        if mover == BUILDER {
            let best = self.favourite().map(|branch| branch.costs);
            return best.map_or(FAILED, |best| Progress { done: 1.0 + best.done, ..best });
        }
        let (cost, done) =
            all.fold((0.0, self.size()), |(cost, done), own| (cost + own.cost, done + own.done));
        Progress { cost: cost.min(HOPELESS), done }
    }

    /// At a free pace no pass is needed, so it must not cost more than it could save.
    pub fn review_pass(&mut self, choice: u16) {
        let moves = self.branches.iter().filter(|branch| vertex_of(branch).is_some());
        let (others, count) =
            moves.fold((0.0, 0.0), |(sum, count), branch| (sum + branch.costs.cost, count + 1.0));
        let Some(at) = self.branches.iter().position(|branch| branch.choice == choice) else {
            return;
        };
        let pass = self.branches[at];
        if pass.costs.cost + pass.work as f32 > PASS_WORTH * (others + 10.0 * count) {
            self.branches.swap_remove(at);
            // Each move that is left needs a proof of its own.
            let least = (others * LEAST_SHARE).clamp(1.0, MOST_COST);
            self.branches
                .iter_mut()
                .filter(|branch| !branch.is_tried)
                .for_each(|branch| branch.costs.cost = branch.costs.cost.max(least));
            self.branches.extend((choice == PASS).then(|| branch(SECOND_PASS.into(), least)));
        }
    }

    /// The place of the branch to search, and the bounds within which it stays so.
    pub fn choose(&self, mover: Player, cost: f32, bounds: Bounds, nodes: u64) -> (usize, Bounds) {
        let Some(hinted) = self.hinted() else {
            return self.most_urgent(0, mover, cost, bounds, nodes);
        };
        let until = |least| bounds.until.min(nodes + least + u64::from(hinted.work / 4));
        // Advice is changed when it fails, so it needs no doubt.
        if self.advised_at > 0 {
            return (0, Bounds { until: until(100), ..bounds });
        }
        let others = self.branches[1..].iter();
        let spent: f32 = others.clone().map(|branch| branch.work as f32).sum();
        let is_due = waste(hinted) - HINTS_WASTE >= (1.0 + hinted.costs.done / HINTS_PROOF) * spent;
        if is_due && others.clone().any(|branch| branch.costs.cost < HOPELESS) {
            // The node's cost is the hinted move's, so its bounds are not for these.
            return self.most_urgent(
                1,
                mover,
                cost,
                Bounds { low: 0.0, high: HOPELESS, ..bounds },
                nodes,
            );
        }
        (0, Bounds { until: until(1000), ..bounds })
    }

    /// The same among the branches from `first` on.
    fn most_urgent(
        &self,
        first: usize,
        mover: Player,
        cost: f32,
        bounds: Bounds,
        nodes: u64,
    ) -> (usize, Bounds) {
        // The builder tries the cheapest move. The blocker tries the dearest, which is likeliest to end the
        // attack, but the pass before the weak moves that it will answer. Threads follow the same move of the
        // builder's, and share the blocker's.
        let urge = |branch: &Branch| {
            let own = match (vertex_of(branch), branch.is_tried) {
                (_, true) if mover == BUILDER => return 1.0 / (branch.costs.cost * doubt(branch)),
                (_, false) if mover == BUILDER => return 1.0 / branch.costs.cost,
                (None, false) => cost * FRESHNESS,
                (None, true) => branch.costs.cost.max(cost * PASS_SHARE),
                (_, false) => branch.costs.cost * FRESHNESS,
                (_, true) => branch.costs.cost,
            };
            own / (1.0 + CROWDING * f32::from(branch.busy))
        };
        let (mut best, mut most, mut second) = (first, 0.0, 0.0_f32);
        for (index, urge) in self.branches.iter().map(urge).enumerate().skip(first) {
            if urge > most {
                (best, most, second) = (index, urge, most);
            } else {
                second = second.max(urge);
            }
        }
        let branch = &self.branches[best];
        let others = cost - branch.costs.cost;
        let (low, high) = match vertex_of(branch) {
            _ if mover == BUILDER => {
                (bounds.low, bounds.high.min(BUILDERS_PATIENCE / second / doubt(branch)))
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
            best,
            Bounds {
                low: low.min(branch.costs.cost * 0.7),
                high: high.max(branch.costs.cost * 1.05).min(HOPELESS),
                until,
            },
        )
    }
}
