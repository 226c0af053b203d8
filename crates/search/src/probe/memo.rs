//! What one thread's probes remember: solved positions, and Maker's latest wins.

use std::hash::BuildHasher;

use posgame_kernel::Bits;
use rustc_hash::FxBuildHasher;

use crate::proof::Lemma;

const FEWEST_BUCKETS: usize = 1 << 6;
/// Probes seldom meet a position of long ago, and a larger table would leave the processor's cache.
const MOST_BUCKETS: usize = 1 << 17;
/// Every position that is searched scans them all.
const CARDS: usize = 128;

/// The live vertices, and Maker's stones in open sets, with Maker to move.
pub(super) type Key<const W: usize> = [Bits<W>; 2];

#[derive(Clone, Copy)]
struct Slot<const W: usize> {
    key: Key<W>,
    lemma: Lemma<W>,
}

/// The larger proof, and the later one.
type Bucket<const W: usize> = [Option<Slot<W>>; 2];

/// A table without locks or links, which grows as it is written to.
pub(super) struct Memo<const W: usize> {
    buckets: Vec<Bucket<W>>,
    most_buckets: usize,
    written: usize,
}

impl<const W: usize> Memo<W> {
    /// One that takes at most about so many bytes, also while it grows.
    pub fn new(bytes: usize) -> Self {
        let most_buckets = (bytes / size_of::<Bucket<W>>() * 2 / 3).min(MOST_BUCKETS);
        Self { buckets: vec![[None; 2]; FEWEST_BUCKETS], most_buckets, written: 0 }
    }

    #[inline(always)]
    fn place(&self, key: &Key<W>) -> usize {
        FxBuildHasher.hash_one(key) as usize & (self.buckets.len() - 1)
    }

    #[inline(always)]
    pub fn get(&self, key: &Key<W>) -> Option<Lemma<W>> {
        let mut slots = self.buckets[self.place(key)].iter().flatten();
        slots.find(|slot| slot.key == *key).map(|slot| slot.lemma)
    }

    pub fn add(&mut self, key: Key<W>, lemma: Lemma<W>) {
        self.written += 1;
        let count = self.buckets.len();
        if self.written > count && 2 * count <= self.most_buckets {
            let old = std::mem::replace(&mut self.buckets, vec![[None; 2]; 2 * count]);
            old.into_iter().flatten().flatten().for_each(|slot| self.put(slot));
        }
        self.put(Slot { key, lemma });
    }

    fn put(&mut self, slot: Slot<W>) {
        let place = self.place(&slot.key);
        let [larger, later] = &mut self.buckets[place];
        match larger {
            Some(kept) if kept.lemma.size > slot.lemma.size => *later = Some(slot),
            _ => *later = larger.replace(slot),
        }
    }
}

/// Wins that hold whoever moves, as in `techniques/cards.rs`.
pub(super) struct Ring<const W: usize> {
    needs: [Bits<W>; CARDS],
    zones: [Bits<W>; CARDS],
    lemmas: Vec<Lemma<W>>,
    added: usize,
}

impl<const W: usize> Ring<W> {
    pub fn new() -> Self {
        let blank = [Bits::FULL; CARDS];
        Self { needs: blank, zones: blank, lemmas: Vec::new(), added: 0 }
    }

    pub fn add(&mut self, lemma: Lemma<W>) {
        let place = self.added % CARDS;
        (self.needs[place], self.zones[place]) = (lemma.needs, lemma.zone);
        self.lemmas.resize(self.lemmas.len().max(place + 1), lemma);
        self.lemmas[place] = lemma;
        self.added += 1;
    }

    /// One that lacks at most one stone.
    #[inline(always)]
    pub fn find(&self, [free, owned]: Key<W>) -> Option<Lemma<W>> {
        let fits = |place: usize| {
            ((self.needs[place] - owned).tail() | (self.zones[place] - (free | owned))).is_empty()
        };
        if (0..CARDS).map(|place| u64::from(fits(place))).sum::<u64>() == 0 {
            return None;
        }
        (0..self.lemmas.len()).find(|&place| fits(place)).map(|place| self.lemmas[place])
    }
}
