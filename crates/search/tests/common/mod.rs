//! A naive solver, random games and the way through the checker.

use fastrand::Rng;
use posgame_kernel::{Monitor, Settings, Technique, Techniques};
use posgame_model::{Game, Hypergraph, Player, Rules};
use posgame_proof::{CheckLimits, check};
use posgame_search::{Solution, solve};
use rustc_hash::FxHashMap;

/// Tries every move, with no pruning, on up to 64 vertices.
pub fn naive_winner(game: &Game) -> Player {
    type Seen = FxHashMap<(u64, u64, bool), bool>;
    fn maker_wins(sets: &[u64], owned: u64, free: u64, makers_turn: bool, seen: &mut Seen) -> bool {
        if sets.iter().any(|set| set & !owned == 0) {
            return true;
        }
        if sets.iter().all(|set| set & !(owned | free) != 0) {
            return false;
        }
        if let Some(&known) = seen.get(&(owned, free, makers_turn)) {
            return known;
        }
        let mut moves = (0..64).map(|vertex| 1 << vertex).filter(|bit| free & bit != 0);
        let wins = if makers_turn {
            moves.any(|bit| maker_wins(sets, owned | bit, free & !bit, false, seen))
        } else {
            moves.all(|bit| maker_wins(sets, owned, free & !bit, true, seen))
        };
        seen.insert((owned, free, makers_turn), wins);
        wins
    }
    let sets: Vec<u64> = game.board().sets().map(|set| set.iter().map(|v| 1 << v).sum()).collect();
    let [owned, free] =
        [Some(Player::MAKER), None].map(|owner| game.owned_by(owner).map(|v| 1 << v).sum());
    let makers_turn = game.to_move() == Player::MAKER;
    if maker_wins(&sets, owned, free, makers_turn, &mut Seen::default()) {
        Player::MAKER
    } else {
        Player::BREAKER
    }
}

/// A game that is often close, and often symmetric or in several parts.
pub fn random_game(random: &mut Rng, vertices: u32, set_size: u32) -> Game {
    let turn = [vertices, vertices, vertices / 2, vertices / 3, 1][random.usize(..5)].max(1);
    let turn = if vertices.is_multiple_of(turn) { turn } else { vertices };
    let spread = if random.bool() { vertices } else { (set_size + 3).min(vertices) };
    let wanted = random.u32(vertices / 2..=(vertices << set_size) / 6) as usize;
    let mut sets = Vec::new();
    while sets.len() < wanted {
        let size = match random.u32(..200) {
            0 => random.u32(..2),
            1..20 => set_size - 1,
            20..60 => set_size + 1,
            _ => set_size,
        };
        let mut offsets: Vec<u32> = (0..spread).collect();
        random.shuffle(&mut offsets);
        offsets.truncate(size as usize);
        let start = random.u32(..vertices);
        for shift in (start..start + vertices).step_by(turn as usize) {
            sets.push(offsets.iter().map(|offset| (shift + offset) % vertices).collect::<Vec<_>>());
        }
    }
    let mut game =
        Game::new(Hypergraph::numbered(vertices as usize, sets).unwrap(), Rules::MakerBreaker);
    for vertex in 0..vertices {
        if random.u32(..vertices) == 0 {
            game.place(Player::BOTH[random.usize(..2)], vertex).unwrap();
        }
    }
    game.set_to_move(Player::BOTH[random.usize(..2)]);
    game
}

pub fn random_settings(random: &mut Rng) -> Settings {
    let share_off = [0.0, 0.1, 0.5, 0.9][random.usize(..4)];
    let techniques = (Technique::ALL.iter().filter(|_| random.f32() < share_off))
        .fold(Techniques::default(), |on, &(technique, _)| on.without(technique));
    // Probes leave little of a small game to the main search.
    let techniques = if random.bool() { techniques.without(Technique::Probes) } else { techniques };
    Settings { techniques, threads: random.usize(1..=3), ..Settings::default() }
}

pub fn from_spec(spec: &str) -> Game {
    Game::new(posgame_games::from_spec(spec).unwrap().hypergraph, Rules::MakerBreaker)
}

/// Solves a game, and has the checker confirm the winner. Returns the node count too.
pub fn solve_checked(game: &Game, settings: &Settings) -> (Solution, u64) {
    let monitor = Monitor::default();
    let report = solve(game, &Settings { prove: true, ..settings.clone() }, &monitor).unwrap();
    let solution =
        report.outcome.unwrap_or_else(|limit| panic!("{limit:?}: {settings:?} {game:?}"));
    let mut certificate = Vec::new();
    solution.proof.as_ref().unwrap().write(&mut certificate, None, &monitor).unwrap();
    let claim = check(&certificate[..], &CheckLimits::default()).unwrap_or_else(|error| {
        panic!("{error}: {settings:?}\n{}", String::from_utf8_lossy(&certificate))
    });
    assert_eq!((&claim.game, claim.verdict.winner()), (game, Some(solution.winner)));
    (solution, report.nodes)
}
