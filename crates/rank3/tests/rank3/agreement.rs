//! Random games, against solvers that know nothing of rank 3.

use fastrand::Rng;
use posgame_kernel::{Monitor, Settings};
use posgame_model::{Game, Player};
use posgame_rank3::{Undecided, solve, solve_moves, solve_within};

use crate::games::{Style, after, close_games, game_of, strip};
use crate::naive::Table;
use crate::{MEMORY, decide, seeds};

/// Checks the winner and the winning move.
pub fn check(game: &Game, winner_of: &mut impl FnMut(&Game) -> Player) {
    let decision = decide(game);
    assert_eq!(decision.winner, winner_of(game), "{game:?}");
    assert_eq!(decision.best_move.is_some(), decision.winner == game.to_move());
    if let Some(vertex) = decision.best_move {
        assert_eq!(winner_of(&after(game, vertex)), decision.winner, "{vertex} in {game:?}");
    }
}

pub fn searched(game: &Game) -> Player {
    let report = posgame_search::solve(game, &Settings::default(), &Monitor::default());
    report.unwrap().outcome.unwrap().winner
}

#[test]
fn every_move_agrees_with_the_naive_solver() {
    let mut counts = [0; 2];
    for seed in seeds(1000) {
        let rng = &mut Rng::with_seed(seed);
        let vertices = rng.u32(4..=10);
        let (style, mut sets) = (Style::random(rng, vertices), Vec::new());
        for _ in 0..rng.u32(vertices / 2..=vertices * 3 / 2) {
            sets.extend(style.draw(rng, &sets));
        }
        let close = close_games(rng, vertices, 2 * vertices).pop().unwrap();
        let empty = if seed % 2 == 0 { close } else { game_of(vertices, &sets, Player::MAKER) };
        let mut table = Table::of(&empty);
        for round in 0..16 {
            let mut game = empty.clone();
            game.set_to_move(Player::BOTH[round % 2]);
            for _ in 0..round.div_ceil(6) {
                // A vertex that is drawn twice keeps its first stone.
                let _ = game.place(Player::BOTH[rng.usize(..3) / 2], rng.u32(..vertices));
            }
            let Some((winners, _)) = solve_moves(&game, MEMORY, || false) else {
                assert!(game.ending().is_some() || game.open_sets().next().is_none());
                assert_eq!(solve(&game, MEMORY, || false), Err(Undecided::OutOfScope));
                continue;
            };
            let expected = game.owned_by(None).map(|v| (v, Some(table.winner(&after(&game, v)))));
            assert_eq!(winners, expected.collect::<Vec<_>>(), "{game:?}");
            check(&game, &mut |game| table.winner(game));
            counts[table.winner(&game) as usize] += 1;
        }
    }
    println!("Maker's and Breaker's positions: {counts:?}");
    assert!(counts.iter().all(|&count| count > 4000));
}

#[test]
fn close_games_agree_with_the_search() {
    let mut counts = [0; 2];
    for seed in seeds(600) {
        let rng = &mut Rng::with_seed(seed);
        let vertices = rng.u32(9..=32);
        let offers = rng.u32(vertices..6 * vertices);
        let mut games = close_games(rng, vertices, offers);
        // Breaker's game holds all those that were kept on the way.
        let breakers = games.pop().unwrap();
        // Of Maker's wins, those that lie deepest are the easiest to get wrong.
        rng.shuffle(&mut games);
        games.sort_by_cached_key(|game| {
            solve_within(game, 1, MEMORY, || false).unwrap().winner == Player::MAKER
        });
        for game in games.iter().take(3).chain([&breakers]) {
            check(game, &mut searched);
            counts[decide(game).winner as usize] += 1;
        }
    }
    println!("Maker's and Breaker's games: {counts:?}");
    assert!(counts.iter().all(|&count| count >= 600));
}

/// Needs the search to finish, and so leaves out the games where it does not.
#[test]
fn games_on_hundreds_of_vertices_agree_with_the_search() {
    let settings = Settings { node_limit: Some(100), ..Settings::default() };
    let (mut counts, mut left_out) = ([0; 2], 0);
    for seed in seeds(40) {
        let rng = &mut Rng::with_seed(seed);
        let vertices = rng.u32(200..=400);
        let games = match seed % 4 {
            0 => close_games(rng, vertices, vertices / 2),
            _ => vec![strip(rng, vertices)],
        };
        for game in games.iter().rev().take(3) {
            let report = posgame_search::solve(game, &settings, &Monitor::default()).unwrap();
            let Ok(solution) = report.outcome else {
                left_out += 1;
                continue;
            };
            assert_eq!(decide(game).winner, solution.winner, "seed {seed}");
            counts[solution.winner as usize] += 1;
        }
    }
    println!("Maker's and Breaker's games: {counts:?}; left out: {left_out}");
    assert!(counts.iter().all(|&count| count >= 10));
}

#[test]
fn short_strips_agree_with_the_search() {
    for seed in seeds(1000) {
        let rng = &mut Rng::with_seed(seed);
        let vertices = rng.u32(18..=30);
        check(&strip(rng, vertices), &mut searched);
    }
}
