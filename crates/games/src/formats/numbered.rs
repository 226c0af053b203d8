//! What hMETIS, PACE and DIMACS share: a header with two counts, and vertices numbered from 1.

use std::io::{self, Write};

use posgame_model::{Hypergraph, Vertex};

use super::format::Format;
use super::lines::lines;
use crate::error::excerpt;
use crate::families::numbered_from_one;
use crate::names::is_blank;
use crate::spec::whole_number;
use crate::{Error, quote_name, size};

/// A line that holds data, without its comment.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    pub(super) fn words(self) -> impl Iterator<Item = &'a str> {
        self.text.split(is_blank).filter(|word| !word.is_empty())
    }

    /// The error for a line that is not of the `expected` form.
    pub(super) fn is_not(self, expected: &str) -> Error {
        Error::invalid(format!("expected {expected}, found {}", excerpt(self.text))).at(self.number)
    }
}

/// The lines that are neither blank nor comments. No data looks like a comment of any of these
/// formats, so each accepts all of them: a line that starts with `c`, and the rest of a line
/// after `%` or `#`.
pub(super) fn data_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).filter_map(|(number, line)| {
        let text = line.split(['%', '#']).next().unwrap_or("").trim_matches(is_blank);
        (!text.is_empty() && !text.starts_with(['c', 'C'])).then_some(Line { number, text })
    })
}

/// Collects sets, and holds them to what the header promised.
pub(super) struct Builder {
    hypergraph: Hypergraph,
    promised_sets: usize,
    pub(super) header_line: usize,
}

impl Builder {
    pub(super) fn new(header: Line, vertices: &str, sets: &str) -> Result<Self, Error> {
        let build = || -> Result<Self, Error> {
            let vertices = whole_number(vertices, "the number of vertices")?;
            let promised_sets = size::sets(whole_number(sets, "the number of sets")?)?;
            let hypergraph = numbered_from_one(vertices)?;
            Ok(Self { hypergraph, promised_sets, header_line: header.number })
        };
        build().map_err(|error| error.at(header.number))
    }

    /// Reads a header `p KIND VERTICES SETS`, and returns which of the `kinds` it has.
    pub(super) fn from_problem_line<'k>(
        header: Option<Line>,
        kinds: &[&'k str],
    ) -> Result<(Self, &'k str), Error> {
        let expected = format!("the header `p {} VERTICES SETS`", kinds.join("|"));
        let header = header.ok_or_else(|| Error::invalid(format!("{expected} is missing")))?;
        if let ["p" | "P", kind, vertices, sets] = header.words().take(5).collect::<Vec<_>>()[..]
            && let Some(kind) = kinds.iter().find(|known| known.eq_ignore_ascii_case(kind))
        {
            return Ok((Self::new(header, vertices, sets)?, kind));
        }
        Err(header.is_not(&expected))
    }

    pub(super) fn vertex(&self, word: &str, line: usize) -> Result<Vertex, Error> {
        let count = self.hypergraph.vertex_count();
        let cause = match whole_number(word, "a vertex").map_err(|error| error.at(line))? {
            0 => "there is no vertex 0: this format counts from 1".to_owned(),
            number if number <= count as u64 => return Ok(number as Vertex - 1),
            number => format!("there is no vertex {number}: the header declares {count}"),
        };
        Err(Error::invalid(cause).at(line))
    }

    pub(super) fn add_set(&mut self, set: &[Vertex], line: usize) -> Result<(), Error> {
        if self.is_complete() {
            let cause = format!("one set more than the {} in the header", self.promised_sets);
            return Err(Error::invalid(cause).at(line));
        }
        self.hypergraph.add_set(set).map_err(|error| Error::from(error).at(line))
    }

    /// Adds the set whose vertices are these words.
    pub(super) fn add_words<'a>(
        &mut self,
        words: impl Iterator<Item = &'a str>,
        line: usize,
    ) -> Result<(), Error> {
        let set: Vec<Vertex> =
            words.map(|word| self.vertex(word, line)).collect::<Result<_, _>>()?;
        self.add_set(&set, line)
    }

    pub(super) fn is_complete(&self) -> bool {
        self.hypergraph.set_count() == self.promised_sets
    }

    pub(super) fn finish(self) -> Result<Hypergraph, Error> {
        if self.is_complete() {
            return Ok(self.hypergraph);
        }
        let (promised, found) = (self.promised_sets, self.hypergraph.set_count());
        let cause = format!("the header declares {promised} sets, but the file has {found}");
        Err(Error::invalid(cause).at(self.header_line))
    }
}

/// Whether the names are 1, 2, 3 and so on already.
pub(super) fn is_numbered(hypergraph: &Hypergraph) -> bool {
    (1u32..).zip(hypergraph.names()).all(|(number, name)| *name == number.to_string())
}

/// For the formats in which an empty set would be a blank line, which readers skip.
pub(super) fn refuse_empty_sets(hypergraph: &Hypergraph, format: Format) -> Result<(), Error> {
    if hypergraph.sets().any(<[Vertex]>::is_empty) {
        let cause = format!("{format} cannot hold an empty winning set; `--to sets` can");
        return Err(Error::invalid(cause));
    }
    Ok(())
}

/// Records in comments which name each number stands for.
pub(super) fn write_names(
    hypergraph: &Hypergraph,
    comment: char,
    output: &mut impl Write,
) -> io::Result<()> {
    if is_numbered(hypergraph) {
        return Ok(());
    }
    for (number, name) in (1..).zip(hypergraph.names()) {
        if name.contains(crate::printable::disturbs_layout) {
            writeln!(output, "{comment} vertex {number} is {name:?}")?;
        } else {
            writeln!(output, "{comment} vertex {number} is {}", quote_name(name))?;
        }
    }
    Ok(())
}

/// Writes a set a line, with `terminator` as its last word.
pub(super) fn write_sets(
    hypergraph: &Hypergraph,
    terminator: Option<Vertex>,
    output: &mut impl Write,
) -> io::Result<()> {
    for set in hypergraph.sets() {
        let mut gap = "";
        for number in set.iter().map(|vertex| vertex + 1).chain(terminator) {
            write!(output, "{gap}{number}")?;
            gap = " ";
        }
        writeln!(output)?;
    }
    Ok(())
}

/// The warning for a file in which the vertices have lost their names.
pub(super) fn renamed(format: Format) -> String {
    format!("{format} numbers the vertices from 1; their names are kept only as comments")
}
