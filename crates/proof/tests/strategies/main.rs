//! Tests of strategy certificates and decision diagrams, through the crate's public interface.

mod avoidance;
mod chances;
mod games;
mod limits;
mod minimax;
mod mutations;
#[path = "../common/outcomes.rs"]
mod outcomes;
mod prover;
mod recorded;
mod rejections;
mod residues;
mod stored;
mod theorems;

/// The lines of a certificate, which must be valid.
fn lines_of(certificate: Vec<u8>) -> usize {
    outcomes::checked(&certificate).unwrap();
    certificate.iter().filter(|&&byte| byte == b'\n').count()
}
