//! The plain format: one winning set a line, or sets in brackets as they are pasted from
//! mathematics or from a program.

mod doubts;
mod parser;
mod tokens;

use std::io::Write;

use posgame_model::{Hypergraph, Player};

use super::Warnings;
use crate::error::excerpt;
use crate::names::in_quotes;
use crate::{Board, Error, Setup, format_vertices};

pub(super) fn read(text: &str, warnings: &mut Warnings) -> Result<Board, Error> {
    let listing = parser::parse(text, warnings)?;
    doubts::raise(text, &listing, warnings);
    let Some(owners) = listing.owners else { return Ok(Board::of(listing.hypergraph)) };
    let sets_of = |player: Player| -> Result<_, Error> {
        let mut sets = Hypergraph::new(listing.hypergraph.names().to_vec())?;
        for (set, owner) in listing.hypergraph.sets().zip(&owners) {
            if *owner != Some(player.opponent()) {
                sets.add_set(set)?;
            }
        }
        Ok(sets)
    };
    let lead = sets_of(Player::Lead)?;
    Ok(Board { setup: Setup::race(&lead, sets_of(Player::Other)?), ..Board::of(lead) })
}

/// With `other`, the sets of `hypergraph` are the first player's alone.
pub(super) fn write(
    hypergraph: &Hypergraph,
    other: Option<&Hypergraph>,
    output: &mut impl Write,
) -> Result<(), Error> {
    let is_unwritable = |name: &&String| {
        name.is_empty() || name.contains(|c| crate::printable::disturbs_layout(c) && c != '\t')
    };
    if let Some(name) = hypergraph.names().iter().find(is_unwritable) {
        let cause = format!("sets cannot hold the vertex name {}; `--to hif` can", excerpt(name));
        return Err(Error::invalid(cause));
    }
    // The declaration keeps the order of the vertices and those in no set, and it stops the first
    // set from being taken for the header of another format.
    let all = format_vertices(hypergraph, hypergraph.vertices(), " ");
    writeln!(output, "vertices:{}{all}", if all.is_empty() { "" } else { " " })?;
    let Some(other) = other else { return write_sets(hypergraph, output) };
    for (label, sets) in [("first", hypergraph), ("second", other)] {
        writeln!(output, "{label}:")?;
        write_sets(sets, output)?;
    }
    Ok(())
}

fn write_sets(hypergraph: &Hypergraph, output: &mut impl Write) -> Result<(), Error> {
    for set in hypergraph.sets() {
        let line = format_vertices(hypergraph, set.iter().copied(), " ");
        if set.is_empty() || tokens::has_label(&line) {
            let quoted: Vec<_> = set.iter().map(|&v| in_quotes(hypergraph.name(v))).collect();
            writeln!(output, "{{{}}}", quoted.join(", "))?;
        } else {
            writeln!(output, "{line}")?;
        }
    }
    Ok(())
}
