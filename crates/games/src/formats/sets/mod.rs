//! The plain format: one winning set a line, or sets in brackets as they are pasted from
//! mathematics or from a program.

mod design;
mod directives;
mod doubts;
mod labels;
mod parser;
mod ranges;
mod token;
mod tokens;

use std::io::Write;

use posgame_model::{Hypergraph, Player, Vertex};

pub(super) use self::directives::Directives;
pub(crate) use self::labels::after_label;
pub(crate) use self::parser::parse;
pub(crate) use self::tokens::declared_names;
use super::format::extension;
use super::table::{Subject, Table};
use super::{Warnings, foreign, matrix};
use crate::error::excerpt;
use crate::names::in_quotes;
use crate::{Board, Error, Setup, format_vertices, size};

/// `is_literal` if the user has named the format.
pub(super) fn read(
    text: &str,
    name: &str,
    is_literal: bool,
    warnings: &mut Warnings,
) -> Result<Board, Error> {
    if let Some((rows_are_sets, text)) =
        matrix::orientation(text).filter(|_| !foreign::starts_with_declaration(text))
    {
        return matrix::read(&text, rows_are_sets, warnings).map(Board::of);
    }
    let text = &*design::as_sets(text);
    let declared = tokens::declared_names(text);
    if !is_literal && declared.is_empty() {
        doubts::refuse_matrix(text)?;
    }
    let mut table = Table::of(Subject::Sets);
    table.is_literal = is_literal;
    table.is_spreadsheet = matches!(&*extension(name), "csv" | "tsv");
    table.is_numbered =
        text.strip_prefix('#').is_some_and(|rest| rest.starts_with([',', ';', '\t']));
    let listing = parse(text, &declared, &mut table, warnings)?;
    table.trim(warnings)?;
    table.refuse_split_cells()?;
    table.settle_names()?;
    doubts::refuse(&table, &listing)?;

    let (names, vertex) = table.vertices()?;
    size::sets(table.rows.len() as u64)?;
    let mut other = listing.has_owners.then(|| Hypergraph::new(names.clone())).transpose()?;
    let (mut lead, mut set) = (Hypergraph::new(names)?, Vec::<Vertex>::new());
    for row in table.rows {
        set.clear();
        set.extend(row.entries.iter().map(&vertex));
        set.sort_unstable();
        if set.is_empty() {
            warnings.add(Some(row.line), Warnings::EMPTY_SET);
        } else if let Some(twice) = set.windows(2).find(|pair| pair[0] == pair[1]) {
            let name = excerpt(lead.name(twice[0]));
            warnings.add(Some(row.line), format!("this set names {name} twice; it counts once"));
        }
        if row.owner != Some(Player::Other) {
            lead.add_set(&set)?;
        }
        if let Some(other) = other.as_mut().filter(|_| row.owner != Some(Player::Lead)) {
            other.add_set(&set)?;
        }
    }
    Ok(match other {
        Some(other) => Board { setup: Setup::race(&lead, other), ..Board::of(lead) },
        None => Board::of(lead),
    })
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
        if set.is_empty()
            || labels::split_keyword(&line).is_some()
            || !Directives::split(&line).0.is_empty()
        {
            let quoted: Vec<_> = set.iter().map(|&v| in_quotes(hypergraph.name(v))).collect();
            writeln!(output, "{{{}}}", quoted.join(", "))?;
        } else {
            writeln!(output, "{line}")?;
        }
    }
    Ok(())
}
