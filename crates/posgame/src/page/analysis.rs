//! Who wins, after each move too, and why.

use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use posgame_games::Notation;
use serde_json::{Value, json};

use super::job::Job;
use super::request::Request;
use super::stage::Stage;
use super::strategy::{before_moves, subject};
use super::verdict::{self, Basis, scoped};
use super::view::parts;
use super::wording::reworded;
use crate::json::merged;
use crate::picture::maps::worth;
use crate::words::{self, capitalised, conclusion, effort, words};
use crate::{Argument, Certificate, Error, Game, Outcome, Question, Result};

const MOST_MOVES: usize = 20_000;
const MOST_CERTIFICATE_BYTES: usize = 64 << 20;
const FIRST_ROUND: Duration = Duration::from_millis(100);

pub fn solve(request: &Request, job: &Job) -> Result<Value> {
    let (stage, solver) = (Stage::load(request, 0, job)?, job.solver().certify(request.certify));
    if let Some(infinite) = &stage.infinite {
        if stage.game.stones().next().is_some() {
            return Err(Error::input("an infinite board is solved only while it is empty"));
        }
        let found = solver.solve_infinite(&infinite.game)?;
        let outcome = found.finding()?;
        let basis = if outcome.is_some() { Basis::Proved } else { Basis::Unknown };
        let result =
            outcome.as_ref().map_or("unknown".into(), |outcome| words::finding(outcome, &found));
        let text = format!("On the whole infinite board: {result}. {}", found.reason());
        let certificate = found.certificate().filter(|_| request.certify);
        return solved(verdict::new(&stage.key, basis, &text), certificate.as_ref(), None);
    }
    let mut game = stage.game.clone();
    if request.shortest {
        game.set_question(Question::Shortest)?;
    }
    if game.rules().has_random_turns() {
        // There are two counts, and either may need time for an estimate.
        let solver = job.time_left().map_or(solver.clone(), |left| solver.time_limit(left / 3));
        let before = solver.solve(&game)?;
        let proves = format!(
            "The certificate is about the chance before this toss: {}.",
            words(&game, &before.outcome(), None)
        );
        let verdict = verdict::after_toss(&stage, &before, &solver.certify(false))?;
        return solved(verdict, before.certificate(), (!game.is_over()).then_some(proves));
    }
    let solution = solver.solve(&game)?;
    solution.outcome().limit().map_or(Ok(()), |limit| Err(Error::at(limit)))?;
    let result = scoped(&stage, &game, &conclusion(&game, &solution));
    let text = format!("{result}. {}", effort(&solution));
    solved(verdict::new(&stage.key, Basis::Proved, &text), solution.certificate(), None)
}

/// `proves` is what the certificate shows, if that is not the verdict.
fn solved(
    verdict: Value,
    certificate: Option<&Certificate>,
    proves: Option<String>,
) -> Result<Value> {
    Ok(merged(
        verdict,
        json!({ "certificate": packed(certificate)?, "proves": proves.as_deref().map(reworded) }),
    ))
}

fn packed(certificate: Option<&Certificate>) -> Result<Option<String>> {
    let Some(certificate) = certificate else { return Ok(None) };
    let bytes = certificate.packed().map_err(Error::input)?;
    if bytes.len() > MOST_CERTIFICATE_BYTES {
        return Err(Error::input(
            "the certificate is too large for the page; the command line can write it",
        ));
    }
    Ok(Some(BASE64_URL_SAFE_NO_PAD.encode(bytes)))
}

/// Sends each move's value as it is found. Solving all moves together shares the most work, but
/// waits at the first hard one, so each round also tries the others alone.
pub fn values(request: &Request, job: &Job) -> Result<Value> {
    let stage = Stage::load(request, 0, job)?;
    let (game, notation) = (&stage.game, Notation::new(&stage.game.position));
    if stage.endless().is_some() || has_too_many_moves(game) {
        return Err(Error::input("there are too many moves to value"));
    }
    let mut open = Vec::from_iter(
        game.position.legal_moves().into_iter().map(|step| (notation.name(step), step)),
    );
    let (count, mut round) = (open.len(), FIRST_ROUND);
    let (legend, mut best) = (legend(&stage), None);
    let mut report = |(name, step): &(String, _), outcome: &Outcome| {
        let (worth, sign) = worth(game, outcome)?;
        let when = if game.rules().has_random_turns() { ", before the next toss" } else { "" };
        let text = scoped(&stage, game, &(words(game, outcome, None) + when));
        let value = json!({ "move": name, "parts": stage.names(parts(*step)), "worth": worth, "sign": sign, "text": reworded(&text) });
        (job.send)(&json!({ "key": stage.key, "value": value, "total": count, "legend": legend }));
        if best.as_ref().is_none_or(|(most, _)| worth > *most) {
            best = Some((worth, outcome.clone()));
        }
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
            return Err(Error::at(crate::Limit::Stopped));
        }
        round = round.saturating_mul(3);
    }
    let verdict = match best {
        // Rounded chances could not tell the best move from one that is nearly as good.
        Some((_, Outcome::Chance(_))) => Some(verdict::of_toss(&stage, &job.solver())?),
        best => best.map(|(_, outcome)| verdict::of_outcome(&stage, &outcome, "")),
    };
    Ok(json!({ "key": stage.key, "caption": legend, "verdict": verdict }))
}

pub fn has_too_many_moves(game: &Game) -> bool {
    let free = game.position.owned_by(None).count();
    game.position.rules().picker().map_or(free, |_| free.saturating_mul(free) / 2) > MOST_MOVES
}

/// What the signs of [`worth`] mean.
fn legend(stage: &Stage) -> String {
    let (game, mover) = (&stage.game, stage.game.to_move());
    let signs = match game.question() {
        Question::Within(seeker, _) => {
            format!("after a move marked Y, {seeker} wins within the bound, and after N does not")
        }
        _ if game.rules().has_random_turns() => format!(
            "a number is {mover}'s chance in per cent after that move; W is a sure win, and L a sure loss"
        ),
        _ if game.rules().is_scored() => {
            "a number is the score with best play after that move".into()
        }
        _ => format!("for {mover}, W wins, D draws and L loses"),
    };
    format!("{}. Each is proved.", scoped(stage, game, &signs))
}

/// The criteria that decide the game before its moves.
pub fn explain(request: &Request, job: &Job) -> Result<Value> {
    let stage = Stage::load(request, 0, job)?;
    if stage.is_set_up_infinite() {
        return Err(Error::input("an infinite board is explained only if it starts empty"));
    }
    let explanation = job.solver().explain_quickly(subject(&stage)?)?;
    explanation.limit().map_or(Ok(()), |limit| Err(Error::at(limit)))?;
    let row = |criterion: &Argument| {
        let concludes = criterion
            .outcome()
            .filter(|_| criterion.applies())
            .map(|outcome| capitalised(&words::finding(&outcome, criterion)));
        let side = criterion.strategy().map(|strategy| strategy.side as usize);
        json!({ "name": criterion.name(), "concludes": concludes, "reason": criterion.reason(), "side": side })
    };
    let criteria = explanation.criteria().iter().filter(|criterion| criterion.is_about_game());
    let criteria = Vec::from_iter(criteria.map(row));
    Ok(json!({ "key": stage.key, "heading": before_moves(&stage), "criteria": criteria }))
}
