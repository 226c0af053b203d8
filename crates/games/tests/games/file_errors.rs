//! Bad files are refused with their name, the line and the cause.

use std::io::Read;
use std::path::Path;

use posgame_games::{ErrorKind, Format, MAX_FILE_BYTES, read, read_file};

use crate::{assert_refused, assert_says, open};

#[test]
fn bad_sets() {
    assert_refused(
        "f.sets",
        &[
            ("", None, "no sets and no `vertices:` line"),
            ("# nothing\n", None, "no sets"),
            ("[]", Some(1), "no sets or one empty set"),
            ("(0,0) (0,1)\n(1,0) (1,1)", Some(1), "may be a set or a vertex"),
            ("a b\nc \"d\ne\"", Some(2), "the quote before `d` is not closed"),
            ("a \"b\"c", Some(1), "a separator must follow"),
            ("[[1,2],\n[2,3]\n", Some(1), "this `[` is not closed"),
            ("{1,2}\n{2,\n3]", Some(3), "`]` does not close the `{` of line 2"),
            ("1 2\n2 3}", Some(2), "closes nothing"),
            ("[[1,2],\n3]", Some(2), "mixed"),
            ("{1,2} 3", Some(1), "mixed"),
            ("a\nf(1,2)", Some(2), "`f(1` leaves a bracket open"),
            (&"[".repeat(100_000), Some(1), "nested too deeply"),
            ("a\r\nb\x07", Some(2), "the byte 0x07"),
            ("p cnf 1 1\n1 0", None, "`--format sets` or `--format cnf`"),
        ],
    );
}

#[test]
fn bad_hmetis_and_pace() {
    assert_refused(
        "f.hgr",
        &[
            ("% nothing", None, "header `SETS VERTICES [FMT]` is missing"),
            ("1 2 3\n1", Some(1), "FMT 0, 1, 10 or 11"),
            ("%\n3 2\n1\n\n2", Some(2), "declares 3 sets, but the file has 2"),
            ("1 2\n1\n2", Some(3), "one set more than the 1 in the header"),
            ("1 2\n0 1", Some(2), "counts from 1"),
            ("1 2\n1 3", Some(2), "no vertex 3: the header declares 2"),
            ("1 2\n1 b", Some(2), "a vertex must be a whole number, not `b`"),
            ("1 2 1\n4", Some(2), "a weight and then the vertices"),
            ("2 2 10\n1 2\n1\n1", Some(1), "2 vertex weights, but 1 follow"),
            ("1 2 10\n1\n1 2\n1", Some(3), "the weight of one vertex"),
            ("p hs 2 1\n1 2 0", Some(2), "no vertex 0"),
            ("p hs 2\n1 2", Some(1), "expected the header `p hs VERTICES SETS`"),
            ("c\np hs 2 2\n1 2", Some(2), "declares 2 sets"),
        ],
    );
}

#[test]
fn bad_dimacs() {
    assert_refused(
        "f.cnf",
        &[
            ("1 2 0", Some(1), "expected the header"),
            ("p cnf 2 1\n1\n-2 0", Some(3), "`-2` is negative"),
            ("p cnf 2 1\ne 1 0\n1 0", Some(2), "quantifiers"),
            ("p cnf 2 1\n1 2 0\n0", Some(3), "one set more"),
            ("p cnf 3 2\n1 2\n1 3", Some(3), "only a 0 ends a set"),
            ("p cnf 2 2\n1 0\n%\n2 0", Some(1), "declares 2 sets, but the file has 1"),
        ],
    );
}

#[test]
fn hif_is_held_to_its_schema() {
    let incidence = |fields: &str| format!("{{\"incidences\": [{{\n{fields}\n}}]}}");
    assert_refused(
        "f.json",
        &[
            ("{}", Some(1), "missing field `incidences`"),
            ("{\"incidences\": [],\n}", Some(2), "not valid JSON at column 1: trailing comma"),
            (r#"{"incidences": [], "incidences": []}"#, Some(1), "duplicate field"),
            (r#"{"incidences": [], "title": "x"}"#, Some(1), "unknown field `title`"),
            (r#"{"incidences": [], "metadata": []}"#, Some(1), "expected an object"),
            (r#"{"incidences": [], "nodes": null}"#, Some(1), "null"),
            (r#"{"incidences": [], "network-type": "tree"}"#, Some(1), "unknown variant `tree`"),
            (r#"{"incidences": [[1, 2]]}"#, Some(1), "expected an object"),
            (&incidence(r#""edge": 1"#), Some(3), "missing field `node`"),
            (&incidence(r#""node": 1.5, "edge": 1"#), Some(2), "a string or a 64-bit integer"),
            (&incidence(r#""node": 18446744073709551617, "edge": 1"#), Some(2), "64-bit"),
            (&incidence(r#""weight": "1", "node": 1, "edge": 1"#), Some(2), "expected a number"),
            (&incidence(r#""direction": "up", "node": 1, "edge": 1"#), Some(2), "`head` or `tail`"),
        ],
    );
}

#[test]
fn other_kinds_of_file_are_not_taken_for_sets() {
    assert_refused(
        "-",
        &[
            ("#positions\na1 a2\n#blackwins\na1 a2", None, "`#times` is missing"),
            ("<!DOCTYPE html>\n<p>Not found", Some(1), "HTML"),
            ("PK\x03\x04", Some(1), "a spreadsheet as \"CSV UTF-8\""),
        ],
    );
    assert_says(&open("f.gz", b"\x1f\x8b\x08\0").unwrap_err().cause, "gzip data is damaged");
}

#[test]
fn files_past_the_limits_are_refused() {
    for (name, text) in [
        ("f.hgr", "1 1000000000000\n1"),
        ("f.hgr", "1000000000000 1\n1"),
        ("f.hgr", "p hs 1000000000000 1\n1"),
        ("f.cnf", "p cnf 99999999999999999999999 1\n1 0"),
        ("f.txt", &"x".repeat(1001)),
    ] {
        let error = open(name, text).unwrap_err();
        assert_eq!((error.kind, error.line), (ErrorKind::TooLarge, Some(1)), "{text}");
    }
    let endless = std::io::repeat(b'1').take(2 * MAX_FILE_BYTES as u64);
    assert_eq!(read(endless, "-", None).unwrap_err().kind, ErrorKind::TooLarge);
}

#[test]
fn files_are_read_from_disk_unless_missing_or_huge() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}.hgr", std::process::id()));
    std::fs::write(&path, "1 2\n1 2\n").unwrap();
    assert_eq!(read_file(&path, None).unwrap().hypergraph.set_count(), 1);
    std::fs::File::create(&path).unwrap().set_len(MAX_FILE_BYTES as u64 + 1).unwrap();
    assert_says(&read_file(&path, None).unwrap_err().cause, "268435457 bytes");
    std::fs::remove_file(&path).unwrap();
    let missing = read_file(&path, None).unwrap_err();
    assert_eq!(missing.kind, ErrorKind::Io(std::io::ErrorKind::NotFound));
    assert_eq!(missing.origin.as_deref(), path.to_str());
}

#[test]
fn format_names_are_read_with_suggestions() {
    for format in Format::ALL {
        assert_eq!(format.to_string().parse(), Ok(format));
    }
    for (typed, meant) in [("set", "sets"), ("json", "hif"), ("hMETIS", "hgr")] {
        assert_eq!(typed.parse::<Format>().unwrap_err().suggestion.unwrap(), meant);
    }
}
