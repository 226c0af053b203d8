use fastrand::Rng;
use posgame_kernel::{Budget, Limit, Monitor, Settings};
use posgame_model::{Game, Player, Question, Rules, Turns};

use super::engine;
use crate::engine::{Engine, after};
use crate::testing::{Naive, check_game, named, random_game, random_settings, who_can_win};

const MAKER_WINS: Question = Question { seeker: Player::MAKER, within: None };

fn with_tokens(spec: &str, tokens: u32) -> Game {
    let mut game = named(spec, Rules::Recycled);
    game.set_turns(Turns { tokens: Some(tokens), ..Turns::default() });
    game
}

fn random_case(seed: u64) -> (Game, Settings, Rng) {
    let mut rng = Rng::with_seed(seed);
    let game = random_game(&mut rng, Rules::Recycled, 8);
    (game, random_settings(&mut rng, Rules::Recycled), rng)
}

#[test]
fn random_games_agree_with_the_naive_solver() {
    let mut answers = Vec::new();
    for seed in 0..700 {
        let (game, settings, mut rng) = random_case(seed);
        answers.extend(check_game(engine, &game, &settings, &mut rng));
    }
    assert!(answers.contains(&true) && answers.contains(&false));
}

/// Follows Maker's good moves against every reply, and fails if a position repeats.
fn assert_progress(engine: &mut dyn Engine, game: &Game, path: &mut Vec<Game>) {
    if let Some(answer) = MAKER_WINS.answer_at(game) {
        return assert!(answer);
    }
    assert!(!path.contains(game), "Maker's strategy loops at {game:?}");
    path.push(game.clone());
    let steps = match game.to_move() {
        Player::MAKER => vec![engine.good_move(game, MAKER_WINS).unwrap()],
        Player::BREAKER => game.legal_moves(),
    };
    for step in steps {
        assert_progress(engine, &after(game, MAKER_WINS, step).0, path);
    }
    path.pop();
}

#[test]
fn makers_good_moves_reach_the_win() {
    let mut wins = 0;
    for seed in 1000..1600 {
        let (game, settings, _) = random_case(seed);
        if MAKER_WINS.answer_at(&game).is_none() && Naive::default().answer(&game, MAKER_WINS) {
            let monitor = Monitor::default();
            let budget = Budget::unspent(&settings, &monitor);
            assert_progress(&mut *engine(&game, &budget).unwrap().unwrap(), &game, &mut Vec::new());
            wins += 1;
        }
    }
    assert!(wins > 50);
}

#[test]
fn tic_tac_toe_agrees_with_the_naive_solver_for_any_tokens() {
    for tokens in 1..=5 {
        let game = with_tokens("mnk:3,3,3", tokens);
        let maker_wins = Naive::default().answer(&game, MAKER_WINS);
        assert_eq!(who_can_win(engine, &game), [maker_wins, !maker_wins]);
    }
}

#[test]
fn a_graph_that_outgrows_the_memory_gives_no_answer() {
    let (settings, monitor) =
        (Settings { memory: 1 << 12, ..Settings::default() }, Monitor::default());
    let budget = Budget::unspent(&settings, &monitor);
    let game = with_tokens("mnk:5,5,4", 5);
    assert_eq!(
        engine(&game, &budget).unwrap().unwrap().answer(&game, MAKER_WINS),
        Err(Limit::Memory)
    );
}
