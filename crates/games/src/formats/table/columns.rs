//! Columns that hold no vertices: row numbers, labels, weights and remarks.

use std::collections::HashSet;

use super::first_column;
use super::rows::{Entry, Row, Subject, Table};
use super::words::{self, Kind};
use crate::Error;
use crate::error::excerpt;
use crate::formats::Warnings;

impl Row<'_> {
    /// Each entry with its column. Where `has_cells`, an empty cell takes up one.
    pub(crate) fn columns(&self, has_cells: bool) -> impl Iterator<Item = (u32, &Entry)> {
        (0..)
            .zip(&self.entries)
            .map(move |(at, entry)| (if has_cells { entry.cell } else { at }, entry))
    }
}

/// Returns the heading, which may only show itself here, without the columns that are taken out.
pub(super) fn remove_extras<'a>(
    table: &mut Table<'a>,
    heading: Option<Row<'a>>,
    warnings: &mut Warnings,
) -> Result<Option<Row<'a>>, Error> {
    let width = table.rows.iter().map(|row| row.entries.len()).max().unwrap_or(0);
    let heads_columns = |row: &Row| heads_columns(table, row, width);
    let mut heading = heading.filter(heads_columns);
    if heading.is_none() && has_numbered_heading(table)? {
        let row = table.rows.remove(0);
        warnings.skipped(row.line, row.text(), "a heading that numbers the columns");
        heading = Some(row);
    }
    let Some(heading) = heading.as_mut().filter(|_| !table.rows.is_empty()) else {
        return first_column::remove(table, warnings).map(|()| None);
    };

    let (has_cells, firsts) = (heading.has_cells(), first_column::names(table));
    let is_unique = HashSet::<&&str>::from_iter(&firsts).len() == table.rows.len();
    let width = table.rows.iter().map(|row| row.entries.len()).max().unwrap_or(0);
    let has_corner = match has_cells {
        true => {
            heading.entries[0].cell > 0
                && table.rows.iter().all(|row| row.entries.first().is_some_and(|e| e.cell == 0))
        }
        false => {
            heading.entries.len() + 1 == width
                && words::counts_up(&firsts) == Some("")
                && is_series(table, heading)
        }
    };
    let names = table.names_in(heading);
    let is_index = |name: &&str| words::heads_index(name);
    if table.subject == Subject::Sets
        && names.len() == 2
        && names.iter().any(is_index)
        && (names.iter().any(|name| words::heads_members(name))
            || has_cells && !names.iter().all(is_index))
        && (!is_unique || is_index(&names[1]))
    {
        let other = format!(
            "under {}, a row may put one vertex into a set, or be a set of two; for the first, \
             write each set on a line of its own",
            excerpt(heading.text())
        );
        table.doubt(table.rows[0].line, &other, &table.rows[0].entries)?;
    }
    let is_unnamed = names.iter().skip(1).any(|name| name.starts_with("Unnamed"));
    let has_index = is_unique && !names.iter().all(is_index) && is_index(&names[0]) && !is_unnamed;
    let has_columns =
        has_cells || has_corner || names_each_column(table, heading, has_index, width)?;
    let mut dropped = Vec::from_iter(has_corner.then_some(0));
    if has_corner {
        warnings.add(Some(table.rows[0].line), "the first column names the rows, and is skipped");
        (1..).zip(&mut heading.entries).filter(|_| !has_cells).for_each(|(at, e)| e.cell = at);
    }
    for (at, (column, entry)) in heading.columns(has_cells || has_corner).enumerate() {
        let is_extra = table.subject == Subject::Sets && words::heads_extra(table.name(entry));
        if (is_extra || at == 0 && has_index)
            && has_columns
            && (has_cells || at == 0 || table.rows.iter().all(|row| row.entries.len() == width))
        {
            warnings.skipped(heading.line, table.name(entry), "a column that holds no vertices");
            dropped.push(column);
        }
    }
    if dropped.is_empty() {
        first_column::remove(table, warnings)?;
    }
    let keep = |row: &mut Row, has_cells| {
        let kept = row.columns(has_cells).filter(|(column, _)| !dropped.contains(column));
        row.entries = kept.map(|(_, &entry)| entry).collect();
    };
    if !dropped.is_empty() {
        keep(heading, has_cells || has_corner);
        table.rows.iter_mut().for_each(|row| keep(row, has_cells));
        table.rows.retain(|row| !row.entries.is_empty() || row.bracket.is_some());
    }
    if has_cells && table.subject == Subject::Sets {
        refuse_odd_heading(table, heading)?;
    }
    Ok(Some(std::mem::take(heading)))
}

/// Whether a row above the data has the form of its columns. `Block design` and `Edge list` are
/// titles, however wide the rows are.
fn heads_columns(table: &Table, row: &Row, width: usize) -> bool {
    let names = table.names_in(row);
    let words = || names.iter().flat_map(|name| name.split(' '));
    let cells = row.entries.chunk_by(|one, next| one.cell == next.cell).count();
    row.label.is_none()
        && match (row.has_cells(), table.rows.iter().any(Row::has_cells)) {
            (true, true) => cells >= width || !words().any(words::is_of_sentences),
            (true, false) => width < 2,
            (false, true) => false,
            (false, false) => {
                (width.saturating_sub(1).max(2)..=width).contains(&names.len())
                    && !words().any(words::only_titles)
            }
        }
}

/// Whether words with only spaces between them are a heading with a column to skip, as `id a b` is.
/// `Set A` leaves too few members for that, and `Line dance partners` may be either.
fn names_each_column(
    table: &Table,
    heading: &Row,
    has_index: bool,
    width: usize,
) -> Result<bool, Error> {
    let mut members = table.names_in(heading).split_off(has_index.into());
    members.retain(|name| table.subject == Subject::Edges || !words::heads_extra(name));
    let is_member = |name: &&str| match Kind::of(name) {
        Kind::Word => words::heads_column(name),
        kind => kind != Kind::Number || words::counts_up(&members).is_some(),
    };
    let fits = heading.entries.len() == width && members.len() > 1;
    let are_members = !members.is_empty() && members.iter().all(is_member);
    if members.len() == heading.entries.len() || fits && are_members {
        return Ok(fits);
    } else if fits || matches!(members[..], [only] if words::heads_members(only)) && width > 2 {
        let other = format!(
            "{} may be a title, or the heading of a column that holds no vertices; for the \
             second, delete that column and this line",
            excerpt(heading.text())
        );
        table.doubt(heading.line, &other, &table.rows[0].entries)?;
    }
    Ok(false)
}

/// Refuses a heading that does not call all its columns members, in whatever language.
fn refuse_odd_heading(table: &Table, heading: &Row) -> Result<(), Error> {
    let names = table.names_in(heading);
    let (Some(row), [first, .., last]) = (table.rows.first(), &names[..]) else { return Ok(()) };
    let are_members = |names: &[&str]| {
        names.len() > 1
            && (words::counts_up(names).is_some()
                || names.iter().all(|name| Kind::of(name) == Kind::Letter))
    };
    let is_odd = |name| Kind::of(name) == Kind::Word && !words::heads_members(name);
    let odd = [(first, &names[1..]), (last, &names[..names.len() - 1])]
        .into_iter()
        .find(|(name, others)| is_odd(name) && are_members(others));
    let other = if names.iter().all(|name| words::names_set(name)) {
        format!(
            "under {}, a row may be a set, or each column may; for the second, write each set on a \
             line of its own",
            excerpt(heading.text())
        )
    } else if let Some((name, _)) = odd {
        format!(
            "the column {} may hold vertices, or something else; for the second, delete it",
            excerpt(name)
        )
    } else {
        return Ok(());
    };
    table.doubt(row.line, &other, &row.entries)
}

fn is_series(table: &Table, row: &Row) -> bool {
    let names = table.names_in(row);
    words::counts_up(&names).is_some()
        || names.iter().all(|name| name.len() == 1 || words::heads_members(name))
}

/// pandas heads unnamed columns `0,1,2`, which is also a fine first set.
fn has_numbered_heading(table: &Table) -> Result<bool, Error> {
    let Some((first, rest)) = table.rows.split_first().filter(|(_, rest)| !rest.is_empty()) else {
        return Ok(false);
    };
    let names = table.names_in(first);
    let is_bare = first.bracket.is_none() && first.label.is_none();
    if !is_bare || first.entries.iter().all(|entry| table.is_declared(entry)) {
        return Ok(false);
    }
    let are_counted =
        words::counts_up(&first_column::names(table)[usize::from(!names.is_empty())..]) == Some("");
    let has_corner = first.has_cells()
        && first.entries[0].cell == 1
        && rest.iter().all(|row| row.entries.first().is_some_and(|e| e.cell == 0));
    if words::counts_up(&names) != Some("") {
        if first.has_cells()
            && words::heads_index(names[0])
            && words::counts_up(&names[1..]) == Some("")
        {
            return Ok(are_counted);
        }
        return Ok(has_corner
            && are_counted
            && names.iter().all(|name| Kind::of(name) != Kind::Number));
    }
    let is_printed = first.source.starts_with(' ')
        && !rest[0].source.starts_with(' ')
        && rest.iter().all(|row| row.entries.len() == names.len() + 1);
    if has_corner && (are_counted || names[0] == "0") || is_printed && are_counted {
        return Ok(true);
    } else if names[0] != "0"
        || !first.has_cells()
        || rest.iter().any(|row| row.entries.len() > names.len())
    {
        return Ok(false);
    }
    // A column with gaps has a point in every number, but for its heading.
    let lasts = Vec::from_iter(rest.iter().filter_map(|row| row.entries.get(names.len() - 1)));
    if !lasts.is_empty()
        && lasts.len() < rest.len()
        && lasts.iter().all(|e| table.name(e).ends_with(".0"))
    {
        return Ok(true);
    }
    let uses = table.uses(rest);
    let is_zero_alone = uses[first.entries[0].name as usize] == 0
        && first.entries[1..].iter().all(|e| uses[e.name as usize] > 0)
        && !uses.contains(&1);
    if is_zero_alone && names.len() > 2 {
        let other = format!(
            "{} may number the columns, or be {}; to skip it, start the line with `#`",
            excerpt(first.text()),
            table.noun()
        );
        table.doubt(first.line, &other, &first.entries)?;
    }
    Ok(false)
}
