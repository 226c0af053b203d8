//! Lemmas, the record of how each was derived, and the way from there to a certificate.

mod export;
mod lemma;
mod steps;
mod unfold;

pub use export::{Derivation, Placement, Proof};
pub(crate) use lemma::{Lemma, Prover};
pub(crate) use steps::{Recorded, decode, rewired, step_at};
