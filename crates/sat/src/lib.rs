//! Decides formulas with CaDiCaL, and gives refutations that `posgame-proof` checks. Without that feature BatSat decides them.
//!
//! ```
//! use posgame_proof::Formula;
//! use posgame_sat::{Answer, Settings, solve};
//!
//! let mut formula = Formula::new(2);
//! formula.add_clause([1, 2]);
//! formula.add_clause([-1]);
//! assert_eq!(solve(&formula, &Settings::default()), Ok(Answer::Satisfied(vec![false, true])));
//! ```
//!
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod answer;
#[cfg(feature = "cadical")]
mod cadical;
#[cfg(any(test, not(feature = "cadical")))]
mod portable;
#[cfg(feature = "cadical")]
mod recorder;
#[cfg(test)]
mod tests;

use posgame_proof::Formula;

pub use answer::{Answer, Halt, Settings};

/// Decides a formula. It prints nothing, and the same input gives the same answer.
pub fn solve(formula: &Formula, settings: &Settings) -> Result<Answer, Halt> {
    #[cfg(feature = "cadical")]
    return cadical::solve(formula, settings);
    #[cfg(not(feature = "cadical"))]
    portable::solve(formula, settings)
}
