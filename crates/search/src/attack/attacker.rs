//! One thread's search of an attack.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fastrand::Rng;
use parking_lot::Mutex;

use super::card::Card;
use super::deck::Deck;
use super::field::{BLOCKER, BUILDER, Field, Ground, Key};
use super::guide::Guide;
use super::node::{Bounds, Entry, HOPELESS, Node, PASS, SECOND_PASS};
use super::pace::{Pace, Turn};
use crate::bits::Bits;
use crate::evaluation::Networks;
use crate::proof::Journal;
use crate::shared::Budget;
use crate::store::Store;

/// How many nodes pass between looks at the limits and the other threads.
const NODES_PER_LOOK: u64 = 8;

/// What the threads have in common.
pub(super) struct Camp<'a, const W: usize> {
    pub ground: &'a Ground<W>,
    pub budget: &'a Budget<'a>,
    pub networks: &'a Networks,
    pub table: Store<Key<W>, Entry<W>>,
    pub deck: Deck<W>,
    /// Set when one thread has returned from the root.
    pub finished: AtomicBool,
}

pub(super) enum Outcome<const W: usize> {
    Won { card: Arc<Card<W>>, size: f32 },
    Open { cost: f32, done: f32 },
}

impl<const W: usize> Outcome<W> {
    pub const FAILED: Self = Self::Open { cost: HOPELESS, done: 0.0 };

    pub fn won(card: Card<W>) -> Self {
        Self::Won { card: Arc::new(card), size: 0.0 }
    }

    fn lifted(self, lift: impl FnOnce(Card<W>) -> Card<W>) -> Self {
        match self {
            Self::Won { card, size } => {
                Self::Won { card: Arc::new(lift(Arc::unwrap_or_clone(card))), size }
            }
            open => open,
        }
    }
}

pub(super) struct Attacker<'a, const W: usize> {
    pub camp: &'a Camp<'a, W>,
    pub field: Field<'a, W>,
    pub journal: Journal<'a>,
    pub guide: Guide<W>,
    /// Blurs the builder's choices while the networks are fitted.
    pub noise: Option<Rng>,
    path: Vec<(Arc<Mutex<Node<W>>>, u16)>,
    /// The search returns until `path` is shorter than this.
    unwind_below: usize,
    nodes: u64,
    nodes_reported: u64,
    pause_at: u64,
}

impl<'a, const W: usize> Attacker<'a, W> {
    pub fn new(camp: &'a Camp<'a, W>) -> Self {
        Self {
            camp,
            field: Field::new(camp.ground, [Bits::EMPTY; 2]),
            journal: Journal::new(camp.budget.archive),
            guide: Guide::default(),
            noise: None,
            path: Vec::new(),
            unwind_below: usize::MAX,
            nodes: 0,
            nodes_reported: 0,
            pause_at: 0,
        }
    }

    /// Searches the field until it is won or hopeless, a limit is reached, or `nodes` more are spent.
    pub fn solve(&mut self, turn: Turn, nodes: u64) -> Outcome<W> {
        self.pause_at = self.nodes.saturating_add(nodes);
        self.unwind_below = usize::MAX;
        let outcome = self.descend(turn, Bounds { low: 0.0, high: HOPELESS, until: u64::MAX });
        self.report_nodes();
        outcome
    }

    /// Plays the forced moves, which need no nodes.
    fn descend(&mut self, turn: Turn, bounds: Bounds) -> Outcome<W> {
        let (ground, mover) = (self.camp.ground, turn.mover);
        let next = Turn { mover: mover.opponent(), ..turn };
        match (mover, self.field.threats(mover)[0], self.field.threats(next.mover)) {
            (BUILDER, Some(threat), _) => {
                Outcome::won(Card::threat(ground, &mut self.journal, threat))
            }
            (BLOCKER, Some(_), _) | (BUILDER, _, [_, Some(_)]) => Outcome::FAILED,
            (BUILDER, _, [Some((_, block)), _]) => self.after(block, next, bounds),
            (BLOCKER, _, [Some(threat), _]) => {
                self.after(threat.1, next, bounds).lifted(|card| card.beside_threat(ground, threat))
            }
            _ => self.visit(turn, bounds),
        }
    }

    fn follow(&mut self, Turn { mover, pace }: Turn, choice: u16, bounds: Bounds) -> Outcome<W> {
        let next = |pace| Turn { mover: mover.opponent(), pace };
        match choice {
            PASS if self.camp.ground.is_race() => self.descend(next(Pace::Sharp), bounds),
            PASS => self.descend(next(pace), bounds),
            SECOND_PASS => self.descend(next(Pace::Brisk), bounds),
            _ => self.after(choice.into(), next(pace), bounds),
        }
    }

    /// Searches the position after a move. A win includes the move if it is the builder's.
    fn after(&mut self, vertex: u32, next: Turn, bounds: Bounds) -> Outcome<W> {
        let mover = next.mover.opponent();
        self.field.put(mover, vertex);
        let outcome = self.descend(next, bounds);
        self.field.lift(mover, vertex);
        match mover {
            BUILDER => outcome.lifted(|card| card.after_if_needed(&self.field, vertex)),
            BLOCKER => outcome,
        }
    }

    fn visit(&mut self, turn: Turn, bounds: Bounds) -> Outcome<W> {
        let (key, mover) = (self.field.key(turn), turn.mover);
        let shared = match self.camp.table.get(&key) {
            Some(entry) => entry.node,
            None => {
                self.count_node();
                match self.expand(turn) {
                    Ok(node) => self.camp.table.add(key, Entry::new(self.camp.ground, node)).node,
                    Err(outcome) => return outcome,
                }
            }
        };
        let mut node = shared.lock();
        loop {
            // 1. Stop if it is won, or the work is better spent higher up.
            if mover == BLOCKER && node.win.is_none() && node.branches.is_empty() {
                self.conclude(&mut node);
            }
            if let Some(card) = node.win.clone() {
                return Outcome::Won { card, size: node.size() };
            }
            let (cost, done) = node.progress(mover);
            if self.path.len() >= self.unwind_below {
                return Outcome::Open { cost, done };
            }
            self.unwind_below = usize::MAX;
            if cost >= bounds.high || cost < bounds.low || self.nodes > bounds.until {
                return Outcome::Open { cost, done };
            }

            // 2. Search a branch.
            let (choice, inner) = node.enter(mover, cost, bounds, self.nodes);
            drop(node);
            let before = self.nodes;
            self.path.push((shared.clone(), choice));
            let outcome = self.follow(turn, choice, inner);
            self.path.pop();

            // 3. Note what it found.
            node = shared.lock();
            let work = u32::try_from(self.nodes - before).unwrap_or(u32::MAX);
            node.work = node.work.saturating_add(work);
            // Transpositions count a position many times, and a size beyond the work would hide waste.
            let earlier_work = node.branch(choice).map_or(0, |branch| branch.work);
            let most_size = earlier_work.saturating_add(work) as f32 + 1.0;
            match outcome {
                Outcome::Won { card, size } => {
                    self.close_branch(turn, &mut node, choice, card, size.min(most_size))
                }
                Outcome::Open { cost, done } => {
                    if let Some(branch) = node.branch(choice) {
                        (branch.cost, branch.done, branch.is_tried) =
                            (cost, done.min(most_size), true);
                        branch.busy = branch.busy.saturating_sub(1);
                        branch.work = branch.work.saturating_add(work);
                    }
                    if choice >= SECOND_PASS
                        && turn.pace == Pace::Free
                        && self.camp.ground.is_race()
                    {
                        node.review_pass(choice);
                    }
                }
            }
        }
    }

    /// Counts a node, and now and then looks whether to go on. No node may be locked.
    fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes - self.nodes_reported < NODES_PER_LOOK && self.nodes < self.pause_at {
            return;
        }
        self.report_nodes();
        let Camp { budget, finished, .. } = self.camp;
        let is_over = self.nodes >= self.pause_at || finished.load(Relaxed);
        // Another thread may have closed a branch that this one is in.
        let is_closed = |(node, choice): &(Arc<Mutex<Node<W>>>, u16)| {
            node.try_lock().is_some_and(|mut node| node.branch(*choice).is_none())
        };
        if is_over || budget.exhausted().is_some() {
            self.unwind_below = 0;
        } else if let Some(depth) = self.path.iter().position(is_closed) {
            self.unwind_below = self.unwind_below.min(depth + 1);
        }
    }

    fn report_nodes(&mut self) {
        self.camp.budget.spend(self.nodes - self.nodes_reported);
        self.nodes_reported = self.nodes;
    }
}
