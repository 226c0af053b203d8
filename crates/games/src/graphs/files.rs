//! A graph in a file: which format it has, and graph6, sparse6 and DIMACS.

use std::path::Path;

use indexmap::IndexSet;
use posgame_model::limits;

use super::graph::NamedGraph;
use super::words::{Line, words};
use super::{adjacency, edge_list, six_bit};
use crate::error::excerpt;
use crate::formats::{Warnings, decode, foreign, lines, table};
use crate::names::is_separator;
use crate::spec::whole_number;
use crate::{Error, size};

pub(super) fn read(path: &str) -> Result<NamedGraph, Error> {
    let file =
        std::fs::File::open(Path::new(path)).map_err(|cause| Error::from(cause).within(path))?;
    read_stream(file, path)
}

pub(super) fn read_stream(input: impl std::io::Read, path: &str) -> Result<NamedGraph, Error> {
    read_among(input, path, None).map(|(graph, _)| graph)
}

/// A graph, and how many the file has. With no index, a second is an error.
pub(super) fn read_among(
    input: impl std::io::Read,
    path: &str,
    index: Option<usize>,
) -> Result<(NamedGraph, usize), Error> {
    let mut warnings = Warnings::default();
    let graph = decode::text(input).and_then(|text| parse(&text, index, &mut warnings));
    let (mut graph, count) = graph.map_err(|error| error.within(path))?;
    graph.doubt = graph.doubt.map(|doubt| doubt.within(path));
    let warnings = warnings.about(path);
    Ok((NamedGraph { name: path.into(), warnings, is_from_file: true, ..graph }, count))
}

fn parse(
    text: &str,
    index: Option<usize>,
    warnings: &mut Warnings,
) -> Result<(NamedGraph, usize), Error> {
    foreign::refuse_own(text)?;
    foreign::refuse_unread(text)?;
    table::refuse_failed_formulas(text)?;
    let is_data = |(_, line): &Line| {
        let line = line.trim_matches(is_separator);
        !line.is_empty() && !line.starts_with(['#', '%']) && line != "sep="
    };
    let lines = Vec::from_iter(lines(text).filter(is_data));
    let is_header = |line: &Line| match words(line.1)[..] {
        ["p" | "P", kind, count, _] => {
            kind.starts_with(char::is_alphabetic) && count.starts_with(char::is_numeric)
        }
        _ => false,
    };
    let is_packed = |(_, line): &Line| {
        let line = line.trim_matches(is_separator);
        line.starts_with(|c| c >= '>') && !line.contains(|c| is_separator(c) || "-–—:".contains(c))
    };
    let is_title = |(_, line): &&Line| line.starts_with("Graph ") && line.contains(", order ");
    let titles = Vec::from_iter(lines.iter().filter(is_title).copied());
    if titles.len() > 1 {
        let at = chosen(&titles, index)?;
        let own = titles[at].0..titles.get(at + 1).map_or(usize::MAX, |next| next.0);
        // The other lines stay as blank ones, so that messages count right.
        let kept = crate::formats::lines(text)
            .map(|(number, line)| if own.contains(&number) { line } else { "" });
        return Ok((parse(&Vec::from_iter(kept).join("\n"), None, warnings)?.0, titles.len()));
    }
    let graph = match lines[..] {
        [] => Err(Error::invalid("the file holds no graph")),
        _ if lines.iter().any(is_header) => dimacs(&lines, warnings),
        _ if lines.iter().all(is_packed)
            && (lines.len() == 1 || six_bit::parse(lines[0].1).is_ok())
            || lines[0].1.starts_with(">>")
            || lines[0].1.starts_with(':') =>
        {
            return Ok((six_bits(&lines[..=chosen(&lines, index)?])?, lines.len()));
        }
        [(number, first), ..]
            if first.trim_start().starts_with("{\"")
                || first.trim() == "{" && text.contains("\":") =>
        {
            Err(Error::invalid("a graph in JSON is not read; save its edges two names a line")
                .at(number))
        }
        _ => match adjacency::read(text, &lines, warnings)? {
            Some(graph) => Ok(graph),
            None => edge_list::read(text, &lines, warnings),
        },
    };
    chosen(&lines[..lines.len().min(1)], index.filter(|_| graph.is_ok()))?;
    Ok((graph?, 1))
}

/// The index of the graph that is wanted, among those that start on these lines.
fn chosen(starts: &[Line], index: Option<usize>) -> Result<usize, Error> {
    match (index, starts.get(1)) {
        (None, Some(&(number, _))) => {
            Err(Error::invalid("a board is one graph, and this is a second").at(number))
        }
        (Some(index), _) if index >= starts.len() => Err(Error::invalid(format!(
            "there is no graph number {}: the last is number {}",
            index + 1,
            starts.len()
        ))),
        _ => Ok(index.unwrap_or(0)),
    }
}

/// The graph on the last line. One that starts with `;` changes the graph before it.
fn six_bits(lines: &[Line]) -> Result<NamedGraph, Error> {
    let start =
        lines.iter().rposition(|(_, line)| !line.trim_start().starts_with(';')).unwrap_or(0);
    let (number, first) = lines[start];
    let mut graph = six_bit::parse(first.trim_matches(is_separator)).map_err(|e| e.at(number))?;
    for &(number, line) in &lines[start + 1..] {
        graph = six_bit::changed(&graph, &line.trim()[1..]).map_err(|e| e.at(number))?;
    }
    Ok(NamedGraph::numbered(String::new(), graph.0, graph.1))
}

/// An edge that is listed twice, as is the custom, counts once; the header may count it either way.
fn dimacs(lines: &[Line], warnings: &mut Warnings) -> Result<NamedGraph, Error> {
    let (mut header, mut listed, mut edges) = (None, 0, IndexSet::new());
    for &(number, line) in
        lines.iter().filter(|(_, line)| !line.trim_start().starts_with(['c', 'C']))
    {
        let mut read = || match (&words(&line.to_lowercase())[..], header) {
            (["p", kind @ ("hs" | "cnf" | "dnf"), _, _], _) => Err(Error::invalid(format!(
                "`p {kind}` starts a hypergraph, not a graph; give the file alone, with no `@`"
            ))),
            (["p", _, nodes, promised], None) => {
                let count = size::vertices(whole_number(nodes, "the number of vertices")?)?;
                header =
                    Some((number, count as u64, whole_number(promised, "the number of edges")?));
                Ok(())
            }
            (["n" | "v", _, _, ..], Some(_)) => {
                warnings.add(
                    Some(number),
                    "what this line says of a vertex plays no part in the game, and is skipped",
                );
                Ok(())
            }
            (["e", one, other] | ["e", one, other, _] | [one, other], Some((_, count, _))) => {
                let [one, other] =
                    [whole_number(one, "a vertex")?, whole_number(other, "a vertex")?];
                if one.min(other) == 0 || one.max(other) > count {
                    return Err(Error::invalid(format!("the vertices run from 1 to {count}")));
                }
                listed += 1;
                edges.insert([one.min(other) as u32 - 1, one.max(other) as u32 - 1]);
                size::at_most(edges.len() as u64, limits::VERTICES, "edges").map(drop)
            }
            _ => Err(Error::invalid(format!(
                "expected one line `p edge N M` and then lines `e U V`, found {}",
                excerpt(line)
            ))),
        };
        read().map_err(|error| error.at(number))?;
    }
    let (line, count, promised) = header.unwrap_or_default();
    if promised != listed && promised != edges.len() as u64 {
        let cause = format!(
            "the header declares {promised} edges, but the file has {listed}; if none is \
             missing or extra, correct the header"
        );
        return Err(Error::invalid(cause).at(line));
    }
    Ok(NamedGraph::of_names(
        (1..=count).map(|node| node.to_string()).collect(),
        Vec::from_iter(edges),
    ))
}
