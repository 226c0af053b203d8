//! A list of edges: two names a row, or one for a vertex on its own.

use std::collections::{HashMap, HashSet};

use posgame_model::limits;

use super::files::Line;
use super::{NamedGraph, edge_rows};
use crate::error::excerpt;
use crate::formats::table::{Kind, Row, Subject, Table, counts_up};
use crate::formats::{Warnings, sets};
use crate::{Error, size};

pub(super) const PARALLEL: &str = "this edge is listed again, and so is a parallel one";

pub(super) fn read(
    lines: &[Line],
    is_literal: bool,
    warnings: &mut Warnings,
) -> Result<NamedGraph, Error> {
    let text = edge_rows::without_attributes(lines);
    let declared = sets::declared_names(&text);
    let mut table = Table::of(Subject::Edges);
    table.is_literal = is_literal;
    edge_rows::read(&text, &declared, &mut table, warnings)?;
    match table.trim(warnings)? {
        Some(heading) => keep_ends(&mut table, &heading)?,
        None => drop_weights(&mut table)?,
    }
    table.settle_names()?;
    refuse_joined_numbers(&table)?;

    let (nodes, node) = table.vertices()?;
    let edge =
        |row: &Row| Some((row.line, [node(row.entries.first()?), node(row.entries.get(1)?)]));
    let edges = Vec::from_iter(table.rows.iter().filter_map(edge));
    size::at_most(edges.len() as u64, limits::VERTICES, "edges")?;
    if nodes.is_empty() {
        return Err(Error::invalid("the file holds no graph"));
    } else if let Some(row) =
        table.rows.iter().find(|row| edges.is_empty() && table.names_in(row).concat().len() > 1)
    {
        let other = format!(
            "{} may be a vertex of a graph with no edges, or something else; an edge is \
             two names with a space between them",
            excerpt(row.text())
        );
        table.doubt(row.line, &other, &row.entries)?;
    }
    Ok(without_mirrors(nodes, &edges, warnings))
}

/// A cell may hold spaces, but `about 0` is hardly a new vertex where there is a `0`.
fn refuse_joined_numbers(table: &Table) -> Result<(), Error> {
    let entries =
        || table.rows.iter().flat_map(|row| row.entries.iter().map(move |entry| (row, entry)));
    let numbers = HashSet::<&str>::from_iter(
        entries().map(|(_, entry)| table.name(entry)).filter(|name| Kind::of(name) == Kind::Number),
    );
    for (row, entry) in
        entries().filter(|(_, entry)| table.name(entry).contains(' ') && !table.is_meant(entry))
    {
        if table.name(entry).split(' ').any(|word| numbers.contains(word)) {
            let other = format!(
                "{} may be a vertex, or a number with a remark; for the second, delete the remark",
                excerpt(table.name(entry))
            );
            table.doubt(row.line, &other, &[*entry])?;
        }
    }
    Ok(())
}

fn is_no_edge(row: &Row) -> Error {
    let cause = format!(
        "an edge is two names and perhaps a weight, not {}; for a vertex and its \
         neighbours, write `0: 1 2`",
        excerpt(row.text())
    );
    Error::invalid(cause).at(row.line)
}

/// Keeps the two columns that the heading names as ends, or else the first two.
fn keep_ends(table: &mut Table, heading: &Row) -> Result<(), Error> {
    let has_cells = heading.has_cells();
    let column = |names: [&str; 3]| {
        let is_named = |name: &str| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        heading
            .columns(has_cells)
            .find(|(_, entry)| is_named(table.name(entry)))
            .map(|(column, _)| column)
    };
    let named = column(["source", "from", "src"]).zip(column(["target", "to", "dst"]));
    if named.is_none() && heading.entries.len() <= 2 {
        return drop_weights(table);
    }
    let mut firsts = heading.columns(has_cells).map(|(column, _)| column);
    let Some((one, other)) = named.or_else(|| firsts.next().zip(firsts.next())) else {
        return Ok(());
    };
    let last = heading.columns(has_cells).last().map_or(0, |(column, _)| column);
    for row in &mut table.rows {
        let has_cells = has_cells && (row.has_cells() || row.entries.len() == 1);
        // Without cells, a column that was taken out has moved the others up.
        let is_overlong =
            row.columns(has_cells).any(|(column, _)| column > last && heading.entries.len() > 2);
        let ends = Vec::from_iter([one, other].iter().filter_map(|&end| {
            Some(*row.columns(has_cells).find(|(column, _)| *column == end)?.1)
        }));
        if is_overlong || ends.len() < row.entries.len().min(2) {
            let cause = format!(
                "{} does not fit the columns {}",
                excerpt(row.text()),
                excerpt(heading.text())
            );
            return Err(Error::invalid(cause).at(row.line));
        }
        row.entries = ends;
    }
    Ok(())
}

/// With no heading, only numbers may follow an edge.
fn drop_weights(table: &mut Table) -> Result<(), Error> {
    let Some(first) = table.rows.iter().find(|row| row.entries.len() > 2) else { return Ok(()) };
    let rows = Vec::from_iter(table.rows.iter().map(|row| table.names_in(row)));
    let is_uniform = rows.iter().all(|names| names.len() == 3);
    let is_weighted = |names: &[&str]| {
        let (extras, is_number) =
            (names.get(2..).unwrap_or(&[]), |name: &&str| Kind::of(name) == Kind::Number);
        extras.is_empty()
            || extras.iter().all(is_number)
                && (is_uniform || extras[0].contains('.') && !names[0].contains('.'))
    };
    if let Some(at) = rows.iter().position(|names| !is_weighted(names)) {
        return Err(is_no_edge(&table.rows[at]));
    }
    if is_uniform && let Some(other) = other_than_weights(&rows) {
        let cause = format!(
            "{} may be an edge with a weight, or {other}; for weights, put the line \
             `source target weight` first",
            excerpt(first.text())
        );
        return Err(Error::invalid(cause).at(first.line));
    }
    table.rows.iter_mut().for_each(|row| row.entries.truncate(2));
    Ok(())
}

/// What else rows of three whole numbers may be.
fn other_than_weights(rows: &[Vec<&str>]) -> Option<&'static str> {
    let numbers = |names: &Vec<&str>| {
        Some([names[0].parse().ok()?, names[1].parse().ok()?, names[2].parse().ok()?])
    };
    let triples: Vec<[u64; 3]> = rows.iter().map(numbers).collect::<Option<_>>()?;
    let ends = HashSet::<u64>::from_iter(triples.iter().flat_map(|row| [row[0], row[1]]));
    let arcs = HashSet::<[u64; 2]>::from_iter(
        triples.iter().flat_map(|row| [[row[0], row[1]], [row[0], row[2]]]),
    );
    let is_path = triples.iter().rev().skip(1).all(|row| row[1].checked_sub(1) == Some(row[0]));
    let is_constant = triples.len() > 1 && triples.iter().all(|row| row[2] == triples[0][2]);
    if triples.len() == 3 && (0..3).all(|at| triples[at][at] == 0) {
        Some("a row of a weighted adjacency matrix, which is read only with 0 and 1")
    } else if arcs.iter().all(|&[one, other]| arcs.contains(&[other, one])) && !is_constant {
        Some("a vertex and its neighbours, written `0: 1 2`")
    } else if counts_up(&Vec::from_iter(rows.iter().map(|names| names[0]))).is_some() && !is_path {
        Some("a numbered edge, whose number is to be deleted")
    } else if !is_constant
        && triples.iter().all(|row| row[0] < row[1] && row[1] < row[2])
        && (triples.len() == 1 || triples.iter().any(|row| ends.contains(&row[2])))
    {
        Some("a winning set, in a file that is given with no `@`")
    } else {
        None
    }
}

/// A file that lists every edge both ways holds a simple graph. One that repeats an edge the same
/// way round holds parallel edges.
fn without_mirrors(
    nodes: Vec<String>,
    listed: &[(usize, [u32; 2])],
    warnings: &mut Warnings,
) -> NamedGraph {
    let mut counts = HashMap::<[u32; 2], usize>::new();
    listed.iter().for_each(|&(_, edge)| *counts.entry(edge).or_default() += 1);
    let is_mirrored = |&[one, other]: &[u32; 2]| one != other && counts.contains_key(&[other, one]);
    let is_doubled = counts.keys().any(is_mirrored)
        && counts.iter().all(|(&[one, other], count)| counts.get(&[other, one]) == Some(count));
    let (mut seen, mut edges, mut doubt) = (HashSet::new(), Vec::new(), None);
    for &(line, edge @ [one, other]) in listed {
        let is_mirror = one != other && seen.contains(&[other, one]);
        if is_mirror && is_doubled {
            warnings.add(
                Some(line),
                "every edge is listed both ways, so this second listing is skipped",
            );
            continue;
        } else if is_mirror {
            let cause = "this edge is listed both ways, and others are not, so it may be one edge \
                or two parallel ones; for one, delete this line, and for two, list both the same \
                way round";
            doubt = doubt.or(Some(Error::invalid(cause).at(line)));
        }
        if !seen.insert(edge) {
            warnings.add(Some(line), PARALLEL);
        }
        edges.push(edge);
    }
    NamedGraph { doubt, ..NamedGraph::of_names(nodes, edges) }
}
