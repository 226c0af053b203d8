use crate::support::{FORK, Folder, run};

#[test]
fn mistyped_names_get_suggestions() {
    let folder = Folder::new().with("fork.txt", FORK);
    for (arguments, meant) in [
        ("solve mkn:3,3,3", "mnk:3,3,3"),
        ("solve frok.txt", "fork.txt"),
        ("solve fork.txt --first braker", "breaker"),
        ("solve fork.txt --owned makr=hub", "maker"),
        ("solve fork.txt --moves rigth", "right"),
        ("solve fork.txt --without dead,pairng", "pairing"),
        ("solve fork.txt --rules maker-braker", "maker-breaker"),
        ("solve fork.txt --format set", "sets"),
        ("convert fork.txt --to hiff", "hif"),
        ("check frok.txt", "fork.txt"),
    ] {
        folder.run(arguments).refuses(&format!("did you mean `{meant}`?"));
    }
    folder.run("slove fork.txt").refuses("solve");
}

#[test]
fn illegal_positions_name_the_option_and_the_cause() {
    for (options, message) in [
        ("--moves 'a1 a1'", "--moves: `a1` cannot be taken: Maker owns it already"),
        ("--owned maker=a1 --owned breaker=a1", "--owned: `a1` cannot be taken"),
        ("--moves 'a1 a2 b1 b2 c1 c2'", "`c2` cannot be taken: Maker has won already"),
        ("--moves d4", "there is no vertex `d4`"),
        ("--owned a1,a2", "maker=a1,b2"),
    ] {
        run(&format!("solve mnk:3,3,3 {options}")).refuses(message);
    }
}

#[test]
fn bad_options_are_usage_errors() {
    for (options, message) in [
        ("--threads 0", "--threads"),
        ("--memory 4000", "with a unit"),
        ("--time-limit soon", "such as 500ms"),
        ("--rules chess", "maker-breaker"),
        ("--format hif", "is a spec"),
    ] {
        run(&format!("solve mnk:3,3,3 {options}")).refuses(message);
    }
    run("solve").refuses("GAME");
}

#[test]
fn a_bad_file_gets_its_name_and_line() {
    let folder = Folder::new().with("bad.hgr", "2 3\n1 2\n1 7\n");
    folder.run("solve bad.hgr").refuses("bad.hgr, line 3");
    folder.pipe("a b\n\"c d\n", "solve -").refuses("standard input, line 2");
    folder.run("solve .").refuses("cannot read");
    folder.run("solve missing.txt").refuses("missing.txt");
}

#[test]
fn a_skipped_line_is_named_on_standard_error_and_in_json() {
    let folder = Folder::new()
        .with("pairs.txt", "Pairs\n1 2\n3 4\n")
        .with("edges.csv", "u,v\n0,1\n1,2\n")
        .with("points.csv", "y,x\n0,0\n0,1\n1,0\n");
    assert_eq!(folder.run("solve pairs.txt --json").winner(), "breaker");
    for (command, file) in [
        ("solve ", "pairs.txt"),
        ("moves ", "pairs.txt"),
        ("explain ", "pairs.txt"),
        ("colour ", "pairs.txt"),
        ("pairing find ", "pairs.txt"),
        ("threshold ", "pairs.txt"),
        ("simulate ", "pairs.txt"),
        ("solve connectivity@", "edges.csv"),
        ("degree ", "edges.csv"),
        ("solve congruent:triangle@", "points.csv"),
    ] {
        let run =
            folder.run(&format!("{command}{file} --json")).complains(" is skipped as a title");
        let warning = run.json()["warnings"][0].as_str().expect(command).to_owned();
        assert!(warning.starts_with(&format!("{file}, line 1: ")), "{command}: {warning}");
    }
}

#[test]
fn posgames_other_files_never_open_as_games() {
    let folder = Folder::new();
    folder.run("solve strip:8 --proof p.cert --checkpoint saved").exits(0);
    folder.run("solve mnk:4,4,4 --proof p.gz").exits(0);
    for command in
        ["solve", "show", "moves", "convert --to hif", "check p.cert", "solve --format sets"]
    {
        folder.run(&format!("{command} p.cert")).refuses("this is a certificate");
        folder.run(&format!("{command} p.gz")).refuses("this is a certificate");
        folder.run(&format!("{command} saved")).refuses("this is a checkpoint");
    }
    folder.run("solve domination@p.cert").refuses("this is a certificate");
}

#[test]
fn a_census_does_not_guess_at_bytes() {
    let folder = Folder::new().with("sets.jsonl", b"[[\"\xe9\",1],[\"\xe8\",2]]\n");
    let run = folder.run("census sets sets.jsonl");
    assert!((run.out + &run.err).contains("not UTF-8"));
}

#[test]
fn huge_games_are_refused_at_once() {
    run("solve hj:50,50").refuses("1000000");
    Folder::new().with("huge.hgr", "1 1000000000000\n1\n").run("solve huge.hgr").refuses("1000000");
}

#[test]
#[cfg(unix)]
fn a_spec_wins_over_a_file_of_its_name() {
    let folder = Folder::new().with("mnk:4,4,4", FORK).with("strip", FORK);
    assert_eq!(folder.run("solve mnk:4,4,4 --json").winner(), "breaker");
    assert_eq!(folder.run("solve ./mnk:4,4,4 --json").winner(), "maker");
    // Not a valid spec, so it is the file.
    assert_eq!(folder.run("solve strip --json").winner(), "maker");
}

#[test]
fn the_format_option_overrides_the_extension() {
    let folder = Folder::new().with("two.hgr", "1 2\n1 2\n2 3\n");
    assert_eq!(folder.run("solve two.hgr --format sets --json").winner(), "maker");
    assert_eq!(folder.pipe("1 2\n1 2\n", "solve - --format hgr --json").winner(), "breaker");
}

#[test]
fn names_never_reach_the_terminal_as_control_sequences() {
    let hub = r"\u001b[2J\u009b\u202e";
    let member = |edge, node| format!(r#"{{"edge":{edge},"node":"{node}"}}"#);
    let members = [member(1, hub), member(1, "a"), member(2, hub), member(2, "b")].join(",");
    let folder = Folder::new().with("odd.json", format!(r#"{{"incidences":[{members}]}}"#));
    for command in ["solve", "solve --json", "moves", "show", "show -o -", "solve --moves zzz"] {
        let run = folder.run(&format!("{command} odd.json"));
        let shown = run.out + &run.err;
        assert!(shown.contains("[2J"), "{command}: {shown}");
        assert!(!shown.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{command}: {shown:?}");
    }
    assert_eq!(folder.run("solve odd.json --json").json()["move"][0], "\u{1b}[2J\u{9b}\u{202e}");
}
