//! Labels that say something: that a row lists the vertices, or whose sets follow.

use super::rows::{Row, Table};
use super::words::{self, Kind};
use crate::error::excerpt;
use crate::{Error, suggest};

/// Turns `V = {a, b}`, and the rows between `Points:` and the next heading, into declarations.
pub(super) fn take(table: &mut Table) -> Result<(), Error> {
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
