//! Turns bytes into a claim and steps. No rule of inference is in here.

mod advice;
mod header;
mod lines;
mod source;
mod steps;
mod words;

pub(crate) use advice::{read_advice, read_branch, read_end, read_section, read_theorem};
pub(crate) use header::{read_header, read_player, read_preamble, read_symmetry, read_turns};
pub(crate) use lines::Lines;
pub(crate) use source::unpacked;
pub(crate) use steps::{ProofLine, paired, read_proof_line};
pub(crate) use words::{Words, shown};
