//! Answering in the tile that the opponent has played in.

use posgame_conventions::{Ask, Value};
use posgame_model::lattice::{Cell, Tiling, minus, plus};
use posgame_model::{Ending, Game, Move, Player, Rules, Vertex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::greedy::{Reply, spare_move};
use crate::{Effort, Halt};

/// One copy of a tile, as far as it lies within some cells.
#[derive(Clone, Debug)]
pub struct TileCopy {
    /// Which tile it is.
    pub tile: usize,
    /// For each vertex of the tile, the place of its cell in the list.
    pub vertices: Vec<Option<Vertex>>,
}

/// The copies that meet some cells.
pub fn copies_among(tiling: &Tiling, cells: &[Cell]) -> Vec<TileCopy> {
    let placed = tiling.tiles.iter().enumerate();
    let placed: Vec<_> =
        placed.flat_map(|(n, t)| t.placed().into_iter().map(move |c| (n, c))).collect();
    let mut holders = FxHashMap::default();
    for (copy, (_, cells)) in placed.iter().enumerate() {
        holders.extend(cells.iter().map(|cell| (tiling.period.class_of(cell), (copy, cell))));
    }
    let vertices: FxHashMap<&Cell, Vertex> = cells.iter().zip(0..).collect();
    let mut seen = FxHashSet::default();
    let new_copy = |cell: &Cell| {
        let &(copy, original) = holders.get(&tiling.period.class_of(cell))?;
        let (shift, (tile, cells)) = (minus(cell, original), &placed[copy]);
        seen.insert((copy, shift.clone())).then(|| TileCopy {
            tile: *tile,
            vertices: cells.iter().map(|cell| vertices.get(&plus(cell, &shift)).copied()).collect(),
        })
    };
    cells.iter().filter_map(new_copy).collect()
}

pub(super) fn reply(
    tiling: &Tiling,
    game: &Game,
    cells: &[Cell],
    effort: &Effort,
) -> Result<Option<Reply>, Halt> {
    let builder = game.to_move().opponent();
    for TileCopy { tile, vertices } in copies_among(tiling, cells) {
        if vertices.iter().flatten().all(|&vertex| game.owner(vertex) != Some(builder)) {
            continue;
        }
        let board = tiling.tiles[tile].board().map_err(|cause| Halt::Refused(cause.to_string()))?;
        let mut local = Game::new(board, Rules::MakerBreaker);
        for (vertex, local_vertex) in vertices.iter().zip(0..) {
            // Nobody can play outside the window, so those cells are as good as Breaker's.
            let owner = vertex.map_or(Some(builder.opponent()), |vertex| game.owner(vertex));
            if let Some(owner) = owner {
                let side = if owner == builder { Player::MAKER } else { Player::BREAKER };
                local.place(side, local_vertex).expect("each vertex is placed once");
            }
        }
        let mut solved = |mover| {
            local.set_to_move(mover);
            effort.solve(&local, Ask::Value, None)
        };
        let can_wait = Value::Ends(Ending::Win(Player::BREAKER));
        if solved(Player::MAKER)?.is_some_and(|solution| solution.value == can_wait) {
            continue;
        }
        let turn = solved(Player::BREAKER)?.and_then(|solution| solution.best_turn);
        if let Some(&[Move::Take(answer)]) = turn.as_deref() {
            let step = vertices[answer as usize].map(Move::Take);
            return Ok(step.map(|step| (step, "the answer within the same tile")));
        }
    }
    Ok(spare_move(game))
}
