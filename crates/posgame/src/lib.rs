//! Solves positional games, with certificates that a separate checker verifies.
//!
//! A [`Game`] comes from a spec, a file or a list of winning sets. A [`Solver`]
//! finds its [`Solution`], which can hold a [`Certificate`] for the [`Checker`].
//!
//! ```
//! use posgame::{Checker, Game, Solver};
//!
//! let game = Game::from_sets([[1, 2], [1, 3]])?;
//! let solution = Solver::new().certify(true).solve(&game)?;
//! assert_eq!(solution.winner().unwrap().name(), "maker");
//! assert_eq!(solution.best_turn().unwrap(), ["1"]);
//!
//! let mut certificate = Vec::new();
//! solution.certificate().unwrap().write(&mut certificate)?;
//! let verified = Checker::new().about(&game).check(&certificate[..])?;
//! assert_eq!(verified.outcome(), solution.outcome());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod argument;
#[doc(hidden)]
pub mod bridge;
pub mod census;
mod certificate;
mod chase;
mod checker;
mod checkpoint;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod comparison;
mod control;
pub mod counting;
mod destination;
mod envelope;
mod error;
mod family;
mod file_kind;
mod format;
mod game;
mod infinite_claim;
mod infinite_game;
mod loader;
mod lock;
pub mod matroid;
mod memory;
mod picture;
#[doc(hidden)]
pub mod pieces;
mod position;
mod probability;
mod question;
mod reasoning;
mod review;
mod rules;
mod simulation;
mod solution;
mod solver;
mod statement;
mod strategy;
mod text;
mod tiling;
pub mod topology;
mod window;

pub use argument::{Argument, Explanation};
pub use certificate::Certificate;
pub use chase::{Difficulty, Grade};
pub use checker::{Checker, Verified};
pub use checkpoint::Checkpoint;
pub use control::Control;
pub use destination::Destination;
pub use error::{Error, ErrorKind, Result};
pub use family::Family;
pub use file_kind::FileKind;
pub use format::{Converted, Format};
pub use game::Game;
pub use infinite_game::{AnyGame, InfiniteGame};
pub use loader::Loader;
pub use probability::{Estimate, Probability};
pub use question::Question;
pub use reasoning::Colouring;
pub use review::{Review, ReviewedMove};
pub use rules::{Player, Rules};
pub use simulation::{Prediction, Simulation, Tally};
pub use solution::{Limit, Moves, Outcome, Solution, Suggestion};
pub use solver::{Solver, Technique};
pub use strategy::{Reply, Strategy};
pub use text::{printable, quoted};
pub use tiling::Tiling;

/// Runs the Rust examples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
