//! The follow-up: on disjoint chains, the player who has just moved can answer each stone by the one above it.
//!
//! Pairs are counted from the top of a chain, so one of odd length leaves its lowest vertex single. Singles
//! are all playable, and answer each other. If their number is odd, a chain in which the follower has a
//! threat is paired the other way: nobody gets past that threat. These are Allis's claimeven, baseinverse
//! and odd threat; `docs/replay-certificates.md` has the proof.

use posgame_kernel::Bits;

use crate::reduced::Poset;

/// Replies that keep the player to move from every set.
pub(super) struct Replies<const W: usize> {
    /// The follower gets each of these that play comes to.
    pub uppers: Bits<W>,
    singles: Bits<W>,
}

impl<const W: usize> Replies<W> {
    /// `threats` are the follower's, and `sets` the mover's. `pair` hears of the singles that must be partners.
    #[inline]
    pub fn find(
        (poset, even): (&Poset<W>, Bits<W>),
        [free, playable, threats]: [Bits<W>; 3],
        sets: &[Bits<W>],
        mut pair: impl FnMut(Bits<W>),
    ) -> Option<Self> {
        let (mut singles, mut uppers) = (playable & even, (free & even) - playable);
        if singles.len() % 2 == 1 {
            let candidates = (threats - even - playable).iter();
            let threat = candidates.max_by_key(|&threat| poset.above[threat as usize].len())?;
            let chain = (poset.below[threat as usize] & free).with(threat);
            let bottom = chain & playable;
            singles = if singles.meets(bottom) { singles - bottom } else { singles | bottom };
            uppers = (uppers - chain - poset.above[threat as usize]) | (chain - even - bottom);
        }
        let mut denied = uppers;
        (threats & uppers).iter().for_each(|threat| denied |= poset.above[threat as usize]);
        let mut last = Bits::FULL;
        for &set in sets.iter().filter(|set| !set.meets(denied)) {
            if !last.is_within(set) {
                let both = set & singles;
                last = Bits::EMPTY.with(both.first()?).with(both.tail().first()?);
                singles = singles - last;
                pair(last);
            }
        }
        Some(Self { uppers, singles })
    }

    /// The pairs but those that `find` has told of, the lower vertex first.
    pub fn other_pairs(&self, poset: &Poset<W>) -> Vec<[u32; 2]> {
        let under = |high: u32| {
            poset.below[high as usize].iter().min_by_key(|&low| poset.above[low as usize].len())
        };
        let singles = Vec::from_iter(self.singles.iter());
        let level = singles.chunks(2).map(|both| [both[0], both[1]]);
        self.uppers.iter().filter_map(|high| Some([under(high)?, high])).chain(level).collect()
    }
}
