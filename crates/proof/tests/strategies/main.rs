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
mod stored;
mod theorems;
