//! The m,n,k-games: `row` on a rectangle, under its usual name.

use super::family::Family;
use super::grid::Grid;
use super::row::lines;
use super::space::DIRECTIONS;
use crate::spec::{Spec, at_least};
use crate::{Board, Error};

pub(super) const FAMILY: Family = Family {
    name: "mnk",
    syntax: "mnk:COLUMNS,ROWS,K",
    example: "mnk:5,5,4",
    description: "K in a row on a rectangle: across, down or diagonally",
    options: &[],
    generate,
};

fn generate(spec: &Spec) -> Result<Board, Error> {
    let [columns, rows, length] = spec.arguments()?;
    spec.no_board()?;
    let columns = at_least(1, columns, "the number of columns")?;
    let rows = at_least(1, rows, "the number of rows")?;
    let length = at_least(1, length, "the length of a line")?;
    let name = format!("mnk:{columns},{rows},{length}");
    Grid::new(columns, rows, false)?.board_of(name, &lines(length, &DIRECTIONS)?)
}
