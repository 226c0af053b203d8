use serde_json::{Value, json};

use crate::support::{Folder, assert_has, run};

const HEX: &str = "pairing count row:7@hex-plane";
const ROOK: &str = "row:5,dirs=2@plane";

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_count_says_what_it_counted() {
    run(HEX).exits(0).says("period (6,0) (0,6): 4,224 labelled, in 16 classes").says("432 symm");
    let report = run(&format!("{HEX} --group d3 --graph --json")).exits(0).json();
    assert_has(&report, json!({ "status": "counted", "labelled": 4224, "classes": 26 }));
    assert_has(&report["graph"], json!({ "components": [26] }));
    run("pairing count row:8@plane --graph").exits(0).says("in 0 classes").says("other periods");
}

#[test]
fn a_period_has_several_spellings() {
    for period in ["8", "8x8", "8:0/0:8", "-8,0/8,8", "'(8,0) (0,8)'", "[[8,0],[0,8]]"] {
        let report = run(&format!("pairing count {ROOK} --json --period {period}")).exits(0).json();
        assert_has(&report, json!({ "period": [[8, 0], [0, 8]], "classes": 2 }));
    }
}

#[test]
fn bench_counts_nine_in_a_row_with_its_graph() {
    let report = run("bench /count --threads 2 --proof --json").exits(0).json();
    assert_has(&report["cases"][0], json!({ "classes": 194_543 }));
    assert_has(&report["cases"][0]["graph"], json!({ "edges": 532_107 }));
}

#[test]
fn exports_hold_every_class_and_every_edge() {
    let folder = Folder::new();
    let options = "--export p.jsonl --export-graph g.txt --json";
    let report = folder.run(&format!("{HEX} {options}")).exits(0).json();
    let pairings = objects(&folder.read("p.jsonl"));
    assert_eq!(pairings.iter().map(|one| one["labelled"].as_u64().unwrap()).sum::<u64>(), 4224);
    assert_has(&pairings[15], json!({ "version": 1, "class": 15, "period": [[6, 0], [0, 6]] }));
    assert_eq!(report["graph"]["edges"], folder.read("g.txt").lines().count() - 1);

    folder.run(&format!("{HEX} --export-graph g.graphml")).exits(0);
    let text = folder.read("g.graphml");
    let document = roxmltree::Document::parse(&text).unwrap();
    let count = |tag| document.descendants().filter(|node| node.tag_name().name() == tag).count();
    assert_eq!((count("node"), &json!(count("edge"))), (16, &report["graph"]["edges"]));

    let alone = run("pairing count row:3,dirs=1@plane --period 2x1 --export-graph -").exits(0);
    assert_eq!(alone.out, "# posgame-slide-graph 1\n0\n");
}

#[test]
fn derived_pairings_name_their_source_and_cycles() {
    let folder = Folder::new();
    let report = folder.run("pairing count row:5,dirs=1:0/1:4@plane --export-derived d --json");
    let derived = objects(&folder.read("d"));
    assert_eq!(report.exits(0).json()["derived"]["classes"], derived.len());
    assert!(derived[0]["source"].is_u64() && derived[0]["cycles"][0].is_array());
    run(&format!("{HEX} --derived")).exits(0).says("no new pairing");
}

#[test]
fn representatives_are_isomorphic_only_to_themselves() {
    let export = run(&format!("pairing count {ROOK} --export -")).exits(0).out;
    let [first, second] = export.lines().collect::<Vec<_>>()[..] else { panic!("{export}") };
    let mut turned = objects(first).remove(0);
    for cell in
        turned["pairs"].as_array_mut().unwrap().iter_mut().flat_map(|p| p.as_array_mut().unwrap())
    {
        *cell = json!([5.0 - cell[1].as_f64().unwrap(), cell[0]]);
    }
    let folder = Folder::new().with("a", first).with("b", second);
    let compare = format!("pairing isomorphic {ROOK} a");
    folder.run(&format!("{compare} b")).exits(0).says("Not isomorphic");
    let alike = folder.pipe(format!("{turned:#}"), &format!("{compare} - --json")).exits(0);
    assert_eq!((&alike.json()["isomorphic"], &alike.err[..]), (&json!(true), ""));
    folder.run("pairing isomorphic row:9@plane a a").says("Isomorphic").complains("holds no pair");
}

#[test]
fn a_bad_pairing_is_refused_with_its_place() {
    let object = |pairs| format!(r#"{{"period": [[4,0],[0,4]], "pairs": {pairs}}}"#);
    for (text, cause) in [
        (String::new(), "a: expected a JSON object"),
        (object("null"), "`pairs` is missing"),
        (object("[[[0,0],[0.5,0]]]"), "0.5 is not a whole number at line 1 column"),
        (object("[[[0,0]]]"), "pair 1 must have two cells"),
        (object("[[[0,0],[1,0,0]]]"), "a: pair 1: (1,0,0) is not a cell"),
        (object("[[[0,0],[4,0]]]"), "a period apart"),
        (object("[[[0,0],[1,0]], [[4,0],[4,1]]]"), "pair 2: (4,0) has another partner in pair 1"),
        (format!("{0}\n{0}", object("[]")), "more follows"),
        (object(r#"[], "version": 2"#), "version 2"),
        (r#"{"period": [[4,0]], "pairs": []}"#.into(), "`period`: the periods do not span"),
    ] {
        Folder::new().with("a", text).run(&format!("pairing isomorphic {ROOK} a a")).refuses(cause);
    }
}

#[test]
fn what_cannot_be_counted_is_refused() {
    for (arguments, cause) in [
        ("mnk:5,5,4", "the board is finite"),
        ("polyomino:snaky@plane", "only for rows"),
        ("row:9@plane --period 0", "expected a side"),
        ("row:9@plane --period 8x8x8", "3 sides"),
        ("row:9@plane --period 1:1/2:2", "do not span"),
        ("row:9@plane --period 1000", "the limit is"),
        ("row:12@plane", "too many to count"),
        ("row:9@plane --group d3", "not among the symmetries"),
        ("row:9@plane --group big", "a group is"),
        ("row:9@plane --export a --export-graph ./a", "two outputs"),
        ("row:7,dirs=2@plane --period 5 --graph", "slides need"),
        ("row:7,dirs=2@plane --period 5 --derived", "alternating cycles need"),
    ] {
        run(&format!("pairing count {arguments}")).refuses(cause);
    }
}

#[test]
fn a_limit_leaves_the_count_unknown_and_writes_nothing() {
    let folder = Folder::new();
    for (option, limit) in [("--time-limit 50ms", "time"), ("--memory 1M", "memory")] {
        let arguments =
            format!("pairing count row:9@plane --group none --export p --json {option}");
        let report = folder.run(&arguments).exits(3).json();
        assert_has(&report, json!({ "status": "unknown", "limit": limit, "classes": null }));
    }
    assert!(folder.files().is_empty());
}

#[test]
fn the_manuals_name_every_option() {
    let manuals = [
        include_str!("../../../../docs/counting.md"),
        include_str!("../../../../docs/commands.md"),
    ];
    for command in ["count", "isomorphic"] {
        let help = run(&format!("pairing {command} --help")).exits(0).out;
        let words = help.split(|c: char| !c.is_ascii_lowercase() && c != '-');
        for option in words.filter(|word| word.starts_with("--")) {
            assert!(manuals.iter().any(|manual| manual.contains(option)), "{option}");
        }
    }
}
