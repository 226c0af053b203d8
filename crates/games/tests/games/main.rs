//! Tests of the public interface, in one binary so that they link once.

mod animals;
mod designs;
mod families;
mod file_errors;
mod graph_classes;
mod lists;
mod misread_columns;
mod misread_graphs;
mod misread_sets;
mod other_kinds;
mod pg;
mod reading;
mod records;
mod round_trips;
mod specs;
mod two_players;

use std::collections::BTreeSet;

use posgame_games::{Board, Error, read};
use posgame_model::Hypergraph;

type NamedSet = BTreeSet<String>;

/// The winning sets by name, in order.
fn named_sets(hypergraph: &Hypergraph) -> Vec<NamedSet> {
    let named = |set: &[u32]| set.iter().map(|&v| hypergraph.name(v).to_owned()).collect();
    hypergraph.sets().map(named).collect()
}

/// A hypergraph in one line, such as `a b c: a b | b c`.
fn summary(hypergraph: &Hypergraph) -> String {
    let sets = named_sets(hypergraph).into_iter().map(|set| Vec::from_iter(set).join(" "));
    format!("{}: {}", hypergraph.names().join(" "), Vec::from_iter(sets).join(" | "))
}

fn open(name: &str, content: impl AsRef<[u8]>) -> Result<Board, Error> {
    read(content.as_ref(), name, None)
}

#[track_caller]
fn assert_says(message: &str, expected: &str) {
    assert!(message.contains(expected), "{expected:?} is not in {message:?}");
}

/// Each case is a text, and the line and the cause for which it is refused.
#[track_caller]
fn assert_refused(name: &str, cases: &[(&str, Option<usize>, &str)]) {
    for &(text, line, cause) in cases {
        let error = open(name, text).expect_err(text);
        assert_eq!((error.origin.as_deref(), error.line), (Some(name), line), "{text}");
        assert_says(&error.cause, cause);
    }
}
