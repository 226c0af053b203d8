//! A goal that has few cuts is solved as the game in which Breaker builds a cut.

use posgame_model::{Conclusion, Ending, Game};
use posgame_search::{Monitor, Settings, Technique};

use crate::goals::{GoalProof, until_the_end};
use crate::proof::Kind;
use crate::{Ask, MovesReport, Proof, Refusal, Report, Solution, Suggestion, Value};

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
    let mut report = crate::solve(dual, swapped_ask(ask), settings, monitor)?;
    report.outcome.iter_mut().for_each(|solution| lift(game, solution));
    Ok(report)
}

/// Makes the dual's solution the game's.
pub(crate) fn lift(game: &Game, solution: &mut Solution) {
    solution.best_turn = solution.best_turn.take().and_then(|turn| until_the_end(game, turn));
    solution.proof = solution.proof.take().map(|inner| {
        let verdict = inner.verdict(&solution.value).swapped().expect("Maker-Breaker has no draw");
        Proof(Box::new(Kind::Goal { game: game.clone(), verdict, proof: GoalProof::Dual(inner) }))
    });
    swap(&mut solution.value);
}

pub(crate) fn solve_moves(
    dual: &Game,
    ask: Ask,
    settings: &Settings,
    monitor: &Monitor,
) -> Result<MovesReport, Refusal> {
    let mut report = crate::solve_moves(dual, swapped_ask(ask), settings, monitor)?;
    report.values.iter_mut().flat_map(|(_, value)| value).for_each(swap);
    Ok(report)
}

pub(crate) fn suggest(dual: &Game, settings: &Settings, monitor: &Monitor) -> Option<Suggestion> {
    let mut suggestion = crate::suggest(dual, settings, monitor)?;
    suggestion.value.iter_mut().for_each(swap);
    Some(suggestion)
}

fn swapped_ask(ask: Ask) -> Ask {
    if let Ask::Within(seeker, turns) = ask { Ask::Within(seeker.opponent(), turns) } else { ask }
}

fn swap(value: &mut Value) {
    if let Value::Ends(Ending::Win(winner)) = value {
        *winner = winner.opponent();
    }
}
