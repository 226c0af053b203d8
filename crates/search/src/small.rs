//! Maker-Breaker on at most 64 vertices and 64 sets, by a search with no table and no set-up. It is
//! for streams of tiny games, and gives up early on the others.

use posgame_kernel::{Technique, Techniques};

const MOST_NODES: u32 = 3_000;
/// The weight of an empty set. Sets of over 50 free vertices count as if they had 50.
const WHOLE: u64 = 1 << 50;

/// A tiny game.
pub struct SmallGame<'a> {
    sets: &'a [u64],
    /// The sets through each vertex.
    through: &'a [u64],
    techniques: Techniques,
    nodes_left: u32,
}

fn members(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

impl<'a> SmallGame<'a> {
    /// `sets` has the vertices of each set as bits, and `through` the sets through each vertex.
    pub fn new(sets: &'a [u64], through: &'a [u64], techniques: Techniques) -> Self {
        Self { sets, through, techniques, nodes_left: MOST_NODES }
    }

    /// Whether Maker wins on starting, and on moving second. `None` if that takes too long.
    pub fn maker_wins(mut self) -> Option<[bool; 2]> {
        let open = u64::MAX.checked_shr(64 - self.sets.len() as u32).unwrap_or(0);
        let first = self.wins(open, u64::MAX, true)?;
        // The move is never a burden.
        Some([first, first && self.wins(open, u64::MAX, false)?])
    }

    fn wins(&mut self, open: u64, free: u64, is_makers_move: bool) -> Option<bool> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let (mut live, mut singles, mut potential) = (0, 0u64, 0);
        for rest in members(open).map(|set| self.sets[set] & free) {
            let size = rest.count_ones();
            if size == 0 {
                return Some(true);
            }
            live |= rest;
            singles |= if size == 1 { rest } else { 0 };
            potential += WHOLE >> size.min(50);
        }
        let has = |technique| self.techniques.has(technique);
        let choices = if has(Technique::Forced) && singles != 0 {
            // Maker completes a set unless Breaker takes its last vertex now.
            if is_makers_move || !singles.is_power_of_two() {
                return Some(true);
            }
            singles
        } else if open == 0
            // Erdős and Selfridge.
            || has(Technique::Potential) && potential < WHOLE >> u32::from(is_makers_move)
            || has(Technique::Pairing) && self.has_pairing(open, free)
        {
            return Some(false);
        } else {
            live
        };

        let mut left = choices;
        while left != 0 {
            let weight = |&vertex: &usize| -> u64 {
                members(self.through[vertex] & open)
                    .map(|set| WHOLE >> (self.sets[set] & free).count_ones().min(50))
                    .sum()
            };
            let vertex = members(left).max_by_key(weight).expect("one is left");
            let (sets, rest) = (self.through[vertex], free & !(1 << vertex));
            if self.wins(if is_makers_move { open } else { open & !sets }, rest, !is_makers_move)?
                == is_makers_move
            {
                return Some(is_makers_move);
            }
            left &= rest;
            if self.techniques.has(Technique::Dominance) {
                // A vertex whose open sets all hold this one is no better, for either player.
                let is_worse = |&other: &usize| self.through[other] & open & !sets == 0;
                left =
                    members(left).filter(is_worse).fold(left, |left, other| left & !(1 << other));
            }
        }
        Some(!is_makers_move)
    }

    /// Greedily gives each set a pair, within which Breaker answers Maker.
    fn has_pairing(&self, mut open: u64, mut free: u64) -> bool {
        while let Some(tightest) =
            members(open).map(|set| self.sets[set] & free).min_by_key(|rest| rest.count_ones())
        {
            let pairs = members(tightest).flat_map(|one| {
                members(tightest & ((1 << one) - 1)).map(move |other| [one, other])
            });
            let score = |pair: &[usize; 2]| {
                let [one, other] = pair.map(|vertex| self.through[vertex] & open);
                2 * (one & other).count_ones() as i32 - (one ^ other).count_ones() as i32
            };
            let Some([one, other]) = pairs.max_by_key(score) else { return false };
            open &= !(self.through[one] & self.through[other]);
            free &= !(1 << one | 1 << other);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn naive(sets: &[u64], makers: u64, free: u64, is_makers_move: bool) -> bool {
        if sets.iter().any(|set| set & !makers == 0) || free == 0 {
            return sets.iter().any(|set| set & !makers == 0);
        }
        let keeps = |vertex: usize| {
            naive(
                sets,
                makers | u64::from(is_makers_move) << vertex,
                free & !(1 << vertex),
                !is_makers_move,
            ) == is_makers_move
        };
        members(free).any(keeps) == is_makers_move
    }

    #[test]
    fn it_agrees_with_a_naive_solver_whatever_is_switched_off() {
        let (mut random, mut outcomes) = (fastrand::Rng::with_seed(7), [0; 3]);
        for _ in 0..1_500 {
            let count = random.usize(1..=8);
            let mut set = || (0..4).fold(0, |set, _| set | 1 << random.usize(..count));
            let sets = Vec::from_iter((0..2 * count).map(|_| set()));
            let through =
                |vertex: usize| (0..2 * count).map(|set| (sets[set] >> vertex & 1) << set).sum();
            let through = Vec::from_iter((0..count).map(through));
            let switches =
                [Technique::Forced, Technique::Potential, Technique::Pairing, Technique::Dominance];
            let techniques = switches
                .into_iter()
                .filter(|_| random.bool())
                .fold(Techniques::default(), Techniques::without);
            if let Some(found) = SmallGame::new(&sets, &through, techniques).maker_wins() {
                assert_eq!(
                    found,
                    [true, false].map(|starts| naive(&sets, 0, (1 << count) - 1, starts)),
                    "{sets:?}"
                );
                outcomes[found.iter().filter(|&&wins| wins).count()] += 1;
            }
        }
        assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
    }
}
