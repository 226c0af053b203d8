//! The computer's move: perfect if the time allows, and otherwise a guess that says so.

use posgame_kernel::{Budget, Instant, Monitor, Settings};
use posgame_model::{Ending, Game, Move, Player, Question, Rules};
use posgame_search::attack;

use crate::dispatch::with_engine;
use crate::engine::{after, answer};
use crate::guess::guess;
use crate::{Ask, Solve, Suggestion, Value, verdict};

/// A few hundredths of a second.
const CHASE_NODES: u64 = 2_000;

/// A move for the player to move in a game with no goal, within the settings' limits. `solve` finds the
/// value. `None` once play has ended.
pub fn suggest(
    game: &Game,
    solve: Solve,
    settings: &Settings,
    monitor: &Monitor,
) -> Option<Suggestion> {
    let settings = Settings { prove: false, ..settings.clone() };
    let mut suggestion = Suggestion { step: guess(game)?, value: None, length: None };

    // The value comes first. A third of the time is kept for the length or a better guess, and in a contest more.
    let is_contest = attack::is_contest(game, &settings);
    let thirds = if is_contest { 1 } else { 2 };
    let deadline = settings.deadline.map(|end| Instant::now() + end.left() / 3 * thirds);
    match solve(game, Ask::Value, &Settings { deadline, ..settings.clone() }, monitor) {
        Ok(report) => {
            let turn = report.outcome.ok().and_then(|solution| {
                suggestion.value = Some(solution.value);
                solution.best_turn
            });
            let likely_move = report.estimate.and_then(|estimate| estimate.likely_move);
            suggestion.step = turn
                .and_then(|turn| turn.first().copied())
                .or(likely_move)
                .unwrap_or(suggestion.step);
        }
        Err(_) if is_contest => {}
        Err(_) => return Some(suggestion),
    }
    if is_contest
        && suggestion.value.is_none()
        && let Some(vertex) = attack::likely_move(game, &settings, monitor)
    {
        return Some(Suggestion { step: Move::Take(vertex), ..suggestion });
    }

    // In a chase every winning move makes progress, and the length can be far harder than the value.
    let node_limit = game.field().map_or(settings.node_limit, |_| Some(CHASE_NODES));
    let settings = Settings { node_limit, ..settings };
    let budget = Budget::unspent(&settings, monitor);
    match suggestion.value {
        Some(Value::Ends(Ending::Win(winner))) if winner == game.to_move() => {
            hasten(game, &budget, &mut suggestion)
        }
        Some(Value::Ends(Ending::Win(_))) => resist(game, &budget, &mut suggestion),
        None if game.rules() != Rules::RandomTurn && !game.rules().is_scored() => {
            resist(game, &budget, &mut suggestion)
        }
        _ => {}
    }
    Some(suggestion)
}

/// Finds the fastest win. In a recycled game this is what makes progress from move to move.
fn hasten(game: &Game, budget: &Budget, suggestion: &mut Suggestion) {
    let fastest = with_engine(game, budget, |engine| {
        let found = verdict::find(engine, game, Ask::Shortest, budget.settings.techniques)?;
        let question = verdict::movers_question(game, &found);
        let turn =
            question.map(|question| verdict::good_turn(engine, game, question)).transpose()?;
        Ok((verdict::length(&found), turn.and_then(|turn| turn.first().copied())))
    });
    if let Ok(Ok(((length, Some(step)), _))) = fastest {
        (suggestion.length, suggestion.step) = (length, step);
    }
}

/// Holds off the opponent's win for one more turn at a time, as far as the budget goes.
fn resist(game: &Game, budget: &Budget, suggestion: &mut Suggestion) {
    let seeker = game.to_move().opponent();
    if game.rules() == Rules::Recycled && seeker == Player::BREAKER {
        return;
    }
    // Running out only ends the deepening, and the last move found stands.
    drop(with_engine(game, budget, |engine| {
        for turns in 0.. {
            budget.check()?;
            let question = Question { seeker, within: Some(turns) };
            let (next, left) = after(game, question, suggestion.step);
            if !answer(engine, &next, left)? {
                if turns as usize > game.board().vertex_count() && game.rules() != Rules::Recycled {
                    break;
                }
            } else if answer(engine, game, question)? {
                (suggestion.value, suggestion.length) =
                    (Some(Value::Ends(Ending::Win(seeker))), Some(turns));
                break;
            } else {
                suggestion.step = engine.good_move(game, question)?;
            }
        }
        Ok(())
    }));
}
