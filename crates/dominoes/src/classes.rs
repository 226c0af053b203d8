//! The count, and what it leaves behind.

use posgame_kernel::Budget;
use posgame_model::lattice::Sublattice;

use crate::cover::{Needs, on_cover};
use crate::enumerate::{Enumeration, Tally};
use crate::error::at_most;
use crate::linear::Linear;
use crate::lines::Lines;
use crate::orbits::Orbits;
use crate::work::Room;
use crate::{Error, Group, Pair, Rows};

pub(crate) const MOST_CELLS: usize = 1 << 16;

/// What to count.
#[derive(Clone, Debug)]
pub struct Request {
    /// The game.
    pub rows: Rows,
    /// The periods that a pairing must have.
    pub torus: Sublattice,
    /// Which pairings are the same. Symmetries that do not keep the periods are left out.
    pub group: Group,
    /// Whether to keep the representatives.
    pub keep: bool,
    /// Off switch: whether to reason from the number of cells that the dominoes need.
    pub by_area: bool,
    /// Off switch: whether to count on the smaller torus that a tight game forces.
    pub forced_periods: bool,
}

impl Request {
    /// Every class under all symmetries, kept.
    pub fn new(rows: Rows, torus: Sublattice) -> Self {
        Self { rows, torus, group: Group::All, keep: true, by_area: true, forced_periods: true }
    }
}

/// The domino pairings of one period, up to symmetry.
pub struct Classes {
    pub(crate) request: Request,
    pub(crate) maps: Vec<Linear>,
    pub(crate) lines: Lines,
    /// `None` if some line has no layout.
    pub(crate) orbits: Option<Orbits>,
    pub(crate) tally: Tally,
}

impl Classes {
    /// Counts them.
    pub fn count(request: Request, budget: &Budget) -> Result<Self, Error> {
        let room = Room::new(budget);
        let mut classes = Self::none_yet(request, &room)?;
        let Self { request, lines, orbits: Some(orbits), .. } = &classes else {
            return Ok(classes);
        };
        let enumeration = Enumeration { lines, orbits, keep: request.keep, budget, room: &room };
        classes.tally = on_cover(lines, &Needs::new(lines, request.by_area), &room, enumeration)??;
        Ok(classes)
    }

    fn none_yet(request: Request, room: &Room) -> Result<Self, Error> {
        let Request { rows, torus, group, .. } = &request;
        at_most(torus.index(), MOST_CELLS, "cells in one period")?;
        let mut all = rows.symmetries.clone();
        all.retain(|map| torus.basis().iter().all(|period| torus.contains(&map.apply(period))));
        let maps = group.maps(&all, rows.directions())?;
        let searched =
            if request.forced_periods { rows.with_forced_periods(torus) } else { torus.clone() };
        let lines = Lines::new(rows, searched, request.by_area)?;
        let mut orbits = None;
        if lines.are_feasible() {
            room.take(Orbits::bytes(&lines, maps.len() * lines.torus.index()))?;
            orbits = Some(Orbits::new(&lines, &maps, group.translates()));
        }
        Ok(Self { request, maps, lines, orbits, tally: Tally::default() })
    }

    /// What was counted.
    pub fn request(&self) -> &Request {
        &self.request
    }

    /// The pairings, each counted for itself.
    pub fn labelled(&self) -> u64 {
        self.tally.labelled
    }

    /// The classes.
    pub fn classes(&self) -> u64 {
        self.tally.classes
    }

    /// The translations of the requested torus that are in the group.
    pub fn translations(&self) -> usize {
        if self.request.group.translates() { self.request.torus.index() } else { 1 }
    }

    /// The rotations and reflections in the group, with the identity.
    pub fn maps(&self) -> &[Linear] {
        &self.maps
    }

    /// The torus on which the pairings lie: the one requested, or a smaller one that is forced.
    pub fn torus(&self) -> &Sublattice {
        &self.lines.torus
    }

    /// How many representatives were kept: all or none.
    pub fn kept(&self) -> usize {
        self.tally.representatives.len() / self.lines.len()
    }

    pub(crate) fn layouts(&self, class: usize) -> &[u8] {
        &self.tally.representatives[class * self.lines.len()..][..self.lines.len()]
    }

    /// The dominoes of one period of a representative that was kept.
    pub fn pairs(&self, class: usize) -> Vec<Pair> {
        self.lines.pairs(self.layouts(class))
    }

    /// How many labelled pairings are in the class of a representative that was kept.
    pub fn size(&self, class: usize) -> u64 {
        self.orbits.as_ref().map_or(0, |orbits| orbits.class_size(self.layouts(class)))
    }

    /// The memory that is left for work on the representatives, if they were kept.
    pub(crate) fn room_beside(&self, budget: &Budget) -> Result<Room, Error> {
        if self.kept() as u64 != self.classes() {
            return Err(Error::refused("the count did not keep its representatives"));
        }
        at_most(self.kept(), u32::MAX as usize, "classes")?;
        let room = Room::new(budget);
        room.take(self.tally.representatives.len())?;
        Ok(room)
    }
}
