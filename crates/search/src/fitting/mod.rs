//! Fitting the evaluation: solve positions with it, learn from them, and repeat.
//!
//! `examples/fit.rs` chooses the games and runs the rounds.

mod gradient;
mod notebook;
mod study;
mod train;

pub use notebook::Example;
pub(crate) use notebook::{Finding, Notebook};
pub use study::{Lesson, study};
pub use train::{Losses, train};

pub use crate::evaluation::Networks;
