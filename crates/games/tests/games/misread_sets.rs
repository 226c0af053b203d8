//! Lists of sets with something else in them: each reads as its clean file, or is refused.

use fastrand::Rng;
use posgame_games::{Export, Format, read, write};
use posgame_model::{Game, Hypergraph, Rules};

use crate::{assert_refused, open, summary};

const FORK: &str = "1 2 3: 1 2 | 1 3";
const NAMED: &str = "ann bob cid: ann bob | ann cid";
const CELLS: &str = "a1 b1 a2: a1 b1 | a1 a2";

/// Each case is a text, its sets, and the lines that are named as skipped.
#[track_caller]
fn assert_read(name: &str, cases: &[(&str, &str, &[usize])]) {
    let mut wrong = Vec::new();
    for &(text, expected, skipped) in cases {
        let found = open(name, text).map(|board| (summary(&board.hypergraph), board.warnings));
        let names_lines = |warnings: &[String]| {
            let names = |(warning, line): (&String, &usize)| {
                warning.starts_with(&format!("{name}, line {line}: "))
                    && warning.contains("skipped")
            };
            warnings.len() == skipped.len() && warnings.iter().zip(skipped).all(names)
        };
        if !found.as_ref().is_ok_and(|(sets, warnings)| sets == expected && names_lines(warnings)) {
            wrong.push(format!("{text:?}: {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn titles_headings_and_footers_are_skipped_and_named() {
    assert_read(
        "f.txt",
        &[
            ("Pairs\n1 2\n1 3", FORK, &[1]),
            ("Sets:\n1 2\n1 3", FORK, &[1]),
            ("Incidence structure with 3 points and 2 blocks\n[[1, 2], [1, 3]]", FORK, &[1]),
            ("Game 1\n1 2\n1 3", FORK, &[1]),
            ("Fano plane\n==========\n1 2\n1 3", FORK, &[1, 2]),
            ("Fano plane\nLines of the Fano plane\n1 2\n1 3", FORK, &[1, 2]),
            ("The plane PG(2,2)\n1 2\n1 3", FORK, &[1]),
            ("Table 1: Winning sets\n1 2\n1 3\nTotal: 2", FORK, &[1, 4]),
            ("Date: 2024-03-01\nn = 3\n1 2\n1 3", FORK, &[1, 2]),
            ("1 2\n1 3\nend", FORK, &[3]),
            ("1 2\n1 3\n(2 rows)", FORK, &[3]),
            ("Rows\n1 2\nColumns\n1 3", FORK, &[1, 3]),
            ("Group 1\n1 2\nGroup 2\n1 3", FORK, &[1, 3]),
            ("% a fork\n1 2 // one\n1 3", FORK, &[1, 2]),
            ("A fork\n[[1, 2],\n [1, 3]]\nEnd of list", FORK, &[1, 4]),
            (
                "Pairs\nnode1 node2\nnode3 node4",
                "node1 node2 node3 node4: node1 node2 | node3 node4",
                &[1],
            ),
            ("Tic tac toe\na1 b1\na1 a2", CELLS, &[1]),
            ("pairs\nann bob\nann cid", NAMED, &[1]),
            ("Winning sets\nann bob\nann cid", NAMED, &[1]),
            ("Points:\n1\n2\n3\nLines:\n1 2\n1 3", FORK, &[1, 5]),
        ],
    );
    assert_read(
        "f.csv",
        &[
            ("v1,v2\n1,2\n1,3", FORK, &[1]),
            ("\"V1\",\"V2\"\n1,2\n1,3", FORK, &[1]),
            ("Vertex 1,Vertex 2\n1,2\n1,3", FORK, &[1]),
            ("first,second\na1,b1\na1,a2", CELLS, &[1]),
            ("Autumn report,\n,\nmember1,member2\nann,bob\nann,cid", NAMED, &[1, 3]),
            ("0,1\nann,bob\nann,cid", NAMED, &[1]),
            ("sep=;\n1;2\n1;3", FORK, &[1]),
        ],
    );
}

#[test]
fn row_numbers_labels_and_other_columns_are_no_vertices() {
    assert_read(
        "f.csv",
        &[
            (",0,1\n0,1,2\n1,1,3", FORK, &[1, 2]),
            (",0,1\n4,ann,bob\n7,ann,cid", NAMED, &[1, 2]),
            ("\"\",\"V1\",\"V2\"\n\"1\",1,2\n\"2\",1,3", FORK, &[1, 2]),
            ("   0  1\n0  1  2\n1  1  3", FORK, &[1, 2]),
            ("Unnamed: 0,0,1\n0,1,2\n1,1,3", FORK, &[1, 1]),
            ("name,v1,v2\ntop,1,2\nlow,1,3", FORK, &[1, 1]),
            ("#,a,b\n1,1,2\n2,1,3", FORK, &[2]),
            ("a: 1\nb: 2 3", "1 2 3: 1 | 2 3", &[]),
            ("id,a,b\n1,1,2\n2,1,3", FORK, &[1, 1]),
            ("v1,v2,Remarks\n1,2,checked\n1,3,checked", FORK, &[1, 1]),
            ("1,ann,bob\n2,ann,cid", NAMED, &[1]),
            ("e1,1,2\ne2,1,3", FORK, &[1]),
            ("0,1,2\n1,2,3.0\n1,4,", "1 2 3 4: 1 2 3 | 1 4", &[1]),
        ],
    );
    let labelled = [
        "e1: 1 2\ne2: 1 3",
        "Line 1: 1, 2\nLine 2: 1, 3",
        "1: 1 2\n2: 1 3",
        "1. 1 2\n2. 1 3",
        "1) 1 2\n2) 1 3",
        "- [1, 2]\n- [1, 3]",
        "B_1 = {1,2}, B_2 = {1,3}.",
        "V = {1,2,3}\nE = {{1,2},{1,3}}",
        "V = [1..3]\nE = [(1,2),(1,3)]",
        "blocks := [ [ 1, 2 ], [ 1, 3 ] ];;",
        "BlockDesign(3, [[1,2],[1,3]]);",
        "rec( autGroup := Group([ (2,3) ]), blocks := [ [ 1, 2 ],\n [ 1, 3 ] ], isBlockDesign := true, v := 3 )",
    ];
    assert_read("f.txt", &labelled.map(|text| (text, FORK, &[][..])));
}

#[test]
fn ranges_and_spellings_of_one_vertex() {
    assert_read(
        "f.csv",
        &[
            ("[ [ 1 .. 2 ], [ 1, 3 .. 3 ] ]", FORK, &[]),
            ("[[1,3..7],[2..4]]", "1 3 5 7 2 4: 1 3 5 7 | 2 3 4", &[]),
            ("{1, ..., 3}\n{3, 4}", "1 2 3 4: 1 2 3 | 3 4", &[]),
            ("1,2\n1.0,3", FORK, &[]),
            ("1E+00,2.0\n１,3.", FORK, &[]),
            ("1,2,NaN\n1,3,nan\nNaN,NaN,NaN", FORK, &[]),
            ("1,2,NA\n1,3,NA", FORK, &[]),
            ("é,b\ne\u{301},c", "é b c: b é | c é", &[]),
            ("New York,Oslo\nOslo,Rome", "New York Oslo Rome: New York Oslo | Oslo Rome", &[]),
        ],
    );
}

#[test]
fn counts_that_can_be_no_set_are_a_header() {
    let fano = "1 2 3\n1 4 5\n1 6 7\n2 4 6\n2 5 7\n3 4 7\n3 5 6";
    let clean = summary(&open("f.txt", fano).unwrap().hypergraph);
    assert_read(
        "f.txt",
        &[
            (&format!("7 7\n{fano}"), &clean, &[1]),
            (&format!("Fano plane\n7 7 3\n{fano}"), &clean, &[1, 2]),
            ("4 3\na b\nb c\nc d", "a b c d: a b | b c | c d", &[1]),
        ],
    );
    assert_refused(
        "f.txt",
        &[(&format!("7 7\n{}", &fano[..29]), Some(1), "declares 7 sets where the file has 5")],
    );
}

/// Each has two readings, which the message gives. `--format sets` takes the one that keeps all.
const DOUBTS: &[(&str, Option<usize>, &str)] = &[
    ("car plane boat\nann bob\nann cid", Some(1), "may be a title"),
    (
        "friends\nann bob\ncid dan",
        Some(1),
        "start the line with `#`; to read it as it stands, add the line `vertices: friends`",
    ),
    ("Old friends\nann bob\nann cid", Some(1), "may be a title"),
    ("Steiner 3\n1 2 3\n1 4 5", Some(1), "may be a title"),
    ("aufgabe 2\n1 2\n3 4", Some(1), "may be a title"),
    ("Dance partners\nAnn Bob\nCid Dan", Some(1), "may be a title"),
    ("dance partners\n\nann bob\ncid dan", Some(1), "may be a title"),
    ("ann bob\ncid dan\nthanks", Some(3), "may be a title"),
    ("1 2 first pair\n3 4", Some(1), "may be a title"),
    ("1 2\n3 4\n-1", Some(3), "may be a footer"),
    ("Vertices: 4\n0 1\n2 3", Some(1), "the number of vertices"),
    ("rules: maker-maker\n1 2\n1 3", Some(1), "`--rules`"),
    ("A 1 2\nB 3 4", Some(1), "the row's number or label"),
    ("1\t5 6\n2\t5 7", Some(1), "the row's number or label"),
    ("1,2;3,4", Some(1), "with semicolons between them"),
    ("1,2,0,0\n1,3,4,5", Some(1), "padding"),
    ("3x3 grid\na1 b1\na2 b2", Some(1), "may be a title"),
    ("a,b,Remarks\na,c,checked\nb,c,checked", Some(1), "or a heading"),
    ("n = 9\n1 2\n1 3", Some(1), "may be a title"),
    ("4 2\n1 2\n3 4", Some(1), "may be a header"),
    ("2 4\n1 2\n3 4", Some(1), "`--format hgr`"),
    ("2 6\n1 2\n3 4", Some(1), "may be a header"),
    ("3\n1 2\n2 3\n3 4", Some(1), "may be a header"),
    ("4\n2\n1 2\n3 4", Some(1), "may be a header"),
    ("2 3 1\n5 1 2\n7 1 3", Some(1), "`--format hgr`"),
    ("1 1 2\n2 1 3\n3 2 3", Some(1), "the row's number"),
    ("e1 1 2\ne2 1 3", Some(1), "the row's number or label"),
    ("e 1 2\ne 1 3", Some(1), "the row's number or label"),
    ("2 1 5\n3 1 6 7", Some(1), "the set's size"),
    ("1 2 0\n1 3 0", Some(1), "a 0 that closes it"),
    ("1 2 0.5\n1 3 2", Some(1), "a weight"),
    ("1 2, 1 3", Some(1), "a set of its own"),
    ("Oslo,Rome\nNew York,Oslo", Some(2), "`New York` may be one name"),
    ("\"1,2\"\n\"1,3\"", Some(1), "in one cell"),
    ("123\n145\n167", Some(1), "run together"),
    ("123 145 167 246", Some(1), "run together"),
    ("0-1\n0-2", Some(1), "run together"),
    ("a1 b1\nA1 c1", Some(2), "`a1` and `A1` may be one vertex or two"),
    ("01 2\n1 3", Some(2), "one vertex or two"),
    ("1,NaN,2\n1,3,4", Some(1), "a damaged or empty cell"),
    ("1 2 | 1 3", Some(1), "a mark between"),
    ("a b ... z", Some(1), "left out"),
    ("{0: [1, 2], 1: [1, 3]}", Some(1), "a label"),
    ("[[1,2],[1,3]]\n[[1,2],[3,4]]", Some(1), "a set or a vertex"),
    ("maker: a b\nbreaker: a c", Some(1), "whose sets these are"),
    ("frist: a b\nsecond: a c", Some(1), "whose sets these are"),
    ("1110\n1101\n1011", Some(1), "`rows: sets` or `rows: vertices`"),
    ("[1 1 0]\n[1 0 1]", Some(1), "`--format set-rows`"),
    (",a,b,c\ne1,1,1,0\ne2,1,0,1", Some(2), "a matrix"),
    ("These are some notes on the game.\nIt is won by Maker.", Some(1), "may be a title"),
    ("Sheet1\na1 a2\na1 b1", Some(1), "may be a title"),
    ("n=7\na1 a2\na1 b1", Some(1), "may be a title"),
    ("k 3\n1 2 3\n1 4 5", Some(1), "may be a title"),
    ("9\na b\na c", Some(1), "may be a title"),
    ("dance partners\nann bob\nbob cid\ncid ann", Some(1), "may be a title"),
    ("Game 1\n1 2\n3 4\nGame 2\n1 2\n1 3", Some(4), "a second game"),
    ("6 3\n1 2 3\n1 4 5\n2 4 6\n3 5 6", Some(1), "the size of the sets"),
    ("1 2 3\n4 5 -1", Some(1), "closes or fills up"),
    ("4 5 6\n3 3 7\n2 8 9", Some(2), "each once"),
    ("A a b\nB b c", Some(1), "the row's number or label"),
    ("1、2\n1、3", Some(1), "run together"),
    ("<1,2>\n<1,3>", Some(1), "a bracket stuck to it"),
    ("1,2\n3,1-Feb,4", Some(2), "a range, a date or a formula"),
    ("0,\"[1, 2]\"\n1,\"[1, 3]\"\n2,\"[2, 3]\"", Some(1), "in one cell"),
    ("Line dance partners\n1 2 3\n4 5 6", Some(1), "the heading of a column"),
    ("p1,p2,Gewicht\n5,6,7\n3,5,9", Some(2), "the column `Gewicht`"),
    ("Set 1,Set 2\n1,3\n2,4", Some(2), "or each column"),
    ("K4", Some(1), "the name of a game or a graph"),
];

#[test]
fn two_readings_are_refused_until_the_file_or_the_format_says_which() {
    assert_refused("f.txt", DOUBTS);
    for (text, ..) in DOUBTS {
        read(text.as_bytes(), "f.txt", Some(Format::Sets)).expect(text);
        let cause = open("f.txt", text).unwrap_err().cause;
        if let Some((_, line)) = cause.split_once("add the line `") {
            let declared = format!("{}\n{text}", line.trim_end_matches('`'));
            let again = open("f.txt", &declared).err().map(|error| error.cause);
            assert_ne!(again, Some(cause), "{declared}");
        }
    }
    assert_read(
        "f.txt",
        &[
            ("\"Pairs\"\n1 2", "Pairs 1 2: Pairs | 1 2", &[]),
            ("{Pairs}\n1 2", "Pairs 1 2: Pairs | 1 2", &[]),
            ("vertices: 1 2 3 4\n2 4\n1 2\n3 4", "1 2 3 4: 2 4 | 1 2 | 3 4", &[]),
            ("vertices: 1 1.0 e1: NaN\ne1: 1 1.0 NaN", "1 1.0 e1: NaN: 1 1.0 NaN e1:", &[]),
            ("1 \"1.0\"\n\"C#\" \"#REF!\"", "1 1.0 C# #REF!: 1 1.0 | #REF! C#", &[]),
        ],
    );
}

#[test]
fn damaged_files_are_refused() {
    assert_refused(
        "f.csv",
        &[
            ("1,2\n3,#REF!", Some(2), "`#REF!` is a spreadsheet's error"),
            ("1,2\n#N/A,3", Some(2), "`#N/A` is a spreadsheet's error"),
            ("1;2;#WERT!", Some(1), "`#WERT!` is a spreadsheet's error"),
            ("% cut\n3 4\n1 2\n3 4", Some(2), "declares 3 sets"),
            ("5 5\n1 2 3\n2 3 4\n3 4 5\n1 4 5\n1 2", Some(6), "be cut short"),
            ("A B\nC# D", Some(2), "may start a comment or belong to the name"),
            ("[1, 3 .. 8]", Some(1), "does not reach its end"),
            ("edge,node\ne1,a\ne1,b\ne2,a", Some(2), "one vertex into a set"),
            ("rows: sets\n110\n10", Some(3), "has 2 entries, and the first has 3"),
        ],
    );
    assert_refused("f.cnf", &[("p cnf 4 2\n1 2 0\n3", Some(3), "no closing 0")]);
    let incidences =
        |one: &str, other: &str| format!(r#"{{"incidences":[{{{one}}},{{{other}}}]}}"#);
    assert_refused(
        "f.hif",
        &[
            (
                &incidences(r#""edge":1,"node":1"#, r#""edge":2,"node":"1""#),
                None,
                "one node or two",
            ),
            (
                &incidences(r#""edge":1,"node":1"#, r#""edge":"1","node":2"#),
                None,
                "one edge or two",
            ),
            (
                &incidences(r#""edge":1,"node":"x""#, r#""edge":2,"node":"x ""#),
                None,
                "under `nodes`",
            ),
        ],
    );
}

#[test]
fn an_incidence_matrix_is_read_either_way() {
    for text in [
        "110\n101",
        "1 1 0\n1 0 1",
        "[[1, 1, 0], [1, 0, 1]]",
        "[1 1 0]\n[1 0 1]",
        "1.0,1.0,0.0\n1.0,0.0,1.0",
    ] {
        let sets = |format| summary(&read(text.as_bytes(), "-", Some(format)).unwrap().hypergraph);
        assert_eq!(sets(Format::SetRows), FORK, "{text}");
        assert_eq!(sets(Format::VertexRows), "1 2: 1 2 | 1 | 2", "{text}");
    }
    assert_read(
        "f.csv",
        &[
            ("rows: sets\n,ann,bob,cid\ne1,1,1,0\ne2,1,0,1", NAMED, &[]),
            ("Rows: vertices\nIncidence matrix\nann 1 1\nbob 1 0\ncid 0 1", NAMED, &[2]),
        ],
    );
}

#[test]
fn ordinary_files_are_neither_refused_nor_trimmed() {
    for text in [
        "0 1 2\n0 3 4\n0 5 6\n1 3 5\n1 4 6\n2 3 6\n2 4 5",
        "0,1,2\n0,3,4\n0,5,6\n1,3,5\n1,4,6\n2,3,6\n2,4,5",
        "0 1 3\n1 2 4\n2 3 5\n3 4 6\n4 5 0\n5 6 1\n6 0 2",
        "1 2 4\n2 3 5\n3 4 6\n4 5 7\n1 5 6\n2 6 7\n1 3 7",
        "0,1\n1,2\n2,3",
        "1 2\n2 3\n3 1",
        "1 2\n3 4\n5 6",
        "1\n2 3",
        "10 11\n1 10\n1 11",
        "x y\na b\na c",
        "a b\nA B\na A",
        "1.1 1.10\n1.0 1.1",
        "a1 b1 c1\na2 b2 c2\na3 b3 c3",
        "v1 v2 v3\nv4 v5 v6\nv4 v7 v8",
        "node1 node2\nnode2 node3\na b\nb c",
        "point1 point2\npoint3 point4\na b",
        "hub 1\nhub 2\n1 2",
        "inf 0 1\ninf 2 3\n0 2 4",
        "1 2\n2 3\n3 hub",
        "ann bob\ncid dan\neve fay",
        "ann bob\nann cid eve\ndan",
        "Ann,Bob\nCid,Dan\nCid,Eve",
        "left middle\nmiddle, right",
        "first second\nsecond third",
        "source a\na target\nsource target",
        "hot hear tied\nform wasp brim\nhot form woes\nthe tied woes",
        "1 a\n2 b\n3 c",
        "x-1 x-2\nx-2 x-3",
        "♠ ♥\n♥ ♦",
    ] {
        let board = open("f.txt", text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        let sizes = Vec::from_iter(board.hypergraph.sets().map(<[u32]>::len));
        let names = |line: &str| line.split([' ', ',']).filter(|name| !name.is_empty()).count();
        assert_eq!((sizes, board.warnings), (text.lines().map(names).collect(), vec![]), "{text}");
    }
}

#[test]
fn random_lists_keep_every_set_and_are_seldom_refused() {
    const NAMES: [&str; 5] = [
        "1 2 3 4 5 6 7 8 9",
        "0 1 2 3 4 5 6 7 8",
        "a b c d e f g h i",
        "a1 a2 a3 b1 b2 b3 c1 c2 c3",
        "ann bob cid dan eve fay gus hal ida",
    ];
    let (mut rng, mut refused) = (Rng::with_seed(3), Vec::new());
    for _ in 0..5000 {
        let (mut names, gap) =
            (Vec::from_iter(NAMES[rng.usize(..5)].split(' ')), [" ", ","][rng.usize(..2)]);
        let count = rng.usize(2..9);
        let set = |_| {
            rng.shuffle(&mut names);
            names[..rng.usize(2..5)].join(gap)
        };
        let text = Vec::from_iter((0..count).map(set)).join("\n");
        match open("f.txt", &text) {
            Ok(board) => assert_eq!(
                (board.hypergraph.set_count(), board.warnings),
                (text.lines().count(), vec![]),
                "{text}"
            ),
            Err(error) => refused.push(format!("{text:?}: {}", error.cause)),
        }
    }
    assert!(refused.len() < 50, "{} {:#?}", refused.len(), &refused[..30]);
}

#[test]
fn what_was_written_reads_back_whatever_its_names_look_like() {
    const NAMES: &str = "0 1 2 3 1.0 1. 1) - .. 1..3 = e1: n rows: sets NaN inf % // #REF! C# Pairs the of \
        Game source target V Points: maker: winner rules misere posgame-certificate graph C~ a A 110";
    let (mut rng, mut names) = (Rng::with_seed(4), Vec::from_iter(NAMES.split(' ')));
    for _ in 0..20_000 {
        rng.shuffle(&mut names);
        let mut sets =
            Hypergraph::new(names[..rng.usize(..6)].iter().map(|&name| name.into()).collect())
                .unwrap();
        for _ in 0..rng.usize(..5) {
            sets.add_set(&Vec::from_iter(sets.vertices().filter(|_| rng.bool()))).unwrap();
        }
        let game = Game::new(sets.clone(), Rules::MakerBreaker);
        for format in [Format::Sets, Format::Hif, Format::Cnf] {
            let mut bytes = Vec::new();
            write(Export::of(&game), format, &mut bytes).unwrap();
            let again = open("f.csv", &bytes).map(|board| board.hypergraph);
            let is_same = |again: &Hypergraph| {
                again.sets().eq(sets.sets()) && (format == Format::Cnf || *again == sets)
            };
            assert!(
                again.as_ref().is_ok_and(is_same),
                "{}{again:?}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}
