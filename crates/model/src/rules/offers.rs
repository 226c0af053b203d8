//! Picker offers two vertices, and the opponent keeps one or paints both.

use super::convention::{Convention, Play};
use super::turns;
use crate::Ending::Win;
use crate::Player::{Lead, Other};
use crate::position::{IllegalMove, Move, Position, require};
use crate::{Player, Vertex};

pub(super) const PICKER_CHOOSER: Convention = Convention {
    name: "picker-chooser",
    title: "Picker-Chooser",
    players: ["picker", "chooser"],
    play: Play::Offers(Lead),
    winner_by_set: [Some(Lead), None],
    without_set: Win(Other),
    points: [0, 0],
};

pub(super) const CHOOSER_PICKER: Convention = Convention {
    name: "chooser-picker",
    title: "Chooser-Picker",
    players: ["chooser", "picker"],
    play: Play::Offers(Other),
    winner_by_set: [Some(Lead), None],
    without_set: Win(Other),
    points: [0, 0],
};

pub(super) const PICKER_PAINTER: Convention = Convention {
    name: "picker-painter",
    title: "Picker-Painter",
    players: ["picker", "painter"],
    play: Play::Painting,
    winner_by_set: [Some(Lead), Some(Lead)],
    without_set: Win(Other),
    points: [0, 0],
};

/// An offer, or a lone last vertex, is for Picker's opponent.
#[inline]
pub(crate) fn to_move(position: &Position, picker: Player) -> Player {
    let is_chosen = position.offer.is_some() || position.owned_by(None).count() == 1;
    if is_chosen { picker.opponent() } else { picker }
}

pub(crate) fn moves(position: &Position, picker: Player, is_painted: bool) -> Vec<Move> {
    let free = || position.owned_by(None);
    if to_move(position, picker) == picker {
        let offers_with = |low| free().filter(move |&high| high > low).map(move |high| [low, high]);
        return free().flat_map(offers_with).map(Move::Offer).collect();
    }
    let takes = free().filter(|&vertex| may_take(position, vertex).is_ok()).map(Move::Take);
    takes.chain((is_painted && position.offer.is_none()).then_some(Move::Done)).collect()
}

pub(crate) fn make(
    position: &mut Position,
    picker: Player,
    is_painted: bool,
    step: Move,
) -> Result<(), IllegalMove> {
    let mover = to_move(position, picker);
    match step {
        Move::Offer([one, other]) if mover == picker => {
            position.require_free(one)?;
            position.require_free(other)?;
            require(one != other, "an offer is of two different vertices")?;
            position.offer = Some([one.min(other), one.max(other)]);
        }
        _ if mover == picker => {
            return Err(IllegalMove::Unfit("Picker must offer two vertices, as u/v"));
        }
        Move::Take(vertex) => {
            may_take(position, vertex)?;
            take(position, if is_painted { Lead } else { mover }, vertex);
        }
        // With Painter to move and nothing on offer, one vertex is left.
        Move::Done if is_painted && position.offer.is_none() => {
            position.owners.iter_mut().for_each(|owner| *owner = owner.or(Some(Other)));
        }
        // Play in turns refuses these, and says why.
        Move::Done | Move::Offer(_) | Move::Shift { .. } => {
            return turns::make(position, None, step);
        }
    }
    Ok(())
}

/// The rest of the offer goes to the other side.
pub(crate) fn take(position: &mut Position, owner: Player, vertex: Vertex) {
    position.owners[vertex as usize] = Some(owner);
    if let Some([low, high]) = position.offer.take() {
        position.owners[(low + high - vertex) as usize] = Some(owner.opponent());
    }
}

fn may_take(position: &Position, vertex: Vertex) -> Result<(), IllegalMove> {
    position.require_free(vertex)?;
    require(position.offer.is_none_or(|offer| offer.contains(&vertex)), "it is not on offer")
}
