//! `posgame solve`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use serde_json::{Value, json};

use crate::Question::Shortest;
use crate::cli::answer::{Answer, Failure, Question, Status, tell};
use crate::cli::files::Force;
use crate::cli::findings::{self, Outputs};
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::{Engine, GameOptions, Hinted};
use crate::cli::setup::{Asking, Loaded};
use crate::cli::{footprint, units};
use crate::json::{self, merged};
use crate::words::{self, conclusion, effort};
use crate::{Checkpoint, InfiniteGame, Limit, Outcome, Solution, printable};

/// Kept back from the search for an exact chance, so that an estimate can follow it.
const ESTIMATE_TIME: Duration = Duration::from_secs(3);

#[derive(Args)]
pub struct Solve {
    /// Write a certificate here, compressed if the name ends in .gz
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    /// Save the search in this file, and go on from there if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// How often it is saved, besides on a signal or a limit
    #[arg(long, value_name = "TIME", default_value = "1m", requires = "checkpoint", value_parser = units::parse_time)]
    checkpoint_every: Duration,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    asking: Asking,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    engine: Engine,
    #[command(flatten)]
    hinted: Hinted,
}

impl Command for Solve {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let game = match self.game.load_any(&self.asking, job)? {
            Loaded::Finite(game) => game,
            Loaded::Infinite(_) if self.checkpoint.is_some() => {
                return Err(Failure::Message("--checkpoint is for a finite board".into()));
            }
            Loaded::Infinite(_) if self.hinted.hints.is_some() => {
                return Err(Failure::Message("--hints is for a finite board".into()));
            }
            Loaded::Infinite(game) => return self.solve_infinite(game, job),
        };
        let solver = self.hinted.solver(&self.engine, game, job)?;
        let destination = self.force.proof(self.proof.as_deref(), job)?;
        job.step("searching");
        let mut solver = solver.certify(destination.is_some());
        if let Some(left) = job.time_left().filter(|_| game.rules().has_random_turns()) {
            solver = solver.time_limit(left - ESTIMATE_TIME.min(left / 2));
        }
        let solution = match &self.checkpoint {
            Some(path) => {
                let checkpoint = self.checkpoint_at(path, job)?;
                job.saving(|| solver.solve_with(game, &checkpoint))?
            }
            None => solver.solve(game)?,
        };
        if let Some(limit) = solution.outcome().limit() {
            return Ok(self.unknown(job, job.cause(limit), Some(&solution)));
        }

        let mut saved = None;
        if let (Some(destination), Some(path)) = (destination, &self.proof) {
            job.step("writing the certificate");
            let start = Instant::now();
            let missing = || Failure::Message("the search gave no certificate".into());
            let certificate = solution.certificate().ok_or_else(missing)?;
            destination.write(&job.control, |out| certificate.write(out))?;
            saved = Some((path.to_string_lossy(), start.elapsed().as_secs_f64()));
        }

        let question = Question::new(&self.game.game, job);
        let verdict = conclusion(game, &solution);
        let mut text = format!("{}: {verdict}.\n{}", question.sentence(), effort(&solution));
        let keys = merged(
            json::solution_keys(game, &solution),
            json!({ "peak_memory": footprint::peak_bytes() }),
        );
        let mut json = question.json(None, keys);
        if let Some((path, seconds)) = saved {
            text += &format!(" Certificate written to {}.", printable(&path));
            json = merged(json, json!({ "proof": path, "proof_seconds": seconds }));
        }
        Ok(Answer { text, json, status: Status::Answered })
    }

    fn cut_short(&self, job: &Job, limit: Limit) -> Answer {
        self.unknown(job, limit, None)
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

impl Solve {
    fn checkpoint_at(&self, path: &Path, job: &Job) -> Result<Checkpoint, Failure> {
        if path == Path::new("-") {
            return Err(Failure::Message("--checkpoint needs a file of its own".into()));
        }
        job.claims.checkpoint(path)?;
        let warn = |cause| tell("warning", cause);
        Ok(Checkpoint::new(path).every(self.checkpoint_every).on_failure(warn))
    }

    fn solve_infinite(&self, game: &InfiniteGame, job: &Job) -> Result<Answer, Failure> {
        let files =
            Outputs { proof: self.proof.clone(), output: None, force: self.force }.prepare(job)?;
        job.step("searching");
        let argument =
            self.engine.solver(job).certify(self.proof.is_some()).solve_infinite(game)?;
        let headline =
            argument.finding()?.map_or("unknown".into(), |o| words::finding(&o, &argument));
        let answer =
            findings::answer(&self.game.game, &headline, &argument, json!({ "move": null }), job);
        files.save(Some(&argument), answer, job)
    }

    fn unknown(&self, job: &Job, limit: Limit, solution: Option<&Solution>) -> Answer {
        let question = Question::new(&self.game.game, job);
        let mut text = format!(
            "{}: unknown, because {limit}.\nGave up after {} and {}.",
            question.sentence(),
            words::nodes(job.control.nodes()),
            words::seconds(job.elapsed().as_secs_f64())
        );
        if self.proof.is_some() {
            text += " No certificate was saved.";
        }
        let rest = merged(json!({ "move": null, "method": null }), findings::costs(job));
        let game = job.game.get();
        let mut keys = json::outcome_keys(game, &Outcome::Unknown(limit));
        if game.is_some_and(|game| game.question() == Shortest) {
            keys["length"] = Value::Null;
        }
        if let Some((game, solution)) = game.zip(solution) {
            keys = json::solution_keys(game, solution);
            text.extend(
                solution.bounds().map(|bounds| format!("\n{}", words::bounds(game, &bounds))),
            );
            text.extend(
                solution
                    .estimate()
                    .map(|estimate| format!("\n{}", words::estimate_words(game, estimate))),
            );
        }
        Answer {
            text,
            json: question.json(Some(limit), merged(keys, rest)),
            status: Status::Unknown,
        }
    }
}
