//! A move for the player to move: the best if that is known, and otherwise a guess.

use posgame_conventions::{self as conventions, Ask, Suggestion, Value};
use posgame_kernel::{Budget, Monitor, Settings};
use posgame_model::{Conclusion, Ending, Game, Goal, Move, Rules, Vertex};

use crate::dual;
use crate::goals::{by_theorem, is_direct, switching};
use crate::table::solve;

/// A move for the player to move, within the settings' limits. `None` once play has ended.
pub fn suggest(game: &Game, settings: &Settings, monitor: &Monitor) -> Option<Suggestion> {
    let settings = &Settings { prove: false, ..settings.clone() };
    if game.goal().is_some() && game.ending().is_none() {
        for_goal(game, settings, monitor)
    } else {
        conventions::suggest(game, solve, settings, monitor)
    }
}

/// For a game that has not ended.
fn for_goal(game: &Game, settings: &Settings, monitor: &Monitor) -> Option<Suggestion> {
    let has_coin = game.rules() == Rules::RandomTurn && game.network().is_some();
    let is_decided =
        is_direct(game, Ask::Value, settings) || by_theorem(game, Ask::Value, settings).is_some();
    if !is_decided && !has_coin {
        if let Some(dual) = dual::of(game, settings) {
            let mut suggestion = suggest(&dual, settings, monitor)?;
            suggestion.value.iter_mut().for_each(dual::swap);
            return Some(suggestion);
        } else if let Ok(listed) = game.listed(Conclusion::Play) {
            return suggest(&listed, settings, monitor);
        }
    }
    let report =
        (is_decided || has_coin).then(|| solve(game, Ask::Value, settings, monitor).ok()).flatten();
    let likely = report.as_ref().and_then(|report| report.estimate.as_ref()?.likely_move);
    let solution = report.and_then(|report| report.outcome.ok());
    let best = solution.as_ref().and_then(|solution| solution.best_turn.as_ref()?.first().copied());
    // A theorem may promise a win without giving the move.
    let is_kept =
        |value: &Value| best.is_some() || *value != Value::Ends(Ending::Win(game.to_move()));
    let value = solution.map(|solution| solution.value).filter(is_kept);
    let step = best
        .or(likely)
        .or_else(|| guess(game, &Settings { deadline: None, ..settings.clone() }, monitor))?;
    Some(Suggestion { step, value, length: None })
}

fn guess(game: &Game, settings: &Settings, monitor: &Monitor) -> Option<Move> {
    let (budget, legal) = (Budget::unspent(settings, monitor), game.legal_moves());
    let eager = match game.goal()? {
        _ if game.rules().is_avoidance() => None,
        Goal::Join(network) => posgame_connection::solver(network, &budget)
            .ok()
            .map(|mut solver| solver.guesses(game)[0]),
        Goal::Span(_) => switching(game, &budget).ok().and_then(|found| found.best_move),
        Goal::Hit(_) => None,
        // An edge between the nodes at which the mover has fewest.
        Goal::Build(graph, property) => {
            let degree = |&node: &u32| {
                graph
                    .around(node)
                    .iter()
                    .filter(|link| game.owner(link.1) == Some(game.to_move()))
                    .count()
            };
            (!property.takes_nodes()).then_some(()).and_then(|()| {
                let degrees = Vec::from_iter((0..graph.node_count()).map(|node| degree(&node)));
                let load = |&edge: &Vertex| {
                    graph.edges()[edge as usize]
                        .map(|node| degrees[node as usize])
                        .iter()
                        .sum::<usize>()
                };
                game.owned_by(None).min_by_key(load)
            })
        }
    };
    let is_safe = |&step: &Move| {
        let mut next = game.clone();
        next.make(step).is_ok() && next.ending() != Some(Ending::Win(game.to_move().opponent()))
    };
    let eager = eager.map(Move::Take).filter(|step| legal.contains(step));
    eager.or_else(|| legal.iter().copied().find(is_safe)).or(legal.first().copied())
}
