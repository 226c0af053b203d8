//! The tile of Czifra, Csóka, Zombori and Makay (2021) for 7-in-a-row: copies of it cover the
//! plane so that every line of seven holds one of their winning sets.

use posgame_model::Vertex;

use super::family::Family;
use super::grid::{Cell, Grid};
use crate::spec::{Spec, at_least};
use crate::{Board, Error};

pub(super) const FAMILY: Family = Family {
    name: "strip",
    syntax: "strip:COLUMNS",
    example: "strip:9",
    description: "the tile of four rows on which a Breaker win would settle 7-in-a-row",
    options: &[],
    generate,
};

const ROWS: i64 = 4;
const ACROSS: Cell = (1, 0);
const DOWN: Cell = (0, 1);
const DOWN_RIGHT: Cell = (1, 1);
const DOWN_LEFT: Cell = (-1, 1);

fn generate(spec: &Spec) -> Result<Board, Error> {
    let [columns] = spec.arguments()?;
    spec.no_board()?;
    let columns = at_least(4, columns, "the number of columns")?;
    // With under two sets a cell, a strip within the limit on vertices is within the others.
    let grid = Grid::new(columns, ROWS as u64, false)?;
    let mut board = grid.empty_board(format!("strip:{columns}"))?;
    let mut add = |(x, y): Cell, step: Cell, length: i64| {
        let cells = (0..length).map(|i| grid.vertex((x + i * step.0, y + i * step.1)));
        board.hypergraph.add_set(&cells.collect::<Vec<Vertex>>())
    };

    let last = columns as i64 - 1;
    for row in 0..ROWS {
        add((0, row), ACROSS, 4)?;
        // A seven that touches an end holds that end's four, and would add nothing.
        for column in 1..=last - 7 {
            add((column, row), ACROSS, 7)?;
        }
        if last > 3 {
            add((last - 3, row), ACROSS, 4)?;
        }
    }
    for column in 0..=last {
        add((column, 0), DOWN, 4)?;
    }
    for column in 0..=last - 3 {
        add((column, 0), DOWN_RIGHT, 4)?;
        add((column + 3, 0), DOWN_LEFT, 4)?;
    }
    // The diagonals cut short by the ends: a three at each corner, and a two at the upper ones.
    add((2, 0), DOWN_LEFT, 3)?;
    add((0, 1), DOWN_RIGHT, 3)?;
    add((last - 2, 0), DOWN_RIGHT, 3)?;
    add((last, 1), DOWN_LEFT, 3)?;
    add((1, 0), DOWN_LEFT, 2)?;
    add((last - 1, 0), DOWN_RIGHT, 2)?;
    Ok(board)
}
