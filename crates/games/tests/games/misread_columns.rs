//! A line above the data costs it no column and no set, and what was written opens under any name.

use fastrand::Rng;
use posgame_games::{Export, Format, line_of_sets, opens_as, write};
use posgame_model::{Game, Rules};

use crate::{open, summary};

#[test]
fn a_title_takes_no_column_away() {
    const TITLES: &str = "Block design|Set system|Edge list|Colour classes|Block design example|\
        Set A|Set of triples|Note on games|Block design, order 2|Set, game and match|-- note|\
        /* note */|Line graph|Set cover|Index file|Edge sets|Winning lines";
    for clean in
        ["1 2 3\n4 5 6\n7 8 9", "1 2\n3 4\n5 6", "1,2,3\n4,5,6\n7,8,9", "1 2 4\n2 3 5\n3 4 6"]
    {
        let expected = summary(&open("f.txt", clean).unwrap().hypergraph);
        for title in TITLES.split('|') {
            let text = format!("{title}\n{clean}");
            let board = open("f.txt", &text).expect(&text);
            assert_eq!(
                (&summary(&board.hypergraph), board.warnings.len()),
                (&expected, 1),
                "{text}"
            );
        }
    }
}

#[test]
fn the_fano_plane_is_read_in_any_numbering_and_order() {
    let mut rng = Rng::with_seed(1);
    for round in 0..20_000 {
        let mut points = Vec::from_iter((0..7).map(|point| (point + round % 2).to_string()));
        rng.shuffle(&mut points);
        let line = |first: usize| {
            let mut line = [0, 1, 3].map(|step| points[(first + step) % 7].as_str());
            rng.shuffle(&mut line);
            line.join([" ", ","][round / 2 % 2])
        };
        let mut lines = Vec::from_iter((0..7).map(line));
        rng.shuffle(&mut lines);
        let text = lines.join("\n");
        let board = open("f.txt", &text).expect(&text);
        assert_eq!((board.hypergraph.set_count(), board.warnings), (7, vec![]), "{text}");
    }
}

#[test]
fn what_is_written_opens_under_another_extension_unless_it_is_known_not_to() {
    let sets = open("f.txt", "1 2 3\n3 4 5\n1 5").unwrap().hypergraph;
    let game = Game::new(sets.clone(), Rules::MakerMaker);
    for format in [Format::Sets, Format::Hif, Format::Hgr, Format::Pace, Format::Cnf, Format::Pg] {
        let mut bytes = Vec::new();
        write(Export::of(&game), format, &mut bytes).unwrap();
        for extension in "txt sets csv json hgr pace cnf pg psq rec board sgf g6 col".split(' ') {
            let name = format!("f.{extension}");
            let opens = extension != "sets" || matches!(format, Format::Sets | Format::Hgr);
            assert_eq!(opens_as(&bytes, &name, format), opens, "{format} {name}");
            let again = open(&name, &bytes).map(|board| board.hypergraph).ok();
            assert_eq!(again.as_ref(), opens.then_some(&sets), "{format} {name}");
        }
    }
}

#[test]
fn a_line_of_a_census_is_sets_and_nothing_else() {
    let read = |text| line_of_sets(text).unwrap();
    assert_eq!(read("[[1,2],[1.0,3]]").unwrap().1, [["1", "2"], ["1", "3"]]);
    assert!(read("[[1,1,0],[1,0,1]]").unwrap_err().cause.contains("a matrix"));
    assert!(read(r#"{"sets":[[1]],"rules":"misere"}"#).unwrap_err().cause.contains("`rules`"));
}

#[test]
fn the_numbers_of_a_data_frames_columns_are_no_point() {
    let path = std::env::temp_dir().join(format!("posgame-points-{}.csv", std::process::id()));
    let count = |text: &str| {
        std::fs::write(&path, text).unwrap();
        posgame_games::plane::PointSet::parse(path.to_str().unwrap(), true).unwrap().points.len()
    };
    assert_eq!([count("0,1\n0.0,0.0\n1.0,0.0\n"), count("0,1\n0,0\n1.5,0\n")], [2, 3]);
    std::fs::remove_file(path).unwrap();
}
