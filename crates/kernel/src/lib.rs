//! What every search runs on: the loops, the table, the deck of cards, the journal of steps, the budget,
//! threads, checkpoints and pieces. An engine supplies only what is particular to its kind of game.
//!
//! Start with [`dfpn`], the loop of the engines that weigh their branches, or [`depth_first`], which
//! shares out the work of those that recurse.
//!
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod automorphisms;
mod bits;
mod budget;
pub mod checkpoint;
mod clock;
mod cpu;
mod deck;
pub mod depth_first;
pub mod dfpn;
mod guide;
mod hints;
pub mod journal;
mod monitor;
pub mod pieces;
pub mod proof_numbers;
mod saves;
mod settings;
mod sort;
mod table;
pub mod team;
mod technique;
pub mod threads;
pub mod words;

pub use automorphisms::{automorphisms, generators};
pub use bits::Bits;
pub use budget::{Budget, Limit, TooLarge};
pub use clock::{Instant, set_clock};
pub use cpu::{Cpu, width};
pub use deck::{Deck, Feed};
pub use guide::{Guide, OpenSets};
pub use hints::{Book, HINT_WEIGHT, Hints};
pub use monitor::{Monitor, Pause};
pub use saves::{Saved, Saves};
pub use settings::Settings;
pub use sort::SortByRank;
pub use table::{Answer, Answers, Room, Stored, Table};
pub use technique::{Technique, Techniques};
