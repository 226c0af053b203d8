//! One random line through a player's proof, and what it says of the whole (Knuth, 1975).
//!
//! Each position of the line gets a short search. At the loser's turn one open move stands for them all, and counts
//! for as much as it was unlikely to be drawn. Transpositions and zones are missed, so the result tends to be high.

use fastrand::Rng;
use posgame_kernel::SortByRank;
use posgame_model::Player;

use super::Searcher;
use crate::node::Outcome;
use crate::position::Position;

/// The search of each position, and the most for a whole line.
const LOOK: u64 = 500;
const MOST_NODES: u64 = 200 * LOOK;
/// If so many of the winner's moves fail, the position is taken to be lost.
const MOVES_TRIED: usize = 3;
/// A move is drawn by this power of its expected cost, since those are unsure.
const POWER: f64 = 0.7;

/// The nodes of a proof, or as an error those that were spent on a line that led to none, or was given up.
type Sample = Result<f64, f64>;

impl<const W: usize> Searcher<'_, W> {
    pub fn sample(&mut self, position: &Position<W>, winner: Player, random: &mut Rng) -> Sample {
        let end = self.line.meter.nodes() + MOST_NODES;
        self.sample_until(end, position, winner, random)
    }

    /// The player whose proof looks cheaper after a short search, and whether that has found it.
    pub fn favourite(&mut self, position: &Position<W>) -> (Player, bool) {
        match self.solve(position, LOOK) {
            Outcome::Solved(lemma) => (lemma.winner, true),
            Outcome::Open(costs) if costs[Player::MAKER] < costs[Player::BREAKER] => {
                (Player::MAKER, false)
            }
            Outcome::Open(_) => (Player::BREAKER, false),
        }
    }

    fn sample_until(
        &mut self,
        end: u64,
        position: &Position<W>,
        winner: Player,
        random: &mut Rng,
    ) -> Sample {
        let start = self.line.meter.nodes();
        let found = self.solve(position, LOOK).solved();
        let mut nodes = (self.line.meter.nodes() - start) as f64;
        if let Some(lemma) = found {
            return if lemma.winner == winner { Ok(nodes) } else { Err(nodes) };
        }
        let may_go_on = self.line.meter.nodes() < end && self.shared.budget.check().is_ok();
        let position = self.reduced(position.clone()).filter(|_| may_go_on).ok_or(nodes)?;
        let node = self.node_of(&position, None).ok_or(nodes)?;
        let mut branches = node.lock().branches.clone();
        let mut follow = |choice, random: &mut Rng| {
            let part = node.lock().kind.part(choice);
            self.sample_until(end, &self.along(&position, part, choice), winner, random)
        };
        if position.key.mover == winner {
            branches.sort_by_weight(|branch| branch.costs[winner]);
            for branch in branches.iter().take(MOVES_TRIED) {
                match follow(branch.choice, random) {
                    Ok(rest) => return Ok(nodes + rest),
                    Err(wasted) => nodes += wasted,
                }
            }
            return Err(nodes);
        }
        let weights = Vec::from_iter(
            branches.iter().map(|branch| f64::from(branch.costs[winner]).powf(POWER)),
        );
        let total: f64 = weights.iter().sum();
        let mut left = random.f64() * total;
        let is_drawn = |&(_, weight): &(_, &f64)| {
            left -= weight;
            left <= 0.0
        };
        let (branch, weight) = branches.iter().zip(&weights).find(is_drawn).ok_or(nodes)?;
        match follow(branch.choice, random) {
            Ok(rest) => Ok(nodes + rest * total / weight),
            Err(wasted) => Err(nodes + wasted),
        }
    }
}
