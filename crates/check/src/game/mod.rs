//! The rules of play: what a certificate is about. No rule of inference is in here.

mod board;
mod field;
pub mod goal;
mod header;
mod play;
mod position;
mod rules;
mod verdict;

pub use board::Game;
pub use field::Field;
pub use header::{Header, Inner, MAGIC, read_preamble, read_turns};
pub use play::{Move, Prospect};
pub use position::{Position, Turns, Vertex, holds_a_pair};
pub use rules::{BOTH, Player, Rules, read_player};
pub use verdict::{Aim, Question, Verdict};
