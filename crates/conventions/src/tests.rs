//! The front door against the naive solver and the checker, under every convention.

use std::time::Duration;

use fastrand::Rng;

use posgame_kernel::{Instant, Limit, Monitor, Settings};
use posgame_model::{Ending, Game, Hypergraph, Move, Player, Question, Rules, Turns};
use posgame_proof::{CheckLimits, check};

use crate::engine::after;
use crate::testing::{
    Naive, board_of_sizes, random_game, random_question, random_settings, random_turns,
};
use crate::{Ask, Solution, Value, solve, solve_moves, suggest, verdict};

fn with_turns() -> impl Iterator<Item = Rules> {
    Rules::ALL.into_iter().filter(|&rules| rules != Rules::RandomTurn)
}

fn naive_value(naive: &mut Naive, game: &Game, ask: Ask) -> Value {
    let mut can_win = |seeker, within| naive.answer(game, Question { seeker, within });
    match ask {
        Ask::Within(seeker, turns) if can_win(seeker, Some(turns)) => {
            Value::Ends(Ending::Win(seeker))
        }
        Ask::Within(..) => Value::NoWinWithinBound,
        _ => Value::Ends(
            Player::BOTH.into_iter().find(|&p| can_win(p, None)).map_or(Ending::Draw, Ending::Win),
        ),
    }
}

fn random_ask(rng: &mut Rng) -> Ask {
    match random_question(rng) {
        Question { seeker, within: Some(turns) } if rng.u8(..3) > 0 => Ask::Within(seeker, turns),
        Question { within: Some(_), .. } => Ask::Shortest,
        _ => Ask::Value,
    }
}

/// Solves a game, and has the checker confirm the value and the length.
fn solve_checked(game: &Game, ask: Ask, settings: &Settings) -> Solution {
    let settings = Settings { prove: true, memory: 1 << 28, ..settings.clone() };
    let monitor = Monitor::default();
    let solution = solve(game, ask, &settings, &monitor).unwrap().outcome.unwrap();
    let mut certificate = Vec::new();
    solution.proof.as_ref().unwrap().write(&mut certificate, None, &monitor).unwrap();
    let claim = check(&certificate[..], &CheckLimits::default()).unwrap_or_else(|error| {
        panic!("{error} {settings:?}\n{}", String::from_utf8_lossy(&certificate))
    });
    assert_eq!(
        (verdict::value(&claim.verdict), verdict::length(&claim.verdict)),
        (solution.value.clone(), solution.length)
    );
    solution
}

/// The position and what is left of the question after some moves.
fn played(game: &Game, ask: Ask, turn: &[Move]) -> (Game, Ask) {
    let question = match ask {
        Ask::Within(seeker, turns) => Question { seeker, within: Some(turns) },
        _ => Question { seeker: Player::Lead, within: None },
    };
    let (next, left) =
        turn.iter().fold((game.clone(), question), |(game, q), &step| after(&game, q, step));
    (next, left.within.map_or(Ask::Value, |turns| Ask::Within(left.seeker, turns)))
}

fn compare_solution(game: &Game, ask: Ask, settings: &Settings) {
    let mut naive = Naive::default();
    let expected = naive_value(&mut naive, game, ask);
    let context = format!("{ask:?} {game:?} {settings:?}");
    let unproved = solve(game, ask, settings, &Monitor::default()).unwrap().outcome.unwrap();
    for solution in [unproved, solve_checked(game, ask, settings)] {
        assert_eq!(solution.value, expected, "{context}");
        let mover_fails = match (ask, &expected) {
            (Ask::Within(seeker, _), Value::NoWinWithinBound) => seeker == game.to_move(),
            _ => expected == Value::Ends(Ending::Win(game.to_move().opponent())),
        };
        assert_eq!(
            solution.best_turn.is_none(),
            mover_fails || game.ending().is_some(),
            "{context}"
        );
        let mut kept = ask;
        if let (Some(turns), Value::Ends(Ending::Win(winner))) = (solution.length, &expected) {
            let shortest =
                (0..).find(|&n| naive.answer(game, Question { seeker: *winner, within: Some(n) }));
            assert_eq!(Some(turns), shortest, "{context}");
            kept = Ask::Within(*winner, turns);
        }
        if let Some(turn) = solution.best_turn {
            let (next, ask) = played(game, kept, &turn);
            assert_eq!(naive_value(&mut naive, &next, ask), expected, "{turn:?} {context}");
        }
    }
}

#[test]
fn every_convention_agrees_with_the_naive_solver_and_the_checker() {
    for rules in with_turns() {
        for seed in 0..400 {
            let mut rng = Rng::with_seed(seed);
            let game = random_game(&mut rng, rules, if rules == Rules::Recycled { 5 } else { 7 });
            compare_solution(&game, random_ask(&mut rng), &random_settings(&mut rng, rules));
        }
    }
}

#[test]
fn races_agree_with_the_naive_solver_and_the_checker() {
    for rules in [Rules::MakerMaker, Rules::MakerBreaker] {
        for seed in 1000..2200 {
            let mut rng = Rng::with_seed(seed);
            let game = random_game(&mut rng, rules, 8);
            compare_solution(&game, random_ask(&mut rng), &random_settings(&mut rng, rules));
        }
    }
}

/// The reasons in a table meet other positions of their shape only on boards of some size.
#[test]
fn larger_avoidance_and_offer_games_pass_the_checker() {
    for rules in
        Rules::ALL.into_iter().filter(|rules| rules.is_avoidance() || rules.picker().is_some())
    {
        let mut values = Vec::new();
        for seed in 0..150 {
            let mut rng = Rng::with_seed(seed);
            let count = rng.u32(8..=if rules.is_avoidance() { 12 } else { 10 });
            let mut game =
                Game::new(board_of_sizes(&mut rng, count, &[2, 3, 3, 4, 4, 4, 5, 5]), rules);
            game.set_turns(random_turns(&mut rng, rules, count as usize));
            values.push(
                solve_checked(&game, random_ask(&mut rng), &random_settings(&mut rng, rules)).value,
            );
        }
        assert!(
            values.contains(&Value::Ends(Ending::Win(Player::Other)))
                && values.contains(&Value::Ends(Ending::Win(Player::Lead))),
            "{rules:?}"
        );
    }
}

/// The walk takes the dead vertices one by one, and asks for no line meanwhile.
#[test]
fn a_limit_ends_the_walk_through_many_dead_vertices() {
    let board =
        Hypergraph::numbered(900_000, [[0, 1], [1, 2], [0, 2], [3, 4], [4, 5], [3, 5]]).unwrap();
    let deadline = Some(Instant::now() + Duration::from_millis(500));
    let settings = Settings { prove: true, deadline, ..Settings::default() };
    let report = solve(
        &Game::new(board, Rules::AvoiderEnforcer),
        Ask::Value,
        &settings,
        &Monitor::default(),
    );
    assert_eq!(report.unwrap().outcome.err(), Some(Limit::Time));
}

/// Both players have runs here, and half of the boards have a symmetry that moves every vertex.
#[test]
fn races_of_forcing_moves_agree_with_the_naive_solver() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let step = [3, 9][rng.usize(..2)];
        let mut board = || {
            let base = board_of_sizes(&mut rng, 9, &[2, 3, 3, 3, 3, 3, 4]);
            let images = |set: &[u32]| {
                let image = |by| Vec::from_iter(set.iter().map(|vertex| (vertex + by) % 9));
                Vec::from_iter((0..9).step_by(step).map(image))
            };
            Hypergraph::numbered(9, Vec::from_iter(base.sets().take(step).flat_map(images)))
                .unwrap()
        };
        let mut game = Game::new(board(), Rules::MakerMaker);
        game.set_other_board(board());
        compare_solution(&game, random_ask(&mut rng), &Settings::default());
    }
}

/// Sets of near vertices fall into parts after a move or two.
#[test]
fn bounded_games_in_parts_agree_with_the_naive_solver() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let starts = Vec::from_iter((0..7).filter(|_| rng.u8(..5) > 0));
        let mut near = |start: u32| {
            let mut set = Vec::from_iter(start..start + 4);
            rng.shuffle(&mut set);
            set[..[2, 3, 3, 3][rng.usize(..4)]].to_vec()
        };
        let board = Hypergraph::numbered(10, Vec::from_iter(starts.into_iter().map(&mut near)));
        let mut game = Game::new(board.unwrap(), Rules::MakerBreaker);
        game.set_to_move(Player::BOTH[rng.usize(..2)]);
        let ask = Ask::Within(Player::MAKER, rng.u32(2..=4));
        compare_solution(&game, ask, &random_settings(&mut rng, Rules::MakerBreaker));
    }
}

/// Staller needs 1 + log2 n turns to own a closed neighbourhood of an odd path (Bujtás and Dokyeesun).
#[test]
fn the_shortest_win_on_a_path_is_found_part_by_part() {
    for count in (3..40_u32).step_by(2) {
        let around = |vertex: u32| Vec::from_iter(vertex.saturating_sub(1)..count.min(vertex + 2));
        let board = Hypergraph::numbered(count as usize, (0..count).map(around)).unwrap();
        let game = Game::new(board, Rules::MakerBreaker);
        let report = solve(&game, Ask::Shortest, &Settings::default(), &Monitor::default());
        assert_eq!(report.unwrap().outcome.unwrap().length, Some(1 + count.ilog2()));
    }
}

/// Runs, their zones and the relaxation need more room than the naive solver can take.
#[test]
fn larger_races_pass_the_checker() {
    let mut rng = Rng::with_seed(1);
    let mut values = Vec::new();
    for _ in 0..300 {
        let count = rng.u32(10..=18);
        let board = |rng: &mut Rng| board_of_sizes(rng, count, &[2, 3, 3, 3, 4, 4, 4, 4, 4, 4]);
        let mut game = Game::new(board(&mut rng), Rules::MakerMaker);
        if rng.bool() {
            game.set_other_board(board(&mut rng));
        }
        if rng.u8(..8) == 0 {
            game.set_turns(Turns { bias: [2, 2], opening: vec![1], ..Turns::default() });
        }
        game.play(rng.u32(..count)).unwrap();
        let ask = [Ask::Value, Ask::Shortest, Ask::Within(Player::Lead, 8)][rng.usize(..3)];
        values.push(solve_checked(&game, ask, &Settings::default()).value);
    }
    for ending in [Ending::Draw, Ending::Win(Player::Lead), Ending::Win(Player::Other)] {
        assert!(values.contains(&Value::Ends(ending)), "no game ended in {ending:?}");
    }
}

#[test]
fn every_move_agrees_with_the_naive_solver() {
    for rules in with_turns() {
        for seed in 0..150 {
            let mut rng = Rng::with_seed(seed);
            let (game, ask) = (random_game(&mut rng, rules, 5), random_ask(&mut rng));
            let report =
                solve_moves(&game, ask, &random_settings(&mut rng, rules), &Monitor::default())
                    .unwrap();
            let mut naive = Naive::default();
            let is_too_late = matches!(ask, Ask::Within(seeker, 0) if seeker == game.to_move())
                && naive_value(&mut naive, &game, ask) == Value::NoWinWithinBound;
            let expected = game.legal_moves().into_iter().map(|step| {
                let (next, ask) = played(&game, ask, &[step]);
                (
                    step,
                    Some(if is_too_late {
                        Value::NoWinWithinBound
                    } else {
                        naive_value(&mut naive, &next, ask)
                    }),
                )
            });
            assert_eq!(report.values, expected.collect::<Vec<_>>(), "{ask:?} {game:?}");
        }
    }
}

#[test]
fn the_computer_wins_fastest_and_resists_longest() {
    for rules in with_turns() {
        for seed in 0..150 {
            let game = random_game(&mut Rng::with_seed(seed), rules, 6);
            let suggestion = suggest(&game, solve, &Settings::default(), &Monitor::default());
            assert_eq!(suggestion.is_none(), game.ending().is_some());
            let Some(suggestion) = suggestion else { continue };
            let mut naive = Naive::default();
            let value = naive_value(&mut naive, &game, Ask::Value);
            assert_eq!(suggestion.value.as_ref(), Some(&value), "{game:?}");
            let mut after_move = |ask| {
                let (next, ask) = played(&game, ask, &[suggestion.step]);
                naive_value(&mut naive, &next, ask)
            };
            assert_eq!(after_move(Ask::Value), value, "{suggestion:?} {game:?}");
            match (&value, suggestion.length) {
                (&Value::Ends(Ending::Win(winner)), Some(turns)) => {
                    assert_eq!(
                        after_move(Ask::Within(winner, turns)),
                        value,
                        "{suggestion:?} {game:?}"
                    );
                    if winner != game.to_move() && turns > 0 {
                        assert_ne!(after_move(Ask::Within(winner, turns - 1)), value, "{game:?}");
                    }
                }
                _ => assert!(
                    value == Value::Ends(Ending::Draw) || rules == Rules::Recycled,
                    "{game:?}"
                ),
            }
        }
    }
}

#[test]
fn a_chance_passes_the_checker() {
    for seed in 0..200 {
        let game = random_game(&mut Rng::with_seed(seed), Rules::RandomTurn, 10);
        assert!(matches!(
            solve_checked(&game, Ask::Value, &Settings::default()).value,
            Value::Chance(_)
        ));
    }
}
