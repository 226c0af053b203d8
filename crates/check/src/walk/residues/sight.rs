//! The positions that are won at sight.

use crate::walk::Spot;
use crate::{Aim, BOTH, Bits, Player, Rules};

impl Spot<'_> {
    /// Whether the prover succeeds for a reason that needs no line.
    pub(in crate::walk) fn is_won_at_sight(&self) -> bool {
        self.position.offer.is_none()
            && (self.is_trapped()
                || self.has_double_threat()
                || self.potential_holds()
                || self.outlasts())
    }

    /// Whether Picker, who builds, has an offer of which either answer completes a set.
    fn has_double_threat(&self) -> bool {
        let is_builder = self.game.rules.picker() == Some(Player::Lead);
        is_builder && self.is_provers_move() && self.position.mover == Player::Lead && {
            let [mut red, blue] = BOTH.map(|owner| self.singles(owner));
            let has_two = red.count() > 1 || blue.count() > 1;
            red.intersect(&blue);
            has_two || red.count() > 0
        }
    }

    /// Under misère, whether the prover has a safe move for as long as the opponent has.
    fn outlasts(&self) -> bool {
        let (at, prover) = (&self.position, self.aim.prover());
        let must_catch = matches!(self.aim, Aim::Answer(_, true));
        if self.game.rules != Rules::Misere
            || !at.turns.are_single()
            || must_catch && self.has_bound()
        {
            return false;
        }
        // The opponent can take no vertex of the reserve, and only one of each pair.
        let (reserve, mut pairs) = (self.singles(!prover), 0);
        let mut safe = Bits::of(at.owners.len(), at.owned_by(None));
        for set in self.sets_of(!prover).filter(|set| set.size == 2) {
            if self.residue(set).all(|v| safe.contains(v) && !reserve.contains(v)) {
                self.residue(set).for_each(|v| _ = safe.remove(v));
                pairs += 1;
            }
        }
        let shared = safe.count() - reserve.count();
        safe.subtract(&self.singles(prover));
        for set in self.sets_of(prover) {
            if self.residue(set).all(|v| safe.contains(v)) {
                let given_up = self.residue(set).min_by_key(|&v| reserve.contains(v));
                given_up.into_iter().for_each(|v| _ = safe.remove(v));
            }
        }
        let (own, lead) = (safe.count(), usize::from(self.is_provers_move()));
        safe.intersect(&reserve);
        let snatched = (own - safe.count() + lead) / 2;
        let opponents = shared + pairs - snatched;
        snatched + safe.count() >= opponents + lead
            && (!must_catch || 2 * opponents + lead < self.free_count())
    }
}
