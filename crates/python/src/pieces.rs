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
pub struct Scheduler {
    /// `None` once it is finished.
    scheduler: Mutex<Option<pieces::Scheduler>>,
    control: Control,
}

impl Scheduler {
    fn with<T: Send>(
        &self,
        py: Python,
        ask: impl FnOnce(&mut pieces::Scheduler) -> posgame::Result<T> + Send,
    ) -> PyResult<T> {
        let answer = py.detach(|| self.scheduler.lock().unwrap().as_mut().map(ask));
        answer.ok_or_else(|| InputError::new_err("the scheduler is finished"))?.map_err(raised)
    }
}

#[pymethods]
impl Scheduler {
    #[new]
    fn new(py: Python, game: &Game, folder: PathBuf, limits: Limits) -> PyResult<Self> {
        let (game, control) = (game.finite()?, Control::new());
        let solver = limits.solver()?.control(&control);
        let scheduler = watched(py, &control, || {
            pieces::Scheduler::require_split(game)?;
            pieces::Scheduler::new(Folder::of(&folder, game)?, &solver)
        })?;
        Ok(Self { scheduler: Some(scheduler).into(), control })
    }

    /// The statement, the number of results, and the warnings.
    fn state(&self, py: Python) -> PyResult<(Vec<u8>, u32, Vec<String>)> {
        self.with(py, |scheduler| {
            Ok((scheduler.statement().into(), scheduler.results(), scheduler.warnings.clone()))
        })
    }

    fn next(&self, py: Python, worker: &str) -> PyResult<Option<Piece>> {
        Ok(self.with(py, |scheduler| scheduler.next(worker))?.map(Piece))
    }

    fn release(&self, py: Python, piece: &Piece) -> PyResult<()> {
        self.with(py, |scheduler| {
            scheduler.release(&piece.0);
            Ok(())
        })
    }

    fn is_wanted(&self, py: Python, piece: &Piece) -> PyResult<bool> {
        self.with(py, |scheduler| scheduler.is_wanted(&piece.0))
    }

    /// Returns the result's number.
    fn accept(&self, py: Python, result: &[u8], worker: &str) -> PyResult<u32> {
        self.with(py, |scheduler| scheduler.accept(result, worker).map(|()| scheduler.results()))
    }

    fn is_solved(&self, py: Python) -> PyResult<bool> {
        self.with(py, |scheduler| scheduler.is_solved())
    }

    /// With a warning for each result that was found false.
    fn finish(
        &self,
        py: Python,
        game: &Game,
        certify: bool,
    ) -> PyResult<(Option<Solved>, Vec<String>)> {
        let (scheduler, game) = (self.scheduler.lock().unwrap().take(), game.finite()?);
        watched(py, &self.control, || {
            let mut warnings = Vec::new();
            let finish = |own: pieces::Scheduler| own.finish(|warning| warnings.push(warning));
            let solution = scheduler.map(finish).transpose()?.flatten();
            Ok((solution.map(|solution| solved(game, &solution, certify)).transpose()?, warnings))
        })
    }
}

#[pyclass(frozen, module = "posgame._native")]
pub struct Worker(pieces::Worker, Control);

#[pymethods]
impl Worker {
    #[new]
    fn new(statement: &[u8], limits: Limits) -> PyResult<Self> {
        let control = Control::new();
        Ok(Self(
            pieces::Worker::new(statement, &limits.solver()?.control(&control)).map_err(raised)?,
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
