//! Reasons that people can read: criteria, pairings, colourings and tilings, on finite and
//! infinite boards. Each comes as an [`Argument`], which the checker can verify.
//!
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod argument;
mod class;
mod colouring;
mod criteria;
mod effort;
mod goal;
pub mod infinite;
mod open_sets;
pub mod players;
pub mod tiling;

pub use argument::{Argument, Explanation, Plan, Proof};
pub use class::Classes;
pub use colouring::{Colourer, colour};
pub use criteria::{explain, find_pairing, of_goal};
pub use effort::{Effort, Halt};
