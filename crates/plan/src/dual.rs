//! A goal that has few cuts is solved as the game in which Breaker builds a cut.

use posgame_conventions::{Ask, Refusal, Report, Solution, Value};
use posgame_kernel::{Settings, Technique};
use posgame_model::{Conclusion, Ending, Game, Move, Player};

use crate::task::Task;

pub(crate) fn of(game: &Game, settings: &Settings) -> Option<Game> {
    settings.techniques.has(Technique::Duality).then(|| game.dual(Conclusion::Play)).flatten()
}

pub(crate) fn solve(
    &Task { game, ask, monitor, planner, .. }: &Task,
    dual: &Game,
    settings: &Settings,
) -> Result<Report, Refusal> {
    let mut report = (planner.solve)(dual, swapped_ask(ask), &swapped_hints(settings), monitor)?;
    report.outcome.iter_mut().for_each(|solution| lift(game, ask, solution));
    report.bounds.winner = report.bounds.winner.map(Player::opponent);
    Ok(report)
}

/// Makes the dual's solution the game's.
pub(crate) fn lift(game: &Game, ask: Ask, solution: &mut Solution) {
    solution.best_turn = solution.best_turn.take().and_then(|turn| until_the_end(game, turn));
    swap(&mut solution.value);
    solution.proof =
        solution.proof.take().map(|inner| inner.lifted(game, &solution.verdict(ask), true));
}

pub(crate) fn swapped_hints(settings: &Settings) -> Settings {
    Settings {
        hints: settings.hints.as_ref().map(|hints| hints.swapped().into()),
        ..settings.clone()
    }
}

pub(crate) fn swapped_ask(ask: Ask) -> Ask {
    if let Ask::Within(seeker, turns) = ask { Ask::Within(seeker.opponent(), turns) } else { ask }
}

pub(crate) fn swap(value: &mut Value) {
    if let Value::Ends(Ending::Win(winner)) = value {
        *winner = winner.opponent();
    }
}

/// With listed sets, play goes on after a cut.
pub(crate) fn until_the_end(game: &Game, turn: Vec<Move>) -> Option<Vec<Move>> {
    let mut game = game.clone();
    Some(Vec::from_iter(turn.into_iter().take_while(|&step| game.make(step).is_ok())))
        .filter(|turn| !turn.is_empty())
}
