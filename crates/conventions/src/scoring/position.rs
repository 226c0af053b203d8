//! A position of a game for points, and what is plain about it. `docs/replay-certificates.md` has the proofs.

use std::hash::BuildHasher;

use posgame_kernel::{Bits, Budget, Technique};
use posgame_model::{Game, Player, Turns};
use rustc_hash::FxBuildHasher;

use crate::clock::{Clock, push_number};
use crate::reduced::{Numbering, Poset};

/// Weights are whole multiples of 2^-PLACES, rounded up.
const PLACES: u32 = 40;

/// What stays the same throughout a search.
pub(super) struct Ground<const W: usize> {
    pub numbering: Numbering,
    turns: Turns,
    poset: Option<Poset<W>>,
    // Each needs a board with no order, and the last two need single stones.
    drops_dead: bool,
    uses_dominance: bool,
    uses_potential: bool,
    uses_twins: bool,
}

impl<const W: usize> Ground<W> {
    pub fn new(game: &Game, numbering: Numbering, budget: &Budget) -> Self {
        let uses = |technique| game.order().is_none() && budget.uses(technique);
        let is_single = game.turns().are_single();
        Self {
            poset: game.order().map(|_| Poset::new(game, &numbering)),
            numbering,
            turns: game.turns().clone(),
            drops_dead: uses(Technique::Dead),
            uses_dominance: uses(Technique::Dominance),
            uses_potential: uses(Technique::Potential) && is_single,
            uses_twins: uses(Technique::Twins) && is_single,
        }
    }
}

#[derive(Clone)]
pub(super) struct Position<const W: usize> {
    /// What is left of each player's open sets, in increasing order.
    pub sets: [Vec<Bits<W>>; 2],
    free: Bits<W>,
    /// The points that the lead still needs.
    need: i32,
    pub clock: Clock,
}

impl<const W: usize> Position<W> {
    pub fn of(game: &Game, target: i32, ground: &Ground<W>) -> Self {
        let (sets, free) =
            (ground.numbering.residues(game), ground.numbering.bits(game.owned_by(None)));
        Self { sets, free, need: target - game.score(), clock: Clock::of(game) }.tidied(ground)
    }

    fn tidied(mut self, ground: &Ground<W>) -> Self {
        self.sets.iter_mut().for_each(|sets| sets.sort_unstable());
        // A stone never hurts its owner, so a spare move never helps.
        if ground.drops_dead {
            self.free = self.sets.iter().flatten().fold(Bits::EMPTY, |all, &set| all | set);
        }
        self
    }

    fn give(&mut self, owner: Player, vertex: u32) {
        let own = &mut self.sets[owner as usize];
        let before = own.len();
        own.iter_mut().for_each(|set| *set = set.without(vertex));
        own.retain(|set| !set.is_empty());
        self.need -= (before - own.len()) as i32 * if owner == Player::Lead { 1 } else { -1 };
        self.sets[owner.opponent() as usize].retain(|set| !set.has(vertex));
        self.free = self.free.without(vertex);
    }

    /// The position after a move, with all twins shared out.
    pub fn after(&self, vertex: u32, ground: &Ground<W>) -> Self {
        let mut next = Self { clock: self.clock.after_stone(&ground.turns), ..self.clone() };
        next.give(self.clock.mover, vertex);
        next.without_twins(ground)
    }

    pub fn without_twins(mut self, ground: &Ground<W>) -> Self {
        while let Some([one, other]) = self.twins(ground) {
            self.give(Player::Lead, one);
            self.give(Player::Other, other);
        }
        self.tidied(ground)
    }

    /// Two vertices that can be swapped. Either player can answer one with the other, so each gets one.
    pub fn twins(&self, ground: &Ground<W>) -> Option<[u32; 2]> {
        ground.uses_twins.then_some(())?;
        // Twins lie in equally many sets of each size.
        let (mut prints, mut live) = ([[0_u64; 64]; W], Bits::EMPTY);
        let prints = prints.as_flattened_mut();
        for (owner, sets) in self.sets.iter().enumerate() {
            for &set in sets {
                let print = FxBuildHasher.hash_one((owner, set.len().pow(2)));
                set.iter()
                    .for_each(|v| prints[v as usize] = prints[v as usize].wrapping_add(print));
                live |= set;
            }
        }
        let rests = |sets: &[Bits<W>], own: u32, twin: u32| {
            let alone = sets.iter().filter(|set| set.has(own) && !set.has(twin));
            let mut rests = Vec::from_iter(alone.map(|set| set.without(own)));
            rests.sort_unstable();
            rests
        };
        // If some set has only one of two twins, the rest of it has a set with the other.
        let may_be = |one: u32, other: u32| {
            prints[one as usize] == prints[other as usize]
                && self.sets.iter().all(|sets| {
                    let alone = sets.iter().find(|set| set.has(one) && !set.has(other));
                    alone.is_none_or(|set| sets.contains(&set.without(one).with(other)))
                })
        };
        let pairs = live
            .iter()
            .flat_map(|one| live.iter().take_while(move |&v| v < one).map(move |v| [v, one]));
        pairs.filter(|&[one, other]| may_be(one, other)).find(|&[one, other]| {
            self.sets.iter().all(|sets| rests(sets, one, other) == rests(sets, other, one))
        })
    }

    /// Whether the lead gets what is needed, if counting the sets or weighing them shows it.
    pub fn at_sight(&self, ground: &Ground<W>) -> Option<bool> {
        let [leads, others] = Player::BOTH.map(|owner| self.most_points(owner, ground));
        if self.need > leads { Some(false) } else { (self.need <= -others).then_some(true) }
    }

    /// By Erdős and Selfridge, a player fills no more sets than they weigh, if the opponent takes the heaviest vertex.
    pub fn most_points(&self, owner: Player, ground: &Ground<W>) -> i32 {
        let sets = &self.sets[owner as usize];
        if !ground.uses_potential || sets.is_empty() {
            return sets.len() as i32;
        }
        let total: u64 = sets.iter().map(|&set| weight(set)).sum();
        let first = || weights(sets.iter()).into_iter().flatten().max().unwrap_or(0);
        let head_start = if self.clock.mover == owner { first() } else { 0 };
        (((total + head_start) >> PLACES) as i32).min(sets.len() as i32)
    }

    /// The heaviest first, and none whose sets all hold a better one.
    pub fn moves(&self, ground: &Ground<W>) -> Vec<u32> {
        let sets = || self.sets.iter().flatten();
        let mut open =
            ground.poset.as_ref().map_or(self.free, |poset| poset.playable(self.free, self.free));
        if ground.uses_dominance {
            let mut stronger = vec![self.free; 64 * W];
            sets().for_each(|&set| set.iter().for_each(|v| stronger[v as usize] &= set));
            let is_better =
                |strong: u32, weak: u32| strong < weak || !stronger[strong as usize].has(weak);
            open = open.filtered(|weak| {
                !stronger[weak as usize].iter().any(|strong| is_better(strong, weak))
            });
        }
        let (weights, mut moves) = (weights(sets()), Vec::from_iter(open.iter()));
        moves.sort_by_key(|&vertex| std::cmp::Reverse(weights.as_flattened()[vertex as usize]));
        moves
    }

    /// Without an order the vertices are numbered afresh, so that more positions meet.
    pub fn key(&self, ground: &Ground<W>) -> Vec<u8> {
        let mut key = Vec::with_capacity(64);
        self.clock.write(&mut key);
        key.extend(self.need.to_le_bytes());
        push_number(&mut key, self.free.len());
        let mut ranks = [[0; 64]; W];
        let ranks = ranks.as_flattened_mut();
        for (rank, vertex) in (2..).zip(self.free.iter()) {
            ranks[vertex as usize] = rank;
            ground.poset.iter().for_each(|_| push_number(&mut key, vertex));
        }
        for sets in &self.sets {
            for set in sets {
                set.iter().for_each(|vertex| push_number(&mut key, ranks[vertex as usize]));
                key.push(0);
            }
            key.push(1);
        }
        key
    }
}

fn weight<const W: usize>(set: Bits<W>) -> u64 {
    1 << PLACES.saturating_sub(set.len())
}

fn weights<'a, const W: usize>(sets: impl Iterator<Item = &'a Bits<W>>) -> [[u64; 64]; W] {
    let mut weights = [[0; 64]; W];
    sets.for_each(|&set| {
        set.iter().for_each(|v| weights.as_flattened_mut()[v as usize] += weight(set))
    });
    weights
}
