use serde_json::json;

use crate::support::{Folder, assert_has, run};

/// A linear cycle of triples, which Breaker wins by a pairing.
fn cycle(length: usize) -> String {
    (0..length).map(|i| format!("joint{i} side{i} joint{}\n", (i + 1) % length)).collect()
}

#[test]
fn rank_3_needs_no_search_unless_it_is_off_or_a_certificate_is_wanted() {
    let folder = Folder::new();
    let answer = |options| folder.run(&format!("solve mnk:3,3,3 --json {options}")).json();
    assert_has(&answer(""), json!({ "winner": "maker", "method": "rank3" }));
    assert_eq!(answer("")["nodes"], answer("--threads 2")["nodes"]);
    for options in ["--without rank3", "--proof p.cert"] {
        assert_has(&answer(options), json!({ "winner": "maker", "method": "search" }));
    }
    run("solve mnk:3,3,3").exits(0).says("at most three free vertices");
}

#[test]
fn a_pairing_still_comes_first() {
    let answer = Folder::new().pipe(cycle(20), "solve - --json").json();
    assert_has(&answer, json!({ "winner": "breaker", "method": "pairing" }));
}

#[test]
fn rank_3_is_decided_past_the_search() {
    let folder = Folder::new().with("cycle.txt", cycle(1100));
    let answer = folder.run("solve cycle.txt --json").json();
    assert_has(&answer, json!({ "winner": "breaker", "method": "rank3" }));
    folder.run("solve cycle.txt --without rank3,theorems,periods").refuses("1024");
    let answer = run("moves mnk:40,40,3 --json").exits(0).json();
    assert!(answer["moves"].as_array().unwrap().iter().all(|entry| entry["winner"] == "maker"));
}

#[test]
fn the_time_limit_holds_for_rank_3() {
    let folder = Folder::new().with("cycle.txt", cycle(50_000));
    for command in ["solve", "moves"] {
        let answer = folder.run(&format!("{command} cycle.txt --time-limit 500ms --json"));
        assert_has(&answer.exits(3).json(), json!({ "status": "unknown", "limit": "time" }));
    }
}

#[test]
fn breakers_win_says_that_it_is_uncertified() {
    // After some move here, a line is cut off after three rounds.
    let deep = "2 5 18,13 4 2,16 3 17,0 22 23,5 19 8,4 15 21,21 2 0,1 18 22,4 13 18,0 3 9,17 7 11,\
        14 17 3,7 14 24,11 20 10,14 15 2,8 20 18";
    let deep =
        String::from_iter(deep.split(',').map(|set| format!("v{}\n", set.replace(' ', " v"))));
    let folder = Folder::new().with("cycle.txt", cycle(30)).with("deep.txt", deep);
    for line in ["solve cycle.txt --without theorems,pairing", "moves deep.txt"] {
        folder.run(line).exits(0).says("This is uncertified").says("Galliot");
        assert!(folder.run(&format!("{line} --json")).json()["uncertified"].is_string());
    }
    let certified = folder.run("solve cycle.txt --proof p.cert --json").json();
    assert!(certified["winner"] == "breaker" && certified.get("uncertified").is_none());
    assert!(run("solve mnk:3,3,3 --json").json().get("uncertified").is_none());
}
