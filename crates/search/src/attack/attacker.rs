//! The engine for attacks, as one thread has it.

use std::sync::Arc;
use std::sync::atomic::AtomicU16;

use fastrand::Rng;
use parking_lot::RwLock;
use posgame_kernel::dfpn::{self, Engine, Line, Node as _};
use posgame_kernel::journal::Journal;
use posgame_kernel::team::{Member, Meter};
use posgame_kernel::{Bits, Budget, Table};
use posgame_model::Player;
use rustc_hash::FxHashMap;

use super::book::Book;
use super::card::Card;
use super::deck::Piles;
use super::evaluator::Evaluator;
use super::field::{BLOCKER, BUILDER, Field, Ground, Key};
use super::library::Library;
use super::node::{
    Bounds, Branch, Entry, FAILED, HOPELESS, Node, Outcome, PASS, Progress, SECOND_PASS, Win,
    branch, vertex_of,
};
use super::pace::{Pace, Turn};
use super::practice::Practice;
use super::toll::Toll;
use super::tree::Tree;
use crate::evaluation::Networks;
use crate::report::{Method, Verdict};

/// How many nodes pass between looks at the limits and the other threads.
const NODES_PER_LOOK: u64 = 8;

/// So many stones from the root on are the opening of a search.
const OPENING_STONES: u32 = 10;

/// What the threads have in common.
pub(super) struct Shared<'a, const W: usize> {
    pub ground: &'a Ground<W>,
    pub budget: &'a Budget<'a>,
    pub networks: &'a Networks,
    /// Those that practice has made of them, and its rounds so far. In a race they are the tree search's, and
    /// otherwise they take the place of the others.
    pub learned: RwLock<Option<Networks>>,
    pub rounds: AtomicU16,
    pub table: Table<Key<W>, Entry<W>>,
    pub piles: Piles<W>,
    pub library: Option<&'a Library<W>>,
    pub tree: Option<Tree<W>>,
    pub book: Arc<Book<W>>,
    /// A search for a proof has them. One whose costs are read as forecasts has not.
    pub has_tolls: bool,
}

impl<'a, const W: usize> Shared<'a, W> {
    pub fn new(
        ground: &'a Ground<W>,
        budget: &'a Budget<'a>,
        networks: &'a Networks,
        bytes: usize,
    ) -> Self {
        let table = Table::new(table_bytes(bytes));
        let (learned, rounds, piles, book) = Default::default();
        Self {
            ground,
            budget,
            networks,
            learned,
            rounds,
            table,
            piles,
            library: None,
            tree: None,
            book,
            has_tolls: false,
        }
    }

    /// Leaves the table what it would have with so many bytes. No thread may be searching.
    pub fn set_table_share(&self, bytes: usize) {
        self.table.resize(table_bytes(bytes));
    }

    /// For one game of practice, which has a table of its own.
    pub fn for_a_game<'g>(&self, networks: &'g Networks, bytes: usize) -> Shared<'g, W>
    where
        'a: 'g,
    {
        let own = Shared::new(self.ground, self.budget, networks, bytes);
        Shared { library: self.library, book: self.book.clone(), ..own }
    }

    /// Says at once where there can be none, which leaves its code out of the build.
    #[inline(always)]
    pub fn library(&self) -> Option<&'a Library<W>> {
        self.library.filter(|_| Library::<W>::IS_BUILT)
    }

    /// The same for the tree of a race that practises.
    #[inline(always)]
    pub fn tree(&self) -> Option<&Tree<W>> {
        self.tree.as_ref().filter(|_| Practice::is_built(W))
    }

    pub fn is_advised(&self) -> bool {
        self.tree().is_some() && self.learned.read().is_some()
    }
}

/// The rest is for the cards, the threads and the allocator, whose gaps add a third in a long run.
fn table_bytes(share: usize) -> usize {
    share / 3 * 2
}

type Oracle<'a, const W: usize> = dyn FnMut([Bits<W>; 2], Bits<W>) -> Option<u32> + Send + 'a;

pub(super) struct Attacker<'a, const W: usize> {
    pub shared: &'a Shared<'a, W>,
    pub field: Field<'a, W>,
    pub journal: Journal,
    pub evaluator: Evaluator<W>,
    /// Blurs the builder's choices while the networks are fitted.
    pub noise: Option<Rng>,
    /// Gives the builder's move for the stones and the free vertices, if the win is known already.
    pub oracle: Option<&'a mut Oracle<'a, W>>,
    line: Line<'a, Key<W>, Node<W>>,
}

impl<'a, const W: usize> Attacker<'a, W> {
    pub fn leader(shared: &'a Shared<'a, W>) -> Self {
        let Shared { budget, .. } = shared;
        Self::new(
            shared,
            Meter::new(budget, budget.settings.threads),
            Journal::new(budget.archive.as_ref()),
        )
    }

    pub fn new(shared: &'a Shared<'a, W>, meter: Meter<'a>, journal: Journal) -> Self {
        Self {
            shared,
            field: Field::new(shared.ground, [Bits::EMPTY; 2]),
            journal,
            evaluator: Evaluator::default(),
            noise: None,
            oracle: None,
            line: Line::new(&shared.table, meter),
        }
    }

    /// Searches the field until it is won or hopeless, a limit is reached, or `nodes` more are spent.
    pub fn solve(&mut self, turn: Turn, nodes: u64) -> Outcome<W> {
        self.evaluator.has_openings = self.shared.book.has_openings() || self.shared.is_advised();
        let bounds = Bounds { low: 0.0, high: HOPELESS, until: u64::MAX };
        dfpn::within(self, nodes, |attacker| attacker.descend(turn, &branch(0, 1.0), bounds))
    }

    /// The answer that a win at the root gives. `builder` is the game's name for the winner.
    pub fn verdict(
        &mut self,
        builder: Player,
        card: &Card<W>,
        symmetries: Vec<Vec<u32>>,
    ) -> Verdict {
        let proof = card.record(self.shared.ground, &mut self.journal);
        // A checkpoint may have brought motions too.
        let listed = self.shared.ground.symmetries.permutations().len();
        Verdict {
            winner: builder,
            first: card.first,
            method: Method::Attack,
            proof,
            motions: if self.shared.ground.is_strong { 0 } else { symmetries.len() - listed },
            symmetries,
            after_moves: None,
        }
    }

    /// The cost of the open lines that the builder favours, without their tolls.
    pub fn forecast(
        &mut self,
        turn: Turn,
        via: &Branch,
        known: &mut FxHashMap<Key<W>, f32>,
    ) -> f32 {
        let (mover, key) = (turn.mover, self.field.key(turn));
        if let Some(&cost) = known.get(&key) {
            return cost;
        }
        let branches = match (self.field.threats(mover.opponent())[0], self.shared.table.get(&key))
        {
            (Some((_, reply)), _) if self.field.threats(mover)[0].is_none() => {
                vec![Branch { choice: reply as u16, ..*via }]
            }
            (_, Some(Entry::Open { node, .. })) if mover == BUILDER => {
                Vec::from_iter(node.lock().favourite().copied())
            }
            (_, Some(Entry::Open { node, .. })) => node.lock().branches.clone(),
            _ => return via.costs.cost,
        };
        let mut cost = 0.0;
        for branch in &branches {
            cost += if branch.is_tried && branch.costs.cost < HOPELESS {
                vertex_of(branch).into_iter().for_each(|vertex| self.field.put(mover, vertex));
                let own = self.forecast(self.turn_after(turn, branch.choice), branch, known);
                vertex_of(branch).into_iter().for_each(|vertex| self.field.lift(mover, vertex));
                own.min(branch.costs.cost)
            } else {
                branch.costs.cost
            };
        }
        known.insert(key, cost);
        cost
    }

    pub fn is_at_root(&self) -> bool {
        self.line.depth() == 0
    }

    fn is_past_opening(&self) -> bool {
        let [own, others] = self.field.stones;
        self.evaluator.has_openings || (own | others).len() >= OPENING_STONES
    }

    fn turn_after(&self, Turn { mover, pace }: Turn, choice: u16) -> Turn {
        let pace = match choice {
            PASS if self.shared.ground.is_race() => Pace::Sharp,
            SECOND_PASS => Pace::Brisk,
            _ => pace,
        };
        Turn { mover: mover.opponent(), pace }
    }

    /// Plays the forced moves, which need no nodes.
    fn descend(&mut self, turn: Turn, via: &Branch, bounds: Bounds) -> Outcome<W> {
        let (ground, mover) = (self.shared.ground, turn.mover);
        let next = Turn { mover: mover.opponent(), ..turn };
        match (mover, self.field.threats(mover)[0], self.field.threats(next.mover)) {
            (BUILDER, Some(threat), _) => {
                Win::at_once(Card::threat(ground, &mut self.journal, threat))
            }
            (BLOCKER, Some(_), _) | (BUILDER, _, [_, Some(_)]) => Outcome::Open(FAILED),
            (BUILDER, _, [Some((_, block)), _]) => self.after(block, next, via, bounds),
            (BLOCKER, _, [Some(threat), _]) => {
                lifted(self.after(threat.1, next, via, bounds), |card| {
                    card.beside_threat(ground, threat)
                })
            }
            _ => dfpn::visit(self, &turn, via, bounds),
        }
    }

    /// Searches the position after a move. A win includes the move if it is the builder's.
    fn after(&mut self, vertex: u32, next: Turn, via: &Branch, bounds: Bounds) -> Outcome<W> {
        let mover = next.mover.opponent();
        self.field.put(mover, vertex);
        let outcome = self.descend(next, via, bounds);
        self.field.lift(mover, vertex);
        match mover {
            BUILDER => lifted(outcome, |card| card.after_if_needed(&self.field, vertex)),
            BLOCKER => outcome,
        }
    }
}

fn lifted<const W: usize>(
    outcome: Outcome<W>,
    lift: impl FnOnce(Card<W>) -> Card<W>,
) -> Outcome<W> {
    outcome.map(|Win { card, size }| Win { card: Arc::new(lift(Arc::unwrap_or_clone(card))), size })
}

/// The stones of a position are on the field.
impl<'a, const W: usize> Engine<'a> for Attacker<'a, W> {
    type Position = Turn;
    type Key = Key<W>;
    type Node = Node<W>;
    type Move = ();

    fn line(&mut self) -> &mut Line<'a, Key<W>, Node<W>> {
        &mut self.line
    }

    fn key(&self, &turn: &Turn) -> Key<W> {
        self.field.key(turn)
    }

    fn expand(&mut self, &turn: &Turn, _: Progress) -> Result<Node<W>, Outcome<W>> {
        self.line.count_node(NODES_PER_LOOK);
        self.examine(turn).map(|node| node.on(self.shared.ground))
    }

    fn settle(&mut self, turn: &Turn, node: &mut Node<W>) -> Outcome<W> {
        if node.win.is_none() {
            self.look_again(*turn, node);
            self.advise(*turn, node);
        }
        if turn.mover == BLOCKER && node.win.is_none() && node.branches.is_empty() {
            self.conclude(node);
        }
        match node.win.clone() {
            Some(card) => Outcome::Solved(Win { card, size: node.size() }),
            None => Outcome::Open(node.progress(turn.mover)),
        }
    }

    fn choose(
        &self,
        turn: &Turn,
        node: &Node<W>,
        progress: Progress,
        bounds: Bounds,
    ) -> (usize, (), Bounds) {
        let (place, bounds) =
            node.choose(turn.mover, progress.cost, bounds, self.line.meter.nodes());
        (place, (), bounds)
    }

    fn follow(&mut self, &turn: &Turn, (): &(), via: &Branch, bounds: Bounds) -> Outcome<W> {
        let next = self.turn_after(turn, via.choice);
        let Some(vertex) = vertex_of(via) else { return self.descend(next, via, bounds) };
        if turn.mover == BLOCKER || !self.shared.has_tolls {
            return self.after(vertex, next, via, bounds);
        }
        let toll = Toll::of(via, self.is_past_opening());
        match self.after(vertex, next, via, toll.before(bounds)) {
            Outcome::Open(progress) => Outcome::Open(toll.charged(progress)),
            won => won,
        }
    }

    fn note(
        &mut self,
        &turn: &Turn,
        node: &mut Node<W>,
        (choice, ()): (u16, ()),
        work: u32,
        outcome: Outcome<W>,
    ) {
        self.report(turn, node, choice, matches!(outcome, Outcome::Solved(_)));
        // Transpositions count a position many times, and a size beyond the work would hide waste.
        let most_size = node.branch(choice).map_or(work, |branch| branch.work) as f32 + 1.0;
        if let Outcome::Solved(Win { card, size }) = outcome {
            return self.close_branch(turn, node, choice, card, size.min(most_size));
        }
        if let Some(Branch { costs, .. }) = node.branch(choice) {
            costs.done = costs.done.min(most_size);
        }
        if choice >= SECOND_PASS && turn.pace == Pace::Free && self.shared.ground.is_race() {
            node.review_pass(choice);
        }
    }
}

impl<'a, const W: usize> Member<'a> for Attacker<'a, W> {
    fn meter(&self) -> &Meter<'a> {
        &self.line.meter
    }

    fn helper(&self) -> Self {
        Self::new(self.shared, self.meter().sibling(), Journal::new(self.journal.archive()))
    }

    fn hand_in(&mut self) {
        self.journal.flush();
    }
}
