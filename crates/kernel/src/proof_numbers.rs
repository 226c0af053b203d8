//! Proof numbers, and the choice of the branch to search next.

use std::ops::{Index, IndexMut};

use posgame_model::Player;

use crate::dfpn::{self, Estimate};
use crate::hints::HINT_WEIGHT;
use crate::words::Reader;

/// A branch is searched until it costs this many times the second best, which
/// saves much going to and fro.
const PATIENCE: f32 = 1.35;
/// How many times dearer a branch looks with another thread in it. Much more would send
/// threads into hopeless moves wherever the mover only seems to be losing.
const CROWDING_WHEN_LOSING: f32 = 10.0;
const CROWDING_WHEN_WINNING: f32 = 1.2;

/// Proof numbers: for each player, about how many nodes it would take to prove a win.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Costs([f32; 2]);

impl Costs {
    /// Those of a position that is about to be decided.
    pub const LEAST: Self = Self([1.0; 2]);
    /// The bounds at the root.
    pub const UNBOUNDED: Self = Self([f32::INFINITY; 2]);

    /// Keeps both positive and finite, so that a bound can always lie above them.
    #[inline]
    pub fn new(mover: Player, own: f32, opponents: f32) -> Self {
        let mut costs = Self::LEAST;
        for (player, cost) in [(mover, own), (mover.opponent(), opponents)] {
            costs[player] = if cost.is_nan() { 1.0 } else { cost.clamp(1e-3, 1e30) };
        }
        costs
    }
}

impl Estimate for Costs {
    type Bounds = Self;

    #[inline]
    fn reaches(self, bounds: Self, _: u64) -> bool {
        self.0[0] >= bounds.0[0] || self.0[1] >= bounds.0[1]
    }

    #[inline]
    fn widened(self) -> Option<Self> {
        Some(Self(self.0.map(|cost| 2.0 * cost)))
    }
}

impl Index<Player> for Costs {
    type Output = f32;
    #[inline]
    fn index(&self, player: Player) -> &f32 {
        &self.0[player as usize]
    }
}

impl IndexMut<Player> for Costs {
    #[inline]
    fn index_mut(&mut self, player: Player) -> &mut f32 {
        &mut self.0[player as usize]
    }
}

/// A branch with proof numbers.
pub type Branch = dfpn::Branch<Costs>;

/// The mover needs one branch, and the opponent all of them.
pub fn costs(branches: &[Branch], mover: Player) -> Costs {
    let (least, sum) = branches.iter().fold((f32::MAX, 0.0), |(least, sum), branch| {
        (branch.costs[mover].min(least), sum + branch.costs[mover.opponent()])
    });
    Costs::new(mover, least, sum)
}

/// The place of the mover's cheapest branch, and the bounds within which it stays the one to search, given the node's own.
pub fn choose(branches: &[Branch], mover: Player, costs: Costs, bounds: Costs) -> (usize, Costs) {
    let opponent = mover.opponent();
    // If the mover is losing, every branch must be searched, so threads spread out.
    let crowding =
        if costs[opponent] < costs[mover] { CROWDING_WHEN_LOSING } else { CROWDING_WHEN_WINNING };
    let (mut best, mut least, mut second) = (0, f32::INFINITY, f32::INFINITY);
    for (index, branch) in branches.iter().enumerate() {
        let rank = branch.costs[mover] * (1.0 + f32::from(branch.busy) * (crowding - 1.0));
        if rank < least {
            (best, least, second) = (index, rank, least);
        } else {
            second = second.min(rank);
        }
    }
    let (branch, mut inner) = (&branches[best], bounds);
    inner[mover] = bounds[mover].min(second * PATIENCE);
    if branch.costs[mover] > costs[mover] {
        inner[mover] = inner[mover].max(branch.costs[mover] * PATIENCE);
    }
    inner[opponent] = bounds[opponent] - costs[opponent] + branch.costs[opponent];
    // Rounding must not leave the branch without room.
    for player in Player::BOTH {
        inner[player] = inner[player].max(branch.costs[player] * 1.001);
    }
    (best, inner)
}

/// Makes a hinted move the mover's cheapest by far. The node's own costs stay.
pub fn favour(branches: &mut [Branch], mover: Player, vertex: u32) {
    let least = costs(branches, mover)[mover];
    for branch in branches {
        let is_hinted = u32::from(branch.choice) == vertex;
        let own = if is_hinted { least } else { HINT_WEIGHT * branch.costs[mover] };
        branch.costs = Costs::new(mover, own, branch.costs[mover.opponent()]);
    }
}

/// Writes what [`read_branches`] reads.
pub fn put_branches(out: &mut Vec<u32>, branches: &[Branch]) {
    out.push(branches.len() as u32);
    for branch in branches {
        let [leads, others] = branch.costs.0.map(f32::to_bits);
        out.extend([branch.choice.into(), branch.work, leads, others]);
    }
}

/// Saved branches.
pub fn read_branches(words: &mut Reader) -> Option<Vec<Branch>> {
    words.items(|words| {
        let [choice, work, leads, others] = words.array()?;
        let costs = Costs::new(Player::Lead, f32::from_bits(leads), f32::from_bits(others));
        Some(Branch { work, ..Branch::new(choice, costs) })
    })
}
