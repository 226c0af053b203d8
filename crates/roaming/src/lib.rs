//! Winning strategies for chases on the infinite board, and opponents to try them on.
//! `docs/roaming.md` describes each, with its proof.
//!
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod catalogue;
mod detours;
mod mirror;
mod opponents;
mod plane;
mod six_star;
mod square_eater;
mod strategy;

pub use catalogue::Entry;
pub use catalogue::STRATEGIES;
pub use opponents::{Opponent, Style};
pub use plane::{Plane, Point};
pub use strategy::Strategy;
