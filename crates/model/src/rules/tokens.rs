//! Play in turn with a few tokens each, which must move once all are down.

use super::convention::{Convention, Play};
use super::turns;
use crate::Ending::Win;
use crate::Player::{Lead, Other};
use crate::Vertex;
use crate::position::{IllegalMove, Move, Position, require};

pub(super) const RECYCLED: Convention = Convention {
    name: "recycled",
    title: "Recycled",
    players: ["maker", "breaker"],
    play: Play::Tokens,
    winner_by_set: [Some(Lead), None],
    without_set: Win(Other),
    points: [0, 0],
};

pub(crate) fn moves(position: &Position) -> Vec<Move> {
    if !must_shift(position) {
        return turns::moves(position, None);
    }
    let places = |from| {
        (0..position.owners.len() as Vertex)
            .filter(move |&to| to == from || position.owner(to).is_none())
    };
    let shifts = |from| places(from).map(move |to| Move::Shift { from, to });
    position.owned_by(Some(position.to_move)).flat_map(shifts).collect()
}

pub(crate) fn make(position: &mut Position, step: Move) -> Result<(), IllegalMove> {
    if matches!(step, Move::Offer(_)) || !must_shift(position) {
        return turns::make(position, None, step);
    }
    let Move::Shift { from, to } = step else {
        return Err(IllegalMove::Unfit("all tokens are down, so one must move, as from:to"));
    };
    let owner = position.owners.get(from as usize).ok_or(IllegalMove::NoSuchVertex)?;
    require(*owner == Some(position.to_move), "only a token of the mover's can be lifted")?;
    if to != from {
        position.require_free(to)?;
    }
    position.owners.swap(from as usize, to as usize);
    position.end_turn();
    Ok(())
}

fn must_shift(position: &Position) -> bool {
    let down = || position.owned_by(Some(position.to_move)).count();
    position.turns.tokens.is_some_and(|tokens| down() >= tokens as usize)
}
