//! The position and the question of a section.

use crate::{Position, Question, Vertex};

/// What the last step of a section must be about.
pub struct Start<'a> {
    pub position: &'a Position,
    pub cell: Vertex,
    /// The blocks that the keeper makes before the runner's next move.
    pub due: usize,
    pub question: Question,
}
