//! Games on graphs and matroids. The plain game has a solver of its own. Any other rules or question
//! go to the engines for listed sets.

use posgame_conventions::{
    Ask, MovesReport, Proof, Refusal, Report, Solution, Suggestion, Value, estimate_on_network,
};
use posgame_kernel::threads::on_large_stack;
use posgame_kernel::{Budget, Limit, Monitor, Settings, Technique};
use posgame_model::{
    Conclusion, Ending, Game, Goal, Move, Player, Reduction, Rules, TooManySets, Vertex,
};
use posgame_proof::{BoardTheorem, Separation, Verdict};

use crate::dual;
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

fn refusal(cause: TooManySets) -> Refusal {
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
            Proof::stating(game, &Verdict::Win(found.winner), move |writer| {
                steps.iter().try_for_each(|step| writer.link_step(step))?;
                writer.end()
            })
        });
        won(game, found.winner, found.best_move, "search", proof)
    }))
}

fn switching(game: &Game, budget: &Budget) -> Result<posgame_switching::Decision, Limit> {
    let matroid = game.matroid().expect("the goal is to span one");
    posgame_switching::decide(game, matroid, &|| budget.exhausted().is_some())
        .ok_or_else(|| budget.limit())
}

/// By the plan for the goal's cuts if those are few, and otherwise for its sets.
pub(crate) fn solve_listed(
    &Task { game, ask, monitor, .. }: &Task,
    settings: &Settings,
) -> Result<Report, Refusal> {
    if let Some(dual) = dual::of(game, settings) {
        return dual::solve(game, &dual, ask, settings, monitor);
    }
    let sampled = game.network().filter(|_| game.rules() == Rules::RandomTurn);
    let mut report = match game.listed(ask.conclusion()) {
        Ok(listed) => crate::solve(&listed, ask, settings, monitor)?,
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

/// With listed sets, play goes on after a cut.
pub(crate) fn until_the_end(game: &Game, turn: Vec<Move>) -> Option<Vec<Move>> {
    let mut game = game.clone();
    Some(Vec::from_iter(turn.into_iter().take_while(|&step| game.make(step).is_ok())))
        .filter(|turn| !turn.is_empty())
}

pub(crate) fn solve_moves(
    game: &Game,
    ask: Ask,
    settings: &Settings,
    monitor: &Monitor,
) -> Result<MovesReport, Refusal> {
    let mut values: Vec<_> = game.legal_moves().into_iter().map(|step| (step, None)).collect();
    if !values.is_empty() && !is_direct(game, ask, settings) {
        return match dual::of(game, settings) {
            Some(dual) => dual::solve_moves(&dual, ask, settings, monitor),
            None => crate::solve_moves(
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

/// For a game that has not ended.
pub(crate) fn suggest(game: &Game, settings: &Settings, monitor: &Monitor) -> Option<Suggestion> {
    let has_coin = game.rules() == Rules::RandomTurn && game.network().is_some();
    let is_decided =
        is_direct(game, Ask::Value, settings) || by_theorem(game, Ask::Value, settings).is_some();
    if !is_decided && !has_coin {
        if let Some(dual) = dual::of(game, settings) {
            return dual::suggest(&dual, settings, monitor);
        } else if let Ok(listed) = game.listed(Conclusion::Play) {
            return crate::suggest(&listed, settings, monitor);
        }
    }
    let report = (is_decided || has_coin)
        .then(|| crate::solve(game, Ask::Value, settings, monitor).ok())
        .flatten();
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
