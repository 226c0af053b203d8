//! An unsolved position of a Maker-Breaker search.

use crate::bits::Bits;
use crate::branch::Branch;
use crate::proof::Lemma;
use crate::techniques::zones::Answers;

#[derive(Debug)]
pub(crate) enum Kind<const W: usize> {
    /// The branches are moves.
    Moves {
        answers: Answers<W>,
        /// The symmetries that keep the position.
        mirrors: Vec<u32>,
    },
    /// The branches are independent parts of the board.
    Parts { parts: Vec<Bits<W>>, breaker_wins: Vec<Lemma<W>> },
    /// Threads that are still here find the result.
    Solved(Lemma<W>),
}

#[derive(Debug)]
pub(crate) struct Node<const W: usize> {
    pub kind: Kind<W>,
    /// Those that the mover may yet win by.
    pub branches: Vec<Branch>,
    /// How many of the deck's cards it has been tried with.
    pub cards_seen: u64,
    /// The nodes searched below it.
    pub work: u32,
}

impl<const W: usize> Node<W> {
    pub fn branch(&mut self, choice: u16) -> Option<&mut Branch> {
        self.branches.iter_mut().find(|branch| branch.choice == choice)
    }

    /// About how much memory it holds outside the table's own slots.
    pub fn bytes(&self) -> usize {
        const ALLOCATION_OVERHEAD: usize = 96;
        // Most nodes never gain more than a couple of answers before they are weighed again.
        let lists = match &self.kind {
            Kind::Moves { answers, mirrors } => {
                size_of_val(&mirrors[..]) + (answers.lemmas().len() + 2) * size_of::<Lemma<W>>()
            }
            Kind::Parts { parts, .. } => {
                parts.len() * (size_of::<Bits<W>>() + size_of::<Lemma<W>>())
            }
            Kind::Solved(_) => 0,
        };
        size_of::<Self>()
            + self.branches.capacity() * size_of::<Branch>()
            + lists
            + ALLOCATION_OVERHEAD
    }
}
