//! True proofs of every kind are moved under other statements and mutated. Whatever the checker
//! accepts is compared with brute force, under the solver's rules of play and not the checker's.
//!
//! `MUTANTS` is how many are tried. `POSGAME_VERIFIED` names the proved checker, as a second judge.
//! `PROOFS` is a folder for the true proofs, from which a fuzzer can start.

#[path = "../../../../proof/tests/strategies/games.rs"]
#[allow(dead_code, reason = "shared with the tests of strategies")]
mod games;
#[path = "../../../../proof/tests/strategies/minimax.rs"]
#[allow(dead_code, reason = "shared with the tests of strategies")]
mod minimax;
mod mutants;
mod proofs;
mod truth;

use std::collections::{BTreeMap, HashSet};
use std::io::Write;
use std::process::{Command, Stdio};

use fastrand::Rng;
use posgame_proof::{AnyClaim, CheckErrorKind, CheckLimits, check_any};

const MUTANTS_PER_PROOF: u64 = 40;

/// The starts of lines, after any slot, each of which some accepted proof must have.
const KINDS: [&str; 34] = [
    "cases",
    "union",
    "attack",
    "all",
    "offer",
    "shift",
    "done",
    "image",
    "lemmas",
    "potential",
    "theorem",
    "branch",
    "chance at-most",
    "replay",
    "below",
    "score",
    "split",
    "listed",
    "dual",
    "chain",
    "join",
    "bases",
    "keep",
    "jump",
    "least-head-start",
    "pairing",
    "counting",
    "lrat",
    "lead",
    "pair ",
    "window",
    "density",
    "tiling",
    "goal hit",
];

/// Whether the proved checker accepts it; `None` if that does not know its kind.
fn second_judgement(program: &str, text: &str) -> Option<bool> {
    let mut command = Command::new(program);
    command.arg("-").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    // It may stop reading at the first fault.
    drop(child.stdin.take().unwrap().write_all(text.as_bytes()));
    match child.wait().unwrap().code() {
        Some(2) => None,
        status => Some(status.expect("it has crashed") == 0),
    }
}

#[test]
fn whatever_is_verified_is_true() {
    let wanted = std::env::var("MUTANTS").map_or(60_000, |count| count.parse().unwrap());
    let second_judge = std::env::var("POSGAME_VERIFIED").ok();
    let (mut counts, mut earlier) =
        (BTreeMap::<&str, u64>::new(), vec![String::new(); proofs::SORTS]);
    let mut count = |what| *counts.entry(what).or_default() += 1;
    for seed in 0..wanted / MUTANTS_PER_PROOF {
        let (mut rng, sort) = (Rng::with_seed(seed), seed as usize % proofs::SORTS);
        let (proof, mut known) = (proofs::random(sort, &mut rng), HashSet::new());
        let is_lean = proof.contains("rules maker-") && !proof.contains("\ngoal");
        let rules = Vec::from_iter(
            proof.lines().map(|line| line.trim_start_matches(char::is_numeric).trim_start()),
        );
        KINDS
            .iter()
            .filter(|&kind| rules.iter().any(|line| line.starts_with(kind)))
            .for_each(|kind| count(kind));
        for round in 0..=MUTANTS_PER_PROOF {
            let text = if round == 0 {
                proof.clone()
            } else {
                mutants::of(&proof, &earlier[sort], &mut rng)
            };
            let found =
                check_any(text.as_bytes(), &CheckLimits { memory_bytes: 256 << 20, stop: None });
            assert!(round > 0 || found.is_ok(), "seed {seed}: {found:?}\n{text}");
            // A process for each would take hours, and a wrong acceptance matters more than a wrong rejection.
            let is_rejected =
                found.as_ref().is_err_and(|error| error.kind == CheckErrorKind::Rejected);
            let is_asked = is_lean && (found.is_ok() || is_rejected && round % 8 == 0);
            if let Some(accepts) = second_judge
                .as_ref()
                .filter(|_| is_asked)
                .and_then(|judge| second_judgement(judge, &text))
            {
                assert_eq!(accepts, found.is_ok(), "seed {seed}: {found:?}\n{text}");
                count("judged twice");
            }
            count(if round == 0 {
                "proofs"
            } else if found.is_ok() {
                "mutants verified"
            } else {
                "mutants refused"
            });
            let is_true = match found {
                Ok(AnyClaim::Finite(claim))
                    if known.insert(format!("{:?}{:?}", claim.game, claim.verdict)) =>
                {
                    truth::of_finite(&claim.game, &claim.verdict)
                }
                Ok(AnyClaim::Lattice(claim))
                    if known.insert(format!("{:?}{:?}", claim.game, claim.verdict)) =>
                {
                    truth::of_infinite(&claim.game, &claim.verdict, &text)
                }
                _ => continue,
            };
            assert_ne!(is_true, Some(false), "seed {seed}:\n{text}");
            count(if is_true.is_some() { "statements found true" } else { "statements too large" });
        }
        if let Ok(folder) = std::env::var("PROOFS") {
            std::fs::write(format!("{folder}/{seed}.cert"), &proof).unwrap();
        }
        earlier[sort] = proof;
    }
    println!("{counts:#?}");
    let missing = Vec::from_iter(KINDS.iter().filter(|kind| !counts.contains_key(*kind)));
    assert!(missing.is_empty(), "{missing:?}");
    assert!(counts["statements found true"] > 2 * counts["proofs"]);
    assert!(second_judge.is_none() || counts.contains_key("judged twice"));
}
