//! Simulated matches, the random heuristic, and the games that are not about winning sets.
//!
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

pub mod bandwidth;
pub mod degree;
pub mod heuristic;
pub mod kaplansky;
pub mod matches;
mod meter;
mod tally;
mod trees;

pub use tally::{Played, Tally, tally};

/// The places of the bits that are set, in increasing order.
fn members(mut bits: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
