//! The opponent's moves that need no answer in a walk on residues.

use crate::Player::{Lead, Other};
use crate::walk::Spot;
use crate::{BOTH, Bits, Move, Player, Result, Rules, Vertex};

/// A residue of r vertices weighs 2 to the power of this less r, or 1 if that is more.
const PLACES: usize = 32;

/// For each player and vertex, the open sets that it lies in. One that completes a set alone counts as lying in all.
struct Covers([Vec<Bits>; 2]);

impl Covers {
    fn new(spot: &Spot) -> Self {
        Self(BOTH.map(|owner| {
            let count = spot.sets_of(owner).count();
            let mut through = vec![Bits::of(count, []); spot.position.owners.len()];
            for (place, set) in spot.sets_of(owner).enumerate() {
                for vertex in spot.residue(set) {
                    let places = if set.size == 1 { 0..count } else { place..place + 1 };
                    places.for_each(|place| through[vertex].insert(place));
                }
            }
            through
        }))
    }

    fn for_one(&self, owner: Player, heavy: Vertex, light: Vertex) -> bool {
        self.0[owner][light].is_within(&self.0[owner][heavy])
    }

    fn for_both(&self, heavy: Vertex, light: Vertex) -> bool {
        self.for_one(Lead, heavy, light) && self.for_one(Other, heavy, light)
    }
}

impl Spot<'_> {
    /// The opponent's legal moves, less those that another makes needless and those that lose at sight.
    pub(in crate::walk) fn undominated(&self) -> Result<Vec<Move>> {
        let (at, rules) = (&self.position, self.game.rules);
        self.budget.briefly(|| self.budget.reserve(at.owners.len(), 128 + self.open.len() / 8))?;
        let (covers, free) = (Covers::new(self), Vec::from_iter(at.owned_by(None)));
        self.budget.spend(free.len().saturating_mul(free.len() + self.open.len()))?;
        if rules.picker() == Some(at.mover) {
            return self.offers(&covers, &free);
        }
        let mut moves = self.game.moves(at, self.budget)?;
        if rules.is_avoidance() {
            let is_lighter =
                |u, v| u != v && covers.for_both(v, u) && (u < v || !covers.for_both(u, v));
            moves.retain(
                |&step| !matches!(step, Move::Take(v) if free.iter().any(|&u| is_lighter(u, v))),
            );
        } else if let Some([low, high]) = at.offer {
            // Chooser does best to keep a vertex that covers the other, and Painter to make it blue.
            let is_as_good = |&[taken, left]: &[Vertex; 2]| {
                let [heavy, light] =
                    if rules == Rules::PickerPainter { [left, taken] } else { [taken, left] };
                covers.for_one(Lead, heavy, light) && covers.for_one(Other, light, heavy)
            };
            if let Some([taken, _]) = [[low, high], [high, low]].into_iter().find(is_as_good) {
                moves = vec![Move::Take(taken)];
            }
        }
        Ok(moves)
    }

    fn offers(&self, covers: &Covers, free: &[Vertex]) -> Result<Vec<Move>> {
        let live = self.live();
        let skips_dead = self.ignores_dead() && live.count() > 1;
        // Each vertex that is worth offering, with its one lower twin if it has any.
        let mut sides = Vec::new();
        for &v in free.iter().filter(|&&v| !skips_dead || live.contains(v)) {
            let lower = free.iter().copied().take_while(|&u| u < v);
            let mut twins = lower.filter(|&u| covers.for_both(u, v) && covers.for_both(v, u));
            if let (twin, None) = (twins.next(), twins.next()) {
                sides.push((v, twin));
            }
        }
        let (count, mut places) = (sides.len(), vec![None; self.position.owners.len()]);
        sides.iter().enumerate().for_each(|(place, &(v, _))| places[v] = Some(place));
        self.budget.briefly(|| self.budget.reserve(count, 2 * count * size_of::<Move>()))?;

        // What a vertex adds to the potential by turning red, and what the sets through two weigh.
        let (mut total, mut redness, mut shared) = (0, vec![0_i64; count], vec![0; count * count]);
        let has_potential = self.weighing().is_some();
        for set in self.open.iter().filter(|_| has_potential) {
            let (weight, members) = (
                1 << PLACES.saturating_sub(set.size),
                set.members.iter().filter_map(|&v| places[v]),
            );
            total += weight;
            self.budget.spend(set.members.len() * set.size)?;
            for high in members.clone() {
                redness[high] += [weight, -weight][set.owner];
                members
                    .clone()
                    .take_while(|&low| low < high)
                    .for_each(|low| shared[low * count + high] += weight);
            }
        }
        let mut offers = Vec::new();
        for (low, &(u, _)) in sides.iter().enumerate().filter(|(_, (_, twin))| twin.is_none()) {
            for (high, &(v, twin)) in sides.iter().enumerate().skip(low + 1) {
                let least =
                    total - shared[low * count + high] - (redness[low] - redness[high]).abs();
                if twin.is_none_or(|twin| twin == u) && !(has_potential && least < 1 << PLACES) {
                    offers.push(Move::Offer([u, v]));
                }
            }
        }
        Ok(offers)
    }
}
