//! The computer's move, and what it rests on: a proof, a strategy, a certificate or a guess.

use std::time::Duration;

use posgame_games::Notation;
use posgame_model::{Move, Player as Side, Rules};
use posgame_proof::CheckLimits;
use posgame_theory::players::{self, Certified, Guidance};
use serde_json::{Value, json};

use super::overlay::slid;
use super::request::Request;
use super::stage::Stage;
use super::view::parts;
use crate::cli::answer::Failure;
use crate::cli::commands::explain;
use crate::cli::commands::play::opponent::strategy_of;
use crate::cli::experiment::{attempt, bad_input};
use crate::cli::supervisor::Job;
use crate::cli::verdict;
use crate::{AnyGame, Argument, Game, Outcome, Question, Solver, Strategy};

/// A move whose value is found within this time is played at once, even if a faster win might be found.
const GLANCE: Duration = Duration::from_millis(30);
/// Room around the stones of an endless board for a whole tile.
pub const TILE_ROOM: usize = 16;

fn answer(name: &str, basis: &str, text: impl ToString) -> Value {
    json!({ "move": name, "basis": basis, "text": text.to_string() })
}

pub fn reply(request: &Request, job: &Job) -> Result<Value, Failure> {
    let (style, solver) = (request.against.as_str(), job.solver());
    let stage = Stage::load(request, if style == "tiling" { TILE_ROOM } else { 0 }, job)?;
    let (game, mover) = (&stage.game, stage.game.to_move());
    if game.is_over() {
        return Err(bad_input("play has ended"));
    }
    let think = Duration::try_from_secs_f64(request.think).unwrap_or_default().max(GLANCE);
    let think = job.time_left().map_or(think, |left| think.min(left / 2));
    let strategy = match style {
        "perfect" => return perfect(&stage, request, think, job),
        "certificate" => return certified(&stage, request, think, job),
        "random" => {
            let name = fastrand::choice(game.legal_moves()).unwrap_or_default();
            return Ok(answer(&name, "guess", format!("{mover} plays at random.")));
        }
        "potential" => Strategy::potential(game, mover)?,
        "shortest-path" => Strategy::shortest_path(game)?,
        _ => strategy_of(&argument(&stage, request, style, &solver)?)?,
    };
    if strategy.player() != mover {
        return Err(bad_input(format!("`{style}` is a strategy of {}'s", strategy.player())));
    }
    let (name, reason) = follow(&stage, &strategy, &solver)?;
    Ok(match style {
        "potential" | "shortest-path" => {
            answer(&name, "guess", format!("{mover} plays {name}: {reason}."))
        }
        _ => by_strategy(game, &name, reason),
    })
}

fn by_strategy(game: &Game, name: &str, reason: &str) -> Value {
    let text = format!(
        "{} plays {name}: {reason}. This strategy is proved to hold if it is followed from the start.",
        game.to_move()
    );
    answer(name, "strategy", text)
}

/// The game before its moves, as the theorems take it.
pub fn subject(stage: &Stage) -> Result<AnyGame, Failure> {
    let mut start = stage.start.clone();
    start.set_question(Question::Value)?;
    Ok(stage.infinite.as_ref().map_or(AnyGame::Finite(start), |infinite| (&infinite.game).into()))
}

/// The pairing, the tiling or the criterion with this name.
pub fn argument(
    stage: &Stage,
    request: &Request,
    name: &str,
    solver: &Solver,
) -> Result<Argument, Failure> {
    Ok(match (name, &stage.infinite) {
        ("pairing", _) => slid(solver.find_pairing(subject(stage)?)?, request.slides)?.0,
        ("tiling", None) => {
            return Err(bad_input("a tiling is for an infinite board, as in row:8@plane"));
        }
        ("tiling", Some(infinite)) => match &infinite.tiling {
            Some(tiling) => solver.check_tiling(&infinite.game, tiling)?,
            None => solver.find_tiling(&infinite.game)?,
        },
        _ => explain::named(solver.explain_quickly(subject(stage)?)?.criteria(), name)?.clone(),
    })
}

fn follow(
    stage: &Stage,
    strategy: &Strategy,
    solver: &Solver,
) -> Result<(String, &'static str), Failure> {
    let position = &stage.game.position;
    let reply = match stage.endless() {
        Some(infinite) => attempt(solver, |effort| {
            players::reply(&strategy.plan, position, &infinite.cells, effort)
        })?
        .map(|(step, reason)| (Notation::new(position).name(step), reason)),
        None => solver.follow(strategy, &stage.game)?.map(|reply| (reply.name, reply.reason)),
    };
    reply.ok_or_else(|| bad_input("the strategy has no move in this position"))
}

fn perfect(stage: &Stage, request: &Request, think: Duration, job: &Job) -> Result<Value, Failure> {
    let (game, solver) = (&stage.game, job.solver());
    let is_blocker =
        game.position.to_move() == Side::Other && stage.start.stones().next().is_none();
    if let Some(infinite) = stage.infinite.as_ref().filter(|_| is_blocker) {
        let found = solver.clone().time_limit(think / 2).solve_infinite(&infinite.game)?;
        if let Some(strategy) = found.strategy().filter(|strategy| strategy.side == Side::Other) {
            let (name, reason) =
                follow(&Stage::load(request, TILE_ROOM, job)?, &strategy, &solver)?;
            return Ok(by_strategy(game, &name, reason));
        }
    }
    let mut found = solver.clone().time_limit(GLANCE).suggest(game)?;
    // With tokens only the fastest win is sure to make progress.
    let has_tokens = game.position.rules() == Rules::Recycled;
    let is_settled = |found: &crate::Suggestion| {
        found.outcome.as_ref().is_some_and(|outcome| {
            found.length.is_some() || !has_tokens || outcome.winner() != Some(game.players()[0])
        })
    };
    if !found.as_ref().is_some_and(is_settled) {
        found = solver.time_limit(think).suggest(game)?;
    }
    let found = found.ok_or_else(|| bad_input("play has ended"))?;
    // Of the results on a window, only Maker's win holds on the whole board.
    let holds = |outcome: &Outcome| {
        stage.endless().is_none()
            || (game.position.is_plain() && outcome.winner() == Some(game.players()[0]))
    };
    Ok(match found.outcome.filter(holds) {
        Some(outcome) => {
            let words = verdict::capitalised(verdict::words(game, &outcome, None));
            answer(&found.name, "proved", format!("{words} with best play."))
        }
        None => answer(
            &found.name,
            "guess",
            format!("{} is only a guess: who wins was not found in the time allowed.", found.name),
        ),
    })
}

/// What the open certificate says here, and whose win it is. `None` if it cannot be played, or has been left.
pub fn guidance(
    stage: &Stage,
    request: &Request,
    job: &Job,
) -> Result<Option<(Guidance, Side)>, Failure> {
    let Some(opened) = &stage.certificate else { return Ok(None) };
    let Some(player) = player_of(&opened.bytes, job)? else { return Ok(None) };
    let notation = Notation::new(&stage.game.position);
    let moves =
        request.moves.iter().flat_map(|name| notation.parse(&notation.listed(name))).flatten();
    Ok(player
        .after(&Vec::from_iter(moves.flat_map(parts)))
        .map(|guidance| (guidance, player.winner())))
}

pub fn player_of(certificate: &[u8], job: &Job) -> Result<Option<Certified>, Failure> {
    let limits = CheckLimits { memory_bytes: job.memory_left(), stop: None };
    Certified::read(certificate, &limits).map_err(bad_input)
}

fn certified(
    stage: &Stage,
    request: &Request,
    think: Duration,
    job: &Job,
) -> Result<Value, Failure> {
    let Some(vertex) = guidance(stage, request, job)?.and_then(|(guidance, _)| guidance.vertex)
    else {
        let mut found = perfect(stage, request, think, job)?;
        found["text"] = format!(
            "{} The move is the solver's, not the certificate's.",
            found["text"].as_str().unwrap_or_default()
        )
        .into();
        return Ok(found);
    };
    let (name, mover) =
        (Notation::new(&stage.game.position).name(Move::Take(vertex)), stage.game.to_move());
    Ok(answer(
        &name,
        "proved",
        format!("{mover} wins. The certificate answers with {name}, without a search."),
    ))
}
