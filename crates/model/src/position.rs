//! What a move changes: the stones, the turns, the player to move and the offer.

use crate::{Ending, Player, Turns, Vertex};

/// One step of play. A turn may have several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// Takes a free vertex. In an offer game: keeps it, or makes it red. In a chase: blocks it, or
    /// moves to it.
    Take(Vertex),
    /// Offers two free vertices.
    Offer([Vertex; 2]),
    /// Lifts a token and puts it down again, perhaps where it was.
    Shift {
        /// Where it was.
        from: Vertex,
        /// Where it goes.
        to: Vertex,
    },
    /// Ends a monotone turn; or makes no vertex red, so that a lone last one is blue; or jumps off
    /// the field of a chase.
    Done,
}

/// Why a move cannot be made, or a stone placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    /// The board has no such vertex.
    NoSuchVertex,
    /// This player owns the vertex already.
    Taken(Player),
    /// Play has ended.
    GameOver(Ending),
    /// The rules call for another move; this says which, as a sentence.
    Unfit(&'static str),
}

pub(crate) fn require(condition: bool, otherwise: &'static str) -> Result<(), IllegalMove> {
    if condition { Ok(()) } else { Err(IllegalMove::Unfit(otherwise)) }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub turns: Turns,
    pub owners: Vec<Option<Player>>,
    /// In an offer game the stones tell whose move it is, and this is unused.
    pub to_move: Player,
    pub offer: Option<[Vertex; 2]>,
}

impl Position {
    #[inline]
    pub fn owner(&self, vertex: Vertex) -> Option<Player> {
        self.owners[vertex as usize]
    }

    pub fn owned_by(&self, owner: Option<Player>) -> impl Iterator<Item = Vertex> {
        (0..self.owners.len() as Vertex).filter(move |&vertex| self.owner(vertex) == owner)
    }

    pub fn require_free(&self, vertex: Vertex) -> Result<(), IllegalMove> {
        let owner = self.owners.get(vertex as usize).ok_or(IllegalMove::NoSuchVertex)?;
        owner.map_or(Ok(()), |holder| Err(IllegalMove::Taken(holder)))
    }

    pub fn end_turn(&mut self) {
        self.turns.end_turn();
        self.to_move = self.to_move.opponent();
    }
}
