//! `posgame._native`. It deals in names and tuples; labels and classes are the Python side's.
//! Its types are in `python/posgame/_native.pyi`.

#![forbid(unsafe_code)]

mod experiments;
mod game;
mod pieces;
mod reasons;
mod solve;
mod work;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `posgame` command, and ends the process.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>, launcher: Vec<OsString>) {
    py.detach(|| posgame::cli::main(arguments, launcher));
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::experiments::{census, simulate};
    #[pymodule_export]
    use super::game::Game;
    #[pymodule_export]
    use super::main;
    #[pymodule_export]
    use super::pieces::{Piece, Scheduler, Worker};
    #[pymodule_export]
    use super::reasons::{count_pairings, explain, find_pairing};
    #[pymodule_export]
    use super::solve::{check, moves, save, solve};
    #[pymodule_export]
    use super::work::{InputError, RejectedError};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
