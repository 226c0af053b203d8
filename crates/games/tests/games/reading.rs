//! Files as people save and type them, and the remarks that they get.

use std::io::Write;

use flate2::write::GzEncoder;
use posgame_games::{Format, read};

use crate::{assert_says, open, summary};

const FORK: &str = "1 2 3 4: 1 2 | 1 3";

const FORKS: [(&str, &str); 7] = [
    ("f.txt", "# a fork\n1 2\n1 3\nvertices: 4\n"),
    ("f.sets", "[[1, 2],\n [1, 3]]\nvertices: 4\n"),
    ("f.hgr", "% a fork\n2 4\n1 2\n1 3\n"),
    ("f.hgr", "c a fork\np hs 4 2\n1 2\n1 3\n"),
    ("f.cnf", "c a fork\np cnf 4 2\n1 2 0\n1 3 0\n"),
    ("f.dnf", "p dnf 4 2\n1 2 0\n1 3 0\n"),
    (
        "f.json",
        r#"{ "nodes": [{"node": 1}, {"node": 2}, {"node": 3}, {"node": 4}],
             "incidences": [{"edge": "a", "node": 1}, {"edge": "b", "node": 3.0},
                            {"edge": "b", "node": 1}, {"edge": "a", "node": 2}] }"#,
    ),
];

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let mut forms = vec![gzip(text), [gzip(&text[..9]), gzip(&text[9..])].concat()];
    forms.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
    forms.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
    let line_ends =
        ["\n", "\r", "\r\r\n", " \t\n", "\n\n  ", "\u{2028}"].map(|e| text.replace('\n', e));
    let spaces = ["\t", "  ", "\u{a0}", "\u{3000}", " \u{200b}"].map(|gap| text.replace(' ', gap));
    let wrapped =
        [marked, text.trim_end().into(), format!("{text}\x1a"), format!("```\n{text}\n```\n")];
    forms.extend(line_ends.into_iter().chain(spaces).chain(wrapped).map(String::into_bytes));
    forms
}

#[test]
fn every_format_reads_alike_however_it_was_saved() {
    for (name, text) in FORKS {
        let clean = open(name, text).unwrap();
        assert_eq!(summary(&clean.hypergraph), FORK);
        for bytes in saved_forms(text) {
            let shown = String::from_utf8_lossy(&bytes);
            assert_eq!(open(name, &bytes).as_ref(), Ok(&clean), "{shown:?}");
            assert_eq!(open("-", &bytes).unwrap().hypergraph, clean.hypergraph, "{shown:?}");
        }
    }
}

#[test]
fn sets_may_be_typed_or_pasted_in_many_ways() {
    for text in [
        "a b\na c",
        "a,b,,\n,,,\na;c;\n",
        "\"a\";\"b\";\"\"\n“a”;c",
        "a b # the first\n\n#a d\na c",
        "\"vertices:\",\"a\"\n\"a\",\"b\"\n\"a\",\"c\"",
        "Vertices : {a, b, c}\na b\na c",
        "{a,b},{a,c}",
        "{a, b}\n{a, c}",
        "(a, b)\n(a, c)",
        "(a,b),(a,c)",
        "{{a,b},{a,c}}",
        "{\"a\",\"b\"},{\"a\",\"c\"}",
        "[\n  [\"a\", \"b\"], # one\n  [\"a\",\n \"c\"],\n]",
        "[('a', 'b'), ('a', 'c')]",
        "[{'a', 'b'}, {'a', 'c'}]",
    ] {
        let board = open("-", text).unwrap();
        assert_eq!(summary(&board.hypergraph), "a b c: a b | a c", "{text}");
        assert_eq!(board.warnings, [""; 0], "{text}");
    }
}

#[test]
fn nothing_is_lost_or_added() {
    for (name, text, expected) in [
        ("f.txt", "a\nb c\nb c", "a b c: a | b c | b c"),
        ("f.txt", "x[1] f(y) it's 'z'", "x[1] f(y) it's 'z': 'z' f(y) it's x[1]"),
        ("f.txt", "vertices: a b", "a b: "),
        ("f.txt", "{{}}", ": "),
        ("f.txt", "{(0,0), (0,1)}\n{(0,0)}", "(0,0) (0,1): (0,0) (0,1) | (0,0)"),
        ("f.txt", "[[(0, 0), (0, 1)], [(0, 0)]]", "(0,0) (0,1): (0,0) (0,1) | (0,0)"),
        ("f.json", "[[1, 2], [1]]", "1 2: 1 2 | 1"),
        ("f.txt", "p hs 2 1\n2", "1 2: 2"),
        ("f.HGR.gz", "2 3 1\n7 1\n% between\n2 2 3 3 % after", "1 2 3: 1 | 2 3"),
        ("f.hgr", "1 2 10\n2\n1\n1", "1 2: 2"),
        ("f.hgr", "1 2 011\n9 1 2\n5\n5", "1 2: 1 2"),
        ("f.cnf", "p cnf 4 3\n1\n2 0 3 0\n\n4 0\n%\n0\n", "1 2 3 4: 1 2 | 3 | 4"),
        (
            "f.hif",
            r#"{"nodes":[{"node":"1"},{"node":1},{"node":"1'"}],"incidences":[{"edge":0,"node":1}]}"#,
            "1'' 1 1': 1",
        ),
    ] {
        assert_eq!(summary(&open(name, text).unwrap().hypergraph), expected, "{text}");
    }
}

#[test]
fn a_forced_format_beats_extension_and_content() {
    let as_format = |format| read(&b"2 3\n1 2\n1 3\n"[..], "f.cnf", Some(format)).unwrap();
    assert_eq!(summary(&as_format(Format::Hgr).hypergraph), "1 2 3: 1 2 | 1 3");
    assert_eq!(summary(&as_format(Format::Sets).hypergraph), "2 3 1: 2 3 | 1 2 | 1 3");
    assert_eq!(as_format(Format::Sets).warnings, [""; 0]);
}

#[test]
fn no_encoding_is_guessed() {
    let unmarked = Vec::from_iter("a b".encode_utf16().flat_map(u16::to_le_bytes));
    for (bytes, line) in
        [(&b"a,b\na,Jos\xe9"[..], 2), (b"Jos\xc3\xa9 a\nJos\xe9 b", 2), (&unmarked, 1)]
    {
        let error = open("f.csv", bytes).unwrap_err();
        assert_eq!(error.line, Some(line));
        assert_says(&error.cause, "this is not UTF-8 text; save it as UTF-8");
    }
}

#[test]
fn what_is_certain_but_may_surprise_gets_a_remark() {
    for (name, text, expected) in [
        ("f.txt", "a b\n{}", "line 2: this winning set is empty"),
        ("f.txt", "a b a\nb c\nc d", "line 1: this set names `a` twice; it counts once"),
        ("f.txt", "vertices: a", "f.txt: there are no winning sets"),
        ("f.hgr", "1 2 1\n5 1 2", "line 1: the weights play no part"),
        ("f.cnf", "p cnf 1 1\n1 0", "True is Breaker"),
        ("f.dnf", "p dnf 1 1\n1 0", "True is Maker"),
        ("f.cnf", "p cnf 1 2\n1 0\n0", "line 3: this winning set is empty"),
        ("f.hif", r#"{"incidences":[],"edges":[{"edge":3}]}"#, "edge `3` has no incidence"),
        ("f.hif", r#"{"incidences":[],"network-type":"directed"}"#, "is directed"),
        ("f.hif", r#"{"incidences":[],"network-type":"asc"}"#, "simplicial complex"),
    ] {
        assert_says(&open(name, text).unwrap().warnings.join("\n"), expected);
    }
}

#[test]
fn ordinary_files_get_no_warning() {
    for text in [
        "1 2\n3 4\n5 6",
        "x y\na b\na c",
        "10 11\n1 2\n1 3",
        "vertices: a A\na A",
        "1.1 1.10",
        "ann, bob\nann, \"Dee Dee\"",
    ] {
        assert_eq!(open("f.txt", text).unwrap().warnings, [""; 0], "{text}");
    }
}
