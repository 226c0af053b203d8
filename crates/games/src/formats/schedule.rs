//! The turns that a bounded question is about.

use posgame_model::{Game, Player, Question, Rules};

use super::format::Format;
use crate::Error;

/// Each coming turn's player and stones, until the board is full or the seeker has no turn left.
///
/// Only building games are taken: the formats rely on a stone never hurting its owner.
pub(super) fn turns(
    game: &Game,
    question: Question,
    format: Format,
) -> Result<Vec<(Player, usize)>, Error> {
    if !matches!(game.rules(), Rules::MakerBreaker | Rules::MakerMaker) {
        return Err(Error::invalid(format!(
            "{format} cannot hold {} games, only maker-breaker and maker-maker; `--to sets` can",
            game.rules().name()
        )));
    }
    if game.order().is_some() {
        return Err(Error::invalid(format!("{format} cannot hold an order; `--to sets` can")));
    }
    let mut turns = Vec::new();
    let (mut mover, mut free) = (game.to_move(), game.owned_by(None).count());
    let mut turns_left = question.within.unwrap_or(u32::MAX);
    while free > 0 && turns_left > 0 {
        let opening = game.turns().opening.get(turns.len());
        let stones = free.min(*opening.unwrap_or(&game.turns().bias[mover as usize]) as usize);
        turns.push((mover, stones));
        free -= stones;
        turns_left -= u32::from(mover == question.seeker);
        mover = mover.opponent();
    }
    Ok(turns)
}
