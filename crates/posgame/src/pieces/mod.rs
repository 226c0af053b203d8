//! A search in pieces, for `posgame split` and the Python package.

mod folder;
mod resident;
mod scheduler;
mod worker;

pub use self::folder::Folder;
pub use self::scheduler::{Piece, Scheduler};
pub use self::worker::Worker;
use crate::{Error, Result, envelope};

/// What pieces and results have in place of their game's whole statement.
fn mark(statement: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(statement);
    crc.sum().to_le_bytes()
}

fn unsealed(bytes: &[u8], kind: &str, statement: &[u8]) -> Result<Vec<u32>> {
    let (about, words) = envelope::read(bytes, kind)?;
    (about == mark(statement))
        .then_some(words)
        .ok_or_else(|| Error::input("it belongs to another game"))
}
