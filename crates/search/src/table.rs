//! The positions seen so far, in bounded memory.
//!
//! Keys are whole positions, never digests, so a hit is never wrong. When a
//! shard is full, the half of it that took least work is forgotten.

use std::hash::BuildHasher;
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::node::Node;
use crate::position::Key;
use crate::proof::Lemma;

pub(crate) type SharedNode<const W: usize> = Arc<Mutex<Node<W>>>;

#[derive(Clone)]
pub(crate) enum Entry<const W: usize> {
    Open { node: SharedNode<W>, bytes: u32 },
    Solved { lemma: Lemma<W>, work: u32 },
}

impl<const W: usize> Entry<W> {
    /// A hash map that has just grown has 16 slots for every 7 entries.
    const SLOT_BYTES: usize = (size_of::<(Key<W>, Self)>() + 1) * 16 / 7;

    pub fn work(&self) -> u32 {
        match self {
            Self::Open { node, .. } => node.lock().work,
            Self::Solved { work, .. } => *work,
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Open { bytes, .. } => Self::SLOT_BYTES + *bytes as usize,
            Self::Solved { .. } => Self::SLOT_BYTES,
        }
    }

    /// What forgetting it would cost; `None` while a thread is in it.
    fn worth(&self) -> Option<u32> {
        match self {
            Self::Open { node, .. } if Arc::strong_count(node) > 1 => None,
            Self::Open { node, .. } => Some(node.try_lock()?.work),
            Self::Solved { work, .. } => Some(work.saturating_mul(2)),
        }
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Shard<const W: usize> {
    entries: FxHashMap<Key<W>, Entry<W>>,
    bytes: usize,
}

pub(crate) struct Table<const W: usize> {
    shards: Vec<Mutex<Shard<W>>>,
    shard_capacity: usize,
}

impl<const W: usize> Table<W> {
    pub fn new(bytes: usize) -> Self {
        // Small shards keep the pauses for growing and forgetting short.
        let count = (bytes >> 22).clamp(1, 4096);
        Self {
            shards: (0..count).map(|_| Mutex::default()).collect(),
            shard_capacity: bytes / count,
        }
    }

    fn shard(&self, key: &Key<W>) -> &Mutex<Shard<W>> {
        // The map itself uses the lowest and the highest bits of the hash.
        let middle = (FxBuildHasher.hash_one(key) >> 32) as u16;
        &self.shards[(usize::from(middle) * self.shards.len()) >> 16]
    }

    pub fn get(&self, key: &Key<W>) -> Option<Entry<W>> {
        self.shard(key).lock().entries.get(key).cloned()
    }

    /// Adds a node, unless another thread was first. Returns what the table holds now.
    pub fn open(&self, key: Key<W>, node: Node<W>) -> Entry<W> {
        let entry = Entry::Open { bytes: node.bytes() as u32, node: Arc::new(Mutex::new(node)) };
        let mut shard = self.shard(&key).lock();
        if let Some(earlier) = shard.entries.get(&key) {
            return earlier.clone();
        }
        shard.put(key, entry.clone(), self.shard_capacity);
        entry
    }

    pub fn close(&self, key: Key<W>, lemma: Lemma<W>, work: u32) {
        self.shard(&key).lock().put(key, Entry::Solved { lemma, work }, self.shard_capacity);
    }

    /// Visits every entry, with the work that it took. No thread may be searching.
    pub fn each(&self, mut visit: impl FnMut(&Key<W>, &Entry<W>, u32)) {
        for shard in &self.shards {
            shard.lock().entries.iter().for_each(|(key, entry)| visit(key, entry, entry.work()));
        }
    }

    /// Every unsolved position.
    pub fn open_nodes(&self) -> Vec<(Key<W>, SharedNode<W>)> {
        let mut nodes = Vec::new();
        for shard in &self.shards {
            for (key, entry) in &shard.lock().entries {
                if let Entry::Open { node, .. } = entry {
                    nodes.push((*key, node.clone()));
                }
            }
        }
        nodes
    }
}

impl<const W: usize> Shard<W> {
    fn put(&mut self, key: Key<W>, entry: Entry<W>, capacity: usize) {
        if self.bytes + entry.bytes() > capacity {
            self.forget_half();
        }
        self.bytes += entry.bytes();
        if let Some(old) = self.entries.insert(key, entry) {
            self.bytes -= old.bytes();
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
                self.bytes += entry.bytes();
                self.entries.insert(key, entry);
            }
        }
    }
}
