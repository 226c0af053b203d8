//! Warnings about a list of sets that is valid but may not be what its author meant. Any text can
//! be a name, so a title, a label or a slip would otherwise change the game in silence.

use std::collections::HashSet;

use posgame_model::{Hypergraph, Vertex};

use super::parser::Listing;
use crate::error::excerpt;
use crate::format_vertices;
use crate::formats::decode::lines;
use crate::formats::{Warnings, lookalikes};
use crate::names::{is_blank, is_separator};

pub(super) fn raise(text: &str, listing: &Listing, warnings: &mut Warnings) {
    titles(listing, warnings);
    row_numbers(text, warnings);
    spaces_inside_cells(text, warnings);
    spreadsheet_errors(text, warnings);

    let Listing { hypergraph, set_lines, declared, .. } = listing;
    let mut first_lines = vec![None; hypergraph.vertex_count()];
    for (set, &line) in hypergraph.sets().zip(set_lines) {
        for &vertex in set {
            first_lines[vertex as usize].get_or_insert(line);
        }
    }
    lookalikes::warn(hypergraph, |vertex| declared[vertex], |vertex| first_lines[vertex], warnings);

    let all_single = hypergraph.sets().all(|set| set.len() == 1);
    // Whoever declared a name meant it.
    for (vertex, name) in hypergraph.names().iter().enumerate().filter(|&(v, _)| !declared[v]) {
        let line = first_lines[vertex];
        if name.starts_with(['%', '#']) || name.starts_with("//") {
            let message =
                format!("{} is read as a vertex; a comment starts with a bare `#`", excerpt(name));
            warnings.add(line, message);
        } else if name.ends_with(':') || PLACEHOLDERS.iter().any(|p| p.eq_ignore_ascii_case(name)) {
            warnings
                .add(line, format!("{} is read as a vertex, like any other text", excerpt(name)));
        } else if all_single && name.contains(is_separator) {
            warnings.add(line, format!("all of {} is in quotes, so it is one name", excerpt(name)));
        }
    }
}

/// What programs put in an empty cell, and what people put between or in place of names.
const PLACEHOLDERS: &[&str] =
    &["na", "n/a", "nan", "inf", "none", "null", "-", "--", "...", "…", "|", "=", "->", "∅"];

fn spreadsheet_errors(text: &str, warnings: &mut Warnings) {
    for (number, line) in lines(text) {
        if let Some(error) = crate::formats::failed_formula(line) {
            let message =
                format!("`#{error}` starts a comment, so the rest of the line is ignored");
            warnings.add(Some(number), message);
        }
    }
}

/// A set that shares no name with another, and has a name of a kind that the others lack.
fn titles(listing: &Listing, warnings: &mut Warnings) {
    let hypergraph = &listing.hypergraph;
    let mut uses: Vec<usize> = listing.declared.iter().map(|&declared| declared.into()).collect();
    for &vertex in hypergraph.sets().flatten() {
        uses[vertex as usize] += 1;
    }
    let mut apart: Vec<bool> =
        hypergraph.sets().map(|set| set.iter().all(|&v| uses[v as usize] == 1)).collect();
    // Among disjoint sets, only the first line has anything to stand out by.
    if apart.iter().all(|&apart| apart) {
        apart.iter_mut().skip(1).for_each(|apart| *apart = false);
    }
    if !apart.contains(&true) {
        return;
    }
    let body = hypergraph.sets().zip(&apart).filter(|&(_, &apart)| !apart).flat_map(|(set, _)| set);
    let body: HashSet<Vertex> = body.copied().collect();
    let kinds: HashSet<String> = body.into_iter().map(|vertex| kind(hypergraph, vertex)).collect();
    let is_foreign =
        |&vertex: &Vertex| !kinds.is_empty() && !kinds.contains(&kind(hypergraph, vertex));
    for (index, set) in hypergraph.sets().enumerate() {
        if apart[index] && set.iter().any(is_foreign) {
            let names = excerpt(&format_vertices(hypergraph, set.iter().copied(), " "));
            warnings.add(
                Some(listing.set_lines[index]),
                format!(
                    "{names} looks like a title or header, but is read as a winning set; if it is \
                     not one, start the line with `#`"
                ),
            );
        }
    }
}

/// The pattern of a name: `12` is `0`, `b7` is `a0`, `bob` is `aa`, and `Set1` is `Aaa0`.
fn kind(hypergraph: &Hypergraph, vertex: Vertex) -> String {
    let mut pattern = String::new();
    for c in hypergraph.name(vertex).chars() {
        let (class, longest_run) = match c {
            _ if c.is_numeric() => ('0', "0"),
            _ if c.is_uppercase() => ('A', "AA"),
            _ if c.is_alphabetic() => ('a', "aa"),
            _ => ('.', "."),
        };
        if !pattern.ends_with(longest_run) {
            pattern.push(class);
        }
    }
    pattern
}

/// A table as pandas and R save it: an empty corner cell, then a number before each row.
fn row_numbers(text: &str, warnings: &mut Warnings) {
    let mut first_cells = lines(text)
        .filter(|(_, line)| !line.is_empty())
        .map(|(_, line)| line.split([',', ';', '\t']).next().unwrap_or("").trim_matches('"'));
    if first_cells.next() == Some("")
        && let Some(Ok(start @ 0..=1)) = first_cells.next().map(str::parse::<usize>)
        && first_cells.zip(start + 1..).all(|(cell, row)| cell.parse() == Ok(row))
    {
        let message = "this looks like a table with a header and row numbers, and both are read \
                       as vertices; if it is one, save it without them";
        warnings.add(Some(1), message);
    }
}

/// `New York,Boston` is three names, which its author may not expect.
fn spaces_inside_cells(text: &str, warnings: &mut Warnings) {
    for (number, line) in lines(text) {
        let line = line.split('#').next().unwrap_or("").trim_matches(is_separator);
        let has_cells = line.contains([',', ';', '\t']) && !line.contains(['"', '“', '\'', ':']);
        let cells = line.split([',', ';', '\t', '{', '}', '[', ']', '(', ')']);
        if has_cells
            && let Some(cell) = cells
                .map(|cell| cell.trim_matches(is_blank))
                .find(|cell| cell.contains(is_blank) && cell.contains(char::is_alphabetic))
        {
            let message = format!(
                "{} is read as several names; a name with a space goes in double quotes",
                excerpt(cell)
            );
            warnings.add(Some(number), message);
        }
    }
}
