//! Answering each move with its partner.

use posgame_model::lattice::{Cell, plus};
use posgame_model::{Game, Move, Rules, Vertex};
use posgame_pairings::Periodic;
use rustc_hash::FxHashMap;

use super::greedy::{Reply, spare_move};

/// The pairs that lie within some cells, by their places in that list.
pub fn pairs_among(periodic: &Periodic, cells: &[Cell]) -> Vec<[Vertex; 2]> {
    let steps = periodic.steps();
    let vertices: FxHashMap<&Cell, Vertex> = cells.iter().zip(0..).collect();
    let pair = |(cell, vertex): (&Cell, Vertex)| {
        let step = steps.get(&periodic.period.class_of(cell))?;
        Some([vertex, *vertices.get(&plus(cell, step))?]).filter(|[one, other]| one < other)
    };
    cells.iter().zip(0..).filter_map(pair).collect()
}

/// The partner of each vertex that has one.
pub fn partners(pairs: &[[Vertex; 2]], game: &Game) -> Vec<Option<Vertex>> {
    let mut partners = vec![None; game.board().vertex_count()];
    for &[one, other] in pairs {
        (partners[one as usize], partners[other as usize]) = (Some(other), Some(one));
    }
    partners
}

pub(super) fn reply(pairs: &[[Vertex; 2]], game: &Game) -> Option<Reply> {
    let mover = game.to_move();
    if game.rules().picker() == Some(mover) {
        let whole =
            pairs.iter().find(|pair| pair.iter().all(|&vertex| game.owner(vertex).is_none()));
        return whole.map(|&pair| (Move::Offer(pair), "a pair")).or_else(|| spare_move(game));
    }
    let partners = partners(pairs, game);
    let is_post = |vertex: Vertex| {
        partners[vertex as usize]
            .is_some_and(|partner| game.owner(partner) == Some(mover.opponent()))
    };
    let post = game.owned_by(None).find(|&vertex| is_post(vertex));
    let answer = "the partner of the opponent's stone";
    let tokens = || game.owned_by(Some(mover));
    if game.turns().tokens.is_some_and(|all| tokens().count() >= all as usize) {
        // The opponent has no more tokens, so with a post unguarded one of these guards nothing.
        let from = tokens().find(|&token| !is_post(token));
        return match post.zip(from) {
            Some((to, from)) => Some((Move::Shift { from, to }, answer)),
            None => tokens().next().map(|from| (Move::Shift { from, to: from }, "a wait")),
        };
    }
    let unpaired = || game.owned_by(None).find(|&vertex| partners[vertex as usize].is_none());
    match post {
        Some(vertex) => Some((Move::Take(vertex), answer)),
        None if game.rules() == Rules::Misere => {
            Some((Move::Take(unpaired()?), "the vertex that has no partner"))
        }
        None => spare_move(game),
    }
}
