//! A graph in a file: graph6, sparse6, DIMACS or a list of edges.

use std::path::Path;

use indexmap::IndexSet;
use posgame_model::limits;

use super::{NamedGraph, six_bit};
use crate::error::excerpt;
use crate::formats::{lines, read_text};
use crate::names::{is_separator, split_list};
use crate::spec::whole_number;
use crate::{Error, size};

pub(super) const PARALLEL: &str = "this edge is listed again, and so is a parallel one";

type Line<'a> = (usize, &'a str);

pub(super) fn read(path: &str) -> Result<NamedGraph, Error> {
    let file =
        std::fs::File::open(Path::new(path)).map_err(|cause| Error::from(cause).within(path))?;
    read_stream(file, path)
}

pub(super) fn read_stream(input: impl std::io::Read, path: &str) -> Result<NamedGraph, Error> {
    let (text, mut warnings) = read_text(input, path)?;
    let trimmed = lines(&text).map(|(number, line)| (number, line.trim_matches(is_separator)));
    let lines: Vec<_> = trimmed
        .filter(|(_, line)| !line.is_empty() && !line.starts_with(['#', '%']) && *line != "sep=")
        .collect();
    let is_header = |line: &Line| matches!(words(line.1)[..], ["p" | "P", kind, _, _] if kind.starts_with(char::is_alphabetic));
    let graph = match lines[..] {
        [] => Err(Error::invalid("the file holds no graph")),
        _ if lines.iter().any(is_header) => dimacs(&lines),
        _ if lines.iter().all(|line| !line.1.contains(is_separator))
            && lines[0].1.starts_with(|c| c == ':' || c >= '>') =>
        {
            six_bits(&lines)
        }
        _ => edge_list(&lines, &mut warnings, path),
    };
    Ok(NamedGraph {
        name: path.into(),
        warnings,
        is_from_file: true,
        ..graph.map_err(|error| error.within(path))?
    })
}

fn words(line: &str) -> Vec<&str> {
    line.split(is_separator).filter(|word| !word.is_empty()).collect()
}

fn six_bits(lines: &[Line]) -> Result<NamedGraph, Error> {
    let (count, edges) = six_bit::parse(lines[0].1).map_err(|error| error.at(lines[0].0))?;
    match lines.get(1) {
        Some(&(number, _)) => {
            Err(Error::invalid("a board is one graph, and this is a second").at(number))
        }
        None => Ok(NamedGraph::numbered(String::new(), count, edges)),
    }
}

/// An edge that is listed twice, as is the custom, counts once.
fn dimacs(lines: &[Line]) -> Result<NamedGraph, Error> {
    let (mut count, mut edges) = (None, IndexSet::new());
    for &(number, line) in lines.iter().filter(|(_, line)| !line.starts_with(['c', 'C'])) {
        let mut read = || match (&words(&line.to_lowercase())[..], count) {
            (["p", _, nodes, _], None) => {
                count =
                    Some(size::vertices(whole_number(nodes, "the number of vertices")?)? as u64);
                Ok(())
            }
            (["e", one, other] | [one, other], Some(count)) => {
                let [one, other] =
                    [whole_number(one, "a vertex")?, whole_number(other, "a vertex")?];
                if one.min(other) == 0 || one.max(other) > count {
                    return Err(Error::invalid(format!("the vertices run from 1 to {count}")));
                }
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
    let nodes = (1..=count.unwrap_or(0)).map(|node| node.to_string()).collect();
    Ok(NamedGraph { nodes, ..NamedGraph::numbered(String::new(), 0, Vec::from_iter(edges)) })
}

/// In a table, a name may hold spaces without quotes.
fn cells(line: &str) -> Result<Vec<String>, Error> {
    let cells =
        Vec::from_iter(line.split([',', ';', '\t']).map(str::trim).filter(|cell| !cell.is_empty()));
    let has_words = cells.iter().any(|cell| cell.contains(char::is_alphabetic));
    if cells.len() == 2 && has_words && !line.contains(['"', '“']) {
        return Ok(cells.into_iter().map(String::from).collect());
    }
    split_list(line)
}

/// Two names a line, or one for a vertex on its own. An edge that is listed twice is two edges.
fn edge_list(lines: &[Line], warnings: &mut Vec<String>, path: &str) -> Result<NamedGraph, Error> {
    const HEADINGS: [[&str; 2]; 4] =
        [["source", "target"], ["from", "to"], ["node1", "node2"], ["vertex1", "vertex2"]];
    let (mut nodes, mut edges, mut seen, mut repeat) =
        (IndexSet::new(), Vec::new(), IndexSet::new(), None);
    for (index, &(number, line)) in lines.iter().enumerate() {
        // NetworkX ends a line with the edge's attributes.
        let line = line.split(" #").next().unwrap_or(line).trim_end_matches("{}");
        let names = cells(line).map_err(|error| error.at(number))?;
        if index == 0
            && HEADINGS
                .iter()
                .any(|heading| names.iter().map(|name| name.to_lowercase()).eq(*heading))
        {
            continue;
        }
        match Vec::from_iter(names.into_iter().map(|name| nodes.insert_full(name).0 as u32))[..] {
            [] | [_] => {}
            [one, other] => {
                edges.push([one, other]);
                repeat =
                    repeat.or((!seen.insert([one.min(other), one.max(other)])).then_some(number));
            }
            _ => {
                return Err(Error::invalid(format!("an edge is two names, not {}", excerpt(line)))
                    .at(number));
            }
        }
        size::at_most(edges.len().max(nodes.len()) as u64, limits::VERTICES, "edges or vertices")
            .map_err(|e| e.at(number))?;
    }
    // A heading would otherwise pass for one more component.
    let is_numeric = |name: &String| name.parse::<f64>().is_ok();
    let named = nodes.iter().take_while(|name| !is_numeric(name)).count();
    let is_apart = |edge: &[u32; 2]| edge.iter().all(|&node| node as usize >= named);
    if (1..=2).contains(&named)
        && named < nodes.len()
        && nodes.iter().skip(named).all(is_numeric)
        && edges.iter().skip(named - 1).all(is_apart)
    {
        let doubt = format!(
            "{} is read as part of the graph; if it is a heading, put # before it",
            excerpt(lines[0].1)
        );
        warnings.push(Error::invalid(doubt).within(path).at(lines[0].0).to_string());
    }
    warnings.extend(repeat.map(|line| Error::invalid(PARALLEL).within(path).at(line).to_string()));
    Ok(NamedGraph { nodes: Vec::from_iter(nodes), ..NamedGraph::numbered(String::new(), 0, edges) })
}
