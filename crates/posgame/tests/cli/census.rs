use std::io::{BufRead, BufReader, Write};
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Folder, Run, assert_has};

fn nauty(command: &str) -> String {
    let mut words = command.split(' ');
    let program = format!("nauty-{}", words.next().unwrap());
    String::from_utf8(Command::new(program).arg("-q").args(words).output().unwrap().stdout).unwrap()
}

fn census(input: &str, arguments: &str) -> Run {
    Folder::new().with("in", input).run(&format!("census {arguments} in"))
}

fn rows(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn domination_has_its_known_totals() {
    for (nodes, counts) in [(4, &[5, 1][..]), (5, &[14, 7]), (6, &[97, 14, 1]), (7, &[694, 156, 3])]
    {
        let totals = census(&nauty(&format!("geng -c {nodes}")), "domination --totals --json");
        let winners = [["dominator"; 2], ["dominator", "staller"], ["staller"; 2]];
        let patterns = counts.iter().zip(winners).map(|(count, [first, second])| {
            json!({ "winners": { "dominator": first, "staller": second }, "count": count })
        });
        let expected = json!({ "patterns": Vec::from_iter(patterns), "unknown": 0, "bad": 0 });
        assert_has(&totals.exits(0).json(), expected);
    }
}

#[test]
fn rows_keep_their_order_and_agree_with_the_full_engine() {
    for (family, nodes) in
        [("domination", 8), ("clique:3", 6), ("matching", 6), ("min-degree:1", 6)]
    {
        let graphs = nauty(&format!("geng {nodes}"));
        let fast = census(&graphs, &format!("{family} --json --threads 3")).exits(0);
        let full = census(&graphs, &format!("{family} --json --without small,duality")).exits(0);
        assert!(fast.out == full.out, "{family}");
        assert!(rows(&fast).iter().map(|row| &row["graph"]).eq(graphs.lines()));
    }
}

#[test]
fn the_readmes_counterexamples_are_certified() {
    let folder = Folder::new();
    let arguments = "census domination --expect dominator --proofs found --json";
    let kept = rows(&folder.pipe(nauty("geng -c -d2 7"), arguments).exits(0).complains("507 read"));
    assert_eq!(kept.len(), 8);
    for row in kept {
        let (line, graph) = (&row["line"], row["graph"].as_str().unwrap());
        let check =
            format!("check found/line{line}-staller.cert 'domination@g6={graph}' --first staller");
        assert_eq!(folder.run(&format!("{check} --json")).winner(), "staller");
    }
}

#[test]
fn a_bad_line_is_numbered_and_keeps_its_row() {
    let run = census(
        "\u{feff}>>graph6<<Bw\r\nnot a graph\r\n:Bc\r\n",
        "domination --json --expect staller",
    );
    let run = run.exits(2).complains("line 2:").complains("3 read: 2 solved, 0 unknown, 1 bad");
    assert_eq!(Vec::from_iter(rows(&run).iter().map(|row| row["line"].clone())), [1, 2, 3]);
    assert!(rows(&run)[1]["error"].is_string());
    census("Bw\n=1+1\n", "domination --csv")
        .exits(2)
        .says("Bw,dominator,dominator,1")
        .says("'=1+1");
    census("Bw\n", "dominaton").refuses("domination");
}

#[test]
fn a_graph_past_its_limit_is_unknown_and_the_rest_go_on() {
    let graphs = [nauty("geng 11 55:55"), nauty("geng 4 6:6")].concat();
    let run = census(&graphs, "clique:4 --json --time-per-graph 100ms").exits(3);
    assert_eq!(rows(&run)[0]["winners"]["breaker"], Value::Null);
    assert_eq!(rows(&run)[1]["winners"]["maker"], "breaker");
}

#[test]
fn hypergraphs_are_kept_where_rules_or_criteria_disagree() {
    let stream = nauty("genbg -d0:2 5 4");
    let totals = census(&stream, "sets --vertices 5 --disagree chooser-picker --totals --json");
    assert_has(&totals.exits(0).json(), json!({ "read": 436, "kept": 2 }));
    // A criterion is a theorem, so it can never disagree with its own rules.
    let totals = census(&stream, "sets --vertices 5 --disagree erdos-selfridge --totals --json");
    assert_eq!(totals.exits(0).json()["kept"], 0);
    let run = census("[[1,2],[1,3]]\n[[\"a\",\"b\"]]\n", "sets --json --expect breaker").exits(0);
    assert_eq!(run.json()["winners"], json!({ "maker": "maker", "breaker": "breaker" }));
}

#[test]
fn rows_come_while_the_input_is_open_and_a_closed_pipe_ends_it_quietly() {
    let mut child =
        Folder::new().command("census domination --json").current_dir(".").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"Bw\n").unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.contains("dominator"));
    while input.write_all("Bw\n".repeat(1000).as_bytes()).is_ok() {}
    assert_eq!(Run::of(child).exits(0).err, "");
}

#[test]
fn lengths_are_found_and_the_extremal_graphs_kept() {
    let folder = Folder::new();
    let rows = |options: &str| {
        let found =
            folder.pipe("CF\nCU\nCV\nC]\nC^\nC~\n", &format!("census domination {options} --json"));
        let rows = found.exits(0).out;
        Vec::from_iter(rows.lines().map(|row| serde_json::from_str::<Value>(row).unwrap()))
    };
    for (row, bounded) in rows("--shortest").iter().zip(rows("--within 1")) {
        for first in ["dominator", "staller"] {
            let game = format!(
                "'domination@g6={}' --first {first} --json",
                row["graph"].as_str().unwrap()
            );
            assert_eq!(
                row["lengths"][first],
                folder.run(&format!("solve {game} --shortest")).json()["length"]
            );
            let wins_at_once = row["winners"][first] == "dominator" && row["lengths"][first] == 1;
            assert_eq!(bounded["winners"][first] == "dominator", wins_at_once);
        }
    }
    // The path and the cycle have no node that is next to all others. Staller wins only on the star.
    let kept = rows("--shortest --extremal max");
    assert_eq!(Vec::from_iter(kept.iter().map(|row| &row["graph"])), ["CF", "CU", "CV", "C]"]);
}
