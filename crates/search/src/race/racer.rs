//! The engine for races, as one thread has it.

use std::sync::Arc;

use parking_lot::Mutex;
use posgame_kernel::dfpn::{self, Engine, Line, Node as _};
use posgame_kernel::proof_numbers::{self, Branch, Costs};
use posgame_kernel::team::{Member, Meter, Team};
use posgame_kernel::{Bits, Limit};
use posgame_model::Player;

use super::credit::Credit;
use super::node::{Entry, Node, Outcome, Table};
use super::state::{Key, State};
use super::track::Track;
use crate::outline::Outline;
use crate::searcher::{NODES_ALONE, Searcher};
use crate::shared::Shared;
use crate::techniques::dominance::Dominators;
use crate::techniques::pairing::Pairings;

/// With at most this many stones in open sets, a state is replaced by the image that stands for it.
const SYMMETRIC_STONES: u32 = 12;

/// How a branch is followed.
#[derive(PartialEq)]
pub(super) enum Way<const W: usize> {
    Move,
    /// Only the move's relaxation is searched.
    Doubt,
    /// Into the part with these free vertices.
    Part(Bits<W>),
}

pub(super) struct Racer<'a, const W: usize> {
    pub track: &'a Track<'a, W>,
    pub line: Line<'a, Key<W>, Node<W>>,
    /// For each player as the builder, a search of the plain Maker-Breaker game.
    pub relaxations: [Searcher<'a, W>; 2],
    pub credit: Credit,
    pub dominators: Dominators<W>,
    pub outline: Outline,
    pub pairings: Pairings,
}

pub(super) fn winner<const W: usize>(
    team: &mut Team<Racer<W>>,
    state: &State<W>,
) -> Result<Player, Limit> {
    let root = Branch::new(0, Costs::LEAST);
    team.solve(NODES_ALONE, |racer, nodes| {
        dfpn::within(racer, nodes, |racer| racer.descend(state.clone(), &root, Costs::UNBOUNDED))
            .solved()
    })
}

/// A move by which the mover wins, if there is one.
pub(super) fn winning_move<const W: usize>(
    team: &mut Team<Racer<W>>,
    state: &State<W>,
) -> Result<Option<u16>, Limit> {
    let leader = &mut team.leader;
    let moves = leader.track.threat(state).unwrap_or(state.free());
    let relaxes = leader.may_relax(state) && leader.credit.allows_look();
    let node = Node { is_root: true, ..leader.open(state, moves, Costs::LEAST, relaxes) };
    let is_won =
        |&choice: &u16| leader.known_winner(leader.after(state, choice)) == Some(state.clock.mover);
    if let Some(choice) = node.branches.iter().map(|branch| branch.choice).find(is_won) {
        return Ok(Some(choice));
    }
    let node = Arc::new(Mutex::new(node));
    team.solve(NODES_ALONE, |racer, nodes| {
        dfpn::within(racer, nodes, |racer| dfpn::search(racer, state, &node, 0, Costs::UNBOUNDED))
            .solved()
    })?;
    Ok(node.lock().win)
}

impl<'a, const W: usize> Racer<'a, W> {
    pub fn new(
        track: &'a Track<'a, W>,
        table: &'a Table<W>,
        relaxed: [&'a Shared<'a, W>; 2],
        meter: Meter<'a>,
    ) -> Self {
        Self {
            track,
            relaxations: relaxed.map(|shared| Searcher::new(shared, meter.sibling())),
            line: Line::new(table, meter),
            credit: Credit::FULL,
            dominators: Dominators::new(&track.boards[0]),
            outline: Outline::default(),
            pairings: Pairings::new(),
        }
    }

    fn after(&self, state: &State<W>, choice: u16) -> State<W> {
        let mut next = state.clone();
        self.track.play(&mut next, choice.into());
        next
    }

    /// Reduces a state, and returns the winner if that settles it.
    fn simplify(&self, state: &mut State<W>) -> Option<Player> {
        if let Some(winner) = self.track.reduce(state) {
            return Some(winner);
        }
        let [leads, others, _] = state.key().masks;
        if (leads | others).len() <= SYMMETRIC_STONES
            && let Some(image) = self.track.images.least(self.track.boards, state)
        {
            *state = image;
        }
        None
    }

    fn known_winner(&self, mut state: State<W>) -> Option<Player> {
        self.simplify(&mut state).or_else(|| match self.line.table.get(&state.key())? {
            Entry::Solved { lemma: winner, .. } => Some(winner),
            Entry::Open { .. } => None,
        })
    }

    /// Reduces the state that a branch leads to, and visits it.
    fn descend(&mut self, mut state: State<W>, branch: &Branch, bounds: Costs) -> Outcome<W> {
        match self.simplify(&mut state) {
            Some(winner) => Outcome::Solved(winner),
            None => dfpn::visit(self, &state, branch, bounds),
        }
    }

    fn file(&self, state: &State<W>, winner: Player, work: u32) {
        self.line.table.replace(state.key(), Entry::Solved { lemma: winner, work });
    }

    /// The winner of a node that is decided. Threads that are still in it find the same.
    fn close(&self, state: &State<W>, node: &mut Node<W>) -> Player {
        let mover = state.clock.mover;
        let winner = if node.win.is_some() { mover } else { mover.opponent() };
        node.branches = Vec::new();
        if !node.is_root {
            self.file(state, winner, node.work);
        }
        winner
    }
}

impl<'a, const W: usize> Engine<'a> for Racer<'a, W> {
    type Position = State<W>;
    type Key = Key<W>;
    type Node = Node<W>;
    type Move = Way<W>;

    fn line(&mut self) -> &mut Line<'a, Key<W>, Node<W>> {
        &mut self.line
    }

    fn key(&self, state: &State<W>) -> Key<W> {
        state.key()
    }

    fn expand(&mut self, state: &State<W>, _: Costs) -> Result<Node<W>, Outcome<W>> {
        let start = self.line.meter.nodes();
        self.line.count_node(state.side(state.clock.builder).nodes_per_look());
        let (found, work) = (self.examine(state), self.line.meter.work_since(start));
        if let Err(Outcome::Solved(winner)) = found {
            self.file(state, winner, work);
        }
        found.map(|node| Node { work, ..node })
    }

    fn settle(&mut self, state: &State<W>, node: &mut Node<W>) -> Outcome<W> {
        if node.win.is_some() || node.branches.is_empty() {
            return Outcome::Solved(self.close(state, node));
        }
        Outcome::Open(proof_numbers::costs(&node.branches, state.clock.mover))
    }

    fn choose(
        &self,
        state: &State<W>,
        node: &Node<W>,
        costs: Costs,
        bounds: Costs,
    ) -> (usize, Way<W>, Costs) {
        let (place, bounds) =
            proof_numbers::choose(&node.branches, state.clock.mover, costs, bounds);
        let choice = node.branches[place].choice;
        let way = match node.parts.get(usize::from(choice)) {
            Some(&free) => Way::Part(free),
            None if node.doubtful.has(choice.into()) => Way::Doubt,
            None => Way::Move,
        };
        (place, way, bounds)
    }

    fn follow(
        &mut self,
        state: &State<W>,
        way: &Way<W>,
        branch: &Branch,
        bounds: Costs,
    ) -> Outcome<W> {
        match *way {
            Way::Move => self.descend(self.after(state, branch.choice), branch, bounds),
            Way::Doubt => self.doubt(&self.after(state, branch.choice), branch),
            Way::Part(free) => self.descend(self.track.part(state, free), branch, bounds),
        }
    }

    fn note(
        &mut self,
        state: &State<W>,
        node: &mut Node<W>,
        (choice, way): (u16, Way<W>),
        _: u32,
        outcome: Outcome<W>,
    ) {
        match outcome {
            Outcome::Solved(winner) if winner == state.clock.mover => node.win = Some(choice),
            Outcome::Solved(_) => node.branches.retain(|branch| branch.choice != choice),
            // The relaxation's work says nothing of what the table has forgotten.
            Outcome::Open(_) if way == Way::Doubt && !node.doubtful.has(choice.into()) => {
                node.branch(choice).into_iter().for_each(|branch| branch.work = 0)
            }
            Outcome::Open(_) => {}
        }
    }
}

impl<'a, const W: usize> Member<'a> for Racer<'a, W> {
    fn meter(&self) -> &Meter<'a> {
        &self.line.meter
    }

    fn helper(&self) -> Self {
        let relaxed = self.relaxations.each_ref().map(|relaxation| relaxation.shared);
        Self::new(self.track, self.line.table, relaxed, self.meter().sibling())
    }

    fn hand_in(&mut self) {
        self.relaxations.iter_mut().for_each(Searcher::hand_in);
    }
}
