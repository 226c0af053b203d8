//! A list of edges: two names a row, or one for a vertex on its own.

use std::collections::{HashMap, HashSet};

use posgame_model::limits;

use super::edge_columns::{drop_weights, keep_ends};
use super::edge_rows;
use super::graph::{NamedGraph, PARALLEL};
use super::words::{Line, words};
use crate::error::excerpt;
use crate::formats::table::{Kind, Row, Subject, Table};
use crate::formats::{Warnings, sets};
use crate::{Error, size};

pub(super) fn read(
    whole: &str,
    lines: &[Line],
    warnings: &mut Warnings,
) -> Result<NamedGraph, Error> {
    let text = edge_rows::without_attributes(lines);
    let declared = sets::declared_names(&text);
    let mut table = Table::of(Subject::Edges);
    // A slide graph is edges and lone vertices, whatever else its lines may fit.
    table.is_literal = whole.starts_with("# posgame-slide-graph");
    edge_rows::read(&text, &declared, &mut table, warnings)?;
    match table.trim(warnings)? {
        Some(heading) => keep_ends(&mut table, &heading)?,
        None => drop_weights(&mut table)?,
    }
    table.settle_names()?;
    refuse_joined_numbers(&table)?;
    refuse_cut(whole, &table)?;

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

/// Refuses fewer edges than SNAP's comment counts, and a file that stops within an edge.
fn refuse_cut(text: &str, table: &Table) -> Result<(), Error> {
    let found = table.rows.iter().filter(|row| row.entries.len() > 1).count();
    let promise = |(number, line): Line| match words(line)[..] {
        ["#", "Nodes:", _, "Edges:", count] => Some((number, count.parse::<usize>().ok()?)),
        _ => None,
    };
    let comments = crate::formats::lines(text).take_while(|(_, line)| line.starts_with('#'));
    if let Some((line, promised)) = comments.filter_map(promise).find(|&(_, count)| count > found) {
        let cause = format!(
            "this line declares {promised} edges, but the file has {found}; if none is missing, \
             delete it"
        );
        return Err(Error::invalid(cause).at(line));
    }
    // A vertex that is on an edge needs no line of its own.
    if let Some((last, rest)) = table.rows.split_last()
        && let [only] = last.entries[..]
        && rest.len() == found
        && text.ends_with(last.text())
        && table.uses(rest)[only.name as usize] > 0
    {
        let cause = format!(
            "{} may be a vertex that is named again, or an edge that is cut short; for the first, \
             delete this line",
            excerpt(last.text())
        );
        return Err(Error::invalid(cause).at(last.line));
    }
    Ok(())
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
