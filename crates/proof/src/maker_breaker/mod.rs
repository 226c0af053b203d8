//! The rules of inference for Maker-Breaker games. `docs/certificates.md` proves them sound.
//!
//! Read `residual`, `lemma`, `maker` and `breaker` in that order; `symmetry`,
//! `potential` and `containing` hold one computation each.

mod breaker;
mod claims;
mod containing;
mod lemma;
mod maker;
mod potential;
mod residual;
mod slots;
mod symmetry;
#[cfg(test)]
mod tests;

use posgame_model::Player;

use self::breaker::BreakerRules;
pub use self::claims::{LemmaChecker, LemmaClaim};
use self::lemma::Lemma;
use self::maker::MakerRules;
pub(crate) use self::residual::Residual;
use self::slots::Slots;
pub(crate) use self::symmetry::Symmetries;
use crate::bits::Bits;
use crate::budget::Budget;
use crate::error::{CheckError, Result, require};
use crate::{Slot, Step};

/// A proof in progress. Every lemma in its slots is true.
pub(crate) struct Derivation<'a> {
    game: &'a Residual,
    rules: WinnersRules<'a>,
    slots: Slots<'a>,
    /// The lemma that the current step builds.
    derived: Lemma,
    budget: &'a Budget<'a>,
    work_per_step: usize,
}

enum WinnersRules<'a> {
    Maker(MakerRules<'a>),
    Breaker(Box<BreakerRules<'a>>),
}

impl<'a> Derivation<'a> {
    pub fn new(
        game: &'a Residual,
        symmetries: Symmetries<'a>,
        winner: Player,
        budget: &'a Budget<'a>,
    ) -> Result<Self> {
        let (rules, core_bound) = if winner == Player::MAKER {
            (WinnersRules::Maker(MakerRules::new(game, symmetries)), game.vertex_count())
        } else {
            let rules = BreakerRules::new(game, symmetries, budget)?;
            (WinnersRules::Breaker(Box::new(rules)), game.set_count())
        };
        let derived = Lemma::empty(core_bound, game.vertex_count());
        let slots = Slots::shaped_like(&derived, budget);
        Ok(Self { game, rules, slots, derived, budget, work_per_step: game.size() })
    }

    /// Checks a step, and stores what it derives.
    pub fn apply(&mut self, slot: Slot, step: Step) -> Result<()> {
        self.budget.spend(self.work_per_step)?;
        self.derived.clear();
        match &mut self.rules {
            WinnersRules::Maker(rules) => rules.derive(step, &self.slots, &mut self.derived),
            WinnersRules::Breaker(rules) => rules.derive(step, &mut self.slots, &mut self.derived),
        }?;
        self.slots.put(slot, &self.derived)
    }

    /// Checks that Breaker's lemma in `slot` blocks these open sets. Puts its zone
    /// in `zone`, and says whether it is first.
    pub fn blocking(
        &mut self,
        slot: Slot,
        sets: impl Iterator<Item = u32>,
        zone: &mut Bits,
    ) -> Result<bool> {
        let WinnersRules::Breaker(rules) = &mut self.rules else {
            return Err(CheckError::rejected("Maker's lemmas block nothing"));
        };
        self.budget.spend(self.work_per_step)?;
        let lemma = rules.premise(slot, &mut self.slots)?;
        for set in sets {
            require!(
                lemma.core.contains(self.game.open_set(set)?),
                "the lemma in slot {slot} does not block set {set}"
            );
        }
        zone.copy_from(&lemma.zone);
        Ok(lemma.first)
    }

    /// Checks that the lemma in `slot` wins the game.
    pub fn conclude(&mut self, slot: Slot, to_move: Player) -> Result<()> {
        let winner = match &mut self.rules {
            WinnersRules::Maker(_) => {
                MakerRules::conclude(self.slots.get(slot)?)?;
                Player::MAKER
            }
            WinnersRules::Breaker(rules) => {
                rules.conclude(slot, &mut self.slots)?;
                Player::BREAKER
            }
        };
        require!(
            !self.slots.get(slot)?.first || to_move == winner,
            "the final lemma needs the winner to move first, but it is the loser's turn"
        );
        Ok(())
    }
}
