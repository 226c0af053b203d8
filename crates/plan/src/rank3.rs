//! Hands plain games of rank 3 to their polynomial method.

use posgame_conventions::{MovesReport, Solution, Value};
use posgame_kernel::{Budget, Monitor, Settings, Technique};
use posgame_model::{Ending, Game, Move, Player};
use posgame_rank3::Undecided;
use posgame_search::solve_at_sight;

use crate::task::{Attempt, Task};

/// The method writes no certificate, so a proof is left to the others.
pub(crate) fn applies(game: &Game, settings: &Settings) -> bool {
    !settings.prove && settings.techniques.has(Technique::Rank3) && posgame_rank3::applies(game)
}

pub(crate) fn solve(&Task { game, monitor, .. }: &Task, settings: &Settings) -> Attempt {
    let budget = Budget::unspent(settings, monitor);
    // A potential or a pairing is quicker where it exists, and is a reason that people can read.
    let found = match solve_at_sight(game, &budget) {
        Some(seen) => Ok(Some(seen.into())),
        None => match posgame_rank3::solve(game, cache_bytes(settings), || is_spent(&budget)) {
            Ok(decision) => {
                if decision.winner == Player::BREAKER {
                    monitor.note_appeal();
                }
                Ok(Some(Solution {
                    best_turn: decision.best_move.map(|vertex| vec![Move::Take(vertex)]),
                    ..Solution::of(Value::Ends(Ending::Win(decision.winner)), "rank3")
                }))
            }
            Err(Undecided::Stopped) => budget.exhausted().map_or(Ok(None), Err),
            Err(Undecided::OutOfScope) => Ok(None),
        },
    };
    Attempt::of(found, budget.nodes())
}

/// `None` leaves the game to the search.
pub(crate) fn solve_moves(
    game: &Game,
    settings: &Settings,
    monitor: &Monitor,
) -> Option<MovesReport> {
    if !applies(game, settings) || game.ending().is_some() {
        return None;
    }
    let budget = Budget::unspent(settings, monitor);
    // If Breaker wins with Maker to move, no move of either player changes that.
    let mut makers_turn = game.clone();
    makers_turn.set_to_move(Player::MAKER);
    let winners: Vec<_> = match solve_at_sight(&makers_turn, &budget) {
        Some(seen) => game.owned_by(None).map(|vertex| (vertex, Some(seen.winner))).collect(),
        None => {
            let (winners, needs_theorem) =
                posgame_rank3::solve_moves(game, cache_bytes(settings), || is_spent(&budget))?;
            // No method certifies the values of moves, so only the theorem is worth a word.
            if needs_theorem {
                monitor.note_appeal();
            }
            winners
        }
    };
    let limit = budget.exhausted().filter(|_| winners.iter().any(|(_, winner)| winner.is_none()));
    Some(posgame_search::MovesReport { winners, limit, nodes: budget.nodes() }.into())
}

/// The other half is for the game and its parts.
fn cache_bytes(settings: &Settings) -> usize {
    settings.memory / 2
}

/// Counts a position, unless a limit forbids it.
fn is_spent(budget: &Budget) -> bool {
    let is_spent = budget.exhausted().is_some();
    budget.spend(u64::from(!is_spent));
    is_spent
}
