//! A position of the tree search: its value, and the choice of the edge to follow.

use std::sync::Arc;

use parking_lot::Mutex;
use posgame_kernel::Stored;
use posgame_model::Player;

use crate::attack::field::{BLOCKER, BUILDER};

/// The discount for a turn of the blocker's, for each unit of the log of its moves.
const DISCOUNT: f32 = 0.011;
/// How much the networks' liking for a move counts beside its value, and how much worse an untried one is taken to be.
const EXPLORATION: f32 = 0.5;
const CAUTION: f32 = 0.12;
/// What is in doubt about a value after one visit.
const DOUBT: f32 = 0.3;
/// A node has edges for so many of the moves that the networks like best.
const MOST_EDGES: usize = 24;

/// The builder's discounted chance to win.
#[derive(Clone, Copy, Debug)]
pub(in crate::attack) struct Value {
    pub chance: f32,
    /// Whether it is a win or a failure that has been seen to the end.
    pub is_settled: bool,
}

impl Value {
    pub(super) fn of_win(winner: Player) -> Self {
        Self { chance: f32::from(winner == BUILDER), is_settled: true }
    }

    /// The larger, the better for the mover.
    pub(super) fn seen_by(self, mover: Player) -> f32 {
        if mover == BUILDER { self.chance } else { -self.chance }
    }

    pub(super) fn discounted(self, discount: f32) -> Self {
        Self { chance: discount * self.chance, ..self }
    }

    fn is_win_of(self, player: Player) -> bool {
        self.is_settled && (self.chance > 0.0) == (player == BUILDER)
    }
}

/// What a turn with so many moves leaves of a value.
pub(super) fn discount(mover: Player, moves: u32) -> f32 {
    if mover == BLOCKER { 1.0 - DISCOUNT * (1.0 + moves as f32).ln() } else { 1.0 }
}

#[derive(Clone, Copy)]
pub(in crate::attack) struct Edge {
    pub vertex: u32,
    pub prior: f32,
    pub visits: u32,
    /// As last seen.
    pub value: Value,
    /// The most that it can be, by what an attack has spent there.
    pub(super) ceiling: f32,
}

impl Edge {
    fn new(vertex: u32, prior: f32) -> Self {
        let value = Value { chance: 0.0, is_settled: false };
        Self { vertex, prior, visits: 0, value, ceiling: 1.0 }
    }
}

pub(in crate::attack) struct Node {
    pub value: Value,
    pub edges: Vec<Edge>,
    pub(super) discount: f32,
    mover: Player,
    /// The networks' own value.
    first_chance: f32,
    /// Whether the mover has lost once every edge is lost. The blocker has not, with other moves left.
    is_whole: bool,
}

/// A node in the table.
#[derive(Clone)]
pub(in crate::attack) struct Entry(pub(super) Arc<Mutex<Node>>);

impl Stored for Entry {
    fn bytes(&self) -> usize {
        const ALLOCATION_OVERHEAD: usize = 64;
        size_of::<Node>() + size_of::<[Edge; MOST_EDGES]>() + ALLOCATION_OVERHEAD
    }

    fn weigh_again(&mut self) {}

    fn work(&self) -> u32 {
        self.0.lock().visits()
    }

    fn worth(&self) -> Option<u32> {
        Some(self.0.try_lock().filter(|_| Arc::strong_count(&self.0) == 1)?.visits())
    }
}

impl Node {
    /// `priors` are those of the moves that the networks have seen, the best first.
    pub(super) fn new(mover: Player, moves: u32, chance: f32, priors: &[(u32, f32)]) -> Self {
        let (value, priors) =
            (Value { chance, is_settled: false }, &priors[..MOST_EDGES.min(priors.len())]);
        Self {
            value,
            edges: priors.iter().map(|&(vertex, prior)| Edge::new(vertex, prior)).collect(),
            discount: discount(mover, moves),
            mover,
            first_chance: chance,
            is_whole: mover == BUILDER || priors.len() == moves as usize,
        }
    }

    pub fn visits(&self) -> u32 {
        self.edges.iter().map(|edge| edge.visits).sum()
    }

    /// The edge whose value is best, less what is in doubt about it.
    pub fn best(&self) -> &Edge {
        let merits = self.edges.iter().map(|edge| (self.assured(edge), edge));
        let best = merits.reduce(|best, next| if next.0 > best.0 { next } else { best });
        best.expect("a node has edges").1
    }

    fn assured(&self, edge: &Edge) -> f32 {
        match edge.visits {
            0 => f32::MIN,
            _ if edge.value.is_settled => edge.value.seen_by(self.mover),
            visits => edge.value.seen_by(self.mover) - DOUBT / (visits as f32).sqrt(),
        }
    }

    /// The place of a move's edge, which is added if the networks have overlooked it.
    pub(super) fn place_of(&mut self, vertex: u32) -> usize {
        self.edges.iter().position(|edge| edge.vertex == vertex).unwrap_or_else(|| {
            self.edges.reserve_exact(1);
            self.edges.push(Edge::new(vertex, 0.0));
            self.edges.len() - 1
        })
    }

    /// Whether an edge needs no more visits, and has no part in the mean.
    fn is_closed(&self, edge: &Edge) -> bool {
        edge.value.is_settled && self.is_whole
    }

    /// The place of the edge to follow, by the rule known as PUCT.
    pub(super) fn most_urgent(&self) -> usize {
        let tried = self.edges.iter().filter(|edge| edge.visits > 0);
        let caution = CAUTION * tried.map(|edge| edge.prior).sum::<f32>().sqrt();
        let untried = self.value.seen_by(self.mover) - caution;
        let (reach, mut best, mut most) = (self.reach(), 0, f32::MIN);
        for (place, edge) in self.edges.iter().enumerate() {
            let value = if edge.visits > 0 { edge.value.seen_by(self.mover) } else { untried };
            let urge = value + reach * edge.prior / (1 + edge.visits) as f32;
            if urge > most && !self.is_closed(edge) {
                (best, most) = (place, urge);
            }
        }
        best
    }

    /// Takes in the value that a visit has found after an edge, and gives the node's.
    pub(super) fn note(&mut self, place: usize, value: Value) -> Value {
        let edge = &mut self.edges[place];
        let value = value.discounted(self.discount);
        edge.value = if value.chance > edge.ceiling {
            Value { chance: edge.ceiling, is_settled: false }
        } else {
            value
        };
        edge.visits += 1;
        self.value = self.mean();
        self.value
    }

    /// Each edge counts with its latest value, so that what is found by a transposition counts too. One that has turned
    /// out worse than it looked counts only for the visits that it would get now.
    fn mean(&self) -> Value {
        let (best, reach) = (self.assured(self.best()), self.reach());
        let (mut sum, mut count, mut is_open) = (self.first_chance, 1.0, false);
        let mut best_closed = f32::MIN;
        for edge in &self.edges {
            let value = edge.value.seen_by(self.mover);
            if edge.value.is_win_of(self.mover) {
                return edge.value;
            } else if self.is_closed(edge) {
                best_closed = best_closed.max(value);
            } else {
                let due =
                    if best > value { 1.0 + reach * edge.prior / (best - value) } else { f32::MAX };
                let weight = due.min(edge.visits as f32);
                (sum, count, is_open) = (sum + weight * edge.value.chance, count + weight, true);
            }
        }
        Value {
            chance: if is_open { sum / count } else { best_closed.abs() },
            is_settled: !is_open,
        }
    }

    fn reach(&self) -> f32 {
        EXPLORATION * (1.0 + self.visits() as f32).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(chance: f32) -> Value {
        Value { chance, is_settled: false }
    }

    fn with_two_moves(mover: Player, moves: u32) -> Node {
        Node::new(mover, moves, 0.5, &[(7, 0.9), (8, 0.1)])
    }

    #[test]
    fn a_move_that_turns_out_bad_soon_stops_counting() {
        let mut node = with_two_moves(BUILDER, 2);
        for (place, chance, visits) in [(0, 0.8, 5000), (1, 0.7, 500), (0, 0.2, 1)] {
            (0..visits).for_each(|_| _ = node.note(place, open(chance)));
        }
        assert_eq!((node.best().vertex, node.most_urgent()), (8, 1));
        assert!((0.6..0.7).contains(&node.value.chance), "{:?}", node.value);
    }

    #[test]
    fn the_blocker_has_lost_only_when_every_move_has() {
        for (moves, is_lost) in [(2, true), (3, false)] {
            let mut node = with_two_moves(BLOCKER, moves);
            assert!(!node.note(0, Value::of_win(BUILDER)).is_settled);
            assert_eq!(node.note(1, Value::of_win(BUILDER)).is_win_of(BUILDER), is_lost);
            // A defence that the attack has met opens it again.
            let overlooked = node.place_of(9);
            assert!(node.note(overlooked, Value::of_win(BLOCKER)).is_win_of(BLOCKER));
        }
    }

    #[test]
    fn a_win_that_the_attack_cannot_prove_is_capped() {
        let mut node = with_two_moves(BUILDER, 2);
        node.edges[0].ceiling = 0.4;
        assert!(!node.note(0, Value::of_win(BUILDER)).is_settled);
        (0..100).for_each(|_| _ = node.note(1, open(0.6)));
        assert_eq!(node.best().vertex, 8);
    }
}
