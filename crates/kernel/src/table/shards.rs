//! What the layouts share: the cut into shards, and the choice of what to save.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::{Mutex, MutexGuard};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Is told an entry's work and its bytes.
type Weigh<'a> = &'a mut dyn FnMut(u32, usize);

/// Small shards keep the pauses for growing and forgetting short.
const SHARD_BYTES: usize = 4 << 20;
const MOST_SHARDS: usize = 4096;
/// A shard needs room beside itself to grow or forget, so a small map too has many.
const FEWEST_SHARDS: usize = 64;
const LEAST_SHARD_BYTES: usize = 64 << 10;

/// Each has a cache line to itself.
#[repr(align(64))]
struct Aligned<S>(Mutex<S>);

pub(super) struct Shards<S> {
    shards: Vec<Aligned<S>>,
    capacity: AtomicUsize,
}

impl<S: Default> Shards<S> {
    pub fn new(bytes: usize) -> Self {
        Self::at_most(MOST_SHARDS, bytes)
    }

    pub fn at_most(most: usize, bytes: usize) -> Self {
        let fewest = (bytes / LEAST_SHARD_BYTES).clamp(1, FEWEST_SHARDS);
        let count = (bytes / SHARD_BYTES).clamp(fewest, MOST_SHARDS).min(most);
        Self {
            shards: (0..count).map(|_| Aligned(Mutex::default())).collect(),
            capacity: (bytes / count).into(),
        }
    }
}

impl<S> Shards<S> {
    /// The shard of a key.
    #[inline]
    pub fn of(&self, key: &(impl Hash + ?Sized)) -> MutexGuard<'_, S> {
        // A shard itself uses the lowest and the highest bits of the hash.
        let middle = (FxBuildHasher.hash_one(key) >> 32) as u16;
        self.shards[(usize::from(middle) * self.shards.len()) >> 16].0.lock()
    }

    pub fn iter(&self) -> impl Iterator<Item = MutexGuard<'_, S>> {
        self.shards.iter().map(|shard| shard.0.lock())
    }

    /// The bytes that each may take.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.capacity.load(Relaxed)
    }

    /// Lets them take no more than so many bytes between them.
    pub fn limit(&self, bytes: usize) {
        self.capacity.store(bytes / self.shards.len(), Relaxed);
    }

    pub fn room(&self) -> Room {
        Room { left: self.shards.len() * self.capacity() / 16 * 9 }
    }

    /// The least work for which an entry is saved, given the work and the bytes of each. Those take at most half
    /// of the table, so that none is forgotten when they are taken up again.
    pub fn least_work(&self, most_entries: usize, each: &dyn Fn(Weigh)) -> u32 {
        let mut by_work = FxHashMap::<u32, [usize; 2]>::default();
        each(&mut |work, bytes| {
            let sums = by_work.entry(work).or_default();
            *sums = [sums[0] + 1, sums[1] + bytes];
        });
        let mut by_work = Vec::from_iter(by_work);
        by_work.sort_unstable();
        let (mut entries, mut bytes) = (0, 0);
        let too_many = by_work.into_iter().rev().find(|(_, sums)| {
            (entries, bytes) = (entries + sums[0], bytes + sums[1]);
            entries > most_entries || bytes > self.shards.len() * self.capacity() / 2
        });
        // One node finds again what one node has found.
        too_many.map_or(0, |(work, _)| work.saturating_add(1)).max(2)
    }
}

/// The bytes of a table that saved entries may take: a little over half, since they may weigh more than they did.
pub struct Room {
    left: usize,
}

impl Room {
    /// Counts an entry that is taken up, and says whether it fits.
    pub fn admit(&mut self, bytes: usize) -> bool {
        self.left.checked_sub(bytes).map(|left| self.left = left).is_some()
    }
}
