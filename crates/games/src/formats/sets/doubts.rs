//! Refuses a list of sets that could as well be something else.

use std::collections::HashSet;

use super::parser::Listing;
use crate::Error;
use crate::error::excerpt;
use crate::formats::matrix::Matrix;
use crate::formats::table::{Entry, Kind, Row, Table, counts_up, heads_extra};
use crate::names::is_separator;

pub(super) fn refuse_matrix(text: &str) -> Result<(), Error> {
    let Some(matrix) = Matrix::find(text).filter(Matrix::is_evident) else { return Ok(()) };
    let cause = "this is a matrix of 0 and 1, whose rows may be the sets or the vertices; put the \
        line `rows: sets` or `rows: vertices` above it, or give `--format set-rows` or `--format \
        vertex-rows`. For a graph's adjacency matrix, name a game on it, as in `domination@FILE`";
    Err(Error::invalid(cause).at(matrix.line()))
}

pub(super) fn refuse(table: &Table, listing: &Listing) -> Result<(), Error> {
    refuse_brackets(table, listing)?;
    let [first, ..] = &table.rows[..] else { return Ok(()) };
    let meant = |row: &Row| row.entries.iter().all(|entry| table.is_declared(entry));
    if table.rows.iter().all(meant) {
        return Ok(());
    }
    let row = table.rows.iter().find(|row| !meant(row)).unwrap_or(first);
    if let Some(other) =
        run_together(table).or_else(|| odd_column(table)).or_else(|| as_heading(table))
    {
        // This doubt is about every row, so only a declaration of all names ends it.
        let all = Vec::from_iter(table.rows.iter().flat_map(|row| row.entries.iter().copied()));
        table.doubt(row.line, &format!("{} {other}", excerpt(row.text())), &all)?;
    }
    for row in &table.rows {
        let (names, repeats) = (|| row.entries.iter().map(|e| table.name(e)), repeats(row));
        let has_results = row.entries.len() > 4
            && names().any(|name| is_fraction(&name))
            && names().any(|name| Kind::of(name) == Kind::Word);
        // A row's number or size stands first, and so does the column of a move on the diagonal.
        let has_head = || {
            let is_again = row.entries[1..].iter().any(|e| e.name == row.entries[0].name);
            is_again
                && row.bracket.is_none()
                && Kind::of(table.name(&row.entries[0])) == Kind::Number
        };
        let is_odd = || names().rev().take(2).eq(["0", "0"]) || table.rows.len() > 1 && has_head();
        if repeats > 1 || repeats == 1 && is_odd() || has_results {
            let other = format!(
                "{} may be a set, or a row with padding or other values; for the second, \
                 keep only the members, each once",
                excerpt(row.text())
            );
            table.doubt(row.line, &other, &row.entries)?;
        }
    }
    Ok(())
}

/// How many of its entries name a vertex again.
fn repeats(row: &Row) -> usize {
    let mut names = Vec::from_iter(row.entries.iter().map(|entry| entry.name));
    names.sort_unstable();
    names.dedup();
    row.entries.len() - names.len()
}

fn is_fraction(name: &&str) -> bool {
    !name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && name.parse::<f64>().is_ok_and(|number| number.is_finite() && number.fract() != 0.0)
}

fn refuse_brackets(table: &Table, listing: &Listing) -> Result<(), Error> {
    let is_one_list = listing.enclosed && table.rows.len() > 1;
    let (cause, line) = match (&table.rows[..], listing.several_round, listing.square_coordinates) {
        ([], ..) if !listing.has_declaration => {
            ("there are no sets and no `vertices:` line; is this the right file?", None)
        }
        ([only], ..)
            if only.entries.is_empty() && !listing.has_declaration && !listing.enclosed =>
        {
            (
                "this may be no sets or one empty set; write `vertices:` for the first \
                 and `{{}}` for the second",
                Some(only.line),
            )
        }
        ([first, .., last], Some(line), _) if first.line != last.line => {
            ("each `(...)` may be a set or a vertex; put each winning set in `{...}`", Some(line))
        }
        (_, _, Some(line)) if !is_one_list && !table.is_literal => (
            "each inner `[...]` may be a set or a vertex; put all the sets of one game in one list, \
             and write a vertex as `(0,1)`",
            Some(line),
        ),
        _ => return Ok(()),
    };
    Err(Error { line, ..Error::invalid(cause) })
}

/// The other reading of a file whose sets have one name each, or that has one set.
fn run_together(table: &Table) -> Option<&'static str> {
    let rows = Vec::from_iter(table.rows.iter().take(1000));
    let names = Vec::from_iter(rows.iter().flat_map(|row| table.names_in(row)));
    let are_single = table.rows.iter().all(|row| row.entries.len() == 1);
    let is_quoted = rows.iter().all(|row| row.entries.iter().all(|entry| entry.is_quoted));
    let is_bare = rows.iter().all(|row| row.bracket.is_none());
    // As in `red,"1,2"`, perhaps under a heading.
    let is_named_list = |row: &&Row| matches!(table.names_in(row)[..], [name, list] if !name.contains(',') && list.contains(','));
    let are_named_lists = rows.len() > 2
        && rows[1..].iter().all(is_named_list)
        && HashSet::<&&str>::from_iter(&names).len() == names.len();
    if is_bare
        && names.len() > 1
        && (are_named_lists || are_single && names.iter().all(|name| name.contains(is_separator)))
    {
        return Some(
            "may have a name in quotes, or a set that a spreadsheet put in one cell; for the \
             second, keep only the sets, without the quotes",
        );
    } else if is_quoted {
        return None;
    }
    let is_spelled_out = |name: &&str, least: usize| {
        let is_of_one_kind = matches!(Kind::of(name), Kind::Number | Kind::Word);
        is_of_one_kind
            && name.chars().count() >= least
            && HashSet::<char>::from_iter(name.chars()).len() == name.chars().count()
    };
    let is_ascending = |name: &&str| name.chars().is_sorted();
    let is_compound = |name: &&str| {
        name.trim_matches(|c: char| !c.is_alphanumeric())
            .contains(|c: char| !c.is_alphanumeric() && !"_.', ()[]".contains(c))
    };
    let are_joined = match (are_single, rows.len()) {
        (true, 2..) => {
            names.iter().all(|name| is_spelled_out(name, 2)) || names.iter().all(is_compound)
        }
        (false, 1) => {
            names.len() > 3
                && names.iter().all(|name| {
                    is_spelled_out(name, 3)
                        && (is_ascending(name) || Kind::of(name) == Kind::Number)
                })
        }
        _ => false,
    };
    if are_joined {
        Some(
            "may have names of several characters, or sets whose members are run \
             together; for the second, write a set a line, with spaces between its \
             members",
        )
    } else if rows.len() == 1
        && is_bare
        && (are_single && names[0].chars().count() > 1 || names.first()?.contains([':', '@', '=']))
    {
        Some(
            "may be the only winning set, or the name of a game or a graph; for the \
             second, give it in place of the file's name",
        )
    } else {
        None
    }
}

/// The other reading of a first row that names columns, though no other row tells it apart.
fn as_heading(table: &Table) -> Option<&'static str> {
    let (first, rest) =
        table.rows.split_first().filter(|(row, _)| row.has_cells() && row.bracket.is_none())?;
    let (names, last) = (table.names_in(first), first.entries.last()?);
    let has_extra = heads_extra(table.name(last)) && table.uses(rest)[last.name as usize] == 0;
    let is_alone = rest.is_empty() && matches!(counts_up(&names), Some("v" | "V"));
    (has_extra || is_alone)
        .then_some("may be a set, or a heading; for the second, keep only the sets below it")
}

/// The other reading of a file in which the sets all start or end in the same odd way.
fn odd_column(table: &Table) -> Option<&'static str> {
    let rows = &table.rows;
    if rows.len() < 2 || rows.iter().any(|row| row.entries.len() < 2) {
        return None;
    }
    let all = |test: &dyn Fn(&[&str]) -> bool| rows.iter().all(|row| test(&table.names_in(row)));
    let repeats = |row: &&Row| repeats(row) > 0;
    let is_bare = rows.iter().all(|row| row.bracket.is_none());
    let ends_in_fraction =
        || rows.iter().any(|row| row.entries.last().is_some_and(|e| is_fraction(&table.name(e))));
    if is_bare
        && all(&|names| names[0].parse() == Ok(names.len() - 1))
        && rows.iter().any(|row| row.entries.len() != rows[0].entries.len() || repeats(&row))
    {
        Some(
            "may start with a vertex, or with the set's size; for the second, delete the \
             first column",
        )
    } else if is_bare
        && all(&|names| {
            names.len() > 2 && names.iter().position(|&name| name == "0") == Some(names.len() - 1)
        })
    {
        Some(
            "may end with the vertex 0, or with a 0 that closes it; for the second, put \
             the line `p cnf VERTICES SETS` first",
        )
    } else if is_bare && has_filler(table) {
        Some(
            "may be one of sets that have the vertex -1, or of rows that -1 closes or fills up; for \
             the second, delete each -1",
        )
    } else if ends_in_fraction()
        && all(&|names| {
            !names[..names.len() - 1].iter().any(is_fraction)
                && Kind::of(names[names.len() - 1]) == Kind::Number
        })
    {
        Some("may end with a vertex, or with a weight; for the second, delete the last column")
    } else if rows.iter().filter(repeats).count() >= rows.len().div_ceil(2).max(2) {
        Some(
            "may be a set, or a row of some other table, since most rows name a vertex \
             twice; list each member once",
        )
    } else {
        None
    }
}

/// Whether -1 stands only at the ends of rows, and no other name has a minus sign.
fn has_filler(table: &Table) -> bool {
    let is_filler = |entry: &&Entry| table.name(entry) == "-1" && !table.is_meant(entry);
    let is_plain = |row: &Row| {
        !row.entries.iter().rev().skip_while(is_filler).any(|e| table.name(e).starts_with('-'))
    };
    table.rows.iter().any(|row| row.entries.last().as_ref().is_some_and(is_filler))
        && table.rows.iter().all(is_plain)
}
