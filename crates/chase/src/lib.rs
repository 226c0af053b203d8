//! Solves chases: Chat Noir, and the angel and the devil on a finite board. `docs/chase.md` gives
//! the method.
//!
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod arena;
mod cards;
mod catch;
mod danger;
mod escape;
mod order;
mod players;
mod saving;
mod search;
mod solver;
mod steps;
mod window;

pub use players::{guess, shortest_path};
pub use solver::Solver;
