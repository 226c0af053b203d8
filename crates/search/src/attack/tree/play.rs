//! A game of the tree search against itself, from which its networks learn.
//!
//! A move has few visits. So they are shared out by sequential halving, among moves that are drawn with Gumbel
//! noise, as in Danihelka, Guez, Schrittwieser and Silver, 2022.

use fastrand::Rng;
use parking_lot::Mutex;
use posgame_kernel::SortByRank;
use posgame_model::Player;

use super::TreeSearch;
use super::node::{Edge, Node, discount};
use crate::attack::field::BLOCKER;
use crate::attack::pace::Pace;
use crate::fitting::{Example, Lesson};
use crate::notebook::Finding;

/// The moves in each heat, which has so many visits.
const HEATS: [usize; 3] = [8, 4, 2];
const HEAT_VISITS: usize = 24;
/// What a value counts for beside the log of a prior, and how far that is flattened, so that no move is given up for good.
const VALUE_WEIGHT: f32 = 25.0;
const TEMPERATURE: f32 = 1.4;
/// The builder gives up at this value, or after so many moves.
const RESIGNATION: f32 = 0.03;
const MOST_MOVES: usize = 60;
/// How often each player slips in the opening. The blocker does so more, since a proof must answer every move.
const SLIPS: [f32; 2] = [0.06, 0.3];
/// A slip follows this power of the priors. This share of the blocker's follows nothing.
const SLIP_POWER: f32 = 0.35;
const BLUNDERS: f32 = 0.25;
/// How far a label follows the rest of the play, and not the search.
const HINDSIGHT: f32 = 0.8;

/// A position of the game.
struct Stop {
    example: Example,
    /// What the turns before it have left of a value.
    discount: f32,
    is_slip: bool,
}

impl<const W: usize> TreeSearch<'_, '_, W> {
    /// Plays on from the field, and leaves the stones there.
    pub fn play(mut self, mut mover: Player, random: &mut Rng) -> Lesson {
        let (mut line, mut left) = (Vec::new(), 1.0);
        let opening = random.usize(2..14);
        let end = loop {
            let value = self.visit(mover);
            let (vertex, discount) = if let Some(node) = self.node(mover) {
                let best = self.halve(mover, &node, random);
                let node = node.lock();
                let Node { value, discount, .. } = *node;
                let chance = if value.is_settled { value.chance } else { best.value.chance };
                let is_slip = line.len() < opening && random.f32() < SLIPS[mover as usize];
                let example = self.example(mover, &node.edges, chance);
                line.push(Stop { example, discount: left, is_slip });
                if chance < RESIGNATION || (value.is_settled && random.bool()) {
                    break chance;
                } else if line.len() >= MOST_MOVES || self.budget.check().is_err() {
                    break 0.0;
                }
                (
                    if is_slip { self.slip(mover, &node.edges, random) } else { best.vertex },
                    discount,
                )
            } else {
                match self.field.threats(mover.opponent())[0] {
                    Some((_, forced)) if !value.is_settled => (forced, discount(mover, 1)),
                    _ => break value.chance,
                }
            };
            self.field.put(mover, vertex);
            (left, mover) = (left * discount, mover.opponent());
        };

        let (mut later, mut examples) = (end * left, Vec::new());
        for Stop { mut example, discount, is_slip } in line.into_iter().rev() {
            let (label, hindsight) =
                (&mut example.finding.wins, if is_slip { 0.0 } else { HINDSIGHT });
            *label = (*label + hindsight * (later / discount - *label)).min(1.0);
            later = *label * discount;
            examples.push(example);
        }
        Lesson { examples, nodes: self.nodes, solved: end > 0.5 }
    }

    /// Searches a node, and gives the edge to play.
    fn halve(&mut self, mover: Player, node: &Mutex<Node>, random: &mut Rng) -> Edge {
        let score = |edge: &Edge| liking(edge) + gumbel(random);
        let mut running = Vec::from_iter(node.lock().edges.iter().map(score).enumerate());
        running.sort_by_weight(|&(_, score)| -score);
        for count in HEATS {
            running.truncate(count);
            for &(edge, _) in &running {
                for _ in 0..HEAT_VISITS / count {
                    if !node.lock().edges[edge].value.is_settled {
                        self.follow(mover, node, edge);
                    }
                }
            }
            let edges = &node.lock().edges;
            running.sort_by_weight(|&(edge, score)| {
                -score - VALUE_WEIGHT * edges[edge].value.seen_by(mover)
            });
        }
        node.lock().edges[running[0].0]
    }

    fn slip(&mut self, mover: Player, edges: &[Edge], random: &mut Rng) -> u32 {
        let slip = if mover == BLOCKER && random.f32() < BLUNDERS {
            random.choice(Vec::from_iter(self.moves(mover).iter()))
        } else {
            let noisy = |edge: &Edge| (SLIP_POWER * edge.prior.ln() + gumbel(random), edge.vertex);
            let edges = edges.iter().map(noisy);
            edges.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, vertex)| vertex)
        };
        slip.expect("a node has moves")
    }

    /// Its moves have the priors as the visits have improved them. One without a visit counts as an average one.
    fn example(&mut self, mover: Player, edges: &[Edge], chance: f32) -> Example {
        let moves = self.moves(mover);
        self.evaluator.describe(self.field, Pace::Free, moves);
        let outline = self.evaluator.outline.clone();
        let tried = || edges.iter().filter(|edge| edge.visits > 0);
        let mean = tried().map(|edge| edge.prior * edge.value.seen_by(mover)).sum::<f32>()
            / tried().map(|edge| edge.prior).sum::<f32>();
        let improved = |edge: &Edge| {
            let gain = if edge.visits > 0 { edge.value.seen_by(mover) - mean } else { 0.0 };
            Some((outline.number(edge.vertex)?, (liking(edge) + VALUE_WEIGHT * gain).exp()))
        };
        let moves = edges.iter().filter_map(improved).collect();
        let finding = Finding { work: 0, wins: chance, size: None, is_sampled: true, moves };
        Example { mover, outline, features: self.evaluator.features.clone(), finding }
    }
}

fn liking(edge: &Edge) -> f32 {
    edge.prior.ln() / TEMPERATURE
}

fn gumbel(random: &mut Rng) -> f32 {
    -(-random.f32().max(1e-9).ln()).ln()
}
