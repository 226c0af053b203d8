//! The steps of a proof. `docs/certificates.md` says what each one derives.

use posgame_model::Vertex;

/// A numbered place that holds one lemma. Writing to it again forgets the old one.
pub type Slot = u32;

/// One application of one rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// Maker has won on owning the winning set with this index.
    Set(u32),
    /// Breaker answers within each of these disjoint pairs.
    Pairs(&'a [[Vertex; 2]]),
    /// Breaker blocks `sets` within `zone` by the Erdős-Selfridge strategy.
    Potential {
        /// The vertices that Breaker may use.
        zone: &'a [Vertex],
        /// The indices of the sets to block.
        sets: &'a [u32],
    },
    /// The winner takes `vertex`, then follows a lemma.
    Take {
        /// The winner's move.
        vertex: Vertex,
        /// What holds after it.
        then: Slot,
    },
    /// Whatever the loser takes, one of these lemmas is left intact.
    Cases {
        /// The winner's answers.
        lemmas: &'a [Slot],
        /// In Breaker's proofs, `[weak, strong]`: Maker's move at `weak` is
        /// answered as a move at `strong`. In an attack, a move and the index of its answer.
        dominated: &'a [[Vertex; 2]],
    },
    /// Breaker plays these lemmas side by side, on disjoint zones.
    Union(&'a [Slot]),
    /// A lemma moved by a symmetry.
    Image {
        /// Which of the declared symmetries, counted from 0.
        symmetry: u32,
        /// The lemma to move.
        of: Slot,
    },
}
