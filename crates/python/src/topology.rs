//! The witnesses of the Hex theorem and its relatives.

use std::cell::RefCell;

use posgame::topology::{self, Arrow, Disc, Witness};
use pyo3::prelude::*;

use crate::game::Game;
use crate::work::raised;

/// The statement, the members, the colour, the point and the picture.
type Found = (String, Vec<String>, Option<String>, Option<[f64; 2]>, Option<String>);

fn found(witness: posgame::Result<Witness>) -> PyResult<Found> {
    let witness = witness.map_err(raised)?;
    let (statement, colour) = (witness.statement().into(), witness.colour().map(String::from));
    Ok((statement, witness.members().into(), colour, witness.point(), witness.to_svg().ok()))
}

#[pyfunction]
pub fn chain(game: &Game) -> PyResult<Found> {
    found(topology::chain(game.finite()?))
}

#[pyfunction]
pub fn disc(
    triangles: Vec<[String; 3]>,
    corners: [String; 3],
    colours: Vec<(String, u8)>,
    is_sperner: bool,
) -> PyResult<Found> {
    let disc = Disc::new(triangles, corners, colours);
    found(disc.and_then(|disc| if is_sperner { disc.sperner() } else { disc.connector() }))
}

#[pyfunction]
pub fn pouzet(rows: &str) -> PyResult<Found> {
    found(Arrow::read_rows(rows.as_bytes(), "the arrows").and_then(|rows| topology::pouzet(&rows)))
}

#[pyfunction]
pub fn brouwer(map: &Bound<PyAny>, epsilon: f64) -> PyResult<Found> {
    let failure = RefCell::new(None);
    let image = |[x, y]: [f64; 2]| {
        // No map has this value, so the walk ends there.
        map.call1((x, y)).and_then(|point| point.extract()).unwrap_or_else(|cause| {
            failure.borrow_mut().get_or_insert(cause);
            [f64::NAN; 2]
        })
    };
    let witness = topology::brouwer(image, epsilon);
    failure.take().map_or_else(|| found(witness), Err)
}
