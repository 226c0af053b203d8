//! The engine against a naive solver and against the checker, on seeded random games.

mod common;

use fastrand::Rng;
use posgame_kernel::{Limit, Monitor, Settings, Technique, Techniques};
use posgame_model::{Game, Hypergraph, Player, Rules};
use posgame_search::{solve, solve_moves};

use common::{from_spec, naive_winner, random_game, random_settings, solve_checked};

fn small_game(random: &mut Rng) -> Game {
    let (vertices, set_size) = (random.u32(5..=12), random.u32(3..=4));
    random_game(random, vertices, set_size)
}

/// The main search alone.
fn unprobed() -> Techniques {
    Techniques::default().without(Technique::Probes)
}

fn after(game: &Game, vertex: u32) -> Game {
    let mut next = game.clone();
    next.play(vertex).unwrap();
    next
}

#[test]
fn winners_and_moves_agree_with_the_naive_solver_under_random_switches() {
    let mut random = Rng::with_seed(1);
    let mut searched = [0; 2];
    for _ in 0..5000 {
        let (game, settings) = (small_game(&mut random), random_settings(&mut random));
        let (solution, nodes) = solve_checked(&game, &settings);
        assert_eq!(solution.winner, naive_winner(&game), "{settings:?} {game:?}");
        let has_move = solution.winner == game.to_move() && game.ending().is_none();
        assert_eq!(solution.best_move.is_some(), has_move);
        if let Some(vertex) = solution.best_move {
            assert_eq!(
                naive_winner(&after(&game, vertex)),
                solution.winner,
                "{settings:?} {game:?}"
            );
        }
        searched[solution.winner as usize] += usize::from(nodes > 3);
    }
    assert!(searched.iter().all(|&count| count > 200), "too few real searches: {searched:?}");
}

#[test]
fn each_technique_is_sound_alone_and_when_it_alone_is_off() {
    let mut random = Rng::with_seed(2);
    for _ in 0..300 {
        let game = small_game(&mut random);
        let winner = naive_winner(&game);
        for &(technique, name) in Technique::ALL {
            let others = Technique::ALL.iter().filter(|(other, _)| *other != technique);
            let alone = others.fold(Techniques::default(), |on, &(other, _)| on.without(other));
            let all = [Techniques::default(), unprobed()].map(|all| all.without(technique));
            for techniques in all.into_iter().chain([alone]) {
                let settings = Settings { techniques, ..Settings::default() };
                assert_eq!(solve_checked(&game, &settings).0.winner, winner, "{name} {game:?}");
            }
        }
    }
}

#[test]
fn every_move_agrees_with_the_naive_solver() {
    let mut random = Rng::with_seed(3);
    let mut mixed = 0;
    for _ in 0..600 {
        let (game, settings) = (small_game(&mut random), random_settings(&mut random));
        let report = solve_moves(&game, &settings, &Monitor::default()).unwrap();
        let expected: Vec<_> = (game.owned_by(None).filter(|_| game.ending().is_none()))
            .map(|vertex| (vertex, Some(naive_winner(&after(&game, vertex)))))
            .collect();
        assert_eq!((&report.winners, report.limit), (&expected, None), "{settings:?} {game:?}");
        mixed += usize::from(expected.iter().any(|(_, winner)| *winner != expected[0].1));
    }
    assert!(mixed > 50, "too few games in which the move matters: {mixed}");
}

#[test]
fn a_tiny_table_costs_nodes_but_never_the_answer() {
    let mut random = Rng::with_seed(4);
    let mut slowed = 0;
    for _ in 0..1500 {
        let vertices = random.u32(8..=11);
        let (game, roomy) = (random_game(&mut random, vertices, 4), random_settings(&mut random));
        let (solution, nodes) = solve_checked(&game, &roomy);
        let tiny = Settings { memory: 1 << random.u32(..15), ..roomy };
        let report = solve(&game, &tiny, &Monitor::default()).unwrap();
        assert_eq!(report.outcome.unwrap().winner, solution.winner, "{tiny:?} {game:?}");
        slowed += usize::from(report.nodes > nodes);

        // The proof shares the memory, so it may not fit; if it does, it must hold.
        let proving = Settings { prove: true, ..tiny.clone() };
        match solve(&game, &proving, &Monitor::default()).unwrap().outcome {
            Ok(_) if tiny.threads == 1 => drop(solve_checked(&game, &tiny)),
            Ok(other) => assert_eq!(other.winner, solution.winner),
            Err(limit) => assert_eq!(limit, Limit::Memory),
        }
    }
    assert!(slowed > 100, "too few tables overflowed: {slowed}");
}

#[test]
fn games_beyond_the_naive_solver_pass_the_checker() {
    let mut random = Rng::with_seed(5);
    let mut long = [0; 2];
    for _ in 0..300 {
        let vertices = random.u32(16..=23);
        let game = random_game(&mut random, vertices, 4);
        let (solution, nodes) = solve_checked(
            &game,
            &Settings { threads: 3, techniques: unprobed(), ..Settings::default() },
        );
        long[solution.winner as usize] += usize::from(nodes > 50);
        let (technique, _) = Technique::ALL[random.usize(..Technique::ALL.len())];
        let settings = Settings {
            techniques: Techniques::default().without(technique),
            ..Settings::default()
        };
        assert_eq!(solve_checked(&game, &settings).0.winner, solution.winner);
    }
    assert!(long.iter().all(|&count| count > 5), "too few long searches: {long:?}");
}

#[test]
fn every_width_of_board_gives_the_same_winner() {
    let mut random = Rng::with_seed(6);
    for total in [64, 65, 128, 129, 256, 257, 512, 513, 1024] {
        for _ in 0..30 {
            // Disjoint triples change nothing, since Breaker pairs each off.
            let small = small_game(&mut random);
            let mut places: Vec<u32> = (0..total).collect();
            random.shuffle(&mut places);
            let (own, padding) = places.split_at(small.board().vertex_count());
            let sets = (small.board().sets())
                .map(|set| set.iter().map(|&vertex| own[vertex as usize]).collect::<Vec<_>>())
                .chain(padding.chunks_exact(3).map(<[u32]>::to_vec));
            let mut game =
                Game::new(Hypergraph::numbered(places.len(), sets).unwrap(), Rules::MakerBreaker);
            game.set_to_move(small.to_move());
            for player in Player::BOTH {
                small
                    .owned_by(Some(player))
                    .for_each(|v| game.place(player, own[v as usize]).unwrap());
            }
            let settings = Settings {
                techniques: Techniques::default().without(Technique::Symmetry),
                ..Settings::default()
            };
            assert_eq!(solve_checked(&game, &settings).0.winner, naive_winner(&small), "{small:?}");
        }
    }
}

#[test]
fn one_thread_repeats_itself_whatever_the_instructions_and_with_or_without_a_proof() {
    for spec in ["strip:10", "mnk:6,6,5", "mnk:7,4,4"] {
        let game = from_spec(spec);
        let (solution, nodes) = solve_checked(&game, &Settings::default());
        for techniques in [Techniques::default(), Techniques::default().without(Technique::Simd)] {
            let settings = Settings { techniques, ..Settings::default() };
            let report = solve(&game, &settings, &Monitor::default()).unwrap();
            assert_eq!(
                (report.nodes, report.outcome.unwrap().best_move),
                (nodes, solution.best_move)
            );
        }
    }
}

#[test]
fn groups_too_large_to_list_change_no_winner() {
    let mut random = Rng::with_seed(7);
    let mut searched = 0;
    for _ in 0..150 {
        // The cells of a 2 x 6 or 3 x 5 table, with all images of a few sets under its row and column swaps.
        let (rows, columns) = [(2, 6), (3, 5)][usize::from(random.u8(..4) == 0)];
        let mut sets = std::collections::BTreeSet::new();
        for _ in 0..random.u32(1..=2) {
            let mut cells = Vec::from_iter(0..rows * columns);
            random.shuffle(&mut cells);
            cells.truncate(random.usize(5..=7));
            let mut pending = vec![cells];
            while let Some(mut set) = pending.pop() {
                set.sort_unstable();
                if sets.insert(set.clone()) {
                    let swap = |at: u32, first: u32| {
                        if at == first {
                            0
                        } else if at == 0 {
                            first
                        } else {
                            at
                        }
                    };
                    for (row, column) in
                        (0..rows).flat_map(|row| (0..columns).map(move |c| (row, c)))
                    {
                        let image = |&cell: &u32| {
                            swap(cell / columns, row) * columns + swap(cell % columns, column)
                        };
                        pending.push(set.iter().map(image).collect());
                    }
                }
            }
        }
        let board = Hypergraph::numbered((rows * columns) as usize, sets).unwrap();
        let mut game = Game::new(board, Rules::MakerBreaker);
        game.set_to_move(Player::BOTH[random.usize(..2)]);
        let techniques = if random.u8(..4) > 0 { unprobed() } else { Techniques::default() };
        let settings = Settings { threads: random.usize(1..=2), techniques, ..Settings::default() };
        let (solution, nodes) = solve_checked(&game, &settings);
        if rows == 2 {
            assert_eq!(solution.winner, naive_winner(&game), "{game:?}");
        }
        searched += usize::from(nodes > 10);
    }
    assert!(searched > 20, "too few real searches: {searched}");
}

#[test]
fn gadgets_end_lines_early_and_change_no_winner() {
    let mut random = Rng::with_seed(8);
    let with =
        Settings { techniques: unprobed().without(Technique::Potential), ..Settings::default() };
    let without =
        Settings { techniques: with.techniques.without(Technique::Gadgets), ..with.clone() };
    let mut shortened = 0;
    for _ in 0..1000 {
        let vertices = random.u32(10..=13);
        let game = random_game(&mut random, vertices, 4);
        let (solution, nodes) = solve_checked(&game, &with);
        assert_eq!(solution.winner, naive_winner(&game), "{game:?}");
        shortened += usize::from(nodes == 1 && solve_checked(&game, &without).1 > 2);
    }
    assert!(shortened > 20, "too few games were decided by one gadget: {shortened}");
}

#[test]
fn probes_save_nodes_and_change_no_winner_on_sheets_of_every_width() {
    let mut random = Rng::with_seed(9);
    let (mut shortened, mut widths) = ([0; 2], std::collections::BTreeSet::new());
    for round in 0..250 {
        // Sets too large for a sheet to count, and up to a thousand of them.
        let vertices = if round < 100 { random.u32(9..=12) } else { random.u32(14..=19) };
        let size = random.u32(4..=vertices / 2).min(9);
        let count = ((1.0 + 2.5 * random.f32()) * 2_f32.powi(size as i32)).min(1000.0) as usize;
        let mut set = || {
            let mut members = Vec::from_iter(0..vertices);
            random.shuffle(&mut members);
            members.truncate((size + random.u32(..8) / 6 * random.u32(..3)) as usize);
            members
        };
        let board = Hypergraph::numbered(vertices as usize, (0..count).map(|_| set())).unwrap();
        let mut game = Game::new(board, Rules::MakerBreaker);
        game.set_to_move(Player::BOTH[random.usize(..2)]);

        let (off, _) = Technique::ALL[random.usize(..Technique::ALL.len())];
        let all = Techniques::default();
        let [with, without] =
            [if round < 100 { all.without(off) } else { all }, unprobed()].map(|techniques| {
                solve_checked(&game, &Settings { techniques, ..Settings::default() })
            });
        let winner = if round < 100 { naive_winner(&game) } else { without.0.winner };
        assert_eq!(with.0.winner, winner, "{off:?} {game:?}");
        if 2 * with.1 < without.1 {
            shortened[winner as usize] += 1;
            widths.insert(count.div_ceil(64).next_power_of_two());
        }
    }
    assert!(shortened.iter().all(|&count| count > 10), "probes did too little: {shortened:?}");
    assert_eq!(widths.len(), 5, "{widths:?}");
}
