//! Sweeps.

use std::path::PathBuf;

use posgame::sweep::{Cell, Chart, Sweep};
use pyo3::prelude::*;

use crate::work::{InputError, Limits, raised, solving};

#[pyclass(frozen, module = "posgame._native")]
pub struct Table(posgame::sweep::Table);

#[pymethods]
impl Table {
    /// Each as a JSON object.
    fn cells(&self) -> Vec<String> {
        self.0.cells().iter().map(Cell::to_json).collect()
    }

    fn rows(&self) -> Vec<Vec<String>> {
        self.0.rows()
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes()
    }

    fn to_latex(&self) -> String {
        self.0.to_latex()
    }

    fn to_svg(&self, chart: Option<&str>) -> PyResult<String> {
        let chart = match chart {
            None => Chart::Fitting,
            Some("plot") => Chart::Plot,
            Some("heat-map") => Chart::HeatMap,
            Some(other) => {
                return Err(InputError::new_err(format!(
                    "a chart is a `plot` or a `heat-map`, not `{other}`"
                )));
            }
        };
        self.0.to_svg(chart).map_err(raised)
    }
}

/// Whether to stop at a change, whether to infer, the folder for certificates, and the checkpoint.
type Manner = (bool, bool, Option<PathBuf>, Option<PathBuf>);

#[pyfunction]
pub fn sweep(
    py: Python,
    games: Vec<String>,
    options: Vec<(String, String)>,
    manner: Manner,
    limits: Limits,
    progress: Option<Py<PyAny>>,
) -> PyResult<Table> {
    let (until_change, infers, proofs, checkpoint) = manner;
    let sweep = Sweep::new(games).until_change(until_change).infer(infers);
    let sweep = checkpoint.iter().fold(proofs.iter().fold(sweep, Sweep::proofs), Sweep::checkpoint);
    let tell = |done: usize, all: usize| {
        if let Some(progress) = &progress {
            Python::attach(|py| {
                // The cells are worth more than the report on them.
                if let Err(cause) = progress.call1(py, (done, all)) {
                    cause.write_unraisable(py, None);
                }
            });
        }
    };
    solving(py, &limits, |solver| {
        let sweep =
            options.iter().try_fold(sweep, |sweep, (name, value)| sweep.option(name, value))?;
        sweep.run(&solver, tell).map(Table)
    })
}
