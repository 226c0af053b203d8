//! How many stones a turn has.

use crate::{Player, Vertex};

/// The sizes of the turns from some moment on. Play uses up `opening` and `first_moves`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Turns {
    /// The stones in a turn of the lead's, and of the other's.
    pub bias: [u32; 2],
    /// The stones still due in the current turn, and the sizes of the next turns,
    /// as far as they need not follow the bias.
    pub opening: Vec<u32>,
    /// If given, the only vertices that the next stone may go on.
    pub first_moves: Option<Vec<Vertex>>,
    /// Whether a player may take more than is due, and ends the turn by saying so.
    pub monotone: bool,
    /// How many stones each player has in all, in a recycled game.
    pub tokens: Option<u32>,
}

impl Default for Turns {
    fn default() -> Self {
        Self { bias: [1, 1], opening: Vec::new(), first_moves: None, monotone: false, tokens: None }
    }
}

impl Turns {
    /// The stones that the player to move must still take in this turn, if that many are free.
    pub fn due(&self, mover: Player) -> u32 {
        self.opening.first().copied().unwrap_or(self.bias[mover as usize])
    }

    /// Whether every turn is one stone, anywhere.
    pub fn are_single(&self) -> bool {
        self.bias.iter().chain(&self.opening).all(|&size| size == 1)
            && self.first_moves.is_none()
            && !self.monotone
    }

    /// Counts one stone of the mover's, and says whether it ends the turn.
    pub(crate) fn spend_stone(&mut self, mover: Player) -> bool {
        self.first_moves = None;
        let due = self.due(mover).saturating_sub(1);
        if due == 0 && !self.monotone {
            return true;
        }
        match self.opening.first_mut() {
            Some(current) => *current = due,
            None => self.opening.push(due),
        }
        false
    }

    pub(crate) fn end_turn(&mut self) {
        if !self.opening.is_empty() {
            self.opening.remove(0);
        }
    }
}
