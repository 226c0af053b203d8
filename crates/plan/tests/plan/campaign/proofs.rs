//! Small random games with true certificates.

use fastrand::Rng;
use posgame_conventions::{Ask, Proof};
use posgame_kernel::{Monitor, Settings};
use posgame_model::lattice::{LatticeBoard, LatticeGame};
use posgame_model::{Field, Game, Goal, Hypergraph, Order, Player, Rules, Tile, Turns};
use posgame_theory::{self as theory, Argument, Colourer, Effort, infinite, tiling};

use super::games::random_game;
use crate::pieces::in_pieces;
use crate::support::{self, RULES, random_techniques, text_of};

pub const SORTS: usize = 12;

const GOALS: [&str; 26] = [
    "hex:3",
    "hex:3,2",
    "y:3",
    "join:0,8@grid3x3",
    "connectivity@K4",
    "switching:0,5@K3,3",
    "uniform:3,6",
    "binary:1001101/0101011/0010111",
    "clique:3@K4",
    "subgraph:C4@K3,3",
    "hamilton-cycle@K4",
    "hamilton-path@K4",
    "path:3@K4",
    "matching@K4",
    "matching@C5",
    "min-degree:1@K4",
    "min-degree:2@K4",
    "diameter:2@K4",
    "diameter:3@K3,3",
    "component:3@K4",
    "domination@C6",
    "total-domination@P6",
    "distance-domination:2@P8",
    "resolving@C6",
    "vertex-cover@P5",
    "diameter:2@C6",
];

pub fn random(sort: usize, rng: &mut Rng) -> String {
    loop {
        let (any, usual) = (rng.choice(Rules::ALL).unwrap(), rng.choice(RULES).unwrap());
        let found = match sort {
            0 => solved(&support::random_game(rng, Rules::MakerBreaker, 8, 3), rng),
            1 => solved(&support::random_game(rng, Rules::MakerMaker, 7, 3), rng),
            2 | 3 => solved(&random_game(rng, any).0, rng),
            4 => solved(&scored_or_ordered(rng), rng),
            5 => solved(&with_goal(&GOALS[..8], Rules::MakerBreaker, rng), rng),
            6 => solved(&with_goal(&GOALS, any, rng), rng),
            7 => solved(&chase(rng), rng),
            8 => argued(&random_game(rng, any).0, rng),
            9 => argued(&with_goal(&GOALS, usual, rng), rng),
            10 => on_a_line(rng),
            _ => {
                let game = support::random_game(rng, usual, 6, 3);
                Some(text_of(&in_pieces(&game, Ask::Value, rng, 8).0))
            }
        };
        if let Some(text) = found.filter(|text| text.len() < 20_000) {
            return text;
        }
    }
}

fn written(proof: &Proof) -> String {
    let mut text = Vec::new();
    proof.write(&mut text, None, &Monitor::default()).unwrap();
    String::from_utf8(text).unwrap()
}

fn settings(rng: &mut Rng) -> Settings {
    Settings {
        prove: true,
        techniques: random_techniques(rng, 6),
        memory: 16 << 20,
        ..Settings::default()
    }
}

/// `None` if the game or the question does not fit the rules.
fn solved(game: &Game, rng: &mut Rng) -> Option<String> {
    let ask = match rng.u8(..8) {
        0 | 1 => Ask::Within(Player::BOTH[rng.usize(..2)], rng.u32(..4)),
        2 => Ask::Shortest,
        3 if game.field().is_some() => Ask::LeastHeadStart,
        _ => Ask::Value,
    };
    game.validate().ok()?;
    let report = posgame_plan::solve(game, ask, &settings(rng), &Monitor::default()).ok()?;
    report.outcome.ok()?.proof.as_ref().map(written)
}

fn by_theory(
    rng: &mut Rng,
    argue: impl FnOnce(&Effort, &mut Rng) -> Option<Vec<Argument>>,
) -> Option<String> {
    let (settings, monitor) = (&settings(rng), &Monitor::default());
    let arguments = argue(&Effort { settings, monitor, solve: posgame_plan::solve }, rng)?;
    rng.choice(Vec::from_iter(arguments.iter().filter_map(|found| found.proof.as_ref())))
        .map(written)
}

fn argued(game: &Game, rng: &mut Rng) -> Option<String> {
    game.validate().ok()?;
    by_theory(rng, |effort, rng| match rng.u8(..4) {
        0 => Some(vec![theory::colour(game, Colourer::Sat, rng.bool(), effort).ok()?]),
        1 => Some(vec![theory::find_pairing(game, effort).ok()?]),
        _ if game.goal().is_some() => Some(vec![theory::of_goal(game, effort).ok()??]),
        _ => Some(theory::explain(game, true, effort).ok()?.criteria),
    })
}

fn scored_or_ordered(rng: &mut Rng) -> Game {
    let rules =
        rng.choice(Rules::SCORED.iter().chain(&RULES[..4]).copied().collect::<Vec<_>>()).unwrap();
    let size = rng.usize(2..4);
    let mut game = support::random_game(rng, rules, 6, size);
    if !rules.is_scored() || rng.bool() {
        let relations = Vec::from_iter((0..5).filter(|_| rng.bool()).map(|low| [low, low + 1]));
        game.set_order(Order::new(6, &relations).ok());
    }
    game
}

fn with_goal(specs: &[&str], rules: Rules, rng: &mut Rng) -> Game {
    let board = posgame_games::from_spec(rng.choice(specs).unwrap()).unwrap();
    let mut game = board.setup.start(board.hypergraph).unwrap();
    if rng.u8(..12) == 0 {
        game = Game::new(Hypergraph::numbered(6, [[]; 0]).unwrap(), rules);
        game.set_goal(Goal::Hit((0..3).map(|_| rng.choose_multiple(0..6, 3)).collect()));
    }
    game.set_rules(rules);
    game.set_turns(Turns { tokens: (rules == Rules::Recycled).then_some(2), ..Turns::default() });
    for _ in 0..rng.u32(..4) {
        _ = game.place(Player::BOTH[rng.usize(..2)], rng.u32(game.board().vertices()));
    }
    if rules.picker().is_none() {
        game.set_to_move(Player::BOTH[rng.usize(..2)]);
    }
    game
}

fn chase(rng: &mut Rng) -> Game {
    let tile = [Tile::Hexagon, Tile::Square][rng.usize(..2)];
    let count = rng.usize(2..6);
    let jumps = if rng.bool() { tile.jumps(1) } else { rng.choose_multiple(tile.jumps(2), count) };
    let mut game = Game::chase(Field::new(tile, 5, 5, jumps).unwrap());
    game.place(Player::RUNNER, 12).unwrap();
    let blocks = rng.choose_multiple((0..25).filter(|&cell| cell != 12), 15);
    blocks.into_iter().for_each(|cell| game.place(Player::KEEPER, cell).unwrap());
    game.set_to_move(Player::BOTH[usize::from(rng.u8(..4) == 0)]);
    game
}

/// Shapes of up to four cells in one dimension, so that a window says much about them.
fn on_a_line(rng: &mut Rng) -> Option<String> {
    let shape = |rng: &mut Rng| {
        let size = rng.usize(2..5);
        rng.choose_multiple((0..5).map(|x| vec![x]), size)
    };
    let shapes = Vec::from_iter((0..rng.u8(1..4)).map(|_| shape(rng)));
    let game = LatticeGame::new(LatticeBoard::new(1, shapes).unwrap());
    by_theory(rng, |effort, rng| match rng.u8(..3) {
        0 => Some(vec![infinite::solve(&game, effort).ok()?]),
        1 => Some(vec![tiling::find(&game, effort).ok()?]),
        _ => Some(infinite::explain(&game, false, effort).ok()?.criteria),
    })
}
