//! Graphs as boards: by name, in graph6 or sparse6, or from a file.

mod adjacency;
mod classes;
mod edge_columns;
mod edge_list;
mod edge_rows;
mod files;
mod graph;
mod layout;
mod named;
mod operations;
mod six_bit;
mod stream;
mod words;

pub use self::graph::NamedGraph;
pub(crate) use self::layout::arrange;
pub use self::six_bit::{neighbour_masks, parse as parse_six_bit};
pub use self::stream::{Batch, Line, LineStream, line_of_sets};
use crate::error::excerpt;
use crate::spec::Spec;
use crate::{Error, suggest};

impl NamedGraph {
    /// The board of a spec.
    pub(crate) fn of(spec: &Spec) -> Result<Self, Error> {
        match &spec.graph {
            Some(graph) => Ok(graph.clone()),
            None => {
                spec.board().and_then(|_| Self::parse(spec.board_as_typed(), spec.may_read_files))
            }
        }
    }

    /// The graph in a stream. `name` is for messages.
    pub fn read(input: impl std::io::Read, name: &str) -> Result<Self, Error> {
        files::read_stream(input, name)
    }

    /// The one with this index in a stream that may have several, and how many it has.
    pub fn read_among(
        input: impl std::io::Read,
        name: &str,
        index: usize,
    ) -> Result<(Self, usize), Error> {
        files::read_among(input, name, Some(index))
    }

    /// The graph with this name, or perhaps in this file.
    pub fn parse(typed: &str, may_read_files: bool) -> Result<Self, Error> {
        let text = typed.to_lowercase();
        if text.starts_with("g6=") {
            let (count, edges) = six_bit::parse(&typed[3..])?;
            return Ok(Self::numbered(format!("g6={}", &typed[3..]), count, edges));
        }
        let operand = |typed: &str| Self::parse(typed, may_read_files);
        match operations::graph(typed, &operand).or_else(|| named::graph(&text)) {
            Some(graph) => graph,
            None if may_read_files
                && (text.contains(['.', '/']) || std::path::Path::new(typed).exists()) =>
            {
                files::read(typed)
            }
            None => Err(Error::invalid(format!(
                "the graph must be one such as K8, K3,4, P7, C9, grid2x13, Q4, wheel6, petersen, \
                 cartesian(P3,C5), gnp20,0.5 or g6=STRING, or a file, not {}",
                excerpt(typed)
            ))
            .suggesting({
                let (word, rest) =
                    typed.split_at(typed.find(|c: char| !c.is_alphabetic()).unwrap_or(typed.len()));
                let names =
                    ["petersen", "torus", "star", "wheel", "kneser", "circulant"].into_iter();
                let meant = suggest(word, names.chain(operations::names()))
                    .filter(|meant| !meant.eq_ignore_ascii_case(word));
                meant.map(|meant| format!("{meant}{rest}"))
            })),
        }
    }
}
