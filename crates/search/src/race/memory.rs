//! The states of a race seen so far, with exact keys, in bounded memory.

use std::hash::BuildHasher;

use posgame_model::Player;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::clock::Clock;
use super::state::Key;
use crate::Budget;
use crate::bits::Bits;
use crate::branch::Branch;
use crate::findings::{Reader, Room, put_bits, put_branches};

const MOST_SAVED: usize = 2_000_000;

/// An unsolved state.
pub(super) struct Node<const W: usize> {
    pub branches: Vec<Branch>,
    /// The builder's moves that the relaxation may yet refute.
    pub doubtful: Bits<W>,
}

pub(super) enum Known<const W: usize> {
    Won(Player),
    Open(Box<Node<W>>),
}

/// Each entry has the nodes that were searched for it.
#[derive(Default)]
struct Shard<const W: usize> {
    entries: FxHashMap<Key<W>, (Known<W>, u32)>,
    bytes: usize,
}

pub(super) struct Memory<const W: usize> {
    shards: Vec<Shard<W>>,
    shard_capacity: usize,
}

impl<const W: usize> Known<W> {
    fn bytes(&self) -> usize {
        let slot = (size_of::<(Key<W>, Self, u32)>() + 1) * 16 / 7;
        match self {
            Self::Won(_) => slot,
            Self::Open(node) => {
                slot + size_of::<Node<W>>() + 32 + size_of::<Branch>() * node.branches.capacity()
            }
        }
    }
}

impl<const W: usize> Memory<W> {
    pub fn new(bytes: usize) -> Self {
        let count = (bytes >> 23).clamp(1, 4096);
        Self {
            shards: (0..count).map(|_| Shard::default()).collect(),
            shard_capacity: bytes / count,
        }
    }

    fn shard(&mut self, key: &Key<W>) -> &mut Shard<W> {
        let index = (FxBuildHasher.hash_one(key) >> 32) as u16 as usize % self.shards.len();
        &mut self.shards[index]
    }

    fn room(&self) -> Room {
        Room::of_table(self.shards.len() * self.shard_capacity)
    }

    pub fn winner(&mut self, key: &Key<W>) -> Option<Player> {
        match self.shard(key).entries.get(key)? {
            (Known::Won(winner), _) => Some(*winner),
            (Known::Open(_), _) => None,
        }
    }

    /// Takes an entry out. Play never repeats a state, so nothing below misses it.
    pub fn take(&mut self, key: &Key<W>) -> Option<(Known<W>, u32)> {
        let shard = self.shard(key);
        shard.entries.remove(key).inspect(|(known, _)| shard.bytes -= known.bytes())
    }

    /// Writes the entries that took most work, for a board of `count` vertices.
    pub fn save(&self, count: usize, out: &mut Vec<u32>) {
        let entries = || self.shards.iter().flat_map(|shard| &shard.entries);
        let least = self.room().least_work(MOST_SAVED, |count| {
            entries().for_each(|(_, (known, work))| count(*work, known.bytes()))
        });
        let saved = || entries().filter(|(_, (_, work))| *work >= least);
        out.push(saved().count() as u32);
        for (key, (known, work)) in saved() {
            key.masks.into_iter().for_each(|mask| put_bits(out, mask, count));
            out.extend(key.clock.words().into_iter().chain([*work]));
            match known {
                Known::Won(winner) => out.extend([0, *winner as u32]),
                Known::Open(node) => {
                    out.push(1);
                    put_branches(out, &node.branches);
                    put_bits(out, node.doubtful, count);
                }
            }
        }
    }

    pub fn restore(&mut self, count: usize, words: &mut Reader, budget: &Budget) -> Option<()> {
        let mut room = self.room();
        for _ in 0..words.word()? {
            let masks = [words.bits(count)?, words.bits(count)?, words.bits(count)?];
            let (key, work) = (Key { masks, clock: Clock::read(words)? }, words.word()?);
            let known = match words.word()? {
                0 => Known::Won(words.player()?),
                _ => Known::Open(Box::new(Node {
                    branches: words.branches()?,
                    doubtful: words.bits(count)?,
                })),
            };
            budget.may_restore(room.admit(known.bytes()))?;
            self.put(key, known, work);
        }
        Some(())
    }

    /// When a shard is full, the half of it that took least work is forgotten.
    pub fn put(&mut self, key: Key<W>, known: Known<W>, work: u32) {
        let capacity = self.shard_capacity;
        let shard = self.shard(&key);
        if shard.bytes + known.bytes() > capacity {
            let mut entries: Vec<_> = std::mem::take(&mut shard.entries).into_iter().collect();
            entries.sort_by_key(|(_, (_, work))| *work);
            shard.entries.extend(entries.drain(entries.len().div_ceil(2)..));
            shard.bytes = shard.entries.values().map(|(known, _)| known.bytes()).sum();
        }
        shard.bytes += known.bytes();
        shard.entries.insert(key, (known, work));
    }
}
