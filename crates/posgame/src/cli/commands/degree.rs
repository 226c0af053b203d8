//! `posgame degree`.

use std::path::PathBuf;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use clap::{Args, value_parser};
use serde_json::json;

use crate::cli::answer::{Answer, Failure, Status, bad_input};
use crate::cli::files::Force;
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::Engine;
use crate::cli::setup::Convention;
use crate::graphs::{DegreeGame, Graph};
use crate::{ErrorKind, Limit, printable};

#[derive(Args)]
#[command(
    after_help = "The score is the least degree among the edges of Maker, Avoider or the like. Under \
    picker-painter it is the largest lead of one colour at a node, which Painter wants."
)]
pub struct Degree {
    /// A graph such as K7, or a file
    #[arg(value_name = "GRAPH", value_hint = clap::ValueHint::FilePath)]
    game: String,

    /// Who starts
    #[arg(long, value_name = "PLAYER")]
    first: Option<String>,

    /// Solve nothing, and play Maker's or Painter's potential strategy against this opponent
    #[arg(long, value_name = "STYLE", ignore_case = true, value_parser = ["random", "greedy"])]
    against: Option<String>,

    /// How many such games
    #[arg(long, value_name = "N", default_value_t = 10, requires = "against", value_parser = value_parser!(u32).range(1..))]
    games: u32,

    /// The seed of their choices
    #[arg(long, value_name = "N", default_value_t = 0, requires = "against")]
    seed: u64,

    /// Keep a certificate of each degree that is tried, in this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "against")]
    proofs: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    convention: Convention,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    engine: Engine,

    /// What an interrupted run still reports.
    #[arg(skip)]
    at_least: AtomicU32,
}

impl Command for Degree {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let graph = Graph::load(&self.game)?;
        graph.warnings().for_each(|warning| job.warn(warning));
        let game = DegreeGame::new(&graph, &self.convention.loader(), self.first.as_deref())?;
        let (sample, guarantee) = (game.convention(), game.guarantee());
        self.at_least.store(guarantee.unwrap_or(0), Relaxed);
        if let Some(opponent) = &self.against {
            return self.play(&game, opponent, job);
        }
        let (value, [lead, other], rules) =
            (self.value(&game, job)?, sample.players(), sample.rules().name());
        let score = match () {
            () if game.is_painted() => {
                format!("Painter can force a lead of {value} for one colour at some node")
            }
            () if sample.rules().is_avoidance() => {
                format!("{other} can force on {lead} a degree of {value} at every node")
            }
            () => format!("{lead} can force a degree of {value} at every node"),
        };
        let promise = guarantee.map(|least| format!(" The potential strategy promises {least}."));
        let text = format!(
            "{} on {}: {score}, and no more.{}",
            sample.describe_rules(),
            printable(&self.game),
            promise.unwrap_or_default()
        );
        let json = json!({ "graph": self.game, "rules": rules, "status": "solved", "value": value, "guarantee": guarantee });
        Ok(Answer { text, json, status: Status::Answered })
    }

    fn cut_short(&self, _: &Job, limit: Limit) -> Answer {
        let least = self.at_least.load(Relaxed);
        let json = json!({ "graph": self.game, "status": "unknown", "limit": limit.name(), "value": null, "at_least": least });
        Answer {
            text: format!("The value is unknown, because {limit}. It is at least {least}."),
            json,
            status: Status::Unknown,
        }
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

impl Degree {
    fn value(&self, game: &DegreeGame, job: &Job) -> Result<u32, Failure> {
        let proofs = self.force.proofs_of_one_run(self.proofs.as_deref(), "degree-")?;
        job.step("searching");
        let found = self.engine.solver(job).certify(proofs.is_some()).degree_value(
            game,
            |degree, so_far, solution| {
                if let Some((proofs, certificate)) = proofs.as_ref().zip(solution.certificate()) {
                    proofs.save(&format!("degree-{degree}"), certificate)?;
                }
                self.at_least.store(so_far, Relaxed);
                job.step(format!("degree {}", degree + 1));
                Ok(())
            },
        );
        let found = found.map_err(|cause| match (cause.kind(), self.at_least.load(Relaxed)) {
            (ErrorKind::Input, least) => bad_input(format!("{cause}\nThe value is at least {least}. `--against greedy` plays the potential strategy at any size.")),
            _ => cause.into(),
        })?;
        found.limit.map_or(Ok(found.at_least), |limit| Err(Failure::Limit(limit)))
    }

    fn play(&self, game: &DegreeGame, opponent: &str, job: &Job) -> Result<Answer, Failure> {
        job.step("playing");
        let scores = job
            .solver()
            .play_degree(game, opponent, self.games, self.seed)?
            .map_err(Failure::Limit)?;
        let guarantee = game.guarantee().expect("there is a potential strategy");
        let (player, score) =
            if game.is_painted() { ("Painter", "largest lead") } else { ("Maker", "least degree") };
        let counts =
            Vec::from_iter(scores.iter().map(|(score, games)| format!("{score} in {games}")));
        let text = format!(
            "{player}'s potential strategy on {} promises a {score} of {guarantee}.\nOf {} games it got {}.",
            printable(&self.game),
            self.games,
            counts.join(", ")
        );
        let json = json!({ "graph": self.game, "status": "played", "guarantee": guarantee, "scores": scores, "seed": self.seed });
        Ok(Answer { text, json, status: Status::Answered })
    }
}
