use fastrand::Rng;
use posgame_kernel::{Budget, Monitor, Settings};
use posgame_model::{Game, Hypergraph, Rules, Turns};

use super::{Avoidance, engine, tempo};
use crate::reduced::{NARROW, Numbering};
use crate::testing::{
    Naive, board_of_sizes, check_random_games, named, random_question, who_can_win,
};

#[test]
fn misere_agrees_with_the_naive_solver() {
    check_random_games(engine, Rules::Misere, 9, 0..2500);
}

#[test]
fn avoider_enforcer_agrees_with_the_naive_solver() {
    check_random_games(engine, Rules::AvoiderEnforcer, 9, 0..2500);
}

#[test]
fn the_count_of_safe_moves_agrees_with_the_naive_solver() {
    let (settings, monitor, mut decided) = (Settings::default(), Monitor::default(), [0; 2]);
    let budget = Budget::unspent(&settings, &monitor);
    for seed in 0..4000 {
        let mut rng = Rng::with_seed(seed);
        let (count, sizes) = (rng.u32(3..=9), &[1, 1, 2, 2, 2, 3]);
        let mut game = Game::new(board_of_sizes(&mut rng, count, sizes), Rules::Misere);
        game.set_other_board(board_of_sizes(&mut rng, count, sizes));
        let question = random_question(&mut rng);
        let numbering = Numbering::of_open_sets(&game, &budget).unwrap();
        let engine = Avoidance::<NARROW>::new(&game, numbering, &budget);
        let (position, schedule) = engine.reduced(&game, question).unwrap();
        let is_open = question.answer_at(&game).is_none() && position.outcome().is_none();
        if is_open && let Some(outcome) = tempo::outcome(&position, &schedule) {
            assert_eq!(outcome, Naive::default().answer(&game, question), "{question:?} {game:?}");
            decided[usize::from(outcome)] += 1;
        }
    }
    assert!(decided.iter().all(|&count| count > 100), "{decided:?}");
}

#[test]
fn tic_tac_toe_is_a_misere_draw_and_enforcers_win() {
    assert_eq!(who_can_win(engine, &named("mnk:3,3,3", Rules::Misere)), [false, false]);
    assert_eq!(who_can_win(engine, &named("mnk:3,3,3", Rules::AvoiderEnforcer)), [false, true]);
}

#[test]
fn the_second_player_wins_sim() {
    let edge = |low: u32, high: u32| high * (high - 1) / 2 + low;
    let triples = (0..6).flat_map(|c| (0..c).flat_map(move |b| (0..b).map(move |a| [a, b, c])));
    let triangles = triples.map(|[a, b, c]| [edge(a, b), edge(a, c), edge(b, c)]);
    let game = Game::new(Hypergraph::numbered(15, triangles).unwrap(), Rules::Misere);
    assert_eq!(who_can_win(engine, &game), [false, true]);
}

/// Avoider is left with the one fatal vertex exactly when Avoider moves last.
#[test]
fn many_dead_vertices_are_only_counted() {
    for (vertex_count, avoider_wins) in [(100_000, true), (100_001, false)] {
        let board = Hypergraph::numbered(vertex_count, [[7]]).unwrap();
        let mut game = Game::new(board, Rules::AvoiderEnforcer);
        assert_eq!(who_can_win(engine, &game), [avoider_wins, !avoider_wins]);
        game.set_turns(Turns { monotone: true, ..Turns::default() });
        assert_eq!(who_can_win(engine, &game), [true, false]);
    }
}
