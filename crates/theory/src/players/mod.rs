//! Strategies as players. Each reads its move off the position, so it can join a game at any point.

mod attack;
mod certified;
mod greedy;
mod pairs;
mod tiles;

use posgame_model::lattice::Cell;
use posgame_model::{Game, Move};
use posgame_proof::Separation;

pub use self::attack::Attack;
pub use self::certified::{Certified, Guidance};
pub use self::greedy::{Reply, SPARE, is_greedy_player, vertex_weights, weighting};
pub use self::pairs::{pairs_among, partners};
pub use self::tiles::{TileCopy, copies_among};
use crate::{Effort, Halt, Plan};

/// The move that a plan calls for in a game that has not ended; `None` if it is no strategy. On a
/// window of an infinite board, `cells` has the cell of each vertex.
pub fn reply(
    plan: &Plan,
    game: &Game,
    cells: &[Cell],
    effort: &Effort,
) -> Result<Option<Reply>, Halt> {
    Ok(match plan {
        Plan::Potential(..) => greedy::reply(game),
        Plan::Pairs(pairs) | Plan::Mirror(_, pairs) => pairs::reply(pairs, game),
        Plan::Periodic(periodic) => pairs::reply(&pairs_among(periodic, cells), game),
        Plan::Tiling(tiling) => tiles::reply(tiling, game, cells, effort)?,
        Plan::ShortestPath => posgame_chase::shortest_path(game)
            .map(|step| (step, "by the shortest way out, if there is one")),
        Plan::Separation => Separation::deciding(game).and_then(|found| {
            let edge = found[0].first.or(game.owned_by(None).next())?;
            Some((Move::Take(edge), "to keep two nodes apart"))
        }),
        Plan::Attack(attack) => {
            attack.reply(game).map(|vertex| (Move::Take(vertex), "the certificate's move"))
        }
        Plan::Colouring(_) | Plan::Window(_) => None,
    })
}
