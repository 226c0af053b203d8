//! Solves a game with cycles by growing only the part of its graph that matters.
//!
//! A position is taken to be Breaker's until it is shown to be Maker's. A position of Maker's
//! waits on all of its successors. One of Breaker's waits on a single one, and moves to another
//! when that falls. Once nothing is left to examine, the successors that Breaker waits on are a
//! strategy that never lets Maker win. Maker's wins are found from the end backwards, so each has
//! a number of turns, and a strategy that lowers it cannot loop.

mod saving;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use posgame_kernel::{Budget, Limit, Technique};
use posgame_model::Player;
use rustc_hash::FxBuildHasher;

use super::board::{Board, Position, Shift, Sight};

/// How much further from the root a quiet move of Maker's counts than a threat.
const QUIET_DISTANCE: u32 = 4;
/// Ends a list of waiters.
const NOBODY: u32 = u32::MAX;
/// A node's share of the index and of the queue.
const NODE_OVERHEAD: usize = 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// Not examined, and not needed so far.
    Idle,
    Queued,
    /// Examined, and Breaker's if all that it waits on are.
    Waiting,
    /// Maker wins within this many turns.
    Won(u32),
}

struct Node<const W: usize> {
    position: Position<W>,
    state: State,
    /// Nodes near the root are examined first, so that short wins are found before long lines.
    distance: u32,
    first_waiter: u32,
}

struct Waiter {
    node: u32,
    next: u32,
}

pub(super) struct Graph<'a, const W: usize> {
    board: Board<W>,
    budget: &'a Budget<'a>,
    nodes: Vec<Node<W>>,
    index: HashTable<u32>,
    waiters: Vec<Waiter>,
    queue: BinaryHeap<(Reverse<u32>, u32)>,
}

/// A move, the least image of where it leads, and what is known of that.
struct Successor<const W: usize> {
    shift: Shift,
    position: Position<W>,
    sight: Sight,
    node: Option<u32>,
}

impl<'a, const W: usize> Graph<'a, W> {
    pub fn new(board: Board<W>, budget: &'a Budget<'a>) -> Self {
        let (nodes, waiters) = (Vec::new(), Vec::new());
        Self { board, budget, nodes, index: HashTable::new(), waiters, queue: BinaryHeap::new() }
    }

    /// If Maker wins, a number of turns that is enough.
    pub fn solve(&mut self, position: Position<W>) -> Result<Option<u32>, Limit> {
        self.budget.count_node()?;
        match self.board.sight(&position) {
            Sight::Won(turns) => return Ok(Some(turns)),
            Sight::Safe => return Ok(None),
            Sight::Open => {}
        }
        let root = self.add(self.board.least_image(position), 0);
        self.wake(root);
        loop {
            if let State::Won(turns) = self.nodes[root as usize].state {
                return Ok(Some(turns));
            }
            let Some(&(_, node)) = self.queue.peek() else { return Ok(None) };
            if node == root || self.is_needed(node) {
                // A node leaves the queue only once no limit can interrupt its examination.
                self.check_memory()?;
                let successors = self.successors(self.nodes[node as usize].position)?;
                self.queue.pop();
                self.examine(node, &successors);
            } else {
                self.queue.pop();
                self.nodes[node as usize].state = State::Idle;
            }
        }
    }

    /// A move that gets the mover what they want, in a position where there is one.
    pub fn good_shift(&mut self, position: Position<W>) -> Result<Shift, Limit> {
        let is_won = self.solve(position)?.is_some();
        let mut successors = self.successors(position)?;
        if is_won {
            let wins = successors.iter().filter_map(|next| Some((won_in(next)?, next.shift)));
            return Ok(wins.min_by_key(|&(turns, _)| turns).expect("a win has a winning move").1);
        }
        successors.sort_by(|one, other| self.compare_for_breaker(one, other));
        for next in successors {
            if self.solve(next.position)?.is_none() {
                return Ok(next.shift);
            }
        }
        unreachable!("Breaker has a good move")
    }

    /// Nothing can be forgotten, since a cycle may lead back to it.
    fn check_memory(&self) -> Result<(), Limit> {
        let bytes = self.nodes.len() * (size_of::<Node<W>>() + NODE_OVERHEAD)
            + self.waiters.len() * size_of::<Waiter>();
        // A save is a copy of it all.
        let copies = 1 + usize::from(self.budget.settings.checkpoint.is_some());
        let has_room =
            copies * bytes <= self.budget.settings.memory && self.waiters.len() < 1 << 31;
        if has_room { Ok(()) } else { Err(Limit::Memory) }
    }

    fn find(&self, position: &Position<W>) -> Option<u32> {
        let is_it = |&node: &u32| self.nodes[node as usize].position == *position;
        self.index.find(FxBuildHasher.hash_one(position), is_it).copied()
    }

    fn add(&mut self, position: Position<W>, distance: u32) -> u32 {
        self.find(&position).unwrap_or_else(|| {
            let node = self.nodes.len() as u32;
            self.nodes.push(Node { position, state: State::Idle, distance, first_waiter: NOBODY });
            let hash = |&node: &u32| FxBuildHasher.hash_one(self.nodes[node as usize].position);
            self.index.insert_unique(hash(&node), node, hash);
            node
        })
    }

    fn wake(&mut self, node: u32) {
        let Node { state, distance, .. } = &mut self.nodes[node as usize];
        if *state == State::Idle {
            *state = State::Queued;
            self.queue.push((Reverse(*distance), node));
        }
    }

    fn waiters_on(&self, node: u32) -> impl Iterator<Item = u32> {
        let first = self.waiters.get(self.nodes[node as usize].first_waiter as usize);
        std::iter::successors(first, |waiter| self.waiters.get(waiter.next as usize))
            .map(|waiter| waiter.node)
    }

    fn is_needed(&self, node: u32) -> bool {
        self.waiters_on(node).any(|waiter| self.nodes[waiter as usize].state == State::Waiting)
    }

    fn successors(&self, position: Position<W>) -> Result<Vec<Successor<W>>, Limit> {
        let successor = |shift| {
            let mut position = position.after(shift);
            let (mut sight, mut node) = (self.board.sight(&position), None);
            if sight == Sight::Open {
                position = self.board.least_image(position);
                node = self.find(&position);
                if let Some(State::Won(turns)) = node.map(|node| self.nodes[node as usize].state) {
                    sight = Sight::Won(turns);
                }
            }
            self.budget.count_node().map(|()| Successor { shift, position, sight, node })
        };
        self.board.shifts(&position).into_iter().map(successor).collect()
    }

    /// Breaker prefers a safe position, then one that is in the graph already, so that the
    /// strategy closes on itself, and then the one that leaves Maker least.
    fn compare_for_breaker(&self, one: &Successor<W>, other: &Successor<W>) -> std::cmp::Ordering {
        let is_guided = self.budget.uses(Technique::Evaluation);
        let kind =
            |next: &Successor<W>| (next.sight != Sight::Safe, won_in(next), next.node.is_none());
        let promise =
            |next: &Successor<W>| if is_guided { self.board.promise(&next.position) } else { 0.0 };
        kind(one).cmp(&kind(other)).then_with(|| promise(one).total_cmp(&promise(other)))
    }

    fn examine(&mut self, node: u32, successors: &[Successor<W>]) {
        let Node { position, distance, .. } = self.nodes[node as usize];
        self.nodes[node as usize].state = State::Waiting;
        if position.mover == Player::MAKER {
            if let Some(turns) = successors.iter().filter_map(won_in).min() {
                return self.declare_won(node, turns + 1);
            }
            for next in successors.iter().filter(|next| next.sight == Sight::Open) {
                let is_quiet = self.board.threats(&next.position).is_empty();
                self.wait(
                    node,
                    next.position,
                    distance + if is_quiet { QUIET_DISTANCE } else { 1 },
                );
            }
        } else {
            let best = successors.iter().min_by(|one, other| self.compare_for_breaker(one, other));
            match best.expect("an open position has a move") {
                Successor { sight: Sight::Safe, .. } => {}
                Successor { sight: Sight::Open, position, .. } => {
                    self.wait(node, *position, distance)
                }
                Successor { sight: Sight::Won(_), .. } => {
                    // A move that was not tried loses in one turn.
                    self.declare_won(node, successors.iter().filter_map(won_in).fold(1, u32::max));
                }
            }
        }
    }

    fn wait(&mut self, node: u32, successor: Position<W>, distance: u32) {
        let successor = self.add(successor, distance);
        let first = &mut self.nodes[successor as usize].first_waiter;
        let next = std::mem::replace(first, self.waiters.len() as u32);
        self.waiters.push(Waiter { node, next });
        self.wake(successor);
    }

    fn declare_won(&mut self, node: u32, turns: u32) {
        self.nodes[node as usize].state = State::Won(turns);
        for waiter in self.waiters_on(node).collect::<Vec<_>>() {
            let Node { position, state, .. } = &mut self.nodes[waiter as usize];
            if *state != State::Waiting {
                continue;
            }
            if position.mover == Player::MAKER {
                // Only positions of Breaker's wait on this one, so the recursion ends there.
                self.declare_won(waiter, turns + 1);
            } else {
                *state = State::Idle;
                self.wake(waiter);
            }
        }
    }
}

fn won_in<const W: usize>(successor: &Successor<W>) -> Option<u32> {
    match successor.sight {
        Sight::Won(turns) => Some(turns),
        Sight::Safe | Sight::Open => None,
    }
}
