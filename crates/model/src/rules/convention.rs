//! What the entry of a rule set says.

use crate::{Ending, Player, Tile};

/// How vertices are handed out. Code that depends on this names every case, so that a new one cannot be missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// The players take them in turn.
    Turns,
    /// This player offers two, and gets the one that the other leaves.
    Offers(Player),
    /// The lead offers two, and the other gives each a colour.
    Painting,
    /// A coin says who takes the next.
    Coin,
    /// In turn, until all tokens are down and must move.
    Tokens,
    /// The lead blocks cells of this shape, among which the other runs.
    Chase(Tile),
}

pub(super) struct Convention {
    pub name: &'static str,
    pub title: &'static str,
    pub players: [&'static str; 2],
    pub play: Play,
    /// By the set's owner.
    pub winner_by_set: [Option<Player>; 2],
    pub without_set: Ending,
    /// What a set adds to the score, by its owner.
    pub points: [i32; 2],
}
