//! The standard sorts are compiled again for each closure, and so for each width of bit set. They would be a
//! sixth of the engines' code. These share one copy.

/// Stable sorts by a number, which is worked out once for each item.
pub trait SortByRank<T> {
    /// From the least rank up.
    fn sort_by_rank(&mut self, rank: impl FnMut(&T) -> u64);

    /// From the least weight up.
    fn sort_by_weight(&mut self, mut weight: impl FnMut(&T) -> f32) {
        self.sort_by_rank(|item| {
            // Negative numbers come first, and the larger their bits the sooner.
            let bits = weight(item).to_bits();
            u64::from(if bits >> 31 == 1 { !bits } else { bits | 1 << 31 })
        });
    }
}

impl<T> SortByRank<T> for [T] {
    fn sort_by_rank(&mut self, rank: impl FnMut(&T) -> u64) {
        self.sort_by_cached_key(rank);
    }
}

#[cfg(test)]
mod tests {
    use super::SortByRank;

    #[test]
    fn weights_of_both_signs_are_ordered_and_ties_keep_their_places() {
        let mut items = [(2.5, 0), (-1.0, 1), (f32::INFINITY, 2), (-7.0, 3), (2.5, 4), (0.0, 5)];
        items.sort_by_weight(|&(weight, _)| weight);
        assert_eq!(items.map(|(_, place)| place), [3, 1, 5, 0, 4, 2]);
    }
}
