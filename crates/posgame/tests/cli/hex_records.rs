use serde_json::json;

use crate::support::{Folder, assert_has, run};

/// The stones and the player to move.
fn position(game: &str, file: &str) -> String {
    let shown = Folder::new().with("record", file).run(&format!("show {game}")).exits(0).out;
    shown.split_once("\n\n").unwrap().1.to_owned()
}

#[test]
fn records_are_read_with_the_habits_of_their_writers() {
    let swapped = "hex:3 --owned white=b1";
    for (record, same) in [
        ("(;FF[4]GM[11]SZ[3];B[a2];W[swap-pieces])", swapped),
        ("(;FF[4]GM[11]SZ[3];B[a2];W[swap-sides])", "hex:3 --moves a2"),
        (
            "(;AP[HexGui:0.9.0]GM[11]SZ[3];B[a2];W[swap-pieces];W[c1];B[resign])",
            "hex:3 --moves 'a2 c1'",
        ),
        ("(;GM[11]SZ[3];B[a2]BL[0];BL[0]W[SWAP]WL[1];W[C1])", "hex:3 --moves 'a2 c1'"),
        (
            "(;FF[4]SZ[3]SO[http://www.littlegolem.com];W[ab];B[swap];W[cc])",
            "hex:3 --owned white=b1 --moves c3",
        ),
        (
            "(;GM[11]SZ[4:2]AB[a1][b1]AW[c2];AE[a1]PL[W])",
            "hex:4,2 --owned black=b1 --owned white=c2 --first white",
        ),
        (
            "(;GM[11]C[a \\] b]\n;B[a1](;W[pass];B[b2])(;W[c3]))",
            "hex:11 --owned black=a1,b2 --first white",
        ),
        ("https://hexworld.org/board/#3r9c1,a2:s\n", swapped),
        ("hexworld.org/board/#4x2,a1:Sb2,c1", "hex:4,2 --moves 'a1 b2'"),
        ("(;AP[HexGui:0.10.GIT]GM[11]SZ[3];B[a2];W[swap-pieces])", swapped),
        ("(;AP[HexGui:0.11]GM[11]SZ[3];B[a2];W[swap-pieces];W[c3])", "hex:3 --owned white=b1,c3"),
        ("(;AP[HexGui:0.9.GIT]GM[11]SZ[3];B[a2];W[swap-pieces])", "hex:3 --moves a2"),
        ("(;AP[HexGui:1.0.]GM[11]SZ[3];B[a2];W[swap-pieces])", "hex:3 --moves a2"),
        ("(;EV[hex.ch.1.1]SZ[3];W[ab];B[swap])", swapped),
        ("(;EV[null]SZ[3]SO[https://www.littlegolem.net];W[ab];B[swap])", swapped),
        ("(;GM[11]EV[Go Congress]SZ[3];AB[b2:a1])", "hex:3 --owned black=a1,b1,a2,b2"),
        ("(;GM[11]SZ[3];B[a1]PL[B])", "hex:3 --owned black=a1"),
        ("(;GM[11]SZ[3]RU[Rex];B[a1])", "rex:3 --moves a1"),
        ("(;GM[4]SZ[6]RU[0];B[cd])", "gomoku@6x6 --moves c4"),
        ("(;GM[4]SZ[6]RU[Free-style];B[cd])", "gomoku@6x6 --moves c4"),
        ("(;GM[4]SZ[6];B[cd])", "gomoku@6x6 --moves c4"),
    ] {
        assert_eq!(position("record", record), position(same, ""), "{record}");
    }
    assert_eq!(position("'hexworld.org/board/#3c1,a2:sc3' --until 2", ""), position(swapped, ""));
    let written = run("convert hex:4,2 --owned white=a1 --moves 'b1 c2' --to sgf").exits(0).out;
    assert_eq!(
        position("record", &written),
        position("hex:4,2 --owned white=a1 --moves 'b1 c2'", "")
    );
}

#[test]
fn a_bad_record_is_refused_with_its_line() {
    for (record, message) in [
        ("(;GM[11]SZ[3]\n;B[d1])", "line 2: `d1` is no cell of the 3 x 3 board"),
        ("(;GM[11];B[a1];W[a1])", "move 2, a1, is on a cell that is taken"),
        ("(;GM[11];B[a1]\n;W[b", "line 2: this `[` is not closed"),
        ("(;GM[11];B[a1]", "cut short"),
        ("(;GM[11]SZ[3]\n;B[a1][b2]AW[c1])", "line 2: a move has one value"),
        ("(;GM[11]SZ[3];B[a1]B[b2])", "a move has one value"),
        ("(;GM[11]SZ[3];AB[a1]AW[a1])", "a1 is set up in two ways"),
        ("(;GM[11]SZ[3]SZ[4])", "SZ is both `3` and `4`"),
        ("(;GM[11]SZ[3];B[a1])\n;W[b2])", "line 2: `;W[b2])` is outside the game"),
        ("(;GM[11]SZ[3];B[a1](;W[b2]);W[c3])", "belongs to no line"),
        ("(;GM[11]SZ[3];B[a2];W[swap])", "write `swap-sides` or `swap-pieces`"),
        ("(;GM[11]RU[Dark Hex])", "`RU[Dark Hex]` stands for rules that are not known"),
        ("(;GM[4]\nRU[8];B[hh])", "line 2: `RU[8]` stands for Caro"),
        ("(;GM[4];RU[4]B[hh])", "Renju"),
        ("(;GM[4]RU[Gomoku];B[hh])", "write `RU[0]`"),
        ("(;SZ[19]HA[2]AB[dd][pp];W[pd])", "looks like Go"),
        ("(;SZ[9]AB[dd]AW[cc])", "looks like Go"),
        ("(;SZ[19];B[pd])", "looks like Go"),
        ("(;GM[11]SZ[0])", "no size"),
        ("(;GM[11]SZ[3:2];B[a1];W[swap-pieces])", "square"),
        ("hexworld.org/board/#3,a1z9", "move 2"),
    ] {
        Folder::new().pipe(record, "show -").refuses(message);
    }
}

#[test]
fn a_review_finds_the_moves_that_threw_a_win_away() {
    let folder =
        Folder::new().with("game.sgf", "(;GM[11]SZ[3]PB[a\\]b];B[a1];W[c3];B[b2];W[resign])");
    let review = folder.run("review game.sgf -o out.sgf --json").exits(0).json();
    assert_has(&review, json!({ "proved_from": 0, "mistakes": [1, 2], "winner": "black" }));
    assert_eq!(review["moves"][1]["better"], "b2");
    let written = folder.read("out.sgf");
    assert!(
        written.contains("PB[a\\]b]") && written.contains(";W[c3]BM[1]C[This throws away a win"),
        "{written}"
    );
    assert_eq!(folder.run("review out.sgf --json").json()["moves"], review["moves"]);
    folder.run("review game.sgf -o game.sgf").refuses("overwritten");
    run("review hex:3").refuses("no moves");
}

#[test]
fn a_review_stops_at_its_time_limit_and_takes_gomoku() {
    run("review hex:13 --moves 'a1 b2' --time-limit 200ms")
        .exits(3)
        .says("Not even the last position");
    let moves = "8,8,0\n1,1,0\n9,8,0\n1,3,0\n10,8,0\n1,5,0\n11,8,0\n1,7,0\n12,8,0\n";
    let folder = Folder::new().with("game.psq", format!("Piskvorky 15x15, 11:11, 0\n{moves}"));
    let review = folder.run("review game.psq --time-limit 3s -o out.sgf --json").exits(0).json();
    assert_has(&review, json!({ "winner": "first", "limit": "time" }));
    assert!(folder.read("out.sgf").contains(";B[lh]C[First wins"));
}

#[test]
fn a_record_of_another_game_is_refused_by_its_own_name() {
    for (record, name) in [
        ("(;GM[1]SZ[19];B[pd])", "Go"),
        ("(;EV[go19.mc.1]SZ[19]AB[dd];W[pd])", "Go"),
        ("(;FF[4]EV[havannah.x]SZ[4];W[A1];B[C3])", "Havannah"),
        ("(;EV[twixt.ch.1]SZ[24];b[lm];r[kk])", "TwixT"),
        ("(;EV[connect6.ch.26.1.1];B[j10];W[j9l11])", "connect6 --moves"),
        ("(;GM[511];B[JJ];W[JH];W[MK])", "Connect6"),
        ("(;GM[4]SZ[19];B[jj];W[jh];W[mk];B[aa];B[ab])", "Connect6"),
        ("(;GM[4]RU[Renju];B[hh])", "Renju"),
        ("(;EV[morelli.ch.1];B[a1])", "`morelli`"),
        ("https://hexworld.org/havannah/#4c1,a1", "`havannah`"),
    ] {
        let refused = Folder::new().pipe(record, "solve -").refuses(name);
        assert!(!refused.err.contains("Hex"), "{refused:?}");
    }
}

#[test]
fn what_is_skipped_is_named() {
    let record = "My game (a draft)\n(;GM[11]SZ[3];B[a1](;W[b2])\n(;W[c3]))\n(;GM[11])";
    let shown = Folder::new().pipe(record, "show -").exits(0);
    shown
        .complains("line 1: skipped `My game (a draft)`")
        .complains("line 3: skipped this variation")
        .complains("line 4: skipped this further game");
    run("show hexworld.org/board/#3,a1,b2").exits(0).complains("skipped `b2`");
}

#[test]
fn rex_is_written_as_rex() {
    let folder = Folder::new();
    folder.run("convert rex:3 --to sgf -o empty.sgf").exits(0);
    assert_eq!(folder.run("solve empty.sgf --json").winner(), "white");
    let review = folder.run("review rex:3 --moves 'b2 a1' -o out.sgf --json").exits(0).json();
    let again = folder.run("review out.sgf --json").exits(0).json();
    assert_has(&again, json!({ "rules": "misere", "moves": review["moves"] }));
    folder.run("review hex:3 --bias 2:1 --moves a1 -o biased.sgf").refuses("cannot hold");
    assert_eq!(folder.files(), ["empty.sgf", "out.sgf"]);
}
