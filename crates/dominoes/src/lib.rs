//! Counts the periodic domino pairings of k in a row, up to symmetry.
//!
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod classes;
mod cover;
mod derived;
mod enumerate;
mod error;
mod graph;
mod group;
mod isomorphism;
mod linear;
mod lines;
mod orbits;
mod rows;
mod slides;
mod work;

pub use classes::{Classes, Request};
pub use derived::{Derivation, Derived};
pub use error::Error;
pub use graph::{Figures, Graph};
pub use group::{Group, formula};
pub use isomorphism::{Partners, isomorphism};
pub use linear::Linear;
pub use lines::Pair;
pub use rows::Rows;
