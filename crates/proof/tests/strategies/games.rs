//! Small games to test on.

use fastrand::Rng;
use posgame_model::{Ending, Game, Hypergraph, Player, Rules, Turns, Vertex};

/// Every convention that has a winner or a draw.
pub fn rules_with_strategies() -> impl Iterator<Item = Rules> {
    Rules::ALL.into_iter().filter(|&rules| rules != Rules::RandomTurn)
}

/// `length` in a row on a square, with a reflection and a rotation.
pub fn square(side: u32, length: u32, rules: Rules) -> (Game, Vec<Vec<Vertex>>) {
    let cells = || (0..side * side).map(|cell| (cell % side, cell / side));
    let line = |(x, y): (u32, u32), (dx, dy): (i32, i32)| -> Option<Vec<Vertex>> {
        let on_board = |start: u32, by| start.checked_add_signed(by).filter(|&at| at < side);
        (0..length as i32)
            .map(|i| Some(on_board(x, i * dx)? + side * on_board(y, i * dy)?))
            .collect()
    };
    let lines = cells().flat_map(|cell| [(1, 0), (0, 1), (1, 1), (-1, 1)].map(|to| line(cell, to)));
    let board = Hypergraph::numbered((side * side) as usize, lines.flatten()).unwrap();
    let reflection = cells().map(|(x, y)| y + side * x).collect();
    let rotation = cells().map(|(x, y)| side - 1 - y + side * x).collect();
    (Game::new(board, rules), vec![reflection, rotation])
}

/// A valid game, and permutations that may or may not be its symmetries.
pub fn random_game(rng: &mut Rng, rules: Rules) -> (Game, Vec<Vec<Vertex>>) {
    loop {
        let most = if rules == Rules::Recycled { 6 } else { 8 };
        let count = if rng.u8(..16) == 0 { rng.u32(..3) } else { rng.u32(3..=most) };
        let mut permutation: Vec<Vertex> = (0..count).collect();
        rng.shuffle(&mut permutation);
        let mut game = Game::new(board(rng, &permutation), rules);
        if rules.ending_without_set() == Ending::Draw && rng.u8(..3) == 0 {
            game.set_other_board(board(rng, &permutation));
        }
        if rng.u8(..8) == 0 {
            game.set_titles(posgame_model::Titles::Colours);
        }
        game.set_turns(turns(rng, rules, count));
        if rules.picker().is_none() {
            game.set_to_move(Player::BOTH[rng.usize(..2)]);
        }
        let stone_rate = rng.u8(..4).saturating_sub(1);
        for vertex in 0..count {
            if rng.u8(..8) < stone_rate {
                game.place(Player::BOTH[rng.usize(..2)], vertex).unwrap();
            }
        }
        if game.validate().is_err() {
            continue;
        }
        if let Some(step) = rng.choice(game.legal_moves()).filter(|_| rng.u8(..4) == 0) {
            game.make(step).unwrap();
        }
        return (game, vec![permutation, (0..count).rev().collect(), vec![7; 3]]);
    }
}

/// Some boards are closed under the permutation. A few have no set, or an empty one.
fn board(rng: &mut Rng, permutation: &[Vertex]) -> Hypergraph {
    let is_symmetric = rng.bool();
    let smallest = [0, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4][rng.usize(..16)];
    let mut sets: Vec<Vec<Vertex>> = Vec::new();
    for _ in 0..if rng.u8(..32) == 0 { 0 } else { rng.u8(1..if is_symmetric { 4 } else { 9 }) } {
        let mut set = permutation.to_vec();
        rng.shuffle(&mut set);
        set.truncate(smallest + rng.usize(..3));
        set.sort_unstable();
        while !sets.contains(&set) {
            sets.push(set.clone());
            if is_symmetric {
                set.iter_mut().for_each(|vertex| *vertex = permutation[*vertex as usize]);
                set.sort_unstable();
            }
        }
    }
    Hypergraph::numbered(permutation.len(), sets).unwrap()
}

fn turns(rng: &mut Rng, rules: Rules, count: u32) -> Turns {
    let mut sometimes = |one_in: u8| rules.takes_bias() && rng.u8(..one_in) == 0;
    let [is_biased, has_opening, is_restricted, is_monotone] = [2, 4, 8, 2].map(&mut sometimes);
    let mut size = || [1, 1, 2, 2, 3][rng.usize(..5)];
    let (bias, opening) = ([size(), size()], [size(), size(), size()]);
    Turns {
        bias: if is_biased { bias } else { [1, 1] },
        opening: opening[..if has_opening { rng.usize(1..=3) } else { 0 }].into(),
        first_moves: is_restricted.then(|| (0..count).filter(|_| rng.bool()).collect()),
        monotone: is_monotone && rules == Rules::AvoiderEnforcer,
        tokens: (rules == Rules::Recycled).then(|| rng.u32(1..=3)),
    }
}

/// The same game with its vertices spread over several machine words. The new ones are taken.
pub fn spread(game: &Game) -> Game {
    let place = |vertex: Vertex| 19 * vertex + 12;
    let board_of = |owner| {
        let sets = game.board_of(owner).sets();
        Hypergraph::numbered(150, sets.map(|set| Vec::from_iter(set.iter().map(|&v| place(v)))))
    };
    let mut wide = Game::new(board_of(Player::Lead).unwrap(), game.rules());
    wide.set_other_board(board_of(Player::Other).unwrap());
    let mut turns = game.turns().clone();
    turns.first_moves.iter_mut().flatten().for_each(|vertex| *vertex = place(*vertex));
    wide.set_turns(turns);
    wide.set_to_move(game.to_move());
    for vertex in 0..150 {
        let original = game.board().vertices().find(|&original| place(original) == vertex);
        if let Some(owner) = original.map_or(Some(Player::Other), |original| game.owner(original)) {
            wide.place(owner, vertex).unwrap();
        }
    }
    wide
}
