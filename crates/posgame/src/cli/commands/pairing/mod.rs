//! `posgame pairing`.

mod count;
mod export;
mod find;
mod isomorphic;
mod periodic;

use clap::Subcommand;

use crate::cli::supervisor;

#[derive(Subcommand)]
pub enum Pairing {
    /// Find a pairing that blocks every winning set, or show that there is none
    Find(find::Find),
    /// Count the periodic domino pairings of k in a row, up to symmetry
    Count(count::Count),
    /// Tell whether a symmetry takes one periodic pairing to another
    Isomorphic(isomorphic::Isomorphic),
}

impl Pairing {
    pub fn run(self) -> ! {
        match self {
            Self::Find(command) => supervisor::run(command),
            Self::Count(command) => supervisor::run(command),
            Self::Isomorphic(command) => supervisor::run(command),
        }
    }
}
