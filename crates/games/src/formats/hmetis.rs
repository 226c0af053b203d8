//! hMETIS: `SETS VERTICES [FMT]`, then a set a line. FMT announces weights, which no game uses.

use std::io::Write;

use posgame_model::Hypergraph;

use super::Warnings;
use super::format::Format;
use super::numbered::{self, Builder, Line, data_lines};
use crate::Error;

const HEADER: &str = "the header `SETS VERTICES [FMT]`";
const MARK: &str = "% hMETIS";

/// Whether a comment at the top names the format, as in each file that is written.
pub(super) fn has_mark(text: &str) -> bool {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.take_while(|line| line.starts_with('%')).any(|line| line.starts_with(MARK))
}

pub(super) fn read(text: &str, warnings: &mut Warnings) -> Result<Hypergraph, Error> {
    let mut lines = data_lines(text);
    let header = lines.next().ok_or_else(|| Error::invalid(format!("{HEADER} is missing")))?;
    let (sets, vertices, fmt) = match header.words().take(4).collect::<Vec<_>>()[..] {
        [sets, vertices] => (sets, vertices, "0"),
        [sets, vertices, fmt] => (sets, vertices, fmt),
        _ => return Err(header.is_not(HEADER)),
    };
    let (set_weights, vertex_weights) = match fmt.parse::<u8>() {
        Ok(fmt @ (0 | 1 | 10 | 11)) => (fmt % 10 == 1, fmt >= 10),
        _ => return Err(header.is_not(&format!("{HEADER} with FMT 0, 1, 10 or 11"))),
    };
    let mut builder = Builder::new(header, vertices, sets)?;

    while !(vertex_weights && builder.is_complete())
        && let Some(line) = lines.next()
    {
        let mut words = line.words().peekable();
        if set_weights && !(words.next().is_some_and(is_weight) && words.peek().is_some()) {
            return Err(line.is_not("a weight and then the vertices of a set"));
        }
        builder.add_words(words, line.number)?;
    }
    let hypergraph = builder.finish()?;
    if vertex_weights {
        skip_vertex_weights(lines, hypergraph.vertex_count()).map_err(|e| e.at(header.number))?;
    }
    if set_weights || vertex_weights {
        warnings.add(Some(header.number), "the weights play no part in the game and are ignored");
    }
    Ok(hypergraph)
}

/// The weights are counted because a missing set would otherwise go unnoticed, with the first
/// weight read as a set of one vertex.
fn skip_vertex_weights<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    vertex_count: usize,
) -> Result<(), Error> {
    let mut found = 0;
    for line in lines {
        if line.words().count() != 1 || !line.words().all(is_weight) {
            return Err(line.is_not("the weight of one vertex"));
        }
        found += 1;
    }
    if found != vertex_count {
        return Err(Error::invalid(format!(
            "the header declares {vertex_count} vertex weights, but {found} follow the sets"
        )));
    }
    Ok(())
}

fn is_weight(word: &str) -> bool {
    word.parse::<f64>().is_ok_and(f64::is_finite)
}

pub(super) fn write(hypergraph: &Hypergraph, output: &mut impl Write) -> Result<(), Error> {
    numbered::refuse_empty_sets(hypergraph, Format::Hgr)?;
    // The comment tells the file from a list of sets where there is no extension, as in a pipe.
    writeln!(output, "{MARK}: sets and vertices, then a winning set a line")?;
    numbered::write_names(hypergraph, '%', output)?;
    writeln!(output, "{} {}", hypergraph.set_count(), hypergraph.vertex_count())?;
    Ok(numbered::write_sets(hypergraph, None, output)?)
}
