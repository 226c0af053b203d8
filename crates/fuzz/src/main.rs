//! Hands bytes to the reader that `READER` names. It may refuse them, but must not panic, hang or
//! run out of memory. `run` builds this for libFuzzer; a plain build reads standard input once.

#![cfg_attr(fuzzing, no_main)]

use std::sync::LazyLock;

use posgame_games::{Format, LineStream, NamedGraph, neighbour_masks, parse_six_bit};
use posgame_proof::{CheckLimits, check_any};

static READER: LazyLock<String> =
    LazyLock::new(|| std::env::var("READER").expect("READER must name a reader"));

fn read(bytes: &[u8]) {
    match READER.as_str() {
        "certificate" => read_certificate(bytes),
        "graph6" => read_graphs(bytes),
        name => {
            let format: Format = name.parse().expect("READER names no reader");
            // A format that is named is read more strictly than one that is detected.
            drop(posgame_games::read(bytes, "input", Some(format)));
            drop(posgame_games::read(bytes, &format!("input.{name}"), None));
        }
    }
}

/// Also turns what is verified into the solver's kind of game.
fn read_certificate(bytes: &[u8]) {
    // A few lines can call for a long listing, so the work is bounded as a user's time limit would.
    let polls = std::cell::Cell::new(0);
    let stop = || polls.replace(polls.get() + 1) > 50;
    drop(check_any(bytes, &CheckLimits { memory_bytes: 256 << 20, stop: Some(&stop) }));
}

/// Also holds the census's quick reader to the general one.
fn read_graphs(bytes: &[u8]) {
    drop(NamedGraph::read(bytes, "input.g6"));
    let Ok(batch) = LineStream::new(bytes).and_then(|mut stream| stream.batch(64)) else { return };
    for line in batch.lines() {
        let general = parse_six_bit(line.text);
        if let Some(masks) = neighbour_masks(line.text, &mut [0; 64]) {
            let (nodes, edges) = general.expect("only the quick reader takes the line");
            let mut expected = vec![0; nodes as usize];
            for [u, v] in edges {
                expected[u as usize] |= 1 << v;
                expected[v as usize] |= 1 << u;
            }
            assert_eq!(masks, expected);
        }
    }
}

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| read(bytes));

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    let mut bytes = Vec::new();
    std::io::Read::read_to_end(&mut std::io::stdin(), &mut bytes).map(|_| read(&bytes))
}
