//! Positive DIMACS formulas: each clause of a CNF, or term of a DNF, is a winning set.

use std::io::Write;

use posgame_model::Hypergraph;

use super::Warnings;
use super::format::Format;
use super::lines::lines;
use super::numbered::{self, Builder, data_lines};
use crate::Error;
use crate::error::excerpt;
use crate::names::is_blank;

pub(super) fn read(text: &str, warnings: &mut Warnings) -> Result<Hypergraph, Error> {
    let mut data = data_lines(text);
    let (mut builder, kind) = Builder::from_problem_line(data.next(), &["cnf", "dnf"])?;
    warnings.add(None, meaning(kind));
    // SATLIB ends a file with a line `%`, and puts a 0 after it that is no clause.
    let end = lines(text)
        .skip(builder.header_line)
        .find(|(_, line)| line.trim_matches(is_blank) == "%")
        .map_or(usize::MAX, |(number, _)| number);

    let mut set = Vec::new();
    let mut last_line = builder.header_line;
    for line in data.take_while(|line| line.number < end) {
        last_line = line.number;
        for word in line.words() {
            if let Some(cause) = refusal(word) {
                return Err(Error::invalid(cause).at(line.number));
            } else if !word.bytes().all(|byte| byte == b'0') {
                set.push(builder.vertex(word, line.number)?);
                continue;
            }
            if set.is_empty() {
                warnings.add(Some(line.number), Warnings::EMPTY_SET);
            }
            builder.add_set(&set, line.number)?;
            set.clear();
        }
    }
    if set.is_empty() {
        return builder.finish();
    }
    let cause = "the last set has no closing 0, so the file may be cut short; only a 0 ends a set, \
                 a new line does not";
    Err(Error::invalid(cause).at(last_line))
}

/// Why a word of a general formula has no place in a positional game.
fn refusal(word: &str) -> Option<String> {
    if matches!(word, "a" | "e") {
        Some("this is QDIMACS; a game has no quantifiers, as the players choose the order".into())
    } else if word.starts_with(['-', '−']) {
        Some(format!("the literal {} is negative; only positive formulas are games", excerpt(word)))
    } else {
        None
    }
}

fn meaning(kind: &str) -> &'static str {
    match kind {
        "cnf" => "in a CNF each clause is a winning set: True is Breaker and False is Maker",
        _ => "in a DNF each term is a winning set: True is Maker and False is Breaker",
    }
}

pub(super) fn write(
    hypergraph: &Hypergraph,
    format: Format,
    output: &mut impl Write,
) -> Result<(), Error> {
    writeln!(output, "c {}", meaning(format.name()))?;
    numbered::write_names(hypergraph, 'c', output)?;
    writeln!(output, "p {format} {} {}", hypergraph.vertex_count(), hypergraph.set_count())?;
    Ok(numbered::write_sets(hypergraph, Some(0), output)?)
}
