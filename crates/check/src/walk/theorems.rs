//! Theorems that prove a whole section from the header's position, with no walk.

use hashbrown::HashSet;
use num_bigint::BigUint;

use super::Spot;
use crate::weights::{Weighing, Weights, each_pair};
use crate::{Aim, Player, Result, Rules, Table, Vertex, shown, sorted};

/// Succeeds only if the prover achieves the aim. Names the theorem if it is taken on trust.
pub fn check_theorem(
    name: &[u8],
    pairs: &[[Vertex; 2]],
    mut spot: Spot,
) -> Result<Option<&'static str>> {
    let is_open = spot.free_count() > 0 && spot.open.iter().all(|set| set.size > 0);
    require!(is_open, "a theorem is for a game in which play has not ended");
    require!(
        spot.position.turns.first_moves.is_none(),
        "a theorem needs every first move to be allowed"
    );
    let is_endless = matches!(spot.aim, Aim::Answer(question, _) if question.within.is_none());
    require!(is_endless, "a theorem proves nothing about a bound");
    let mut seen = HashSet::new();
    spot.open.retain(|set| seen.insert((set.owner, set.members)));
    match (name, pairs) {
        (b"potential", []) => {
            let Some(weighing) = spot.weighing() else {
                reject!("a potential proves nothing here")
            };
            let (sets, vertices) = (spot.sized(spot.dangers()), spot.position.owners.len());
            require!(
                weighing.is_below_one(sets, vertices, spot.budget)?,
                "the potential is not below 1"
            );
        }
        (b"pairs", pairs) => spot.check_pairs(pairs)?,
        (b"stealing", swaps) => spot.check_stealing(swaps)?,
        (b"mirror", swaps) => spot.check_mirror(swaps)?,
        (b"beck", []) => return spot.check_beck().map(|()| Some("Beck's criterion for Maker")),
        (b"potential" | b"beck", _) => reject!("it takes no number"),
        _ => reject!("expected a theorem, found {}", shown(name)),
    }
    Ok(None)
}

impl Spot<'_> {
    fn check_beck(&self) -> Result<()> {
        let (at, maker, vertices) = (&self.position, Player::Lead, self.position.owners.len());
        let is_makers = self.game.rules == Rules::MakerBreaker && self.aim.prover() == maker;
        require!(is_makers, "Beck's criterion is for Maker, in a maker-breaker game");
        let (builds, blocks) = (at.smallest_later_turn(maker), at.largest_turn(!maker));
        let waits = at.mover != maker || at.next_turn(maker) < builds;
        let stones = if waits { at.next_turn(!maker) } else { 0 };
        let weighing =
            Weighing { ratio: [builds, builds + blocks], heaviest: stones, ..Weighing::HALVING };
        let Weights { total, heaviest, unit } =
            weighing.exactly(self.sized(self.open.iter()), vertices, self.budget)?;

        let (sets, mut shared) =
            (Vec::from_iter(self.open.iter().map(|set| (self.residue(set).collect(), 1))), 0);
        each_pair(&sets, vertices, self.budget, |_, count| {
            shared = count.max(shared);
            Ok(())
        })?;
        let live = sorted(sets.iter().flat_map(|(set, _)| set)).len();
        let loss = (BigUint::from(builds) * blocks).pow(2) * shared * live * unit;
        let scale = BigUint::from(builds + blocks).pow(3);
        require!(
            total * &scale > loss + heaviest * stones * scale,
            "Maker's sets do not weigh more than Beck's bound"
        );
        Ok(())
    }

    /// A thief with a spare turn could follow the opponent's winning strategy through the swaps.
    fn check_stealing(&self, swaps: &[[Vertex; 2]]) -> Result<()> {
        let (at, thief) = (&self.position, self.aim.prover());
        require!(
            self.game.rules == Rules::MakerMaker
                && matches!(self.aim, Aim::Answer(_, false))
                && at.mover == thief,
            "stealing shows only that the player to move cannot lose a maker-maker game"
        );
        let smallest = at.smallest_later_turn(thief).min(at.next_turn(thief));
        require!(
            smallest >= at.largest_turn(!thief),
            "a turn of the thief's is smaller than one of the opponent's"
        );
        let partners = at.partners(swaps)?;
        self.require_images(!thief, |set| {
            Some(sorted(set.iter().map(|&v| partners[v].unwrap_or(v))))
        })
    }

    /// The opponent has completed the image of a set before the prover completes the set.
    pub fn check_mirror(&self, swaps: &[[Vertex; 2]]) -> Result<()> {
        let at = &self.position;
        require!(
            self.game.rules == Rules::Misere
                && matches!(self.aim, Aim::Answer(_, false))
                && at.turns.are_single(),
            "a mirror shows only that a player cannot lose a misere game with one stone a turn"
        );
        let partners = at.partners(swaps)?;
        require!(
            self.free_count() - 2 * swaps.len() == usize::from(self.is_provers_move()),
            "a mirror must swap all free vertices, but one if its player is to move"
        );
        self.require_images(self.aim.prover(), |set| {
            let image = sorted(set.iter().filter_map(|&vertex| partners[vertex]));
            (!crate::game::holds_a_pair(set, &partners)).then_some(image)
        })
    }

    /// Each residue of `owner`'s that needs an image must have one that holds a residue of the opponent's.
    fn require_images(
        &self,
        owner: Player,
        image_of: impl Fn(&[Vertex]) -> Option<Vec<Vertex>>,
    ) -> Result<()> {
        let (residue, budget) = (|set| Vec::from_iter(self.residue(set)), self.budget);
        budget.briefly(|| {
            let mut others = Table::default();
            self.sets_of(!owner).try_for_each(|set| others.add(&residue(set), budget).map(drop))?;
            for (set, image) in
                self.sets_of(owner).filter_map(|set| Some((set.number, image_of(&residue(set))?)))
            {
                let is_lost = others.has_subset_of(&image, budget)?;
                require!(is_lost, "the image of set {set} holds no open set of the other player's");
            }
            Ok(())
        })
    }
}
