//! The top of the tree: the positions that have run over their budget, and the pieces below them.

use posgame_kernel::pieces::{Source, best_line, regrets};
use posgame_kernel::proof_numbers::Costs;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::findings::put_key;
use crate::node::Outcome;
use crate::position::{Key, Position};
use crate::searcher::{Finding, News, Note, Searcher};

/// A position that is solved within so many nodes is not worth sending anywhere.
const PROBE_NODES: u64 = 4;
/// The regret of each step into another worker's subtree, so that work is taken from near its top.
const STRANGE: f32 = 0.15;

struct Split<const W: usize> {
    /// The latest result about it.
    result: u32,
    /// The one worker that has searched below it.
    owner: Option<u32>,
    /// The reduced position after each branch, once it has been looked at; `None` if that decided it.
    children: FxHashMap<u16, Option<Key<W>>>,
    /// The open ones, with their regrets.
    ranked: Vec<(Key<W>, f32)>,
    /// `None` while there are findings below it that have not been passed up.
    costs: Option<Costs>,
}

pub(super) struct Frontier<const W: usize> {
    /// `None` once it is solved.
    root: Option<Key<W>>,
    splits: FxHashMap<Key<W>, Split<W>>,
    parents: FxHashMap<Key<W>, Vec<Key<W>>>,
}

impl<const W: usize> Frontier<W> {
    pub fn new(root: Option<Position<W>>) -> Self {
        Self {
            root: root.map(|root| root.key),
            splits: FxHashMap::default(),
            parents: FxHashMap::default(),
        }
    }

    pub fn absorb(&mut self, searcher: &mut Searcher<W>, note: Note<W>, source: Source) {
        if matches!(note.finding, Finding::Open(..)) {
            let (children, ranked) = Default::default();
            let new =
                Split { result: 0, owner: Some(source.worker), children, ranked, costs: None };
            let split = self.splits.entry(note.key).or_insert(new);
            (split.result, split.costs) = (source.result, None);
        }
        let mut pending = Vec::from_iter(self.parents_of(&note.key));
        while let Some(key) = pending.pop() {
            if self.splits.get_mut(&key).and_then(|split| split.costs.take()).is_some() {
                pending.extend(self.parents_of(&key));
            }
        }
        searcher.absorb(note);
    }

    fn parents_of(&self, key: &Key<W>) -> impl Iterator<Item = Key<W>> {
        self.parents.get(key).into_iter().flatten().copied()
    }

    pub fn is_solved(&self) -> bool {
        self.root.is_none()
    }

    /// Whether open branches lead to a position from the root.
    pub fn is_live(&self, key: &Key<W>) -> bool {
        let (mut pending, mut seen) = (vec![*key], FxHashSet::default());
        while let Some(key) = pending.pop() {
            if Some(key) == self.root {
                return true;
            }
            let leads_here = |split: &Split<W>| split.ranked.iter().any(|child| child.0 == key);
            pending.extend(self.parents_of(&key).filter(|parent| {
                self.splits.get(parent).is_some_and(leads_here) && seen.insert(*parent)
            }));
        }
        false
    }

    /// Passes the new findings up to the root.
    pub fn review(&mut self, searcher: &mut Searcher<W>) {
        self.root = self.root.filter(|&root| !matches!(self.news(searcher, root), News::Decided));
    }

    fn news(&mut self, searcher: &mut Searcher<W>, key: Key<W>) -> News {
        if searcher.has_solved(&key) {
            return News::Decided;
        } else if let Some(costs) = self.splits.get(&key).and_then(|split| split.costs) {
            return News::Costs(costs);
        }
        let Some(mut split) = self.splits.remove(&key) else { return News::None };
        let found = searcher.review(
            &Position::new(searcher.shared.board, key),
            |searcher, choice, next| {
                let child = *split.children.entry(choice).or_insert_with(|| {
                    let next = next(searcher);
                    matches!(searcher.solve(&next, PROBE_NODES), Outcome::Open(_))
                        .then(|| searcher.reduced(next))?
                        .map(|child| child.key)
                });
                let Some(child) = child else { return News::Decided };
                let parents = self.parents.entry(child).or_default();
                parents.extend((!parents.contains(&key)).then_some(key));
                self.news(searcher, child)
            },
        );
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
        self.splits.insert(key, Split { costs: Some(costs), ..split });
        News::Costs(costs)
    }

    /// The best piece, and the result that called for it. Where only this worker has been, it gets the
    /// whole subtree back instead: its own table guides it better, and tiny pieces are not worth sending.
    pub fn next(
        &mut self,
        worker: u32,
        vertices: usize,
        is_taken: &dyn Fn(&[u32]) -> bool,
    ) -> Option<(Vec<u32>, u32)> {
        let subject = |key: &Key<W>| {
            let mut words = Vec::new();
            put_key(&mut words, key, vertices);
            words
        };
        let below = |key| {
            let split = self.splits.get(&key)?;
            let is_strange = split.owner.is_some_and(|owner| owner != worker);
            Some((split.ranked.clone(), if is_strange { STRANGE } else { 0.0 }))
        };
        let line = best_line(self.root?, |key| is_taken(&subject(&key)), below)?;
        let is_own =
            |key: &&Key<W>| self.splits[*key].owner == Some(worker) && !is_taken(&subject(key));
        let top = line[1..].iter().take_while(is_own).count();
        for key in &line[top + 1..] {
            self.splits.get_mut(key)?.owner = None;
        }
        let calling = line.get(top.max(1)).map_or(0, |key| self.splits[key].result);
        Some((subject(&line[top]), calling))
    }
}
