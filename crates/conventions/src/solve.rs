//! The way in for every game.

use posgame_model::{Ending, Game, Move, Player, Question, Rules};
use posgame_search::{Budget, Limit, Monitor, Settings};

use crate::dispatch::{self, with_engine};
use crate::engine::Engine;
use crate::proof::{self, Kind};
use crate::{
    Ask, MovesReport, Proof, Refusal, Report, Solution, Value, chance, chase, goals, large, rank3,
    split, verdict,
};

/// Answers a question about a game.
pub fn solve(
    game: &Game,
    ask: Ask,
    settings: &Settings,
    monitor: &Monitor,
) -> Result<Report, Refusal> {
    validate(game, ask)?;
    let is_raced = matches!(game.rules(), Rules::MakerBreaker | Rules::MakerMaker);
    if let Some(vault) =
        settings.vault.as_ref().filter(|_| !is_raced || goals::is_direct(game, ask, settings))
    {
        return split::solve_with_saves(game, ask, &**vault, settings, monitor);
    } else if game.goal().is_some() {
        return goals::solve(game, ask, settings, monitor);
    }
    match &large::builders(game, ask)[..] {
        [] => solve_fully(game, ask, settings, monitor),
        builders => large::solve(game, builders, settings, monitor),
    }
}

/// Solves a game with listed sets by the engine that decides every game under its rules.
pub(crate) fn solve_fully(
    game: &Game,
    ask: Ask,
    settings: &Settings,
    monitor: &Monitor,
) -> Result<Report, Refusal> {
    if game.is_plain() && ask == Ask::Value {
        return solve_plain(game, settings, monitor);
    }
    // The record of a strategy gets the other half.
    let memory = settings.memory / if settings.prove { 2 } else { 1 };
    let settings = Settings { memory, ..settings.clone() };
    if game.rules() == Rules::RandomTurn {
        return Ok(chance::solve(game, &settings, monitor));
    }
    let budget = Budget::unspent(&settings, monitor);
    if game.field().is_some() {
        let outcome = chase::solve(game, ask, &budget);
        return Ok(Report { outcome, estimate: None, nodes: budget.nodes() });
    }
    let done = with_engine(game, &budget, |engine| {
        let found = verdict::find(engine, game, ask, settings.techniques)?;
        let solution = verdict::solution(engine, game, &found)?;
        let sections =
            settings.prove.then(|| proof::record_sections(engine, game, &found, &budget));
        Ok((found, solution, sections.transpose()?))
    });
    let outcome =
        done.map_err(Refusal::TooLarge)?.map(|((verdict, solution, sections), lemmas)| {
            let kind =
                |sections| Kind::Strategies { game: game.clone(), verdict, sections, lemmas };
            Solution { proof: sections.map(kind).map(Box::new).map(Proof), ..solution }
        });
    Ok(Report { outcome, estimate: None, nodes: budget.nodes() })
}

fn solve_plain(game: &Game, settings: &Settings, monitor: &Monitor) -> Result<Report, Refusal> {
    if let Some(report) = rank3::solve(game, settings, monitor) {
        return Ok(report);
    }
    let report = posgame_search::solve(game, settings, monitor).map_err(Refusal::TooLarge)?;
    Ok(Report { outcome: report.outcome.map(of_plain), estimate: None, nodes: report.nodes })
}

pub(crate) fn of_plain(solution: posgame_search::Solution) -> Solution {
    Solution {
        value: Value::Ends(Ending::Win(solution.winner)),
        length: None,
        head_start: None,
        best_turn: solution.best_move.map(|vertex| vec![Move::Take(vertex)]),
        method: solution.method.name(),
        proof: solution.proof.map(|proof| Proof(Box::new(Kind::Plain(proof)))),
    }
}

/// Answers the same question after each legal move. A move of the player asked
/// about counts against the bound. No length is found, and no proof is kept.
pub fn solve_moves(
    game: &Game,
    ask: Ask,
    settings: &Settings,
    monitor: &Monitor,
) -> Result<MovesReport, Refusal> {
    validate(game, ask)?;
    let settings = Settings { prove: false, ..settings.clone() };
    if game.goal().is_some() {
        return goals::solve_moves(game, ask, &settings, monitor);
    }
    if game.is_plain() && !matches!(ask, Ask::Within(..)) {
        let report = (rank3::solve_moves(game, &settings, monitor))
            .map_or_else(|| posgame_search::solve_moves(game, &settings, monitor), Ok)
            .map_err(Refusal::TooLarge)?;
        let values = (report.winners.into_iter())
            .map(|(vertex, winner)| (Move::Take(vertex), winner.map(Ending::Win).map(Value::Ends)));
        return Ok(MovesReport {
            values: values.collect(),
            limit: report.limit,
            nodes: report.nodes,
        });
    }
    let budget = Budget::unspent(&settings, monitor);
    if game.rules() == Rules::RandomTurn {
        return Ok(chance::solve_moves(game, &budget));
    }
    let mut values = Vec::new();
    let done = with_engine(game, &budget, |engine| {
        values.extend(game.legal_moves().into_iter().map(|step| (step, None)));
        values.iter_mut().try_for_each(|(step, value)| {
            budget.exhausted().map_or(Ok(()), Err)?;
            *value = Some(value_after(engine, game, ask, *step, &settings)?);
            Ok(())
        })
    });
    Ok(MovesReport { limit: done.map_err(Refusal::TooLarge)?.err(), values, nodes: budget.nodes() })
}

fn value_after(
    engine: &mut dyn Engine,
    game: &Game,
    ask: Ask,
    step: Move,
    settings: &Settings,
) -> Result<Value, Limit> {
    let (seeker, within) = match ask {
        Ask::Within(seeker, turns) => (seeker, Some(turns)),
        Ask::Value | Ask::Shortest | Ask::LeastHeadStart => (game.to_move(), None),
    };
    let question = Question { seeker, within };
    // With no turn left, even a move that completes a set comes too late.
    if within.is_some() && question.answer_at(game) == Some(false) {
        return Ok(Value::NoWinWithinBound);
    }
    let (next, question) = dispatch::after(game, question, step);
    let ask = question.within.map_or(Ask::Value, |turns| Ask::Within(seeker, turns));
    Ok(verdict::value(&verdict::find(engine, &next, ask, settings.techniques)?))
}

pub(crate) fn validate(game: &Game, ask: Ask) -> Result<(), Refusal> {
    game.validate().map_err(Refusal::Unfit)?;
    if game.rules() == Rules::RandomTurn && ask != Ask::Value {
        return Err(Refusal::Unfit(
            "random-turn has no winner, so no bound or length either".into(),
        ));
    }
    let may_start =
        game.field().is_some() && game.to_move() == Player::KEEPER && game.turns().are_single();
    if ask == Ask::LeastHeadStart && !may_start {
        return Err(Refusal::Unfit(
            "a least head start needs a chase with the keeper to move, and no head start yet"
                .into(),
        ));
    }
    Ok(())
}
