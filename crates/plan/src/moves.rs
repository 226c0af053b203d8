//! The answer after each legal move.

use posgame_conventions::{self as conventions, Ask, MovesReport, Refusal, Value};
use posgame_kernel::threads::on_large_stack;
use posgame_kernel::{Budget, Limit, Monitor, Settings};
use posgame_model::{Ending, Game};

use crate::goals::{is_direct, refusal, switching};
use crate::task::{Task, capped, less};
use crate::{dual, rank3};

/// On a large board the full search, which shares its work between the moves, has so many nodes first.
const GLANCE_NODES: u64 = 2_000;

/// Answers the same question after each legal move. A move of the player asked
/// about counts against the bound. No length is found, and no proof is kept.
pub fn solve_moves(
    game: &Game,
    ask: Ask,
    settings: &Settings,
    monitor: &Monitor,
) -> Result<MovesReport, Refusal> {
    conventions::validate(game, ask)?;
    let settings = &Settings { prove: false, ..settings.clone() };
    if game.goal().is_some() {
        return for_goal(game, ask, settings, monitor);
    }
    let task = Task::new(game, ask, monitor);
    if let Some(report) =
        task.is_plain().then(|| rank3::solve_moves(game, settings, monitor)).flatten()
    {
        return Ok(report);
    }
    let own = if task.is_large() { &capped(settings, GLANCE_NODES) } else { settings };
    match conventions::solve_moves(game, ask, own, monitor) {
        Ok(report) if task.is_large() && report.limit == Some(Limit::Nodes) => {
            one_by_one(&task, report, settings)
        }
        Err(Refusal::TooLarge(_)) if ask == Ask::Value && game.rules().picker().is_none() => {
            let values = game.legal_moves().into_iter().map(|step| (step, None)).collect();
            one_by_one(&task, MovesReport { values, limit: None, nodes: 0 }, settings)
        }
        report => report,
    }
}

/// Gives each position that is still unknown a plan of its own.
fn one_by_one(
    task: &Task,
    mut report: MovesReport,
    settings: &Settings,
) -> Result<MovesReport, Refusal> {
    let MovesReport { values, nodes, .. } = &mut report;
    let mut value_of = |game: &Game| {
        let found = Task::new(game, Ask::Value, task.monitor).solve(&less(settings, *nodes))?;
        *nodes += found.nodes;
        Ok(found.outcome.map(|solution| solution.value))
    };
    let lost = Value::Ends(Ending::Win(task.game.to_move().opponent()));
    let is_lost = match value_of(task.game)? {
        Ok(value) => value == lost,
        Err(limit) => return Ok(MovesReport { limit: Some(limit), ..report }),
    };
    for (step, value) in values.iter_mut().filter(|(_, value)| value.is_none()) {
        let after = || {
            let mut next = task.game.clone();
            next.make(*step).expect("the move is legal");
            next
        };
        *value = Some(match if is_lost { Ok(lost.clone()) } else { value_of(&after())? } {
            Ok(value) => value,
            Err(limit) => return Ok(MovesReport { limit: Some(limit), ..report }),
        });
    }
    Ok(MovesReport { limit: None, ..report })
}

fn for_goal(
    game: &Game,
    ask: Ask,
    settings: &Settings,
    monitor: &Monitor,
) -> Result<MovesReport, Refusal> {
    let mut values: Vec<_> = game.legal_moves().into_iter().map(|step| (step, None)).collect();
    if !values.is_empty() && !is_direct(game, ask, settings) {
        return match dual::of(game, settings) {
            Some(dual) => {
                let (ask, settings) = (dual::swapped_ask(ask), &dual::swapped_hints(settings));
                let mut report = solve_moves(&dual, ask, settings, monitor)?;
                report.values.iter_mut().flat_map(|(_, value)| value).for_each(dual::swap);
                Ok(report)
            }
            None => solve_moves(
                &game.listed(ask.conclusion()).map_err(refusal)?,
                ask,
                settings,
                monitor,
            ),
        };
    }
    let budget = Budget::unspent(settings, monitor);
    let done = on_large_stack(|| {
        let solver = game.network().map(|network| posgame_connection::solver(network, &budget));
        let mut solver = solver.transpose().map_err(Refusal::TooLarge)?;
        Ok(values.iter_mut().try_for_each(|(step, value)| {
            let mut next = game.clone();
            next.make(*step).expect("the move is legal");
            let winner = match &mut solver {
                Some(solver) => solver.winner(&next)?,
                None => switching(&next, &budget)?.winner,
            };
            *value = Some(Value::Ends(Ending::Win(winner)));
            Ok(())
        }))
    });
    Ok(MovesReport {
        limit: done.unwrap_or_else(|limit| Ok(Err(limit)))?.err(),
        values,
        nodes: budget.nodes(),
    })
}
