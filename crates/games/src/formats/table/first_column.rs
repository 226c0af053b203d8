//! A first column that has no heading, and may hold row numbers or labels.

use std::collections::HashSet;

use super::rows::{Row, Subject, Table};
use super::words::{self, Kind};
use crate::Error;
use crate::error::excerpt;
use crate::formats::Warnings;

pub(super) fn names<'t>(table: &'t Table) -> Vec<&'t str> {
    table.rows.iter().filter_map(|row| Some(table.name(row.entries.first()?))).collect()
}

/// With no heading, only its entries tell a first column of row numbers or labels.
pub(super) fn remove(table: &mut Table, warnings: &mut Warnings) -> Result<(), Error> {
    let rows = &table.rows;
    let is_bare = |row: &Row| row.bracket.is_none() && row.label.is_none() && row.entries.len() > 1;
    if rows.len() < 2 || !rows.iter().all(is_bare) || table.is_meant(&rows[0].entries[0]) {
        return Ok(());
    }
    let firsts = names(table);
    let (stem, is_wide) = (words::counts_up(&firsts), rows.iter().any(|row| row.entries.len() > 2));
    let others = || rows.iter().flat_map(|row| &row.entries[1..]);
    let mut is_other = vec![false; table.names.len()];
    others().for_each(|entry| is_other[entry.name as usize] = true);
    let other_names = table.names.iter().zip(is_other).filter(|(_, is_other)| *is_other);
    let other_names = HashSet::<&str>::from_iter(other_names.map(|(name, _)| name.as_str()));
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
    let is_upper = |name: &&str| name.starts_with(char::is_uppercase);
    let are_labels = is_unique
        && (is_foreign || firsts.iter().all(is_upper) && !other_names.iter().any(is_upper))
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
