//! Finds the rows that may be titles, headings or footers, and takes out those that are.

use super::verdict::{Body, Place, Verdict};
use super::words::{self, Kind};
use super::{Row, Table, cells};
use crate::error::excerpt;
use crate::formats::Warnings;
use crate::{Error, suggest};

/// How strongly a row suggests, by itself, that it is no data.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sign {
    None,
    /// It shares no word with another row.
    Apart,
    /// It has a word that titles have.
    Title,
    /// It names columns.
    Columns,
    /// It gives one value, as `n = 7` does.
    Setting,
    Sentence,
    /// It is a ruled line, or ends in a colon.
    Certain,
}

/// Turns `V = {a, b}`, and the rows between `Points:` and the next heading, into declarations.
pub(super) fn take_declarations(table: &mut Table) -> Result<(), Error> {
    table.rows.iter().try_for_each(|row| refuse_telling_label(table, row))?;
    let caption = |row: &Row| match (row.label, &row.entries[..]) {
        (Some(label), []) if row.bracket.is_none() => Some(label.to_owned()),
        (None, [only]) if !table.is_meant(only) && words::is_title_word(table.name(only)) => {
            Some(table.name(only).to_owned())
        }
        _ => None,
    };
    let announces = |label: &str| words::names_vertices(label);
    let start = table.rows.iter().position(|row| caption(row).as_deref().is_some_and(announces));
    let section = start.and_then(|start| {
        let is_next = |row: &Row| caption(row).is_some() || row.label.is_some();
        Some(start + 1..start + 1 + table.rows[start + 1..].iter().position(is_next)?)
    });
    let labelled = || {
        let at = table.rows.iter().position(|row| row.label.is_some_and(announces))?;
        let (own, all) = (table.uses([&table.rows[at]]), table.uses(&table.rows));
        let is_covered = |name: usize| {
            own[name] > 0
                || all[name] == 0
                || Kind::of(&table.names[name]) == Kind::Word && all[name] == 1
        };
        let is_short = table.rows[at].label.is_some_and(|label| label.len() == 1);
        (table.rows[at].entries.len() > 1 && (!is_short || (0..own.len()).all(is_covered)))
            .then_some(at..at + 1)
    };
    if let Some(rows) = section.filter(|rows| !rows.is_empty()).or_else(labelled) {
        for row in Vec::from_iter(table.rows.drain(rows)) {
            row.fault.map_or(Ok(()), |fault| Err(*fault))?;
            table.declare(row.line, &row.entries);
        }
    }
    let is_declaration = |label: &str| label.eq_ignore_ascii_case("vertices");
    table.rows.retain(|row| !(row.entries.is_empty() && row.label.is_some_and(is_declaration)));
    Ok(())
}

/// A label is dropped, so one that says whose sets these are, or how they are played, must not pass.
fn refuse_telling_label(table: &Table, row: &Row) -> Result<(), Error> {
    const PLAYERS: [&str; 9] =
        ["maker", "breaker", "black", "white", "avoider", "enforcer", "player", "first", "second"];
    let Some(label) = row.label.filter(|_| !table.is_literal) else { return Ok(()) };
    let lower = label.to_lowercase();
    if matches!(&*lower, "rules" | "bias" | "opening" | "owned" | "moves" | "within") {
        let cause = format!(
            "{} may be meant as an option, or name a set; give `--{lower}` with the \
             command, or call the set otherwise",
            excerpt(label)
        );
        return Err(Error::invalid(cause).at(row.line));
    }
    let word = lower.split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
    let is_slip = |meant: &&str| *meant != lower && strsim::osa_distance(meant, &lower) == 1;
    let meant = suggest(&lower, ["first", "second", "both", "vertices"]).filter(is_slip);
    let is_ordinal =
        matches!(word, "first" | "second") && word != lower && !lower.contains("player");
    if meant.is_none() && (is_ordinal || !PLAYERS.contains(&word)) {
        return Ok(());
    }
    let cause = format!(
        "{} may say whose sets these are, or only be their name; write `first:`, `second:` or \
         `both:`, or take it out",
        excerpt(label)
    );
    Err(Error::invalid(cause).suggesting(meant.map(|meant| format!("{meant}:"))).at(row.line))
}

/// Returns the last row that was taken from above the data.
pub(super) fn remove<'a>(
    table: &mut Table<'a>,
    warnings: &mut Warnings,
) -> Result<Option<Row<'a>>, Error> {
    let signs = signs(table);
    let is_body = |sign: &Sign| *sign == Sign::None;
    let (first, last) = (signs.iter().position(is_body), signs.iter().rposition(is_body));
    let mut verdicts = vec![Verdict::Data; signs.len()];
    if !signs.iter().all(is_body) {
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
    }

    let (mut heading, rows) = (None, std::mem::take(&mut table.rows));
    for (row, verdict) in rows.into_iter().zip(verdicts) {
        if verdict == Verdict::Heading {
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
    let is_lone =
        |entry: &super::Entry| uses[entry.name as usize] == 1 && !table.is_declared(entry);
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
    if let Some(first) = signs.iter().position(|&sign| sign == Sign::None)
        && count(&signs, Sign::None) > 1
        && !signs[..first].contains(&Sign::Columns)
        && table.rows[first].entries.iter().all(|e| is_lone(e) && !cells::is_missing(table.name(e)))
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
    let is_heading = row.has_cells() && row.bracket.is_none();
    let is_meant =
        |entry| if is_heading { table.is_declared(entry) } else { table.is_meant(entry) };
    row.fault.is_none() && (row.bracket == Some('{') || row.entries.iter().all(is_meant))
}

fn by_wording(table: &Table, row: &Row, kinds: &[Kind], uses: &[usize]) -> Sign {
    let kind = |at: usize| kinds[row.entries[at].name as usize];
    if (0..row.entries.len()).all(|at| kind(at) == Kind::Number) {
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
