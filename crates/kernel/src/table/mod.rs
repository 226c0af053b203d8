//! The positions that a search has seen, for all its threads, in bounded memory.
//!
//! Keys are whole positions, never digests, so a hit is never wrong. A table is cut into shards, and when one
//! is full, the half of it that took least work is forgotten. A shard has one of two layouts: [`Table`] for keys
//! of one size, and [`Answers`], which packs keys of any length into half of the memory.

mod keyed;
mod packed;
mod shards;

pub use self::keyed::{Stored, Table};
pub use self::packed::{Answer, Answers};
pub use self::shards::Room;
