//! The way in for every game: a table says which methods it gets, and they are tried in that order.
//!
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod attacks;
mod bounds;
mod dual;
mod goals;
mod handicap;
mod moves;
mod parts;
mod rank3;
mod relaxation;
pub mod split;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod window;

use posgame_conventions::{self as conventions, Ask, Refusal, Report, Suggestion};
use posgame_kernel::{Monitor, Settings};
use posgame_model::{Game, Rules};

pub use self::bounds::solve_or_bound;
pub use self::moves::solve_moves;
pub use self::table::{Method, methods};
use self::task::Task;

/// Answers a question about a game.
pub fn solve(
    game: &Game,
    ask: Ask,
    settings: &Settings,
    monitor: &Monitor,
) -> Result<Report, Refusal> {
    conventions::validate(game, ask)?;
    if game.rules() == Rules::RandomTurn && settings.checkpoint.is_some() {
        return Err(Refusal::Unfit("a random-turn game cannot be saved on the way".into()));
    }
    Task::new(game, ask, monitor).solve(settings)
}

/// A move for the player to move, within the settings' limits. `None` once play has ended.
pub fn suggest(game: &Game, settings: &Settings, monitor: &Monitor) -> Option<Suggestion> {
    let settings = &Settings { prove: false, ..settings.clone() };
    if game.goal().is_some() && game.ending().is_none() {
        goals::suggest(game, settings, monitor)
    } else {
        conventions::suggest(game, solve, settings, monitor)
    }
}
