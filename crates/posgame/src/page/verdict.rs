//! What the page is told about a position. Its type is `Verdict` in `web/types.js`.
//!
//! Each verdict is worded from a [`Stage`] and carries its key, and the page shows it under no other.

use serde_json::{Value, json};

use super::stage::Stage;
use super::wording::reworded;
use crate::words::{capitalised, estimate_words, moves, words};
use crate::{Error, Game, Outcome, Question, Result, Solution, Solver, picture};

#[derive(Clone, Copy)]
pub enum Basis {
    Proved,
    Strategy,
    Guess,
    Unknown,
}

pub fn new(key: &str, basis: Basis, text: &str) -> Value {
    let basis = match basis {
        Basis::Proved => "proved",
        Basis::Strategy => "strategy",
        Basis::Guess => "guess",
        Basis::Unknown => "unknown",
    };
    json!({ "key": key, "basis": basis, "text": reworded(text) })
}

/// A result for `game`, as a sentence that says where that is not the game or the question first asked.
pub fn scoped(stage: &Stage, game: &Game, result: &str) -> String {
    let scope = match game.question() {
        _ if stage.infinite.is_some() && stage.endless().is_none() => "Inside this window, ",
        Question::Within(..) => "",
        _ if stage.has_bound() => "With no bound, ",
        _ => "",
    };
    capitalised(&format!("{scope}{result}"))
}

/// The answer to the stage's question, in a game without a coin.
pub fn of_outcome(stage: &Stage, outcome: &Outcome, note: &str) -> Value {
    let game = &stage.game;
    let result = if game.is_over() {
        picture::state(game)
    } else {
        format!("{} with best play.", words(game, outcome, None))
    };
    new(&stage.key, Basis::Proved, format!("{} {note}", scoped(stage, game, &result)).trim_end())
}

/// Maker's chance now that the coin has given the move, from the solution before the toss. One
/// move is best for both players, so it is the chance after that move.
pub fn after_toss(stage: &Stage, before: &Solution, solver: &Solver) -> Result<Value> {
    let (game, limit) = (&stage.game, before.outcome().limit());
    if game.is_over() {
        return Ok(of_outcome(stage, &before.outcome(), ""));
    }
    let likely = || before.estimate()?.likely_move.as_ref();
    let step = before.best_turn().and_then(<[_]>::first).or_else(likely);
    let step = step.cloned().or_else(|| game.legal_moves().pop()).unwrap_or_default();
    let mut next = game.clone();
    next.play(&step)?;
    // A count that has failed once is not worth a second wait.
    let solver = if limit.is_some() { solver.clone().node_limit(1) } else { solver.clone() };
    let (after, mover, step) = (solver.solve(&next)?, game.to_move(), moves(game, [step]));
    let chance = words(game, &after.outcome(), None);
    let (basis, text) = match (limit, after.outcome().limit(), after.estimate()) {
        (None, None, _) => {
            (Basis::Proved, format!("With this toss to {mover}, {chance}; a best move is {step}."))
        }
        (_, None, _) => {
            (Basis::Guess, format!("If {mover} plays {step}, which is only a guess, {chance}."))
        }
        (.., Some(estimate)) => (
            Basis::Guess,
            format!("With this toss {mover} may play {step}. {}", estimate_words(&next, estimate)),
        ),
        (_, Some(limit), None) => return Err(Error::at(limit)),
    };
    Ok(new(&stage.key, basis, &text))
}

/// The same, from nothing.
pub fn of_toss(stage: &Stage, solver: &Solver) -> Result<Value> {
    after_toss(stage, &solver.solve(&stage.game)?, solver)
}
