//! Writes the Hypergraph Interchange Format.

use std::io::Write;

use posgame_model::Hypergraph;

use super::stored::{MARK, Stored};
use crate::Error;
use crate::printable::printable_json;

/// Lists every node and edge, which keeps their order, unused vertices and empty sets.
pub(super) fn write(
    hypergraph: &Hypergraph,
    stored: Option<&Stored>,
    output: &mut impl Write,
) -> Result<(), Error> {
    let id = |name: &String| match name.parse::<i32>() {
        Ok(number) if number.to_string() == *name => name.clone(),
        _ => printable_json(name),
    };
    let ids: &Vec<String> = &hypergraph.names().iter().map(id).collect();
    let nodes = ids.iter().map(|id| format!("\"node\": {id}"));
    let edges = (0..hypergraph.set_count()).map(|edge| format!("\"edge\": {edge}"));
    let incidences = hypergraph.sets().enumerate().flat_map(|(edge, set)| {
        set.iter().map(move |&v| format!("\"edge\": {edge}, \"node\": {}", ids[v as usize]))
    });

    write!(output, "{{\n  \"network-type\": \"undirected\"")?;
    if let Some(stored) = stored {
        write!(output, ",\n  \"metadata\": {{\"{MARK}\": {}}}", printable_json(stored))?;
    }
    write_array("nodes", nodes, output)?;
    write_array("edges", edges, output)?;
    write_array("incidences", incidences, output)?;
    Ok(writeln!(output, "\n}}")?)
}

/// Writes a key and its array, an object a line.
fn write_array(
    key: &str,
    objects: impl Iterator<Item = String>,
    output: &mut impl Write,
) -> std::io::Result<()> {
    write!(output, ",\n  \"{key}\": [")?;
    let mut comma = "";
    for fields in objects {
        write!(output, "{comma}\n    {{{fields}}}")?;
        comma = ",";
    }
    write!(output, "\n  ]")
}
