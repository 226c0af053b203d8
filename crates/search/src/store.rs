//! A map that threads share, in bounded memory.
//!
//! Keys are whole positions, never digests, so a hit is never wrong. When a
//! shard is full, the half of it that took least work is forgotten.

use std::hash::{BuildHasher, Hash};
use std::thread;

use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::findings::Room;

/// Small shards keep the pauses for growing and forgetting short.
const SHARD_BYTES: usize = 4 << 20;
const MOST_SHARDS: usize = 4096;
/// A shard needs room beside itself to grow or forget, so a small map too has many.
const FEWEST_SHARDS: usize = 64;
const LEAST_SHARD_BYTES: usize = 64 << 10;

pub(crate) trait Stored: Clone {
    /// What it held outside the map's own slots when it was last weighed.
    fn bytes(&self) -> usize;

    /// Brings [`bytes`](Self::bytes) up to date, unless a thread has it locked.
    fn weigh_again(&mut self);

    /// What forgetting it would cost; `None` while a thread is in it.
    fn worth(&self) -> Option<u32>;
}

#[repr(align(64))]
struct Shard<K, V> {
    entries: FxHashMap<K, V>,
    bytes: usize,
}

pub(crate) struct Store<K, V> {
    shards: Vec<Mutex<Shard<K, V>>>,
    shard_capacity: usize,
}

impl<K: Hash + Eq, V: Stored> Store<K, V> {
    pub fn new(bytes: usize) -> Self {
        let fewest = (bytes / LEAST_SHARD_BYTES).clamp(1, FEWEST_SHARDS);
        let count = (bytes / SHARD_BYTES).clamp(fewest, MOST_SHARDS);
        let empty = |_| Mutex::new(Shard { entries: FxHashMap::default(), bytes: 0 });
        Self { shards: (0..count).map(empty).collect(), shard_capacity: bytes / count }
    }

    fn shard(&self, key: &K) -> &Mutex<Shard<K, V>> {
        // The map itself uses the lowest and the highest bits of the hash.
        let middle = (FxBuildHasher.hash_one(key) >> 32) as u16;
        &self.shards[(usize::from(middle) * self.shards.len()) >> 16]
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.shard(key).lock().entries.get(key).cloned()
    }

    /// Adds an entry, unless another thread was first. Returns what the map holds now.
    pub fn add(&self, key: K, entry: V) -> V {
        let mut shard = self.shard(&key).lock();
        if let Some(earlier) = shard.entries.get(&key) {
            return earlier.clone();
        }
        shard.put(key, entry.clone(), self.shard_capacity);
        entry
    }

    pub fn replace(&self, key: K, entry: V) {
        self.shard(&key).lock().put(key, entry, self.shard_capacity);
    }

    /// The room for saved entries.
    pub fn room(&self) -> Room {
        Room::of_table(self.shards.len() * self.shard_capacity)
    }

    /// What an entry takes now.
    pub fn weight_of(&self, entry: &V) -> usize {
        let mut entry = entry.clone();
        entry.weigh_again();
        Shard::<K, V>::weigh(&entry)
    }

    /// No thread may be searching.
    pub fn each(&self, mut visit: impl FnMut(&K, &V)) {
        for shard in &self.shards {
            shard.lock().entries.iter().for_each(|(key, entry)| visit(key, entry));
        }
    }
}

impl<K: Send + 'static, V: Send + 'static> Store<K, V> {
    /// Freeing a large map takes seconds, for which the caller need not wait.
    pub fn discard(self) {
        if self.shards.iter().map(|shard| shard.lock().entries.len()).sum::<usize>() > 20_000 {
            drop(thread::Builder::new().spawn(move || drop(self)));
        }
    }
}

impl<K: Hash + Eq, V: Stored> Shard<K, V> {
    /// A hash map that has just grown has 16 slots for every 7 entries.
    fn weigh(entry: &V) -> usize {
        (size_of::<(K, V)>() + 1) * 16 / 7 + entry.bytes()
    }

    fn put(&mut self, key: K, entry: V, capacity: usize) {
        if self.bytes + Self::weigh(&entry) > capacity {
            self.forget_half();
        }
        self.bytes += Self::weigh(&entry);
        if let Some(old) = self.entries.insert(key, entry) {
            self.bytes -= Self::weigh(&old);
        }
    }

    fn forget_half(&mut self) {
        // The slots are used again: new ones would not fit in the gaps between the entries that stay.
        let mut entries: Vec<_> =
            self.entries.drain().map(|(key, entry)| (entry.worth(), key, entry)).collect();
        entries.sort_by_key(|(worth, ..)| std::cmp::Reverse(worth.unwrap_or(u32::MAX)));
        let target = std::mem::take(&mut self.bytes) / 2;
        for (worth, key, mut entry) in entries {
            if worth.is_none() || self.bytes < target {
                // Those that took most work have grown most.
                entry.weigh_again();
                self.bytes += Self::weigh(&entry);
                self.entries.insert(key, entry);
            }
        }
        self.entries.shrink_to(2 * self.entries.len());
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::{Store, Stored};

    /// The larger it grows, the more it is worth.
    #[derive(Clone)]
    struct Growing {
        size: Arc<AtomicUsize>,
        weighed: usize,
    }

    impl Stored for Growing {
        fn bytes(&self) -> usize {
            self.weighed
        }

        fn weigh_again(&mut self) {
            self.weighed = self.size.load(Relaxed);
        }

        fn worth(&self) -> Option<u32> {
            Some(self.size.load(Relaxed) as u32)
        }
    }

    #[test]
    fn entries_that_grow_do_not_fill_the_map_past_its_limit() {
        let (limit, small, large) = (1 << 20, 200, 4000);
        let store = Store::new(limit);
        for key in 0..200_000_u64 {
            let entry = store.add(key, Growing { size: Arc::new(small.into()), weighed: small });
            if key % 50 == 0 {
                entry.size.store(large, Relaxed);
            }
        }
        let mut held = 0;
        store.each(|_, entry| held += entry.size.load(Relaxed));
        assert!((limit / 2..limit * 9 / 8).contains(&held), "{held}");
    }
}
