//! Solves connection games: Hex, Y, and joining two sides of any graph. `docs/connection.md` gives
//! the method.
//!
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod analysis;
mod board;
mod cards;
mod export;
mod fitting;
mod guide;
mod inferior;
mod links;
mod memory;
mod node;
mod reasons;
mod renewal;
mod saving;
mod solver;
mod tree;
mod view;

pub use fitting::fit;
pub use solver::{Decision, MOST_VERTICES, Solver, solver};
