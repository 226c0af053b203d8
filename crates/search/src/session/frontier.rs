//! The top of the tree: the positions that have run over their budget, and the pieces below them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Source, regrets};
use crate::findings::{Finding, Note, put_key};
use crate::position::{Key, Position};
use crate::worker::{News, Outcome, Worker};

/// A position that is solved within so many nodes is not worth sending anywhere.
const PROBE_NODES: u64 = 4;
/// The regret of a piece whose surroundings are in another worker's table.
const STRANGE: f32 = 0.5;

struct Split<const W: usize> {
    source: Source,
    /// The reduced position after each branch, once it has been looked at; `None` if that decided it.
    children: FxHashMap<u16, Option<Key<W>>>,
    /// The open ones, with their regrets.
    ranked: Vec<(Key<W>, f32)>,
}

pub(super) struct Frontier<const W: usize> {
    /// `None` once it is solved.
    root: Option<Key<W>>,
    splits: FxHashMap<Key<W>, Split<W>>,
    /// The positions that still matter. It is empty while there are findings that have not been passed up.
    live: FxHashSet<Key<W>>,
}

impl<const W: usize> Frontier<W> {
    pub fn new(root: Option<Position<W>>) -> Self {
        Self {
            root: root.map(|root| root.key),
            splits: FxHashMap::default(),
            live: FxHashSet::default(),
        }
    }

    pub fn absorb(&mut self, worker: &mut Worker<W>, note: Note<W>, source: Source) {
        if matches!(note.finding, Finding::Open(..)) {
            self.splits.entry(note.key).or_insert_with(|| Split {
                source,
                children: FxHashMap::default(),
                ranked: Vec::new(),
            });
        }
        worker.absorb(note);
        self.live.clear();
    }

    pub fn is_solved(&self) -> bool {
        self.root.is_none()
    }

    pub fn is_live(&self, key: &Key<W>) -> bool {
        self.live.contains(key)
    }

    /// Passes all findings up to the root.
    pub fn review(&mut self, worker: &mut Worker<W>) {
        let Some(root) = self.root.filter(|_| self.live.is_empty()) else { return };
        if let News::Decided = self.news(worker, root, &mut FxHashMap::default()) {
            self.root = None;
            return;
        }
        let mut pending = vec![root];
        while let Some(key) = pending.pop() {
            if let Some(split) = self.live.insert(key).then(|| self.splits.get(&key)).flatten() {
                pending.extend(split.ranked.iter().map(|child| child.0));
            }
        }
    }

    fn news(
        &mut self,
        worker: &mut Worker<W>,
        key: Key<W>,
        seen: &mut FxHashMap<Key<W>, News>,
    ) -> News {
        if worker.has_solved(&key) {
            return News::Decided;
        } else if let Some(&known) = seen.get(&key) {
            return known;
        }
        let Some(mut split) = self.splits.remove(&key) else { return News::None };
        let found =
            worker.review(&Position::new(worker.shared.board, key), |worker, choice, next| {
                let child = *split.children.entry(choice).or_insert_with(|| {
                    let next = next(worker);
                    matches!(worker.solve(&next, PROBE_NODES), Outcome::Open(_))
                        .then(|| worker.reduced(next))?
                        .map(|child| child.key)
                });
                child.map_or(News::Decided, |child| self.news(worker, child, seen))
            });
        let Some((costs, branches)) = found else { return News::Decided };
        let both = Vec::from_iter(
            branches
                .iter()
                .map(|branch| [key.mover, key.mover.opponent()].map(|side| branch.costs[side])),
        );
        let children = branches.iter().map(|branch| split.children[&branch.choice]);
        split.ranked = children
            .zip(regrets(&both))
            .filter_map(|(child, regret)| Some((child?, regret)))
            .collect();
        // The table has forgotten what decided a branch, so that is looked at afresh next time.
        split.children.retain(|_, child| child.is_some());
        self.splits.insert(key, split);
        *seen.entry(key).or_insert(News::Costs(costs))
    }

    pub fn next(
        &self,
        worker: u32,
        vertices: usize,
        is_taken: &dyn Fn(&[u32]) -> bool,
    ) -> Option<(Vec<u32>, u32)> {
        // Regrets are not negative, so their bits are in their order.
        let (mut found, mut seen) = (vec![(self.root?, 0, 0.0)], FxHashSet::default());
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((_, at))) = queue.pop() {
            let (key, result, regret) = found[at];
            if !seen.insert(key) {
                continue;
            }
            let Some(split) = self.splits.get(&key) else {
                let mut subject = Vec::new();
                put_key(&mut subject, &key, vertices);
                if is_taken(&subject) {
                    continue;
                }
                return Some((subject, result));
            };
            for &(child, more) in &split.ranked {
                let is_strange = split.source.worker != worker && !self.splits.contains_key(&child);
                let rank: f32 = regret + more + if is_strange { STRANGE } else { 0.0 };
                queue.push(Reverse((rank.to_bits(), found.len())));
                found.push((child, split.source.result, regret + more));
            }
        }
        None
    }
}
