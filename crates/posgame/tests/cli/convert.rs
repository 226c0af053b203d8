use serde_json::json;

use crate::support::{FORK, Folder, assert_has, run};

#[test]
fn every_format_keeps_the_game() {
    let folder = Folder::new();
    let moves = |run: crate::support::Run| run.exits(0).json()["moves"].clone();
    let expected = moves(run("moves progression:3@6 --json"));
    for format in ["sets", "hif", "hgr", "pace", "cnf", "dnf"] {
        let text = run(&format!("convert progression:3@6 --to {format}")).exits(0).out;
        let found = moves(folder.pipe(text, &format!("moves - --json --format {format}")));
        assert_eq!(found, expected, "{format}");
    }
}

#[test]
fn output_can_go_to_a_file() {
    let folder = Folder::new().with("fork.txt", FORK);
    assert_eq!(folder.run("convert fork.txt --to hif -o fork.json").exits(0).out, "");
    assert_eq!(folder.run("solve fork.json --json").json()["move"][0], "hub");
}

#[test]
fn nothing_is_written_under_a_name_that_would_not_open() {
    let folder = Folder::new().with("fork.txt", FORK);
    folder.run("convert fork.txt --to cnf -o fork.sets").refuses("would not open as cnf");
    folder.run("convert fork.txt --to sets -o fork.sets").exits(0);
    folder.run("convert fork.txt --to hgr -o fork.json").exits(0);
    assert_eq!(folder.run("solve fork.json --json").json()["winner"], "maker");
}

#[test]
fn a_position_is_written_as_what_is_left_to_play() {
    let folder = Folder::new();
    let convert = "convert mnk:3,3,3 --owned breaker=b2 --owned maker=a1 --to sets -o left.txt";
    folder.run(convert).exits(0);
    folder.run("show left.txt").says("7 vertices, 4 winning sets").says("{b1 c1}");
}

#[test]
fn a_format_is_required() {
    run("convert mnk:3,3,3").refuses("--to");
}

#[test]
fn a_file_of_sets_opens_with_its_rules_and_needs_no_warning() {
    for game in [
        "tictactoe",
        "rex:3",
        "mnk:3,3,3 --first breaker",
        "tictactoe --moves 'b2 a1 c3'",
        "tictactoe --rules picker-chooser --moves a1/b2",
        "tictactoe --rules misere --moves b2",
        "mnk:4,3,3 --bias 2:3 --moves 'a1 b1 c1' --within 2 --for breaker",
        "tictactoe --rules avoider-enforcer --monotone --moves 'b2 a1'",
        "tictactoe --rules chooser-picker --moves 'a1/b2 a1'",
        "tictactoe --rules picker-painter",
        "tictactoe --rules random-turn --owned maker=b2",
        "tictactoe --rules recycled --tokens 3",
    ] {
        let folder = Folder::new();
        assert_eq!(folder.run(&format!("convert {game} --to sets -o left.txt")).exits(0).err, "");
        let moves = |game: &str| {
            folder.run(&format!("moves {game} --json")).exits(0).json()["moves"].clone()
        };
        assert_eq!(moves("left.txt"), moves(game), "{game}");
    }
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    for (arguments, cause) in [
        ("tictactoe --moves b2 --to hif", "different sets for the two players"),
        ("tictactoe --rules picker-painter --owned red=a1 --to sets", "cannot hold the stones"),
        ("tictactoe --rules misere --to qdimacs", "cannot hold misere games"),
        ("tictactoe --rules chooser-picker --to pg", "cannot hold chooser-picker games"),
        ("mnk:3,3,3 --within 2 --for breaker --to pg", "but not breaker"),
        ("tictactoe --to pg-graph", "joining two sides"),
        ("tictactoe --shortest --to qdimacs", "shortest"),
        ("hex:3 --bias 2:1 --to sgf", "try `--to sets`"),
        ("hex:3 --moves a1 --within 2 --to sgf", "leave out `--within`"),
        ("hex:3 --rules random-turn --to sgf", "cannot hold random-turn games"),
        ("gomoku --rules misere --moves h8 --to sgf", "five in a row as a misere game"),
        ("hex:3 --rules maker-maker --within 3 --for white --to pg", "but not white"),
        ("gomoku --to psq", "not written"),
        ("mnk:100,100,3 --to qdimacs", "the limit is 2000000"),
    ] {
        run(&format!("convert {arguments}")).refuses(cause);
    }
}

#[test]
fn options_override_what_a_file_stores() {
    let file = |game: &str| run(&format!("convert {game} --to sets")).exits(0).out;
    let solved = |file: &str, options: &str| {
        Folder::new().pipe(file, &format!("solve - --json {options}")).exits(0).json()
    };
    let tictactoe = file("tictactoe");
    assert_has(&solved(&tictactoe, ""), json!({ "rules": "maker-maker", "winner": "draw" }));
    assert_eq!(solved(&tictactoe, "--rules maker-breaker")["winner"], "maker");
    let recycled = file("tictactoe --rules recycled --tokens 2");
    assert_eq!(solved(&recycled, "")["winner"], "breaker");
    assert_eq!(solved(&recycled, "--rules maker-breaker")["winner"], "maker");
    let bounded = file("mnk:3,3,3 --first breaker --bias 2:1 --within 1");
    assert_eq!(solved(&bounded, "")["status"], "no-win-within-bound");
    assert_eq!(solved(&bounded, "--bias 3:1")["winner"], "maker");
    assert_eq!(solved(&bounded, "--unbounded --first maker")["winner"], "maker");
    assert!(file("mnk:3,3,3").starts_with("vertices:"));
}

#[test]
fn a_damaged_setup_is_refused_with_its_line() {
    let good = r#"# posgame-setup {"version":1,"rules":"misere","bias":[2,1]}"#;
    for (from, to, cause) in [
        (",1]}", "", "EOF"),
        ("misere", "miser", "no rule set `miser`"),
        ("bias", "bais", "unknown field"),
        ("[2,1]", "[0,1]", "at least one stone"),
        (":1,", ":2,", "reads version 1"),
        (r#""bias":[2,1]"#, r#""rules":"maker-maker""#, "duplicate field"),
        (r#""bias":[2,1]"#, r#""first":"maker""#, "no player `maker`"),
        ("}", &format!("}}\n{good}"), "delete one"),
    ] {
        let file = format!("a b\n{}\nb c\n", good.replace(from, to));
        Folder::new().pipe(file, "solve -").refuses(cause).complains("line 2");
    }
    for (from, to) in [("# ", ""), ("setup", "setpu"), ("}", "},,\r")] {
        let file = format!("{}\na b\nb c\n", good.replace(from, to));
        Folder::new().pipe(file, "show -").exits(0).says("Misère (bias 2:1)");
    }
    let hif = run("convert tictactoe --to hif").exits(0).out;
    Folder::new().pipe(hif.replace("rules", "rule"), "solve -").refuses("unknown field");
    let pg = run("convert mnk:3,3,3 --to pg").exits(0).out;
    Folder::new().pipe(pg.replace(" t9", ""), "solve -").refuses("time points");
}

#[test]
fn no_writer_passes_on_a_control_character() {
    for odd in ['\u{9b}', '\u{7f}', '\u{202e}'] {
        let name = format!("a{odd}b");
        let hif =
            json!({ "incidences": [{ "edge": 0, "node": name }, { "edge": 0, "node": "c" }] });
        let sgf = format!("(;GM[11]SZ[2]PB[{name}];B[a1])");
        let folder = Folder::new().with("odd.json", hif.to_string()).with("odd.sgf", sgf);
        for format in ["hif", "hgr", "pace", "cnf", "dnf", "pg", "qdimacs", "sgf"] {
            let file = if format == "sgf" { "odd.sgf" } else { "odd.json" };
            let written = folder.run(&format!("convert {file} --to {format}")).exits(0).out;
            assert!(!written.contains(odd), "{written:?}");
        }
        let written = folder.run("convert odd.json --to hif").json();
        assert_eq!(written["nodes"][0]["node"], name);
        folder.run("convert odd.json --to sets").refuses("`--to hif`");
    }
}
