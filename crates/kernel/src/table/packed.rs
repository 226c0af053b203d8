//! The layout for keys of any length, whose positions have a yes or a no.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::shards::Shards;
use crate::budget::Budget;
use crate::checkpoint::kinds;
use crate::words::{Reader, put_bytes};

/// Before its key, a record has three bytes for its answer and the logarithm of the work, and three for the key's length.
const HEADER: usize = 6;
const WORK_BITS: u32 = 5;
const LONGEST_KEY: usize = (1 << 24) - 1;
/// An index entry and its control byte, in a hash table that has just grown.
const INDEX_BYTES: usize = 21;
/// Many small lists that grow in step would leave the heap full of gaps.
const SHARDS_PER_THREAD: usize = 8;
const MOST_SAVED: usize = 1_000_000;

/// A position's yes or no, and what decided it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// Whether it is a yes.
    pub holds: bool,
    /// The engine's own number, below 2^18, from which a certificate is written without a second search. 0 is none.
    pub reason: u32,
}

impl From<bool> for Answer {
    fn from(holds: bool) -> Self {
        Self { holds, reason: 0 }
    }
}

impl Answer {
    fn word(self) -> u32 {
        self.reason << 1 | u32::from(self.holds)
    }

    fn of(word: u32) -> Self {
        Self { holds: word & 1 == 1, reason: word >> 1 }
    }
}

/// Solved positions.
pub struct Answers(Shards<Shard>);

impl Answers {
    /// They take at most about so many bytes, and serve so many threads.
    pub fn new(bytes: usize, threads: usize) -> Self {
        Self(Shards::at_most(SHARDS_PER_THREAD * threads.max(1), bytes))
    }

    /// A position's answer, if it is known.
    pub fn get(&self, key: &[u8]) -> Option<Answer> {
        self.0.of(key).get(key)
    }

    /// Stores an answer that took `work` nodes to find.
    pub fn add(&self, key: &[u8], answer: Answer, work: u32) {
        self.0.of(key).add(key, answer, work, self.0.capacity());
    }

    /// Visits each key with its answer and its work.
    fn each(&self, mut visit: impl FnMut(&[u8], Answer, u32)) {
        for shard in self.0.iter() {
            let Shard { records, index } = &*shard;
            index.iter().for_each(|&at| {
                visit(key_at(records, at), answer_at(records, at), 1 << work_at(records, at))
            });
        }
    }

    /// The entries that took most work, as a checkpoint.
    pub fn save(&self) -> Vec<u32> {
        let least = self
            .0
            .least_work(MOST_SAVED, &|count| self.each(|key, _, work| count(work, weigh(key))));
        let mut out = vec![kinds::ANSWERS];
        self.each(|key, answer, work| {
            if work >= least {
                out.extend([answer.word(), work]);
                put_bytes(&mut out, key);
            }
        });
        out
    }

    /// Takes up what [`save`](Self::save) wrote.
    pub fn restore(&self, words: &mut Reader, budget: &Budget) -> Option<()> {
        words.word().filter(|kind| [kinds::ANSWERS, kinds::BARE_ANSWERS].contains(kind))?;
        let mut room = self.0.room();
        while let Some(answer) = words.word() {
            let (work, key) = (words.word()?, words.bytes()?);
            budget.may_restore(room.admit(weigh(&key)))?;
            self.add(&key, Answer::of(answer), work);
        }
        Some(())
    }
}

#[derive(Default)]
struct Shard {
    records: Vec<u8>,
    /// Where each record starts.
    index: HashTable<usize>,
}

fn number_at(records: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([records[at], records[at + 1], records[at + 2], 0])
}

fn answer_at(records: &[u8], start: usize) -> Answer {
    Answer::of(number_at(records, start) >> WORK_BITS)
}

/// Its logarithm.
fn work_at(records: &[u8], start: usize) -> usize {
    usize::from(records[start]) % (1 << WORK_BITS)
}

fn key_at(records: &[u8], start: usize) -> &[u8] {
    &records[start + HEADER..][..number_at(records, start + 3) as usize]
}

fn hash(key: &[u8]) -> u64 {
    FxBuildHasher.hash_one(key)
}

fn weigh(key: &[u8]) -> usize {
    HEADER + key.len() + INDEX_BYTES
}

impl Shard {
    fn get(&self, key: &[u8]) -> Option<Answer> {
        let found = self.index.find(hash(key), |&start| key_at(&self.records, start) == key);
        found.map(|&start| answer_at(&self.records, start))
    }

    fn add(&mut self, key: &[u8], answer: Answer, work: u32, capacity: usize) {
        if self.bytes() + weigh(key) > capacity {
            self.forget_cheaper_half();
        }
        // Another thread may have been first.
        if self.bytes() + weigh(key) > capacity
            || key.len() > LONGEST_KEY
            || self.get(key).is_some()
        {
            return;
        }
        let (start, size) = (self.records.len(), HEADER + key.len());
        if start + size > self.records.capacity() {
            self.records.reserve_exact(size + start / 8);
        }
        for number in [answer.word() << WORK_BITS | work.max(1).ilog2(), key.len() as u32] {
            self.records.extend_from_slice(&number.to_le_bytes()[..3]);
        }
        self.records.extend_from_slice(key);
        self.index_record(start);
    }

    fn bytes(&self) -> usize {
        self.records.len() + self.index.len() * INDEX_BYTES
    }

    fn index_record(&mut self, start: usize) {
        let hash_at = |&start: &usize| hash(key_at(&self.records, start));
        self.index.insert_unique(hash_at(&start), start, hash_at);
    }

    fn forget_cheaper_half(&mut self) {
        let mut bytes_by_work = [0; 1 << WORK_BITS];
        for &start in &self.index {
            bytes_by_work[work_at(&self.records, start)] +=
                HEADER + key_at(&self.records, start).len();
        }
        // The room for each amount of work, handed out from the top.
        let mut left = self.records.len() / 2;
        for bytes in bytes_by_work.iter_mut().rev() {
            *bytes = left.min(*bytes);
            left -= *bytes;
        }
        self.index.clear();
        let (mut start, mut kept) = (0, 0);
        while start < self.records.len() {
            let size = HEADER + key_at(&self.records, start).len();
            let room = &mut bytes_by_work[work_at(&self.records, start)];
            if *room >= size {
                *room -= size;
                self.records.copy_within(start..start + size, kept);
                self.index_record(kept);
                kept += size;
            }
            start += size;
        }
        self.records.truncate(kept);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_table_keeps_what_took_most_work() {
        let answers = Answers::new(10_000, 1);
        let key = |number: u32| number.to_string().into_bytes();
        let answer = |number: u32| Answer { holds: number.is_multiple_of(3), reason: 52 * number };
        for number in 0..5_000 {
            answers.add(&key(number), answer(number), if number % 100 == 0 { 1_000 } else { 1 });
            assert!(answers.0.iter().map(|shard| shard.bytes()).sum::<usize>() <= 10_000);
        }
        assert!((0..5_000).step_by(100).all(|number| answers.get(&key(number)).is_some()));
        assert!(
            (0..6_000).all(|number| answers
                .get(&key(number))
                .is_none_or(|known| known == answer(number)))
        );
    }
}
