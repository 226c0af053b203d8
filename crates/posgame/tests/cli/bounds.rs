//! What is proved of a number when a limit comes first, and handicaps.

use serde_json::json;

use crate::support::{Folder, assert_has, run};

#[test]
fn a_limit_leaves_the_winner_and_bounds() {
    let found = run("solve domination@P201 --shortest --time-limit 2s --json").exits(3).json();
    assert_has(&found, json!({ "status": "unknown", "winner": "dominator", "length": null }));
    // Gledel, Iršič and Klavžar: it is 100.
    let [least, most] = ["at_least", "at_most"].map(|key| found[key].as_u64().unwrap());
    assert!(1 < least && least <= 100 && most >= 100, "{found}");

    let found = run("solve incidence@grid9x9 --time-limit 1s --json").exits(3).json();
    let [least, most] = ["at_least", "at_most"].map(|key| found[key].as_u64().unwrap());
    assert!(found["score"].is_null() && 0 < least && least < most && most < 144, "{found}");
}

#[test]
fn a_handicap_has_a_certificate_on_either_side() {
    let folder = Folder::new();
    let found = folder.run("handicap mnk:4,4,4 --proofs all --json").exits(0).json();
    let least = found["handicap"].as_u64().unwrap();
    for (extra, winner) in [(least - 1, "breaker"), (least, "maker")] {
        let check =
            format!("check all/handicap-{extra}.cert mnk:4,4,4 --opening {} --json", extra + 1);
        assert_eq!(folder.run(&check).winner(), winner);
    }
    assert_has(
        &run("handicap row:3,dirs=1@plane --json").exits(0).json(),
        json!({ "handicap": 1 }),
    );
}

#[test]
fn infinite_boards_take_turns_and_other_lattices() {
    let folder = Folder::new();
    for (game, winner) in [
        ("polyomino:O4@plane --bias 2:1", "maker"),
        ("polyomino:O4@plane --opening 3", "maker"),
        ("row:9@plane --bias 1:2", "breaker"),
        ("polyhex:bee@hex-plane", "maker"),
        ("polyiamond:I3@triangle-plane", "maker"),
        ("polyiamond:hexagon@triangle-plane", "breaker"),
        ("polycube:tripod@space", "maker"),
    ] {
        assert_eq!(
            folder.run(&format!("solve {game} --proof p.cert --json")).winner(),
            winner,
            "{game}"
        );
        assert_eq!(folder.run(&format!("check p.cert {game} --json")).winner(), winner, "{game}");
    }
}

#[test]
fn a_proof_for_some_turns_or_cells_is_none_for_others() {
    let folder = Folder::new();
    for (game, from, to) in [
        ("polyomino:O4@plane --opening 3", "opening 3\n", "opening 2\n"),
        ("polyomino:O4@plane --bias 2:1", "bias 2 1\n", ""),
        ("polyomino:O4@plane", "winner breaker\n", "opening 2\nwinner breaker\n"),
        ("row:8@plane", "winner breaker\n", "bias 2 1\nwinner breaker\n"),
        ("row:3@plane", "shapes", "chequered\nshapes"),
    ] {
        folder.run(&format!("solve {game} --proof p.cert")).exits(0);
        // Without its name, it is not compared with a game.
        let text = folder.read("p.cert");
        let text =
            String::from_iter(text.split_inclusive('\n').filter(|line| !line.starts_with("name")));
        folder.pipe(&text, "check -").exits(0);
        folder.pipe(text.replacen(from, to, 1), "check -").exits(1);
    }
}
