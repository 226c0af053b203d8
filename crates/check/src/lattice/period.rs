//! The periods of a pattern that repeats in every dimension.

use super::{Cell, has_odd_sum};
use crate::limits::{PERIOD_CELLS, too_many, within};
use crate::{Lines, Result};

/// The sums of multiples of some vectors. Two cells that differ by one are in the same *class*.
pub struct Period {
    /// Vector `i` is positive at coordinate `i`, and 0 after it. So the box whose sides are those
    /// coordinates holds one cell of each class.
    basis: Vec<Cell>,
    pub classes: usize,
    /// Whether some period has an odd sum.
    pub is_odd: bool,
}

impl Period {
    pub fn read(dimension: usize, lines: &mut Lines) -> Result<Self> {
        let vectors = lines.cells("period", dimension)?;
        require!(vectors.len() == dimension, "`period` takes one vector for each dimension");
        let is_odd = vectors.iter().any(|vector| has_odd_sum(vector));
        let widened = |vector: Cell| Vec::from_iter(vector.into_iter().map(i128::from));
        let (mut basis, mut classes) = (Vec::from_iter(vectors.into_iter().map(widened)), 1_usize);
        let too_large = || too_many(PERIOD_CELLS, "cells in a period");
        for axis in (0..dimension).rev() {
            // Euclid's algorithm, on this coordinate of the vectors up to this one.
            while basis[..axis].iter().any(|vector| vector[axis] != 0) {
                basis[..=axis].sort_by_key(|vector| vector[axis].unsigned_abs().wrapping_sub(1));
                basis.swap(0, axis);
                let pivot = basis[axis].clone();
                for vector in &mut basis[..axis] {
                    let times = vector[axis].checked_div(pivot[axis]).ok_or_else(too_large)?;
                    for (x, step) in vector.iter_mut().zip(&pivot) {
                        *x = step
                            .checked_mul(times)
                            .and_then(|part| x.checked_sub(part))
                            .ok_or_else(too_large)?;
                    }
                }
            }
            let side = usize::try_from(basis[axis][axis].unsigned_abs()).unwrap_or(usize::MAX);
            require!(side > 0, "the periods do not span every dimension of the board");
            classes = within(classes.saturating_mul(side), PERIOD_CELLS, "cells in a period")?;
        }
        // The number of classes times any vector is a period, so no coordinate need be larger.
        let reduced = |(axis, vector): (usize, &Vec<i128>)| {
            let small = |&x: &i128| (x % (2 * classes as i128) * vector[axis].signum()) as i64;
            vector.iter().map(small).collect()
        };
        Ok(Self { basis: basis.iter().enumerate().map(reduced).collect(), classes, is_odd })
    }

    /// The number of a cell's class.
    pub fn class_of(&self, cell: &[i64]) -> usize {
        let (mut cell, mut class) = (cell.to_vec(), 0);
        for (axis, vector) in self.basis.iter().enumerate().rev() {
            cell.iter_mut().for_each(|x| *x = x.rem_euclid(self.classes as i64));
            let times = cell[axis] / vector[axis];
            cell.iter_mut().zip(vector).for_each(|(x, step)| *x -= times * step);
            class = class * vector[axis] as usize + cell[axis] as usize;
        }
        class
    }

    /// A cell of the class with this number.
    pub fn cell(&self, mut class: usize) -> Cell {
        let digit = |(axis, vector): (usize, &Cell)| {
            let digit = class as i64 % vector[axis];
            class /= vector[axis] as usize;
            digit
        };
        self.basis.iter().enumerate().map(digit).collect()
    }
}
