//! Lehman's theorem for a matroid that a Python function defines.

use std::cell::RefCell;

use posgame::matroid::{Position, Witness};
use pyo3::prelude::*;

use crate::work::raised;

/// Whether Maker wins, a best move, whether the witness needs it, and the two bases or the conceded elements.
type Found = (bool, Option<u32>, bool, Vec<Vec<u32>>);

/// A move of `None` is a pass.
#[pyfunction]
pub fn solve_matroid(
    size: u32,
    is_independent: Bound<PyAny>,
    moves: Vec<Option<u32>>,
) -> PyResult<Found> {
    let mut position = Position::new(size);
    for step in moves {
        match step {
            Some(element) => position.play(element).map_err(raised)?,
            None => position.pass(),
        }
    }
    // After an exception the test is that of the matroid of rank 0, with which the method ends at once.
    let failure = RefCell::new(None);
    let found = position.solve(|set| {
        let answer =
            failure.borrow().is_none().then(|| is_independent.call1((set.to_vec(),))?.is_truthy());
        let answer =
            answer.and_then(|answer| answer.map_err(|error| failure.replace(Some(error))).ok());
        answer.unwrap_or(set.is_empty())
    });
    let found = failure.into_inner().map_or_else(|| found.map_err(raised), Err)?;
    let lists = match found.witness {
        Witness::Bases(bases) => bases.into(),
        Witness::Conceded(elements) => vec![elements],
        _ => Vec::new(),
    };
    Ok((found.maker_wins, found.best_move, found.needs_move, lists))
}
