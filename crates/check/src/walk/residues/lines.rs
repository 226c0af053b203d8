//! The advice that only a section on residues has.

use crate::walk::{OpenSet, Spot};
use crate::{Aim, Bits, Move, Player, Question, Result, Rules, Vertex};

impl<'a> Spot<'a> {
    /// The position without those sets that would win for the prover and are not within these vertices.
    pub(in crate::walk) fn only(&self, vertices: &[Vertex]) -> Result<Self> {
        let (inside, prover) = (self.listed(vertices)?, self.aim.prover());
        self.with_sets(|set| {
            self.game.rules.winner_by_set(set.owner) != Some(prover)
                || self.residue(set).all(|v| inside.contains(v))
        })
    }

    /// The position with the sets within these vertices, and that with the sets outside them.
    pub(in crate::walk) fn parts(&self, vertices: &[Vertex]) -> Result<[Self; 2]> {
        require!(
            self.is_choosers_race() && self.is_provers_move(),
            "`parts` is for Picker's move under chooser-picker, with no bound"
        );
        let inside = self.listed(vertices)?;
        let [within, outside] = [true, false].map(|side| {
            self.with_sets(|set| self.residue(set).all(|v| inside.contains(v) == side))
        });
        let parts = [within?, outside?];
        require!(
            parts[0].open.len() + parts[1].open.len() == self.open.len(),
            "a set meets both parts"
        );
        Ok(parts)
    }

    /// The position in which the opponent has ended a monotone turn, and the prover has taken the zone.
    pub(in crate::walk) fn after_zone(&self, zone: &[Vertex]) -> Result<Self> {
        let (mut at, prover) = (self.position.clone(), self.aim.prover());
        let is_late = matches!(self.aim, Aim::Answer(Question { within: Some(0), .. }, _));
        require!(
            self.is_on_residues && at.turns.monotone && !self.is_provers_move() && !is_late,
            "`zone` is for the opponent's monotone turn, while the seeker has a turn left"
        );
        if prover == Player::Other {
            // Avoider is let off what is due.
            at.turns.opening.splice(..at.turns.opening.len().min(1), [0]);
        }
        let stopped = self.at(at, self.aim, 0)?.after(Move::Done)?;
        let mut spot =
            zone.iter().try_fold(stopped, |spot, &vertex| spot.after(Move::Take(vertex)))?;
        require!(spot.position.next_turn(prover) == 0, "the zone has fewer vertices than are due");
        if prover == Player::Other {
            return Ok(spot);
        }
        while let Some(vertex) = spot.spare_move() {
            spot = spot.after(Move::Take(vertex))?;
        }
        spot.after(Move::Done)
    }

    /// Checks that Picker has no better offer than this.
    pub(in crate::walk) fn check_forced(&self, [one, other]: [Vertex; 2]) -> Result<()> {
        require!(
            self.is_on_residues && self.is_choosers_race() && !self.is_provers_move(),
            "`forced` is for Picker's move under chooser-picker, with no bound"
        );
        let count = |set: &OpenSet| [one, other].iter().filter(|v| set.members.contains(v)).count();
        require!(
            self.open.iter().any(|set| set.size == 2 && count(set) == 2)
                || self.open.iter().all(|set| count(set) != 1),
            "vertices {one} and {other} are no residue and no twins"
        );
        Ok(())
    }

    /// Whether Picker is to offer against a Chooser who builds, and has all the time.
    fn is_choosers_race(&self) -> bool {
        self.game.rules == Rules::ChooserPicker
            && !self.has_bound()
            && self.position.mover == Player::Other
    }

    fn listed(&self, vertices: &[Vertex]) -> Result<Bits> {
        require!(self.is_on_residues, "`only` and `parts` are for a section on residues");
        vertices.iter().try_for_each(|&vertex| self.position.vertex(vertex).map(drop))?;
        Ok(Bits::of(self.position.owners.len(), vertices.iter().copied()))
    }

    fn with_sets(&self, keep: impl Fn(&OpenSet<'a>) -> bool) -> Result<Self> {
        let mut spot = self.at(self.position.clone(), self.aim, 0)?;
        spot.open.retain(keep);
        Ok(spot)
    }
}
