//! The lines of a tiling.

use std::collections::HashMap;

use posgame_model::Vertex;
use posgame_model::lattice::{Cell, Motion, Sublattice, Tile, Tiling, cell_name, check_cell};

use super::formula;
use crate::cells::{parse_cells, with_plain_signs};
use crate::error::excerpt;
use crate::names::is_blank;
use crate::{Error, size, suggest};

pub(super) const MAGIC: &str = "posgame-tiling";
pub(super) const VERSION: &str = "1";

const KEYWORDS: [&str; 4] = ["period", "tile", "set", "copy"];

pub(super) fn tiling(text: &str) -> Result<Tiling, Error> {
    let text = with_plain_signs(text).to_lowercase();
    let mut lines = crate::formats::lines(&text).filter_map(|(number, line)| {
        let line = line.split('#').next().unwrap_or_default().trim_matches(is_blank);
        let end = line.find(|c| is_blank(c) || ":=([{".contains(c)).unwrap_or(line.len());
        let rest = line[end..].trim_start_matches(|c| is_blank(c) || ":=".contains(c));
        (!line.is_empty()).then_some((number, &line[..end], rest))
    });
    match lines.next() {
        Some((_, MAGIC, VERSION)) => {}
        Some((number, MAGIC, version)) => {
            let cause =
                format!("this is version {} of the format, not {VERSION}", excerpt(version));
            return Err(Error::invalid(cause).at(number));
        }
        other => {
            let cause = format!("a tiling starts with the line `{MAGIC} {VERSION}`");
            return Err(Error::invalid(cause).at(other.map_or(1, |(number, ..)| number)));
        }
    }
    let mut reader = Reader::default();
    for (number, keyword, rest) in lines {
        reader.line(keyword, rest).map_err(|error| error.at(number))?;
    }
    reader.finish()
}

#[derive(Default)]
struct Reader {
    period: Option<Sublattice>,
    tiles: Vec<Tile>,
    /// Those of the last tile.
    vertices: HashMap<Cell, Vertex>,
    placed_cells: u64,
}

impl Reader {
    fn line(&mut self, keyword: &str, rest: &str) -> Result<(), Error> {
        if !KEYWORDS.contains(&keyword) {
            let found = excerpt(if keyword.is_empty() { rest } else { keyword });
            let cause = format!("a line starts with one of {}, not {found}", KEYWORDS.join(", "));
            return Err(Error::invalid(cause).suggesting(suggest(keyword, KEYWORDS)));
        }
        let dimension = match (keyword, &self.period) {
            ("period", None) => return self.read_period(rest),
            ("period", Some(_)) => {
                return Err(Error::invalid("there is one `period` line, with all the vectors"));
            }
            (_, None) => return Err(Error::invalid("the `period` line must come first")),
            (_, Some(period)) => period.dimension(),
        };
        match keyword {
            "tile" => self.add_tile(cells(rest, dimension)?),
            "set" => self.add_set(&cells(rest, dimension)?),
            _ => self.add_copy(formula::read(rest, dimension)?),
        }
    }

    fn read_period(&mut self, text: &str) -> Result<(), Error> {
        let vectors = parse_cells(text)?;
        if vectors.is_empty() || vectors.iter().any(|vector| vector.len() != vectors.len()) {
            return Err(Error::invalid(
                "`period` takes one vector for each dimension, as in `period (4,0) (0,6)`",
            ));
        }
        self.period = Some(Sublattice::new(vectors.len(), &vectors)?);
        Ok(())
    }

    fn add_tile(&mut self, cells: Vec<Cell>) -> Result<(), Error> {
        size::vertices(cells.len() as u64)?;
        self.vertices.clear();
        for (cell, vertex) in cells.iter().zip(0..) {
            if self.vertices.insert(cell.clone(), vertex).is_some() {
                return Err(Error::invalid(format!("the tile has {} twice", cell_name(cell))));
            }
        }
        self.tiles.push(Tile { cells, sets: Vec::new(), copies: Vec::new() });
        Ok(())
    }

    fn add_set(&mut self, cells: &[Cell]) -> Result<(), Error> {
        let tile = self.tiles.last_mut().ok_or_else(no_tile)?;
        let vertex = |cell: &Cell| {
            let outside = || Error::invalid(format!("{} is not in the tile", cell_name(cell)));
            self.vertices.get(cell).copied().ok_or_else(outside)
        };
        let mut set = cells.iter().map(vertex).collect::<Result<Vec<_>, _>>()?;
        set.sort_unstable();
        if let Some(pair) = set.windows(2).find(|pair| pair[0] == pair[1]) {
            let cell = cell_name(&tile.cells[pair[0] as usize]);
            return Err(Error::invalid(format!("the set has {cell} twice")));
        }
        tile.sets.push(set);
        size::sets(tile.sets.len() as u64).map(drop)
    }

    fn add_copy(&mut self, motion: Motion) -> Result<(), Error> {
        let tile = self.tiles.last_mut().ok_or_else(no_tile)?;
        self.placed_cells += tile.cells.len() as u64;
        size::at_most(self.placed_cells, posgame_model::limits::VERTICES, "cells in all copies")?;
        tile.cells.iter().try_for_each(|cell| check_cell(&motion.apply(cell), cell.len()))?;
        tile.copies.push(motion);
        Ok(())
    }

    fn finish(mut self) -> Result<Tiling, Error> {
        let period = self.period.ok_or_else(|| Error::invalid("there is no `period` line"))?;
        if self.tiles.is_empty() {
            return Err(Error::invalid("there is no `tile` line"));
        }
        for tile in self.tiles.iter_mut().filter(|tile| tile.copies.is_empty()) {
            tile.copies.push(Motion::identity(period.dimension()));
        }
        Ok(Tiling { period, tiles: self.tiles })
    }
}

fn no_tile() -> Error {
    Error::invalid("a `tile` line must come before the sets and the copies")
}

fn cells(text: &str, dimension: usize) -> Result<Vec<Cell>, Error> {
    let cells = parse_cells(text)?;
    if cells.is_empty() {
        return Err(Error::invalid("the line lists no cells"));
    }
    cells.iter().try_for_each(|cell| check_cell(cell, dimension))?;
    Ok(cells)
}
