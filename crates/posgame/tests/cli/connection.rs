use posgame::{Game, Solver};
use serde_json::json;

use crate::support::{Folder, assert_has, run};

/// `W` for each first move that wins.
fn openings(game: &str) -> String {
    let result = run(&format!("moves {game} --json")).exits(0).json();
    result["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|after| if after["winner"] == "black" { 'W' } else { '.' })
        .collect()
}

#[test]
fn the_opening_maps_are_the_published_ones() {
    for (game, map) in [
        ("hex:1", "W"),
        ("hex:2", ".W W."),
        ("hex:3", "..W WWW W.."),
        ("hex:4", "...W ..W. .W.. W..."),
        ("hex:5", "....W .WWWW .WWW. WWWW. W...."),
        ("hex:6", ".....W .WWWWW WWWWWW WWWWWW WWWWW. W....."),
        ("hex:7", "......W ..W.WWW .WWWWW. WWWWWWW .WWWWW. WWW.W.. W......"),
        ("rex:1", "."),
        ("rex:2", "W. .W"),
        ("rex:3", "... ... ..."),
        ("rex:4", "WWWW WW.W W.WW WWWW"),
        ("y:3", ".W. WW ."),
        ("y:4", ".WW. WWW WW ."),
        ("y:5", "..... .WW. .W. .. ."),
        ("y:6", "...... ..W.. .WW. ... .. ."),
    ] {
        assert_eq!(openings(game), map.replace(' ', ""), "{game}");
    }
}

#[test]
fn results_come_with_certificates() {
    for (game, winner, method) in [
        ("hex:7", "black", "search"),
        ("hex:1", "black", "search"),
        ("y:7", "black", "search"),
        ("hex:3,dim=3", "black", "search"),
        ("hex:13", "black", "stealing"),
        ("hex:6,7", "white", "mirror"),
        ("hex:6,7 --without theorems", "white", "search"),
        ("rex:4", "black", "search"),
        ("rex:5", "white", "parity"),
        ("y:4 --rules misere", "black", "search"),
        ("hex:4 --bias 1:2", "white", "search"),
    ] {
        let folder = Folder::new();
        let result = folder.run(&format!("solve {game} --proof p --json")).exits(0).json();
        assert_has(&result, json!({ "winner": winner, "method": method }));
        let game = game.replace(" --without theorems", "");
        assert_eq!(folder.run(&format!("check p {game} --json")).winner(), winner);
        folder.run("check p hex:5").exits(1);
    }
}

#[test]
fn stored_certificates_are_verified() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/goals");
    let files: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 13);
    files.iter().for_each(|file| _ = posgame::Checker::new().check_file(file).unwrap());
}

#[test]
fn in_rex_the_loser_can_last_until_the_board_is_full() {
    for (side, winner, turns) in [(2, "black", 2), (3, "white", 4), (4, "black", 8)] {
        let result = run(&format!("solve rex:{side} --shortest --json")).exits(0).json();
        assert_has(&result, json!({ "winner": winner, "length": turns }));
    }
}

#[test]
fn bounds_need_only_the_short_paths() {
    run("solve hex:4 --shortest").says("Black wins in 5 turns and no fewer");
    let folder = Folder::new();
    folder.run("solve hex:9 --within 8 --proof p").says("cannot force a win within 8");
    folder.run("check p hex:9 --within 8").exits(0);
    run("solve hex:11 --shortest").refuses("100000 sets");
}

#[test]
fn random_turn_hex_is_exact_when_small_and_sampled_when_large() {
    let chance = |game: &str| run(&format!("solve {game} --rules random-turn --json")).json();
    assert_has(&chance("hex:4"), json!({ "probability": "1/2" }));
    assert_has(&chance("hex:2 --owned black=b1"), json!({ "probability": "3/4" }));
    for game in ["hex:11", "y:13"] {
        let estimate = &chance(game)["estimate"];
        assert!((estimate["probability"].as_f64().unwrap() - 0.5).abs() < 0.01, "{estimate}");
        assert!(
            ["d", "e", "f", "g"]
                .iter()
                .any(|column| estimate["move"].as_str().unwrap().starts_with(column)),
            "{estimate}"
        );
    }
}

#[test]
fn the_mirror_wins_against_every_line_of_play() {
    fn always_wins(game: &Game, mirror: &posgame::Strategy) -> bool {
        let after = |name: &str| {
            let mut next = game.clone();
            next.play(name).unwrap();
            always_wins(&next, mirror)
        };
        match (
            game.ending(),
            Solver::new().memory(1 << 20).threads(1).follow(mirror, game).unwrap(),
        ) {
            (Some(ending), _) => ending.winner() == Some(mirror.player()),
            (_, Some(reply)) => after(&reply.name),
            _ => game.legal_moves().iter().all(|name| after(name)),
        }
    }
    for spec in ["hex:3,2", "hex:3,4", "hex:4,3"] {
        let game = Game::from_spec(spec).unwrap();
        assert!(
            always_wins(
                &game,
                &Solver::new().explain(&game).unwrap().criteria()[0].strategy().unwrap()
            ),
            "{spec}"
        );
    }
    Folder::new().pipe("a1\n", "play hex:10,11 --against mirror").says("White plays j11");
}

#[test]
fn boards_are_drawn_and_played() {
    run("show y:3 --moves 'b1 a3'").says("  a b c\n1 . X .\n2  . .\n3   O\n");
    run("play hex:5 --as neither").says("Black has won.");
    run("play rex:3 --as neither").says("White has won.");
    run("play y:5 --as neither --first white").says("White has won.");
    run("play hex:12 --as neither --time-limit 20ms").says("has won.");
    run("convert hex:2 --to sets").says("b1 a2");
    let graph = run("convert hex:9 --within 9 --to pg-graph").exits(0).out;
    Folder::new()
        .pipe(&graph, "solve - --unbounded --owned black=e2,d4,c6,b8 --first white")
        .says("Black wins");
    run("solve hex:33 --moves a1").refuses("at most 1024");
    run("solve hex:0").refuses("at least 1");
}
