//! `posgame tiling`.

use std::io;
use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde_json::json;

use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::findings::{self, Outputs};
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::{Engine, GameOptions};
use crate::cli::setup::{Asking, Loaded};
use crate::{FileKind, Limit, words};

#[derive(Subcommand)]
pub enum Tiling {
    /// Verify that a tiling covers every winning set, and that Breaker wins its tiles
    Check {
        /// A tiling's file, - for standard input, shannon-pollak or zetters
        #[arg(value_hint = clap::ValueHint::FilePath)]
        tiling: String,

        #[command(flatten)]
        options: Options,
    },
    /// Search small tiles for such a proof
    Find {
        #[command(flatten)]
        options: Options,
    },
}

#[derive(Args)]
pub struct Options {
    /// Write the tiling's file here
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    #[command(flatten)]
    outputs: Outputs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    engine: Engine,
}

impl Command for Tiling {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let options = self.options();
        let given = match self {
            Self::Check { tiling, .. } => Some(read(tiling, job)?),
            Self::Find { .. } => None,
        };
        let Loaded::Infinite(game) = options.game.load_any(&Asking::nothing(), job)? else {
            return Err(Failure::Message(
                "a tiling is for an infinite board, as in row:8@plane".into(),
            ));
        };
        let files = options.outputs.prepare(job)?;
        let saved = (options.save.as_ref())
            .map(|path| options.outputs.force.destination(path, FileKind::Tiling, job))
            .transpose()?;
        job.step("searching");
        let solver = options.engine.solver(job).certify(options.outputs.proof.is_some());
        let argument = match &given {
            Some(tiling) => solver.check_tiling(game, tiling)?,
            None => solver.find_tiling(game)?,
        };
        let (status, headline) = match (argument.finding()?, &given) {
            (Some(outcome), Some(_)) => ("verified", words::finding(&outcome, &argument)),
            (Some(outcome), None) => ("found", words::finding(&outcome, &argument)),
            (None, Some(_)) => ("rejected", "this tiling proves nothing".into()),
            (None, None) => ("unknown", "unknown".into()),
        };
        let text = argument.tiling().map(|tiling| tiling.to_string());
        let keys = json!({ "status": status, "tiling": text, "period": argument.period() });
        let mut answer = findings::answer(&options.game.game, &headline, &argument, keys, job);
        if status == "rejected" {
            answer.status = Status::Rejected;
        }
        if let (Some(text), None) = (&text, &given) {
            answer.text += &format!("\n\n{}", text.trim_end());
        }
        answer.text += &findings::picture(&argument);
        if let (Some(text), Some(destination), Some(path)) = (text, saved, &options.save) {
            destination.write(&job.control, |out| out.write_all(text.as_bytes()))?;
            findings::note_file(&mut answer, "saved", "Tiling", path);
        }
        files.save(Some(&argument), answer, job)
    }

    fn cut_short(&self, job: &Job, limit: Limit) -> Answer {
        findings::unknown(
            &self.options().game.game,
            limit,
            json!({ "tiling": null, "period": null }),
            job,
        )
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.options().limits)
    }

    fn wants_json(&self) -> bool {
        self.options().json
    }
}

impl Tiling {
    fn options(&self) -> &Options {
        let (Self::Check { options, .. } | Self::Find { options }) = self;
        options
    }
}

fn read(name: &str, job: &Job) -> Result<crate::Tiling, Failure> {
    job.claims.input(name);
    Ok(match name {
        "-" => crate::Tiling::read(io::stdin().lock(), "standard input"),
        _ => crate::Tiling::load(name),
    }?)
}
