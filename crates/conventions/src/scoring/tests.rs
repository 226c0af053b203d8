use fastrand::Rng;
use posgame_kernel::{Monitor, Settings};
use posgame_model::{Ending, Game, Move, Player, Rules, Turns};
use posgame_proof::{CheckLimits, Verdict, check};
use rustc_hash::FxHashMap;

use crate::testing::{named, random_game, random_order, random_settings};
use crate::{Ask, Value};

type Known = FxHashMap<(Vec<Option<Player>>, Player, Turns), i32>;

fn minimax(game: &Game, known: &mut Known) -> i32 {
    if let Some(Ending::Score(score)) = game.ending() {
        return score;
    }
    let owners = game.board().vertices().map(|vertex| game.owner(vertex)).collect();
    let key = (owners, game.to_move(), game.turns().clone());
    if let Some(&score) = known.get(&key) {
        return score;
    }
    let scores = game.legal_moves().into_iter().map(|step| minimax(&after(game, &[step]), known));
    let best = if game.to_move() == Player::Lead { scores.max() } else { scores.min() }.unwrap();
    known.insert(key, best);
    best
}

fn after(game: &Game, steps: &[Move]) -> Game {
    let mut next = game.clone();
    steps.iter().for_each(|&step| next.make(step).unwrap());
    next
}

#[test]
fn scores_moves_and_certificates_agree_with_minimax() {
    let (monitor, mut with_twins, mut rejected) = (Monitor::default(), 0, 0);
    for seed in 0..2_000 {
        let mut rng = Rng::with_seed(seed);
        let side = rng.usize(..2);
        let mut game = random_game(&mut rng, [Rules::MakerBreaker, Rules::MakerMaker][side], 8);
        game.set_rules(Rules::SCORED[side]);
        game.set_turns(Turns { first_moves: None, ..game.turns().clone() });
        game.set_order(
            (seed % 4 == 0).then(|| random_order(&mut rng, game.board().vertex_count())),
        );
        let settings = Settings { prove: true, ..random_settings(&mut rng, game.rules()) };
        let mut known = Known::default();
        let score = minimax(&game, &mut known);

        let solution =
            crate::solve(&game, Ask::Value, &settings, &monitor).unwrap().outcome.unwrap();
        assert_eq!(solution.value, Value::Ends(Ending::Score(score)), "{game:?}");
        assert_eq!(
            minimax(&after(&game, &solution.best_turn.unwrap_or_default()), &mut known),
            score
        );
        for (step, value) in
            crate::solve_moves(&game, Ask::Value, &settings, &monitor).unwrap().values
        {
            assert_eq!(
                value,
                Some(Value::Ends(Ending::Score(minimax(&after(&game, &[step]), &mut known))))
            );
        }

        let mut text = Vec::new();
        solution.proof.unwrap().write(&mut text, None, &monitor).unwrap();
        let text = String::from_utf8(text).unwrap();
        let verdict = |text: &str| check(text.as_bytes(), &CheckLimits::default());
        assert_eq!(verdict(&text).unwrap().verdict, Verdict::Score(score), "{text}");
        with_twins += usize::from(text.contains("\ntwins "));
        for wrong in [score - 1, score + 1] {
            assert!(
                verdict(
                    &text.replace(&format!("\nscore {score}\n"), &format!("\nscore {wrong}\n"))
                )
                .is_err()
            );
        }
        let (sets, count) = (game.board().set_count(), game.board().vertex_count().max(1));
        let more =
            format!("\nsets {}\nset {} {}", sets + 1, rng.usize(..count), rng.usize(..count));
        match verdict(&text.replacen(&format!("\nsets {sets}"), &more, 1)) {
            Ok(claim) => {
                assert_eq!(minimax(&claim.game, &mut Known::default()), score, "{more}{text}")
            }
            Err(_) => rejected += 1,
        }
    }
    assert!(with_twins > 50 && rejected > 200, "{with_twins} {rejected}");
}

#[test]
fn a_limit_leaves_true_bounds() {
    let (game, monitor) = (named("mnk:4,4,3", Rules::Scoring), Monitor::default());
    let run = |node_limit| {
        crate::solve(&game, Ask::Value, &Settings { node_limit, ..Settings::default() }, &monitor)
    };
    let Value::Ends(Ending::Score(score)) = run(None).unwrap().outcome.unwrap().value else {
        panic!()
    };
    let cut = run(Some(100)).unwrap();
    let range = cut.bounds.at_least.unwrap()..=cut.bounds.at_most.unwrap();
    assert!(
        cut.outcome.is_err() && range.contains(&score.into()) && *range.end() < 12,
        "{range:?}"
    );
}

#[test]
fn maker_gets_what_the_potential_guarantees() {
    let (mut rng, mut tight) = (Rng::with_seed(2), 0);
    for _ in 0..300 {
        let (vertices, size) = (rng.u32(4..=8), rng.u32(2..=3));
        let most = if size == 2 { vertices * (vertices - 1) / 2 } else { vertices };
        let spec =
            format!("random:{vertices},{},{size},seed={}", rng.u32(most / 2..=most), rng.u32(..));
        let mut game = named(&spec, Rules::Scoring);
        for _ in 0..rng.u32(..4) {
            game.make(rng.choice(game.legal_moves()).unwrap()).unwrap();
        }
        let least = super::guarantee::least_score(&game).unwrap();
        let score = minimax(&game, &mut Known::default()).into();
        assert!(least <= score, "{game:?}");
        tight += usize::from(least == score && score > game.score().into());
    }
    assert!(tight > 30, "{tight}");
}
