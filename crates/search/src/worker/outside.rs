//! Work that is done elsewhere: taking in its findings, and passing them up the tree without a search.

use super::{Outcome, Worker};
use crate::branch::{self, Costs};
use crate::findings::{Finding, Note};
use crate::node::Kind;
use crate::position::{Key, Position};
use crate::table::Entry;
use crate::techniques::components;
use crate::techniques::reductions::reduce;

impl<const W: usize> Worker<'_, W> {
    pub fn absorb(&mut self, Note { key, work, finding }: Note<W>) {
        let (branches, lemmas) = match finding {
            Finding::Solved(lemma) => return self.shared.table.close(key, lemma, work),
            Finding::Open(branches, lemmas) => (branches, lemmas),
        };
        let Entry::Open { node, .. } = self.entry(&Position::new(self.shared.board, key)) else {
            return;
        };
        let node = &mut *node.lock();
        node.work = node.work.max(work);
        if let Kind::Moves { answers, .. } = &mut node.kind {
            lemmas.into_iter().for_each(|lemma| answers.add(lemma));
            self.drop_answered(&key, node);
        }
        for theirs in branches {
            if let Some(own) = node.branch(theirs.choice) {
                (own.costs, own.work) = (theirs.costs, own.work.max(theirs.work));
            }
        }
    }

    fn entry(&mut self, position: &Position<W>) -> Entry<W> {
        self.shared
            .table
            .get(&position.key)
            .unwrap_or_else(|| self.expand(position, Costs::UNBOUNDED))
    }

    /// The position that a branch leads to, before its reductions.
    pub fn along(&self, position: &Position<W>, kind: &Kind<W>, choice: u16) -> Position<W> {
        match kind {
            Kind::Parts { parts, .. } => {
                components::part(self.shared.board, position, parts[usize::from(choice)])
            }
            _ => position.after(self.shared.board, choice.into()),
        }
    }

    /// `None` if the reductions decide it.
    pub fn reduced(&mut self, mut position: Position<W>) -> Option<Position<W>> {
        let ended = reduce(&mut self.prover, &mut self.dominators, &mut position, &mut Vec::new());
        ended.is_none().then_some(position)
    }

    /// Notes on a reduced position, and on the open ones below it that took this much work.
    pub fn spine(&mut self, top: Position<W>, least_work: u32) -> Vec<Note<W>> {
        let (mut notes, mut pending) = (Vec::<Note<W>>::new(), vec![top]);
        while let Some(position) = pending.pop() {
            let is_new = notes.iter().all(|note| note.key != position.key);
            let Some(entry) = self.shared.table.get(&position.key).filter(|_| is_new) else {
                continue;
            };
            notes.push(Note::of(position.key, &entry));
            let Entry::Open { node, .. } = entry else { continue };
            let node = node.lock();
            for branch in node.branches.iter().filter(|branch| branch.work >= least_work) {
                pending.extend(self.reduced(self.along(&position, &node.kind, branch.choice)));
            }
        }
        notes
    }

    /// Brings a reduced position up to date. `below` is asked about each branch, and gives its costs
    /// if it has news of them, or that it is decided. The branches that are left come back with the costs.
    pub fn review(
        &mut self,
        position: &Position<W>,
        mut below: impl FnMut(&mut Self, u16, &dyn Fn(&Self) -> Position<W>) -> News,
    ) -> Option<(Costs, Vec<branch::Branch>)> {
        let Entry::Open { node, .. } = self.entry(position) else { return None };
        let mut asked = Vec::new();
        loop {
            let mut guard = node.lock();
            if self.settle(position, &mut guard).is_some() {
                return None;
            }
            let Some(choice) = guard
                .branches
                .iter()
                .map(|branch| branch.choice)
                .find(|choice| !asked.contains(choice))
            else {
                return Some((
                    branch::costs(&guard.branches, position.key.mover),
                    guard.branches.clone(),
                ));
            };
            drop(guard);
            asked.push(choice);
            let next = |worker: &Self| worker.along(position, &node.lock().kind, choice);
            match below(self, choice, &next) {
                News::None => {}
                News::Costs(costs) => {
                    node.lock().branch(choice).into_iter().for_each(|branch| branch.costs = costs)
                }
                // The table has the lemma, which this lifts through the reductions.
                News::Decided => {
                    if let Outcome::Solved(lemma) = self.solve(&next(self), 1) {
                        self.close_branch(position, &mut node.lock(), choice, lemma);
                    }
                }
            }
        }
    }

    /// Whether the table has a position's lemma.
    pub fn has_solved(&self, key: &Key<W>) -> bool {
        matches!(self.shared.table.get(key), Some(Entry::Solved { .. }))
    }
}

/// What is known of a branch.
#[derive(Clone, Copy)]
pub(crate) enum News {
    None,
    Costs(Costs),
    Decided,
}
