use fastrand::Rng;
use num_bigint::BigUint;
use posgame_kernel::{Budget, Limit, Monitor, Settings};
use posgame_model::{Game, Hypergraph, Move, Player, Rules, Vertex};
use rustc_hash::FxHashMap;

use super::{Chances, Fraction, estimate};
use crate::testing::{named, random_game, random_settings};

/// The naive values are counted in parts of 2^-`SCALE`.
const SCALE: usize = 16;

fn chances(game: &Game, settings: &Settings) -> Result<Chances, Limit> {
    Chances::of(game, &Budget::unspent(settings, &Monitor::default()))
}

fn with_stone(game: &Game, player: Player, vertex: Vertex) -> Game {
    let mut next = game.clone();
    next.place(player, vertex).unwrap();
    next
}

/// The value of the game as it is played, with no theorem: the mean of each player's best move.
fn played_value(game: &Game, known: &mut FxHashMap<Vec<Option<Player>>, u32>) -> u32 {
    if game.ending().is_some() {
        return u32::from(game.completed_set().is_some()) << SCALE;
    }
    let key: Vec<_> = game.board().vertices().map(|vertex| game.owner(vertex)).collect();
    if let Some(&value) = known.get(&key) {
        return value;
    }
    let [makers, breakers] = Player::BOTH.map(|player| {
        let values = game.owned_by(None).map(|v| played_value(&with_stone(game, player, v), known));
        values.collect::<Vec<_>>()
    });
    let value = (makers.iter().max().unwrap() + breakers.iter().min().unwrap()) / 2;
    known.insert(key, value);
    value
}

#[test]
fn random_games_agree_with_playing_them_out() {
    let fraction = |value: u32| Fraction::new(value.into(), SCALE);
    for seed in 0..600 {
        let mut rng = Rng::with_seed(seed);
        let game = random_game(&mut rng, Rules::RandomTurn, 8);
        let settings = Settings { memory: 1 << 24, ..random_settings(&mut rng, Rules::RandomTurn) };
        let chances = chances(&game, &settings).unwrap();
        let mut known = FxHashMap::default();
        let value = played_value(&game, &mut known);
        assert_eq!(chances.chance(), fraction(value), "{game:?}");
        let mut gains = FxHashMap::default();
        for step in game.legal_moves() {
            let Move::Take(vertex) = step else { panic!("a move takes a vertex") };
            let after = played_value(&with_stone(&game, game.to_move(), vertex), &mut known);
            assert_eq!(chances.chance_after(vertex), fraction(after), "{vertex} in {game:?}");
            gains.insert(step, after.abs_diff(value));
        }
        let best = chances.best_move().map(|step| gains[&step]);
        assert_eq!(best, gains.into_values().max(), "{game:?}");
    }
}

#[test]
fn known_chances_print_in_lowest_terms() {
    let chance = |game: &Game| chances(game, &Settings::default()).unwrap().chance().to_string();
    let on = |sets: &[&[u32]]| Game::new(Hypergraph::numbered(3, sets).unwrap(), Rules::RandomTurn);
    assert_eq!(chance(&named("mnk:3,3,3", Rules::RandomTurn)), "141/256");
    assert_eq!(chance(&on(&[&[0], &[1, 2]])), "5/8");
    assert_eq!(chance(&on(&[])), "0");
    assert_eq!(chance(&on(&[&[0], &[]])), "1");
}

/// Breaker must block each of 200 disjoint pairs, which are numbered far apart.
#[test]
fn separate_parts_multiply_beyond_any_word() {
    let board = Hypergraph::numbered(400, (0..200).map(|low| [low, 399 - low])).unwrap();
    let chances = chances(&Game::new(board, Rules::RandomTurn), &Settings::default()).unwrap();
    let wins = BigUint::from(4u8).pow(200) - BigUint::from(3u8).pow(200);
    assert_eq!(chances.chance(), Fraction::new(wins, 400));
}

#[test]
fn a_diagram_that_outgrows_the_memory_gives_no_answer() {
    let settings = Settings { memory: 1 << 20, ..Settings::default() };
    let outcome = chances(&named("mnk:15,15,5", Rules::RandomTurn), &settings);
    assert_eq!(outcome.err(), Some(Limit::Memory));
}

#[test]
fn an_estimate_repeats_and_brackets_the_exact_chance() {
    let game = named("mnk:3,3,3", Rules::RandomTurn);
    let first = estimate(&game, 1);
    let [low, high] = first.interval;
    assert!(low < 141.0 / 256.0 && 141.0 / 256.0 < high && high - low < 0.002, "{first:?}");
    assert_eq!(first.likely_move, Some(Move::Take(4)));
    assert_eq!(first, estimate(&game, 1));
    assert_ne!(first.chance, estimate(&game, 2).chance);
}

#[test]
fn an_estimate_keeps_a_width_when_all_samples_agree() {
    let board = Hypergraph::numbered(70, [(5..70).collect::<Vec<_>>()]).unwrap();
    let estimate = estimate(&Game::new(board, Rules::RandomTurn), 0);
    assert_eq!((estimate.chance, estimate.likely_move), (0.0, Some(Move::Take(5))));
    assert!(estimate.interval[0] == 0.0 && estimate.interval[1] > 0.0);
}
