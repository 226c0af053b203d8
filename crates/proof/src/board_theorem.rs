//! Theorems about empty Hex and Y boards, and about the diameter game.

use posgame_model::{Game, Player, Rules, Shape};

use crate::Separation;

/// A theorem that names the winner without a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardTheorem {
    /// Nash: where the players' tasks are alike and there is no draw, whoever starts wins.
    Stealing,
    /// On an oblong Hex board, the player with the shorter way wins by a pairing, whoever starts.
    Mirror,
    /// Lagarias and Sleator: in the misère game the loser can last until the board is full.
    Parity,
    /// Breaker keeps two nodes more than two steps apart, by a [`Separation`].
    Diameter,
}

impl BoardTheorem {
    /// The theorem that decides a game, with the winner.
    pub fn deciding(game: &Game) -> Option<(Self, Player)> {
        if Separation::deciding(game).is_some() {
            return Some((Self::Diameter, Player::BREAKER));
        }
        let cells = game.board().vertex_count();
        (game.turns().are_single() && game.owned_by(None).count() == cells).then_some(())?;
        let mover = game.to_move();
        match game.network()?.shape() {
            Shape::Graph => None,
            Shape::Hex { columns, rows } if columns != rows => game
                .is_plain_goal()
                .then_some((Self::Mirror, Player::BOTH[usize::from(columns < rows)])),
            _ if game.rules() == Rules::Misere => {
                Some((Self::Parity, [mover, mover.opponent()][cells % 2]))
            }
            _ => game.is_plain_goal().then_some((Self::Stealing, mover)),
        }
    }

    /// The spelling in certificates and in JSON.
    pub fn name(self) -> &'static str {
        ["stealing", "mirror", "parity", "diameter-pairing"][self as usize]
    }
}
