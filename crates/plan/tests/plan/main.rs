//! What every engine can do, against the same search in one go and against the checker.

mod campaign;
mod engines;
mod goals;
mod pieces;
mod support;
