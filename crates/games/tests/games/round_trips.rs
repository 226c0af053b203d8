//! What is written reads back; what is garbled is refused or read, never a panic.

use std::io::Write;

use fastrand::Rng;
use posgame_games::{Error, ErrorKind, Export, Format, from_spec, read};
use posgame_model::{Game, Hypergraph, Rules};

use crate::{assert_says, open};

const ODD_NAMES: &[&str] = &[
    "1",
    "2",
    "01",
    "-3",
    "1.0",
    "a",
    "A",
    "c",
    "p",
    "cnf",
    "0",
    "%",
    "#",
    "a#b",
    "a b",
    " a",
    "a,b",
    "a;b",
    "\"",
    "\"a\"",
    "it's",
    "'a'",
    "\\",
    "{",
    "}",
    "(0,1)",
    "x[1]",
    "vertices:",
    "first:",
    "Vertices:a",
    "vertices",
    ":",
    "vertices:\"",
    "sep=;",
    "é",
    "e\u{301}",
    "碁",
    "“a”",
    "a\u{a0}b",
    "\u{feff}",
    "a\tb",
    "```",
    "#blackwins",
    "<svg>",
    "\u{7f}",
    "a\nb",
    "\u{2028}",
    "\0",
    "",
];

fn random_hypergraph(rng: &mut Rng) -> Hypergraph {
    let mut names = ODD_NAMES.to_vec();
    rng.shuffle(&mut names);
    let names = names[..rng.usize(..7)].iter().map(|&name| name.to_owned());
    let mut hypergraph = Hypergraph::new(names.collect()).unwrap();
    for _ in 0..rng.usize(..5) {
        let set: Vec<u32> = hypergraph.vertices().filter(|_| rng.bool()).collect();
        hypergraph.add_set(&set).unwrap();
    }
    hypergraph
}

/// The formats that hold just a hypergraph.
const FORMATS: [Format; 6] =
    [Format::Sets, Format::Hif, Format::Hgr, Format::Pace, Format::Cnf, Format::Dnf];

fn write(
    hypergraph: &Hypergraph,
    format: Format,
    output: impl Write,
) -> Result<Vec<String>, Error> {
    let game = Game::new(hypergraph.clone(), Rules::MakerBreaker);
    posgame_games::write(Export::of(&game), format, output)
}

fn written(hypergraph: &Hypergraph, format: Format) -> String {
    let mut bytes = Vec::new();
    write(hypergraph, format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn every_format_round_trips_or_says_what_it_cannot_hold() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..3000 {
        let original = random_hypergraph(&mut rng);
        let is_unwritable =
            |name: &String| name.is_empty() || name.contains(['\n', '\0', '\u{7f}', '\u{2028}']);
        for format in FORMATS {
            let cannot_hold = match format {
                Format::Sets => original.names().iter().any(is_unwritable),
                Format::Hgr | Format::Pace => original.sets().any(<[u32]>::is_empty),
                _ => false,
            };
            let mut bytes = Vec::new();
            let result = write(&original, format, &mut bytes);
            if cannot_hold {
                assert_says(&result.unwrap_err().to_string(), "cannot hold");
                assert!(bytes.is_empty());
                continue;
            }
            let warnings = result.unwrap();
            let text = String::from_utf8(bytes).unwrap();
            // In a pipe there is no extension to go by.
            for (name, forced) in [("-", None), (&format!("g.{format}"), None), ("-", Some(format))]
            {
                let back = read(text.as_bytes(), name, forced).expect(&text).hypergraph;
                assert!(back.sets().eq(original.sets()), "{text}");
                assert_eq!(back.vertex_count(), original.vertex_count(), "{text}");
                assert_eq!(back.names() == original.names(), warnings.is_empty(), "{text}");
                assert!(warnings.is_empty() || !matches!(format, Format::Sets | Format::Hif));
            }
        }
    }
}

#[test]
fn the_families_read_back_with_no_warning() {
    for family in posgame_games::FAMILIES {
        let hypergraph = from_spec(family.example).unwrap().hypergraph;
        for format in [Format::Sets, Format::Hif].into_iter().filter(|_| hypergraph.set_count() > 0)
        {
            let back = open("-", written(&hypergraph, format)).unwrap();
            assert_eq!((&back.hypergraph, back.warnings), (&hypergraph, vec![]));
        }
    }
}

#[test]
fn written_files_have_the_standard_form() {
    let fork = open("fork.txt", "1 2\n1 3\nvertices: 4").unwrap().hypergraph;
    for (format, ending) in [
        (Format::Sets, "vertices: 1 2 3 4\n1 2\n1 3\n"),
        (Format::Hgr, "\n2 4\n1 2\n1 3\n"),
        (Format::Pace, "p hs 4 2\n1 2\n1 3\n"),
        (Format::Cnf, "False is Maker\np cnf 4 2\n1 2 0\n1 3 0\n"),
        (Format::Dnf, "False is Breaker\np dnf 4 2\n1 2 0\n1 3 0\n"),
        (Format::Hif, "{\"edge\": 1, \"node\": 3}\n  ]\n}\n"),
    ] {
        assert!(written(&fork, format).ends_with(ending), "{format}");
    }
    let grid = from_spec("mnk:2,1,2").unwrap().hypergraph;
    assert_eq!(written(&grid, Format::Pace), "c vertex 1 is a1\nc vertex 2 is b1\np hs 2 1\n1 2\n");
}

#[test]
fn a_failed_write_is_reported() {
    let hypergraph = from_spec("mnk:3,3,3").unwrap().hypergraph;
    for format in FORMATS {
        let error = write(&hypergraph, format, &mut [0; 8][..]).unwrap_err();
        assert_eq!(error.kind, ErrorKind::Io(std::io::ErrorKind::WriteZero));
    }
}

#[test]
fn garbled_files_are_read_or_refused_by_name() {
    let hypergraph = from_spec("progression:3@5").unwrap().hypergraph;
    let mut samples = FORMATS.map(|format| written(&hypergraph, format)).to_vec();
    samples.push("vertices: {z}\n[[(0, 1), 'a'],\n {\"b c\", x[1]}] # sets".to_owned());
    samples.push("1 2 11\n5 1 2\n1\n1\n".to_owned());
    samples.push("first: a b\nsecond:\n{b, c}".to_owned());
    samples.push(written(&hypergraph, Format::Pg));
    samples.push("Piskvorky 5x5, 1:1, 0\n1,1,0\n2,2,0\n-1".to_owned());
    samples.push("(;GM[11]SZ[3]RU[Rex]AB[a1:b1];W[b2](;B[swap];B[c3])(;B[cc]))".to_owned());
    samples.push("# posgame-setup {\"version\":1,\"rules\":\"misere\"}\na b".to_owned());
    let pieces = [
        "0",
        "9",
        "-",
        " ",
        "\n",
        "\r",
        "\"",
        "'",
        "“",
        "é",
        "#",
        "%",
        "{",
        "}",
        "[",
        "]",
        "(",
        ")",
        ":",
        ",",
        "\u{85}",
        "\0",
        "99999999999999999999",
        "vertices:",
    ];
    let mut rng = Rng::with_seed(3);
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..30_000 {
        let mut bytes = samples[rng.usize(..samples.len())].clone().into_bytes();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..=bytes.len());
            let end = (at + rng.usize(..3)).min(bytes.len());
            match rng.u8(..10) {
                0 => bytes.truncate(at),
                1 => bytes.insert(at, rng.u8(..)),
                _ => drop(bytes.splice(at..end, pieces[rng.usize(..pieces.len())].bytes())),
            }
        }
        let forced = rng.choice(Format::ALL).filter(|_| rng.u8(..4) == 0);
        match read(&bytes[..], "garbled", forced) {
            Ok(board) => {
                let again = open("-", written(&board.hypergraph, Format::Hif)).unwrap();
                assert_eq!(again.hypergraph, board.hypergraph);
                accepted += 1;
            }
            Err(error) => {
                assert!(error.to_string().starts_with("garbled"));
                assert!(!error.to_string().contains(char::is_control), "{error:?}");
                refused += 1;
            }
        }
    }
    assert!(accepted > 1000 && refused > 1000);
}
