//! Boards whose vertices are numbers: from 1, or the residues of a modulus.

use indexmap::IndexSet;
use posgame_model::{Hypergraph, Vertex};

use crate::spec::at_least;
use crate::{Board, Drawing, Error, Setup, size};

/// A hypergraph with no sets yet, whose vertices are named `1` to `count`.
pub(crate) fn numbered_from_one(count: u64) -> Result<Hypergraph, Error> {
    let count = size::vertices(count)? as Vertex;
    Ok(Hypergraph::new((1..=count).map(|number| number.to_string()).collect())?)
}

/// The modulus, if a board is one such as `Z13` or `mod13`.
pub(super) fn modulus_of(board: &str) -> Result<Option<u64>, Error> {
    let digits = board.strip_prefix(['z', 'ℤ']).or(board.strip_prefix("mod"));
    let read = |digits: &str| {
        size::vertices(at_least(1, digits.trim_start_matches(['_', ' ']), "the modulus")?)
    };
    Ok(digits.map(read).transpose()?.map(|modulus| modulus as u64))
}

/// The residues from 0, on a circle, with each of these sets once.
pub(super) fn residues(
    name: String,
    modulus: u64,
    sets: impl IntoIterator<Item = Vec<Vertex>>,
) -> Result<Board, Error> {
    let sorted = |mut set: Vec<Vertex>| {
        set.sort_unstable();
        set
    };
    let hypergraph = Hypergraph::numbered(
        modulus as usize,
        IndexSet::<_>::from_iter(sets.into_iter().map(sorted)),
    )?;
    let drawing = Some(Drawing::new(hypergraph.names().into(), Vec::new()));
    Ok(Board { name, setup: Setup { drawing, ..Setup::default() }, ..Board::of(hypergraph) })
}
