//! A walk that sees only the least residues of an avoidance or an offer game, as `docs/residue-certificates.md` has it.

use smallvec::SmallVec;

use super::{OpenSet, Spot};
use crate::limits::{LIVE_VERTICES, RESIDUES, within};
use crate::{
    Aim, BOTH, Bits, Move, Player, Position, Question, Result, Rules, Vertex, push_packed, sorted,
};

/// How far a vertex's colour looks, in steps from set to set.
const ROUNDS: usize = 2;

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
    pub(super) fn live(&self) -> Bits {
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
    pub(super) fn ignores_dead(&self) -> bool {
        matches!(self.game.rules, Rules::PickerChooser | Rules::ChooserPicker) && !self.has_bound()
    }

    /// The vertices that complete a set of a player's alone.
    pub(super) fn singles(&self, owner: Player) -> Bits {
        self.united(self.open.iter().filter(|set| (set.size == 1) & (set.owner == owner)))
    }

    /// Adds the residues, with the vertices numbered by a colour that isomorphisms keep. The colours only
    /// decide which isomorphic positions meet: the form lists every residue.
    pub(super) fn residual_form(&self, mut form: Vec<u8>) -> Vec<u8> {
        let (count, live) = (self.position.owners.len(), self.live());
        let mut scratch = vec![0; 2 * count];
        let (colours, next) = scratch.split_at_mut(count);
        live.iter().for_each(|v| (colours[v], next[v]) = (1, 1));
        for _ in 0..ROUNDS {
            for set in &self.open {
                let salt = [1 << 20, 1 << 40][set.owner];
                let colour =
                    mixed(set.members.iter().map(|&v| colours[v]).fold(salt, u64::wrapping_add));
                set.members.iter().for_each(|&v| next[v] = next[v].wrapping_add(colour));
            }
            live.iter().for_each(|v| colours[v] = next[v]);
        }
        let order = &mut next[..live.count()];
        order
            .iter_mut()
            .zip(live.iter())
            .for_each(|(entry, v)| *entry = colours[v] << 20 | v as u64);
        order.sort_unstable();
        let places = colours;
        (0..).zip(&*order).for_each(|(place, &entry)| places[entry as usize % (1 << 20)] = place);

        // One line of play may have dropped its bound, and another have spent it.
        form.push(self.has_bound().into());
        push_packed(&mut form, order.len());
        push_packed(&mut form, if self.ignores_dead() { 0 } else { self.free_count() });
        let (words, bytes) = (order.len().div_ceil(64).max(1), order.len().div_ceil(8));
        let mut rows = Vec::with_capacity(words * self.open.len());
        for owner in BOTH {
            rows.clear();
            for set in self.sets_of(owner) {
                let word = |word| {
                    let places = set.members.iter().map(|&v| (live.contains(v), places[v]));
                    places.fold(0_u64, |all, (is_live, place)| {
                        all | u64::from(is_live & (place / 64 == word)) << (place % 64)
                    })
                };
                rows.extend((0..words as u64).map(word));
            }
            push_packed(&mut form, rows.len());
            if words == 1 {
                rows.sort_unstable();
            } else {
                rows = sorted(rows.chunks(words)).concat();
            }
            for word in &rows {
                form.extend_from_slice(&word.to_le_bytes());
                form.truncate(form.len() - 8 + bytes.min(8));
            }
        }
        form
    }

    /// Whether the prover succeeds for a reason that needs no line.
    pub(super) fn is_won_at_sight(&self) -> bool {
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

    /// The position without those sets that would win for the prover and are not within these vertices.
    pub(super) fn only(&self, vertices: &[Vertex]) -> Result<Self> {
        let (inside, prover) = (self.listed(vertices)?, self.aim.prover());
        self.with_sets(|set| {
            self.game.rules.winner_by_set(set.owner) != Some(prover)
                || self.residue(set).all(|v| inside.contains(v))
        })
    }

    /// The position with the sets within these vertices, and that with the sets outside them.
    pub(super) fn parts(&self, vertices: &[Vertex]) -> Result<[Self; 2]> {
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
    pub(super) fn after_zone(&self, zone: &[Vertex]) -> Result<Self> {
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
    pub(super) fn check_forced(&self, [one, other]: [Vertex; 2]) -> Result<()> {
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

fn mixed(sum: u64) -> u64 {
    let product = u128::from(sum) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(29)
}
