//! What the commands share whose games are not about winning sets.

use posgame_games::NamedGraph;
use posgame_kernel::Budget;
use posgame_model::Graph;
use posgame_theory::{Effort, Halt};

use crate::Solver;
use crate::cli::answer::Failure;
use crate::cli::supervisor::Job;

pub fn bad_input(cause: impl ToString) -> Failure {
    Failure::Message(cause.to_string())
}

/// The graph with this name or in this file, without loops and repeated edges.
pub fn simple_graph(typed: &str, job: &Job) -> Result<(NamedGraph, Graph), Failure> {
    let mut named = NamedGraph::parse(typed, true).map_err(bad_input)?;
    let graph = named.make_simple();
    named.warnings.iter().for_each(|warning| job.warn(warning));
    Ok((named, graph))
}

/// Runs a task within the solver's limits.
pub fn attempt<T>(
    solver: &Solver,
    task: impl FnOnce(&Effort) -> Result<T, Halt>,
) -> Result<T, Failure> {
    solver.within_limits(task)?.map_err(Failure::Limit)
}

/// The same for a search.
pub fn search<T>(
    solver: &Solver,
    task: impl FnOnce(&Budget) -> Result<T, Halt>,
) -> Result<T, Failure> {
    attempt(solver, |effort| task(&Budget::unspent(effort.settings, effort.monitor)))
}
