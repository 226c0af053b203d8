//! Files of other kinds never open as lists of sets.

use posgame_games::{Format, read};

use crate::{assert_refused, assert_says};

#[test]
fn files_of_other_kinds_are_named() {
    const BODY: &str = "rules maker-breaker\nvertices 2\nvertex \"a\"\nvertex \"b\"\nsets 1\nset 0 1\nto-move maker\nwinner breaker\n0 pairs 0 1\nend 0\n";
    let own = [
        (format!("posgame-certificate 1\n{BODY}"), "`posgame check FILE`"),
        (format!("posgame-certifcate 1\n{BODY}"), "a certificate"),
        (BODY.into(), "a certificate"),
        (BODY[40..].into(), "a certificate"),
        ("posgame-checkpoint 1\n\0\0\x01".into(), "a checkpoint"),
        ("posgame-piece 1\n\0\0\x01".into(), "a split search"),
        ("posgame-tiling 1\nperiod (1,0) (0,1)".into(), "a tiling"),
        ("period (1,0) (0,1)\ntile (0,0)".into(), "a tiling"),
        ("triangle a b c\ncorners a b c".into(), "a disc"),
    ];
    for (text, kind) in own {
        for format in [None, Some(Format::Sets)] {
            assert_says(&read(text.as_bytes(), "f.txt", format).expect_err(&text).cause, kind);
        }
    }
    assert_refused(
        "-",
        &[
            ("C~\n", Some(1), "`domination@g6=C~`"),
            (":Fa@x^", Some(1), "sparse6"),
            ("CF\nCU\nC~", Some(1), "`posgame census"),
            ("&DI?AO?", Some(1), "digraph6"),
            ("AI1000\nBenjamin\n10,11,703\n9,8,31", Some(1), "`--format rec`"),
            ("ann\nbob\n7,8\n8,9", Some(1), "`--format rec`"),
            ("8,7,100\n9,8,200\nann.exe\nbob.exe\n-1", Some(1), "a Gomoku record"),
            ("404: Not Found", Some(1), "a failed download"),
            ("mnk:3,3,3", Some(1), "is a spec"),
            ("tictactoe", Some(1), "is a spec"),
            ("clique:3@K5\nhex:4", Some(1), "is a spec"),
            ("graph [\n node [ id 0 ]\n]", Some(1), "GML"),
            ("// made by hand\nstrict graph G {\n a -- b\n}", Some(1), "DOT"),
            ("<?xml version='1.0'?>\n<graphml>", Some(1), "GraphML"),
            ("c graph\np edge 3 1\ne 1 2", Some(1), "`domination@FILE`"),
            ("# posgame-slide-graph 1\n0 1", Some(2), "a graph"),
            ("p cnf 2 1\na 1 0\ne 2 0\n1 2 0", Some(2), "QDIMACS"),
        ],
    );
}
