//! Maker-Breaker on a few cells. A search for a tiling solves so many of these that starting the
//! engine would cost more than the games. The engine proves the tile that comes out.

use rustc_hash::FxHashMap;

/// Some cells of a tile.
pub(super) type Cells = u32;

/// The most positions that are searched for one placement.
const MOST_POSITIONS: usize = 200_000;
/// For the later stones of a turn, only so many cells are tried.
const LATER_BLOCKS: usize = 1;

pub(super) struct SmallGames {
    /// The stones in a turn of Breaker's.
    blocks: u32,
    /// Whether Breaker wins with these sets left, and Maker to move.
    known: FxHashMap<Vec<Cells>, bool>,
}

impl SmallGames {
    pub fn new(blocks: u32) -> Self {
        Self { blocks: blocks.min(Cells::BITS), known: FxHashMap::default() }
    }

    /// Whether Breaker surely wins, with so many stones to place now.
    fn has_answer(&mut self, sets: Vec<Cells>, stones: u32) -> bool {
        if stones == 0 || sets.is_empty() {
            return self.breaker_surely_wins(sets);
        }
        let forced = sets.iter().find(|set| set.is_power_of_two());
        let cells = forced.map_or_else(|| moves(&sets), |&cell| vec![cell]);
        cells.into_iter().take(if stones < self.blocks { LATER_BLOCKS } else { usize::MAX }).any(
            |blocked| {
                self.has_answer(
                    sets.iter().copied().filter(|set| set & blocked == 0).collect(),
                    stones - 1,
                )
            },
        )
    }

    /// Whether Breaker wins when Maker starts; also false once too many positions were searched.
    pub fn breaker_surely_wins(&mut self, mut sets: Vec<Cells>) -> bool {
        drop_paired(&mut sets);
        let (weights, total) = weights(&sets);
        if total + weights.iter().max().unwrap_or(&0) < 1 << Cells::BITS {
            return true;
        }
        if sets.iter().any(|set| set.is_power_of_two()) || self.known.len() > MOST_POSITIONS {
            return false;
        }
        sets.sort_unstable();
        if let Some(&known) = self.known.get(&sets) {
            return known;
        }
        let holds = moves(&sets).into_iter().all(|taken| {
            let left: Vec<_> = sets.iter().map(|set| set & !taken).collect();
            self.has_answer(left, self.blocks)
        });
        self.known.insert(sets, holds);
        holds
    }
}

/// The cells that lie in at least two sets.
fn shared(sets: &[Cells]) -> Cells {
    sets.iter().fold((0, 0), |(once, twice), set| (once | set, twice | once & set)).1
}

/// Breaker pairs two cells that lie in only one set.
fn drop_paired(sets: &mut Vec<Cells>) {
    loop {
        let (count, shared) = (sets.len(), shared(sets));
        sets.retain(|set| (set & !shared).count_ones() < 2);
        if sets.len() == count {
            return;
        }
    }
}

/// The Erdős-Selfridge weight of each cell, and of all sets, in units of 2^-32.
fn weights(sets: &[Cells]) -> ([u64; Cells::BITS as usize], u64) {
    let (mut weights, mut total) = ([0; Cells::BITS as usize], 0);
    for &set in sets {
        let (weight, mut rest) = (1 << (Cells::BITS - set.count_ones()), set);
        total += weight;
        while rest != 0 {
            weights[rest.trailing_zeros() as usize] += weight;
            rest &= rest - 1;
        }
    }
    (weights, total)
}

/// The heaviest first. A cell in one set gives way to a cell of that set that lies in more.
fn moves(sets: &[Cells]) -> Vec<Cells> {
    let (shared, (weights, _)) = (shared(sets), weights(sets));
    let mut cells: Vec<_> = (0..Cells::BITS).filter(|cell| shared >> cell & 1 == 1).collect();
    cells.sort_by_key(|&cell| std::cmp::Reverse(weights[cell as usize]));
    cells.into_iter().map(|cell| 1 << cell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn maker_wins(sets: &[Cells], free: Cells, is_makers_move: bool) -> bool {
        if sets.contains(&0) || free == 0 {
            return sets.contains(&0);
        }
        let mut cells = (0..Cells::BITS).map(|cell| 1 << cell).filter(|cell| free & cell != 0);
        let after = |cell: Cells| {
            let open = sets.iter().filter(|&set| is_makers_move || set & cell == 0);
            maker_wins(
                &open.map(|set| set & !cell).collect::<Vec<_>>(),
                free & !cell,
                !is_makers_move,
            )
        };
        if is_makers_move { cells.any(after) } else { cells.all(after) }
    }

    #[test]
    fn answers_agree_with_minimax() {
        let (mut random, mut wins) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..600 {
            let count = random.usize(..12);
            let set = |_| (0..4).fold(0, |set, _| set | 1 << random.u32(..8));
            let sets: Vec<Cells> = (0..count).map(set).collect();
            let expected = maker_wins(&sets, 0xff, true);
            assert_eq!(SmallGames::new(1).breaker_surely_wins(sets.clone()), !expected, "{sets:?}");
            wins += usize::from(expected);
        }
        assert!((100..500).contains(&wins), "{wins}");
    }
}
