//! What is known about the parts met so far.

use std::cmp::Reverse;

use posgame_model::Vertex;
use rustc_hash::FxHashMap;

use crate::board::{Board, Part};
use crate::win::Win;

/// Slots of the tables at their emptiest, and the allocator's share of the lists.
const BYTES_PER_PART: usize = 512;
/// How many of the largest parts that Breaker holds are kept for each entry.
const COVERS: usize = 8;

type Entry = Option<[Vertex; 2]>;

/// A part's entry and vertices in the game. They fix its sets, so a hit is never wrong.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Key(Entry, Vec<Vertex>);

impl Key {
    pub fn of(board: &Board, part: &Part) -> Self {
        let entry = part.entry.map(|entry| entry.map(|node| board.vertices[node]));
        Self(entry, board.in_game(part.members.iter().copied()))
    }
}

/// Stands for a number of rounds when Breaker holds for good.
const ALL_ROUNDS: u32 = u32::MAX;

pub(crate) struct Memo {
    /// With the rounds for which each is good.
    findings: FxHashMap<Key, (Finding, u32)>,
    /// Breaker also holds any smaller part with the same entry, since it only has fewer sets.
    covers: FxHashMap<Entry, Vec<(Vec<Vertex>, u32)>>,
    bytes: usize,
    most_bytes: usize,
}

impl Memo {
    pub fn new(most_bytes: usize) -> Self {
        Self { findings: FxHashMap::default(), covers: FxHashMap::default(), bytes: 0, most_bytes }
    }

    /// A finding that is as good as one from looking this many rounds ahead.
    pub fn get(&self, key: &Key, rounds: u32) -> Option<Finding> {
        let known = self.findings.get(key);
        if let Some((finding, ALL_ROUNDS)) = known {
            return Some(finding.clone());
        }
        let covers = self.covers.get(&key.0).into_iter().flatten();
        let covers = covers.filter(|(cover, held)| *held >= rounds && is_within(&key.1, cover));
        let held = covers.map(|(_, held)| *held).chain(known.map(|(_, held)| *held)).max()?;
        (held >= rounds).then_some(Finding::Holds { for_good: held == ALL_ROUNDS })
    }

    /// Forgets everything when it is full. The bound on the time does not need the memo.
    pub fn insert(&mut self, key: Key, finding: Finding, rounds: u32) {
        // The key, and a zone or a cover that is no longer.
        let bytes = BYTES_PER_PART + 2 * size_of_val(&key.1[..]);
        if self.bytes + bytes > self.most_bytes {
            *self = Self::new(self.most_bytes);
        }
        self.bytes += bytes;
        let is_cut_off = matches!(finding, Finding::Holds { for_good: false });
        let rounds = if is_cut_off { rounds } else { ALL_ROUNDS };
        if let Finding::Holds { .. } = finding {
            let covers = self.covers.entry(key.0).or_default();
            covers.retain(|(cover, held)| *held > rounds || !is_within(cover, &key.1));
            covers.push((key.1.clone(), rounds));
            covers.sort_by_key(|(cover, _)| Reverse(cover.len()));
            covers.truncate(COVERS);
        }
        self.findings.insert(key, (finding, rounds));
    }
}

/// Both lists are in increasing order.
fn is_within(inner: &[Vertex], outer: &[Vertex]) -> bool {
    let mut rest = outer.iter();
    inner.len() <= outer.len()
        && inner.iter().all(|vertex| rest.find(|&other| other >= vertex) == Some(vertex))
}

/// What looking ahead shows, with Maker to move.
#[derive(Clone, Debug)]
pub(crate) enum Finding {
    Wins(Win),
    /// Breaker holds out, and `for_good` if no line was cut off by the number of rounds.
    Holds {
        for_good: bool,
    },
}
