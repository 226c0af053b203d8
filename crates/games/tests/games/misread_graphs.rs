//! Graphs as programs and people write them: each reads as its clean file, or is refused.

use posgame_games::{Error, NamedGraph, on_graph};

use crate::assert_says;

/// A triangle with a tail.
const PAW: &str = "0-1 0-2 1-2 2-3";

fn graph(text: &str) -> Result<NamedGraph, Error> {
    NamedGraph::read(text.as_bytes(), "g.txt")
}

/// Its edges, and then the vertices on none.
fn edges(graph: &NamedGraph) -> String {
    let name = |edge: &[u32; 2]| {
        let mut ends = edge.map(|node| graph.nodes[node as usize].as_str());
        ends.sort_unstable();
        ends.join("-")
    };
    let mut edges = Vec::from_iter(graph.edges.iter().map(name));
    edges.sort();
    let is_lone = |(node, _): &(u32, &String)| !graph.edges.iter().any(|edge| edge.contains(node));
    edges.extend((0..).zip(&graph.nodes).filter(is_lone).map(|(_, name)| name.clone()));
    edges.join(" ")
}

/// Each case is a text, its edges, and how many things are named as skipped.
#[track_caller]
fn assert_read(cases: &[(&str, &str, usize)]) {
    let found = |text: &str| graph(text).map(|graph| (edges(&graph), graph.warnings));
    let is_wrong = |&&(text, edges, skipped): &&(&str, &str, usize)| {
        !found(text).is_ok_and(|(found, warnings)| found == edges && warnings.len() == skipped)
    };
    let wrong = Vec::from_iter(
        cases.iter().filter(is_wrong).map(|case| format!("{:?}: {:?}", case.0, found(case.0))),
    );
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn an_edge_may_be_written_in_many_ways() {
    for form in [
        "U V",
        "U,V",
        "U;V;",
        "(U, V)",
        "[U, V],",
        "{U,V}",
        "U-V",
        "U - V",
        "U -- V;",
        "U--V",
        "U–V",
        "U<->V",
        "U V {}",
        "U V {'weight': 4}",
        "(U, V, {'weight': 4, 'tag': 'a, b'})",
        "U V 4.0",
        "U V 7",
        "U-V 4",
        "U.0,V.0",
        "eUV: U V",
        "('U', 'V')",
        "U\tV # one more",
    ] {
        let lines = ["01", "02", "12", "23"]
            .map(|ends| form.replace('U', &ends[..1]).replace('V', &ends[1..]));
        let text = lines.join("\n");
        assert_read(&[
            (&text, PAW, 0),
            (&format!("Small graph\n{text}"), PAW, 1),
            (&format!("4 4\n{text}"), PAW, 1),
        ]);
    }
    assert_read(&[
        ("[(0, 1), (0, 2), (1, 2), (2, 3)]", PAW, 0),
        ("V = {0,1,2,3,4}\nE = {{0,1},{0,2},{1,2},{2,3}}", "0-1 0-2 1-2 2-3 4", 0),
        ("0-1, 0-2, 1-2, 2-3", PAW, 0),
        ("ann-bob\nbob-cid", "ann-bob bob-cid", 0),
        ("Ann Bob\nBob Cid\nJean-Luc", "Ann-Bob Bob-Cid Jean-Luc", 0),
        ("New York,Oslo\nOslo,Paris (France)", "New York-Oslo Oslo-Paris (France)", 0),
        ("0 1\n1 2\n5\nspare", "0-1 1-2 5 spare", 0),
        ("source a\na target\nsource target", "a-source a-target source-target", 0),
        ("# posgame-slide-graph 1\n2 4\n0 1\n2 3\n", "0-1 2-3 2-4", 0),
    ]);
}

#[test]
fn headings_say_which_columns_are_the_ends() {
    assert_read(&[
        ("u,v\n0,1\n0,2\n1,2\n2,3", PAW, 1),
        ("Edge list\n0 1\n1 2\n2 3", "0-1 1-2 2-3", 1),
        ("Line graph\n0 1\n1 2\n2 3", "0-1 1-2 2-3", 1),
        ("# Nodes: 4 Edges: 4\n1. 0 1\n2. 0 2\n3. 1 2\n4. 2 3", PAW, 0),
        ("Person Friend\n0 1\n0 2\n1 2\n2 3", PAW, 1),
        (
            "Source,Target,Type,Weight\n0,1,Undirected,1\n0,2,Undirected,1\n1,2,Undirected,2\n2,3,Undirected,1",
            PAW,
            1,
        ),
        ("weight,target,source\n9,1,0\n9,2,0\n9,2,1\n9,3,2", PAW, 1),
        (",source,target\n0,0,1\n1,0,2\n2,1,2\n3,2,3", PAW, 2),
        (",0,1\n0,0,1\n1,0,2\n2,1,2\n3,2,3", PAW, 2),
        ("id from to\n1 0 1\n2 0 2\n3 1 2\n4 2 3", PAW, 2),
        ("Autumn report,\n,\nsource,target\nann,bob\nbob,cid", "ann-bob bob-cid", 2),
        ("Source;Target;Weight\na;b;0,5\nb;c;1,5", "a-b b-c", 1),
        ("who,whom,since\nann,bob,2019\nbob,cid,2020", "ann-bob bob-cid", 1),
    ]);
}

#[test]
fn adjacency_matrices_and_lists() {
    assert_read(&[
        ("0110\n1010\n1101\n0010", PAW, 0),
        ("Graph 1, order 4.\n0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0", PAW, 1),
        ("4\n[[0. 1. 1. 0.]\n [1. 0. 1. 0.]\n [1. 1. 0. 1.]\n [0. 0. 1. 0.]]", PAW, 1),
        (",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0", "a-b b-c", 0),
        ("0 1 1\n1 0 1\n1 1 0", "0-1 0-2 1-2", 0),
        (
            "\nGraph 1, order 5.\n  0 : 1 2;\n  1 : 0 2;\n  2 : 0 1 3;\n  3 : 2;\n  4 : ;",
            "0-1 0-2 1-2 2-3 4",
            1,
        ),
        ("0:1,2\n1:0\n2:0", "0-1 0-2", 0),
        ("01\n10", "0-1", 0),
        ("0: 1 2\n1: 2\n2: 3\n3:", PAW, 0),
        ("1: 2 3\n2: 1 3\n3: 1 2", "1-2 1-3 2-3", 0),
    ]);
}

#[test]
fn dimacs_and_pace() {
    assert_read(&[
        ("p edge 3 2\nn 1 7\nn 2 7\ne 1 2\ne 2 3", "1-2 2-3", 1),
        ("p edge 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2", "1-2 2-3", 0),
        ("p edge 3 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2", "1-2 2-3", 0),
        ("c PACE\np ds 4 2\n1 2\n2 3", "1-2 2-3 4", 0),
    ]);
}

#[test]
fn only_an_edge_repeated_the_same_way_round_is_parallel() {
    assert_read(&[("0 1\n1 0\n1 2\n2 1", "0-1 1-2", 1), ("0 1\n0 1\n1 2", "0-1 0-1 1-2", 1)]);
    let some_both_ways = || graph("0 1\n1 2\n1 0").unwrap();
    let error = on_graph("connectivity", some_both_ways(), false).unwrap_err();
    assert_says(
        &error.to_string(),
        "g.txt, line 3: this edge is listed both ways, and others are not",
    );
    assert_eq!(on_graph("matching", some_both_ways(), false).unwrap().hypergraph.vertex_count(), 2);
}

#[test]
fn what_may_be_another_graph_is_refused() {
    for (text, line, cause) in [
        ("p edge 4 6\ne 1 2\ne 1 3\ne 1 4", 1, "declares 6 edges, but the file has 3"),
        ("4 6\n0 1\n0 2\n0 3", 1, "declares 6 edges where the file has 3"),
        ("4 4\n2 4\n1 3\n2 4\n1 3", 1, "METIS"),
        ("3 2\n0 1\n1 0\n1 2\n2 1", 1, "may be a header"),
        ("1 2\n2 3\n0 0", 3, "may be a footer"),
        ("3 2\n1 2\n2 3", 1, "may be a header"),
        ("u v\na b\nb c\nc a", 1, "may be a title, heading"),
        ("wer,wen\nann,bob\nbob,cid\ncid,ann", 1, "may be a title, heading"),
        ("von nach\nann bob\nbob cid\ncid ann", 1, "may be a title, heading"),
        ("# Nodes: 4 Edges: 6\n0 1\n0 2", 1, "declares 6 edges, but the file has 2"),
        ("0 1\n0 2\n1", 3, "an edge that is cut short"),
        ("Kante,von,nach\n7,a,b\n8,b,c\n9,c,a", 1, "calls them `source` and `target`"),
        ("1 pp 2\n2 pp 3", 1, "calls them `source` and `target`"),
        ("edge(1,2).\nedge(2,3).", 1, "a bracket stuck to it"),
        ("1. a-b\n2. b-c", 1, "a graph with no edges"),
        ("0 1\n1 2\nGraph 2\n0 1\n0 2", 3, "a second game"),
        ("1 A\n2 B\n#\n1 2", 1, "Trivial Graph Format"),
        ("011\n001\n110", 1, "may be directed"),
        ("0110\n1010\n1101", 1, "is square"),
        ("0 2 3\n2 0 1\n3 1 0", 1, "weighted adjacency matrix"),
        ("0: 1 2\n1: 0 2", 1, "not the other way round"),
        ("0 1 2 3\n1 2\n2\n3", 1, "write `0: 1 2`"),
        ("1 2 3\n1 4 5\n3 4 6", 1, "a winning set"),
        ("0 5 6\n1 5 7\n2 6 4", 1, "a numbered edge"),
        ("0 -> 1\n1 -> 2", 1, "is directed"),
        ("0-1 0-2\n1-2 2-3", 1, "two edges, or one"),
        ("(0, 0) (0, 1) {}\n(0, 0) (1, 0) {}", 1, "an edge or a vertex"),
        ("ann bob\nAnn cid", 2, "one vertex or two"),
        ("0,1\n1,#N/A", 2, "a spreadsheet's error"),
        ("about 0,1\n0,2", 1, "a number with a remark"),
        ("0,1\n1,NaN", 2, "a damaged or empty cell"),
        ("Graph 1, order 2.\n01\n10\nGraph 2, order 2.", 4, "a second"),
        ("&DI?AO?", 1, "digraph6"),
        ("graph [\n  node [\n    id 0\n  ]\n]", 1, "GML"),
        ("graph {\n0 -- 1\n}", 1, "DOT"),
        ("<graphml>\n</graphml>", 1, "GraphML"),
        ("p hs 3 1\n1 2", 1, "a hypergraph"),
        ("posgame-certificate 1\nrules maker-breaker", 1, "a certificate"),
    ] {
        let error = graph(text).map(|graph| edges(&graph)).expect_err(text);
        assert_eq!(
            (error.origin.as_deref(), error.line),
            (Some("g.txt"), Some(line)),
            "{text}: {error}"
        );
        assert_says(&error.cause, cause);
    }
}

#[test]
fn garbled_text_is_read_or_refused_without_a_panic() {
    const PIECES: &str = "0|1|2|3|10|a|b|e1|ann|Game|source|target|id|the|NaN|é|碁|vertices:|rows: sets|first:|Points|p edge |\
        \n|\n|\n|\n| | | | |,|,|;|\t|:|: |=|-|--|..|.|#|%|\"|'|(|)|[|]|{|}|1.0|BlockDesign(";
    let (mut rng, pieces) = (fastrand::Rng::with_seed(5), Vec::from_iter(PIECES.split('|')));
    let mut read = [0; 2];
    for _ in 0..100_000 {
        let text =
            String::from_iter((0..rng.usize(1..14)).map(|_| pieces[rng.usize(..pieces.len())]));
        read[0] += usize::from(graph(&text).is_ok());
        read[1] += usize::from(crate::open("f.csv", &text).is_ok());
    }
    assert!(read.iter().all(|count| (1000..99_000).contains(count)), "{read:?}");
}
