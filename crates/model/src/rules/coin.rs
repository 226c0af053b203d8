//! A coin says who takes the next vertex. The caller tosses it, and sets the player to move.

use super::convention::{Convention, Play};
use super::turns;
use crate::Ending::Win;
use crate::Player::{Lead, Other};
use crate::position::{IllegalMove, Move, Position};

pub(super) const RANDOM_TURN: Convention = Convention {
    name: "random-turn",
    title: "Random-Turn",
    players: ["maker", "breaker"],
    play: Play::Coin,
    winner_by_set: [Some(Lead), None],
    without_set: Win(Other),
    points: [0, 0],
};

pub(crate) fn moves(position: &Position) -> Vec<Move> {
    turns::moves(position, None)
}

pub(crate) fn make(position: &mut Position, step: Move) -> Result<(), IllegalMove> {
    turns::make(position, None, step)
}
