//! Decides what format a file is in. Nearly any text reads as a list of sets, so the work here is
//! to keep a file in another format from being taken for one.

use std::collections::HashMap;

use super::foreign::{self, is_six_bits, problem_kind, top};
use super::format::{Format, extension};
use super::lines::lines;
use super::numbered::data_lines;
use super::{Warnings, drawn, hexworld, hmetis, pg, record, sgf, table};
use crate::error::excerpt;
use crate::names::is_blank;
use crate::{Error, FAMILIES, parse_six_bit};

pub(super) fn format(text: &str, name: &str) -> Result<Format, Error> {
    if foreign::starts_with_declaration(text) {
        return Ok(Format::Sets);
    }
    let extension = extension(name);
    foreign::refuse_unread(text)?;
    if declared(text).is_none() {
        refuse_graph_or_spec(text, &extension)?;
    }
    match (Format::from_extension(name), declared(text)) {
        (Some(Format::Sets), Some(declared)) if extension == "sets" && declared != Format::Hgr => {
            Err(Error::invalid(format!(
                "the extension says sets, but the content says {declared}; choose with \
             `--format sets` or `--format {declared}`"
            )))
        }
        (_, Some(declared)) => Ok(declared),
        (Some(Format::Hif), None) if holds_array(text) => Ok(Format::Sets),
        (Some(Format::Sets) | None, None) if is_commented_hmetis(text) => Ok(Format::Hgr),
        (Some(Format::Sets) | None, None) if is_hmetis(text) => Err(Error {
            line: first_line(text),
            ..Error::invalid(
                "this line may be a winning set or an hMETIS header; choose with `--format sets` \
                 or `--format hgr`, or end the file's name in .hgr",
            )
        }),
        (Some(Format::Sets) | None, None) if record::is_unmarked(text) => Err(Error {
            line: lines(text).find(|(_, line)| !line.trim().is_empty()).map(|(number, _)| number),
            ..Error::invalid(
                "this may be a Gomoku record with its players' names, or a list of sets; choose \
                 with `--format rec` or `--format sets`, or give a .psq record its first line \
                 `Piskvorky WIDTHxHEIGHT`",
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
    if hmetis::has_mark(text) {
        return Some(Format::Hgr);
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

fn holds_array(text: &str) -> bool {
    let mut lines = lines(text).map(|(_, line)| line.trim_start_matches(is_blank));
    lines
        .find(|line| !line.is_empty() && !line.starts_with("//"))
        .is_some_and(|line| line.starts_with('['))
}

/// Whether the first line counts the rest as an hMETIS header with weights would. The reader of sets
/// knows a header without them.
fn is_hmetis(text: &str) -> bool {
    data_lines(text).next().is_some_and(|header| header.words().count() == 3)
        && hmetis::read(text, &mut Warnings::default()).is_ok_and(|read| read.set_count() > 1)
        && !is_design(text)
}

/// The Fano plane may start with `6 7 1`.
fn is_design(text: &str) -> bool {
    let mut uses = HashMap::<&str, usize>::new();
    for word in data_lines(text).flat_map(|line| line.words()) {
        *uses.entry(word).or_default() += 1;
    }
    table::is_regular(uses.into_values())
}

/// Whether `%` comments lead up to an hMETIS header, even that of a file that is cut short.
fn is_commented_hmetis(text: &str) -> bool {
    let start = text.trim_start_matches(is_blank);
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let has_header = data_lines(text)
        .next()
        .is_some_and(|line| line.words().all(is_number) && line.words().count() == 2);
    let fits = || {
        hmetis::read(text, &mut Warnings::default())
            .err()
            .is_none_or(|error| has_header && error.line == first_line(text))
    };
    start.starts_with('%') && fits()
}

fn first_line(text: &str) -> Option<usize> {
    data_lines(text).next().map(|line| line.number)
}

/// Refuses a graph or a spec where a game's file is expected.
fn refuse_graph_or_spec(text: &str, extension: &str) -> Result<(), Error> {
    let Some((number, first)) = top(text).next() else { return Ok(()) };
    let is_packed = |line: &str| is_six_bits(line.trim_start_matches([':', ';']));
    let is_graph6 = first.starts_with(">>") && first.contains("6<<")
        || first.len() > 1
            && top(text).all(|(_, line)| is_packed(line))
            && parse_six_bit(first).is_ok();
    let is_graph = matches!(extension, "g6" | "s6" | "col" | "gr")
        || matches!(
            problem_kind(text).as_deref(),
            Some("edge" | "edges" | "col" | "ds" | "tw" | "sp")
        )
        || text.starts_with("# posgame-slide-graph")
        || first.starts_with("Graph ") && first.contains(", order ");
    let is_alone = top(text).nth(1).is_none();
    let is_spec = |(_, line): (usize, &str)| {
        let (family, rest) = line.split_at(line.find([':', '@']).unwrap_or(line.len()));
        (is_alone || !rest.contains(is_blank))
            && FAMILIES.iter().any(|known| known.name.eq_ignore_ascii_case(family))
    };
    let cause = if is_graph6 && is_alone && first.len() < 40 {
        format!(
            "this is a graph in graph6 or sparse6, not a game; name a game on it, as in {}",
            excerpt(&format!("domination@g6={first}"))
        )
    } else if is_graph6 && !is_alone {
        "these are graphs, not a game; `posgame census domination FILE` plays on each".into()
    } else if is_graph6 || is_graph {
        "this is a graph, not a game; name a game on it, as in `domination@FILE`".into()
    } else if top(text).all(is_spec) {
        format!(
            "{} is a spec, not a list of sets; give it in place of the file's name",
            excerpt(first)
        )
    } else if first.starts_with("posgame ") {
        "this is a command, not a list of sets; give its game in place of the file's name".into()
    } else {
        return Ok(());
    };
    Err(Error::invalid(cause).at(number))
}
