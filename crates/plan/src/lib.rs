//! The way in for every game: a table says which methods it gets, and they are tried in that order.
//!
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod attacks;
mod bounds;
mod dual;
mod goals;
mod growth;
mod handicap;
mod moves;
mod part;
mod parts;
mod rank3;
mod relaxation;
pub mod split;
mod suggest;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod window;

pub use self::bounds::solve_or_bound;
pub use self::moves::solve_moves;
pub use self::suggest::suggest;
pub use self::table::{methods, solve};
pub use self::task::Method;
