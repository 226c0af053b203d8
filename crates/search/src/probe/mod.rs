//! Probes: short depth-first searches, which settle easy positions for a fraction of the cost of their nodes.
//!
//! A probe has no proof numbers and no network. It derives the same lemmas as the
//! main search, by the same rules.

mod leaves;
mod memo;
mod prober;
mod sheet;

use posgame_kernel::Technique;

use self::memo::{Memo, Ring};
use crate::board::Board;
use crate::position::Position;
use crate::proof::Lemma;
use crate::techniques::pairing::Credit;

/// So many of a probe's steps take about as long as a node, and count as one.
pub(crate) const STEPS_PER_NODE: u32 = 40;
/// The most words for the vertices, and the most open sets.
const WIDEST: usize = 2;
const MOST_SETS: usize = 1024;
/// Positions share a credit for pairings if they have as many live vertices, and about the same potential.
const POTENTIALS: usize = 32;

/// What one thread keeps from probe to probe.
pub(crate) struct Probes<const W: usize> {
    memo: Memo<W>,
    cards: Ring<W>,
    credits: Vec<[Credit; POTENTIALS]>,
    /// The answers so far, at each position of the line.
    answers: Vec<Lemma<W>>,
    pairs: Vec<[u32; 2]>,
}

impl<const W: usize> Probes<W> {
    /// They remember at most about so many bytes. `None` on a board that gets no probes.
    pub fn new(board: &Board<W>, bytes: usize) -> Option<Box<Self>> {
        let needed = [Technique::Probes, Technique::Forced, Technique::Dead];
        (W <= WIDEST && needed.iter().all(|&technique| board.uses(technique))).then(|| {
            Box::new(Self {
                memo: Memo::new(bytes),
                cards: Ring::new(),
                credits: vec![[Credit::FULL; POTENTIALS]; board.vertex_count() + 1],
                answers: Vec::new(),
                pairs: Vec::new(),
            })
        })
    }

    pub fn take(position: &Position<W>) -> bool {
        position.sets.len() <= MOST_SETS
    }
}
