//! Games on the plane: Kaplansky's, shapes, rows and chases.

use posgame::bridge::compressed;
use posgame::plane::{Kaplansky, Shape, Variant};
use posgame::{Control, Roaming};
use pyo3::prelude::*;

use crate::experiments::{Counts, counts};
use crate::work::{Limits, raised, solving, watched};

#[pyclass(frozen, name = "Kaplansky", module = "posgame._native")]
pub struct Lines(Kaplansky);

/// The points, whether there are four directions, the rules, the bias, the tokens and the starter.
type Options =
    (Option<String>, bool, Option<String>, Option<[u32; 2]>, Option<u32>, Option<String>);

/// The winner, the move, the limit and the certificate.
type Solved = (Option<&'static str>, Option<String>, Option<&'static str>, Option<Vec<u8>>);

#[pymethods]
impl Lines {
    #[new]
    fn new(length: u32, options: Options) -> PyResult<Self> {
        let (points, four_directions, rules, bias, tokens, first) = options;
        let variant = Variant { points, four_directions, rules, bias, tokens, first };
        Kaplansky::new(length, &variant).map(Self).map_err(raised)
    }

    fn players(&self) -> [&'static str; 2] {
        self.0.players()
    }

    fn warnings(&self) -> Vec<&str> {
        self.0.warnings().collect()
    }

    fn solve(&self, py: Python, limits: Limits, certify: bool) -> PyResult<Solved> {
        solving(py, &limits, |solver| {
            Ok(match solver.certify(certify).solve_kaplansky(&self.0)? {
                Ok(found) => (
                    Some(found.winner),
                    found.best_move,
                    None,
                    compressed(found.certificate.as_ref()),
                ),
                Err(limit) => (None, None, Some(limit.name()), None),
            })
        })
    }

    fn simulate(
        &self,
        py: Python,
        limits: Limits,
        styles: [String; 2],
        series: (u64, u32, u64),
    ) -> PyResult<Counts> {
        let ([one, other], (games, rounds, seed)) = (styles, series);
        solving(py, &limits, |solver| {
            Ok(counts(&solver.simulate_kaplansky(&self.0, [&one, &other], games, rounds, seed)?))
        })
    }

    /// The ending, or else the potential strategy's move.
    fn reply(&self, moves: Vec<String>, seed: u64) -> PyResult<(Option<&str>, Option<String>)> {
        let mut position = self.0.start(seed);
        moves.iter().try_for_each(|step| position.play(step)).map_err(raised)?;
        Ok((position.ending(), position.reply()))
    }
}

/// The corners, the summands, the number of points, the points, and the warnings.
type Sum = (u32, String, Option<u64>, Option<Vec<String>>, Vec<String>);

#[pyfunction]
pub fn shape(py: Python, shape: &str, points: bool) -> PyResult<Sum> {
    watched(py, &Control::new(), || {
        let shape = Shape::load(shape)?;
        let points = points.then(|| shape.points()).transpose()?;
        let warnings = shape.warnings().map(String::from).collect();
        Ok((shape.corners(), shape.summands(), shape.point_count(), points, warnings))
    })
}

/// The winner, the method and the certificate.
type Row = (Option<&'static str>, Option<String>, Option<Vec<u8>>);

#[pyfunction]
pub fn solve_row(py: Python, length: u32, directions: u32, limits: Limits) -> PyResult<Row> {
    solving(py, &limits, |solver| {
        let row = solver.solve_row(length, directions)?;
        Ok((
            row.winner.map(posgame::Player::name),
            row.method,
            compressed(row.certificate.as_ref()),
        ))
    })
}

type Cell = (i32, i32);

/// The strategy answers each of the moves, and then plays out against a style. Gives all moves, whether
/// the runner is caught, the invariant and a picture.
#[pyfunction]
pub fn roam(
    py: Python,
    strategy: &str,
    moves: Vec<Cell>,
    against: Option<(String, u64, usize)>,
) -> PyResult<(Vec<Cell>, bool, String, String)> {
    let control = Control::new();
    watched(py, &control, || {
        let (mut chase, mut moves) = (Roaming::new(strategy)?, moves.into_iter());
        loop {
            if chase.is_due() && !chase.is_caught() {
                chase.follow()?;
            } else if let Some(cell) = moves.next() {
                chase.play(cell)?;
            } else {
                break;
            }
        }
        if let Some((style, seed, rounds)) = against {
            chase.play_out(&style, seed, rounds, &control)?;
        }
        Ok((chase.moves().collect(), chase.is_caught(), chase.invariant().into(), chase.to_text()))
    })
}
