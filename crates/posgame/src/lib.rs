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
mod arrangement;
#[doc(hidden)]
pub mod bridge;
mod cases;
pub mod census;
mod certificate;
mod chase;
mod checker;
mod checkpoint;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod coin;
mod comparison;
mod control;
mod cost;
pub mod counting;
mod destination;
mod envelope;
mod error;
mod family;
mod file_kind;
mod format;
mod game;
pub mod graphs;
mod handicap;
mod hints;
mod infinite_claim;
mod infinite_game;
mod json;
mod latex;
mod limit;
mod loader;
mod lock;
pub mod matroid;
mod memory;
pub mod page;
mod picture;
pub mod pieces;
pub mod plane;
mod position;
mod probability;
pub mod puzzles;
mod question;
mod reasoning;
mod review;
mod roaming;
mod rows;
mod rules;
mod simulation;
mod solution;
mod solver;
mod statement;
mod strategy;
pub mod sweep;
mod text;
mod threshold;
mod tiling;
pub mod topology;
mod verified;
mod window;
mod words;

pub use argument::{Argument, Explanation};
pub use cases::CaseAnalysis;
pub use certificate::Certificate;
pub use checker::Checker;
pub use checkpoint::Checkpoint;
pub use coin::Coin;
pub use control::Control;
pub use cost::{Cost, Survey};
pub use destination::Destination;
pub use error::{Error, ErrorKind, Result};
pub use family::{Family, Generated};
pub use file_kind::FileKind;
pub use format::{Converted, Format};
pub use game::Game;
pub use handicap::Handicap;
pub use hints::Hints;
pub use infinite_game::{AnyGame, InfiniteGame};
pub use limit::{Limit, Limited};
pub use loader::Loader;
pub use picture::tikz::to_tikz;
pub use posgame_kernel::{Guide, OpenSets, set_clock};
pub use probability::{Estimate, Probability};
pub use puzzles::{Difficulty, Grade};
pub use question::Question;
pub use reasoning::Colouring;
pub use review::{Review, ReviewedMove};
pub use roaming::Roaming;
pub use rows::Row;
pub use rules::{Player, Rules};
pub use simulation::{Prediction, Simulation, Tally};
pub use solution::{Bounds, Moves, Outcome, Solution, Suggestion};
pub use solver::{Solver, Technique};
pub use strategy::{Reply, Strategy};
pub use text::{printable, quoted};
pub use threshold::Threshold;
pub use tiling::Tiling;
pub use verified::Verified;

/// Runs the Rust examples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
