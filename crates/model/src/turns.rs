//! How many stones a turn has.

use crate::{Game, Player, Rules, Vertex, limits};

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

    pub(crate) fn validate(&self, game: &Game) -> Result<(), String> {
        let (rules, name) = (game.rules(), game.rules().name());
        if self.monotone && rules != Rules::AvoiderEnforcer {
            return Err(format!("monotone turns belong to avoider-enforcer, not to {name}"));
        }
        if !rules.takes_bias()
            && rules.tile().is_none()
            && (!self.are_single() || !self.opening.is_empty())
        {
            return Err(format!("{name} has no bias and no opening turn"));
        }
        // Only a monotone turn that is under way can have nothing due.
        let mut sizes =
            self.bias.iter().chain(self.opening.iter().skip(usize::from(self.monotone)));
        if sizes.any(|&size| size == 0) {
            return Err("a turn must have at least one stone".into());
        }
        if self.bias.iter().chain(&self.opening).any(|&size| size as usize > limits::VERTICES) {
            return Err(format!("a turn has at most {} stones", limits::VERTICES));
        }
        if let Some(allowed) = &self.first_moves {
            if rules.is_avoidance() || rules.is_scored() {
                return Err(format!("{name} has no list of first moves"));
            }
            if allowed.iter().any(|vertex| !game.board().vertices().contains(vertex)) {
                return Err("one of the first moves is not on the board".into());
            }
            if game.ending().is_none() && allowed.iter().all(|&vertex| game.owner(vertex).is_some())
            {
                return Err("none of the allowed first moves is free".into());
            }
        }
        validate_tokens(rules, self.tokens)?;
        match self.tokens {
            Some(tokens) => Player::BOTH.into_iter().try_for_each(|player| {
                let stones = game.owned_by(Some(player)).count();
                if stones > tokens as usize {
                    let player = game.player_name(player);
                    return Err(format!(
                        "{player} owns {stones} vertices, but has only {tokens} tokens"
                    ));
                }
                Ok(())
            }),
            None => Ok(()),
        }
    }
}

fn validate_tokens(rules: Rules, tokens: Option<u32>) -> Result<(), String> {
    match tokens {
        None if rules == Rules::Recycled => Err("recycled needs a number of tokens".into()),
        Some(_) if rules != Rules::Recycled => {
            Err(format!("tokens belong to recycled, not to {}", rules.name()))
        }
        Some(0) => Err("each player needs at least one token".into()),
        _ => Ok(()),
    }
}
