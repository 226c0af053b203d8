//! A position of a race.

use posgame_kernel::Bits;
use posgame_model::Player;

use super::clock::Clock;
use crate::position::Position;

/// All that decides a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key<const W: usize> {
    /// The lead's stones, the other's, and the free vertices.
    pub masks: [Bits<W>; 3],
    pub clock: Clock,
}

#[derive(Clone)]
pub(super) struct State<const W: usize> {
    /// For each player, the Maker-Breaker position in which that player is Maker.
    pub sides: [Position<W>; 2],
    pub clock: Clock,
}

impl<const W: usize> State<W> {
    pub fn free(&self) -> Bits<W> {
        self.sides[0].key.free
    }

    pub fn key(&self) -> Key<W> {
        Key {
            masks: [self.sides[0].key.owned, self.sides[1].key.owned, self.free()],
            clock: self.clock,
        }
    }

    pub fn side(&self, player: Player) -> &Position<W> {
        &self.sides[player as usize]
    }
}
