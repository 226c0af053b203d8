//! Solvers for every convention of play. Plain Maker-Breaker goes to `posgame-search`.
//!
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod avoidance;
mod chance;
mod chase;
mod dispatch;
mod dual;
mod engine;
mod goals;
mod guess;
mod large;
mod offers;
mod proof;
mod random_turn;
mod rank3;
mod recycled;
mod reduced;
mod report;
mod solve;
pub mod split;
mod suggest;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod verdict;

pub use proof::Proof;
pub use random_turn::wilson_interval;
pub use report::{Ask, Estimate, MovesReport, Refusal, Report, Solution, Suggestion, Value};
pub use solve::{solve, solve_moves};
pub use suggest::suggest;
