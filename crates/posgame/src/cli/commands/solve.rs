//! `posgame solve`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::{
    Checkpoint, Destination, Estimate, Game, InfiniteGame, Limit, Outcome,
    Question::{LeastHeadStart, Shortest},
    Solution, printable,
};
use clap::Args;
use serde_json::{Value, json};

use crate::cli::answer::{Answer, Failure, Question, Status, merged, tell};
use crate::cli::files::Force;
use crate::cli::findings::{self, Outputs};
use crate::cli::options::{Engine, GameOptions, Limits};
use crate::cli::setup::{Asking, Loaded};
use crate::cli::supervisor::{Command, Job};
use crate::cli::verdict::{self, limit_of};
use crate::cli::{footprint, units};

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
}

impl Command for Solve {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let game = match self.game.load_any(&self.asking, job)? {
            Loaded::Finite(game) => game,
            Loaded::Infinite(_) if self.checkpoint.is_some() => {
                return Err(Failure::Message("--checkpoint is for a finite board".into()));
            }
            Loaded::Infinite(game) => return self.solve_infinite(game, job),
        };
        let destination = self.force.proof(self.proof.as_deref(), job)?;
        job.step("searching");
        let mut solver = self.engine.solver(job).certify(destination.is_some());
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
        let outcome = solution.outcome();
        if let Some(limit) = limit_of(&outcome) {
            return Ok(self.unknown(job, job.cause(limit), solution.estimate()));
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
        let mut json = merged(
            question.json(None, outcome_keys(job, &outcome, solution.length())),
            json!({
                "move": solution.best_turn(),
                "method": solution.method(),
                "nodes": solution.nodes(),
                "seconds": solution.elapsed().as_secs_f64(),
                "peak_memory": footprint::peak_bytes(),
            }),
        );
        if game.head_start().is_some() || game.question() == LeastHeadStart {
            json["head_start"] = json!(solution.head_start());
        }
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
        // Only its name matters here; the search looks at what it holds.
        if let Some(Ok(file)) =
            (path.is_file() || !path.exists()).then(|| Destination::forced(path))
        {
            job.claims.output(path, &file)?;
        }
        let warn = |cause| tell("warning", cause);
        Ok(Checkpoint::new(path).every(self.checkpoint_every).on_failure(warn))
    }

    fn solve_infinite(&self, game: &InfiniteGame, job: &Job) -> Result<Answer, Failure> {
        let files =
            Outputs { proof: self.proof.clone(), output: None, force: self.force }.prepare(job)?;
        job.step("searching");
        let argument =
            self.engine.solver(job).certify(self.proof.is_some()).solve_infinite(game)?;
        let headline = findings::outcome(&argument)?
            .map_or("unknown".into(), |o| findings::words(&o, &argument));
        let question = Question::new(&self.game.game, job);
        let answer =
            findings::answer(&question, &headline, &argument, json!({ "move": null }), job);
        files.save(Some(&argument), answer, job)
    }

    fn unknown(&self, job: &Job, limit: Limit, estimate: Option<&Estimate>) -> Answer {
        let question = Question::new(&self.game.game, job);
        let (nodes, seconds) = (job.control.nodes(), job.elapsed().as_secs_f64());
        let mut text = format!(
            "{}: unknown, because {limit}.\nGave up after {} and {}.",
            question.sentence(),
            units::nodes(nodes),
            units::seconds(seconds)
        );
        if self.proof.is_some() {
            text += " No certificate was saved.";
        }
        let rest = json!({
            "move": null,
            "method": null,
            "nodes": nodes,
            "seconds": seconds,
            "peak_memory": footprint::peak_bytes(),
        });
        let keys = outcome_keys(job, &Outcome::Unknown(limit), None);
        let mut json = question.json(Some(limit), merged(keys, rest));
        if let (Some(estimate), Some(game)) = (estimate, job.game.get()) {
            text += &format!("\n{}", verdict::estimate_words(game, estimate));
            json = merged(json, verdict::estimate_keys(estimate));
        }
        Answer { text, json, status: Status::Unknown }
    }
}

fn outcome_keys(job: &Job, outcome: &Outcome, length: Option<u32>) -> Value {
    let mut keys = verdict::keys(job.game.get(), outcome);
    if job.game.get().is_some_and(|game| game.question() == Shortest) {
        keys["length"] = length.into();
    }
    keys
}

pub fn conclusion(game: &Game, solution: &Solution) -> String {
    let (outcome, mover) = (solution.outcome(), game.to_move());
    let words = verdict::words(game, &outcome, solution.length());
    let turn = solution.best_turn().map(|turn| verdict::moves(game, turn));
    let is_least = game.question() == LeastHeadStart;
    if let Some(blocks) = solution.head_start().filter(|blocks| is_least || !blocks.is_empty()) {
        let size = is_least.then(|| format!(" with a head start of {} and no less", blocks.len()));
        let start =
            (!blocks.is_empty()).then(|| format!("blocking {}", verdict::moves(game, blocks)));
        let plan: Vec<_> =
            start.into_iter().chain(turn.map(|turn| format!("playing {turn}"))).collect();
        return format!(
            "{words}{}, for example by {}",
            size.unwrap_or_default(),
            plan.join(" and then ")
        );
    }
    match (&outcome, turn) {
        (Outcome::Win(winner), _) if game.is_over() => format!("{winner} has won"),
        _ if game.is_over() => words,
        _ if is_least => format!("{words} against any head start"),
        (Outcome::Chance(_), Some(turn)) => {
            format!("{words}; a best move for either player is {turn}")
        }
        (Outcome::Win(winner), Some(turn)) if *winner == mover => {
            format!("{words}, for example by playing {turn}")
        }
        (_, Some(turn)) => format!("{words}, for example after {mover} plays {turn}"),
        (Outcome::Win(winner), None) if *winner != mover => {
            format!("{words}, whatever {mover} plays")
        }
        (_, None) => words,
    }
}

pub fn effort(solution: &Solution) -> String {
    let how = match solution.method() {
        Some("position") => "the position as it stands".to_owned(),
        Some("potential") => "the Erdős-Selfridge criterion".to_owned(),
        Some("lehman") => "Lehman's theorem".to_owned(),
        Some("stealing") => "strategy stealing, which names no move".to_owned(),
        Some("mirror") => "the mirror pairing".to_owned(),
        Some("parity") => "the parity theorem for misère play".to_owned(),
        Some("diameter-pairing") => "the pairing that keeps two nodes apart".to_owned(),
        Some("pairing") => "a pairing".to_owned(),
        Some("beck") => "Beck's criterion".to_owned(),
        Some("components") => "its components".to_owned(),
        Some("tiling") => "a tiling".to_owned(),
        Some("window") => format!("a search of {} in a window", units::nodes(solution.nodes())),
        Some("grids") => "grids and pairs".to_owned(),
        Some("rank3") => "the method for sets of at most three free vertices".to_owned(),
        _ => format!("a search of {}", units::nodes(solution.nodes())),
    };
    format!("Decided by {how}, in {}.", units::seconds(solution.elapsed().as_secs_f64()))
}
