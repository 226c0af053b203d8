//! Hales-Jewett cubes: tic-tac-toe with any side, in any dimension.

use posgame_model::{Hypergraph, Vertex};

use super::family::Family;
use crate::spec::{Spec, at_least};
use crate::{Board, Error, Layout, size};

pub(super) const FAMILY: Family = Family {
    name: "hj",
    syntax: "hj:SIDE,DIMENSION",
    example: "hj:3,3",
    description: "the straight lines, all diagonals included, of a Hales-Jewett cube",
    options: &[],
    generate,
};

/// Only a cube of side 1 gets this far without passing the limit on vertices.
const MOST_DIMENSIONS: usize = 100;

fn generate(spec: &Spec) -> Result<Board, Error> {
    let [side, dimension] = spec.arguments()?;
    spec.no_board()?;
    cube(at_least(1, side, "the side")?, at_least(1, dimension, "the dimension")?)
}

pub(super) fn cube(side: u64, dimension: u64) -> Result<Board, Error> {
    let power = |base: u64| base.saturating_pow(dimension.try_into().unwrap_or(u32::MAX));
    let cells = size::vertices(power(side))?;
    let dimension = size::at_most(dimension, MOST_DIMENSIONS, "dimensions")?;
    if side > 1 {
        // Along a line each coordinate is fixed, rises or falls; not all are fixed, and a line
        // can be walked both ways.
        size::uniform_sets((power(side + 2) - power(side)) / 2, side)?;
    }

    let side = side as usize;
    let layout = Layout::Cube { side, dimension };
    let names = (0..cells).map(|cell| layout.name(cell as Vertex));
    let mut hypergraph = Hypergraph::new(names.collect())?;
    if side == 1 {
        hypergraph.add_set(&[0])?;
    } else {
        add_lines(&mut hypergraph, side as i64, dimension, 0, 0)?;
    }
    Ok(Board {
        layout: Some(layout),
        name: format!("hj:{side},{dimension}"),
        ..Board::of(hypergraph)
    })
}

/// Adds every line that extends a choice of the leading coordinates. `start` and `step` are that
/// choice's first cell and stride, as numbers in base `side`.
fn add_lines(
    hypergraph: &mut Hypergraph,
    side: i64,
    axes_left: usize,
    start: i64,
    step: i64,
) -> Result<(), Error> {
    if axes_left == 0 {
        // A stride of 0 is a single cell, and a negative one is a line walked backwards.
        if step > 0 {
            let line: Vec<Vertex> = (0..side).map(|i| (start + i * step) as Vertex).collect();
            hypergraph.add_set(&line)?;
        }
        return Ok(());
    }
    let fixed = (0..side).map(|coordinate| (coordinate, 0));
    for (first, slope) in fixed.chain([(0, 1), (side - 1, -1)]) {
        add_lines(hypergraph, side, axes_left - 1, start * side + first, step * side + slope)?;
    }
    Ok(())
}
