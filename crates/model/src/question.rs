//! The one question that every result is made of.

use crate::{Ending, Game, IllegalMove, Move, Play, Player};

/// Can `seeker` force a win? A draw is a "no" for both players. It is not asked under rules that score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    /// Who wants to win.
    pub seeker: Player,
    /// If given, the seeker must have won before starting more than this many
    /// turns. A turn of the seeker's that is under way is the first.
    pub within: Option<u32>,
}

impl Question {
    /// The answer, if the position gives it without further play.
    ///
    /// Once no set that counts can be completed, the game is as good as over:
    /// Breaker has won on blocking the last open set.
    pub fn answer_at(self, game: &Game) -> Option<bool> {
        let rules = game.rules();
        let is_open = |owner| rules.winner_by_set(owner).is_some() && game.has_set(owner, true);
        // A token can be lifted, so in a recycled game no set is blocked for good.
        let is_exhausted = || match rules.play() {
            Play::Chase(_) => false,
            Play::Tokens => game
                .goal()
                .map_or(game.board().set_count() == 0, |goal| !goal.is_met(Player::Lead, |_| true)),
            Play::Turns | Play::Offers(_) | Play::Painting | Play::Coin => {
                !Player::BOTH.into_iter().any(is_open)
            }
        };
        match game.ending().or_else(|| is_exhausted().then(|| rules.ending_without_set())) {
            Some(ending) => Some(ending == Ending::Win(self.seeker)),
            None => (self.within == Some(0) && game.to_move() == self.seeker).then_some(false),
        }
    }

    /// Makes a move, and returns the same question for the new position.
    pub fn after(self, game: &mut Game, step: Move) -> Result<Self, IllegalMove> {
        let mover = game.to_move();
        game.make(step)?;
        // An offer or its answer is a whole turn, also when the same player gets a lone last vertex.
        let turn_is_over = game.to_move() != mover || game.rules().picker().is_some();
        let spent = u32::from(mover == self.seeker && turn_is_over);
        Ok(Self { within: self.within.map(|turns| turns.saturating_sub(spent)), ..self })
    }
}
