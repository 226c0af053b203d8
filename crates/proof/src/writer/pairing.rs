//! Writes the proofs about pairings.

use std::collections::BTreeMap;
use std::io::{self, Write};

use posgame_model::Vertex;

use super::CertificateWriter;
use crate::Obstacle;

impl<W: Write> CertificateWriter<W> {
    /// Adds the proof of [`Verdict::Pairing`](crate::Verdict::Pairing).
    pub fn pairs(&mut self, pairs: &[[Vertex; 2]]) -> io::Result<()> {
        self.line("pairs", pairs.as_flattened())?;
        self.end()
    }

    /// Adds the proof of [`Verdict::NoPairing`](crate::Verdict::NoPairing). The obstacle counts
    /// only the open sets, and `open` has the number that each goes by in the game.
    pub fn obstacle(&mut self, obstacle: &Obstacle, open: &[u32]) -> io::Result<()> {
        match obstacle {
            Obstacle::Refutation(refutation) => self.refutation(refutation),
            Obstacle::Counting(weights) => {
                self.line("counting", &[])?;
                self.weights("set-weight", &weights.sets, open.iter().copied())?;
                self.weights("vertex-weight", &weights.vertices, 0..)?;
                self.end()
            }
        }
    }

    fn weights(
        &mut self,
        keyword: &str,
        weights: &[u32],
        numbers: impl Iterator<Item = u32>,
    ) -> io::Result<()> {
        let mut lines = BTreeMap::new();
        for (&weight, number) in weights.iter().zip(numbers).filter(|(weight, _)| **weight > 0) {
            lines.entry(weight).or_insert_with(|| vec![weight]).push(number);
        }
        lines.values().try_for_each(|line| self.line(keyword, line))
    }
}
