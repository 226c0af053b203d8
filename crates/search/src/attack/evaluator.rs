//! What the attack's networks are told, and the first costs that they give. They decide nothing.

use std::ops::Range;
use std::sync::LazyLock;

use posgame_kernel::{Bits, Guide, SortByRank, Technique};
use posgame_model::Player;

use super::field::{BLOCKED, BLOCKER, BUILDER, Field};
use super::node::{Branch, MOST_COST, branch};
use super::pace::{Pace, Turn};
use crate::board::SetId;
use crate::evaluation::Networks;
use crate::evaluation::features::{COUNT, Features, SURVEYED};
use crate::evaluation::network::Activations;
use crate::outline::Outline;

/// A set is near completion if it lacks no more than this.
const NEAR: u8 = 4;
/// With fewer of the builder's sets begun than this, the networks see all of them.
const FEWEST_SETS: usize = 8;
/// The builder tries only the most promising moves.
pub(super) const MOST_MOVES: usize = 12;
/// A move's first cost grows with this power of its lack of promise.
const PROMISE_POWER: f32 = 0.5;
/// The same where the networks are trusted. Games played with the lower power teach them worse weights.
const TRUSTING_PROMISE_POWER: f32 = 0.8;
/// A large forecast is mostly a fear of failure, which a search often overcomes. So beyond this log of a
/// size, only this share of it counts.
const TRUSTED: [f32; 2] = [6.0, 0.6];
/// The same where a book gives the openings. What is left is won soon or not at all.
const TRUSTED_AFTER_BOOK: [f32; 2] = [3.0, 0.2];
/// The share of a proof that goes to a defence which the networks have not seen.
const DISTANT_SHARE: f32 = 1e-5;
/// A prior must have a log.
const LEAST_PRIOR: f32 = 1e-12;

pub(super) fn fitted() -> &'static Networks {
    static FITTED: LazyLock<Networks> = LazyLock::new(|| {
        Networks::from_bytes(include_bytes!("weights.bin")).expect("weights.bin fits the network")
    });
    &FITTED
}

/// One player's sets through a vertex that lack 2, 3 and 4 vertices, and those vertices.
#[derive(Clone, Copy)]
struct Tally<const W: usize> {
    sets: [u32; 3],
    reach: [Bits<W>; 3],
}

#[derive(Default)]
pub(super) struct Evaluator<const W: usize> {
    pub outline: Outline,
    pub features: Features,
    /// Whether the networks' forecasts are taken as they are.
    pub is_trusting: bool,
    /// Whether a book, or advice, gives the openings.
    pub has_openings: bool,
    /// How many of the builder's moves are tried, if not the usual number.
    pub breadth: Option<usize>,
    activations: Activations,
    begun: [Vec<SetId>; 2],
    tallies: Vec<[Tally<W>; 2]>,
}

impl<const W: usize> Evaluator<W> {
    /// Draws the sets that have been begun. The others are only counted, which saves most of a large board.
    pub fn describe(&mut self, field: &Field<W>, pace: Pace, moves: Bits<W>) {
        field.ground.boards[0].cpu.run(
            #[inline(always)]
            || {
                self.choose_sets(field);
                let in_twos = self.draw(field);
                self.count(field, pace, moves, in_twos);
            },
        );
    }

    #[inline(always)]
    fn choose_sets(&mut self, field: &Field<W>) {
        let [own, others] = &mut self.begun;
        for most in [NEAR.max(field.ground.largest.saturating_sub(1)), BLOCKED - 1] {
            own.clear();
            field.each_within(BUILDER, most, |id| own.push(id));
            if own.len() >= FEWEST_SETS {
                break;
            }
        }
        others.clear();
        field.each_within(BLOCKER, NEAR - 1, |id| others.push(id));
    }

    /// Returns the free vertices of each player's sets that lack two.
    #[inline(always)]
    fn draw(&mut self, field: &Field<W>) -> [Bits<W>; 2] {
        let sets = || {
            Player::BOTH
                .into_iter()
                .flat_map(|player| self.begun[player as usize].iter().map(move |&id| (player, id)))
        };
        // The rim, where a vertex is in one set that is far from complete, is left out too.
        let (mut once, mut seen) = (Bits::EMPTY, Bits::EMPTY);
        for (player, id) in sets() {
            let rest = field.rest(player, id);
            seen |= if field.lacks(player)[usize::from(id)] < NEAR { rest } else { rest & once };
            once |= rest;
        }
        let seen = if seen.is_empty() { once } else { seen };
        self.outline.restart(field.ground.boards[0].vertex_count(), seen);
        self.tallies.clear();
        self.tallies
            .resize(seen.len() as usize, [Tally { sets: [0; 3], reach: [Bits::EMPTY; 3] }; 2]);
        let mut in_twos = [Bits::EMPTY; 2];
        for (player, id) in sets() {
            let (rest, lack) = (field.rest(player, id), field.lacks(player)[usize::from(id)]);
            let class = usize::from(lack.clamp(2, NEAR + 1) - 2);
            self.outline.push(rest & seen, |_| class + 4 * player as usize);
            in_twos[player as usize] |= if lack == 2 { rest } else { Bits::EMPTY };
            if lack <= NEAR {
                for &member in self.outline.set(self.outline.set_count() - 1) {
                    let tally = &mut self.tallies[member as usize][player as usize];
                    tally.sets[class] += 1;
                    tally.reach[class] |= rest;
                }
            }
        }
        in_twos
    }

    #[inline(always)]
    fn count(&mut self, field: &Field<W>, pace: Pace, moves: Bits<W>, in_twos: [Bits<W>; 2]) {
        self.features.counts.clear();
        self.features.weights.clear();
        for (&vertex, [own, others]) in self.outline.vertices.iter().zip(&self.tallies) {
            let far = undrawn(field, BUILDER, vertex, NEAR + 1..BLOCKED);
            let others_fours = undrawn(field, BLOCKER, vertex, NEAR..NEAR + 1);
            let near = |reach: Bits<W>| reach.without(vertex).len();
            let counts: [u32; SURVEYED] = [
                own.sets[0],
                own.sets[1],
                own.sets[2],
                far,
                others.sets[0],
                others.sets[1],
                others_fours,
                near(own.reach[0] | own.reach[1]),
                near(own.reach[0] | own.reach[1] | own.reach[2]),
                near(own.reach[1] & in_twos[0]),
                near(others.reach[0] | others.reach[1]),
                near(others.reach[1] & in_twos[1]),
                u32::from(field.ground.largest.saturating_sub(NEAR + 1)),
                u32::from(field.ground.is_race()),
                u32::from(moves.has(vertex)),
                if pace == Pace::Sharp { 4 } else { 1 },
            ];
            let mut bytes = [0; COUNT];
            for lane in 0..SURVEYED {
                bytes[lane] = counts[lane].min(255) as u8;
            }
            self.features.counts.push(bytes);
            let weigh = |[twos, threes, fours]: [u32; 3]| 9 * twos + 9 * threes + 3 * fours;
            self.features
                .weights
                .push((2 * (weigh(own.sets) + far) + weigh(others.sets) + 3 * others_fours) as f32);
        }
    }

    /// The builder's value by the tree search's networks, and the moves that they see with their priors, the best first.
    pub fn chances(
        &mut self,
        networks: &Networks,
        field: &Field<W>,
        mover: Player,
        moves: Bits<W>,
    ) -> (f32, Vec<(u32, f32)>) {
        self.describe(field, Pace::Free, moves);
        let (cpu, network) = (field.ground.boards[0].cpu, &networks.0[mover as usize]);
        let odds = network.run(cpu, &self.outline, &self.features, &mut self.activations).odds;
        let seen =
            self.outline.vertices.iter().enumerate().filter(|&(_, &vertex)| moves.has(vertex));
        let mut priors = Vec::from_iter(seen.map(|(at, &vertex)| {
            let logit = network.move_logits(&self.activations, at)[mover as usize];
            (vertex, self.features.weights[at] * logit.clamp(-30.0, 30.0).exp())
        }));
        let total: f32 = priors.iter().map(|&(_, weight)| weight).sum();
        priors.iter_mut().for_each(|(_, weight)| *weight = (*weight / total).max(LEAST_PRIOR));
        priors.sort_by_weight(|&(_, prior)| -prior);
        (1.0 / (1.0 + (-odds).exp()), priors)
    }

    /// Branches for the moves that are worth a try, and the size that is expected of the proof.
    pub fn branches(
        &mut self,
        networks: &Networks,
        guide: Option<&(dyn Guide + 'static)>,
        field: &Field<W>,
        Turn { mover, pace }: Turn,
        moves: Bits<W>,
    ) -> (Vec<Branch>, f32) {
        self.describe(field, pace, moves);
        let (cpu, side) = (field.ground.boards[0].cpu, mover as usize);
        let network = field.ground.uses(Technique::Evaluation).then_some(&networks.0[side]);
        let log_size = network.map_or(3.0, |network| {
            network.run(cpu, &self.outline, &self.features, &mut self.activations).sizes[side]
        });
        let [trusted, share] = if self.has_openings { TRUSTED_AFTER_BOOK } else { TRUSTED };
        let excess = if self.is_trusting { 0.0 } else { (log_size - trusted).max(0.0) };
        let log_size = log_size - (1.0 - share) * excess;
        let size = log_size.max(0.0).exp().min(MOST_COST);
        let guided = guide.map(|guide| field.weights_by(guide, mover));
        let weight = |vertex| {
            if let Some(weights) = &guided {
                return Some(weights[vertex as usize]);
            }
            let at = self.outline.number(vertex)? as usize;
            let logit =
                network.map_or(0.0, |network| network.move_logits(&self.activations, at)[side]);
            Some(self.features.weights[at] * logit.clamp(-30.0, 30.0).exp())
        };
        let mut branches =
            Vec::from_iter(moves.iter().map(|v| branch(v, weight(v).unwrap_or(0.0))));
        if mover == BLOCKER {
            let total =
                branches.iter().map(|branch| branch.costs.cost).sum::<f32>().max(f32::MIN_POSITIVE);
            branches.iter_mut().for_each(|branch| {
                branch.costs.cost = size * (branch.costs.cost / total).max(DISTANT_SHARE)
            });
            return (branches, size);
        }
        branches.retain(|branch| branch.costs.cost > 0.0);
        keep_most_promising(&mut branches, self.breadth.unwrap_or(MOST_MOVES));
        let most = branches.first().map_or(1.0, |best| best.costs.cost);
        let power = if self.is_trusting { TRUSTING_PROMISE_POWER } else { PROMISE_POWER };
        for (rank, branch) in (1_u8..).zip(&mut branches) {
            branch.costs.cost =
                (size * (most / branch.costs.cost).powf(power) * f32::from(rank).sqrt())
                    .min(MOST_COST);
        }
        (branches, size)
    }
}

/// How many of a player's sets through a vertex have such a lack.
#[inline(always)]
fn undrawn<const W: usize>(field: &Field<W>, player: Player, vertex: u32, range: Range<u8>) -> u32 {
    let (lacks, mut count) = (field.lacks(player), 0);
    for &id in field.ground.board(player).through(vertex) {
        count +=
            u32::from(lacks[usize::from(id)].wrapping_sub(range.start) < range.end - range.start);
    }
    count
}

/// Leaves the best few moves, in order.
fn keep_most_promising(branches: &mut Vec<Branch>, most: usize) {
    let by_promise = |a: &Branch, b: &Branch| b.costs.cost.total_cmp(&a.costs.cost);
    if branches.len() > most {
        branches.select_nth_unstable_by(most, by_promise);
        branches.truncate(most);
    }
    branches.sort_by(by_promise);
}
