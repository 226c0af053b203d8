//! A short search for disjoint pairs of vertices such that every set holds one of the pairs.

use posgame_kernel::Bits;

/// How many pairs are tried for one set.
const TRIES: usize = 2;
/// In a larger set, only this many of the unpaired vertices are considered.
const MOST_CANDIDATES: usize = 8;

/// A pairing, if one is found while undoing at most `retreats` choices.
pub fn find_pairing<const W: usize>(sets: &[Bits<W>], retreats: u32) -> Option<Vec<Bits<W>>> {
    let mut search = Search { sets: sets.to_vec(), pairs: Vec::new(), retreats };
    search.covers(0).then_some(search.pairs)
}

struct Search<const W: usize> {
    /// For each depth in turn, the unpaired vertices of the sets that hold no pair yet.
    sets: Vec<Bits<W>>,
    pairs: Vec<Bits<W>>,
    retreats: u32,
}

impl<const W: usize> Search<W> {
    /// Whether the sets from `start` on can be given pairs.
    fn covers(&mut self, start: usize) -> bool {
        let end = self.sets.len();
        let Some(&tightest) = self.sets[start..].iter().min_by_key(|set| set.len()) else {
            return true;
        };
        for pair in best_pairs(&self.sets[start..], tightest).into_iter().flatten() {
            for index in start..end {
                let set = self.sets[index];
                if !pair.is_within(set) {
                    self.sets.push(set - pair);
                }
            }
            self.pairs.push(pair);
            if self.covers(end) {
                return true;
            }
            self.pairs.pop();
            self.sets.truncate(end);
            if self.retreats == 0 {
                return false;
            }
            self.retreats -= 1;
        }
        false
    }
}

/// The pairs within `set` that serve most sets and take vertices from fewest others.
fn best_pairs<const W: usize>(sets: &[Bits<W>], set: Bits<W>) -> [Option<Bits<W>>; TRIES] {
    let mut best = [(i32::MIN, None); TRIES];
    for (index, one) in set.iter().take(MOST_CANDIDATES).enumerate() {
        for other in set.iter().take(index) {
            let gain = |set: &Bits<W>| {
                let (has_one, has_other) = (set.has(one), set.has(other));
                2 * i32::from(has_one & has_other) - i32::from(has_one ^ has_other)
            };
            let mut entry = (sets.iter().map(gain).sum(), Some(Bits::EMPTY.with(one).with(other)));
            for place in &mut best {
                if entry.0 > place.0 {
                    std::mem::swap(place, &mut entry);
                }
            }
        }
    }
    best.map(|(_, pair)| pair)
}
