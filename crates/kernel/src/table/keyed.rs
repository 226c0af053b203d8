//! The layout for keys of one size.

use std::hash::Hash;
use std::thread;

use rustc_hash::FxHashMap;

use super::shards::{Room, Shards};
use crate::sort::SortByRank;

/// What a table holds of a position.
pub trait Stored: Clone {
    /// What it held outside the map's own slots when it was last weighed.
    fn bytes(&self) -> usize;

    /// Brings [`bytes`](Self::bytes) up to date, unless a thread has it locked.
    fn weigh_again(&mut self);

    /// The nodes that it took. No thread may be searching.
    fn work(&self) -> u32;

    /// What forgetting it would cost; `None` while a thread is in it.
    fn worth(&self) -> Option<u32> {
        Some(self.work())
    }
}

struct Shard<K, V> {
    entries: FxHashMap<K, V>,
    bytes: usize,
}

impl<K, V> Default for Shard<K, V> {
    fn default() -> Self {
        Self { entries: FxHashMap::default(), bytes: 0 }
    }
}

/// A map from positions to what is known of them.
pub struct Table<K, V>(Shards<Shard<K, V>>);

impl<K: Hash + Eq, V: Stored> Table<K, V> {
    /// One that takes at most about so many bytes.
    pub fn new(bytes: usize) -> Self {
        Self(Shards::new(bytes))
    }

    /// What it holds of a position.
    pub fn get(&self, key: &K) -> Option<V> {
        self.0.of(key).entries.get(key).cloned()
    }

    /// Adds an entry, unless another thread was first. Returns what the table holds now.
    pub fn add(&self, key: K, entry: V) -> V {
        let mut shard = self.0.of(&key);
        if let Some(earlier) = shard.entries.get(&key) {
            return earlier.clone();
        }
        shard.put(key, entry.clone(), self.0.capacity());
        entry
    }

    /// Adds an entry, in place of any other.
    pub fn replace(&self, key: K, entry: V) {
        self.0.of(&key).put(key, entry, self.0.capacity());
    }

    /// The room for saved entries.
    pub fn room(&self) -> Room {
        self.0.room()
    }

    /// What an entry takes now.
    pub fn weight_of(&self, entry: &V) -> usize {
        let mut entry = entry.clone();
        entry.weigh_again();
        Shard::<K, V>::weigh(&entry)
    }

    /// Visits the entries that took most work, and at most so many. No thread may be searching.
    pub fn each_worth_saving(&self, most: usize, mut visit: impl FnMut(&K, &V)) {
        let least = self.0.least_work(most, &|count| {
            self.each(|_, entry| count(entry.work(), self.weight_of(entry)))
        });
        self.each(|key, entry| {
            if entry.work() >= least {
                visit(key, entry);
            }
        });
    }

    /// Forgets the entries that are not `kept`. No thread may be searching.
    pub fn retain(&self, kept: impl Fn(&V) -> bool) {
        for mut shard in self.0.iter() {
            shard.entries.retain(|_, entry| kept(entry));
            shard.entries.shrink_to_fit();
            shard.bytes = shard.entries.values().map(Shard::<K, V>::weigh).sum();
        }
    }

    /// Keeps to so many bytes from now on, which are at least half of what it had. No thread may be searching.
    pub fn resize(&self, bytes: usize) {
        self.0.limit(bytes);
        let is_over = |shard: &Shard<K, V>| shard.bytes > self.0.capacity();
        self.0.iter().filter(|shard| is_over(shard)).for_each(|mut shard| shard.forget_half());
    }

    /// Visits every entry. No thread may be searching.
    pub fn each(&self, mut visit: impl FnMut(&K, &V)) {
        self.0
            .iter()
            .for_each(|shard| shard.entries.iter().for_each(|(key, entry)| visit(key, entry)));
    }
}

impl<K: Send + 'static, V: Send + 'static> Table<K, V> {
    /// Freeing a large table takes seconds, for which the caller need not wait.
    pub fn discard(self) {
        if self.0.iter().map(|shard| shard.entries.len()).sum::<usize>() > 20_000 {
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
        entries.sort_by_rank(|(worth, ..)| (!worth.unwrap_or(u32::MAX)).into());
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

    use super::{Stored, Table};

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

        fn work(&self) -> u32 {
            self.size.load(Relaxed) as u32
        }
    }

    #[test]
    fn entries_that_grow_do_not_fill_the_map_past_its_limit() {
        let (limit, small, large) = (1 << 20, 200, 4000);
        let table = Table::new(limit);
        for key in 0..200_000_u64 {
            let entry = table.add(key, Growing { size: Arc::new(small.into()), weighed: small });
            if key % 50 == 0 {
                entry.size.store(large, Relaxed);
            }
        }
        let mut held = 0;
        table.each(|_, entry| held += entry.size.load(Relaxed));
        assert!((limit / 2..limit * 9 / 8).contains(&held), "{held}");
    }

    #[test]
    fn a_table_that_shrinks_keeps_what_took_most_work_and_stays_small() {
        let (limit, table) = (1 << 20, Table::<u64, Growing>::new(1 << 20));
        let entry = |size: usize| Growing { size: Arc::new(size.into()), weighed: size };
        let held = || {
            let mut held = 0;
            table.each(|_, entry| held += entry.weighed);
            held
        };
        table.replace(0, entry(2000));
        (1..700_u64).for_each(|key| table.replace(key, entry(1000)));
        assert!(held() > limit / 2);
        table.resize(limit / 2);
        assert!(held() <= limit / 2);
        (700..5000).for_each(|key| table.replace(key, entry(1000)));
        assert!(held() <= limit / 2 && table.get(&0).is_some());
    }

    #[test]
    fn what_is_not_retained_makes_room() {
        let (table, entry) = (Table::new(1 << 20), |size: usize| Growing {
            size: Arc::new(size.into()),
            weighed: size,
        });
        (0..100_u64).for_each(|key| table.replace(key, entry(1)));
        for _ in 0..50 {
            (100..200).for_each(|key| table.replace(key, entry(1000)));
            table.retain(|entry| entry.weighed == 1);
        }
        assert!((0..200).all(|key| table.get(&key).is_some() == (key < 100)));
    }
}
