//! The computer's move, and what it rests on: a proof, a strategy, a certificate or a guess.

use std::time::Duration;

use posgame_games::Notation;
use posgame_model::{Move, Player as Side, Rules, Vertex};
use posgame_theory::players::{Attack, Certified, Guidance};
use serde_json::Value;

use super::job::Job;
use super::request::Request;
use super::stage::{Stage, is_out_of_turns};
use super::strategy::{argument, follow, is_kept};
use super::verdict::{self, Basis};
use super::view::parts;
use crate::words::capitalised;
use crate::{Argument, Error, Game, Outcome, Question, Result, Solver, Strategy};

/// A move whose value is found within this time is played at once, even if a faster win might be found.
const GLANCE: Duration = Duration::from_millis(30);
/// Room around the stones of an endless board for a whole tile.
pub const TILE_ROOM: usize = 16;

pub struct Choice {
    pub name: String,
    ground: Ground,
    /// A sentence on where the move comes from.
    note: String,
}

enum Ground {
    /// The answer to the question, which the move keeps.
    Outcome(Outcome),
    /// A best move under random turns. It keeps no chance: that changes with each move and toss.
    Count,
    Strategy,
    Guess,
}

impl Choice {
    fn guess(name: String, note: String) -> Self {
        Self { name, ground: Ground::Guess, note }
    }

    fn out_of_time(name: String) -> Self {
        let note = format!("{name} is only a guess: who wins was not found in the time allowed.");
        Self::guess(name, note)
    }

    fn keeping(name: String, outcome: Outcome) -> Self {
        let ground = if matches!(outcome, Outcome::Chance(_)) {
            Ground::Count
        } else {
            Ground::Outcome(outcome)
        };
        Self { name, ground, note: String::new() }
    }

    /// Who is proved to win after the move, if the verdict names a winner.
    pub fn winner(&self, game: &Game) -> Option<Side> {
        let Ground::Outcome(Outcome::Win(winner)) = self.ground else { return None };
        Side::BOTH.into_iter().find(|&side| game.player_of(side) == winner)
    }

    /// What is known of `next`, the position after the move.
    pub fn verdict(&self, next: &Stage, solver: &Solver) -> Result<Value> {
        Ok(match &self.ground {
            Ground::Outcome(outcome) => verdict::of_outcome(next, outcome, &self.note),
            Ground::Count => verdict::of_toss(next, solver)?,
            Ground::Strategy => verdict::new(&next.key, Basis::Strategy, &self.note),
            Ground::Guess => verdict::new(&next.key, Basis::Guess, &self.note),
        })
    }
}

/// The time for one search.
pub fn think(request: &Request, job: &Job) -> Duration {
    let think = Duration::try_from_secs_f64(request.think).unwrap_or_default().max(GLANCE);
    job.time_left().map_or(think, |left| think.min(left / 2))
}

pub fn reply(request: &Request, job: &Job) -> Result<Choice> {
    let (style, solver) = (request.against.as_str(), job.solver());
    let stage = Stage::load(request, if style == "tiling" { TILE_ROOM } else { 0 }, job)?;
    let (game, mover) = (&stage.game, stage.game.to_move());
    if game.is_over() {
        return Err(Error::input("play has ended"));
    }
    let think = think(request, job);
    let strategy = match style {
        "perfect" => return perfect(&stage, request, think, job),
        "certificate" => return certified(&stage, request, think, job),
        "random" => {
            let name = fastrand::choice(game.legal_moves()).unwrap_or_default();
            return Ok(Choice::guess(name, format!("{mover} plays at random.")));
        }
        "potential" => Strategy::potential(game, mover)?,
        "shortest-path" => Strategy::shortest_path(game)?,
        _ => Strategy::of(&argument(&stage, request, style, &solver)?)?,
    };
    if strategy.player() != mover {
        return Err(Error::input(format!("`{style}` is a strategy of {}'s", strategy.player())));
    }
    let is_proved = !matches!(style, "potential" | "shortest-path");
    let choice = by_strategy(&stage, request, &strategy, is_proved, &solver)?;
    if style == "potential" && potential_holds(&stage, &choice.name, &solver.time_limit(think)) {
        let note = format!("{} By Erdős and Selfridge, {}", choice.note, holds(&stage));
        return Ok(Choice { ground: Ground::Strategy, note, ..choice });
    }
    Ok(choice)
}

/// Whether a criterion says that the mover's potential holds from the position after this move.
fn potential_holds(stage: &Stage, name: &str, solver: &Solver) -> bool {
    let explained = || {
        let mut next = stage.game.clone();
        next.set_question(Question::Value)?;
        next.play(name)?;
        solver.explain_quickly(&next.listed()?)
    };
    let is_movers = |criterion: &Argument| {
        criterion.name().starts_with("erdos-selfridge")
            && criterion.strategy().is_some_and(|own| own.player() == stage.game.to_move())
    };
    stage.infinite.is_none()
        && explained().is_ok_and(|found| found.criteria().iter().any(is_movers))
}

/// What it means that the mover's strategy is proved.
fn holds(stage: &Stage) -> String {
    let opponent = stage.game.player_of(stage.game.position.to_move().opponent());
    let scope = if stage.has_bound() { ", even with no bound" } else { "" };
    format!("this strategy is proved to hold: {opponent} cannot win against it{scope}.")
}

fn by_strategy(
    stage: &Stage,
    request: &Request,
    strategy: &Strategy,
    is_proved: bool,
    solver: &Solver,
) -> Result<Choice> {
    let (name, reason) = follow(stage, &stage.game, strategy, solver)?
        .ok_or_else(|| Error::input("the strategy has no move in this position"))?;
    let note = format!("{} plays {name}: {reason}.", stage.game.to_move());
    Ok(if !is_proved {
        Choice::guess(name, note)
    } else if is_kept(stage, &request.moves, strategy, solver)? {
        let note = format!("{note} {}", capitalised(&holds(stage)));
        Choice { name, ground: Ground::Strategy, note }
    } else {
        Choice::guess(name, format!("{note} The strategy has not led here, so it proves nothing."))
    })
}

fn perfect(stage: &Stage, request: &Request, think: Duration, job: &Job) -> Result<Choice> {
    let (game, solver) = (&stage.game, job.solver());
    let is_blocker =
        game.position.to_move() == Side::Other && stage.start.stones().next().is_none();
    if let Some(infinite) = stage.infinite.as_ref().filter(|_| is_blocker) {
        let found = solver.clone().time_limit(think / 2).solve_infinite(&infinite.game)?;
        if let Some(strategy) = found.strategy().filter(|strategy| strategy.side == Side::Other) {
            let roomy = Stage::load(request, TILE_ROOM, job)?;
            return by_strategy(&roomy, request, &strategy, true, &solver);
        }
    }
    if matches!(game.question(), Question::Within(..)) && !is_out_of_turns(game) {
        return within_bound(game, &solver.time_limit(think / 2));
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
    let found = found.ok_or_else(|| Error::input("play has ended"))?;
    // Of the results on a window, only Maker's win holds on the whole board.
    let holds = |outcome: &Outcome| {
        stage.endless().is_none()
            || (game.position.is_plain() && outcome.winner() == Some(game.players()[0]))
    };
    Ok(match found.outcome.filter(holds) {
        Some(outcome) => Choice::keeping(found.name, outcome),
        None => Choice::out_of_time(found.name),
    })
}

/// A suggestion knows no bound, so it serves only where every move fails, or as a guess.
fn within_bound(game: &Game, solver: &Solver) -> Result<Choice> {
    let solution = solver.solve(game).ok().filter(|found| found.outcome().limit().is_none());
    if let Some(solution) = &solution
        && let Some([name, ..]) = solution.best_turn()
    {
        return Ok(Choice::keeping(name.clone(), solution.outcome()));
    }
    let name = solver.suggest(game)?.ok_or_else(|| Error::input("play has ended"))?.name;
    let is_seeker =
        matches!(game.question(), Question::Within(seeker, _) if seeker == game.to_move());
    Ok(match solution.map(|solution| solution.outcome()) {
        Some(outcome) if outcome.winner().is_some() != is_seeker => Choice::keeping(name, outcome),
        _ => Choice::out_of_time(name),
    })
}

/// What the open certificate says here, and whose win it is. `None` if it cannot be played, or has been left.
pub fn guidance(stage: &Stage, request: &Request, job: &Job) -> Result<Option<(Guidance, Side)>> {
    let Some(opened) = &stage.certificate else { return Ok(None) };
    let Some(player) = player_of(&opened.bytes, job)? else { return Ok(None) };
    let notation = Notation::new(&stage.game.position);
    let moves = request.moves.iter().flat_map(|name| notation.parse_name(name)).flatten();
    Ok(player
        .after(&Vec::from_iter(moves.flat_map(parts)))
        .map(|guidance| (guidance, player.winner())))
}

pub fn player_of(certificate: &[u8], job: &Job) -> Result<Option<Certified>> {
    Certified::read(certificate, &job.solver().reading_limits()).map_err(Error::input)
}

/// The move of the open certificate, if that is an attack's and has led here.
fn by_attack(stage: &Stage, job: &Job) -> Result<Option<Vertex>> {
    let Some(opened) = &stage.certificate else { return Ok(None) };
    let attack =
        Attack::read(&opened.bytes[..], &job.solver().reading_limits()).map_err(Error::input)?;
    Ok(attack.and_then(|attack| attack.reply(&stage.game.position)))
}

fn certified(stage: &Stage, request: &Request, think: Duration, job: &Job) -> Result<Choice> {
    let by_lemmas = guidance(stage, request, job)?.and_then(|(guidance, _)| guidance.vertex);
    let Some(vertex) =
        by_lemmas.map_or_else(|| by_attack(stage, job), |vertex| Ok(Some(vertex)))?
    else {
        let mut found = perfect(stage, request, think, job)?;
        let note = format!("{} The move is the solver's, not the certificate's.", found.note);
        found.note = note.trim_start().into();
        return Ok(found);
    };
    let (name, mover) =
        (Notation::new(&stage.game.position).name(Move::Take(vertex)), stage.game.to_move());
    let note = format!("The certificate answers with {name}, without a search.");
    Ok(Choice { name, ground: Ground::Outcome(Outcome::Win(mover)), note })
}
