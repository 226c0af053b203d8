//! Depth-first proof-number search for races.

use posgame_model::Player;

use super::memory::{Known, Memory, Node};
use super::state::{Key, State, Track};
use crate::Limit;
use crate::branch::{self, Branch, Costs};
use crate::outline::Outline;
use crate::position::Position;
use crate::shared::Budget;
use crate::techniques::dominance::Dominators;
use crate::techniques::pairing::Pairings;
use crate::worker::Worker;

/// With at most this many stones in open sets, a state is replaced by its least image.
const SYMMETRIC_STONES: u32 = 8;

pub(super) enum Progress {
    Won(Player),
    Open(Costs),
}

pub(super) struct Racer<'a, const W: usize> {
    pub track: &'a Track<'a, W>,
    pub budget: &'a Budget<'a>,
    pub memory: Memory<W>,
    /// For each player as the builder, a search of the plain Maker-Breaker game.
    pub relaxations: [Worker<'a, W>; 2],
    pub dominators: Dominators<W>,
    pub outline: Outline,
    pub pairings: Pairings,
}

impl<const W: usize> Racer<'_, W> {
    pub fn winner(&mut self, state: &State<W>) -> Result<Player, Limit> {
        loop {
            if let Progress::Won(winner) = self.visit(state.clone(), 0, Costs::UNBOUNDED)? {
                return Ok(winner);
            }
        }
    }

    /// A move by which the mover wins, who must be the winner.
    pub fn winning_move(&mut self, state: &State<W>) -> Result<Option<u32>, Limit> {
        let moves = self.track.threat(state).unwrap_or(state.free());
        let mut node = self.open(state, moves, Costs::LEAST);
        for &Branch { choice, .. } in &node.branches {
            let mut next = self.after(state, choice);
            let known = self.simplify(&mut next).or_else(|| self.memory.winner(&next.key()));
            if known == Some(state.clock.mover) {
                return Ok(Some(choice.into()));
            }
        }
        Ok(match self.search(state, &mut node, 0, Costs::UNBOUNDED)? {
            Ok(choice) => choice.map(u32::from),
            Err(_) => None,
        })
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
        let Key { masks, clock } = state.key();
        if (masks[0] | masks[1]).len() > SYMMETRIC_STONES {
            return None;
        }
        let (masks, _) = self.track.symmetries.least_image(masks)?;
        *state = self.track.state(Key { masks, clock }, Position::new);
        self.track.reduce(state)
    }

    /// Searches until the state is solved or one of its costs reaches its bound.
    fn visit(
        &mut self,
        mut state: State<W>,
        earlier_work: u32,
        bounds: Costs,
    ) -> Result<Progress, Limit> {
        if let Some(winner) = self.simplify(&mut state).or_else(|| self.memory.winner(&state.key()))
        {
            return Ok(Progress::Won(winner));
        }
        let (key, mover, start) = (state.key(), state.clock.mover, self.budget.nodes());
        // As in the main search, a forgotten state gets twice the work that it had.
        let (known, work, stay_until) = match self.memory.take(&key) {
            Some((known, work)) => (known, work, 0),
            None => (self.expand(&state)?, 0, start + 2 * u64::from(earlier_work)),
        };
        let (known, progress) = match known {
            Known::Won(winner) => (known, Ok(Progress::Won(winner))),
            Known::Open(mut node) => match self.search(&state, &mut node, stay_until, bounds) {
                Ok(Ok(choice)) => {
                    let winner = if choice.is_some() { mover } else { mover.opponent() };
                    (Known::Won(winner), Ok(Progress::Won(winner)))
                }
                Ok(Err(costs)) => (Known::Open(node), Ok(Progress::Open(costs))),
                // After a pause the search goes on from here.
                Err(limit) => {
                    node.branches.iter_mut().for_each(|branch| branch.busy = 0);
                    (Known::Open(node), Err(limit))
                }
            },
        };
        self.memory.put(key, known, work.saturating_add(self.work_since(start)));
        progress
    }

    pub fn work_since(&self, start: u64) -> u32 {
        u32::try_from(self.budget.nodes() - start).unwrap_or(u32::MAX)
    }

    /// The mover's winning move, or that there is none; else the costs that reached the bounds.
    fn search(
        &mut self,
        state: &State<W>,
        node: &mut Node<W>,
        stay_until: u64,
        mut bounds: Costs,
    ) -> Result<Result<Option<u16>, Costs>, Limit> {
        let mover = state.clock.mover;
        while !node.branches.is_empty() {
            let costs = branch::costs(&node.branches, mover);
            if costs.reach(bounds) {
                if self.budget.nodes() >= stay_until {
                    return Ok(Err(costs));
                }
                bounds = costs.doubled();
            }
            let (entered, inner_bounds) = branch::enter(&mut node.branches, mover, costs, bounds);
            let (start, next) = (self.budget.nodes(), self.after(state, entered.choice));
            let is_doubtful = node.doubtful.has(entered.choice.into());
            let progress = if is_doubtful {
                self.doubt(&next, node, entered)?
            } else {
                self.visit(next, entered.work, inner_bounds)?
            };
            match progress {
                Progress::Won(winner) if winner == mover => return Ok(Ok(Some(entered.choice))),
                Progress::Won(_) => node.branches.retain(|branch| branch.choice != entered.choice),
                Progress::Open(costs) => {
                    // The relaxation's work says nothing of what the table has forgotten.
                    let is_new = is_doubtful && !node.doubtful.has(entered.choice.into());
                    let work = if is_new {
                        0
                    } else {
                        entered.work.saturating_add(self.work_since(start))
                    };
                    for branch in
                        node.branches.iter_mut().filter(|branch| branch.choice == entered.choice)
                    {
                        *branch = Branch { costs, work, busy: 0, ..entered };
                    }
                }
            }
        }
        Ok(Ok(None))
    }
}
