//! The checker of posgame's certificates. It imports nothing else of posgame's, and has its own rules of play.
//!
//! `text` turns bytes into words, `game` says what a header means, and `statement` puts that into a sentence.
//! The rest are rules of inference, each proved sound in `docs/certificates.md` or a page that it names.
//! The program `posgame-check` is stable; this library is internal to `posgame`.

#![forbid(unsafe_code)]

#[macro_use]
mod error;

mod bits;
mod budget;
pub mod chance;
mod chase;
pub mod game;
mod goal;
pub mod lattice;
pub mod lemmas;
pub mod limits;
mod lists;
pub mod refutation;
mod sharing;
mod split;
mod statement;
mod text;
pub mod tree;
mod verify;
pub mod walk;
mod weights;

pub use bits::Bits;
pub use budget::{Budget, CheckLimits};
pub use error::{CheckError, CheckErrorKind, Result};
pub use game::MAGIC;
use game::{
    Aim, BOTH, Field, Game, Header, Inner, Move, Player, Position, Question, Rules, Turns, Verdict,
    Vertex,
};
pub use lists::{Lists, push_packed};
use lists::{Table, is_subset, sorted};
use text::shown;
pub use text::{Lines, Words, paired};
pub use verify::{Subject, Verified, on_trust, verify};
