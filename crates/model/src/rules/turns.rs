//! The players take vertices in turn.

use super::convention::{Convention, Play};
use crate::Ending::{Draw, Score, Win};
use crate::Player::{Lead, Other};
use crate::position::{IllegalMove, Move, Position, require};
use crate::{Order, Vertex};

pub(super) const MAKER_BREAKER: Convention = Convention {
    name: "maker-breaker",
    title: "Maker-Breaker",
    players: ["maker", "breaker"],
    play: Play::Turns,
    winner_by_set: [Some(Lead), None],
    without_set: Win(Other),
    points: [0, 0],
};

pub(super) const MAKER_MAKER: Convention = Convention {
    name: "maker-maker",
    title: "Maker-Maker",
    players: ["first", "second"],
    play: Play::Turns,
    winner_by_set: [Some(Lead), Some(Other)],
    without_set: Draw,
    points: [0, 0],
};

pub(super) const MISERE: Convention = Convention {
    name: "misere",
    title: "Misère",
    players: ["first", "second"],
    play: Play::Turns,
    winner_by_set: [Some(Other), Some(Lead)],
    without_set: Draw,
    points: [0, 0],
};

pub(super) const AVOIDER_ENFORCER: Convention = Convention {
    name: "avoider-enforcer",
    title: "Avoider-Enforcer",
    players: ["avoider", "enforcer"],
    play: Play::Turns,
    winner_by_set: [Some(Other), None],
    without_set: Win(Lead),
    points: [0, 0],
};

pub(super) const SCORING: Convention = Convention {
    name: "scoring",
    title: "Scoring",
    players: ["maker", "breaker"],
    play: Play::Turns,
    winner_by_set: [None, None],
    without_set: Score(0),
    points: [1, 0],
};

pub(super) const STRONG_SCORING: Convention = Convention {
    name: "strong-scoring",
    title: "Strong Scoring",
    players: ["first", "second"],
    play: Play::Turns,
    winner_by_set: [None, None],
    without_set: Score(0),
    points: [1, -1],
};

pub(crate) fn moves(position: &Position, order: Option<&Order>) -> Vec<Move> {
    let takes = position.owned_by(None).filter(|&vertex| may_take(position, order, vertex).is_ok());
    takes.map(Move::Take).chain(may_be_done(position).then_some(Move::Done)).collect()
}

pub(crate) fn make(
    position: &mut Position,
    order: Option<&Order>,
    step: Move,
) -> Result<(), IllegalMove> {
    match step {
        Move::Take(vertex) => may_take(position, order, vertex).map(|()| take(position, vertex)),
        Move::Done if may_be_done(position) => {
            position.end_turn();
            Ok(())
        }
        Move::Done => Err(IllegalMove::Unfit("the turn cannot be ended now")),
        Move::Offer(_) => Err(IllegalMove::Unfit("it is not the time for an offer")),
        Move::Shift { .. } => {
            Err(IllegalMove::Unfit("a token moves only once all are down, in a recycled game"))
        }
    }
}

pub(crate) fn take(position: &mut Position, vertex: Vertex) {
    position.owners[vertex as usize] = Some(position.to_move);
    if position.turns.spend_stone(position.to_move) {
        position.end_turn();
    }
}

#[inline]
fn is_supported(position: &Position, order: Option<&Order>, vertex: Vertex) -> bool {
    order.is_none_or(|order| order.below(vertex).all(|low| position.owner(low).is_some()))
}

fn may_take(position: &Position, order: Option<&Order>, vertex: Vertex) -> Result<(), IllegalMove> {
    position.require_free(vertex)?;
    require(is_supported(position, order, vertex), "a vertex below it is still free")?;
    let is_allowed =
        position.turns.first_moves.as_ref().is_none_or(|allowed| allowed.contains(&vertex));
    require(is_allowed, "it is not one of the allowed first moves")
}

fn may_be_done(position: &Position) -> bool {
    position.turns.monotone && position.turns.due(position.to_move) == 0
}
