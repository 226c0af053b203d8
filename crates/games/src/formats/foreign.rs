//! Files of other kinds. Nearly any text reads as a list of names, so they are refused by name.

use std::collections::HashSet;

use posgame_model::Rules;

use super::lines::lines;
use super::numbered::data_lines;
use crate::Error;
use crate::names::{is_blank, is_separator};

/// A file shows its kind within so many lines.
const TOP: usize = 1000;

const AS_EDGES: &str = "save its edges two names a line, as NetworkX's `write_edgelist` does";

/// The lines at the top that are neither blank nor comments.
pub(super) fn top(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let trimmed = lines(text).map(|(number, line)| (number, line.trim_matches(is_blank)));
    trimmed.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).take(TOP)
}

/// Whether it starts as every list of sets does that posgame writes.
pub(super) fn starts_with_declaration(text: &str) -> bool {
    top(text).next().is_some_and(|(_, line)| line.starts_with("vertices:"))
}

/// Refuses posgame's own files that hold no game, even without their first line.
pub(crate) fn refuse_own(text: &str) -> Result<(), Error> {
    if starts_with_declaration(text) {
        return Ok(());
    }
    let mut signs = HashSet::new();
    for (number, line) in top(text) {
        let words =
            Vec::from_iter(line.split(is_separator).filter(|word| !word.is_empty()).take(4));
        let named = words.first().and_then(|word| word.strip_prefix("posgame-"));
        if let Some(what) = named.and_then(own_kind) {
            return Err(Error::invalid(format!("this is {what}")).at(number));
        }
        if let Some((kind, sign)) = own_line(&words, line)
            && signs.insert((kind, sign))
            && signs.iter().filter(|(other, _)| *other == kind).count() > 1
            && let Some(what) = own_kind(kind)
        {
            let cause = format!("this is {what}, once its first line reads `posgame-{kind} 1`");
            return Err(
                Error::invalid(cause).at(top(text).next().map_or(number, |(first, _)| first))
            );
        }
    }
    Ok(())
}

fn own_kind(kind: &str) -> Option<&'static str> {
    Some(match kind {
        "certificate" => "a certificate, not a game; `posgame check FILE` verifies it",
        "checkpoint" => {
            "a checkpoint, not a game; `posgame solve GAME --checkpoint FILE` resumes it"
        }
        "split" | "piece" | "result" => {
            "part of a split search, not a game; `posgame piece` and `posgame merge` take \
             its folder"
        }
        "tiling" => "a tiling, not a game; `posgame tiling check FILE GAME` verifies it",
        "disc" | "arrows" => "a disc or a field of arrows, not a game; `posgame topology` reads it",
        _ => return None,
    })
}

/// The kind of file that has such a line, and which of its lines this is.
fn own_line<'a>(words: &[&'a str], line: &str) -> Option<(&'static str, &'a str)> {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    match *words {
        ["rules", rules] if Rules::from_name(rules).is_some() => Some(("certificate", "rules")),
        [key @ ("vertex" | "name"), text, ..] if text.starts_with('"') => {
            Some(("certificate", key))
        }
        [key @ ("to-move" | "winner"), _] => Some(("certificate", key)),
        [key @ ("shapes" | "dimension" | "other-sets"), count] if is_number(count) => {
            Some(("certificate", key))
        }
        [slot, rule @ ("take" | "cases" | "image" | "potential"), first, ..]
            if is_number(slot) && is_number(first) =>
        {
            Some(("certificate", rule))
        }
        [key @ ("period" | "tile" | "copy"), ..] if line.contains('(') => Some(("tiling", key)),
        [key @ ("triangle" | "corners"), _, _, _] => Some(("disc", key)),
        _ => None,
    }
}

/// Refuses what is neither a game nor a graph that is read.
pub(crate) fn refuse_unread(text: &str) -> Result<(), Error> {
    let Some((number, first)) = top(text).next() else { return Ok(()) };
    let starts = |starts: &[&str]| {
        starts.iter().any(|start| {
            first.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start))
        })
    };
    let has_line = |test: &dyn Fn(&str) -> bool| top(text).take(20).any(|(_, line)| test(line));
    let opens_gml = |line: &str| {
        line.strip_prefix("graph").is_some_and(|rest| {
            matches!(rest.trim_start(), "" | "[")
                || rest.trim_start().starts_with("[ ") && rest.contains(" node ")
        })
    };
    let opens_dot = |line: &str| {
        let line = line.strip_prefix("strict ").unwrap_or(line);
        let rest = line.strip_prefix("di").unwrap_or(line).strip_prefix("graph");
        rest.is_some_and(|rest| {
            rest.starts_with([' ', '{'])
                && !rest.split('{').next().unwrap_or("").contains([':', '='])
                && (rest.contains('{') || text.contains("\n{\n"))
        })
    };
    let graph_format = if first.starts_with('<') && has_line(&|line| line.contains("<graphml")) {
        "GraphML"
    } else if first.starts_with('<') && has_line(&|line| line.contains("<gexf")) {
        "GEXF"
    } else if has_line(&opens_gml) && text.contains('[') && text.contains("node") {
        "GML"
    } else if has_line(&opens_dot) {
        "DOT"
    } else if starts(&["*vertices", "*network"]) {
        "Pajek's format"
    } else if is_trivial_graph(text) {
        "the Trivial Graph Format"
    } else if starts(&["%%MatrixMarket"]) {
        "Matrix Market format"
    } else {
        let what = if starts(&[">>digraph6<<"]) || first.strip_prefix('&').is_some_and(is_six_bits)
        {
            "a directed graph in digraph6, and games are played on undirected ones; \
             nauty's `underlyingg` makes one"
        } else if starts(&["<?xml", "<!doctype", "<html", "<svg"]) {
            "HTML or XML, not a game or a graph"
        } else if starts(&["{\\rtf", "%PDF-"])
            || has_line(&|line| line.starts_with("\\begin{") || line.starts_with("\\documentclass"))
        {
            "a document or a picture; save just the sets or edges, as plain text"
        } else if starts(&["404: Not Found", "404 Not Found", "version https://git-lfs"]) {
            "what a failed download leaves; fetch the file itself"
        } else if text.starts_with("#QCIR") || problem_kind(text).as_deref() == Some("wcnf") {
            "a quantified or weighted formula; only positive CNF and DNF are games"
        } else {
            return Ok(());
        };
        return Err(Error::invalid(format!("this is {what}")).at(number));
    };
    let cause = format!(
        "this is a graph in {graph_format}, which is not read; {AS_EDGES}, and name a \
         game on it, as in `connectivity@FILE`"
    );
    Err(Error::invalid(cause).at(number))
}

/// yEd lists numbered nodes with their labels, then `#` alone, then the edges.
fn is_trivial_graph(text: &str) -> bool {
    let is_node = |(number, line): &(usize, &str)| {
        let label = line.strip_prefix(&format!("{number} "));
        label.is_some_and(|label| label.contains(char::is_alphabetic))
    };
    let mut rest = lines(text).skip_while(is_node);
    rest.next().is_some_and(|(number, line)| number > 2 && line == "#")
        && rest.next().is_some_and(|(_, line)| line.starts_with(|c: char| c.is_ascii_digit()))
}

pub(super) fn is_six_bits(line: &str) -> bool {
    !line.is_empty() && line.bytes().all(|byte| (b'?'..=b'~').contains(&byte))
}

/// The `KIND` of a leading line `p KIND N M`.
pub(super) fn problem_kind(text: &str) -> Option<String> {
    let header = data_lines(text).next()?;
    let mut words = header.words();
    let (p, kind, count) = (words.next()?, words.next()?, words.next()?);
    let is_count = count.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    (p.eq_ignore_ascii_case("p") && is_count).then(|| kind.to_lowercase())
}
