//! Maker's chance from random colourings, 64 at a time: one in each bit of a word.

use std::collections::VecDeque;

use fastrand::Rng;
use posgame_model::{Game, Move, Network, Player, Vertex};

use crate::Estimate;

/// How many members of sets are looked at, over all batches.
const WORK: usize = 1 << 26;
const FEWEST_BATCHES: usize = 4;
const MOST_BATCHES: usize = 1 << 14;
/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// Up to about a million samples, fewer on a large board. The work is bounded, so this can follow
/// an exact count that has used up the time. The same seed gives the same result.
pub(crate) fn estimate(game: &Game, seed: u64) -> Estimate {
    let sets: Vec<Vec<Vertex>> = game.open_sets().map(|(_, set)| set).collect();
    let count = game.board().vertex_count();
    let size = count + sets.iter().map(|set| set.len() + 1).sum::<usize>();
    let batches = (WORK / size.max(1)).clamp(FEWEST_BATCHES, MOST_BATCHES);
    let mut rng = Rng::with_seed(seed);
    let (mut makers, mut completes) = (vec![0u64; count], vec![0u64; count]);
    let (mut wins, mut decided) = (0, vec![0u64; count]);
    for _ in 0..batches {
        makers.fill_with(|| rng.u64(..));
        completes.fill(0);
        let mut won = 0;
        for set in &sets {
            let (mut lacks_one, mut lacks_two) = (0, 0);
            for &vertex in set {
                lacks_two |= lacks_one & !makers[vertex as usize];
                lacks_one |= !makers[vertex as usize];
            }
            won |= !lacks_one;
            set.iter().for_each(|&v| completes[v as usize] |= !lacks_two & !makers[v as usize]);
        }
        wins += u64::from(won.count_ones());
        // Exactly half of the colourings that a vertex decides are lost, so those are counted.
        for (decided, completes) in decided.iter_mut().zip(&completes) {
            *decided += u64::from((completes & !won).count_ones());
        }
    }
    summed_up(wins, batches, seed, likely_move(game, &sets, &decided))
}

/// The same for joining the sides of a network, by flooding from each side.
pub fn estimate_on_network(game: &Game, network: &Network, seed: u64) -> Estimate {
    let (count, sides) = (network.vertex_count(), network.sides(Player::Lead));
    let batches =
        (WORK / (64 * count + 2 * network.edges().count() + 1)).clamp(FEWEST_BATCHES, MOST_BATCHES);
    let (mut rng, mut wins, mut decided) = (Rng::with_seed(seed), 0, vec![0u64; count]);
    for _ in 0..batches {
        let colour = |vertex| {
            game.owner(vertex)
                .map_or_else(|| rng.u64(..), |owner| if owner == Player::MAKER { !0 } else { 0 })
        };
        let makers: Vec<u64> = game.board().vertices().map(colour).collect();
        let mut joins = vec![!0; count];
        for side in sides {
            joins
                .iter_mut()
                .zip(touching(network, side, &makers))
                .for_each(|(all, this)| *all &= this);
        }
        let won = joins.iter().zip(&makers).fold(0, |won, (joins, makers)| won | (joins & makers));
        wins += u64::from(won.count_ones());
        decided
            .iter_mut()
            .zip(&joins)
            .for_each(|(decided, joins)| *decided += u64::from((joins & !won).count_ones()));
    }
    summed_up(wins, batches, seed, likely_move(game, &[], &decided))
}

/// For each vertex, the samples in which it touches a side, itself or through Maker's vertices.
fn touching(network: &Network, side: &[Vertex], makers: &[u64]) -> Vec<u64> {
    let mut touches = vec![0; makers.len()];
    side.iter().for_each(|&vertex| touches[vertex as usize] = !0);
    let mut pending = VecDeque::from_iter(side.iter().copied());
    while let Some(vertex) = pending.pop_front() {
        let passed = touches[vertex as usize] & makers[vertex as usize];
        for &next in network.neighbours(vertex).iter().filter(|_| passed != 0) {
            pending.extend(
                (passed & !touches[next as usize] & makers[next as usize] != 0).then_some(next),
            );
            touches[next as usize] |= passed;
        }
    }
    touches
}

fn summed_up(wins: u64, batches: usize, seed: u64, likely_move: Option<Move>) -> Estimate {
    let samples = 64 * batches as u64;
    let chance = wins as f64 / samples as f64;
    Estimate {
        chance,
        interval: wilson_interval(chance, samples as f64),
        samples,
        seed,
        likely_move,
    }
}

/// Where Maker nearly always wins, no sample may have a pivotal vertex. The weight of the sets
/// through each vertex then breaks the tie.
fn likely_move(game: &Game, sets: &[Vec<Vertex>], decided: &[u64]) -> Option<Move> {
    let mut weights = vec![0.0; decided.len()];
    for set in sets {
        set.iter().for_each(|&vertex| weights[vertex as usize] += (-(set.len() as f64)).exp2());
    }
    let worth = |vertex: Vertex| (decided[vertex as usize], f64::to_bits(weights[vertex as usize]));
    let best = game.owned_by(None).min_by_key(|&vertex| std::cmp::Reverse(worth(vertex)));
    best.filter(|_| game.ending().is_none()).map(Move::Take)
}

/// The 95% interval for a share. Unlike the normal approximation, it keeps a width when all samples agree.
pub fn wilson_interval(share: f64, samples: f64) -> [f64; 2] {
    let pull = Z * Z / samples;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let radius = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    [(centre - radius).clamp(0.0, share), (centre + radius).clamp(share, 1.0)]
}
