//! A first line that counts the vertices and the sets or edges, in either order.

use std::collections::HashSet;

use super::Kind;
use super::rows::{Entry, Row, Subject, Table};
use crate::Error;
use crate::error::excerpt;
use crate::formats::Warnings;

/// What a header would have to say.
struct Facts {
    rows: u64,
    /// The vertices that the rows have.
    vertices: u64,
    /// The fewest that there can be, if they are numbered from 0 or 1.
    least: u64,
    /// The size of all rows, if they have one size.
    size: Option<u64>,
    numbers: HashSet<u64>,
    /// The edges, if one that is listed both ways counts once.
    edges: u64,
}

impl Facts {
    fn of(table: &Table, rows: &[Row]) -> Self {
        // What follows an edge's two ends is no vertex.
        let most = if table.subject == Subject::Edges { 2 } else { usize::MAX };
        let mut is_used = vec![false; table.names.len()];
        for entry in rows.iter().flat_map(|row| row.entries.iter().take(most)) {
            is_used[entry.name as usize] = true;
        }
        let ids = Vec::from_iter((0..is_used.len()).filter(|&name| is_used[name]));
        let numbers = HashSet::from_iter(ids.iter().filter_map(|&id| table.names[id].parse().ok()));
        let highest = numbers
            .iter()
            .max()
            .map_or(0, |&top: &u64| top.saturating_add(numbers.contains(&0).into()));
        let size = rows[0].entries.len();
        let ends = |row: &Row| match row.entries[..] {
            [one, other, ..] if most == 2 => {
                Some([one.name.min(other.name), one.name.max(other.name)])
            }
            _ => None,
        };
        Self {
            rows: rows.len() as u64,
            vertices: ids.len() as u64,
            least: highest.max(ids.len() as u64),
            size: rows.iter().all(|row| row.entries.len() == size).then_some(size as u64),
            numbers,
            edges: HashSet::<_>::from_iter(rows.iter().filter_map(ends)).len() as u64,
        }
    }

    /// Whether these counts fit, and if so whether they leave no vertex unused.
    fn fit(&self, counts: &[u64]) -> Option<bool> {
        match *counts {
            [only] if only > 1 && self.size != Some(1) => {
                (only == self.rows || only == self.least).then_some(true)
            }
            [one, other] => [[one, other], [other, one]]
                .into_iter()
                .filter(|&[rows, vertices]| {
                    (rows == self.rows || rows == self.edges && rows > 1) && vertices >= self.least
                })
                .map(|[_, vertices]| vertices == self.vertices)
                .filter(|&is_exact| is_exact || self.rows > 1)
                .max(),
            // The size of a design's blocks.
            [one, other, size] if self.size == Some(size) => {
                self.fit(&[one, other]).filter(|&is_exact| is_exact)
            }
            _ => None,
        }
    }

    /// The rows that a header promises, if it has the vertices right and could hardly be a row.
    fn promise(&self, counts: &[u64]) -> Option<u64> {
        let &[one, other] = counts else { return None };
        let is_unlike = self.rows > 2 && self.size.is_some_and(|size| size != 2);
        let promises = |&[rows, vertices]: &[u64; 2]| {
            let is_no_vertex = rows > self.least.saturating_add(u64::from(!is_unlike));
            vertices == self.least
                && self.rows > 1
                && rows > self.rows
                && (is_no_vertex || one == other || is_unlike && self.rows > 3)
        };
        [[one, other], [other, one]].into_iter().find(promises).map(|[rows, _]| rows)
    }
}

/// Refuses `Vertices: 4` above four other vertices, and a last line such as `-1` that may end the list.
pub(super) fn refuse_lone_numbers(table: &Table) -> Result<(), Error> {
    let Some((last, rest)) = table.rows.split_last().filter(|_| !table.is_literal) else {
        return Ok(());
    };
    if let [(line, name)] = table.declarations[..]
        && let Ok(count @ 2..) = table.names[name as usize].parse::<u64>()
        && let facts = Facts::of(table, &table.rows)
        && !facts.numbers.contains(&count)
        && count == facts.least
    {
        let cause = format!(
            "`{count}` may be the number of vertices, or one more of them; for the first, \
             start the line with `#`, and for the second, list the other vertices here \
             too"
        );
        return Err(Error::invalid(cause).at(line));
    }
    let (names, is_graph) = (table.names_in(last), table.subject == Subject::Edges);
    let [first, ..] = names[..] else { return Ok(()) };
    let is_date = Kind::of(first) == Kind::Other && first.starts_with(|c: char| c.is_ascii_digit());
    let is_ending = matches!(first, "0" | "-1") || is_date || first.parse() == Ok(rest.len());
    let is_short =
        names.len() == 1 + usize::from(is_graph) && names.iter().all(|name| *name == first);
    if is_ending
        && is_short
        && last.bracket.is_none()
        && last.label.is_none()
        && rest.len() > 1
        && !table.is_meant(&last.entries[0])
        && rest.iter().all(|row| {
            row.entries.len() > 1 && row.entries.iter().all(|e| e.name != last.entries[0].name)
        })
    {
        let other = format!(
            "{} may be a footer, or {}; to skip it, start the line with `#`",
            excerpt(last.text()),
            table.noun()
        );
        table.doubt(last.line, &other, &last.entries)?;
    }
    Ok(())
}

/// Whether every name is in equally many rows, and in several. A line that completes a design so, as
/// `6 7 3` may the Fano plane, is no header.
pub(crate) fn is_regular(uses: impl IntoIterator<Item = usize>) -> bool {
    let degrees = HashSet::<usize>::from_iter(uses.into_iter().filter(|&uses| uses > 0));
    degrees.len() == 1 && !degrees.contains(&1)
}

/// A download that is cut in its last line still fits its header.
fn refuse_cut_row(table: &Table, rows: &[Row]) -> Result<(), Error> {
    let [first, _, _, .., last] = rows else { return Ok(()) };
    let size = first.entries.len();
    if table.subject == Subject::Edges
        || last.bracket.is_some()
        || last.source.contains('\n')
        || last.entries.len() >= size
        || rows[..rows.len() - 1].iter().any(|row| row.entries.len() != size)
    {
        return Ok(());
    }
    let cause = format!(
        "{} may be the only smaller set, or be cut short; if it is whole, end it with a line break",
        excerpt(last.text())
    );
    Err(Error::invalid(cause).at(last.line))
}

pub(super) fn remove(table: &mut Table, warnings: &mut Warnings) -> Result<(), Error> {
    // The two counts may have a line each.
    let are_single = table.rows.iter().take(3).map(|row| row.entries.len() == 1);
    let lines = if are_single.eq([true, true, false]) { 2 } else { 1 };
    let Some((head, rest)) =
        table.rows.split_at_checked(lines).filter(|(_, rest)| !rest.is_empty())
    else {
        return Ok(());
    };
    let entries = Vec::from_iter(head.iter().flat_map(|row| row.entries.iter().copied()));
    let counts: Option<Vec<u64>> = entries.iter().map(|e| table.name(e).parse().ok()).collect();
    let is_bare = head[0].bracket.is_none() && head[0].label.is_none();
    let is_meant = entries.iter().all(|entry: &Entry| table.is_meant(entry));
    let Some(counts) = counts.filter(|counts| counts.len() <= 3 && is_bare && !is_meant) else {
        return Ok(());
    };

    let facts = Facts::of(table, rest);
    let (rows, text) =
        (if table.subject == Subject::Sets { "sets" } else { "edges" }, excerpt(head[0].text()));
    if counts.len() == 3 && is_regular(table.uses(&table.rows)) && counts[0] != counts[1] {
        return Ok(());
    }
    let Some(is_exact) = facts.fit(&counts) else {
        if facts.rows > 3
            && counts[..] == [facts.vertices, facts.size.unwrap_or(0)]
            && counts[1] > 2
        {
            let other = format!(
                "{text} may be the number of vertices and the size of the sets, or {}; to skip it, \
                 start the line with `#`",
                table.noun()
            );
            return table.doubt(head[0].line, &other, &entries);
        }
        let Some(promised) = facts.promise(&counts) else { return Ok(()) };
        let other = format!(
            "{text} may be {}, or a header that declares {promised} {rows} where the file has {}; \
             if the file is cut short, fetch it again",
            table.noun(),
            facts.rows
        );
        return table.doubt(head[0].line, &other, &entries);
    };
    let repeats = counts.len() > 1 && counts[0] == counts[1];
    let is_apart = counts.len() > 1 && counts.iter().all(|count| !facts.numbers.contains(count));
    let is_unlike = facts.size.is_some_and(|size| size != head[0].entries.len() as u64)
        || rest.iter().all(|row| row.bracket.is_some() || row.label.is_some());
    let is_lone_vertex = table.subject == Subject::Edges
        && counts.len() == 1
        && facts.numbers.contains(&facts.least);
    if is_exact
        && !table.is_literal
        && !is_lone_vertex
        && (repeats
            || facts.rows > 2 && is_apart
            || facts.rows > 5 && is_unlike && counts.len() > 1)
    {
        refuse_cut_row(table, rest)?;
        for row in table.rows.drain(..lines) {
            warnings.skipped(row.line, row.text(), "a header with counts");
        }
        return Ok(());
    }
    let unused = if is_exact {
        ""
    } else {
        ", and list the vertices that no other line has after `vertices:`"
    };
    let is_hmetis = table.subject == Subject::Sets
        && counts.len() == 2
        && lines == 1
        && counts[0] == facts.rows
        && !facts.numbers.is_empty()
        && !facts.numbers.contains(&0);
    let (hgr, sets) = if is_hmetis {
        (", or give `--format hgr`", ", as `--format sets` has it")
    } else {
        ("", "")
    };
    let other = format!(
        "{text} may be a header that counts the {rows} or vertices, or {}{sets}; to skip it, start \
         the line with `#`{unused}{hgr}",
        table.noun()
    );
    table.doubt(head[0].line, &other, &entries)
}
