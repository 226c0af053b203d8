//! Each theorem and reduction on its own, against minimax and the checker.

use std::collections::HashMap;

use fastrand::Rng;
use posgame_conventions::{Ask, Report, Solution, Value};
use posgame_kernel::{Monitor, Settings};
use posgame_model::{Ending, Game, Hypergraph, Player, Rules, Turns, Vertex};
use posgame_proof::{CheckLimits, check};

use crate::part::winner;
use crate::task::{Attempt, Task};
use crate::{parts, relaxation, window};

/// Plain minimax. Every game here ends.
fn ending(game: &Game, known: &mut HashMap<String, Ending>) -> Ending {
    let owners = Vec::from_iter(game.board().vertices().map(|vertex| game.owner(vertex)));
    let key =
        format!("{owners:?} {:?} {:?} {:?}", game.to_move(), game.offer(), game.turns().opening);
    if let Some(ending) = game.ending().or(known.get(&key).copied()) {
        return ending;
    }
    let (win, mut best) = (Ending::Win(game.to_move()), Ending::Win(game.to_move().opponent()));
    for step in game.legal_moves() {
        let mut next = game.clone();
        next.make(step).unwrap();
        match ending(&next, known) {
            found if found == win || best != win && found == Ending::Draw => best = found,
            _ => {}
        }
        if best == win {
            break;
        }
    }
    known.insert(key, best);
    best
}

fn naive(game: &Game) -> Value {
    Value::Ends(ending(game, &mut HashMap::new()))
}

fn random_sets(
    rng: &mut Rng,
    vertices: std::ops::Range<Vertex>,
    count: usize,
    size: usize,
) -> Vec<Vec<Vertex>> {
    (0..count).map(|_| rng.choose_multiple(vertices.clone(), size)).collect()
}

fn game_of(rng: &mut Rng, vertices: usize, sets: &[Vec<Vertex>], rules: Rules) -> Game {
    let mut game = Game::new(Hypergraph::numbered(vertices, sets).unwrap(), rules);
    game.set_to_move(Player::BOTH[rng.usize(..2)]);
    game
}

fn scatter(rng: &mut Rng, game: &mut Game, most: u32) {
    for _ in 0..rng.u32(..=most) {
        _ = game.place(Player::BOTH[rng.usize(..2)], rng.u32(game.board().vertices()));
    }
}

/// What a method finds, once the checker has accepted it.
fn found(game: &Game, method: impl FnOnce(&Task, &Settings) -> Attempt) -> Option<Solution> {
    let (monitor, settings) =
        (Monitor::default(), Settings { prove: true, memory: 1 << 26, ..Settings::default() });
    let solution = match method(&Task::new(game, Ask::Value, &monitor), &settings) {
        Attempt::Ended(Report { outcome, .. }) => outcome.unwrap(),
        Attempt::Passed(_) => return None,
        Attempt::Refused(cause) => panic!("{cause}"),
    };
    let mut text = Vec::new();
    solution.proof.as_ref().unwrap().write(&mut text, None, &monitor).unwrap();
    let claim = check(&text[..], &CheckLimits::default())
        .unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(&text)));
    assert_eq!(claim.verdict, solution.verdict(Ask::Value));
    assert_eq!(claim.game.board(), game.board());
    Some(solution)
}

/// The value is right, and the player to move has a turn that keeps it, unless all lose.
#[track_caller]
fn assert_right(game: &Game, solution: &Solution) {
    assert_eq!(solution.value, naive(game), "{game:?}");
    let is_lost = solution.value == Value::Ends(Ending::Win(game.to_move().opponent()));
    assert_eq!(solution.best_turn.is_none(), is_lost, "{solution:?} {game:?}");
    let mut next = game.clone();
    solution.best_turn.iter().flatten().for_each(|&step| next.make(step).unwrap());
    assert_eq!(solution.value, naive(&next), "{solution:?} {game:?}");
}

#[test]
fn criteria_give_the_value_and_a_turn_that_keeps_it() {
    let (mut rng, mut methods) = (Rng::with_seed(1), HashMap::<_, u32>::new());
    let endless = [Rules::RandomTurn, Rules::Recycled];
    for rules in Rules::ALL.into_iter().filter(|rules| !endless.contains(rules)).cycle().take(2_100)
    {
        let (vertices, size) = (rng.u32(5..8), rng.usize(2..6));
        let count = if size == 2 { rng.usize(1..12) } else { rng.usize(1..4) };
        let mut sets = random_sets(&mut rng, 0..vertices, count, size);
        if rng.bool() {
            let mirrored =
                |set: &Vec<Vertex>| set.iter().map(|vertex| vertices - 1 - vertex).collect();
            sets.extend(sets.iter().map(mirrored).collect::<Vec<_>>());
        }
        let mut game = game_of(&mut rng, vertices as usize, &sets, rules);
        if rules.takes_bias() && rng.u32(..3) == 0 {
            let monotone = rules == Rules::AvoiderEnforcer && rng.bool();
            game.set_turns(Turns {
                bias: [rng.u32(1..3), rng.u32(1..3)],
                monotone,
                ..Turns::default()
            });
        }
        scatter(&mut rng, &mut game, 1);
        if let Some(step) = rng.choice(game.legal_moves()).filter(|_| rng.u32(..3) == 0) {
            game.make(step).unwrap();
        }
        if let Some(solution) =
            found(&game, |task, settings| task.argue(settings, posgame_theory::by_criteria))
        {
            assert_right(&game, &solution);
            *methods.entry(solution.method).or_default() += 1;
        }
    }
    for method in ["potential", "pairing", "mirror", "beck"] {
        assert!(methods.get(method) > Some(&2), "{methods:?}");
    }
}

#[test]
fn components_give_the_value_and_a_move_that_keeps_it() {
    let (mut rng, mut cases) = (Rng::with_seed(2), HashMap::<_, u32>::new());
    for _ in 0..250 {
        let (count, size) = (rng.usize(1..5), rng.usize(2..4));
        let mut sets = random_sets(&mut rng, 0..4, count, size);
        let twins =
            Vec::from_iter(sets.iter().map(|set| set.iter().map(|vertex| vertex + 4).collect()));
        sets.extend(if rng.bool() { twins } else { random_sets(&mut rng, 4..8, count, 2) });
        sets.extend(random_sets(&mut rng, 8..10, count % 2, 2));
        let mut game = game_of(&mut rng, 10, &sets, Rules::MakerBreaker);
        scatter(&mut rng, &mut game, 2);
        if let Some(solution) =
            game.ending().is_none().then(|| found(&game, parts::by_components)).flatten()
        {
            assert_right(&game, &solution);
            *cases.entry((game.to_move(), winner(&solution))).or_default() += 1;
        }
    }
    assert!(cases.len() == 4 && cases.values().all(|&count| count > 10), "{cases:?}");
}

#[test]
fn a_window_finds_makers_win_in_a_dense_core_and_no_other() {
    let (mut rng, mut wins) = (Rng::with_seed(3), [0, 0]);
    for _ in 0..120 {
        // The core is cyclic, so that its proof uses symmetries which the whole game lacks.
        let (core, shapes, size) = (rng.u32(7..10), rng.usize(1..4), rng.usize(3..5));
        let shifts = |shape: Vec<Vertex>| {
            (0..core).map(move |by| shape.iter().map(|v| (v + by) % core).collect())
        };
        let mut sets = Vec::from_iter(
            random_sets(&mut rng, 0..core, shapes, size).into_iter().flat_map(shifts),
        );
        let small = game_of(&mut rng, core as usize, &sets, Rules::MakerBreaker);
        // Each of these is too large for a window, and has vertices of its own for a pairing.
        sets.extend(
            (0..2).map(|at| [at].into_iter().chain(core + 40 * at..core + 40 * (at + 1)).collect()),
        );
        let mut game = game_of(&mut rng, core as usize + 80, &sets, Rules::MakerBreaker);
        game.set_to_move(small.to_move());
        let solution = found(&game, window::alone);
        solution.iter().for_each(|solution| assert_right(&small, solution));
        assert_eq!(solution.is_some(), naive(&small) == Value::Ends(Ending::Win(Player::MAKER)));
        wins[usize::from(solution.is_some())] += 1;
    }
    assert!(wins.iter().all(|&count| count > 20), "{wins:?}");
}

/// Rectangles that are too large for minimax, so the checker is the judge.
#[test]
fn patterns_of_the_plane_hold_on_rectangles_with_stones() {
    let (mut rng, mut wins) = (Rng::with_seed(4), [0, 0]);
    for round in 0..16 {
        let (columns, rows) = (rng.u32(8..13), rng.u32(8..13));
        let spec = format!("row:{}@{columns}x{rows}", ["5,dirs=2", "7,dirs=3"][round % 2]);
        let mut game =
            Game::new(posgame_games::from_spec(&spec).unwrap().hypergraph, Rules::MakerBreaker);
        game.set_to_move(Player::BOTH[rng.usize(..2)]);
        scatter(&mut rng, &mut game, 2);
        let solution = match round % 2 {
            0 => found(&game, |task, settings| {
                task.argue(settings, posgame_theory::by_periodic_pairing)
            }),
            _ => found(&game, parts::by_tiles),
        };
        assert!(
            solution.is_some() || game.owned_by(Some(Player::MAKER)).next().is_some(),
            "{spec}"
        );
        wins[round % 2] +=
            u32::from(solution.is_some_and(|found| winner(&found) == Player::BREAKER));
    }
    assert!(wins.iter().all(|&count| count > 3), "{wins:?}");
}

#[test]
fn a_tiling_against_each_player_is_a_draw() {
    let (mut rng, mut draws) = (Rng::with_seed(5), 0);
    for _ in 0..12 {
        let spec = format!("row:7,dirs=3@{}x{}", rng.u32(8..13), rng.u32(8..13));
        let mut game =
            Game::new(posgame_games::from_spec(&spec).unwrap().hypergraph, Rules::MakerMaker);
        game.set_to_move(Player::BOTH[rng.usize(..2)]);
        scatter(&mut rng, &mut game, 3);
        let Some(solution) = found(&game, relaxation::draw) else { continue };
        assert_eq!(solution.value, Value::Ends(Ending::Draw));
        solution.best_turn.unwrap().into_iter().for_each(|step| game.make(step).unwrap());
        draws += 1;
    }
    assert!(draws > 5, "{draws}");
}
