//! Rows of results, as aligned text or as CSV.

use std::borrow::Cow;
use std::fmt::Write;

use crate::printable;
use clap::Args;

/// The form of a command's rows.
#[derive(Args, Clone, Copy)]
pub struct Form {
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,

    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

/// Adds a row in which each cell but the last has at least its column's width.
pub fn push_aligned<'a>(
    text: &mut String,
    cells: impl IntoIterator<Item = &'a str>,
    widths: &[usize],
) {
    for (at, cell) in cells.into_iter().enumerate() {
        let width = widths.get(at).copied().unwrap_or(0);
        if cell.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            text.push_str(cell);
            text.extend(std::iter::repeat_n(' ', width.saturating_sub(cell.len()) + 2));
        } else {
            write!(text, "{:width$}  ", printable(cell)).expect("a string takes any text");
        }
    }
    text.truncate(text.trim_end_matches(' ').len());
    text.push('\n');
}

/// A table whose first row is its heading.
pub fn aligned(rows: &[Vec<String>]) -> String {
    let width = |at: usize| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0);
    let (widths, mut text) = (Vec::from_iter((0..rows[0].len()).map(width)), String::new());
    rows.iter().for_each(|row| push_aligned(&mut text, row.iter().map(String::as_str), &widths));
    text
}

/// CSV that a spreadsheet reads as text and numbers, never as formulas.
pub fn csv(rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        let written = row
            .into_iter()
            .try_for_each(|cell| writer.write_field(inert(cell.as_ref()).as_bytes()));
        written
            .and_then(|()| writer.write_record(None::<&[u8]>))
            .expect("the rows are of one length");
    }
    String::from_utf8(writer.into_inner().expect("memory takes any bytes")).expect("it was text")
}

fn inert(cell: &str) -> Cow<'_, str> {
    if cell.len() > 1 && cell.starts_with(['=', '+', '-', '@']) && !is_number(cell) {
        format!("'{}", printable(cell)).into()
    } else if cell.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        cell.into()
    } else {
        printable(cell).into()
    }
}

fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok_and(f64::is_finite)
}
