//! `posgame check`.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::footprint;
use crate::cli::job::{Command, Job, Limits};
use crate::cli::setup::{Asking, Setup};
use crate::json::{self, merged};
use crate::{AnyGame, Checker, ErrorKind, Limit, Outcome, Verified};

#[derive(Args)]
pub struct Check {
    /// A certificate, plain or compressed, or - for standard input
    proof: PathBuf,

    /// Also check that the certificate is about this game, with its position and question
    #[arg(value_hint = clap::ValueHint::FilePath)]
    game: Option<String>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    asking: Asking,
    #[command(flatten)]
    limits: Limits,
}

impl Command for Check {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let is_piped = self.proof == Path::new("-");
        let mut checker = Checker::new().control(&job.control);
        if let Some(name) = &self.game {
            if is_piped && name == "-" {
                let message = "the certificate and the game cannot both be standard input";
                return Err(Failure::Message(message.into()));
            }
            checker = checker.about(self.setup.load_any(name, &self.asking, job)?);
        }
        checker = checker.memory(job.memory_left());
        job.step("checking");
        let checked = if is_piped {
            checker.verify(io::stdin().lock())
        } else {
            checker.verify_file(&self.proof)
        };
        match checked {
            Ok(verified) => {
                let about = json!({
                    "valid": true,
                    "status": "verified",
                    "statement": verified.statement(),
                    "trusted": verified.trusted(),
                    "concludes": Outcome::word(&verified.outcome()),
                });
                let mut keys = merged(game_keys(&verified, job), about);
                if let Some(length) = verified.length() {
                    keys["length"] = length.into();
                }
                let text = format!("Verified: {}", verified.statement());
                Ok(answer(job, text, keys, Status::Answered))
            }
            Err(error) if error.kind() == ErrorKind::Rejected => {
                let keys = json!({ "status": "rejected", "reason": error.to_string() });
                Ok(answer(job, format!("Rejected: {error}"), keys, Status::Rejected))
            }
            Err(error) => Err(error.into()),
        }
    }

    fn cut_short(&self, job: &Job, limit: Limit) -> Answer {
        let text = format!("Whether the certificate is valid is unknown, because {limit}.");
        answer(job, text, json!({ "status": "unknown", "limit": limit.name() }), Status::Unknown)
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

/// The keys for the game and its result. Prints the warnings about the game.
fn game_keys(verified: &Verified<Option<AnyGame>>, job: &Job) -> Value {
    let (finite, name, rules, mover) = match verified.game() {
        Some(AnyGame::Finite(game)) => {
            game.warnings().for_each(|warning| job.warn(warning));
            (Some(game), game.name(), game.rules(), game.to_move())
        }
        None => {
            let about = json!({ "game": null, "rules": null, "to_move": null });
            return merged(json::outcome_keys(None, &verified.outcome()), about);
        }
        Some(AnyGame::Infinite(game)) => {
            game.warnings().for_each(|warning| job.warn(warning));
            (None, game.spec(), game.rules(), game.to_move())
        }
    };
    let about = json!({ "game": name, "rules": rules.name(), "to_move": mover.name() });
    merged(merged(json::outcome_keys(finite, &verified.outcome()), about), json::bound_keys(finite))
}

fn answer(job: &Job, text: String, keys: Value, status: Status) -> Answer {
    let always = json!({
        "valid": false,
        "winner": null,
        "statement": null,
        "seconds": job.elapsed().as_secs_f64(),
        "peak_memory": footprint::peak_bytes(),
    });
    Answer { text, json: merged(always, keys), status }
}
