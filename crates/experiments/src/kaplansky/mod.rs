//! Kaplansky's game: Maker wants k points on a line on which Breaker has none.

mod geometry;
mod players;
mod position;
mod solve;

pub use self::geometry::{LARGEST, Line, Point};
pub use self::players::{play_out, reply};
pub use self::position::{Move, Position, Rules};
pub use self::solve::{Solved, solve};
