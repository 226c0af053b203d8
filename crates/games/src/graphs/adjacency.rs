//! A graph as an adjacency matrix, or as a list of neighbours for each vertex.

use std::collections::HashSet;

use indexmap::IndexSet;
use posgame_model::limits;

use super::graph::NamedGraph;
use super::words::{Line, words};
use crate::error::excerpt;
use crate::formats::Warnings;
use crate::formats::matrix::{Matrix, names_or_numbers};
use crate::formats::table::{Kind, is_title_word};
use crate::names::{is_separator, split_list};
use crate::{Error, size};

/// `None` if the text is neither.
pub(super) fn read(
    text: &str,
    lines: &[Line],
    warnings: &mut Warnings,
) -> Result<Option<NamedGraph>, Error> {
    refuse_metis(lines)?;
    let graph = match Matrix::find(text).filter(is_adjacency) {
        Some(matrix) => Some(of_matrix(&matrix, warnings)?),
        None => of_lists(lines, warnings)?,
    };
    let counts = graph.iter().map(|graph| graph.edges.len().max(graph.nodes.len()) as u64);
    size::at_most(counts.sum(), limits::VERTICES, "edges or vertices")?;
    Ok(graph)
}

/// METIS has a line of counts, and then the neighbours of each vertex without its own name.
fn refuse_metis(lines: &[Line]) -> Result<(), Error> {
    let numbers = |(_, line): &Line| -> Option<Vec<usize>> {
        words(line).iter().map(|word| word.parse().ok()).collect()
    };
    let is_metis = || {
        let [_, edges] =
            numbers(&lines[0]).filter(|counts| counts.first() == Some(&(lines.len() - 1)))?[..]
        else {
            return None;
        };
        let lists: Vec<_> = lines[1..].iter().map(numbers).collect::<Option<_>>()?;
        let arcs = HashSet::<_>::from_iter(
            (1..).zip(&lists).flat_map(|(one, list)| list.iter().map(move |&other| [one, other])),
        );
        Some(
            Some(arcs.len()) == edges.checked_mul(2)
                && arcs.iter().all(|&[one, other]| one != other && arcs.contains(&[other, one])),
        )
    };
    if is_metis() != Some(true) {
        return Ok(());
    }
    let cause = "the lines below may be edges or, as in METIS, the neighbours of each vertex; delete \
     this line, and for the second start each with its vertex, as in `1: 2 3`";
    Err(Error::invalid(cause).at(lines[0].0))
}

/// `0 1 1` alone is an edge with a weight.
fn is_adjacency(matrix: &Matrix) -> bool {
    let (height, width) = (matrix.rows.len(), matrix.width());
    let is_of_two = (height, width) == (2, 2)
        && matrix.row_names.is_empty()
        && matrix.margins.len() < 2
        && matrix.rows[0].1 == [false, true]
        && matrix.rows[1].1 == [true, false];
    is_of_two
        || matrix.is_evident()
            && (width > 3 || width == 3 && (height == 3 || !matrix.row_names.is_empty()))
}

fn of_matrix(matrix: &Matrix, warnings: &mut Warnings) -> Result<NamedGraph, Error> {
    matrix.check_and_name_margins(warnings)?;
    let (rows, count) = (&matrix.rows, matrix.rows.len());
    if matrix.width() != count {
        let cause = format!(
            "an adjacency matrix is square, but this has {count} rows of {}; is the file \
             cut short?",
            matrix.width()
        );
        return Err(Error::invalid(cause).at(matrix.line()));
    }
    let (down, across) = (&matrix.row_names, &matrix.column_names);
    if !down.is_empty() && !across.is_empty() && down != across
        || HashSet::<&&str>::from_iter(down).len() < down.len()
        || HashSet::<&&str>::from_iter(across).len() < across.len()
    {
        let cause = "the rows and the columns of an adjacency matrix name each vertex once, in the \
         same order";
        return Err(Error::invalid(cause).at(matrix.line()));
    }
    let mut edges = Vec::new();
    for (one, other) in (0..count).flat_map(|one| (one..count).map(move |other| (one, other))) {
        if rows[one].1[other] != rows[other].1[one] {
            let cause = format!(
                "row {} and column {0} differ in place {}, so the graph may be directed; \
                 for an undirected one, make the matrix symmetric",
                one + 1,
                other + 1
            );
            return Err(Error::invalid(cause).at(rows[one].0));
        }
        edges.extend(rows[one].1[other].then_some([one as u32, other as u32]));
    }
    Ok(NamedGraph::of_names(
        names_or_numbers(if down.is_empty() { across } else { down }, count, 0),
        edges,
    ))
}

/// A line `0: 1 2`, or `0: [1, 2]`, as its vertex and the neighbours.
fn list(line: &str) -> Option<(String, Vec<String>)> {
    let (head, rest) = line.split('#').next()?.split_once(':')?;
    let is_wrapping = |c| is_separator(c) || "[]{}()".contains(c);
    let names = |text: &str| {
        split_list(&text.trim_matches(is_wrapping).replace('\'', "\""))
            .or_else(|_| split_list(text))
            .ok()
    };
    let [head] = <[String; 1]>::try_from(names(head)?).ok()?;
    let stands_apart =
        rest.is_empty() || rest.starts_with(is_wrapping) || Kind::of(&head) == Kind::Number;
    let neighbours = names(rest)?;
    let is_caption =
        neighbours.is_empty() && is_title_word(&head) || head.eq_ignore_ascii_case("vertices");
    (stands_apart && !is_caption && !rest.contains(':')).then_some((head, neighbours))
}

fn of_lists(lines: &[Line], warnings: &mut Warnings) -> Result<Option<NamedGraph>, Error> {
    let has_word = |line: &str| words(line).into_iter().any(|word| Kind::of(word) == Kind::Word);
    let titles =
        lines.iter().take(3).take_while(|(_, line)| list(line).is_none() && has_word(line)).count();
    let lists = lines[titles..].iter().map(|&(number, line)| Some((number, list(line)?)));
    let Some(lists) = lists.collect::<Option<Vec<_>>>().filter(|lists| !lists.is_empty()) else {
        return Ok(None);
    };
    let mut nodes = IndexSet::<&String>::from_iter(lists.iter().map(|(_, (head, _))| head));
    let are_pairs = lists.iter().all(|(_, (_, others))| others.len() == 2);
    let is_label = |head: &&String| Kind::of(head) == Kind::Code;
    if are_pairs
        && nodes.iter().all(is_label)
        && !lists.iter().flat_map(|(_, (_, others))| others).any(|other| nodes.contains(other))
    {
        return Ok(None);
    }
    let (mut arcs, mut first_lines) = (IndexSet::new(), Vec::new());
    for (number, (head, others)) in &lists {
        for other in others {
            if arcs.insert([head, other].map(|name| nodes.insert_full(name).0 as u32)) {
                first_lines.push(*number);
            }
        }
    }
    // Each edge is listed at both ends, or each at its earlier one.
    let is_one_way = |&[one, other]: &[u32; 2]| !arcs.contains(&[other, one]);
    let is_halved = !are_pairs
        && arcs
            .iter()
            .all(|arc| is_one_way(arc) && arc[0] < arc[1] && (arc[1] as usize) < lists.len());
    if let Some(at) = arcs.iter().position(is_one_way).filter(|_| !is_halved) {
        let [from, to] = arcs[at].map(|node| excerpt(nodes[node as usize]));
        let labels = if are_pairs {
            ", and if the lines are numbered edges, delete their numbers"
        } else {
            ""
        };
        let cause = format!(
            "{from} has the neighbour {to}, but not the other way round, so the graph may \
             be directed or cut short; list each edge at both ends{labels}"
        );
        return Err(Error::invalid(cause).at(first_lines[at]));
    }
    for &(number, line) in &lines[..titles] {
        let order = line
            .split_once(", order ")
            .and_then(|(_, order)| order.trim().trim_end_matches('.').parse().ok());
        if order.is_some_and(|order: usize| order != nodes.len())
            || order.is_none()
                && words(line)
                    .into_iter()
                    .any(|word| Kind::of(word) != Kind::Number && nodes.contains(&word.to_owned()))
        {
            let cause = format!(
                "{} does not fit the lists below it; to skip it, start the line with `#`",
                excerpt(line)
            );
            return Err(Error::invalid(cause).at(number));
        }
        warnings.skipped(number, line, "a title, heading or footer");
    }
    let edges = arcs.iter().copied().filter(|[one, other]| one <= other).collect();
    Ok(Some(NamedGraph::of_names(nodes.into_iter().cloned().collect(), edges)))
}
