//! What spreadsheets and data frames put in a cell: several words, padding, and errors.

use std::collections::{HashMap, HashSet};

use super::rows::{Entry, Row, Subject, Table};
use super::words::Kind;
use crate::Error;
use crate::error::excerpt;
use crate::formats::lines::lines;
use crate::names::is_separator;

const FAILED_FORMULAS: [&str; 10] =
    ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!", "SPILL!", "CALC!", "ERROR!"];
const PADDING: [&str; 3] = ["NaN", "nan", "<NA>"];
/// These may also be names, though hardly among numbers.
const MISSING: [&str; 8] = ["NA", "N/A", "n/a", "None", "none", "null", "NULL", "NAN"];

pub(super) fn is_missing(name: &str) -> bool {
    PADDING.contains(&name) || MISSING.contains(&name)
}

/// The error that a spreadsheet shows for a failed formula, if `text` starts with it after the `#`.
fn failed_formula(text: &str) -> Option<&'static str> {
    let is_whole = |rest: &str| !rest.starts_with(char::is_alphanumeric);
    FAILED_FORMULAS.into_iter().find(|error| text.strip_prefix(error).is_some_and(is_whole))
}

/// Such a cell starts with `#`, and so would pass for a comment.
pub(crate) fn refuse_failed_formulas(text: &str) -> Result<(), Error> {
    for (number, line) in lines(text).filter(|(_, line)| line.contains('#')) {
        let outside_quotes = line.split('"').step_by(2);
        let comment = outside_quotes.filter_map(|part| part.split_once('#')).next();
        let Some((before, after)) = comment else { continue };
        let word = after.split(is_separator).next().unwrap_or("");
        // Each language has its own errors, and a column that is too narrow shows `###`.
        let is_shouted =
            word.len() > 1 && !word.contains(char::is_lowercase) && before.ends_with([',', ';']);
        let is_cell = before.is_empty() || before.ends_with(is_separator);
        if is_shouted || is_cell && failed_formula(after).is_some() {
            let cause = format!(
                "{} is a spreadsheet's error; mend that cell, and save the file again",
                excerpt(&format!("#{word}"))
            );
            return Err(Error::invalid(cause).at(number));
        }
    }
    Ok(())
}

fn cells<'r>(row: &'r Row) -> impl Iterator<Item = &'r [Entry]> {
    row.entries.chunk_by(|one, next| one.cell == next.cell && !one.is_quoted && !next.is_quoted)
}

impl Table<'_> {
    fn joined(&self, cell: &[Entry]) -> String {
        Vec::from_iter(cell.iter().map(|entry| self.name(entry))).join(" ")
    }

    /// Refuses `1 2, 1 3`, and `New York,Oslo` where that was not plain.
    pub(crate) fn refuse_split_cells(&self) -> Result<(), Error> {
        for row in self.rows.iter().filter(|row| row.has_cells()) {
            let text = if row.bracket.is_none() {
                row.text().split(['#', '"']).next().unwrap_or("")
            } else {
                ""
            };
            if [',', ';'].iter().all(|&mark| text.trim_matches(is_separator).contains(mark)) {
                let other = format!(
                    "{} may be one set, or several with semicolons between them; put each \
                     set on its own line, with one kind of separator",
                    excerpt(text)
                );
                self.doubt(row.line, &other, &row.entries)?;
            }
            let Some(cell) = cells(row).find(|cell| cell.len() > 1) else { continue };
            let has_word = cell.iter().any(|entry| Kind::of(self.name(entry)) == Kind::Word);
            // People mix tabs and spaces without meaning anything by it.
            if has_word || row.bracket.is_some() || text.contains([',', ';']) {
                let other = format!(
                    "{} may be one name, a set of its own, or just some members of this set; put a \
                     name in double quotes, and a set on its own line",
                    excerpt(&self.joined(cell))
                );
                self.doubt(row.line, &other, cell)?;
            }
        }
        Ok(())
    }
}

/// Makes one name of `New York` in `New York,Oslo`, if neither word is a cell of its own.
pub(super) fn join_words(table: &mut Table) -> Result<(), Error> {
    if !table.rows.iter().any(|row| row.has_cells() && cells(row).any(|cell| cell.len() > 1)) {
        return Ok(());
    }
    let (mut alone, mut counts) = (HashSet::new(), HashMap::<String, usize>::new());
    for cell in table.rows.iter().filter(|row| row.has_cells()).flat_map(cells) {
        match cell {
            [only] => _ = alone.insert(only.name),
            _ => *counts.entry(table.joined(cell)).or_default() += 1,
        }
    }
    let mut rows = std::mem::take(&mut table.rows);
    for (index, row) in
        rows.iter_mut().enumerate().filter(|(_, row)| row.has_cells() && row.fault.is_none())
    {
        let mut entries = Vec::new();
        for cell in cells(row) {
            let name = table.joined(cell);
            let has_word = cell.iter().any(|entry| Kind::of(table.name(entry)) == Kind::Word);
            let is_vertex = |entry: &Entry| alone.contains(&entry.name) || table.is_declared(entry);
            let is_declared =
                table.names.get_index_of(&name).is_some_and(|name| table.declared[name]);
            let is_heading = index < 3
                && cell.len() == 2
                && super::words::heads_column(table.name(&cell[0]))
                && !is_vertex(&cell[0]);
            let is_table = table.is_spreadsheet
                || !table.is_literal && !alone.is_empty() && counts.get(&name) > Some(&1);
            if cell.len() > 1
                && (is_declared
                    || is_heading
                    || is_table && has_word && !cell.iter().any(is_vertex))
            {
                entries.push(Entry {
                    name: table.intern(&name).map_err(|e| e.at(row.line))?,
                    ..cell[0]
                });
            } else {
                entries.extend(cell);
            }
        }
        row.entries = entries;
    }
    table.rows = rows;
    Ok(())
}

/// A data frame fills its short rows up.
pub(super) fn remove_padding(table: &mut Table) {
    if !table.names.iter().any(|name| is_missing(name)) {
        return;
    }
    let mut rows = std::mem::take(&mut table.rows);
    let is_edge = |row: &Row| table.subject == Subject::Edges && row.entries.len() == 2;
    rows.retain_mut(|row| {
        let among_numbers =
            row.entries.first().is_some_and(|e| Kind::of(table.name(e)) == Kind::Number);
        let is_padding = |entry: &&Entry| {
            let name = table.name(entry);
            !table.is_meant(entry)
                && (PADDING.contains(&name) || among_numbers && MISSING.contains(&name))
        };
        let padding =
            if is_edge(row) { 0 } else { row.entries.iter().rev().take_while(is_padding).count() };
        row.entries.truncate(row.entries.len() - padding);
        padding == 0 || !row.entries.is_empty()
    });
    table.rows = rows;
}

pub(super) fn refuse_placeholders(table: &Table) -> Result<(), Error> {
    let uses = table.uses(&table.rows);
    let used = || table.names.iter().zip(&uses).filter(|(_, uses)| **uses > 0);
    let numbers = used().filter(|(name, _)| Kind::of(name) == Kind::Number).count();
    let among_numbers = 2 * numbers >= used().count();
    let reading = |(name, &uses): (&String, _)| other_reading(name, uses, among_numbers);
    let readings = Vec::from_iter(table.names.iter().zip(&uses).map(reading));
    if readings.iter().all(Option::is_none) {
        return Ok(());
    }
    for row in &table.rows {
        for entry in row.entries.iter().filter(|entry| !table.is_meant(entry)) {
            if let Some(reading) = readings[entry.name as usize] {
                let other = format!("{} may be a vertex, or {reading}", excerpt(table.name(entry)));
                let all = table.rows.iter().flat_map(|row| row.entries.iter().copied());
                let is_odd = |e: &Entry| readings[e.name as usize].is_some() && !table.is_meant(e);
                return table.doubt(row.line, &other, &Vec::from_iter(all.filter(is_odd)));
            }
        }
    }
    Ok(())
}

fn other_reading(name: &str, uses: usize, among_numbers: bool) -> Option<&'static str> {
    // Designs have a point at infinity, which is in several blocks.
    let is_infinite =
        uses == 1 && matches!(name.trim_start_matches('-'), "inf" | "Inf" | "Infinity");
    let is_error =
        name.strip_prefix('#').and_then(failed_formula).is_some() || name.starts_with("Err:5");
    if is_missing(name) || is_infinite || is_error {
        Some("a damaged or empty cell; for the second, mend or delete it")
    } else if name.contains("..") || name.contains('…') {
        Some("stand for vertices that are left out; for the second, write them out, or as [1..4]")
    } else if !name.is_empty()
        && name.chars().all(|c| c.is_ascii_punctuation() || "∅–—→↔•│".contains(c))
    {
        Some("a mark between or in place of names; for the second, delete it")
    } else if name.ends_with(':') {
        Some("a label; for the second, start a new line with it, outside all brackets")
    } else if name.starts_with(['%', '\\', '$']) && uses == 1 {
        Some("a comment or markup; for the second, put `#` before it or delete it")
    } else if has_loose_bracket(name) {
        Some("a name with a bracket stuck to it; for the second, keep only the names")
    } else if among_numbers
        && uses == 1
        && Kind::of(name) != Kind::Number
        && name.contains(char::is_numeric)
        && name.contains(['-', '–', '/', '.', ':', '='])
    {
        Some("a range, a date or a formula; for the second, write the numbers out")
    } else {
        None
    }
}

fn has_loose_bracket(name: &str) -> bool {
    let is_loose = |[opening, closing]: [char; 2]| name.contains(opening) != name.contains(closing);
    let has_angle = name.starts_with('<') || name.ends_with('>');
    [['(', ')'], ['[', ']'], ['{', '}'], ['⟨', '⟩'], ['«', '»']].into_iter().any(is_loose)
        || has_angle && is_loose(['<', '>'])
}
