//! Where a goal's sets are collected, up to a limit.

use std::fmt;

use indexmap::IndexSet;

use crate::{Hypergraph, Player, Vertex, limits};

/// The sets of a game cannot be listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooManySets;

impl fmt::Display for TooManySets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "its minimal winning sets would have to be listed, and the board is too large for that (the limit is {MOST_SETS} sets)"
        )
    }
}

impl std::error::Error for TooManySets {}

/// The sets found so far.
pub(super) struct List {
    pub sets: Hypergraph,
    pub steps: usize,
    /// Larger sets are left out.
    pub most_vertices: usize,
}

impl List {
    pub fn spend(&mut self, steps: usize) -> Result<(), TooManySets> {
        self.steps = self.steps.saturating_add(steps);
        (self.steps <= MOST_STEPS).then_some(()).ok_or(TooManySets)
    }

    pub fn add(&mut self, set: &[Vertex]) -> Result<(), TooManySets> {
        let has_room = self.sets.set_count() < MOST_SETS;
        (set.len() > self.most_vertices || (has_room && self.sets.add_set(set).is_ok()))
            .then_some(())
            .ok_or(TooManySets)
    }
}

/// Gathers the free vertices of each set that one player can still complete.
pub(super) struct Sink<'a> {
    pub builder: Player,
    pub owners: &'a [Option<Player>],
    pub sets: IndexSet<Vec<Vertex>>,
    members: usize,
    steps: usize,
}

impl<'a> Sink<'a> {
    pub fn new(builder: Player, owners: &'a [Option<Player>]) -> Self {
        Self { builder, owners, sets: IndexSet::new(), members: 0, steps: 0 }
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), TooManySets> {
        self.steps += steps;
        (self.steps <= MOST_STEPS).then_some(()).ok_or(TooManySets)
    }

    pub fn add(&mut self, set: impl IntoIterator<Item = Vertex>) -> Result<(), TooManySets> {
        let mut set = Vec::from_iter(set);
        self.spend(16 * (set.len() + 1))?;
        set.retain(|&vertex| self.owners[vertex as usize] != Some(self.builder));
        if set.iter().all(|&vertex| self.owners[vertex as usize].is_none()) {
            set.sort_unstable();
            self.members += set.len();
            self.sets.insert(set);
        }
        (self.sets.len() <= MOST_SETS && self.members <= limits::INCIDENCES)
            .then_some(())
            .ok_or(TooManySets)
    }
}

/// The most sets that are listed. An empty 7 x 7 Hex board has 68,914.
const MOST_SETS: usize = 100_000;

/// The most vertices and edges that are looked at, which bounds the time on a huge board.
pub(super) const MOST_STEPS: usize = 400_000_000;
