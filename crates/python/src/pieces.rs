//! A search in pieces, for `posgame.cluster`.

use std::path::PathBuf;
use std::sync::Mutex;

use posgame::Control;
use posgame::pieces::{self, Folder};
use pyo3::prelude::*;

use crate::game::Game;
use crate::solve::{Solved, solved};
use crate::work::{InputError, Limits, raised, seconds, watched};

#[pyclass(frozen, module = "posgame._native")]
pub struct Piece(pieces::Piece);

#[pymethods]
impl Piece {
    #[getter]
    fn data(&self) -> &[u8] {
        &self.0.bytes
    }

    #[getter]
    fn after(&self) -> u32 {
        self.0.after
    }
}

#[pyclass(frozen, module = "posgame._native")]
pub struct Plan {
    /// `None` once it is finished.
    plan: Mutex<Option<pieces::Plan>>,
    control: Control,
}

impl Plan {
    fn with<T: Send>(
        &self,
        py: Python,
        ask: impl FnOnce(&mut pieces::Plan) -> posgame::Result<T> + Send,
    ) -> PyResult<T> {
        let answer = py.detach(|| self.plan.lock().unwrap().as_mut().map(ask));
        answer.ok_or_else(|| InputError::new_err("the plan is finished"))?.map_err(raised)
    }
}

#[pymethods]
impl Plan {
    #[new]
    fn new(py: Python, game: &Game, folder: PathBuf, limits: Limits) -> PyResult<Self> {
        let (game, control) = (game.finite()?, Control::new());
        let solver = limits.solver()?.control(&control);
        let plan = watched(py, &control, || {
            pieces::Plan::require_split(game)?;
            pieces::Plan::new(Folder::of(&folder, game)?, &solver)
        })?;
        Ok(Self { plan: Some(plan).into(), control })
    }

    /// The statement, the number of results, and the warnings.
    fn state(&self, py: Python) -> PyResult<(Vec<u8>, u32, Vec<String>)> {
        self.with(py, |plan| Ok((plan.statement().into(), plan.results(), plan.warnings.clone())))
    }

    fn next(&self, py: Python, worker: &str) -> PyResult<Option<Piece>> {
        Ok(self.with(py, |plan| plan.next(worker))?.map(Piece))
    }

    fn release(&self, py: Python, piece: &Piece) -> PyResult<()> {
        self.with(py, |plan| {
            plan.release(&piece.0);
            Ok(())
        })
    }

    fn is_wanted(&self, py: Python, piece: &Piece) -> PyResult<bool> {
        self.with(py, |plan| plan.is_wanted(&piece.0))
    }

    /// Returns the result's number.
    fn accept(&self, py: Python, result: &[u8], worker: &str) -> PyResult<u32> {
        self.with(py, |plan| plan.accept(result, worker).map(|()| plan.results()))
    }

    fn is_solved(&self, py: Python) -> PyResult<bool> {
        self.with(py, |plan| plan.is_solved())
    }

    fn finish(&self, py: Python, game: &Game, certify: bool) -> PyResult<Option<Solved>> {
        let (plan, game) = (self.plan.lock().unwrap().take(), game.finite()?);
        watched(py, &self.control, || {
            let solution = plan.map(pieces::Plan::finish).transpose()?.flatten();
            solution.map(|solution| solved(game, &solution, certify)).transpose()
        })
    }
}

#[pyclass(frozen, module = "posgame._native")]
pub struct Labourer(pieces::Labourer, Control);

#[pymethods]
impl Labourer {
    #[new]
    fn new(statement: &[u8], limits: Limits) -> PyResult<Self> {
        let control = Control::new();
        Ok(Self(
            pieces::Labourer::new(statement, &limits.solver()?.control(&control))
                .map_err(raised)?,
            control,
        ))
    }

    /// The result, and the nodes that it took.
    fn work(&self, py: Python, piece: &[u8], budget: f64) -> PyResult<(Vec<u8>, u64)> {
        let (budget, before) = (seconds(budget)?, self.1.nodes());
        let result = py.detach(|| self.0.work(piece, budget)).map_err(raised)?;
        Ok((result, self.1.nodes() - before))
    }

    fn cut_short(&self) {
        self.0.cut_short();
    }

    fn stop(&self) {
        self.1.stop();
    }
}
