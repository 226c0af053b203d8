//! What each strategy can do.

use crate::{Plane, Point};

/// One side of one game, from its start.
pub trait Strategy {
    /// The next move. It must be asked for once in each of this side's turns, and be played.
    fn reply(&mut self, plane: &Plane) -> Point;

    /// After a reply: the invariant on which the strategy rests, with its present numbers, or how it
    /// has failed.
    fn invariant(&self, plane: &Plane) -> Result<String, String>;

    /// Tries every reply of the opponent's and says what that shows, if they are finitely many.
    fn verify(&self) -> Option<Result<String, String>> {
        None
    }

    /// Whether a picture should mark a cell: the runner shuns it, or the keeper defends it.
    fn marks(&self, _cell: Point) -> bool {
        false
    }
}
