use fastrand::Rng;
use posgame_kernel::{Monitor, Settings};
use posgame_model::{Ending, Game, Player, Question, Rules};
use posgame_proof::{CheckLimits, check};

use super::engine;
use crate::testing::{
    Naive, board_of_sizes, check_game, random_game, random_order, random_settings,
};
use crate::{Ask, Value};

const RULES: [Rules; 4] =
    [Rules::MakerBreaker, Rules::MakerMaker, Rules::Misere, Rules::AvoiderEnforcer];

/// Half are races on up to 12 vertices, in which the replies come up.
fn game(rng: &mut Rng) -> Game {
    loop {
        let (rules, count) = (RULES[rng.usize(..4)], rng.u32(6..=12));
        let mut game = match rng.bool() {
            true => random_game(rng, rules, 8),
            false => Game::new(board_of_sizes(rng, count, &[2, 3, 3, 3, 4]), RULES[rng.usize(..2)]),
        };
        game.set_order(Some(random_order(rng, game.board().vertex_count())));
        if !game.is_classical() && game.validate().is_ok() {
            return game;
        }
    }
}

#[test]
fn answers_and_moves_agree_with_minimax() {
    let mut counts = [0; 2];
    for seed in 0..1_500 {
        let mut rng = Rng::with_seed(seed);
        let game = game(&mut rng);
        let settings = random_settings(&mut rng, game.rules());
        for answer in check_game(engine, &game, &settings, &mut rng) {
            counts[usize::from(answer)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 1_000), "{counts:?}");
}

pub(super) fn certificate(game: &Game, ask: Ask) -> (Value, String) {
    let (settings, monitor) = (Settings { prove: true, ..Settings::default() }, Monitor::default());
    let solution = crate::solve(game, ask, &settings, &monitor).unwrap().outcome.unwrap();
    let mut text = Vec::new();
    solution.proof.unwrap().write(&mut text, None, &monitor).unwrap();
    (solution.value, String::from_utf8(text).unwrap())
}

#[test]
fn certificates_are_verified_and_prove_nothing_false_of_another_game() {
    let (mut with_replies, mut rejected) = (0, 0);
    for seed in 0..1_500 {
        let mut rng = Rng::with_seed(seed);
        let game = game(&mut rng);
        let ask =
            [Ask::Value, Ask::Value, Ask::Shortest, Ask::Within(Player::Lead, 3)][rng.usize(..4)];
        let (value, text) = certificate(&game, ask);
        let claim = check(text.as_bytes(), &CheckLimits::default()).unwrap();
        assert_eq!(claim.game.order(), game.order());
        if let Value::Ends(Ending::Win(seeker)) = value {
            assert!(Naive::default().answer(&game, Question { seeker, within: None }), "{text}");
        }
        with_replies += usize::from(text.contains("\nreplies "));

        // The same proof under a header that lacks a relation, or has one more, or one more set.
        let count = game.board().vertex_count();
        let [one, other, third] = [(); 3].map(|()| rng.usize(..count));
        let sets = game.board().set_count();
        for forged in [
            text.replacen("\nbelow ", "\n# ", 1),
            text.replacen("\nbelow ", &format!("\nbelow {one} {other}\nbelow "), 1),
            text.replacen(
                &format!("\nsets {sets}"),
                &format!("\nsets {}\nset {one} {other} {third}", sets + 1),
                1,
            ),
        ] {
            let Ok(claim) = check(forged.as_bytes(), &CheckLimits::default()) else {
                rejected += 1;
                continue;
            };
            for (question, answer) in claim.verdict.sections() {
                assert_eq!(Naive::default().answer(&claim.game, question), answer, "{forged}");
            }
        }
    }
    assert!(with_replies > 100 && rejected > 500, "{with_replies} {rejected}");
}
