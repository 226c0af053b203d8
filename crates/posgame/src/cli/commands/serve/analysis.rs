//! Who wins, after each move too, and why.

use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use posgame_games::Notation;
use serde_json::{Value, json};

use super::opponent::subject;
use super::request::Request;
use super::stage::Stage;
use super::task::send;
use super::view::parts;
use crate::cli::answer::Failure;
use crate::cli::commands::solve::{conclusion, effort};
use crate::cli::experiment::bad_input;
use crate::cli::supervisor::Job;
use crate::cli::{findings, verdict};
use crate::{Argument, Certificate, Game, Outcome, Question};

const MOST_MOVES: usize = 20_000;
const MOST_CERTIFICATE_BYTES: usize = 64 << 20;
const FIRST_ROUND: Duration = Duration::from_millis(100);

pub fn solve(request: &Request, job: &Job) -> Result<Value, Failure> {
    let (stage, solver) = (Stage::load(request, 0, job)?, job.solver().certify(request.certify));
    if let Some(infinite) = &stage.infinite {
        if stage.game.stones().next().is_some() {
            return Err(bad_input("an infinite board is solved only while it is empty"));
        }
        let found = solver.solve_infinite(&infinite.game)?;
        let words = findings::outcome(&found)?
            .map(|outcome| verdict::capitalised(findings::words(&outcome, &found)));
        let text = format!("{}. {}", words.as_deref().unwrap_or("Unknown"), found.reason());
        let certificate = found.certificate().filter(|_| request.certify);
        return Ok(
            json!({ "text": text, "basis": if words.is_some() { "proved" } else { "unknown" }, "certificate": packed(certificate.as_ref())? }),
        );
    }
    // A file's bound counts from its own position.
    let mut game = if request.moves.is_empty() { stage.start } else { stage.game };
    if request.shortest {
        game.set_question(Question::Shortest)?;
    }
    let solution = solver.solve(&game)?;
    if let Some(limit) = verdict::limit_of(&solution.outcome()) {
        let estimate = solution.estimate().ok_or(Failure::Limit(limit))?;
        return Ok(json!({ "text": verdict::estimate_words(&game, estimate), "basis": "guess" }));
    }
    let text =
        format!("{}. {}", verdict::capitalised(conclusion(&game, &solution)), effort(&solution));
    Ok(json!({ "text": text, "basis": "proved", "certificate": packed(solution.certificate())? }))
}

fn packed(certificate: Option<&Certificate>) -> Result<Option<String>, Failure> {
    let Some(certificate) = certificate else { return Ok(None) };
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    certificate.write(&mut packer).map_err(bad_input)?;
    let bytes = packer.finish().map_err(bad_input)?;
    if bytes.len() > MOST_CERTIFICATE_BYTES {
        return Err(bad_input(
            "the certificate is too large for the page; use `posgame solve --proof`",
        ));
    }
    Ok(Some(BASE64_URL_SAFE_NO_PAD.encode(bytes)))
}

/// Sends each move's value as it is found. Solving all moves together shares the most work, but
/// waits at the first hard one, so each round also tries the others alone.
pub fn values(request: &Request, job: &Job) -> Result<Value, Failure> {
    let stage = Stage::load(request, 0, job)?;
    let (game, notation) = (&stage.game, Notation::new(&stage.game.position));
    let free = game.position.owned_by(None).count();
    let offers = game.position.rules().picker().map_or(0, |_| free * free / 2);
    if stage.endless().is_some() || free.max(offers) > MOST_MOVES {
        return Err(bad_input("there are too many moves to value"));
    }
    let mut open = Vec::from_iter(
        game.position.legal_moves().into_iter().map(|step| (notation.name(step), step)),
    );
    let (count, mut round) = (open.len(), FIRST_ROUND);
    let report = |(name, step): &(String, _), outcome: &Outcome| {
        let worth = worth(game, outcome)?;
        let text = verdict::capitalised(verdict::words(game, outcome, None));
        send(
            &json!({ "value": { "move": name, "parts": stage.names(parts(*step)), "worth": worth, "text": text }, "total": count }),
        );
        Some(())
    };
    while !open.is_empty() {
        let together = job.solver().time_limit(round).moves(game)?;
        let known = std::collections::HashMap::<_, _>::from_iter(together.iter());
        open.retain(|step| {
            known.get(step.0.as_str()).and_then(|outcome| report(step, outcome)).is_none()
        });
        let alone = job.solver().time_limit(round / open.len().max(1) as u32);
        open.retain(|step| {
            let mut next = game.clone();
            let solution = next.play(&step.0).and_then(|()| alone.solve(&next));
            solution.ok().and_then(|solution| report(step, &solution.outcome())).is_none()
        });
        if job.control.is_stopped() {
            return Err(Failure::Limit(crate::Limit::Stopped));
        }
        round = round.saturating_mul(3);
    }
    Ok(json!({}))
}

/// From 0 for the mover's loss to 1 for a win.
fn worth(game: &Game, outcome: &Outcome) -> Option<f64> {
    match outcome {
        Outcome::Win(winner) => Some(f64::from(*winner == game.to_move())),
        Outcome::Draw => Some(0.5),
        Outcome::Chance(leads) if game.to_move() == game.players()[0] => Some(leads.to_f64()),
        Outcome::Chance(leads) => Some(1.0 - leads.to_f64()),
        _ => None,
    }
}

/// The criteria that decide the game before its moves.
pub fn explain(request: &Request, job: &Job) -> Result<Value, Failure> {
    let explanation = job.solver().explain_quickly(subject(&Stage::load(request, 0, job)?)?)?;
    explanation.limit().map_or(Ok(()), |limit| Err(Failure::Limit(limit)))?;
    let row = |criterion: &Argument| {
        let concludes = criterion
            .outcome()
            .filter(|_| criterion.applies())
            .map(|outcome| verdict::capitalised(findings::words(&outcome, criterion)));
        let side = criterion.strategy().map(|strategy| strategy.side as usize);
        json!({ "name": criterion.name(), "concludes": concludes, "reason": criterion.reason(), "side": side })
    };
    Ok(explanation
        .criteria()
        .iter()
        .filter(|criterion| criterion.is_about_game())
        .map(row)
        .collect())
}
