//! Lemmas, the record of how each was derived, and the way from there to a certificate.

mod export;
mod journal;
mod lemma;
mod unfold;

pub use export::{Derivation, Placement, Proof};
pub(crate) use journal::{Archive, Journal, Reference, decode, encode};
pub(crate) use lemma::{Lemma, Prover};
