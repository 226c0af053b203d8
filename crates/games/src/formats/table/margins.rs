//! Finds the rows that may be titles, headings or footers, and takes out those that are.

use super::cells;
use super::rows::{Entry, Row, Table};
use super::verdict::{Body, Place, Sign, Verdict};
use super::words::{self, Kind};
use crate::Error;
use crate::error::excerpt;
use crate::formats::Warnings;

/// Returns the last row that was taken from above the data.
pub(super) fn remove<'a>(
    table: &mut Table<'a>,
    warnings: &mut Warnings,
) -> Result<Option<Row<'a>>, Error> {
    let signs = signs(table);
    let is_body = |sign: &Sign| *sign == Sign::None;
    let (first, last) = (signs.iter().position(is_body), signs.iter().rposition(is_body));
    if signs.iter().all(is_body) && table.rows.iter().all(|row| row.fault.is_none()) {
        return Ok(None);
    }
    let mut verdicts = vec![Verdict::Data; signs.len()];
    let rows = table.rows.iter().zip(&signs).filter(|(_, sign)| is_body(sign));
    let body = Body::of(table, rows.map(|(row, _)| row).collect());
    for (index, (row, &sign)) in table.rows.iter().zip(&signs).enumerate() {
        let place = match (first, last) {
            (Some(first), _) if index < first => Place::Head,
            (_, Some(last)) if index > last => Place::Foot,
            _ => Place::Middle,
        };
        verdicts[index] = body.judge(row, sign, place);
    }

    let (mut heading, rows) = (None, std::mem::take(&mut table.rows));
    table.rows.reserve(rows.len());
    let end = verdicts.iter().rposition(|&verdict| verdict == Verdict::Data).unwrap_or(0);
    for (index, (row, verdict)) in rows.into_iter().zip(verdicts).enumerate() {
        if verdict == Verdict::Heading {
            if !table.rows.is_empty() && index < end {
                refuse_second_game(table, &row)?;
            }
            warnings.skipped(row.line, row.text(), "a title, heading or footer");
            if table.rows.is_empty()
                && row.entries.iter().any(|e| Kind::of(table.name(e)) != Kind::Other)
            {
                heading = Some(row);
            }
            continue;
        } else if let Some(fault) = row.fault {
            return Err(*fault);
        } else if verdict == Verdict::Doubt {
            let other = format!(
                "{} may be a title, heading or footer, or {}; to skip it, start the line with `#`",
                excerpt(row.text()),
                table.noun()
            );
            table.doubt(row.line, &other, &row.entries)?;
        }
        table.rows.push(row);
    }
    Ok(heading)
}

fn refuse_second_game(table: &Table, heading: &Row) -> Result<(), Error> {
    if table.is_literal || !heading.text().split(' ').next().is_some_and(words::names_game) {
        return Ok(());
    }
    let cause = format!(
        "{} may start a second game, or head a part of this one; keep one game in a file, or \
         start the line with `#`",
        excerpt(heading.text())
    );
    Err(Error::invalid(cause).at(heading.line))
}

fn signs(table: &Table) -> Vec<Sign> {
    let kinds = Vec::from_iter(
        table
            .names
            .iter()
            .map(|name| if cells::is_missing(name) { Kind::Other } else { Kind::of(name) }),
    );
    let uses = table.uses(&table.rows);
    let mut signs = Vec::from_iter(table.rows.iter().map(|row| match row.entries.len() {
        0 if row.bracket.is_none() => Sign::Certain,
        _ if is_meant(table, row) => Sign::None,
        1 if row.has_plain_label() => Sign::Setting,
        _ => by_wording(table, row, &kinds, &uses),
    }));

    // Two rows such as `node1 node2` are data.
    let is_coded = |row: &Row| row.entries.iter().any(|e| kinds[e.name as usize] == Kind::Code);
    let coded = Vec::from_iter(
        (0..signs.len()).filter(|&at| signs[at] == Sign::Columns && is_coded(&table.rows[at])),
    );
    coded.iter().filter(|_| coded.len() > 1).for_each(|&at| signs[at] = Sign::None);

    // A word that two lines of a title share is no vertex for that.
    let unsigned = table.rows.iter().zip(&signs).filter(|(_, sign)| **sign == Sign::None);
    let uses = table.uses(unsigned.map(|(row, _)| row));
    let is_lone = |entry: &Entry| uses[entry.name as usize] == 1 && !table.is_declared(entry);
    for (row, sign) in table.rows.iter().zip(&mut signs) {
        let mut words =
            row.entries.iter().filter(|e| kinds[e.name as usize] == Kind::Word).peekable();
        if *sign == Sign::None
            && words.peek().is_some()
            && words.all(is_lone)
            && !is_meant(table, row)
        {
            let is_title = table.names_in(row).into_iter().any(words::is_title_word);
            *sign = if is_title { Sign::Title } else { Sign::Apart };
        }
    }
    let count = |signs: &[Sign], wanted| signs.iter().filter(|&&sign| sign == wanted).count();
    if count(&signs, Sign::Apart) > count(&signs, Sign::None) {
        // Where most rows share no word, only the first and a lone word have anything to stand out by.
        let first = signs.iter().position(|sign| matches!(sign, Sign::Apart | Sign::None));
        for (sign, row) in
            signs.iter_mut().zip(&table.rows).skip(first.map_or(0, |first| first + 1))
        {
            if *sign == Sign::Apart && row.entries.len() > 1 {
                *sign = Sign::None;
            }
        }
    }
    // As `k` is in `k 3`, above numbers.
    let is_only_letter = |entry: &Entry| {
        let is_letter = |(&kind, &uses): (&Kind, &usize)| kind == Kind::Letter && uses > 0;
        is_lone(entry)
            && kinds[entry.name as usize] == Kind::Letter
            && kinds.iter().zip(&uses).filter(|&name| is_letter(name)).count() == 1
    };
    if let Some(first) = signs.iter().position(|&sign| sign == Sign::None)
        && count(&signs, Sign::None) > 1
        && !signs[..first].contains(&Sign::Columns)
        && let entries = &table.rows[first].entries
        && (entries.iter().all(|e| is_lone(e) && !cells::is_missing(table.name(e)))
            || entries.len() == 2 && is_only_letter(&entries[0]))
        && (first == 0
            || table.rows[first].entries.iter().all(|e| kinds[e.name as usize] != Kind::Word)
            || count(&signs, Sign::Apart) == 0)
        && !is_meant(table, &table.rows[first])
    {
        signs[first] = Sign::Apart;
    }
    signs
}

fn is_meant(table: &Table, row: &Row) -> bool {
    // R and others quote a heading and not the numbers below it.
    let is_series = || words::counts_up(&table.names_in(row)) == Some("V");
    let is_quoted = row.entries.first().is_some_and(|entry| entry.is_quoted);
    let is_heading = row.bracket.is_none() && (row.has_cells() || is_quoted && is_series());
    let is_meant =
        |entry| if is_heading { table.is_declared(entry) } else { table.is_meant(entry) };
    row.fault.is_none() && (row.bracket == Some('{') || row.entries.iter().all(is_meant))
}

fn by_wording(table: &Table, row: &Row, kinds: &[Kind], uses: &[usize]) -> Sign {
    let kind = |at: usize| kinds[row.entries[at].name as usize];
    // Only a word that is new makes a title, and most rows of a long list have none.
    let is_common = |at: usize| {
        matches!(kind(at), Kind::Letter | Kind::Code)
            && uses[row.entries[at].name as usize] > 1
            && !table.name(&row.entries[at]).ends_with(':')
    };
    if (0..row.entries.len()).all(|at| kind(at) == Kind::Number || is_common(at)) {
        return Sign::None;
    }
    let names = table.names_in(row);
    let is_ruled = |name: &&str| name.chars().all(|c| "-=_*~+|:—─".contains(c));
    let is_lone_word =
        |at: usize| kind(at) == Kind::Word && uses[row.entries[at].name as usize] == 1;
    let ends_in_colon =
        names.last().is_some_and(|last| last.ends_with(':')) && row.bracket.is_none();
    if ends_in_colon || (names.iter().all(is_ruled) && names.concat().chars().count() > 2) {
        Sign::Certain
    } else if names.len() > 1
        && (words::are_ends(&names) || row.entries.iter().all(|e| uses[e.name as usize] == 1))
        && names.iter().any(|name| words::heads_column(name))
        && names.iter().all(|name| {
            words::heads_column(name)
                || row.has_cells() && matches!(words::numbered(name), Some(("v" | "V" | "X", _)))
        })
    {
        Sign::Columns
    } else if names.len() > 2
        && (0..names.len()).any(is_lone_word)
        && names.iter().any(|name| words::is_of_sentences(name))
    {
        Sign::Sentence
    } else if names.len() == 2
        && kind(0) == Kind::Word
        && kind(1) != Kind::Word
        && words::is_title_word(names[0])
        && names[0].starts_with(char::is_uppercase)
    {
        Sign::Title
    } else {
        Sign::None
    }
}
