use serde_json::json;

use crate::support::{assert_has, run};

#[test]
fn the_table_has_a_row_for_each_chosen_case() {
    let table = run("bench progression mnk:5,5,4").exits(0).out;
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows.len(), 4);
    assert!(table.contains("The geometric mean of the times is"));
    assert_eq!(rows[0], ["case", "winner", "nodes", "time", "peak", "memory"]);
    assert_eq!(rows[1][..2], ["mnk:5,5,4", "maker"]);
    assert_eq!(rows[2][..2], ["progression:4@13", "maker"]);
}

#[test]
fn a_case_is_the_same_search_as_solve() {
    let options = "progression:4@13 --json --without pairing,potential --memory 1G";
    let report = run(&format!("bench {options}")).exits(0).json();
    assert_has(&report, json!({ "threads": 1, "without": ["pairing", "potential"] }));
    let alone = run(&format!("solve {options} --threads 1")).json();
    assert_has(&report["cases"][0], json!({ "winner": "maker", "nodes": alone["nodes"] }));
    assert!(!cfg!(unix) || report["cases"][0]["peak_memory"].as_u64() > Some(100_000));
}

#[test]
fn proofs_are_written_checked_and_measured() {
    let report = run("bench progression --proof --json").exits(0).json();
    let proof = &report["cases"][0]["proof"];
    assert_eq!(proof["status"], "verified");
    assert!(proof["bytes"].as_u64() > Some(100));
    assert!(proof["seconds"].is_f64() && proof["check_seconds"].is_f64());
    run("bench progression --proof").says("proof size").says("iB");
}

#[test]
fn every_case_starts_and_a_limit_leaves_it_unknown() {
    let report = run("bench --time-limit 1ms --json").exits(3).json();
    let cases = report["cases"].as_array().unwrap();
    let hardest = cases.iter().find(|case| case["name"] == "strip:13").unwrap();
    assert_has(hardest, json!({ "status": "unknown", "winner": null, "limit": "time" }));
}

#[test]
fn a_filter_that_matches_nothing_lists_the_cases() {
    run("bench strip stirp").refuses("stirp").complains("strip:11");
}

#[test]
fn other_games_can_be_timed_in_place_of_the_suite() {
    let report = run("bench --json --proof --games tictactoe hj:3,3").exits(0).json();
    assert_has(&report["cases"][0], json!({ "name": "tictactoe", "winner": "draw" }));
    assert_eq!(report["cases"][1]["proof"]["status"], "verified");
    assert!(
        run("bench --games no-such.pg").exits(2).err.starts_with("error: cannot read no-such.pg")
    );
}

#[test]
fn an_unseen_family_is_timed_beside_another_build() {
    let own = shlex::try_quote(env!("CARGO_BIN_EXE_posgame")).unwrap();
    let report = run(&format!("bench cyclic:6,29 --proof --json --beside {own}")).exits(0).json();
    let case = &report["cases"][0];
    assert_has(case, json!({ "name": "cyclic:6,29/unseen", "winner": "maker" }));
    assert_has(&case["beside"], json!({ "winner": "maker", "nodes": case["nodes"] }));
    assert_eq!(case["proof"]["status"], "verified");
    let ratio = case["beside"]["seconds"].as_f64().unwrap() / case["seconds"].as_f64().unwrap();
    assert!((report["mean_speed_up"].as_f64().unwrap() - ratio).abs() < 1e-6);
    run("bench progression --beside ./nowhere").exits(2).complains("cannot run");
}
