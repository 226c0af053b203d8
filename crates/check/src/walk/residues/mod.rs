//! A walk that sees only the least residues of an avoidance or an offer game, as `docs/residue-certificates.md` has it.

mod covers;
mod form;
mod lines;
mod sight;

use smallvec::SmallVec;

use super::{OpenSet, Spot};
use crate::limits::{LIVE_VERTICES, RESIDUES, within};
use crate::{Aim, Bits, Player, Position, Question, Result, Rules, Vertex};

impl<'a> Spot<'a> {
    /// The same position for such a walk.
    pub fn on_residues(mut self) -> Result<Self> {
        let rules = self.game.rules;
        require!(
            self.game.is_classical() && (rules.is_avoidance() || rules.picker().is_some()),
            "`residues` needs an avoidance or an offer game, with no order"
        );
        within(self.open.len(), RESIDUES, "open sets in a section on residues")?;
        within(self.live().count(), LIVE_VERTICES, "live vertices in a section on residues")?;
        self.is_on_residues = true;
        let mut spot = self.at(self.position.clone(), self.aim, 0)?;
        spot.drop_supersets(&spot.open.clone()).map(|()| spot)
    }

    /// Drops the sets whose residue holds that of one of `small`. They end play no sooner, and are blocked no later.
    pub(super) fn drop_supersets(&mut self, small: &[OpenSet]) -> Result<()> {
        let (mut open, is_small) =
            (std::mem::take(&mut self.open), self.position.owners.len() <= 64);
        for small in small {
            self.budget.spend(open.len())?;
            let holds = |large: &OpenSet| {
                small.digest & !large.digest == 0
                    && (small.size, small.number) < (large.size, large.number)
                    && small.owner == large.owner
                    && (is_small
                        || self.residue(small).all(|v| large.members.binary_search(&v).is_ok()))
            };
            open.retain(|large| !holds(large));
        }
        self.open = open;
        Ok(())
    }

    /// A vertex in no open set, if the player to move does best to take that.
    pub fn spare_move(&self) -> Option<Vertex> {
        let at = &self.position;
        if !self.is_on_residues || !self.game.rules.is_avoidance() {
            return None;
        }
        let live = self.live();
        at.owned_by(None).find(|&vertex| !live.contains(vertex))
    }

    /// The free vertices in open sets.
    fn live(&self) -> Bits {
        self.united(self.open.iter())
    }

    fn united<'s>(&'s self, sets: impl Iterator<Item = &'s OpenSet<'a>>) -> Bits {
        match self.position.owners.len() {
            1..=64 => {
                Bits(SmallVec::from_buf_and_len([sets.fold(0, |all, set| all | set.digest), 0], 1))
            }
            count => Bits::of(count, sets.flat_map(|set| self.residue(set))),
        }
    }

    /// The most stones that a player gets before a seeker who needs a set runs out of turns.
    pub(super) fn stones_in_time(
        &self,
        at: &Position,
        seeker: Player,
        turns: usize,
        player: Player,
    ) -> usize {
        match self.game.rules.picker() {
            Some(picker) => {
                let is_pending = seeker == picker && at.offer.is_some();
                turns
                    + usize::from(is_pending)
                    + usize::from(self.game.rules == Rules::PickerPainter)
            }
            None if at.turns.monotone => usize::MAX,
            None => {
                at.stones_in(player, turns + usize::from(player != seeker && at.mover != seeker))
            }
        }
    }

    /// Forgets a bound that cannot run out before the board is full.
    pub(super) fn without_idle_bound(&self, at: &Position, aim: Aim) -> Aim {
        let Aim::Answer(Question { seeker, within: Some(turns) }, answer) = aim else { return aim };
        let free = at.owned_by(None).count();
        let most = if self.game.rules.picker().is_some() { free.div_ceil(2) } else { free + 1 };
        Aim::Answer(Question { seeker, within: Some(turns).filter(|&turns| turns < most) }, answer)
    }

    fn has_bound(&self) -> bool {
        !matches!(self.aim, Aim::Answer(Question { within: None, .. }, _))
    }

    /// Whether the vertices in no open set make no difference.
    fn ignores_dead(&self) -> bool {
        matches!(self.game.rules, Rules::PickerChooser | Rules::ChooserPicker) && !self.has_bound()
    }

    /// The vertices that complete a set of a player's alone.
    pub(super) fn singles(&self, owner: Player) -> Bits {
        self.united(self.open.iter().filter(|set| (set.size == 1) & (set.owner == owner)))
    }
}
