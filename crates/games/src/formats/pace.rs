//! The PACE hitting set format: `p hs VERTICES SETS`, then a set a line.

use std::io::Write;

use posgame_model::Hypergraph;

use super::format::Format;
use super::numbered::{self, Builder, data_lines};
use crate::Error;

pub(super) fn read(text: &str) -> Result<Hypergraph, Error> {
    let mut lines = data_lines(text);
    let (mut builder, _) = Builder::from_problem_line(lines.next(), &["hs"])?;
    for line in lines {
        builder.add_words(line.words(), line.number)?;
    }
    builder.finish()
}

pub(super) fn write(hypergraph: &Hypergraph, output: &mut impl Write) -> Result<(), Error> {
    numbered::refuse_empty_sets(hypergraph, Format::Pace)?;
    numbered::write_names(hypergraph, 'c', output)?;
    writeln!(output, "p hs {} {}", hypergraph.vertex_count(), hypergraph.set_count())?;
    Ok(numbered::write_sets(hypergraph, None, output)?)
}
