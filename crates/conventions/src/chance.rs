//! Random turns: the exact chance where it is within reach, and an estimate where not.

use posgame_kernel::{Budget, Limit, Monitor, Settings};
use posgame_model::{Game, Move};
use posgame_proof::{Verdict, record_chance};

use crate::random_turn::{Chances, estimate};
use crate::record::{may_record, recorded};
use crate::{MovesReport, Proof, Report, Solution, Value};

/// Unless there is a time limit to use, an exact count is given up after this many nodes.
const NODES_BEFORE_ESTIMATE: u64 = 30_000_000;
const SEED: u64 = 1;

pub(crate) fn solve(game: &Game, settings: &Settings, monitor: &Monitor) -> Report {
    let allowance = settings.deadline.is_none().then_some(NODES_BEFORE_ESTIMATE);
    let settings = Settings { node_limit: settings.node_limit.or(allowance), ..settings.clone() };
    let budget = Budget::unspent(&settings, monitor);
    let outcome = Chances::of(game, &budget).and_then(|chances| {
        Ok(Solution {
            best_turn: chances.best_move().map(|step| vec![step]),
            proof: settings.prove.then(|| prove(game, &chances, &budget)).transpose()?,
            ..Solution::of(Value::Chance(chances.chance().to_string()), "count")
        })
    });
    let is_out_of_reach = outcome.as_ref().is_err_and(|&limit| limit != Limit::Stopped);
    Report {
        estimate: is_out_of_reach.then(|| estimate(game, SEED)),
        ..Report::new(outcome, budget.nodes())
    }
}

fn prove(game: &Game, chances: &Chances, budget: &Budget) -> Result<Proof, Limit> {
    let diagram = recorded(record_chance(
        game,
        |sets| chances.first_in_order(sets),
        |bytes| may_record(budget, bytes),
    ))?;
    assert_eq!(diagram.chance(), chances.chance().to_string(), "two counts must agree");
    let verdict = Verdict::Chance(diagram.chance().to_owned());
    Ok(Proof::stating(game, &verdict, move |writer| writer.diagram(&diagram)))
}

pub(crate) fn solve_moves(game: &Game, budget: &Budget) -> MovesReport {
    let chances = Chances::of(game, budget);
    let value = |step| match (step, &chances) {
        (Move::Take(vertex), Ok(chances)) => {
            Some(Value::Chance(chances.chance_after(vertex).to_string()))
        }
        _ => None,
    };
    let values = game.legal_moves().into_iter().map(|step| (step, value(step))).collect();
    MovesReport { values, limit: chances.err(), nodes: budget.nodes() }
}
