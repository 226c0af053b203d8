//! What a thread keeps in order to learn where probes and looks for a pairing pay.

use crate::probe::Probes;
use crate::shared::Shared;

/// Positions share a credit if Breaker's expected costs have the same power of 4, up to this many.
pub(super) const CREDITS: usize = 20;

/// Positions share a credit if their expected costs have the same power of 2, up to this many.
pub(super) const CLASSES: usize = 24;
/// A credit is counted in nodes. It gains a little with each position, and twice its cost with each success.
const FIRST_CREDIT: f32 = 20.0;

pub(super) struct Probing<const W: usize> {
    pub(super) probes: Option<Box<Probes<W>>>,
    /// By the mover, the favourite and the class.
    pub(super) credits: [[[f32; CLASSES]; 2]; 2],
    /// For each player, the probes for an easy win, and those that failed.
    pub(super) easy: [[f64; 2]; 2],
}

impl<const W: usize> Probing<W> {
    pub fn new(shared: &Shared<W>) -> Self {
        Self {
            probes: Probes::new(shared.board, shared.probe_bytes),
            credits: [[[FIRST_CREDIT; CLASSES]; 2]; 2],
            easy: [[0.0; 2]; 2],
        }
    }
}
