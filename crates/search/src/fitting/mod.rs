//! Fitting the evaluation: solve positions with it, learn from them, and repeat.
//!
//! `examples/fit` chooses the games and runs the rounds.

mod gradient;
mod study;
mod train;

pub use study::{Lesson, study};
pub use train::{Losses, train};

pub use crate::evaluation::Networks;
pub use crate::notebook::Example;
