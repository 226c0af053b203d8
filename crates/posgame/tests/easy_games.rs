//! An easy game stays easy on a larger board, beside a harmless part, and with any option. The limit is
//! on nodes, so that no test depends on the clock.

use fastrand::Rng;
use posgame::{Checker, Checkpoint, Game, Loader, Outcome, Solver};

const NODES: u64 = 400_000;

fn solver() -> Solver {
    Solver::new().threads(1).memory(1 << 30).node_limit(NODES)
}

fn game(spec: &str, rules: &str) -> Game {
    Loader::new().rules(rules.parse().unwrap()).spec(spec).unwrap()
}

/// The winner's name or `draw`, which the checker has verified.
#[track_caller]
fn certified(game: &Game) -> &'static str {
    let solution = solver().certify(true).solve(game).unwrap();
    let mut text = Vec::new();
    let certificate =
        solution.certificate().unwrap_or_else(|| panic!("{:?}: {solution:?}", game.name()));
    certificate.write(&mut text).unwrap();
    assert_eq!(Checker::new().about(game).check(&text[..]).unwrap().outcome(), solution.outcome());
    solution.winner().map_or("draw", |winner| winner.name())
}

/// The sets of a spec, with a mark on each name.
fn sets(spec: &str, mark: &str) -> Vec<Vec<String>> {
    let board = posgame_games::from_spec(spec).unwrap().hypergraph;
    let named =
        |set: &[u32]| set.iter().map(|&vertex| format!("{mark}{}", board.name(vertex))).collect();
    board.sets().map(named).collect()
}

#[test]
fn a_game_that_is_too_large_to_search_is_refused_and_soon_if_it_looks_hopeless() {
    for (spec, nodes) in [("mnk:40,40,6", 20_000), ("row:5,dirs=3@40x40", 300_000)] {
        let refusal = solver().node_limit(nodes).solve(&game(spec, "maker-breaker")).unwrap_err();
        assert!(refusal.to_string().contains("at most 1024"), "{refusal}");
    }
}

#[test]
fn a_larger_board_stays_easy() {
    let mut rng = Rng::with_seed(1);
    for (family, rules, sides, winner) in [
        ("row:4", "maker-breaker", 10..60, "maker"),
        ("row:3", "maker-breaker", 33..60, "maker"),
        ("polyomino:L5", "maker-breaker", 33..45, "maker"),
        ("row:4", "maker-maker", 10..17, "first"),
        ("row:3", "maker-maker", 33..45, "first"),
        ("row:8", "maker-breaker", 20..36, "breaker"),
        ("row:8", "maker-maker", 20..36, "draw"),
        ("row:9", "chooser-picker", 20..45, "picker"),
        ("row:9", "maker-breaker", 20..45, "breaker"),
        ("row:9", "maker-maker", 20..45, "draw"),
        ("row:5,dirs=2", "maker-breaker", 20..60, "breaker"),
    ] {
        let spec = format!("{family}@{}x{}", rng.u32(sides.clone()), rng.u32(sides));
        assert_eq!(certified(&game(&spec, rules)), winner, "{spec} {rules}");
    }
    assert_eq!(certified(&game("hj:7,3", "maker-maker")), "draw");
    assert_eq!(certified(&game("polyomino:L5@12x12", "maker-maker")), "first");
    for spec in ["hj:4,4", "hj:4,6", "progression:4@700", "row:4@torus40x40", "clique:3@K50"] {
        assert_eq!(certified(&game(spec, "maker-breaker")), "maker", "{spec}");
    }
}

#[test]
fn what_a_criterion_decides_is_solved_at_any_size() {
    for (rules, winner) in [
        ("maker-maker", "draw"),
        ("misere", "draw"),
        ("avoider-enforcer", "avoider"),
        ("picker-chooser", "chooser"),
        ("picker-painter", "painter"),
    ] {
        assert_eq!(certified(&game("mnk:30,30,14", rules)), winner, "{rules}");
    }
    assert_eq!(certified(&Loader::new().bias(1, 2).spec("mnk:40,40,16").unwrap()), "breaker");
    let disjoint = (0..2_000).map(|set| 4 * set..4 * set + 4);
    assert_eq!(certified(&Game::from_sets(disjoint).unwrap()), "breaker");
    // The lines of the affine space AG(3, 5).
    let point = |number: u32| [number % 5, number / 5 % 5, number / 25];
    let line = |start, step| {
        (0..5).map(move |t| {
            format!("{:?}", [0, 1, 2].map(|i| (point(start)[i] + t * point(step)[i]) % 5))
        })
    };
    let lines = (0..125).flat_map(|start| (1..125).map(move |step| line(start, step)));
    assert_eq!(certified(&Game::from_sets(lines).unwrap()), "maker");
}

#[test]
fn a_harmless_part_changes_nothing() {
    let mut rng = Rng::with_seed(2);
    for spec in [
        "hj:7,3",
        "mnk:20,20,9",
        "row:8@20x20",
        "mnk:40,40,4",
        "hj:4,3",
        "mnk:5,5,4",
        "mnk:7,4,4",
        "progression:4@15",
    ] {
        let alone = certified(&game(spec, "maker-breaker"));
        let mut all = sets(spec, "");
        for copy in 0..rng.u32(8..80) {
            all.extend(sets(["mnk:4,4,4", "mnk:5,4,4"][rng.usize(..2)], &format!("{copy}/")));
        }
        assert_eq!(certified(&Game::from_sets(all).unwrap()), alone, "{spec}");
    }
}

#[test]
fn an_option_takes_no_method_away() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("mnk:5,5,4", "misere"),
        ("mnk:30,30,14", "avoider-enforcer"),
        ("mnk:40,40,4", "maker-breaker"),
        ("mnk:20,20,9", "maker-maker"),
    ];
    for (at, (spec, rules)) in cases.into_iter().enumerate() {
        let (game, saved) =
            (game(spec, rules), Checkpoint::new(folder.path().join(at.to_string())));
        let outcome = solver().solve(&game).unwrap().outcome();
        assert!(!matches!(outcome, Outcome::Unknown(_)), "{spec}");
        assert_eq!(solver().solve_with(&game, &saved).unwrap().outcome(), outcome, "{spec}");
    }
    for spec in ["hj:7,3", "mnk:40,40,9"] {
        let game = game(spec, "maker-breaker");
        let moves = solver().moves(&game).unwrap();
        let lost = moves.iter().filter(|(_, outcome)| outcome.winner() == Some(game.players()[1]));
        assert_eq!(lost.count(), game.vertices().count(), "{spec}");
    }
}
