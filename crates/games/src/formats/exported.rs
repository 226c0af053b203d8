//! What is to be written.

use posgame_model::{Game, Network, Player, Question};

/// What is written.
#[derive(Clone, Copy, Debug)]
pub struct Export<'a> {
    /// The board, the rules and the position.
    pub game: &'a Game,
    /// What is asked. With no bound, that is the game's value.
    pub question: Question,
    /// The graph that the lead's sets came from.
    pub graph: Option<&'a Network>,
}

impl<'a> Export<'a> {
    /// A game, with the question whether the lead wins it.
    pub fn of(game: &'a Game) -> Self {
        Self { game, question: Question { seeker: Player::Lead, within: None }, graph: None }
    }
}
