//! Any game's search in pieces. Plain Maker-Breaker has a way of its own, which shares far more.
//! The rest is split move by move, and each piece is solved afresh with a certificate of its own.

pub(crate) mod by_moves;
mod tree;
mod wire;

use posgame_conventions::{Ask, Refusal, Solution};
use posgame_kernel::pieces::Session;
use posgame_kernel::{Monitor, Settings};
use posgame_model::{Conclusion, Game};
use posgame_search::session;

use self::by_moves::ByMoves;
pub use self::by_moves::require_split;
use crate::task::{Task, capped};
use crate::{dual, goals};

/// Lends a session to `task`, on this thread, which needs a large stack. Returns the solution if
/// there is one by then. Its proof is only as good as the findings, until it has been checked.
pub fn lend(
    game: &Game,
    ask: Ask,
    settings: &Settings,
    monitor: &Monitor,
    task: &mut dyn FnMut(&mut dyn Session),
) -> Result<Option<Solution>, Refusal> {
    require_split(game, ask)?;
    // Every process must choose alike, whatever its own techniques.
    let is_listed = game.is_plain()
        || (game.is_plain_goal() && !goals::is_direct(game, ask, &Settings::default()));
    if ask == Ask::Value && is_listed {
        let cuts = game.dual(Conclusion::Play);
        if let Some(plain) = cuts
            .clone()
            .or_else(|| game.listed(Conclusion::Play).ok())
            .filter(|plain| plain.is_plain() && session::takes(plain))
        {
            let mut solution = session::lend(&plain, settings, monitor, task).map(Solution::from);
            let lift = if cuts.is_some() { dual::lift } else { goals::lift };
            solution
                .iter_mut()
                .filter(|_| game.goal().is_some())
                .for_each(|solution| lift(game, ask, solution));
            return Ok(solution);
        }
    }
    let mut session = ByMoves::new(&Task::new(game, ask, monitor), settings);
    task(&mut session);
    Ok(session.tree.into_solution())
}

/// The solution of a large game that its plan finds at once. Its pieces might never find it, since they only search.
pub fn without_pieces(
    game: &Game,
    ask: Ask,
    settings: &Settings,
    monitor: &Monitor,
) -> Option<Solution> {
    const NODES: u64 = 2_000;
    let task =
        Some(Task::new(game, ask, monitor)).filter(|task| task.is_plain() && task.is_large())?;
    task.solve(&Settings { prove: true, ..capped(settings, NODES) }).ok()?.outcome.ok()
}
