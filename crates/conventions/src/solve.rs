//! The search for each rule set.

use posgame_kernel::{Budget, Limit, Monitor, Settings};
use posgame_model::{Game, Move, Player, Question, Rules};

use crate::dispatch::with_engine;
use crate::engine::{Engine, after};
use crate::{
    Ask, Bounds, MovesReport, Refusal, Report, Solution, Value, chance, chase, record, scoring,
    verdict,
};

/// Answers a [valid](validate) question about a game with no goal.
pub fn solve(
    game: &Game,
    ask: Ask,
    settings: &Settings,
    monitor: &Monitor,
) -> Result<Report, Refusal> {
    if game.is_plain() && ask == Ask::Value {
        let report = posgame_search::solve(game, settings, monitor).map_err(Refusal::TooLarge)?;
        return Ok(Report::new(report.outcome.map(Solution::from), report.nodes));
    }
    // The record of a strategy gets the other half.
    let memory = settings.memory / if settings.prove { 2 } else { 1 };
    let settings = Settings { memory, ..settings.clone() };
    if game.rules() == Rules::RandomTurn {
        return Ok(chance::solve(game, &settings, monitor));
    }
    let budget = Budget::unspent(&settings, monitor);
    let mut bounds = Bounds::default();
    if game.field().is_some() {
        let outcome = chase::solve(game, ask, &budget, &mut bounds);
        return Ok(Report { bounds, ..Report::new(outcome, budget.nodes()) });
    } else if game.rules().is_scored() {
        return scoring::solve(game, &budget).map_err(Refusal::TooLarge);
    }
    let done = with_engine(game, &budget, |engine| {
        let found = verdict::find_noting(engine, game, ask, settings.techniques, &mut bounds)?;
        let solution = verdict::solution(engine, game, &found)?;
        if !settings.prove {
            return Ok((found, solution, None));
        } else if !game.is_classical()
            || game.rules().is_avoidance()
            || game.rules().picker().is_some()
        {
            let proof =
                Some(record::replayed(game, &found, &budget, |sight| engine.pointer(sight))?);
            return Ok((found, Solution { proof, ..solution }, None));
        } else if let proof @ Some(_) = record::as_attack(engine, game, &found, &budget)? {
            return Ok((found, Solution { proof, ..solution }, None));
        }
        let sections = record::record_sections(engine, game, &found, &budget)?;
        Ok((found, solution, Some(sections)))
    });
    let outcome =
        done.map_err(Refusal::TooLarge)?.map(|((verdict, mut solution, sections), lemmas)| {
            if let Some(sections) = sections {
                solution.proof = Some(record::proof(game, &verdict, sections, lemmas));
            }
            solution
        });
    Ok(Report { bounds, ..Report::new(outcome, budget.nodes()) })
}

/// Answers the same question after each legal move. A move of the player asked
/// about counts against the bound. No length is found, and no proof is kept.
pub fn solve_moves(
    game: &Game,
    ask: Ask,
    settings: &Settings,
    monitor: &Monitor,
) -> Result<MovesReport, Refusal> {
    let settings = Settings { prove: false, ..settings.clone() };
    if game.is_plain() && !matches!(ask, Ask::Within(..)) {
        return Ok(posgame_search::solve_moves(game, &settings, monitor)
            .map_err(Refusal::TooLarge)?
            .into());
    }
    let budget = Budget::unspent(&settings, monitor);
    if game.rules() == Rules::RandomTurn {
        return Ok(chance::solve_moves(game, &budget));
    } else if game.rules().is_scored() {
        return scoring::solve_moves(game, &budget).map_err(Refusal::TooLarge);
    }
    let mut values = Vec::new();
    let done = with_engine(game, &budget, |engine| {
        values.extend(game.legal_moves().into_iter().map(|step| (step, None)));
        values.iter_mut().try_for_each(|(step, value)| {
            budget.check()?;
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
    let (next, question) = after(game, question, step);
    let ask = question.within.map_or(Ask::Value, |turns| Ask::Within(seeker, turns));
    Ok(verdict::value(&verdict::find(engine, &next, ask, settings.techniques)?))
}

/// Fails unless the rules, the position and the question fit together.
pub fn validate(game: &Game, ask: Ask) -> Result<(), Refusal> {
    game.validate().map_err(Refusal::Unfit)?;
    if (game.rules() == Rules::RandomTurn || game.rules().is_scored()) && ask != Ask::Value {
        let rules = game.rules().name();
        return Err(Refusal::Unfit(format!("{rules} has no winner, so no bound or length either")));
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
