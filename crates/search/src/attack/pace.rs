//! How sharp the builder's moves must be after a pass. That loses some wins, and makes the rest useful.
//!
//! The *order* of a win is the guard that it puts on the blocker's sets far from the action: 2 for a run,
//! 3 if every move threatens a run, 4 if every move threatens a win of order 3. A win whose order reaches
//! the size of those sets is spoiled by any stone of the blocker's, and so answers no move but its own.

use posgame_model::Player;

/// The highest order that a win may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Pace {
    Sharp,
    Brisk,
    /// Any. Against a blocker with no sets, order does not matter.
    Free,
}

impl Pace {
    pub const ALL: [Self; 3] = [Self::Sharp, Self::Brisk, Self::Free];

    pub fn most_order(self) -> u8 {
        [3, 4, u8::MAX][self as usize]
    }
}

/// Who moves, and at what pace the builder must win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    pub mover: Player,
    pub pace: Pace,
}
