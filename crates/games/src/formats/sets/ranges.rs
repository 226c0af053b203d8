//! Ranges as GAP prints them, `[ 1 .. 4 ]` and `[ 1, 3 .. 9 ]`, and as papers do, `{1, ..., 4}`.

use crate::error::excerpt;
use crate::formats::table::{Entry, Table};
use crate::{Error, size};

/// The numbers that these entries stand for, if they are a range.
pub(super) fn members(table: &mut Table, entries: &[Entry]) -> Result<Option<Vec<Entry>>, Error> {
    let has_dots = |entry: &Entry| {
        !entry.is_quoted
            && !table.is_declared(entry)
            && (table.name(entry).contains("..") || table.name(entry).contains('…'))
    };
    if entries.len() > 4 || !entries.iter().any(has_dots) {
        return Ok(None);
    }
    let text = Vec::from_iter(entries.iter().map(|entry| table.name(entry))).join(" ");
    let dotted = text.replace("...", "..").replace('…', "..");
    let numbers = |part: &str| -> Option<Vec<i64>> {
        part.split_whitespace().map(|word| word.parse::<i32>().ok().map(i64::from)).collect()
    };
    let sides = dotted.split_once("..").and_then(|(from, to)| numbers(from).zip(numbers(to)));
    let (first, step, last) = match sides.as_ref().map(|(from, to)| (&from[..], &to[..])) {
        Some((&[first], &[last])) => (first, 1, last),
        Some((&[first, second], &[last])) => (first, second - first, last),
        _ => return Ok(None),
    };
    if step == 0 || (last - first) % step != 0 || (last - first) / step < 0 {
        return Err(Error::invalid(format!(
            "the range {} does not reach its end in steps of {step}",
            excerpt(&text)
        )));
    }
    let count = size::vertices(((last - first) / step + 1) as u64)? as u32;
    let entry = |cell: u32| {
        Ok(Entry {
            name: table.intern(&(first + step * i64::from(cell)).to_string())?,
            cell,
            is_quoted: false,
        })
    };
    (0..count).map(entry).collect::<Result<_, _>>().map(Some)
}
