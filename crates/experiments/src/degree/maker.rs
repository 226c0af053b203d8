//! Maker's potential. A node with b edges of Breaker's and m of Maker's weighs (1 + λ)^b (1 - λ)^m.
//! Maker takes the edge whose nodes weigh most, and so takes off at least what Breaker then adds.
//! Hence no node ever outweighs the sum at the start.

use std::collections::BTreeSet;

use fastrand::Rng;
use posgame_model::{Graph, Player, Vertex};
use posgame_theory::{Effort, Halt};

use super::{FreeEdges, Opponent};

/// The degree that Maker is sure of at every node, and the best λ of a thousand.
pub fn makers_guarantee(graph: &Graph, starter: Player) -> (u32, f64) {
    let degree =
        (0..graph.node_count()).map(|node| graph.around(node).len()).min().unwrap_or(0) as f64;
    let bound = |step: u32| {
        let lambda = f64::from(step) / 1000.0;
        let sum = f64::from(graph.node_count())
            + if starter == Player::BREAKER { 2.0 * lambda } else { 0.0 };
        ((degree * lambda.ln_1p() - sum.ln()) / ((1.0 + lambda) / (1.0 - lambda)).ln(), lambda)
    };
    let (least, lambda) = (1..1000)
        .map(bound)
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .expect("there are some");
    // Rounding must never raise the promise.
    ((least - 1e-6).ceil().clamp(0.0, degree) as u32, lambda)
}

/// Plays one game, and gives Maker's least degree.
pub fn play_maker(
    graph: &Graph,
    starter: Player,
    opponent: Opponent,
    random: &mut Rng,
    effort: &Effort,
) -> Result<u32, Halt> {
    let (count, lambda) = (graph.node_count(), makers_guarantee(graph, starter).1);
    let (mut free, mut mover) = (FreeEdges::new(graph, random), starter);
    let (mut weights, mut degrees) = (vec![1.0_f64; count as usize], vec![0; count as usize]);
    let mut left = Vec::from_iter((0..count).map(|node| graph.around(node).len()));
    let lots = Vec::from_iter((0..count).map(|_| random.u32(..)));
    let rank = |node: usize, weights: &[f64]| (weights[node].to_bits(), lots[node], node as u32);
    let mut order = BTreeSet::from_iter(
        (0..count as usize).filter(|&node| left[node] > 0).map(|node| rank(node, &weights)),
    );
    for _ in graph.edges() {
        effort.poll()?;
        let is_greedy = mover == Player::MAKER || opponent == Opponent::Greedy;
        let edge = if is_greedy { heaviest(&order, &weights, &free) } else { free.any() };
        for node in free.take(edge.expect("one is free")) {
            order.remove(&rank(node, &weights));
            weights[node] *= if mover == Player::MAKER { 1.0 - lambda } else { 1.0 + lambda };
            degrees[node] += u32::from(mover == Player::MAKER);
            left[node] -= 1;
            order.extend((left[node] > 0).then(|| rank(node, &weights)));
        }
        mover = mover.opponent();
    }
    Ok(degrees.into_iter().min().unwrap_or(0))
}

fn heaviest(
    order: &BTreeSet<(u64, u32, u32)>,
    weights: &[f64],
    free: &FreeEdges,
) -> Option<Vertex> {
    let mut best = (-1.0, None);
    for &(.., node) in order.iter().rev() {
        let own = weights[node as usize];
        // An edge to a heavier node has been seen from there.
        if 2.0 * own <= best.0 {
            break;
        }
        for (other, edge) in free.at(node) {
            if own + weights[other as usize] > best.0 {
                best = (own + weights[other as usize], Some(edge));
            }
        }
    }
    best.1
}
