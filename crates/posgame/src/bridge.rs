//! What the Python package needs beyond the public interface. It is no stable interface.

use posgame_conventions::{self as conventions, Ask, Report, Value};
use posgame_games::{Drawing, Notation};
use posgame_kernel::{Instant, Techniques};
use posgame_model::{Ending, Goal, Matroid, Move, Player as Side};
use posgame_search::SmallGame;

use crate::game::Origin;
use crate::{Certificate, Control, Error, Game, Result, Solution};

/// On more vertices the search that needs no set-up often gives up.
const MOST_TINY: usize = 16;

/// A move as its kind, from 0 to 3 for a take, an offer, a shift and `done`, and its vertices.
pub type Coded = (u8, u32, u32);

/// The moves with these names.
pub fn coded(game: &Game, names: impl IntoIterator<Item: AsRef<str>>) -> Result<Vec<Coded>> {
    let notation = Notation::new(&game.position);
    let code = |name: &str| match notation.parse_name(name).map_err(Error::of_games)?[..] {
        [Move::Take(vertex)] => Ok((0, vertex, 0)),
        [Move::Offer([one, other])] => Ok((1, one, other)),
        [Move::Shift { from, to }] => Ok((2, from, to)),
        [Move::Done] => Ok((3, 0, 0)),
        _ => Err(Error::input(format!("`{name}` is not one move"))),
    };
    names.into_iter().map(|name| code(name.as_ref())).collect()
}

/// The name of a move, whose vertices must exist.
pub fn named(game: &Game, (kind, one, other): Coded) -> String {
    let moves = [Move::Take(one), Move::Offer([one, other]), Move::Shift { from: one, to: other }];
    Notation::new(&game.position).name(moves.get(usize::from(kind)).copied().unwrap_or(Move::Done))
}

/// A certificate's text in gzip. `None` if there is none, or its writing is stopped.
pub fn compressed(certificate: Option<&Certificate>) -> Option<Vec<u8>> {
    certificate?.packed().ok()
}

/// The two nodes of each vertex, if the vertices are a graph's edges.
pub fn edges(game: &Game) -> Option<&[[u32; 2]]> {
    match game.position.goal()? {
        Goal::Build(graph, property) if !property.takes_nodes() => Some(graph.edges()),
        Goal::Span(Matroid::Graphic { edges, .. }) => Some(edges),
        _ => None,
    }
}

/// All that decides a game, its name, and the names of the nodes in its picture.
pub type Packed = (Vec<u8>, Option<String>, Option<Vec<String>>);

/// For a pickle.
pub fn pack(game: &Game) -> Packed {
    (
        game.statement(),
        game.origin.name.clone(),
        game.origin.drawing.as_ref().map(|drawing| drawing.names.clone()),
    )
}

/// From a pickle.
pub fn unpack((statement, name, nodes): Packed) -> Result<Game> {
    let game = Game::from_statement(&statement)?;
    let drawing =
        game.origin.drawing.clone().or(nodes.map(|names| Drawing::of_graph(names, Vec::new())));
    Ok(Game { origin: Origin { name, drawing, ..Origin::clone(&game.origin) }.into(), ..game })
}

/// Solves a tiny Maker-Breaker game in microseconds, with no thread and no table.
pub fn solve_tiny(game: &Game) -> Option<Solution> {
    let (start, position) = (Instant::now(), &game.position);
    let is_tiny =
        position.board().vertex_count() <= MOST_TINY && position.board().set_count() <= 64;
    (is_tiny && position.is_plain() && game.ask == Ask::Value && position.ending().is_none())
        .then_some(())?;
    let sets = Vec::from_iter(
        position.open_sets().map(|(_, set)| set.iter().map(|vertex| 1u64 << vertex).sum::<u64>()),
    );
    let winner = |sets: &[u64], mover: Side| {
        let through: [u64; MOST_TINY] = std::array::from_fn(|vertex| {
            sets.iter().zip(0..).map(|(set, at)| (set >> vertex & 1) << at).sum()
        });
        let maker_wins = sets.contains(&0)
            || SmallGame::new(sets, &through, Techniques::default()).maker_wins()?[mover as usize];
        Some(if maker_wins { Side::MAKER } else { Side::BREAKER })
    };
    let mover = position.to_move();
    let after = |vertex: u32| match mover {
        Side::MAKER => Vec::from_iter(sets.iter().map(|set| set & !(1 << vertex))),
        Side::BREAKER => sets.iter().copied().filter(|set| set >> vertex & 1 == 0).collect(),
    };
    let (value, mut best_turn) = (winner(&sets, mover)?, None);
    if value == mover {
        let mut moves = Vec::from_iter(position.owned_by(None));
        moves.sort_by_cached_key(|vertex| {
            std::cmp::Reverse(sets.iter().filter(|&set| set >> vertex & 1 == 1).count())
        });
        best_turn = Some(vec![Move::Take(
            moves
                .into_iter()
                .find(|&vertex| winner(&after(vertex), mover.opponent()) == Some(mover))?,
        )]);
    }
    let found = conventions::Solution {
        value: Value::Ends(Ending::Win(value)),
        length: None,
        head_start: None,
        best_turn,
        method: "search",
        proof: None,
    };
    Some(Solution::new(game, Report::new(Ok(found), 0), start.elapsed(), &Control::new()))
}
