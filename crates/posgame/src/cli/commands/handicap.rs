//! `posgame handicap`.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use clap::Args;
use serde_json::json;

use crate::cli::answer::{Answer, Failure, Question, Status};
use crate::cli::files::Force;
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::{Engine, GameOptions};
use crate::cli::setup::Asking;
use crate::cli::{findings, units};
use crate::json::merged;
use crate::text::counted;
use crate::{Limit, Solver};

#[derive(Args)]
pub struct Handicap {
    /// Keep a certificate of each handicap that is solved in this folder
    #[arg(long, value_name = "FOLDER")]
    proofs: Option<PathBuf>,

    /// Leave one handicap unknown after this long, and go on to the next
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    time_per_handicap: Option<Duration>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    engine: Engine,

    /// What an interrupted run still reports.
    #[arg(skip)]
    so_far: Mutex<crate::Handicap>,
}

impl Command for Handicap {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let game = self.game.load_any(&Asking::nothing(), job)?;
        let proofs = self.force.proofs_of_one_run(self.proofs.as_deref(), "handicap-")?;
        let solver =
            self.time_per_handicap.into_iter().fold(self.engine.solver(job), Solver::time_limit);
        job.step("searching");
        let found =
            solver.certify(proofs.is_some()).handicap(game, |so_far, extra, certificate| {
                if let Some((proofs, certificate)) = proofs.as_ref().zip(certificate) {
                    proofs.save(&format!("handicap-{extra}"), certificate)?;
                }
                self.so_far.lock().unwrap().clone_from(so_far);
                Ok(())
            })?;
        Ok(self.answer(job, &found, found.limit.map(|limit| job.cause(limit))))
    }

    fn cut_short(&self, job: &Job, limit: Limit) -> Answer {
        self.answer(job, &self.so_far.lock().unwrap(), Some(limit))
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

impl Handicap {
    fn answer(&self, job: &Job, found: &crate::Handicap, limit: Option<Limit>) -> Answer {
        let (question, stones) = (Question::new(&self.game.game, job), |count| {
            counted(count as usize, "extra stone", "extra stones")
        });
        let is_solved = found.is_hopeless || found.least().is_some();
        let cause = limit.map_or("no proof was found".into(), |limit| limit.to_string());
        let result = match (found.least(), found.at_most) {
            _ if found.is_hopeless => "no set is open, so no handicap is enough".into(),
            (Some(least), _) => format!("the least handicap is {}", stones(least)),
            (None, Some(most)) => {
                format!(
                    "the least handicap is at least {} and at most {}. The rest is unknown, because {cause}",
                    found.at_least,
                    stones(most)
                )
            }
            (None, None) => format!("unknown, because {cause}"),
        };
        let keys = json!({
            "status": if is_solved { "solved" } else { "unknown" },
            "handicap": found.least(),
            "at_least": (!found.is_hopeless).then_some(found.at_least),
            "at_most": found.at_most,
        });
        Answer {
            text: format!("{}: {result}.", question.sentence()),
            json: question.json(limit.filter(|_| !is_solved), merged(keys, findings::costs(job))),
            status: if is_solved { Status::Answered } else { Status::Unknown },
        }
    }
}
