//! `posgame._native`. It deals in names and tuples; labels and classes are the Python side's.
//! Its types are in `python/posgame/_native.pyi`.

#![forbid(unsafe_code)]

mod experiments;
mod game;
mod graphs;
mod matroid;
mod pieces;
mod plane;
mod play;
mod reasons;
mod solve;
mod sweep;
mod topology;
mod value;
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
    use super::experiments::{census, handicap, simulate, threshold};
    #[pymodule_export]
    use super::game::{Game, to_tikz};
    #[pymodule_export]
    use super::graphs::{bandwidth, degree_value, play_degree, solve_labelling};
    #[pymodule_export]
    use super::main;
    #[pymodule_export]
    use super::matroid::solve_matroid;
    #[pymodule_export]
    use super::pieces::{Piece, Scheduler, Worker};
    #[pymodule_export]
    use super::plane::{Lines, roam, shape, solve_row};
    #[pymodule_export]
    use super::play::{Strategy, find_puzzle, grade, review, suggest};
    #[pymodule_export]
    use super::reasons::{colour, count_pairings, explain, find_pairing, find_tiling, strategy};
    #[pymodule_export]
    use super::solve::{check, cost, moves, plan, save, solve};
    #[pymodule_export]
    use super::sweep::sweep;
    #[pymodule_export]
    use super::topology::{brouwer, chain, disc, pouzet};
    #[pymodule_export]
    use super::work::{InputError, RejectedError};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
