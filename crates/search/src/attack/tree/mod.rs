//! Monte Carlo tree search. It proves nothing, but picks the builder's moves where a proof is far off.
//!
//! An attack trusts its cheapest line, and so spends its time on the networks' mistakes. Here a position's value is
//! the mean of many lines, in which mistakes cancel. It is the builder's chance to win, less a discount for
//! each turn of the blocker's, which is the larger the more moves a proof would have to answer there.

mod node;
mod play;

use std::sync::Arc;

use parking_lot::Mutex;
use posgame_kernel::{Bits, Budget, Limit, Table};
use posgame_model::Player;

use self::node::{Edge, Entry, Node, Value, discount};
use super::evaluator::Evaluator;
use super::field::{BLOCKER, BUILDER, Field, Key};
use super::pace::{Pace, Turn};
use crate::evaluation::Networks;

/// How many visits pass between looks at the limits.
const VISITS_PER_LOOK: u32 = 8;
/// Before they have learnt better, the networks take the builder's odds to be even at this log of a proof's size, and
/// their log to fall at this rate.
const EVEN_SIZE: f32 = 14.0;
const ODDS_PER_SIZE: f32 = -0.2;

/// Networks for a tree search, made from those of an attack.
pub(super) fn first_networks(of_attack: &Networks) -> Networks {
    let mut networks = of_attack.clone();
    for (side, network) in networks.0.iter_mut().enumerate() {
        network.outputs[0] = network.outputs[1 + side] * ODDS_PER_SIZE;
        network.output_bias.0[0] = (network.output_bias.0[1 + side] - EVEN_SIZE) * ODDS_PER_SIZE;
    }
    networks
}

/// The positions that have been valued, for all threads.
pub(super) type Tree<const W: usize> = Table<Key<W>, Entry>;

/// A tree, and what a thread needs to grow it from the stones on a field.
pub(super) struct TreeSearch<'s, 'a, const W: usize> {
    tree: &'s Tree<W>,
    networks: &'s Networks,
    budget: &'s Budget<'s>,
    pub field: &'s mut Field<'a, W>,
    evaluator: &'s mut Evaluator<W>,
    /// Those that it has added, and spent from the budget.
    pub nodes: u64,
}

impl<'s, 'a, const W: usize> TreeSearch<'s, 'a, W> {
    pub fn new(
        tree: &'s Tree<W>,
        networks: &'s Networks,
        budget: &'s Budget<'s>,
        field: &'s mut Field<'a, W>,
        evaluator: &'s mut Evaluator<W>,
    ) -> Self {
        Self { tree, networks, budget, field, evaluator, nodes: 0 }
    }

    /// The field's value, once its best move has had so many visits, or it has had twice as many more.
    pub fn search(&mut self, mover: Player, visits: u32) -> Result<Value, Limit> {
        let mut value = self.visit(mover);
        for _ in 0..2 * visits.div_ceil(VISITS_PER_LOOK) {
            let is_known = |node: Arc<Mutex<Node>>| node.lock().best().visits >= visits;
            if value.is_settled || self.node(mover).is_some_and(is_known) {
                break;
            }
            self.budget.check()?;
            (0..VISITS_PER_LOOK).for_each(|_| value = self.visit(mover));
        }
        Ok(value)
    }

    /// Takes in that a move of the builder's is worth no more than this.
    pub fn hear_of_ceiling(&mut self, vertex: u32, ceiling: f32) {
        self.revise(BUILDER, vertex, |edge| edge.ceiling = ceiling);
    }

    /// Takes in a move of the blocker's, whose position has had about so many visits of its own.
    pub fn hear_of_defence(&mut self, vertex: u32, visits: u32) {
        self.revise(BLOCKER, vertex, |edge| edge.visits = edge.visits.max(visits));
    }

    /// Takes in that the builder's win after a move of the blocker's is proved, and so costs no more.
    pub fn hear_of_win(&mut self, vertex: u32) {
        self.field.put(BLOCKER, vertex);
        if let Some(node) = self.node(BUILDER) {
            node.lock().value = Value::of_win(BUILDER);
        }
        self.field.lift(BLOCKER, vertex);
        self.revise(BLOCKER, vertex, |_| {});
    }

    /// Changes an edge of the field's node, and brings its value up to date.
    fn revise(&mut self, mover: Player, vertex: u32, change: impl FnOnce(&mut Edge)) {
        if self.node(mover).is_none() {
            self.open(mover);
        }
        let Some(node) = self.node(mover) else { return };
        let value = self.after(mover, vertex);
        let mut node = node.lock();
        let place = node.place_of(vertex);
        change(&mut node.edges[place]);
        node.note(place, value);
    }

    /// The field's node. It has none if its move is forced, or it is decided at sight.
    pub fn node(&self, mover: Player) -> Option<Arc<Mutex<Node>>> {
        Some(self.tree.get(&self.key(mover))?.0)
    }

    fn key(&self, mover: Player) -> Key<W> {
        self.field.key(Turn { mover, pace: Pace::Free })
    }

    /// Follows one line to a new position, and returns the value of the field after that.
    fn visit(&mut self, mover: Player) -> Value {
        let Some(node) = self.node(mover) else { return self.open(mover) };
        let place = match &*node.lock() {
            node if node.value.is_settled => return node.value,
            node => node.most_urgent(),
        };
        self.follow(mover, &node, place)
    }

    fn follow(&mut self, mover: Player, node: &Mutex<Node>, place: usize) -> Value {
        let vertex = node.lock().edges[place].vertex;
        let value = self.after(mover, vertex);
        node.lock().note(place, value)
    }

    fn after(&mut self, mover: Player, vertex: u32) -> Value {
        self.field.put(mover, vertex);
        let value = self.visit(mover.opponent());
        self.field.lift(mover, vertex);
        value
    }

    /// The value of a position that has no node, which gets one if there is a choice to make.
    fn open(&mut self, mover: Player) -> Value {
        match (self.field.threats(mover)[0], self.field.threats(mover.opponent())) {
            (Some(_), _) => return Value::of_win(mover),
            (_, [_, Some(_)]) => return Value::of_win(mover.opponent()),
            (_, [Some((_, forced)), _]) => {
                return self.after(mover, forced).discounted(discount(mover, 1));
            }
            _ if self.field.free.is_empty() => return Value::of_win(BLOCKER),
            _ if self.field.run(mover).is_some() => return Value::of_win(mover),
            _ => {}
        }
        let moves = self.moves(mover);
        if moves.is_empty() {
            return Value::of_win(BUILDER);
        }
        let (chance, priors) = self.evaluator.chances(self.networks, self.field, mover, moves);
        if priors.is_empty() {
            return Value::of_win(BLOCKER);
        }
        let node = Node::new(mover, moves.len(), chance, &priors);
        let value = node.value;
        self.tree.add(self.key(mover), Entry(Arc::new(Mutex::new(node))));
        self.nodes += 1;
        self.budget.spend(1);
        value
    }

    /// The distinct moves, without the blocker's that seem to lose to a run. Nobody may have a threat.
    fn moves(&mut self, mover: Player) -> Bits<W> {
        let (symmetries, field) = (&self.field.ground.symmetries, &mut *self.field);
        let mut moves = field.free;
        if let Some(run) = (mover == BLOCKER).then(|| field.run(BUILDER)).flatten() {
            // A move can spoil it from within, or by a threat that the run's replies help to make.
            moves = run.zone;
            field.each_within(BLOCKER, 2 + run.replies.len().min(2) as u8, |id| {
                let rest = field.rest(BLOCKER, id) - run.replies;
                moves |= if rest.len() <= 2 { rest } else { Bits::EMPTY };
            });
            for defence in moves.iter() {
                field.put(BLOCKER, defence);
                if field.threats(BLOCKER)[0].is_none() && field.run(BUILDER).is_some() {
                    moves = moves.without(defence);
                }
                field.lift(BLOCKER, defence);
            }
        }
        symmetries.representatives(&symmetries.fixing(&field.stones), moves)
    }
}
