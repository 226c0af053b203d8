//! Orders, players' names and sets to hit, in users' files.

use serde_json::json;

use crate::support::{FORK, Folder, assert_has, run};

const HIT: &str = "players: Guard Thief\ngoal: hit\na b\nb c\nc d\n";

#[test]
fn a_file_names_its_players_and_says_that_sets_are_to_be_hit() {
    let folder = Folder::new().with("hit.txt", HIT);
    // With the roles swapped by hand, the second player needs a whole set.
    let sets = "a b\nb c\nc d\n";
    for (first, swapped) in [("guard", "breaker"), ("thief", "maker")] {
        let is_built =
            folder.pipe(sets, &format!("solve - --first {swapped} --json")).winner() == "maker";
        let winner =
            folder.run(&format!("solve hit.txt --first {first} --proof p.cert --json")).winner();
        assert_eq!(winner, if is_built { "thief" } else { "guard" });
        assert_eq!(
            folder.run(&format!("check p.cert hit.txt --first {first} --json")).winner(),
            winner
        );
    }
    folder.pipe("players: a b c\nx y\n", "solve -").refuses("two names");
}

#[test]
fn an_order_comes_from_the_game_or_from_a_file() {
    let ordered = format!("{FORK}order: left < hub < right\n");
    let folder = Folder::new()
        .with("fork.txt", FORK)
        .with("ordered.txt", &ordered)
        .with("order.txt", "right > hub\nhub > left\n");
    for game in ["ordered.txt", "fork.txt --order order.txt"] {
        assert_eq!(folder.run(&format!("solve {game} --proof p.cert --json")).winner(), "breaker");
        folder.run(&format!("check p.cert {game}")).exits(0);
        folder.run("check p.cert fork.txt").exits(1);
        folder.run(&format!("solve {game} --moves hub")).refuses("below it is still free");
        let written = folder.run(&format!("convert {game} --to sets")).exits(0).out;
        assert_eq!(folder.pipe(written, "solve - --json").winner(), "breaker");
    }
    folder.pipe(format!("{ordered}order: hub < left\n"), "solve -").refuses("a cycle");
    folder.pipe(format!("{FORK}order: left < top\n"), "solve -").refuses("top");
}

#[test]
fn no_shortcut_is_taken_that_an_order_or_a_score_spoils() {
    for game in ["connect4@5x4", "incidence@petersen"] {
        for command in ["pairing find", "convert --to qdimacs", "convert --to pg"] {
            run(&format!("{command} {game}")).exits(2);
        }
    }
    run("threshold connect4@4x3").exits(0).says("At 1:1");
    let by_columns = run("solve connect4@4x4 --moves '1 2 1 2 1 2' --json").exits(0).json();
    assert_has(&by_columns, json!({ "winner": "first", "move": ["a1"] }));
}
