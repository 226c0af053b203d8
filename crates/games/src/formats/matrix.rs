//! Rows of 0 and 1, spaced or not: an incidence matrix, or a graph's adjacency matrix.

use posgame_model::{Hypergraph, Vertex};

use super::Warnings;
use super::lines::lines;
use super::table::{Kind, counts_up, is_title_word};
use crate::names::is_separator;
use crate::{Error, size};

/// A title, counts and the names of the columns.
const MOST_ABOVE: usize = 4;

pub(crate) struct Matrix<'a> {
    /// The line of each row, and its entries.
    pub(crate) rows: Vec<(usize, Vec<bool>)>,
    /// Empty if they have none.
    pub(crate) row_names: Vec<&'a str>,
    pub(crate) column_names: Vec<&'a str>,
    /// The lines above and below it.
    pub(crate) margins: Vec<(usize, &'a str)>,
}

fn words(line: &str) -> Vec<&str> {
    let is_gap = |c| is_separator(c) || "[](){}\"|&\\".contains(c);
    line.split('#').next().unwrap_or("").split(is_gap).filter(|word| !word.is_empty()).collect()
}

fn bit(word: &str) -> Option<bool> {
    match word {
        "True" | "TRUE" | "１" => Some(true),
        "False" | "FALSE" | "０" => Some(false),
        _ if word.len() > 1 && !word.contains(['.', '+']) => None,
        _ => word
            .parse::<f64>()
            .ok()
            .filter(|&value| value == 0.0 || value == 1.0)
            .map(|value| value == 1.0),
    }
}

fn bits(words: &[&str]) -> Option<Vec<bool>> {
    match words {
        [packed] if !packed.contains('.') => {
            packed.chars().map(|c| "01".contains(c).then_some(c == '1')).collect()
        }
        _ => words.iter().map(|word| bit(word)).collect(),
    }
}

impl<'a> Matrix<'a> {
    /// The matrix that the text holds, if it holds little else. Its rows may differ in length.
    pub(crate) fn find(text: &'a str) -> Option<Self> {
        // One line may hold a list of lists.
        let parts = lines(text).flat_map(|(number, line)| {
            line.split('#')
                .next()
                .unwrap_or("")
                .split_inclusive([']', '}'])
                .map(move |part| (number, part))
        });
        let (mut margins, mut rows, mut above) = (Vec::new(), Vec::new(), 0);
        for (number, part) in parts {
            // A set of vertices such as `(0,1)`.
            if part.matches('(').count() > 1
                || part.contains("{(")
                || part.contains("[(")
                || part.matches('[').count() > 2
            {
                return None;
            }
            let mut words = words(part);
            if let Some(sign) = words
                .iter()
                .position(|word| matches!(*word, "=" | ":=" | "array" | "matrix"))
                .filter(|_| part.contains(['[', '{']))
            {
                words.drain(..=sign);
            }
            let is_row = bits(&words).is_some()
                || words.len() > 1
                    && bits(&words[1..]).is_some_and(|row| words.len() > 2 || row.len() > 3);
            let is_heading = rows.is_empty()
                && part.starts_with([',', ';'])
                && counts_up(&words).is_some()
                && !part.contains('[');
            if words.is_empty() {
                continue;
            } else if is_row && !is_heading && margins.len() == above {
                rows.push((number, words));
                continue;
            }
            let is_text = part.contains(char::is_alphabetic)
                && words.iter().any(|word| Kind::of(word) == Kind::Word);
            let is_heading = rows.is_empty()
                && (words.len() <= 2
                    || counts_up(&words).is_some()
                    || words.iter().all(|word| Kind::of(word) != Kind::Number));
            if margins.len() == MOST_ABOVE || !(is_text || is_heading) {
                return None;
            }
            margins.push((number, part));
            above += usize::from(rows.is_empty());
        }
        let named = usize::from(rows.iter().any(|(_, words)| bits(words).is_none()));
        let row_names = Vec::from_iter(
            rows.iter().filter(|_| named == 1).map(|(_, words)| words[0].trim_end_matches(':')),
        );
        let rows: Vec<_> = rows
            .iter()
            .map(|(number, words)| Some((*number, bits(&words[named..])?)))
            .collect::<Option<_>>()?;
        let width = rows.first()?.1.len();
        let heading = margins[..above].last().map(|(_, line)| {
            (words(line), line.contains([',', ';', '\t']) || named == 1 && !is_title_word(line))
        });
        let heading = heading.filter(|(names, is_table)| {
            (width..=width + named).contains(&names.len())
                && (*is_table || names.iter().all(|name| Kind::of(name) != Kind::Word))
                && (counts_up(names).is_some()
                    || names.iter().all(|name| Kind::of(name) != Kind::Number))
        });
        let column_names =
            heading.map_or(Vec::new(), |(names, _)| names[names.len() - width..].to_vec());
        if !column_names.is_empty() {
            margins.remove(above - 1);
        }
        Some(Self { rows, row_names, column_names, margins })
    }

    pub(crate) fn width(&self) -> usize {
        self.rows[0].1.len()
    }

    pub(crate) fn line(&self) -> usize {
        self.rows[0].0
    }

    /// Whether it could hardly be a list of names, such as `0 1` and `1 0`, or `2 0` and `3 1`.
    pub(crate) fn is_evident(&self) -> bool {
        let repeats =
            |(_, row): &(usize, Vec<bool>)| row.len() > 2 || row.len() == 2 && row[0] == row[1];
        self.rows.len() > 1
            && self.rows.len() >= self.margins.len()
            && self.rows.iter().any(repeats)
    }

    pub(crate) fn check_and_name_margins(&self, warnings: &mut Warnings) -> Result<(), Error> {
        if let Some((line, row)) = self.rows.iter().find(|(_, row)| row.len() != self.width()) {
            let cause = format!(
                "this row of the matrix has {} entries, and the first has {}",
                row.len(),
                self.width()
            );
            return Err(Error::invalid(cause).at(*line));
        }
        for &(line, text) in &self.margins {
            let counts: Option<Vec<usize>> =
                words(text).iter().map(|word| word.parse().ok()).collect();
            if counts.is_some_and(|counts| counts.len() > 1 && !counts.contains(&self.rows.len())) {
                let cause = format!(
                    "these counts do not fit the {} rows of the matrix; is the file cut short?",
                    self.rows.len()
                );
                return Err(Error::invalid(cause).at(line));
            }
            warnings.skipped(line, text, "a title, heading or footer");
        }
        Ok(())
    }
}

/// `names`, or the numbers from `first`.
pub(crate) fn names_or_numbers(names: &[&str], count: usize, first: usize) -> Vec<String> {
    let name =
        |at: usize| names.get(at).map_or_else(|| (first + at).to_string(), |&name| name.into());
    (0..count).map(name).collect()
}

/// Reads an incidence matrix, whose rows are the sets or else the vertices.
pub(super) fn read(
    text: &str,
    rows_are_sets: bool,
    warnings: &mut Warnings,
) -> Result<Hypergraph, Error> {
    let Some(matrix) = Matrix::find(text) else {
        let is_odd = |(_, line): &(usize, &str)| bits(&words(line)).is_none();
        let line = lines(text).filter(is_odd).last().map(|(number, _)| number);
        return Err(Error {
            line,
            ..Error::invalid("expected an incidence matrix: rows of 0 and 1")
        });
    };
    matrix.check_and_name_margins(warnings)?;
    let (height, width) = (matrix.rows.len(), matrix.width());
    let (names, vertices, sets) = match rows_are_sets {
        true => (&matrix.column_names, width, height),
        false => (&matrix.row_names, height, width),
    };
    let mut hypergraph =
        Hypergraph::new(names_or_numbers(names, size::vertices(vertices as u64)?, 1))?;
    for set in 0..size::sets(sets as u64)? {
        let holds = |&vertex: &usize| {
            if rows_are_sets { matrix.rows[set].1[vertex] } else { matrix.rows[vertex].1[set] }
        };
        let members = Vec::from_iter((0..vertices).filter(holds).map(|vertex| vertex as Vertex));
        if members.is_empty() {
            warnings
                .add(Some(matrix.rows[if rows_are_sets { set } else { 0 }].0), Warnings::EMPTY_SET);
        }
        hypergraph.add_set(&members)?;
    }
    Ok(hypergraph)
}

/// The line `rows: sets` or `rows: vertices`: whether it says sets, and the text without it.
pub(super) fn orientation(text: &str) -> Option<(bool, String)> {
    lines(text).take(MOST_ABOVE + 1).find_map(|(_, line)| {
        let rows_are_sets = match words(&line.get(..line.len().min(40))?.to_lowercase())[..] {
            ["rows:", "sets"] => true,
            ["rows:", "vertices"] => false,
            _ => return None,
        };
        Some((rows_are_sets, text.replacen(line, "", 1)))
    })
}
