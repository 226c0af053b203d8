//! The search that decides a game with listed sets, or a chase, under each convention of play. Plain
//! Maker-Breaker and races go to `posgame-search`.
//!
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod avoidance;
mod chance;
mod chase;
mod clock;
mod dispatch;
mod engine;
mod guess;
mod offers;
mod ordered;
mod proof;
mod random_turn;
mod record;
mod recycled;
mod reduced;
mod report;
mod scoring;
mod solve;
mod suggest;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod verdict;

pub use dispatch::with_oracle;
pub use engine::Engine;
pub use guess::ranking;
pub use proof::Proof;
pub use random_turn::{estimate_on_network, wilson_interval};
pub use reduced::find_pairing;
pub use report::{
    Ask, Bounds, Estimate, MovesReport, Refusal, Report, Solution, Solve, Suggestion, Value,
};
pub use solve::{solve, solve_moves, validate};
pub use suggest::suggest;
pub use verdict::loses_to_stealing;
