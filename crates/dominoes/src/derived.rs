//! Pairings of twice the period, from alternating cycles.
//!
//! On the doubled torus of a tight game, a line of some directions becomes several separate copies:
//! for 9 in a row, the diagonals do. Take two pairings that differ only along such directions. Their
//! dominoes there form alternating cycles. Cycles that share a line must be switched together, and
//! make up a *system*. Switching some copies of a system but not all breaks the old period.

use std::collections::BTreeMap;

use posgame_kernel::{Budget, Limit};
use posgame_model::lattice::{Cell, Sublattice};

use crate::cover::{Cover, Meter, Needs, OnCover, on_cover};
use crate::linear::scaled;
use crate::lines::Lines;
use crate::orbits::Orbits;
use crate::work::{Room, each_run};
use crate::{Classes, Error, Pair};

/// An entry's share of a tree, and the headers of its three lists.
const BYTES_PER_FIND: usize = 320;

/// The pairings of twice the period that alternating cycles give, up to symmetry.
#[derive(Debug)]
pub struct Derived {
    /// The doubled torus, with its forced periods.
    pub torus: Sublattice,
    /// How many of the counted classes give any.
    pub sources: u64,
    /// `None` if there was nothing to try.
    lines: Option<Lines>,
    finds: Vec<Find>,
}

/// The first pairing of a class that was found, as layouts on the doubled torus.
#[derive(Debug)]
struct Find {
    source: usize,
    size: u64,
    before: Vec<u8>,
    after: Vec<u8>,
}

impl Derived {
    /// The pairings, each counted for itself.
    pub fn labelled(&self) -> u64 {
        self.finds.iter().map(|find| find.size).sum()
    }

    /// One of each class.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = Derivation> {
        self.finds.iter().map(|Find { source, size, before, after }| {
            let lines = self.lines.as_ref().expect("a find lies on some lines");
            let (pairs, cycles) = (lines.pairs(after), cycles(lines, before, after));
            Derivation { source: *source, size: *size, pairs, cycles }
        })
    }
}

/// A pairing of twice the period, and where it comes from.
#[derive(Clone, Debug)]
pub struct Derivation {
    /// The class whose representative it is made from.
    pub source: usize,
    /// How many labelled pairings are in its own class.
    pub size: u64,
    /// Its dominoes.
    pub pairs: Vec<Pair>,
    /// The cycles that were switched. The source pairs the first cell of each with the second, and
    /// so on; this pairing has the second with the third, and so on round the torus.
    pub cycles: Vec<Vec<Cell>>,
}

/// Keyed by the least member of the class.
type Finds = BTreeMap<Vec<u8>, Find>;

/// A line of the doubled torus, as a copy of a line of the counted one.
struct Lift {
    line: usize,
    /// What each layout of that line becomes.
    layouts: Vec<u8>,
}

struct Doubling<'a> {
    classes: &'a Classes,
    doubled: &'a Lines,
    orbits: &'a Orbits,
    lifts: Vec<Lift>,
    budget: &'a Budget<'a>,
    room: &'a Room,
}

impl Classes {
    /// The pairings that alternating cycles give of twice the period, but not of the period itself.
    pub fn derived(&self, budget: &Budget) -> Result<Derived, Error> {
        let (request, room) = (&self.request, self.room_beside(budget)?);
        if !request.rows.is_tight() {
            return Err(Error::refused(
                "alternating cycles need dominoes that cover the board, \
                 as with k = 2n + 1 for n directions",
            ));
        }
        let twice: Vec<_> = request.torus.basis().iter().map(|period| scaled(period, 2)).collect();
        let torus = Sublattice::new(request.torus.dimension(), &twice)?;
        let torus = request.rows.with_forced_periods(&torus);
        let mut derived = Derived { torus, sources: 0, lines: None, finds: Vec::new() };
        if self.classes() == 0 || derived.torus.index() <= self.torus().index() {
            return Ok(derived);
        }
        let doubled = Lines::new(&request.rows, derived.torus.clone(), true)?;
        room.take(Orbits::bytes(&doubled, self.maps.len() * derived.torus.index()))?;
        let orbits = &Orbits::new(&doubled, &self.maps, request.group.translates());
        let lifts = (0..doubled.len()).map(|line| lift(&self.lines, &doubled, line)).collect();
        let doubling =
            &Doubling { classes: self, doubled: &doubled, orbits, lifts, budget, room: &room };
        let mut finds = Finds::new();
        for (sources, share) in
            on_cover(&self.lines, &Needs::new(&self.lines, true), &room, doubling)??
        {
            derived.sources += sources;
            for (least, find) in share {
                finds.entry(least).or_insert(find);
            }
        }
        Ok(Derived { lines: Some(doubled), finds: finds.into_values().collect(), ..derived })
    }
}

fn lift(counted: &Lines, doubled: &Lines, copy: usize) -> Lift {
    let (direction, cells) = (doubled.lines[copy].direction, &doubled.lines[copy].cells);
    let below = |&cell: &usize| {
        counted.places[direction][counted.torus.class_of(&doubled.torus.cell(cell))]
    };
    let places: Vec<_> = cells.iter().map(below).collect();
    let number = |layout: &Vec<usize>| {
        let lifted: Vec<_> =
            (0..cells.len()).filter(|&at| layout.contains(&places[at].1)).collect();
        doubled.layouts_of(copy).binary_search(&lifted).expect("even spacing stays even") as u8
    };
    Lift { line: places[0].0, layouts: counted.layouts[direction].iter().map(number).collect() }
}

impl OnCover for &Doubling<'_> {
    type Output = Result<Vec<(u64, Finds)>, Limit>;

    fn run<const W: usize, const S: usize>(self, cover: &Cover<W, S>) -> Self::Output {
        let copies = |line: usize| self.lifts.iter().filter(|lift| lift.line == line).count();
        let unsplit: Vec<_> =
            (0..self.classes.lines.len()).filter(|&line| copies(line) == 1).collect();
        each_run(self.classes.kept(), self.budget, |run| {
            let (mut sources, mut finds) = (0, Finds::new());
            let meter = &mut Meter::new(self.budget);
            for class in run {
                let own = self.classes.layouts(class);
                let (mut other, mut gives_any) = (own.to_vec(), false);
                let keep =
                    |state, &line: &usize| cover.lay(&state, line, own[line].into(), &mut other);
                let state = unsplit.iter().fold(cover.start, keep);
                cover.finish(&state, &mut other, meter, &mut |other| {
                    gives_any |= other != own && self.mix(class, other, &mut finds)?;
                    Ok(())
                })?;
                sources += u64::from(gives_any);
            }
            Ok((sources, finds))
        })
    }
}

impl Doubling<'_> {
    fn lifted(&self, pairing: &[u8]) -> Vec<u8> {
        self.lifts.iter().map(|lift| lift.layouts[usize::from(pairing[lift.line])]).collect()
    }

    /// Tries every set of the systems between two pairings, and tells whether any gave a new period.
    fn mix(&self, class: usize, other: &[u8], finds: &mut Finds) -> Result<bool, Limit> {
        let (own, other) = (self.lifted(self.classes.layouts(class)), self.lifted(other));
        let systems = systems(self.doubled, &own, &other);
        let (mut mixed, mut least, mut tied) = (own.clone(), own.clone(), Vec::new());
        let mut gives_any = false;
        // Counts in binary, with one digit for each system.
        while let Some(digit) = systems.iter().position(|lines| mixed[lines[0]] == own[lines[0]]) {
            self.budget.check()?;
            systems[..digit].iter().flatten().for_each(|&line| mixed[line] = own[line]);
            systems[digit].iter().for_each(|&line| mixed[line] = other[line]);
            let mut has_copy = vec![[false; 2]; self.classes.lines.len()];
            for (copy, lift) in self.lifts.iter().enumerate() {
                has_copy[lift.line][0] |= mixed[copy] == own[copy];
                has_copy[lift.line][1] |= mixed[copy] == other[copy];
            }
            // Switching all copies of a system only gives another source, and switching none is
            // covered by a pairing that differs less. What is left breaks the old period.
            if has_copy.iter().any(|both| *both != [true; 2]) {
                continue;
            }
            gives_any = true;
            self.orbits.least_image(&mixed, &mut least, &mut tied);
            if !finds.contains_key(&least) {
                self.room.take(BYTES_PER_FIND + 3 * least.len())?;
                let (size, before, after) =
                    (self.orbits.class_size(&least), own.clone(), mixed.clone());
                finds.insert(least.clone(), Find { source: class, size, before, after });
            }
        }
        Ok(gives_any)
    }
}

/// For each cell of a pairing that covers the torus, its line and its partner.
fn holders(lines: &Lines, pairing: &[u8]) -> Vec<(usize, usize)> {
    let mut holders = vec![(0, 0); lines.torus.index()];
    for (line, &layout) in pairing.iter().enumerate() {
        for [first, second] in lines.dominoes(line, layout.into()) {
            (holders[first], holders[second]) = ((line, second), (line, first));
        }
    }
    holders
}

/// The lines on which two pairings differ, in the smallest sets that can be switched alone: a line
/// that is switched takes cells from others, which must be switched too.
fn systems(lines: &Lines, own: &[u8], other: &[u8]) -> Vec<Vec<usize>> {
    let holders = holders(lines, own);
    let mut is_open: Vec<_> = own.iter().zip(other).map(|(own, other)| own != other).collect();
    let mut systems = Vec::new();
    while let Some(first) = is_open.iter().position(|&is_open| is_open) {
        is_open[first] = false;
        let (mut system, mut done) = (vec![first], 0);
        while let Some(&line) = system.get(done) {
            let robbed =
                lines.dominoes(line, other[line].into()).flatten().map(|cell| holders[cell].0);
            system.extend(robbed.filter(|&line| std::mem::take(&mut is_open[line])));
            done += 1;
        }
        systems.push(system);
    }
    systems
}

fn cycles(lines: &Lines, own: &[u8], other: &[u8]) -> Vec<Vec<Cell>> {
    let (own, other) = (holders(lines, own), holders(lines, other));
    let mut is_open: Vec<_> = own.iter().zip(&other).map(|(own, other)| own != other).collect();
    let mut cycles = Vec::new();
    while let Some(mut cell) = is_open.iter().position(|&is_open| is_open) {
        let mut cycle = Vec::new();
        while std::mem::take(&mut is_open[cell]) {
            cycle.push(lines.torus.cell(cell));
            cell = if cycle.len() % 2 == 1 { own[cell].1 } else { other[cell].1 };
        }
        cycles.push(cycle);
    }
    cycles
}
