//! A piece of a game as a game of its own, and the win that those of pieces make.

use indexmap::IndexMap;
use posgame_conventions::{Proof, Solution, Value};
use posgame_model::{Ending, Game, Hypergraph, Move, Player, Rules, Vertex};
use posgame_search::Placement;
use posgame_theory::Trace;

/// Some of a game's open sets, or pieces of them, as a game of their own.
pub(crate) struct Part {
    /// On the vertices from 0, each set once.
    pub(crate) sets: Vec<Vec<Vertex>>,
    pub placement: Placement,
}

impl Part {
    pub fn of(traces: Vec<Trace>) -> Self {
        let mut vertices = Vec::from_iter(traces.iter().flat_map(|(_, trace)| trace).copied());
        vertices.sort_unstable();
        vertices.dedup();
        let mut sets = IndexMap::new();
        for (number, trace) in traces {
            let own = trace.iter().map(|v| vertices.partition_point(|other| other < v) as Vertex);
            sets.entry(Vec::from_iter(own)).or_insert(number as u32);
        }
        let (sets, numbers) = sets.into_iter().unzip();
        Self { sets, placement: Placement { vertices, sets: numbers } }
    }

    pub fn game(&self, mover: Player) -> Game {
        let board = Hypergraph::numbered(self.placement.vertices.len(), &self.sets);
        let mut game = Game::new(board.expect("it is smaller than its game"), Rules::MakerBreaker);
        game.set_to_move(mover);
        game
    }
}

pub(crate) fn winner(solution: &Solution) -> Player {
    let Value::Ends(Ending::Win(winner)) = solution.value else {
        unreachable!("a part has a winner")
    };
    winner
}

/// The win of a game by one player's wins of these parts. Only the first may need the move.
pub(crate) fn joined(
    game: &Game,
    wins: &[(&Solution, &Placement)],
    method: &'static str,
) -> Solution {
    let (first, placement) = wins[0];
    let best = match first.best_turn.as_deref() {
        Some(&[Move::Take(vertex)]) => Some(placement.vertices[vertex as usize]),
        // A win that does not need the move is kept by any.
        _ => game.owned_by(None).next(),
    };
    let lemmas =
        wins.iter().map(|&(win, placement)| Some((win.proof.as_ref()?.lemmas()?, placement)));
    let proof =
        lemmas.collect::<Option<Vec<_>>>().map(|parts| posgame_search::Proof::joined(game, &parts));
    Solution {
        best_turn: best
            .filter(|_| winner(first) == game.to_move())
            .map(|vertex| vec![Move::Take(vertex)]),
        proof: proof.map(Proof::from),
        ..Solution::of(first.value.clone(), method)
    }
}
