//! Games on graphs and matroids. The plain game has a solver of its own. Any other rules or question
//! go to the engines for listed sets.

use posgame_conventions::{Ask, Proof, Refusal, Report, Solution, Value, estimate_on_network};
use posgame_kernel::threads::on_large_stack;
use posgame_kernel::{Budget, Limit, Settings, Technique};
use posgame_model::{Ending, Game, Move, Player, Reduction, Rules, TooManySets, Vertex};
use posgame_proof::{BoardTheorem, Separation, Verdict};

use crate::dual::{self, until_the_end};
use crate::task::Task;

/// Past this many cells no search is tried on an empty board, under normal and under misère rules.
const MOST_CELLS_SEARCHED: [usize; 2] = [81, 16];
const SEED: u64 = 1;

/// Whether the game's own solver takes the question.
pub(crate) fn is_direct(game: &Game, ask: Ask, settings: &Settings) -> bool {
    game.is_plain_goal()
        && ask == Ask::Value
        && (game.network().is_some()
            || game.matroid().is_some() && settings.techniques.has(Technique::Theorems))
}

pub(crate) fn refusal(cause: TooManySets) -> Refusal {
    Refusal::Unfit(format!("for these rules and this question, {cause}"))
}

fn won(
    game: &Game,
    winner: Player,
    best: Option<Vertex>,
    method: &'static str,
    proof: Option<Proof>,
) -> Solution {
    let best = best.filter(|_| winner == game.to_move() && game.ending().is_none());
    let method = if game.ending().is_some() { "position" } else { method };
    let best_turn = best.map(|vertex| vec![Move::Take(vertex)]);
    Solution { best_turn, proof, ..Solution::of(Value::Ends(Ending::Win(winner)), method) }
}

/// By the game's own solver.
pub(crate) fn solve(task: &Task, settings: &Settings) -> Result<Report, Refusal> {
    let budget = Budget::unspent(settings, task.monitor);
    let outcome = on_large_stack(|| solve_directly(task.game, &budget))
        .unwrap_or_else(|limit| Ok(Err(limit)))?;
    Ok(Report::new(outcome, budget.nodes()))
}

/// Stealing and parity name no move, so a board that can be searched is.
pub(crate) fn by_theorem(game: &Game, ask: Ask, settings: &Settings) -> Option<Solution> {
    let is_of_use = settings.techniques.has(Technique::Theorems)
        && Reduction::BoardTheorem.carries(game, ask.conclusion());
    let (theorem, winner) = BoardTheorem::deciding(game).filter(|_| is_of_use)?;
    let is_large = game.board().vertex_count()
        > MOST_CELLS_SEARCHED[usize::from(theorem == BoardTheorem::Parity)];
    let best = match theorem {
        BoardTheorem::Mirror => Some(0),
        BoardTheorem::Diameter => {
            Separation::deciding(game)?[0].first.or(game.owned_by(None).next())
        }
        BoardTheorem::Stealing | BoardTheorem::Parity => None,
    };
    let proof =
        || Proof::stating(game, &Verdict::Win(winner), move |writer| writer.board_theorem(theorem));
    (is_large || best.is_some())
        .then(|| won(game, winner, best, theorem.name(), settings.prove.then(proof)))
}

fn solve_directly(game: &Game, budget: &Budget) -> Result<Result<Solution, Limit>, Refusal> {
    let Some(network) = game.network() else {
        return Ok(switching(game, budget).map(|found| {
            let (verdict, spans) = (Verdict::Win(found.winner), found.proof);
            let proof = || Proof::stating(game, &verdict, move |writer| writer.spans(&spans));
            won(game, found.winner, found.best_move, "lehman", budget.settings.prove.then(proof))
        }));
    };
    let mut solver = posgame_connection::solver(network, budget).map_err(Refusal::TooLarge)?;
    Ok(solver.decide(game).map(|found| {
        let proof = found.proof.map(|steps| {
            Proof::stating(game, &Verdict::Win(found.winner), move |writer| writer.links(&steps))
        });
        won(game, found.winner, found.best_move, "search", proof)
    }))
}

pub(crate) fn switching(
    game: &Game,
    budget: &Budget,
) -> Result<posgame_switching::Decision, Limit> {
    let matroid = game.matroid().expect("the goal is to span one");
    posgame_switching::decide(game, matroid, &|| budget.exhausted().is_some())
        .ok_or_else(|| budget.limit())
}

/// By the plan for the goal's cuts if those are few, and otherwise for its sets.
pub(crate) fn solve_listed(task: &Task, settings: &Settings) -> Result<Report, Refusal> {
    let &Task { game, ask, monitor, planner, .. } = task;
    if let Some(dual) = dual::of(game, settings) {
        return dual::solve(task, &dual, settings);
    }
    let sampled = game.network().filter(|_| game.rules() == Rules::RandomTurn);
    let mut report = match game.listed(ask.conclusion()) {
        Ok(listed) => (planner.solve)(&listed, ask, settings, monitor)?,
        Err(_) if sampled.is_some() => Report::new(Err(Limit::Nodes), 0),
        Err(cause) => return Err(refusal(cause)),
    };
    match &mut report.outcome {
        Ok(solution) => lift(game, ask, solution),
        Err(Limit::Stopped) => {}
        Err(_) => {
            report.estimate =
                sampled.map(|network| estimate_on_network(game, network, SEED)).or(report.estimate)
        }
    }
    Ok(report)
}

/// Makes the solution for the listed sets the game's.
pub(crate) fn lift(game: &Game, ask: Ask, solution: &mut Solution) {
    solution.best_turn = solution.best_turn.take().and_then(|turn| until_the_end(game, turn));
    solution.proof =
        solution.proof.take().map(|inner| inner.lifted(game, &solution.verdict(ask), false));
}
