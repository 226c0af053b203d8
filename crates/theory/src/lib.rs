//! Reasons that people can read: criteria, pairings, colourings and tilings, on finite and
//! infinite boards. Each comes as an [`Argument`], which the checker can verify.
//!
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod argument;
mod class;
mod colouring;
mod criteria;
mod decide;
mod effort;
mod goal;
pub mod infinite;
mod lattice;
mod open_sets;
pub mod players;
pub mod tiling;

pub use argument::Classes;
pub use argument::{Argument, Explanation, Plan};
pub use colouring::{Colourer, colour};
pub use criteria::{RANK3_BASIS, explain, find_makers_pairing, find_pairing, of_goal};
pub use decide::{Trace, by_criteria, by_periodic_pairing, tiles};
pub use effort::{Effort, Halt};
use posgame_conventions::Proof;
