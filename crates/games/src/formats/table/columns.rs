//! Columns that hold no vertices: row numbers, labels, weights and remarks.

use std::collections::HashSet;

use super::words::{self, Kind};
use super::{Entry, Row, Subject, Table};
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
    let heads_columns = |row: &Row| {
        let is_wide = (width.saturating_sub(1).max(2)..=width).contains(&row.entries.len());
        row.label.is_none()
            && (row.has_cells() || is_wide && !table.rows.iter().any(Row::has_cells))
    };
    let mut heading = heading.filter(heads_columns);
    if heading.is_none() && has_numbered_heading(table)? {
        let row = table.rows.remove(0);
        warnings.skipped(row.line, row.text(), "a heading that numbers the columns");
        heading = Some(row);
    }
    let Some(heading) = heading.as_mut().filter(|_| !table.rows.is_empty()) else {
        return remove_unheaded(table, warnings).map(|()| None);
    };

    let (has_cells, firsts) = (heading.has_cells(), first_column(table));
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
    let has_index = is_unique && !names.iter().all(is_index) && is_index(&names[0]);
    let mut dropped = Vec::from_iter(has_corner.then_some(0));
    if has_corner {
        warnings.add(Some(table.rows[0].line), "the first column names the rows, and is skipped");
        (1..).zip(&mut heading.entries).filter(|_| !has_cells).for_each(|(at, e)| e.cell = at);
    }
    for (at, (column, entry)) in heading.columns(has_cells || has_corner).enumerate() {
        let is_extra = table.subject == Subject::Sets && words::heads_extra(table.name(entry));
        if (is_extra || at == 0 && has_index)
            && (has_cells || at == 0 || table.rows.iter().all(|row| row.entries.len() == width))
        {
            warnings.skipped(heading.line, table.name(entry), "a column that holds no vertices");
            dropped.push(column);
        }
    }
    if dropped.is_empty() {
        remove_unheaded(table, warnings)?;
    }
    let keep = |row: &mut Row, has_cells| {
        let kept = row.columns(has_cells).filter(|(column, _)| !dropped.contains(column));
        row.entries = kept.map(|(_, &entry)| entry).collect();
    };
    keep(heading, has_cells || has_corner);
    table.rows.iter_mut().for_each(|row| keep(row, has_cells));
    table.rows.retain(|row| !row.entries.is_empty() || row.bracket.is_some());
    Ok(Some(std::mem::take(heading)))
}

fn is_series(table: &Table, row: &Row) -> bool {
    let names = table.names_in(row);
    words::counts_up(&names).is_some()
        || names.iter().all(|name| name.len() == 1 || words::heads_column(name))
}

fn first_column<'t>(table: &'t Table) -> Vec<&'t str> {
    table.rows.iter().filter_map(|row| Some(table.name(row.entries.first()?))).collect()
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
        words::counts_up(&first_column(table)[usize::from(!names.is_empty())..]) == Some("");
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

/// With no heading, only its entries tell a first column of row numbers or labels.
fn remove_unheaded(table: &mut Table, warnings: &mut Warnings) -> Result<(), Error> {
    let rows = &table.rows;
    let is_bare = |row: &Row| row.bracket.is_none() && row.label.is_none() && row.entries.len() > 1;
    if rows.len() < 2 || !rows.iter().all(is_bare) || table.is_meant(&rows[0].entries[0]) {
        return Ok(());
    }
    let firsts = first_column(table);
    let (stem, is_wide) = (words::counts_up(&firsts), rows.iter().any(|row| row.entries.len() > 2));
    let others = || rows.iter().flat_map(|row| &row.entries[1..]);
    let other_names = HashSet::<&str>::from_iter(others().map(|entry| table.name(entry)));
    let kinds = HashSet::<Kind>::from_iter(other_names.iter().map(|name| Kind::of(name)));
    let is_foreign = firsts.iter().all(|name| !kinds.contains(&Kind::of(name)));
    let is_apart = firsts.iter().all(|name| !other_names.contains(name));
    let is_unique = HashSet::<&&str>::from_iter(&firsts).len() == rows.len();
    let overlap = other_names.len() < others().count();
    let is_label = |stem: &str| stem.eq_ignore_ascii_case("e") || words::heads_index(stem);

    let is_counted = is_wide && stem.is_some_and(|stem| is_foreign || is_apart && is_label(stem));
    if table.is_numbered && stem.is_some()
        || is_counted && overlap && rows.iter().all(Row::has_cells) && !table.is_literal
    {
        warnings.add(Some(rows[0].line), "the first column numbers the rows, and is skipped");
        table.rows.iter_mut().for_each(|row| _ = row.entries.remove(0));
        return Ok(());
    }
    // `0 1 3`, `1 2 4` and so on count up too, but do not name a vertex twice or out of order.
    let numbers = |row: &Row| -> Option<Vec<u64>> {
        table.names_in(row).iter().map(|name| name.parse().ok()).collect()
    };
    let is_numbered = stem == Some("") && is_wide && table.subject == Subject::Sets && {
        let repeats = |row: &Row| row.entries[1..].iter().any(|e| e.name == row.entries[0].name);
        let is_rest_sorted = |row: &Row| numbers(row).is_some_and(|row| row[1..].is_sorted());
        let is_sorted = |row: &Row| numbers(row).is_some_and(|row| row.is_sorted());
        let is_set_off = |row: &Row| {
            row.entries[0].cell < row.entries[1].cell
                && row.entries[1..].iter().all(|e| e.cell == row.entries[1].cell)
        };
        rows.iter().any(repeats)
            || rows.iter().all(is_set_off)
            || rows.len() > 3 && rows.iter().all(is_rest_sorted) && !rows.iter().all(is_sorted)
    };
    let is_keyword = is_wide
        && is_foreign
        && firsts.iter().all(|name| is_label(name) || words::heads_column(name));
    let are_marked = firsts
        .iter()
        .all(|name| Kind::of(name) == Kind::Word || name.starts_with(char::is_uppercase));
    let are_labels = is_unique
        && is_foreign
        && (is_wide && (overlap || are_marked) && table.subject == Subject::Sets
            || firsts.iter().all(|name| name.contains([':', '='])));
    if is_counted || is_numbered || is_keyword || are_labels {
        let other = format!(
            "{} may be a vertex, or the row's number or label; for the second, delete the first \
             column, or put `: ` after it on each line",
            excerpt(firsts[0])
        );
        table.doubt(rows[0].line, &other, &rows[0].entries[..1])?;
    }
    Ok(())
}
