//! An entry of the table, as one search tells another of it.

use posgame_kernel::Stored;
use posgame_kernel::proof_numbers::Branch;

use crate::node::{Entry, Kind};
use crate::position::Key;
use crate::proof::Lemma;

pub(crate) enum Finding<const W: usize> {
    Solved(Lemma<W>),
    /// The moves that are left, and the opponent's wins that have answered the rest.
    Open(Vec<Branch>, Vec<Lemma<W>>),
}

pub(crate) struct Note<const W: usize> {
    pub key: Key<W>,
    pub work: u32,
    pub finding: Finding<W>,
}

impl<const W: usize> Note<W> {
    pub fn of(key: Key<W>, entry: &Entry<W>) -> Self {
        let finding = match entry {
            Entry::Solved { lemma, .. } => Finding::Solved(*lemma),
            Entry::Open { node, .. } => {
                let node = node.lock();
                match &node.kind {
                    Kind::Solved(lemma) => Finding::Solved(*lemma),
                    Kind::Moves { answers, .. } => {
                        Finding::Open(node.branches.clone(), answers.lemmas().into())
                    }
                    Kind::Parts { .. } => Finding::Open(node.branches.clone(), Vec::new()),
                }
            }
        };
        Self { key, work: entry.work(), finding }
    }

    pub fn lemmas(&self) -> &[Lemma<W>] {
        match &self.finding {
            Finding::Solved(lemma) => std::slice::from_ref(lemma),
            Finding::Open(_, answers) => answers,
        }
    }
}
