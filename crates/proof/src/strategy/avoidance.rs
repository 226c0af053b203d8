//! The end of an avoidance game with one stone a turn, which turns on who takes the last vertex.

use posgame_model::{Game, Player};

use super::arena::Arena;
use super::view::View;

pub(super) fn is_single(game: &Game, arena: &Arena) -> bool {
    arena.rules.is_avoidance() && game.turns().are_single()
}

pub(super) fn takes_last_vertex(player: Player, view: &View) -> bool {
    (view.free.count() % 2 == 1) == (view.mover == player)
}

/// Whether the opponent must complete a set, since the prover has none to fear and takes fatal vertices last.
pub(super) fn is_trapped(game: &Game, view: &View, arena: &Arena) -> bool {
    let (prover, is_endless) = (arena.prover, arena.question.within.is_none());
    // The opponent's loss meets any bound on the opponent, but may come too late for one on the prover.
    if !is_single(game, arena)
        || !is_endless && arena.answer
        || view.sets_of(prover).next().is_some()
    {
        return false;
    }
    let singles = view.sets_of(prover.opponent()).filter(|set| set.size == 1);
    let mut fatal = singles.flat_map(|set| view.residue(set, arena));
    fatal
        .next()
        .is_some_and(|first| !takes_last_vertex(prover, view) || fatal.any(|other| other != first))
}
