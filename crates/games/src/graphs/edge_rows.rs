//! Cuts a list of edges into rows of names, however each edge is written.

use std::collections::HashSet;

use super::words::Line;
use crate::Error;
use crate::error::excerpt;
use crate::formats::table::{Entry, Kind, Row, Table};
use crate::formats::{Warnings, sets};
use crate::names::{closing_quote, is_blank, is_separator, split_quoted, text_after_quote};

const DASHES: [char; 3] = ['-', '–', '—'];

/// The text without comments and without NetworkX's dictionaries of attributes, each line in its place.
pub(super) fn without_attributes(lines: &[Line]) -> String {
    let (mut text, mut count) = (String::new(), 1);
    for &(number, line) in lines {
        text.extend(std::iter::repeat_n('\n', number - count));
        count = number;
        let is_comment = |&(at, _): &(usize, &str)| {
            line[..at].ends_with(is_blank) && line[..at].matches('"').count() % 2 == 0
        };
        let mut rest = line.match_indices('#').find(is_comment).map_or(line, |(at, _)| &line[..at]);
        while let Some((before, after)) = rest.split_once('{') {
            let mut depth = 1;
            let end = after.find(|c| {
                depth += i64::from(c == '{') - i64::from(c == '}');
                depth == 0
            });
            let is_dictionary = |&end: &usize| {
                end == 0 || after.starts_with(['\'', '"']) && after[..end].contains(':')
            };
            text += before;
            let end = end.filter(is_dictionary);
            text += if end.is_some() { "" } else { "{" };
            rest = end.map_or(after, |end| &after[end + 1..]);
        }
        text += rest;
    }
    text
}

/// Adds a row to the table for each edge, lone vertex or title.
pub(super) fn read<'a>(
    text: &'a str,
    declared: &'a HashSet<String>,
    table: &mut Table<'a>,
    warnings: &mut Warnings,
) -> Result<(), Error> {
    let lines =
        crate::formats::lines(text).filter(|(_, line)| !line.trim_matches(is_separator).is_empty());
    let has_brackets = |line: &str| {
        let after_label = line.split_once(['=', ':']).map_or(line, |(_, rest)| rest);
        [line, after_label]
            .iter()
            .any(|part| part.trim_start_matches(is_blank).starts_with(['(', '[', '{']))
    };
    let is_labelled = |line: &str| {
        let label = |mark| line.split_once(mark).map(|(label, _)| label.trim_start());
        label(": ").is_some_and(|label| Kind::of(label) == Kind::Code)
            || [". ", ") "].into_iter().filter_map(label).any(|label| label.parse::<u32>().is_ok())
    };
    if 2 * lines.clone().filter(|(_, line)| has_brackets(line) || is_labelled(line)).count()
        >= lines.clone().count().min(5)
    {
        let several = sets::parse(text, declared, table, warnings)?.several_round;
        let lines = HashSet::<usize>::from_iter(
            table.rows.iter().filter(|row| row.bracket.is_some()).map(|row| row.line),
        );
        let are_pairs =
            table.rows.iter().filter(|row| row.bracket.is_some()).count() == 2 * lines.len();
        let cause = "each `(...)` may be an edge or a vertex; put each edge on a line of its own, and \
         such a vertex in double quotes";
        return several
            .filter(|_| are_pairs && lines.len() > 1)
            .map_or(Ok(()), |line| Err(Error::invalid(cause).at(line)));
    }
    for (line, source) in lines {
        let trimmed = source.trim_start_matches(is_blank);
        if trimmed.starts_with("//") {
            warnings.skipped(line, source, "a comment");
            continue;
        }
        let declaration =
            trimmed.split_once(':').filter(|(label, _)| label.eq_ignore_ascii_case("vertices"));
        let entries = entries(declaration.map_or(source, |(_, names)| names), table)
            .map_err(|error| error.at(line))?;
        if declaration.is_none() {
            table.rows.extend((!entries.is_empty()).then_some(Row {
                line,
                source,
                entries,
                ..Row::default()
            }));
        } else if entries.is_empty() {
            table.rows.push(Row { line, source, label: Some("vertices"), ..Row::default() });
        } else {
            table.declare(line, &entries);
        }
    }
    split_at_dashes(table)
}

/// In a table, a name may hold spaces without quotes.
fn entries(line: &str, table: &mut Table) -> Result<Vec<Entry>, Error> {
    const BETWEEN: [char; 5] = [',', ';', '\t', '，', '；'];
    let trimmed = line.trim_matches(is_separator);
    // Beside semicolons, a comma is a decimal point.
    let has_decimals = trimmed.contains(';') && trimmed.contains(',');
    let between = &BETWEEN[usize::from(has_decimals)..];
    let is_dashed = trimmed.contains(" -- ")
        || trimmed.contains(" - ") && !trimmed.contains(char::is_alphabetic);
    let is_table = has_decimals
        || trimmed.contains(between) && trimmed.contains(char::is_alphabetic) && !is_dashed;
    let (mut entries, mut cell, mut rest) = (Vec::new(), 0, line);
    loop {
        let start = rest.trim_start_matches(is_separator);
        cell += rest[..rest.len() - start.len()].matches(between).count() as u32;
        let Some(first) = start.chars().next() else { return Ok(entries) };
        let quote = closing_quote(first);
        let (name, after) = match quote {
            Some(closing) => split_quoted(&start[first.len_utf8()..], closing, |_| false)?,
            None => {
                let end = if is_table { start.find(between) } else { start.find(is_separator) };
                let (name, after) = start.split_at(end.unwrap_or(start.len()));
                (name.trim_matches(is_blank).to_owned(), after)
            }
        };
        if after.starts_with(|c| !is_separator(c)) {
            return Err(text_after_quote(&name));
        } else if !name.is_empty() {
            entries.push(Entry { name: table.intern(&name)?, cell, is_quoted: quote.is_some() });
        }
        rest = after;
    }
}

/// The two ends in `0-1`, `a--b` or `0<->1`.
fn ends(name: &str) -> Option<[&str; 2]> {
    let (one, other) =
        name.split_once("<->").or(name.split_once("--")).or(name.split_once(DASHES))?;
    let is_end = |end: &str| !end.is_empty() && !end.contains(DASHES) && !end.contains(['<', '>']);
    (is_end(one) && is_end(other)).then_some([one.trim(), other.trim()])
}

/// One of the edges of a line. A dash shows what it is as brackets would.
fn edge_in<'a>(row: &Row<'a>, entries: Vec<Entry>) -> Row<'a> {
    Row { line: row.line, source: row.source, bracket: Some('{'), entries, ..Row::default() }
}

fn split_at_dashes(table: &mut Table) -> Result<(), Error> {
    let is_dashed =
        |table: &Table, entry: &Entry| !table.is_meant(entry) && ends(table.name(entry)).is_some();
    let are_all_dashed = |table: &Table, row: &Row| {
        !row.entries.is_empty() && row.entries.iter().all(|e| is_dashed(table, e))
    };
    let dashed = Vec::from_iter(table.rows.iter().filter(|row| are_all_dashed(table, row)));
    // Among edges such as `ann bob`, the line `Jean-Luc` is a vertex.
    let is_usual =
        2 * dashed.len() >= table.rows.len() && dashed.iter().any(|row| row.entries.len() != 2);
    let is_plain = |name: &str| {
        ends(name).is_some_and(|ends| {
            ends.iter().all(|end| matches!(Kind::of(end), Kind::Number | Kind::Letter))
        })
    };
    if let Some(row) = dashed
        .iter()
        .find(|row| table.names_in(row).into_iter().all(is_plain))
        .filter(|_| dashed.iter().all(|row| row.entries.len() == 2))
    {
        let other = format!(
            "{} may be two edges, or one between two vertices; for two, put each on a \
             line of its own",
            excerpt(row.text())
        );
        return table.doubt(row.line, &other, &row.entries);
    }
    let paired = table.uses(table.rows.iter().filter(|row| row.entries.len() > 1));
    let has_weight = |names: &[&str]| {
        names.len() == 2 && is_plain(names[0]) && Kind::of(names[1]) == Kind::Number
    };
    let are_weighted = 2 * table.rows.iter().filter(|row| has_weight(&table.names_in(row))).count()
        > table.rows.len();
    for mut row in std::mem::take(&mut table.rows) {
        let names = table.names_in(&row);
        if let Some(arrow) = names
            .iter()
            .find(|name| name.contains("->") && !name.contains("<->") || name.contains('→'))
            .filter(|_| !row.entries.iter().any(|e| table.is_meant(e)))
        {
            let cause = format!(
                "{} is directed, and games are played on undirected graphs; write each \
                 edge as `a b`",
                excerpt(arrow)
            );
            return Err(Error::invalid(cause).at(row.line));
        }
        let is_lone_edge = names.len() == 1
            && are_all_dashed(table, &row)
            && is_plain(names[0])
            && paired[row.entries[0].name as usize] == 0;
        if are_weighted && has_weight(&names) && !table.is_meant(&row.entries[0])
            || is_lone_edge
            || is_usual && are_all_dashed(table, &row)
        {
            let edges = Vec::from_iter(
                names.into_iter().filter_map(ends).map(|ends| ends.map(String::from)),
            );
            for ends in edges {
                let entry = |end: &String| {
                    Ok(Entry { name: table.intern(end)?, cell: 0, is_quoted: false })
                };
                let entries = ends.iter().map(entry).collect::<Result<_, Error>>()?;
                table.rows.push(edge_in(&row, entries));
            }
        } else if names.len() > 2
            && names.len().is_multiple_of(3)
            && names.chunks(3).all(|edge| matches!(edge[1], "-" | "--" | "–" | "—" | "<->"))
        {
            for edge in std::mem::take(&mut row.entries).chunks(3) {
                let entries = vec![edge[0], Entry { cell: edge[0].cell, ..edge[2] }];
                table.rows.push(edge_in(&row, entries));
            }
        } else {
            table.rows.push(row);
        }
    }
    Ok(())
}
