//! A goal that has few cuts is solved as the game in which Breaker builds a cut.

use posgame_conventions::{Ask, MovesReport, Refusal, Report, Solution, Suggestion, Value};
use posgame_kernel::{Monitor, Settings, Technique};
use posgame_model::{Conclusion, Ending, Game, Player};

use crate::goals::until_the_end;

pub(crate) fn of(game: &Game, settings: &Settings) -> Option<Game> {
    settings.techniques.has(Technique::Duality).then(|| game.dual(Conclusion::Play)).flatten()
}

pub(crate) fn solve(
    game: &Game,
    dual: &Game,
    ask: Ask,
    settings: &Settings,
    monitor: &Monitor,
) -> Result<Report, Refusal> {
    let mut report = crate::solve(dual, swapped_ask(ask), &swapped_hints(settings), monitor)?;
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

pub(crate) fn solve_moves(
    dual: &Game,
    ask: Ask,
    settings: &Settings,
    monitor: &Monitor,
) -> Result<MovesReport, Refusal> {
    let mut report = crate::solve_moves(dual, swapped_ask(ask), &swapped_hints(settings), monitor)?;
    report.values.iter_mut().flat_map(|(_, value)| value).for_each(swap);
    Ok(report)
}

pub(crate) fn suggest(dual: &Game, settings: &Settings, monitor: &Monitor) -> Option<Suggestion> {
    let mut suggestion = crate::suggest(dual, settings, monitor)?;
    suggestion.value.iter_mut().for_each(swap);
    Some(suggestion)
}

fn swapped_hints(settings: &Settings) -> Settings {
    Settings {
        hints: settings.hints.as_ref().map(|hints| hints.swapped().into()),
        ..settings.clone()
    }
}

fn swapped_ask(ask: Ask) -> Ask {
    if let Ask::Within(seeker, turns) = ask { Ask::Within(seeker.opponent(), turns) } else { ask }
}

fn swap(value: &mut Value) {
    if let Value::Ends(Ending::Win(winner)) = value {
        *winner = winner.opponent();
    }
}
