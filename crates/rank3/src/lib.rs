//! Maker-Breaker in polynomial time, when no open set has more than three free vertices.
//! docs/rank3.md has the method, and says what it rests on.
//!
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod board;
mod islands;
mod lookahead;
mod memo;
mod solve;
mod win;

pub use lookahead::Undecided;
pub use solve::Decision;
pub use solve::applies;
pub use solve::solve;
pub use solve::solve_moves;
pub use solve::solve_within;
