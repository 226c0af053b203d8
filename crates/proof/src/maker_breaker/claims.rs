//! Verifies single lemmas, for a caller who has found a whole proof false and wants to know which part is.
//! No check of a certificate uses it.

use posgame_model::{Game, Player, Vertex};

use super::{Derivation, Residual, Symmetries, WinnersRules};
use crate::bits::Bits;
use crate::budget::{Budget, CheckLimits};
use crate::error::{Result, require};
use crate::step::{Slot, Step};

/// What a lemma is taken to say.
#[derive(Clone, Debug)]
pub struct LemmaClaim {
    /// Stones that are enough for Maker, or open sets that Breaker blocks.
    pub core: Vec<u32>,
    /// Its zone, in increasing order.
    pub zone: Vec<Vertex>,
    /// Whether it may need the winner to move first.
    pub first: bool,
}

/// One player's lemmas about a Maker-Breaker game.
pub struct LemmaChecker<'a>(Derivation<'a>);

impl LemmaChecker<'_> {
    /// Lends one to `task`. Its steps may use these symmetries.
    pub fn lend(
        game: &Game,
        winner: Player,
        permutations: &[&[Vertex]],
        limits: &CheckLimits,
        task: impl FnOnce(&mut LemmaChecker) -> Result<()>,
    ) -> Result<()> {
        let budget = Budget::new(*limits);
        let residual = Residual::of(game, &budget)?;
        let mut symmetries = Symmetries::new(&residual, &budget);
        permutations.iter().try_for_each(|images| symmetries.declare(images))?;
        task(&mut LemmaChecker(Derivation::new(&residual, symmetries, winner, &budget)?))
    }

    /// Checks a step, and stores what it derives.
    pub fn step(&mut self, slot: Slot, step: Step) -> Result<()> {
        self.0.apply(slot, step)
    }

    /// Checks that the lemma in a slot says what is claimed.
    pub fn confirm(&mut self, slot: Slot, claim: &LemmaClaim) -> Result<()> {
        let mut zone = Bits::empty(self.0.game.vertex_count());
        let first = match self.0.rules {
            WinnersRules::Breaker(_) => {
                self.0.blocking(slot, claim.core.iter().copied(), &mut zone)?
            }
            WinnersRules::Maker(_) => {
                let lemma = self.0.slots.get(slot)?;
                let is_enough = lemma.core.iter().all(|stone| claim.core.contains(&stone));
                require!(is_enough, "a lemma needs more stones than it claims");
                zone.copy_from(&lemma.zone);
                lemma.first
            }
        };
        require!(
            zone.iter().eq(claim.zone.iter().copied()),
            "a lemma has another zone than it claims"
        );
        require!(claim.first || !first, "a lemma needs the first move, and claims not to");
        Ok(())
    }
}
