//! The lines of a torus, and the ways to lay dominoes along each.
//!
//! A pairing is stored as one byte a line: the number of that line's layout.

use posgame_model::lattice::{Cell, Sublattice, plus};

use crate::error::at_most;
use crate::{Error, Rows};

pub(crate) const MOST_LAYOUTS: usize = 64;

/// Two cells that a player treats as one: when the opponent takes either, they take the other.
pub type Pair = [posgame_model::lattice::Cell; 2];

/// The places on a line at which dominoes begin, in order. Each ends at the next place.
pub(crate) type Layout = Vec<usize>;

/// The cells that a direction visits before it comes round.
#[derive(Debug)]
pub(crate) struct Line {
    pub direction: usize,
    pub cells: Vec<usize>,
}

#[derive(Debug)]
pub(crate) struct Lines {
    pub rows: Rows,
    pub torus: Sublattice,
    /// Those of one direction are together, and the direction with the fewest comes first.
    pub lines: Vec<Line>,
    /// For each direction, the layouts of each of its lines, in order.
    pub layouts: Vec<Vec<Layout>>,
    /// For each direction and cell, the line and the place on it.
    pub places: Vec<Vec<(usize, usize)>>,
    /// The cells left over when each line has as few dominoes as it can; `None` if too few.
    pub spare_cells: Option<usize>,
}

impl Lines {
    /// With `by_area`, a layout is omitted if it needs more cells than the other lines leave.
    pub fn new(rows: &Rows, torus: Sublattice, by_area: bool) -> Result<Self, Error> {
        let directions = rows.directions();
        let mut lines: Vec<Line> =
            (0..directions.len()).flat_map(|index| along(&torus, directions, index)).collect();
        lines.sort_by_key(|line| std::cmp::Reverse(line.cells.len()));
        let mut places = vec![vec![(0, 0); torus.index()]; directions.len()];
        for (index, line) in lines.iter().enumerate() {
            for (place, &cell) in line.cells.iter().enumerate() {
                places[line.direction][cell] = (index, place);
            }
        }
        let fewest = |line: &Line| line.cells.len().div_ceil(rows.reach());
        let spare_cells = torus.index().checked_sub(2 * lines.iter().map(fewest).sum::<usize>());
        if spare_cells.is_some() || !by_area {
            at_most(torus.index() + lines.len(), MOST_NEEDS, "cells and lines in one period")?;
        }
        let layouts_along = |places: &Vec<(usize, usize)>| {
            let line = &lines[places[0].0];
            let most = match spare_cells {
                _ if !by_area => line.cells.len(),
                Some(spare) => fewest(line) + spare / 2,
                None => 0,
            };
            layouts(line.cells.len(), rows.reach(), most)
        };
        let layouts = places.iter().map(layouts_along).collect::<Result<_, _>>()?;
        Ok(Self { rows: rows.clone(), torus, lines, layouts, places, spare_cells })
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Whether every line has a layout.
    pub fn are_feasible(&self) -> bool {
        self.layouts.iter().all(|layouts| !layouts.is_empty())
    }

    pub fn layouts_of(&self, line: usize) -> &[Layout] {
        &self.layouts[self.lines[line].direction]
    }

    /// The dominoes of one layout, each as a cell and the next one along the line.
    pub fn dominoes(&self, line: usize, layout: usize) -> impl Iterator<Item = [usize; 2]> {
        let cells = &self.lines[line].cells;
        let domino = move |&place: &usize| [cells[place], cells[(place + 1) % cells.len()]];
        self.layouts_of(line)[layout].iter().map(domino)
    }

    /// A pairing's dominoes on the board, each beginning in the box of one period.
    pub fn pairs(&self, pairing: &[u8]) -> Vec<Pair> {
        let mut firsts = Vec::new();
        for (line, &layout) in pairing.iter().enumerate() {
            let direction = self.lines[line].direction;
            firsts.extend(self.dominoes(line, layout.into()).map(|[cell, _]| (cell, direction)));
        }
        firsts.sort_unstable();
        let pair = |(cell, direction): (usize, usize)| {
            let first = self.torus.cell(cell);
            let second = plus(&first, &self.rows.directions()[direction]);
            [first, second]
        };
        firsts.into_iter().map(pair).collect()
    }
}

fn along(torus: &Sublattice, directions: &[Cell], direction: usize) -> Vec<Line> {
    let mut is_seen = vec![false; torus.index()];
    let mut lines = Vec::new();
    for start in 0..torus.index() {
        let (mut cell, mut cells) = (start, Vec::new());
        while !std::mem::replace(&mut is_seen[cell], true) {
            cells.push(cell);
            cell = torus.class_of(&plus(&torus.cell(cell), &directions[direction]));
        }
        if !cells.is_empty() {
            lines.push(Line { direction, cells });
        }
    }
    lines
}

/// The layouts of up to `most` dominoes on a closed line that block all its winning sets, and
/// would not with one domino less.
fn layouts(length: usize, reach: usize, most: usize) -> Result<Vec<Layout>, Error> {
    let is_gap = |gap: usize| (2..=reach).contains(&gap);
    let mut found = Vec::new();
    let mut pending: Vec<Layout> = (0..reach.min(length)).map(|place| vec![place]).collect();
    while let Some(layout) = pending.pop() {
        let (count, last) = (layout.len(), layout[layout.len() - 1]);
        let rest = length + layout[0] - last;
        if count - 1 + rest.div_ceil(reach) > most {
            continue;
        }
        let place = |index: usize| layout[index % count] + index / count * length;
        let is_needed = |index: usize| place(index + 2) - place(index) > reach;
        if is_gap(rest) && (count == 1 || (0..count).all(is_needed)) {
            found.push(layout.clone());
            at_most(found.len(), MOST_LAYOUTS, "or more ways to lay dominoes along one line")?;
        }
        // Any sooner, and the domino at `last` would not be needed.
        let soonest = if count > 1 { layout[count - 2] + reach + 1 } else { 0 };
        for next in soonest.max(last + 2)..length.min(last + reach + 1) {
            pending.push([&layout[..], &[next]].concat());
        }
    }
    found.sort();
    Ok(found)
}

pub(crate) const MOST_NEEDS: usize = 512;
