//! Threads, checkpoints and guides, for each engine.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use fastrand::Rng;
use posgame_conventions::{Ask, Report};
use posgame_kernel::checkpoint::InMemory;
use posgame_kernel::{Guide, Monitor, OpenSets, Settings, Technique, Techniques};
use posgame_model::{Game, Rules, Turns};
use posgame_plan::solve;

use crate::support::*;

fn named(spec: &str, rules: Rules) -> Game {
    let board = posgame_games::from_spec(spec).unwrap();
    let mut game = board.setup.start(board.hypergraph).unwrap();
    game.set_rules(rules);
    if rules == Rules::Recycled {
        game.set_turns(Turns { tokens: Some(3), ..Turns::default() });
    }
    game
}

/// A game for each engine, which takes it some thousands of nodes.
fn long_games() -> Vec<Game> {
    let games = [
        ("random:24,55,5,seed=1", Rules::MakerBreaker),
        ("mnk:6,4,4", Rules::MakerMaker),
        ("mnk:4,4,3", Rules::Misere),
        ("random:18,30,4,seed=1", Rules::AvoiderEnforcer),
        ("mnk:5,4,4", Rules::PickerChooser),
        ("mnk:4,3,3", Rules::Recycled),
        ("chat-noir:13", Rules::ChatNoir),
    ];
    games.map(|(spec, rules)| named(spec, rules)).into()
}

fn run(game: &Game, ask: Ask, settings: &Settings) -> Report {
    solve(game, ask, settings, &Monitor::default()).unwrap()
}

#[test]
fn threads_find_the_same_and_prove_it() {
    for game in long_games() {
        for (threads, memory) in [(2, 1 << 28), (5, 1 << 29)] {
            let settings = Settings { threads, memory, prove: true, ..Settings::default() };
            assert_is_right(&game, Ask::Value, &run(&game, Ask::Value, &settings).outcome.unwrap());
        }
    }
}

#[test]
fn threads_agree_with_one_on_random_games() {
    let (mut rng, mut shared) = (Rng::with_seed(6), [0; 5]);
    let kinds = [
        (Rules::MakerMaker, 22, 4, 200),
        (Rules::Misere, 13, 3, 2_000),
        (Rules::AvoiderEnforcer, 17, 4, 2_000),
        (Rules::PickerChooser, 18, 4, 2_000),
        (Rules::ChatNoir, 0, 0, 2_000),
    ];
    for round in 0..200 {
        let (rules, count, size, alone) = kinds[round % kinds.len()];
        let game = match rules.tile() {
            Some(_) => named(&format!("chat-noir:11,blocks=4,seed={round}"), rules),
            None => random_game(&mut rng, rules, count, size),
        };
        // A small table forgets while the threads are at work.
        let memory = if rng.bool() { 1 << 19 } else { 1 << 26 };
        let report =
            run(&game, Ask::Value, &Settings { threads: 3, memory, ..Settings::default() });
        shared[round % kinds.len()] += u32::from(report.nodes > alone);
        assert_eq!(report.outcome.unwrap().value, value(&game, Ask::Value), "{game:?}");
    }
    assert!(shared.iter().all(|&count| count > 2), "{shared:?}");
}

#[test]
fn short_runs_add_up_to_one_long_one() {
    for game in long_games() {
        let whole = run(&game, Ask::Value, &Settings::default());
        let checkpoint = Some(Arc::new(InMemory::every(Duration::MAX)) as _);
        let short =
            Settings { node_limit: Some(whole.nodes / 8), checkpoint, ..Settings::default() };
        let runs = (1..40).find(|_| run(&game, Ask::Value, &short).outcome.is_ok());
        assert!(runs > Some(2), "{runs:?} runs for {} nodes of {:?}", whole.nodes, game.rules());
        let last = Settings { node_limit: None, prove: true, ..short };
        assert_is_right(&game, Ask::Value, &run(&game, Ask::Value, &last).outcome.unwrap());
    }
}

#[test]
fn saves_on_the_way_leave_a_shortest_win_as_it_is() {
    let games = [
        ("mnk:4,4,3", Rules::MakerMaker),
        ("mnk:4,3,3", Rules::AvoiderEnforcer),
        ("mnk:4,4,3", Rules::PickerChooser),
        ("chat-noir:7,blocks=14,seed=4", Rules::ChatNoir),
    ];
    for game in games.map(|(spec, rules)| named(spec, rules)) {
        let checkpoint = Some(Arc::new(InMemory::every(Duration::from_millis(1))) as _);
        let settings = Settings { checkpoint, prove: true, ..Settings::default() };
        let saved = run(&game, Ask::Shortest, &settings).outcome.unwrap();
        assert_is_right(&game, Ask::Shortest, &saved);
        let whole = run(&game, Ask::Shortest, &Settings::default()).outcome.unwrap();
        assert!(saved.length.is_some() && saved.length == whole.length);
    }
}

#[test]
fn a_search_that_is_stopped_again_and_again_ends_with_a_certificate() {
    let mut resumed = [0; 5];
    let kinds = [
        (Rules::MakerBreaker, 38, 4),
        (Rules::MakerMaker, 16, 4),
        (Rules::Misere, 10, 3),
        (Rules::PickerPainter, 9, 4),
        (Rules::ChatNoir, 0, 0),
    ];
    for round in 0..200 {
        // The number of runs depends on the threads, and must not choose the next game.
        let mut rng = Rng::with_seed(round as u64);
        let (rules, count, size) = kinds[round % kinds.len()];
        let game = match rules.tile() {
            Some(_) => named(&format!("chat-noir:9,blocks=5,seed={round}"), rules),
            None => random_game(&mut rng, rules, count, size),
        };
        // A long search would spend minutes on its saves.
        let (node_limit, techniques) =
            (Some(20_000), Techniques::default().without(Technique::Probes));
        if run(&game, Ask::Value, &Settings { node_limit, techniques, ..Settings::default() })
            .outcome
            .is_err()
        {
            continue;
        }
        let store = Arc::new(InMemory::every(Duration::from_millis(2)));
        let solution = (0..).find_map(|number| {
            // Only the last run need want a proof, and in some games the switches may change too.
            let is_free = !matches!(rules, Rules::MakerBreaker | Rules::MakerMaker) && number < 3;
            let settings = Settings {
                node_limit: Some(100 + 20 * number * number),
                prove: number % 2 == 1,
                threads: 1 + round % 3,
                techniques: if is_free {
                    random_techniques(&mut rng, 6)
                } else if round % 4 > 0 {
                    // Probes end most of these games before the third stop.
                    Techniques::default().without(Technique::Probes)
                } else {
                    Default::default()
                },
                checkpoint: Some(store.clone()),
                ..Settings::default()
            };
            resumed[round % kinds.len()] += u32::from(number == 3);
            run(&game, Ask::Value, &settings).outcome.ok().filter(|found| found.proof.is_some())
        });
        assert_is_right(&game, Ask::Value, &solution.unwrap());
    }
    assert!(resumed.iter().all(|&count| count > 2), "{resumed:?}");
}

#[test]
fn a_chase_drops_the_steps_that_no_card_needs() {
    let game = named("chat-noir:13", Rules::ChatNoir);
    let settings = Settings { memory: 100 << 20, prove: true, ..Settings::default() };
    assert_is_right(&game, Ask::Value, &run(&game, Ask::Value, &settings).outcome.unwrap());
}

#[test]
fn a_chase_keeps_its_place_among_more_windows_than_it_can_hold() {
    let game = named("angel:3@27x27", Rules::Angel);
    let whole = run(&game, Ask::Value, &Settings::default());
    let checkpoint = Some(Arc::new(InMemory::every(Duration::MAX)) as _);
    let short = Settings { node_limit: Some(whole.nodes / 3), checkpoint, ..Settings::default() };
    let runs = (1..20).find(|_| run(&game, Ask::Value, &short).outcome.is_ok());
    assert!(runs > Some(1), "{runs:?}");
}

#[test]
fn a_chase_leaves_a_save_alone_unless_it_has_room_for_every_card() {
    let (game, store) =
        (named("chat-noir:13", Rules::ChatNoir), Arc::new(InMemory::every(Duration::MAX)));
    let settings = Settings {
        node_limit: Some(20_000),
        checkpoint: Some(store.clone()),
        ..Settings::default()
    };
    run(&game, Ask::Value, &settings);
    let saved = store.words.lock().clone();
    let techniques = settings.techniques.without(Technique::Cards);
    for other in [
        Settings { techniques, ..settings.clone() },
        Settings { threads: 64, memory: 1 << 28, ..settings },
    ] {
        assert!(run(&game, Ask::Value, &other).outcome.is_err());
        assert!(*store.words.lock() == saved);
    }
}

/// Says anything at all.
#[derive(Default)]
struct Wild(AtomicU64);

impl Guide for Wild {
    fn weigh(&self, position: &OpenSets, weights: &mut [f32]) {
        let mut rng = Rng::with_seed(self.0.fetch_add(1, Relaxed));
        for &vertex in position.own.iter().chain(&position.opponents).flatten() {
            weights[vertex] = [f32::NAN, f32::INFINITY, -1.0, 0.0, rng.f32(), 1e30][rng.usize(..6)];
        }
    }
}

#[test]
fn a_guide_cannot_change_an_answer() {
    let mut rng = Rng::with_seed(7);
    let kinds = [
        (Rules::MakerBreaker, 16),
        (Rules::MakerMaker, 13),
        (Rules::Misere, 9),
        (Rules::PickerChooser, 11),
    ];
    for (rules, count) in kinds {
        let guide = Arc::new(Wild::default());
        for _ in 0..40 {
            let game = random_game(&mut rng, rules, count, if count > 12 { 4 } else { 3 });
            let settings =
                Settings { guide: Some(guide.clone()), prove: true, ..Settings::default() };
            assert_is_right(&game, Ask::Value, &run(&game, Ask::Value, &settings).outcome.unwrap());
        }
        assert!(guide.0.load(Relaxed) > 20, "{rules:?}");
    }
}
