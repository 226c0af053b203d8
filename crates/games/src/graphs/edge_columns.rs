//! Which columns of a list of edges hold the two ends.

use std::collections::HashSet;

use crate::Error;
use crate::error::excerpt;
use crate::formats::table::{Kind, Row, Table, counts_up};

fn is_no_edge(row: &Row) -> Error {
    let cause = format!(
        "an edge is two names and perhaps a weight, not {}; for a vertex and its \
         neighbours, write `0: 1 2`",
        excerpt(row.text())
    );
    Error::invalid(cause).at(row.line)
}

/// Keeps the two columns that the heading names as ends, or else the first two.
pub(super) fn keep_ends(table: &mut Table, heading: &Row) -> Result<(), Error> {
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
    if named.is_none() {
        refuse_other_ends(table, heading.line)?;
    }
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

/// The ends of edges share names. Refuses first two columns that do not, if the third does.
fn refuse_other_ends(table: &Table, line: usize) -> Result<(), Error> {
    let names = |at: usize| {
        HashSet::<u32>::from_iter(
            table.rows.iter().filter_map(|row| Some(row.entries.get(at)?.name)),
        )
    };
    let [first, second, third] = [0, 1, 2].map(names);
    // As `pp` is in Cytoscape's `1 pp 2`.
    let is_link = second.len() == 1 && !third.is_disjoint(&first);
    let are_later = second.intersection(&third).count() * 2 > second.len();
    if first.is_disjoint(&second) && (is_link || are_later && first.len() == table.rows.len()) {
        let cause = "an edge's ends may be the first two columns, or the third and one of those; \
            put a heading first that calls them `source` and `target`";
        return Err(Error::invalid(cause).at(line));
    }
    Ok(())
}

/// With no heading, only numbers may follow an edge.
pub(super) fn drop_weights(table: &mut Table) -> Result<(), Error> {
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
    if rows.iter().all(|names| names.get(1).is_some_and(|&name| Kind::of(name) != Kind::Number)) {
        refuse_other_ends(table, first.line)?;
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
