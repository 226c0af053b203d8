//! Decides what format a file is in. Nearly any text reads as a list of sets, so the work here is
//! to keep a file in another format from being taken for one.

use super::decode::lines;
use super::numbered::data_lines;
use super::{Format, Warnings, drawn, hexworld, hmetis, pg, record, sgf};
use crate::Error;
use crate::names::is_blank;

/// The last extension in lower case, looking past `.gz`; empty if there is none.
pub(super) fn extension(file_name: &str) -> String {
    let name = file_name.rsplit(['/', '\\']).next().unwrap_or("").to_lowercase();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_owned()
}

pub(super) fn format(text: &str, name: &str, warnings: &mut Warnings) -> Result<Format, Error> {
    let extension = extension(name);
    if let Some(what) = foreign(text, &extension) {
        let read = Format::ALL.into_iter().filter(|format| format.is_read());
        return Err(Error::invalid(format!(
            "this looks like {what}, which is not one of the formats read: {}",
            read.map(Format::name).collect::<Vec<_>>().join(", ")
        )));
    }
    match (Format::from_extension(name), declared(text)) {
        (Some(Format::Sets), Some(declared)) if extension == "sets" => {
            Err(Error::invalid(format!(
                "the extension says sets, but the content says {declared}; choose with \
             `--format sets` or `--format {declared}`"
            )))
        }
        (_, Some(declared)) => Ok(declared),
        (Some(Format::Hif), None) if text.trim_start_matches(is_blank).starts_with('[') => {
            Ok(Format::Sets)
        }
        (Some(Format::Sets) | None, None) if is_commented_hmetis(text) => Ok(Format::Hgr),
        (Some(Format::Sets), None) if is_hmetis(text) => {
            warnings.add(
                first_line(text),
                "this line is read as a winning set, but it also fits as an hMETIS header; if it \
                 is one, give `--format hgr`",
            );
            Ok(Format::Sets)
        }
        (None, None) if is_hmetis(text) => Err(Error {
            line: first_line(text),
            ..Error::invalid(
                "this line may be a winning set or an hMETIS header; choose with `--format sets` \
                 or `--format hgr`",
            )
        }),
        (by_extension, None) => Ok(by_extension.unwrap_or(Format::Sets)),
    }
}

/// The format that the text itself declares, by a header, a keyword or being a JSON object.
pub(super) fn declared(text: &str) -> Option<Format> {
    if let Some(object) = text.trim_start_matches(is_blank).strip_prefix('{')
        && let Some(key) = object.trim_start_matches(is_blank).strip_prefix('"')
        && let Some((_, after_key)) = key.split_once('"')
        && after_key.trim_start_matches(is_blank).starts_with(':')
    {
        return Some(Format::Hif);
    }
    let start = text.trim_start_matches(is_blank);
    if sgf::has_record(text) {
        return Some(Format::Sgf);
    }
    if hexworld::is_link(start) {
        return Some(Format::HexWorld);
    }
    if drawn::is_drawn(text) {
        return Some(Format::Board);
    }
    if pg::has_telling_keyword(text) {
        return Some(Format::Pg);
    }
    if lines(text).any(|(_, line)| record::psq_size(line.trim_start_matches(is_blank)).is_some()) {
        return Some(Format::Psq);
    }
    match problem_kind(text)?.as_str() {
        "hs" => Some(Format::Pace),
        "cnf" => Some(Format::Cnf),
        "dnf" => Some(Format::Dnf),
        _ => None,
    }
}

/// The `KIND` of a leading line `p KIND N M`.
fn problem_kind(text: &str) -> Option<String> {
    let header = data_lines(text).next()?;
    let mut words = header.words();
    let (p, kind, count) = (words.next()?, words.next()?, words.next()?);
    let is_count = count.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    (p.eq_ignore_ascii_case("p") && is_count).then(|| kind.to_lowercase())
}

/// Files of neighbouring fields, which would otherwise be read as nonsense sets.
fn foreign(text: &str, extension: &str) -> Option<&'static str> {
    let start = text.trim_start_matches(is_blank);
    let kind = problem_kind(text).unwrap_or_default();
    if matches!(extension, "g6" | "s6" | "col" | "gr")
        || matches!(kind.as_str(), "edge" | "edges" | "col" | "ds" | "tw")
        || [">>graph6<<", ">>sparse6<<"].iter().any(|header| start.starts_with(header))
    {
        Some("a graph")
    } else if kind == "wcnf" {
        Some("a weighted formula")
    } else if ["<?xml", "<!DOCTYPE", "<!doctype", "<html", "<svg"]
        .iter()
        .any(|s| start.starts_with(s))
    {
        Some("HTML or XML")
    } else {
        None
    }
}

/// Whether the first line counts the rest as an hMETIS header would.
fn is_hmetis(text: &str) -> bool {
    // The hMETIS reader skips `c` and `#` lines and allows no sets, but nothing suggests hMETIS
    // in `c d` or in a lone `0 1`.
    let starts_with_c = |(_, line): (usize, &str)| line.trim_start().starts_with(['c', 'C']);
    hmetis::read(text, &mut Warnings::default()).is_ok_and(|read| read.set_count() > 0)
        && !lines(text).any(starts_with_c)
}

/// Whether `%` comments lead up to a line of two or three numbers.
fn is_commented_hmetis(text: &str) -> bool {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    text.trim_start_matches(is_blank).starts_with('%')
        && data_lines(text).next().is_some_and(|header| {
            header.words().all(is_number) && matches!(header.words().count(), 2 | 3)
        })
}

fn first_line(text: &str) -> Option<usize> {
    data_lines(text).next().map(|line| line.number)
}
