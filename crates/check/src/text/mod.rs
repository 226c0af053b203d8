//! Turns bytes into lines and words. No rule of play or of inference is in here.

mod lines;
mod words;

pub use lines::Lines;
pub use words::{Words, paired, shown};
