//! One thread's depth-first proof-number search.

mod expand;
mod leaves;
mod outside;
mod settle;

use std::sync::atomic::Ordering::Relaxed;

use posgame_model::Player;

pub(crate) use self::outside::News;
use crate::Technique;
use crate::board::{Board, SetId};
use crate::branch::{self, Branch, Costs};
use crate::evaluation::Evaluator;
use crate::evaluation::network::Activations;
use crate::fitting::Notebook;
use crate::node::Kind;
use crate::outline::Outline;
use crate::position::{Key, Position};
use crate::proof::{Journal, Lemma, Prover};
use crate::shared::Shared;
use crate::table::{Entry, SharedNode};
use crate::techniques::cards::{self, Hand};
use crate::techniques::components;
use crate::techniques::dominance::Dominators;
use crate::techniques::pairing::{Pairings, Purse};
use crate::techniques::reductions::{Reduction, reduce};
use crate::techniques::threats::Threats;

/// How a visit to a position ended.
pub(crate) enum Outcome<const W: usize> {
    Solved(Lemma<W>),
    Open(Costs),
}

/// A node on the way from the root to where the thread is.
struct Frame<const W: usize> {
    key: Key<W>,
    node: SharedNode<W>,
    choice: u16,
}

pub(crate) struct Worker<'a, const W: usize> {
    pub shared: &'a Shared<'a, W>,
    pub prover: Prover<'a, W>,
    dominators: Dominators<W>,
    outline: Outline,
    threats: Threats,
    pairings: Pairings,
    /// For each player to move.
    purses: [[Purse; leaves::PURSES]; 2],
    hand: Hand<W>,
    evaluator: Evaluator<W>,
    /// The reductions made along `path`.
    trail: Vec<Reduction>,
    path: Vec<Frame<W>>,
    /// The search returns until `path` is shorter than this.
    unwind_below: usize,
    nodes: u64,
    nodes_reported: u64,
    /// The node count at which to return, solved or not.
    pause_at: u64,
    /// Collects solved positions to fit the evaluation to.
    pub notebook: Option<Notebook<W>>,
}

impl<'a, const W: usize> Worker<'a, W> {
    pub fn new(shared: &'a Shared<'a, W>) -> Self {
        let board = shared.board;
        Self {
            shared,
            prover: Prover { board, journal: Journal::new(shared.archive) },
            dominators: Dominators::new(board),
            outline: Outline::default(),
            threats: Threats::default(),
            pairings: Pairings::new(),
            purses: [[Purse::FULL; leaves::PURSES]; 2],
            hand: Hand::default(),
            evaluator: Evaluator::new(board),
            trail: Vec::new(),
            path: Vec::new(),
            unwind_below: usize::MAX,
            nodes: 0,
            nodes_reported: 0,
            pause_at: 0,
            notebook: None,
        }
    }

    /// About the most memory that a worker holds: its network's activations, and a line of play.
    pub fn working_bytes(board: &Board<W>) -> usize {
        let (vertices, sets) = (board.vertex_count(), board.set_count());
        let frame = 1024 + 256 * W + size_of::<SetId>() * sets;
        Activations::bytes(vertices, sets) + 8 * board.incidences() + vertices.min(64) * frame
    }

    /// Searches until the position is solved, a limit is reached, another
    /// thread has finished, or about `nodes` more nodes are spent.
    pub fn solve(&mut self, position: &Position<W>, nodes: u64) -> Outcome<W> {
        self.pause_at = self.nodes.saturating_add(nodes);
        self.unwind_below = usize::MAX;
        let outcome =
            self.descend(position.clone(), &Branch::new(0, Costs::LEAST), Costs::UNBOUNDED);
        self.report_nodes();
        outcome
    }

    /// Reduces the position that a branch leads to, and visits it.
    fn descend(&mut self, mut position: Position<W>, branch: &Branch, bounds: Costs) -> Outcome<W> {
        let start = self.trail.len();
        let ended = reduce(&mut self.prover, &mut self.dominators, &mut position, &mut self.trail);
        let outcome = match ended {
            Some(lemma) => Outcome::Solved(lemma),
            None => self.visit(&position, branch, bounds),
        };
        let reductions = self.trail.drain(start..).rev();
        match outcome {
            Outcome::Solved(lemma) => Outcome::Solved(
                reductions.fold(lemma, |lemma, reduction| reduction.lift(&mut self.prover, lemma)),
            ),
            open => open,
        }
    }

    /// Searches a reduced position until it is solved or one of its costs reaches its bound.
    fn visit(&mut self, position: &Position<W>, via: &Branch, mut bounds: Costs) -> Outcome<W> {
        let mover = position.key.mover;
        let known = self.shared.table.get(&position.key);
        // A position that the table forgot gets twice the work that it had, or
        // in a small table two branches could evict each other for ever.
        let stay_until = self.nodes + if known.is_none() { 2 * u64::from(via.work) } else { 0 };
        let shared_node = match known.unwrap_or_else(|| self.expand(position, via.costs)) {
            Entry::Solved { lemma, .. } => return Outcome::Solved(lemma),
            Entry::Open { node, .. } => node,
        };

        let mut node = shared_node.lock();
        loop {
            // 1. Stop if what is known decides the position.
            if let Some(lemma) = self.settle(position, &mut node) {
                return Outcome::Solved(lemma);
            }

            // 2. Return if the work is better spent higher up.
            let costs = branch::costs(&node.branches, mover);
            if self.path.len() >= self.unwind_below {
                return Outcome::Open(costs);
            }
            self.unwind_below = usize::MAX;
            if costs.reach(bounds) {
                if self.nodes >= stay_until {
                    return Outcome::Open(costs);
                }
                bounds = costs.doubled();
            }

            // 3. Search the most promising branch.
            let (branch, inner_bounds) = branch::enter(&mut node.branches, mover, costs, bounds);
            let part = match &node.kind {
                Kind::Parts { parts, .. } => Some(parts[usize::from(branch.choice)]),
                _ => None,
            };
            drop(node);
            let next = match part {
                Some(free) => components::part(self.shared.board, position, free),
                None => position.after(self.shared.board, branch.choice.into()),
            };
            let before = self.nodes;
            self.path.push(Frame {
                key: position.key,
                node: shared_node.clone(),
                choice: branch.choice,
            });
            let outcome = self.descend(next, &branch, inner_bounds);
            self.path.pop();

            // 4. Note what it found.
            let work = u32::try_from(self.nodes - before).unwrap_or(u32::MAX);
            node = shared_node.lock();
            node.work = node.work.saturating_add(work);
            if let Some(branch) = node.branch(branch.choice) {
                branch.busy = branch.busy.saturating_sub(1);
                branch.work = branch.work.saturating_add(work);
                if let Outcome::Open(costs) = outcome {
                    branch.costs = costs;
                }
            }
            if let Outcome::Solved(lemma) = outcome {
                self.close_branch(position, &mut node, branch.choice, lemma);
            }
        }
    }

    /// Counts a node, and now and then looks whether to go on. No node may be locked.
    fn count_node(&mut self, position: &Position<W>) {
        self.nodes += 1;
        // A node of a dense board can take milliseconds.
        let interval = if position.sets.len() > 1000 { 1 } else { 8 };
        if self.nodes - self.nodes_reported < interval && self.nodes < self.pause_at {
            return;
        }
        self.report_nodes();
        let budget = self.shared.budget;
        if self.nodes >= self.pause_at
            || self.shared.finished.load(Relaxed)
            || budget.exhausted().is_some()
        {
            self.unwind_below = 0;
        } else if self.shared.threads > 1 {
            // Another thread may have closed a branch that this one is in.
            self.unwind_to(|frame| {
                frame.node.try_lock().is_some_and(|mut node| node.branch(frame.choice).is_none())
            });
        }
    }

    fn report_nodes(&mut self) {
        self.shared.budget.spend(self.nodes - self.nodes_reported);
        self.nodes_reported = self.nodes;
    }

    /// Makes the search return to the highest frame that has this property.
    fn unwind_to(&mut self, property: impl Fn(&Frame<W>) -> bool) {
        if let Some(depth) = self.path.iter().position(property) {
            self.unwind_below = self.unwind_below.min(depth + 1);
        }
    }

    /// Takes up the new cards. One that wins a position higher up ends all work below it.
    fn draw_cards(&mut self) {
        if !self.shared.board.uses(Technique::Cards) {
            return;
        }
        let new = self.hand.draw(&self.shared.deck);
        let wins = |frame: &Frame<W>| {
            frame.key.mover == Player::MAKER
                && new.iter().any(|card| cards::fits(card.needs, card.zone, &frame.key))
        };
        if !new.is_empty()
            && let Some(depth) = self.path.iter().position(wins)
        {
            self.unwind_below = self.unwind_below.min(depth + 1);
        }
    }
}
