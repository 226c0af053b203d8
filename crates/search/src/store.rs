//! A map that threads share, in bounded memory.
//!
//! Keys are whole positions, never digests, so a hit is never wrong. When a
//! shard is full, the half of it that took least work is forgotten.

use std::hash::{BuildHasher, Hash};
use std::thread;

use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub(crate) trait Stored: Clone {
    /// What it holds outside the map's own slots. This must never change.
    fn bytes(&self) -> usize;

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
        // Small shards keep the pauses for growing and forgetting short.
        let count = (bytes >> 22).clamp(1, 4096);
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
        let mut entries: Vec<_> = std::mem::take(&mut self.entries)
            .into_iter()
            .map(|(key, entry)| (entry.worth(), key, entry))
            .collect();
        entries.sort_by_key(|(worth, ..)| std::cmp::Reverse(worth.unwrap_or(u32::MAX)));
        let target = std::mem::take(&mut self.bytes) / 2;
        for (worth, key, entry) in entries {
            if worth.is_none() || self.bytes < target {
                self.bytes += Self::weigh(&entry);
                self.entries.insert(key, entry);
            }
        }
    }
}
