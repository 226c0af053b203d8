use std::fs;

use serde_json::json;

use crate::support::{FORK, Folder, assert_has};

/// A folder with `p.cert`, a certificate of this game.
fn certified(game: &str) -> Folder {
    let folder = Folder::new().with("fork.txt", FORK);
    folder.run(&format!("solve {game} --proof p.cert")).exits(0);
    folder
}

/// The same folder, with the first `old` in the certificate replaced.
fn forged(folder: Folder, old: &str, new: &str) -> Folder {
    let text = folder.read("p.cert");
    assert!(text.contains(old), "no {old:?} in {text}");
    folder.with("p.cert", text.replacen(old, new, 1))
}

#[test]
fn a_certificate_is_verified_and_its_statement_printed() {
    let folder = certified("mnk:3,3,3 --first breaker");
    let plain = folder.run("check p.cert").exits(0).says("Verified: Breaker wins");
    let answer = folder.run("check p.cert --json").exits(0).json();
    assert_has(&answer, json!({ "valid": true, "winner": "breaker", "to_move": "breaker" }));
    assert_eq!(plain.out, format!("Verified: {}\n", answer["statement"].as_str().unwrap()));
    plain.says("Breaker moves next").says("That is the board of mnk:3,3,3.");
}

#[test]
fn compressed_certificates_are_written_and_read() {
    let folder = Folder::new();
    folder.run("solve mnk:3,3,3 --proof p.cert.gz").exits(0);
    let packed = fs::read(folder.path("p.cert.gz")).unwrap();
    assert_eq!(packed[..2], [0x1f, 0x8b]);
    assert_eq!(folder.run("check p.cert.gz --json").winner(), "maker");
    assert_eq!(folder.pipe(&packed, "check - --json").winner(), "maker");
    assert_ne!(folder.pipe(&packed[..packed.len() - 4], "check -").code, Some(0));
}

#[test]
fn a_false_or_incomplete_certificate_is_rejected() {
    let folder = forged(certified("mnk:3,3,3"), "winner maker", "winner breaker");
    folder.run("check p.cert").exits(1).says("Rejected: p.cert: line ");
    let expected =
        json!({ "valid": false, "status": "rejected", "winner": null, "statement": null });
    assert_has(&folder.run("check p.cert --json").exits(1).json(), expected);

    let text = certified("mnk:3,3,3").read("p.cert");
    folder.pipe(&text[..text.rfind("end").unwrap()], "check -").exits(1);
}

#[test]
fn a_name_that_generates_another_board_is_rejected() {
    for name in ["mnk:3,3,2", "mnk:4,3,3", "row:3,dirs=2@3x3", "hj:3,2"] {
        let folder = forged(certified("mnk:3,3,3"), "mnk:3,3,3", name);
        folder.run("check p.cert").exits(1).says("misnames its game");
    }
}

#[test]
fn a_name_that_is_no_spec_is_neither_opened_nor_repeated() {
    for name in ["fork.txt", "hj:50,50", "the-open-problem"] {
        let folder = forged(certified("mnk:3,3,3"), "mnk:3,3,3", name);
        let run = folder.run("check p.cert --json").exits(0).complains("is ignored");
        assert!(!run.out.contains(name));
        assert_has(&run.json(), json!({ "game": null }));
    }
}

#[test]
fn a_certificate_must_be_about_the_position_given() {
    let folder = certified("mnk:3,3,3 --moves 'b2 a1'");
    let check = |game: &str| folder.run(&format!("check p.cert {game}"));
    check("mnk:3,3,3 --moves 'b2 a1'").exits(0);
    check("row:3@3x3 --owned breaker=a1 --owned maker=b2").exits(0);
    check("mnk:3,3,3").exits(1).says("it has `a1` as Breaker's, not free");
    check("mnk:3,3,3 --moves 'a1 b2'").exits(1).says("it has `a1` as Breaker's, not Maker's");
    check("mnk:3,3,3 --first breaker --moves 'a1 b2'").exits(1).says("Maker to move, not Breaker");
    check("mnk:4,3,3 --moves 'b2 a1'").exits(1).says("lacks the vertex `d1`");
}

#[test]
fn boards_are_compared_by_names_and_not_by_order() {
    let folder = certified("fork.txt");
    assert!(!folder.run("check p.cert").exits(0).out.contains("fork.txt"));
    folder.run("check p.cert fork.txt").exits(0).says("That is the board of fork.txt.");
    let check = |sets: &str| folder.pipe(sets, "check p.cert -");
    check("right hub\nleft hub\nhub left\n").exits(0);
    check("hub left\nleft right\n").exits(1).says("has no winning set {hub right}");
    check("hub left\nhub right\nleft right\n").exits(1).says("lacks the winning set {left right}");
    check("hub left\nhub right\nvertices: idle\n").exits(1).says("lacks the vertex `idle`");
    check("hub left\n").exits(1).says("has no vertex `right`");
}

#[test]
fn what_cannot_be_checked_is_bad_input() {
    let folder = certified("mnk:3,3,3");
    folder.run("check fork.txt").refuses("fork.txt: line 1");
    folder.run("check absent").refuses("cannot read absent");
    folder.run("check p.cert --first breaker").refuses("GAME");
    folder.run("check - -").refuses("both be standard input");
}

#[test]
fn too_little_memory_is_no_rejection() {
    let answer = certified("mnk:3,3,3").run("check p.cert --memory 10B --json").exits(3).json();
    assert_has(&answer, json!({ "valid": false, "status": "unknown", "limit": "memory" }));
}

#[test]
fn a_certificate_must_have_the_rules_and_turns_given() {
    let folder = certified("tictactoe --bias 2:1 --opening 1");
    let check = |options: &str| folder.run(&format!("check p.cert tictactoe {options}"));
    check("--bias 2:1 --opening 1,1,2").exits(0);
    check("--bias 2:1 --opening 1 --rules misere")
        .exits(1)
        .says("rules are maker-maker, not misere");
    check("--bias 1:2 --opening 1").exits(1).says("its bias is 2:1, not 1:2");
    check("--bias 2:1").exits(1).says("its turn 1 has 1 stone, not 2");

    for (proved, given, difference) in [
        ("avoider-enforcer --monotone", "avoider-enforcer", "monotone, not strict"),
        ("recycled --tokens 2", "recycled --tokens 3", "tokens is 2, not 3"),
        ("picker-chooser --moves a1/b2", "picker-chooser", "{a1 b2} on offer, not nothing"),
        ("picker-painter --owned red=a1", "picker-painter --owned blue=a1", "Red's, not Blue's"),
    ] {
        let folder = certified(&format!("tictactoe --rules {proved}"));
        folder.run(&format!("check p.cert tictactoe --rules {proved}")).exits(0);
        folder.run(&format!("check p.cert tictactoe --rules {given}")).exits(1).says(difference);
    }
}

#[test]
fn a_certificate_must_have_both_players_sets() {
    let folder = Folder::new().with("two.txt", "first: a b\nsecond: b c\nsecond: a c\n");
    folder.run("solve two.txt --proof p.cert").exits(0);
    let check = |sets: &str| folder.pipe(sets, "check p.cert - --rules maker-maker");
    check("second:\nc a\nc b\nfirst:\nb a\n").exits(0);
    check("first: a b\nsecond: b c\n").exits(1).says("for Second, ").says("no winning set {a c}");
    check("vertices: c\na b\n").exits(1).says("for Second, ");
}

#[test]
fn a_certificate_must_answer_the_question_given() {
    let cases = ["", "--shortest", "--within 3", "--within 4", "--within 4 --for breaker"];
    for proved in cases {
        let folder = certified(&format!("mnk:3,3,3 {proved}"));
        for given in cases {
            let check = folder.run(&format!("check p.cert mnk:3,3,3 {given}"));
            // Maker's win also shows that Breaker has none in time.
            let implied = [("--shortest", ""), ("", "--within 4 --for breaker")];
            if proved == given || implied.contains(&(proved, given)) {
                check.exits(0);
            } else {
                check.exits(1).says("it settles ");
            }
        }
    }
    let answer = certified("mnk:3,3,3 --within 3").run("check p.cert --json").exits(0).json();
    assert_has(&answer, json!({ "valid": true, "winner": null, "within": 3, "for": "maker" }));
    certified("tictactoe --shortest").run("check p.cert tictactoe --shortest").exits(0);
}

#[test]
fn the_conformance_set_is_judged_as_its_folders_say() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../../conformance");
    let pages = std::fs::read_dir(root).unwrap().map(|page| page.unwrap().path());
    let folders = pages.flat_map(|page| [(page.join("valid"), 0), (page.join("invalid"), 1)]);
    for (folder, code) in folders {
        let files =
            Vec::from_iter(std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()));
        assert!(!files.is_empty());
        for path in files {
            let run = Folder::new().pipe(std::fs::read(&path).unwrap(), "check -");
            assert_eq!(run.code, Some(code), "{}: {run:?}", path.display());
        }
    }
}

#[test]
fn the_statement_lists_what_is_taken_on_trust() {
    for (game, theorems) in [("hex:4", &["Hex theorem"][..]), ("mnk:4,4,3", &[])] {
        let answer = certified(game).run("check p.cert --json").exits(0).json();
        let (statement, trusted) =
            (answer["statement"].as_str().unwrap(), answer["trusted"].to_string());
        assert_eq!(statement.contains("Taken on trust"), !theorems.is_empty(), "{statement}");
        assert!(theorems.iter().all(|name| statement.contains(name) && trusted.contains(name)));
    }
}
