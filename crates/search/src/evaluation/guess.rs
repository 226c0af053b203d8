//! The forecast where no network gives one: the more the open sets weigh, the better for Maker. How much weight
//! Maker needs differs from game to game, so that is learnt from the positions that the search solves.

use posgame_model::Player;

use super::features;
use super::network::Forecast;
use crate::outline::Outline;

/// The weight at which a game is taken to be close at first, by the player to move.
const CLOSE: [f32; 2] = [2.5, 3.5];
const STEEPNESS: f32 = 4.0;
const RATE: f32 = 0.02;
const MOST_WORK: u32 = 900;
const MOST_SHIFT: f32 = 10.0;

#[derive(Default)]
pub(crate) struct Guess {
    /// What has been learnt: it is added to the log of Maker's odds.
    shift: f32,
}

/// The log of Maker's odds, before anything is learnt.
pub(crate) fn first_odds(outline: &Outline, mover: Player) -> f32 {
    let total: f32 = outline.sets().map(|set| features::weight(set.len() as u32)).sum();
    STEEPNESS * (total / CLOSE[mover as usize]).ln()
}

impl Guess {
    pub fn forecast(&self, outline: &Outline, mover: Player) -> Forecast {
        let makers = first_odds(outline, mover) + self.shift;
        Forecast {
            odds: if mover == Player::MAKER { makers } else { -makers },
            sizes: [outline.vertices.len().min(100) as f32 / 8.0; 2],
        }
    }

    /// One step of logistic regression. Hard positions are few, and mistakes about them are dear.
    pub fn learn(&mut self, first_odds: f32, winner: Player, work: u32) {
        let chance = 1.0 / (1.0 + (-first_odds - self.shift).exp());
        let error = f32::from(winner == Player::MAKER) - chance;
        let step = RATE * (1.0 + work.min(MOST_WORK) as f32).sqrt() * error;
        // Below 0 all of Breaker's replies would look alike, and the search would not find the short proofs.
        self.shift = (self.shift + step).clamp(0.0, MOST_SHIFT);
    }
}
