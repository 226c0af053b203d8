use posgame::Technique;
use serde_json::json;

use crate::support::{FORK, Folder, assert_has, run};

#[test]
fn plain_output_states_rules_starter_winner_and_move() {
    let run = Folder::new().with("fork.txt", FORK).run("solve fork.txt").exits(0);
    let sentence =
        "Maker-Breaker on fork.txt, Maker starts: Maker wins, for example by playing hub.";
    assert_eq!(run.out.lines().next(), Some(sentence));
    assert_eq!(run.err, "");
}

#[test]
fn a_loser_to_move_is_given_no_move() {
    run("solve mnk:4,4,4").exits(0).says("Maker starts: Breaker wins, whatever Maker plays.");
    assert_has(&run("solve mnk:4,4,4 --json").json(), json!({ "winner": "breaker", "move": null }));
}

#[test]
fn json_has_the_documented_keys() {
    let answer = Folder::new().pipe(FORK, "solve - --json --rules maker-breaker").exits(0).json();
    let expected = json!({
        "game": "-",
        "rules": "maker-breaker",
        "to_move": "maker",
        "status": "solved",
        "limit": null,
        "winner": "maker",
        "move": ["hub"],
    });
    assert_has(&answer, expected);
    assert!(answer["method"].is_string() && answer["nodes"].is_u64() && answer["seconds"].is_f64());
}

#[test]
fn the_starting_player_can_change_the_winner() {
    assert_eq!(run("solve mnk:3,3,3 --json").winner(), "maker");
    let answer = run("solve mnk:3,3,3 --first Breaker --json").json();
    assert_has(&answer, json!({ "to_move": "breaker", "winner": "breaker" }));
}

#[test]
fn moves_follow_the_stones_and_the_starting_player() {
    let position = "--moves 'c3 B1' --first breaker --owned maker=A1 --owned breaker=b2,a3";
    let answer = run(&format!("solve mnk:3,3,3 {position} --json")).json();
    assert_has(&answer, json!({ "to_move": "breaker", "winner": "breaker", "move": ["c1"] }));
}

#[test]
fn a_finished_game_has_a_winner_and_no_move() {
    let finished = "solve mnk:3,3,3 --moves 'a1 a2 b1 b2 c1'";
    run(finished).exits(0).says("Maker has won.");
    assert_has(
        &run(&format!("{finished} --json")).json(),
        json!({ "winner": "maker", "move": null }),
    );
}

#[test]
fn no_sets_is_breakers_and_an_empty_set_is_makers() {
    let folder = Folder::new().with("none.txt", "vertices: a b\n").with("empty.txt", "[[1,2],[]]");
    assert_eq!(folder.run("solve none.txt --json").winner(), "breaker");
    assert_eq!(
        folder.run("solve empty.txt --first breaker --json").complains("warning").winner(),
        "maker"
    );
}

#[test]
fn a_winning_move_can_be_pasted_back() {
    let folder = Folder::new().with("towns.txt", "\"New York\" Oslo\n\"New York\" Rome\n");
    folder.run("solve towns.txt").says("by playing \"New York\".");
    assert_has(&folder.run("solve towns.txt --json").json(), json!({ "move": ["New York"] }));
    assert_eq!(folder.run("solve towns.txt --moves '\"New York\"' --json").winner(), "maker");
}

#[test]
fn switches_and_threads_leave_the_winner_alone() {
    let all: Vec<_> = Technique::all().map(Technique::name).collect();
    for options in [format!("--without {}", all.join(",")), "--threads 3 --without dead".into()] {
        assert_eq!(run(&format!("solve mnk:4,3,3 --json {options}")).winner(), "maker");
        assert_eq!(run(&format!("solve mnk:4,3,4 --json {options}")).winner(), "breaker");
    }
}

#[test]
fn switches_reach_the_engine() {
    let method =
        |options| run(&format!("solve mnk:5,2,5 --json {options}")).json()["method"].clone();
    assert_eq!(method("--without pairing"), "potential");
    assert_ne!(method("--without potential"), "potential");
}

#[test]
fn one_thread_repeats_itself() {
    let folder = Folder::new();
    let nodes = |proof: &str| {
        let solve = format!("solve mnk:5,5,4 --threads 1 --memory 1G --json --proof {proof}");
        folder.run(&solve).exits(0).json()["nodes"].clone()
    };
    assert_eq!(nodes("a.cert"), nodes("b.cert"));
    assert_eq!(folder.read("a.cert"), folder.read("b.cert"));
}

#[test]
fn a_game_past_the_search_is_refused_unless_a_potential_decides_it() {
    run("solve mnk:40,40,6").refuses("1024");
    assert_eq!(run("solve mnk:40,40,20 --json").winner(), "breaker");
}
