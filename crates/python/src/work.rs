//! Long work: its limits, its errors, and Ctrl-C.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use posgame::{Control, ErrorKind, Solver};
use pyo3::create_exception;
use pyo3::exceptions::{
    PyFileExistsError, PyInterruptedError, PyMemoryError, PyOSError, PyRuntimeError, PyValueError,
};
use pyo3::prelude::*;

create_exception!(
    posgame,
    InputError,
    PyValueError,
    "A game, a move or an option is wrong, too large or not supported."
);
create_exception!(
    posgame,
    RejectedError,
    PyValueError,
    "A certificate proves nothing, or is about another game."
);

const POLL: Duration = Duration::from_millis(20);
const STACK_BYTES: usize = 16 << 20;

pub fn raised(error: posgame::Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        ErrorKind::Io => PyOSError::new_err(message),
        ErrorKind::Exists => PyFileExistsError::new_err(format!(
            "{message}; choose another name, or pass force=True"
        )),
        ErrorKind::Rejected => RejectedError::new_err(message),
        ErrorKind::OutOfMemory => PyMemoryError::new_err(message),
        ErrorKind::Stopped => PyInterruptedError::new_err(message),
        _ => InputError::new_err(message),
    }
}

/// Seconds, bytes, nodes, threads, and the techniques that are off.
#[derive(FromPyObject)]
pub struct Limits(Option<f64>, pub Option<u64>, Option<u64>, usize, Vec<String>);

impl Limits {
    pub fn solver(&self) -> PyResult<Solver> {
        let Self(time, memory, nodes, threads, without) = self;
        let mut solver =
            memory.iter().copied().fold(Solver::new().threads(*threads), Solver::memory);
        solver = nodes.iter().copied().fold(solver, Solver::node_limit);
        solver = time.map(seconds).transpose()?.into_iter().fold(solver, Solver::time_limit);
        without
            .iter()
            .try_fold(solver, |solver, name| Ok(solver.without(name.parse().map_err(raised)?)))
    }

    pub fn uses_every_technique(&self) -> bool {
        self.4.is_empty()
    }
}

pub fn seconds(time: f64) -> PyResult<Duration> {
    let cause =
        || InputError::new_err(format!("a time is a number of seconds, and {time} is none"));
    Duration::try_from_secs_f64(if time > 1e15 { 1e15 } else { time }).map_err(|_| cause())
}

/// Works on another thread, while this one lets go of the interpreter and watches for signals.
pub fn watched<T: Send>(
    py: Python,
    control: &Control,
    work: impl FnOnce() -> posgame::Result<T> + Send,
) -> PyResult<T> {
    let (is_done, waiting) = (AtomicBool::new(false), thread::current());
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
            let result = panic::catch_unwind(AssertUnwindSafe(work));
            is_done.store(true, Ordering::Release);
            waiting.unpark();
            result
        })?;
        let mut signal = Ok(());
        while !is_done.load(Ordering::Acquire) && signal.is_ok() {
            py.detach(|| thread::park_timeout(POLL));
            signal = py.check_signals().inspect_err(|_| control.stop());
        }
        let result = py.detach(|| worker.join()).flatten();
        signal?;
        result
            .map_err(|_| PyRuntimeError::new_err("posgame has failed, which is a bug"))?
            .map_err(raised)
    })
}

/// The same, with a solver that has these limits.
pub fn solving<T: Send>(
    py: Python,
    limits: &Limits,
    work: impl FnOnce(Solver) -> posgame::Result<T> + Send,
) -> PyResult<T> {
    let control = Control::new();
    let solver = limits.solver()?.control(&control);
    watched(py, &control, || work(solver))
}
