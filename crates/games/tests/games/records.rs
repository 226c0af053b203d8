//! Gomoku records.

use posgame_games::format_vertices;

use crate::{assert_refused, assert_says, open};

/// The moves by name, the number of cells and the warnings.
fn read(name: &str, text: &str) -> (String, usize, Vec<String>) {
    let board = open(name, text).unwrap();
    let moves = format_vertices(
        &board.hypergraph,
        board.setup.record.unwrap().plies.iter().map(|ply| match ply {
            posgame_games::Ply::Stone(_, vertex) => *vertex,
            other => panic!("{other:?}"),
        }),
        " ",
    );
    (moves, board.hypergraph.vertex_count(), board.warnings)
}

#[test]
fn psq_counts_from_one_and_ends_at_the_first_other_line() {
    for name in ["game.psq", "-"] {
        let text = "Piskvorky 12x10, 7:7, 0\r\n12,1,456\r\n\r\n2,10,0\r\nbrain.exe\r\n-1\r\n";
        let (moves, cells, warnings) = read(name, text);
        assert_eq!((&*moves, cells, warnings.len()), ("l1 b10", 120, 1));
        assert_says(&warnings[0], "line 5: skipped `brain.exe`");
    }
}

#[test]
fn rec_counts_from_zero_on_twenty_by_twenty() {
    let (moves, cells, _) = read("game.rec", "One\nOther\n0,0,703\n19,1,31\n");
    assert_eq!((&*moves, cells), ("a1 t2", 400));
}

#[test]
fn times_may_be_missing() {
    let (moves, _, warnings) = read("game.psq", "Piskvorky 9x9, 0:0, 0\n1, 1\n2,1\n-1");
    assert_eq!((&*moves, warnings), ("a1 b1", vec![]));
}

#[test]
fn the_header_says_which_player_started() {
    for (starter, black, white) in [(0, "Caro", "renju.zip"), (1, "renju.zip", "Caro")] {
        let text =
            format!("Piskvorky 9x9, 1:1, {starter}\n1,1,0\nCaro\nrenju.zip\n-1\n1,Freestyle15_2");
        let board = open("game.psq", text).unwrap();
        let about = [("PB".into(), black.into()), ("PW".into(), white.into())];
        assert_eq!((board.setup.record.unwrap().about, board.warnings), (about.into(), vec![]));
    }
}

#[test]
fn a_league_with_other_rules_is_refused() {
    for (league, cause) in [
        ("played as standard", "may be the rules"),
        ("2,Renju", "Renju"),
        ("0,Caro", "blocked"),
        ("Renju", "Renju"),
        ("1,Unlimited", "not known"),
    ] {
        let text = format!("Piskvorky 15x15, 11:11, 0\n8,8,0\nA.zip\nB.zip\n-1\n{league}\n");
        assert_refused("f.psq", &[(&text, Some(6), cause)]);
    }
}

#[test]
fn the_league_says_whether_an_overline_wins() {
    for (league, is_exact) in
        [("1,Standard1", true), ("standard", true), ("1,Freestyle15", false), ("", false)]
    {
        let board = open(
            "f.psq",
            format!("Piskvorky 15x15, 11:11, 0\n8,8,0\nA.zip\nB.zip\n-1\n{league}\n"),
        );
        assert_eq!(!board.unwrap().setup.flanks.is_empty(), is_exact, "{league}");
    }
    let both = "Standard\nPiskvorky 15x15, 11:11, 0\n8,8,0\n1,Freestyle15\n";
    assert_refused("f.psq", &[(both, Some(4), "not the league named before")]);
}

#[test]
fn no_move_is_left_unread() {
    for (rest, cause) in [
        ("2,b,0\n3,3,0", "expected a move"),
        ("note\n3,3,0", "expected a move"),
        ("2,1,x", "expected a move"),
        ("2,1", "cut short"),
    ] {
        assert_refused("f.psq", &[(&format!("Piskvorky 9x9\n1,1,0\n{rest}"), Some(3), cause)]);
    }
}

#[test]
fn bad_records_are_refused_with_the_cause() {
    assert_refused(
        "f.psq",
        &[
            ("10,10,0", Some(1), "expected `Piskvorky WIDTHxHEIGHT`"),
            ("Piskvorky 9x9, 1:1, 0\n0,1,0", Some(2), "off the 9 x 9 board, counted from 1"),
            ("Piskvorky 9x9, 1:1, 0\nx,y,time\n1,1,0", Some(2), "expected a move"),
        ],
    );
    assert_refused("f.rec", &[("One\n1,1,0", Some(2), "names"), ("A\nB\n20,0,0", Some(3), "off")]);
}

#[test]
fn a_move_that_cannot_be_made_is_named() {
    let five = (1..=5).map(|x| format!("{x},1,0\n{x},2,0\n")).collect::<String>();
    let text = format!("Piskvorky 9x9\n{five}");
    assert_refused("f.psq", &[(&text, Some(11), "move 10, e2, comes after five")]);
    let board = open("f.psq", "Piskvorky 9x9\n1,1,0\n1,1,0").unwrap();
    let cause = board.setup.start(board.hypergraph).unwrap_err().cause;
    assert_says(&cause, "move 2, a1, is on a cell that is taken; `--until 1`");
}
