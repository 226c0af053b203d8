//! Harary's achievement games: build a shape, turned or flipped in any way.

use std::collections::BTreeSet;

use super::family::Family;
use super::grid::{Cell, Grid, PATTERN_CELLS, far_corner, in_corner};
use crate::error::excerpt;
use crate::spec::Spec;
use crate::{Board, Error, size, suggest};

pub(super) const FAMILY: Family = Family {
    name: "polyomino",
    syntax: "polyomino:SHAPE@BOARD",
    example: "polyomino:L4@4x4",
    description: "copies of a shape, named (snaky, I4, Y5) or drawn (xxx/x..), turned or flipped",
    options: &[],
    generate,
};

/// A drawing, and its names with the canonical one first. The words are Harary's; O5, Q5, R5 and
/// S5 are Conway's letters.
const SHAPES: &[(&str, &[&str])] = &[
    ("x", &["I1", "monomino", "elam"]),
    ("xx", &["I2", "domino"]),
    ("xxx", &["I3", "tic"]),
    ("xx/x.", &["L3", "V3", "el"]),
    ("xxxx", &["I4", "skinny"]),
    ("xxx/x..", &["L4", "J4", "elly"]),
    ("xx/xx", &["O4", "Q4", "square", "fatty"]),
    ("xx./.xx", &["S4", "Z4", "N4", "skew", "tippy"]),
    ("xxx/.x.", &["T4", "knobby"]),
    (".xx/xx./.x.", &["F5", "R5"]),
    ("xxxxx", &["I5", "O5"]),
    ("xxxx/x...", &["L5", "Q5"]),
    ("xxx./..xx", &["N5", "S5"]),
    ("xxx/xx.", &["P5"]),
    ("xxx/.x./.x.", &["T5"]),
    ("xxx/x.x", &["U5"]),
    ("xxx/x../x..", &["V5"]),
    ("xx./.xx/..x", &["W5"]),
    (".x./xxx/.x.", &["X5"]),
    ("xxxx/.x..", &["Y5"]),
    ("xx./.x./.xx", &["Z5"]),
    ("xxxx./...xx", &["snaky"]),
];

const FILLED: [char; 4] = ['x', '#', '*', '1'];
const EMPTY: [char; 3] = ['.', '_', '0'];

fn generate(spec: &Spec) -> Result<Board, Error> {
    let [shape] = spec.arguments()?;
    let (name, cells) = parse_shape(shape)?;
    let grid = Grid::parse(spec.board()?)?;
    let mut board = grid.board_of(format!("polyomino:{name}@{grid}"), &orientations(&cells))?;
    board.warnings.extend(doubt(&name, &cells));
    Ok(board)
}

/// The warning about a drawing that is no polyomino.
pub(super) fn doubt(name: &str, cells: &[Cell]) -> Option<String> {
    (!is_connected(cells))
        .then(|| format!("the cells of {} are not joined edge to edge", excerpt(name)))
}

/// The canonical spelling and the cells of a name or a drawing.
pub(super) fn parse_shape(text: &str) -> Result<(String, Vec<Cell>), Error> {
    let is_named = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(text));
    if let Some((drawing, names)) = SHAPES.iter().find(|(_, names)| is_named(names)) {
        return Ok((names[0].to_owned(), drawn_cells(drawing)?));
    }
    if let Some((letter @ ("i" | "l"), count)) = text.split_at_checked(1)
        && let Ok(count @ 6..) = count.parse::<u64>()
    {
        let count = size::at_most(count, PATTERN_CELLS, "cells in a shape")?;
        let drawing = "x".repeat(count - 1) + if letter == "i" { "x" } else { "/x" };
        return Ok((format!("{}{count}", letter.to_uppercase()), drawn_cells(&drawing)?));
    }
    // A lone X is more likely the pentomino than a drawing of one cell.
    if text != "x" && is_drawing(text) {
        let cells = drawn_cells(text)?;
        return Ok((draw(&cells), cells));
    }
    let names = || SHAPES.iter().flat_map(|(_, names)| names.iter().copied());
    let pentomino = names().find(|name| name.eq_ignore_ascii_case(&format!("{text}5")));
    Err(Error::invalid(format!(
        "{} is neither the name of a shape, such as L4 or snaky, nor a drawing, such as xxx/x..",
        excerpt(text)
    ))
    .suggesting(pentomino.or_else(|| suggest(text, names()))))
}

pub(super) fn is_drawing(text: &str) -> bool {
    text.chars().all(|c| c == '/' || FILLED.contains(&c) || EMPTY.contains(&c))
}

/// The cells of a drawing, where it has them.
pub(super) fn marked_cells(drawing: &str) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (row, marks) in (0..).zip(drawing.split('/')) {
        cells.extend(marks.match_indices(FILLED).map(|(column, _)| (column as i64, row)));
    }
    cells
}

fn drawn_cells(drawing: &str) -> Result<Vec<Cell>, Error> {
    let cells = marked_cells(drawing);
    if cells.is_empty() {
        return Err(Error::invalid("the shape has no cells"));
    }
    size::at_most(cells.len() as u64, PATTERN_CELLS, "cells in a shape")?;
    let cells = in_corner(&cells);
    let (right, bottom) = far_corner(&cells);
    size::at_most(right.max(bottom) as u64 + 1, PATTERN_CELLS, "rows or columns in a shape")?;
    Ok(cells)
}

fn draw(cells: &[Cell]) -> String {
    if cells.len() == 1 {
        return "I1".to_owned();
    }
    let (right, bottom) = far_corner(cells);
    let mark = |cell| if cells.binary_search(&cell).is_ok() { 'x' } else { '.' };
    let rows = (0..=bottom).map(|row| (0..=right).map(|column| mark((column, row))).collect());
    rows.collect::<Vec<String>>().join("/")
}

/// The shape under the eight symmetries of the square.
pub(super) fn orientations(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let mut all = Vec::new();
    let mut turned = cells.to_vec();
    for _ in 0..4 {
        all.push(turned.clone());
        all.push(turned.iter().map(|&(x, y)| (-x, y)).collect());
        turned = turned.iter().map(|&(x, y)| (-y, x)).collect();
    }
    all
}

fn is_connected(cells: &[Cell]) -> bool {
    let mut unreached: BTreeSet<Cell> = cells.iter().copied().collect();
    let mut frontier = Vec::from_iter(unreached.pop_first());
    while let Some((x, y)) = frontier.pop() {
        let neighbours = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        frontier.extend(neighbours.into_iter().filter(|cell| unreached.remove(cell)));
    }
    unreached.is_empty()
}
