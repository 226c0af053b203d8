//! The winner after each move, from as few searches as the zones allow.

use posgame_kernel::SortByRank;
use posgame_kernel::team::Team;
use posgame_model::Player;

use crate::board::Board;
use crate::position::Position;
use crate::report::AfterMoves;
use crate::searcher::{Searcher, solve_together};

/// The winner after each move of a player who wins; `None` if even a pass wins.
pub(crate) fn after_moves<const W: usize>(
    team: &mut Team<Searcher<W>>,
    board: &Board<W>,
    start: &Position<W>,
    winning_move: u32,
) -> Option<AfterMoves> {
    let mover = start.key.mover;
    let mut after = AfterMoves { vertices: vec![None; board.vertex_count()], pass: None };
    after.vertices[winning_move as usize] = Some(mover);
    let mut passed = start.clone();
    passed.key.mover = mover.opponent();
    // Strong moves first: a win is quickly proved, and a loss has a zone that settles weaker moves.
    let mut moves: Vec<u32> = start.key.free.iter().collect();
    let weight = |vertex| {
        board
            .through(vertex)
            .iter()
            .map(|&id| 1_u64 << (40 - board.set(id).len().min(40)))
            .sum::<u64>()
    };
    moves.sort_by_rank(|&vertex| !weight(vertex));
    let moves = moves.into_iter().map(|vertex| (Some(vertex), start.after(board, vertex)));
    for (vertex, position) in moves.chain([(None, passed)]) {
        if vertex.map_or(after.pass, |vertex| after.vertices[vertex as usize]).is_some() {
            continue;
        }
        let Ok(lemma) = solve_together(team, &position) else { break };
        match vertex {
            // A win that does not need the move shows that every move wins.
            _ if lemma.winner == Player::MAKER
                && lemma.needs.is_empty()
                && mover == Player::MAKER =>
            {
                return None;
            }
            Some(vertex) if lemma.winner == mover => after.vertices[vertex as usize] = Some(mover),
            // An extra stone never hurts its owner.
            None if lemma.winner == mover => return None,
            // The opponent's win answers every move outside its zone.
            _ => {
                after.pass = Some(lemma.winner);
                for outside in (start.key.free - lemma.zone).iter() {
                    after.vertices[outside as usize] = Some(lemma.winner);
                }
            }
        }
    }
    Some(after)
}
