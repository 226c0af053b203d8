//! The rotations and reflections of a game: integer matrices that permute its winning sets.

use posgame_model::lattice::{Cell, LatticeBoard, axes};

use crate::Error;
use crate::error::at_most;

// With these limits, no product of a matrix and a cell overflows.
const MOST_DIMENSIONS: usize = 5;
const LONGEST_STEP: usize = 100;
const LARGEST_ENTRY: usize = 1_000_000;
const MOST_TRIALS: usize = 2_000_000;

/// A linear map of the cells, as the rows of its matrix.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Linear(pub Vec<Cell>);

impl Linear {
    /// The map that moves nothing.
    pub fn identity(dimension: usize) -> Self {
        Self(axes(dimension))
    }

    /// Where a cell or a step goes.
    pub fn apply(&self, vector: &[i64]) -> Cell {
        self.0.iter().map(|row| row.iter().zip(vector).map(|(a, x)| a * x).sum()).collect()
    }

    /// This map, applied after `first`.
    pub(crate) fn after(&self, first: &Self) -> Self {
        Self(first.transposed().0.iter().map(|column| self.apply(column)).collect()).transposed()
    }

    pub(crate) fn is_rotation(&self) -> bool {
        determinant(&self.0) > 0
    }

    fn transposed(&self) -> Self {
        Self((0..self.0.len()).map(|axis| self.0.iter().map(|row| row[axis]).collect()).collect())
    }
}

/// Which of `directions` is `step` or its opposite, and whether it is the opposite.
pub(crate) fn direction_of(directions: &[Cell], step: &[i64]) -> Option<(usize, bool)> {
    let opposite = scaled(step, -1);
    let index = directions.iter().position(|known| known == step || *known == opposite)?;
    Some((index, directions[index] != step))
}

pub(crate) fn scaled(vector: &[i64], times: i64) -> Cell {
    vector.iter().map(|x| times * x).collect()
}

fn largest(vectors: &[Cell]) -> usize {
    vectors.iter().flatten().map(|x| x.unsigned_abs() as usize).max().unwrap_or(0)
}

/// The maps that keep the winning sets, the identity first. Unless those are rows, only maps that
/// permute the axes are tried.
pub(crate) fn symmetries(board: &LatticeBoard) -> Result<Vec<Linear>, Error> {
    let directions = board.as_rows().map(|(_, directions)| directions).unwrap_or_default();
    let mut maps = permuting(board.dimension(), &directions)?;
    if directions.is_empty() {
        let image = |map: &Linear, shape: &[Cell]| -> Vec<Cell> {
            shape.iter().map(|cell| map.apply(cell)).collect()
        };
        maps.retain(|map| {
            board.shapes().iter().all(|shape| board.is_winning_set(&image(map, shape)))
        });
    }
    Ok(maps)
}

/// Every invertible integer matrix that permutes the directions up to sign.
///
/// Directions that do not span the board would leave infinitely many shears, so axes are added
/// until they do, and those must be permuted among themselves.
fn permuting(dimension: usize, directions: &[Cell]) -> Result<Vec<Linear>, Error> {
    at_most(dimension, MOST_DIMENSIONS, "dimensions")?;
    at_most(largest(directions), LONGEST_STEP, "cells in a step along one axis")?;
    let identity = Linear::identity(dimension);
    let mut frame: Vec<Cell> = Vec::new();
    for vector in directions.iter().chain(&identity.0) {
        if frame.len() < dimension
            && is_independent(&[&frame[..], std::slice::from_ref(vector)].concat())
        {
            frame.push(vector.clone());
        }
    }
    let axes: Vec<Cell> = frame.iter().filter(|v| !directions.contains(v)).cloned().collect();
    let kin = |vector: &Cell| if axes.contains(vector) { &axes[..] } else { directions };
    let trials = frame.iter().fold(1, |trials: usize, v| trials.saturating_mul(2 * kin(v).len()));
    at_most(trials, MOST_TRIALS, "candidates for a symmetry")?;

    // A map is fixed by the images of the frame.
    let (adjugate, scale) = (adjugate(&frame), determinant(&frame));
    let candidate = |mut trial: usize| {
        let mut image = |vector| {
            let choice = trial % (2 * kin(vector).len());
            trial /= 2 * kin(vector).len();
            scaled(&kin(vector)[choice / 2], if choice.is_multiple_of(2) { 1 } else { -1 })
        };
        let images = Linear(frame.iter().map(&mut image).collect());
        (determinant(&images.0).abs() == scale.abs()).then_some(())?;
        let rows = adjugate.after(&images).transposed().0;
        let is_whole = rows.iter().flatten().all(|entry| entry % scale == 0);
        let divided = |row: &Cell| row.iter().map(|entry| entry / scale).collect();
        is_whole.then(|| Linear(rows.iter().map(divided).collect()))
    };
    let permutes = |map: &Linear| {
        directions.iter().all(|step| direction_of(directions, &map.apply(step)).is_some())
    };
    let mut maps: Vec<_> = (0..trials).filter_map(candidate).filter(permutes).collect();
    let entry = maps.iter().map(|map| largest(&map.0)).max().unwrap_or(0);
    at_most(entry, LARGEST_ENTRY, "cells in a symmetry's step along one axis")?;
    maps.sort_by_cached_key(|map| (*map != identity, map.clone()));
    Ok(maps)
}

fn is_independent(vectors: &[Cell]) -> bool {
    let dimension = vectors[0].len();
    let columns = |chosen: u32| -> Vec<Cell> {
        let pick =
            |v: &Cell| (0..dimension).filter(|i| chosen >> i & 1 == 1).map(|i| v[i]).collect();
        vectors.iter().map(pick).collect()
    };
    (0..1u32 << dimension).any(|chosen| {
        chosen.count_ones() as usize == vectors.len() && determinant(&columns(chosen)) != 0
    })
}

/// Exact whenever the result fits, even if its terms do not.
fn determinant(rows: &[Cell]) -> i64 {
    let Some(top) = rows.first() else { return 1 };
    let term = |j: usize| top[j].wrapping_mul(cofactor(rows, 0, j));
    (0..top.len()).filter(|&j| top[j] != 0).map(term).fold(0, i64::wrapping_add)
}

fn cofactor(rows: &[Cell], row: usize, column: usize) -> i64 {
    let mut minor = rows.to_vec();
    minor.remove(row);
    for entries in &mut minor {
        entries.remove(column);
    }
    determinant(&minor).wrapping_mul(if (row + column).is_multiple_of(2) { 1 } else { -1 })
}

fn adjugate(rows: &[Cell]) -> Linear {
    let size = rows.len();
    Linear((0..size).map(|i| (0..size).map(|j| cofactor(rows, j, i)).collect()).collect())
}
