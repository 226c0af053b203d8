//! Whose stone is next, in a game that is played in turns of any size.

use posgame_model::{Game, Player, Turns};

/// A moment in the turns of the game that an engine was built from.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub mover: Player,
    /// The stones left in this turn. Only a monotone turn can have none.
    due: u32,
    /// How many later turns are sized by the opening.
    opening_turns: u32,
}

impl Clock {
    pub fn of(game: &Game) -> Self {
        let (mover, turns) = (game.to_move(), game.turns());
        Self {
            mover,
            due: turns.due(mover),
            opening_turns: turns.opening.len().saturating_sub(1) as u32,
        }
    }

    pub fn may_end_turn(self) -> bool {
        self.due == 0
    }

    #[inline]
    pub fn after_stone(self, turns: &Turns) -> Self {
        let due = self.due.saturating_sub(1);
        if due == 0 && !turns.monotone { self.next_turn(turns) } else { Self { due, ..self } }
    }

    #[inline]
    pub fn next_turn(self, turns: &Turns) -> Self {
        let mover = self.mover.opponent();
        let sized = turns.opening.get(turns.opening.len() - self.opening_turns as usize);
        let due = sized.copied().unwrap_or(turns.bias[mover as usize]);
        Self { mover, due, opening_turns: self.opening_turns.saturating_sub(1) }
    }

    /// Adds it to a table's key.
    #[inline]
    pub fn write(self, key: &mut Vec<u8>) {
        push_number(key, 2 * self.due + self.mover as u32);
        push_number(key, self.opening_turns);
    }
}

/// Seven bits a byte, so that small numbers keep keys short.
#[inline]
pub(crate) fn push_number(key: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        key.push(number as u8 | 0x80);
        number >>= 7;
    }
    key.push(number as u8);
}
