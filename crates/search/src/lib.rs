//! The search engine.
//!
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod at_sight;
pub mod attack;
mod automorphisms;
mod bits;
mod board;
mod branch;
mod cpu;
mod each_move;
mod evaluation;
pub mod findings;
pub mod fitting;
mod grids;
mod node;
mod outline;
mod position;
mod proof;
pub mod race;
mod report;
mod residual;
pub mod session;
mod settings;
mod shared;
mod small;
mod solve;
mod store;
mod table;
mod team;
mod techniques;
mod worker;

pub use automorphisms::automorphisms;
pub use bits::Bits;
pub use cpu::Cpu;
pub use grids::solve_by_grids;
pub use proof::{Derivation, Placement, Proof};
pub use report::{Method, MovesReport, Report, Solution, TooLarge};
pub use settings::{Limit, Monitor, Settings, Technique, Techniques};
pub use shared::Budget;
pub use small::SmallGame;
pub use solve::{solve, solve_at_sight, solve_moves};
pub use team::on_large_stack;
