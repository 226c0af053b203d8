//! Rectangles and tori, and every placement of a pattern on them.

use std::collections::BTreeSet;
use std::fmt;

use posgame_model::{Hypergraph, Vertex};

use super::space::Space;
use crate::error::excerpt;
use crate::spec::at_least;
use crate::{Board, Error, Layout, column_letters, size, suggest};

/// A cell or a step: columns to the right, then rows down.
pub(super) type Cell = (i64, i64);

/// The most cells in a line or shape. Finding a pattern's period on a torus is quadratic in this.
pub(super) const PATTERN_CELLS: usize = 1_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Grid {
    columns: i64,
    rows: i64,
    torus: bool,
}

/// A pattern, and the moves of it that give distinct sets.
struct Placements {
    cells: Vec<Cell>,
    /// It may be moved by fewer than this many columns, and rows.
    room: Cell,
    /// The moves that carry it onto itself. Only on a torus are there any but (0, 0).
    periods: Vec<Cell>,
}

impl Grid {
    pub(super) fn new(columns: u64, rows: u64, torus: bool) -> Result<Self, Error> {
        size::vertices(columns.saturating_mul(rows))?;
        Ok(Self { columns: columns as i64, rows: rows as i64, torus })
    }

    /// Reads `7x6` or `torus8x8`.
    pub(super) fn parse(text: &str) -> Result<Self, Error> {
        if Space::parse(text).is_some() {
            return Err(Error::invalid(format!(
                "the board {} is not finite; give a rectangle such as 9x9 or a torus such as \
                 torus8x8",
                excerpt(text)
            )));
        }
        let torus = text.strip_prefix("torus");
        let sides = torus.unwrap_or(text).split_once(['x', '×']);
        let Some((columns, rows)) = sides.filter(|(left, _)| !left.contains(char::is_alphabetic))
        else {
            return Err(Error::invalid(format!(
                "the board must be COLUMNSxROWS or torusCOLUMNSxROWS, not {}",
                excerpt(text)
            ))
            .suggesting(suggest(text, ["plane", "hex-plane", "space"])));
        };
        Self::new(
            at_least(1, columns.trim(), "the number of columns")?,
            at_least(1, rows.trim(), "the number of rows")?,
            torus.is_some(),
        )
    }

    pub(super) fn vertex(self, cell: Cell) -> Vertex {
        let (column, row) = self.wrap(cell);
        (row * self.columns + column) as Vertex
    }

    fn wrap(self, (column, row): Cell) -> Cell {
        (column.rem_euclid(self.columns), row.rem_euclid(self.rows))
    }

    /// The cells, with no winning sets yet.
    pub(super) fn empty_board(self, name: String) -> Result<Board, Error> {
        let (columns, rows) = (self.columns as usize, self.rows as usize);
        let letters: Vec<String> = (0..columns).map(column_letters).collect();
        let names =
            (1..=rows).flat_map(|row| letters.iter().map(move |column| format!("{column}{row}")));
        let layout = Some(Layout::Grid { columns, rows, torus: self.torus });
        Ok(Board { layout, name, ..Board::of(Hypergraph::new(names.collect())?) })
    }

    /// The board whose sets are the translates of these patterns, each set once. The patterns
    /// have one size, which is not 0.
    pub(super) fn board_of(self, name: String, patterns: &[Vec<Cell>]) -> Result<Board, Error> {
        let mut distinct: Vec<Placements> = Vec::new();
        let mut overlaps = false;
        for pattern in patterns {
            let placements =
                if self.torus { self.on_torus(pattern) } else { Some(self.on_rectangle(pattern)) };
            match placements {
                Some(new) if distinct.iter().all(|old| old.cells != new.cells) => {
                    distinct.push(new)
                }
                Some(_) => {}
                None => overlaps = true,
            }
        }
        let count = distinct.iter().map(|p| (p.room.0 * p.room.1) as u64 / p.periods.len() as u64);
        size::uniform_sets(count.sum(), patterns.first().map_or(0, Vec::len) as u64)?;

        let mut board = self.empty_board(name)?;
        for placements in &distinct {
            self.add_sets(placements, &mut board.hypergraph)?;
        }
        if overlaps {
            board.warnings.push(format!(
                "on {self}, a line or shape that wraps round onto itself is not a winning set"
            ));
        }
        Ok(board)
    }

    /// The cells that would lengthen a line along one of these steps.
    pub(super) fn flanks(self, line: &[Vertex], steps: &[Cell]) -> Result<Vec<Vertex>, Error> {
        let next = |vertex: Vertex, (right, down): Cell| {
            let cell =
                (i64::from(vertex) % self.columns + right, i64::from(vertex) / self.columns + down);
            (self.torus || self.wrap(cell) == cell).then(|| self.vertex(cell))
        };
        let inner = |step| {
            line.iter().filter(move |&&v| next(v, step).is_some_and(|to| line.contains(&to)))
        };
        let mut along = steps.iter().filter(|&&step| inner(step).count() + 1 >= line.len());
        let (Some(&(right, down)), None) = (along.next(), along.next()) else {
            return Err(Error::invalid(format!(
                "{self} is so small that a line has two directions"
            )));
        };
        let ends = [(right, down), (-right, -down)].into_iter();
        let beyond =
            ends.flat_map(|step| line.iter().filter_map(move |&vertex| next(vertex, step)));
        Ok(beyond.filter(|vertex| !line.contains(vertex)).collect())
    }

    fn on_rectangle(self, pattern: &[Cell]) -> Placements {
        let cells = in_corner(pattern);
        let (right, bottom) = far_corner(&cells);
        let room = ((self.columns - right).max(0), (self.rows - bottom).max(0));
        Placements { cells, room, periods: vec![(0, 0)] }
    }

    /// `None` if two cells of the pattern fall on one cell of the torus.
    fn on_torus(self, pattern: &[Cell]) -> Option<Placements> {
        let seen_from = |anchor: &Cell| -> Vec<Cell> {
            let moved = pattern.iter().map(|&(x, y)| self.wrap((x - anchor.0, y - anchor.1)));
            moved.collect::<BTreeSet<_>>().into_iter().collect()
        };
        // The least view is the same for all translates, so equal patterns compare equal.
        let views: Vec<Vec<Cell>> = pattern.iter().map(seen_from).collect();
        let cells = views.iter().min().filter(|view| view.len() == pattern.len())?.clone();
        let anchors = || pattern.iter().zip(&views).filter(|(_, view)| **view == cells);
        let (first, _) = anchors().next()?;
        let periods = anchors().map(|(&(x, y), _)| (x - first.0, y - first.1)).collect();
        Some(Placements { cells, room: (self.columns, self.rows), periods })
    }

    fn add_sets(self, placements: &Placements, hypergraph: &mut Hypergraph) -> Result<(), Error> {
        let mut placed = vec![false; hypergraph.vertex_count()];
        for row in 0..placements.room.1 {
            for column in 0..placements.room.0 {
                let moved = |&(x, y): &Cell| self.vertex((column + x, row + y));
                if placed[moved(&(0, 0)) as usize] {
                    continue;
                }
                for period in &placements.periods {
                    placed[moved(period) as usize] = true;
                }
                hypergraph.add_set(&placements.cells.iter().map(moved).collect::<Vec<_>>())?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}x{}", if self.torus { "torus" } else { "" }, self.columns, self.rows)
    }
}

/// The pattern, sorted, and moved so that it touches column 0 and row 0.
pub(super) fn in_corner(pattern: &[Cell]) -> Vec<Cell> {
    let left = pattern.iter().map(|cell| cell.0).min().unwrap_or(0);
    let top = pattern.iter().map(|cell| cell.1).min().unwrap_or(0);
    let mut cells: Vec<Cell> = pattern.iter().map(|&(x, y)| (x - left, y - top)).collect();
    cells.sort_unstable();
    cells
}

/// The last column and the last row of a pattern that lies in the corner.
pub(super) fn far_corner(cells: &[Cell]) -> Cell {
    cells.iter().fold((0, 0), |far, &(x, y)| (far.0.max(x), far.1.max(y)))
}
