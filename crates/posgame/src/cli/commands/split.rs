//! `posgame split`, `piece` and `merge`: a search by rounds of a job array.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use serde_json::json;

use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::files::Force;
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::{Engine, GameOptions};
use crate::cli::setup::Asking;
use crate::cli::units;
use crate::json::{self, merged};
use crate::pieces::{Folder, Scheduler, Worker};
use crate::words::{self, conclusion};
use crate::{ErrorKind, printable};

/// While there are too few pieces, `split` itself gives the best one this long.
const GLANCE: Duration = Duration::from_millis(200);
const EXAMPLE: &str = "\
Example:
  posgame split mnk:7,7,5 work --pieces 8
  seq 8 | xargs -P 8 -n 1 posgame piece work --budget 10s --threads 1
  posgame merge work --proof p.cert      # with exit status 3, do all three again";

fn scheduler(folder: Folder, job: &Job) -> Result<Scheduler, Failure> {
    job.step("reading the results");
    let scheduler = Scheduler::new(folder, &job.solver())?;
    scheduler.warnings.iter().for_each(|warning| job.warn(warning));
    Ok(scheduler)
}

#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub struct Split {
    #[command(flatten)]
    game: GameOptions,

    /// Where the pieces and their results are kept
    #[arg(value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,

    /// How many pieces to write
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pieces: u32,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    asking: Asking,
    #[command(flatten)]
    limits: Limits,
}

impl Command for Split {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let game = self.game.load(&self.asking, job)?;
        Scheduler::require_split(game)?;
        let mut scheduler = scheduler(Folder::of(&self.folder, game)?, job)?;
        let worker =
            Worker::new(scheduler.statement(), &job.solver().memory(job.memory_left() / 2))?;
        job.step("splitting");
        let pieces = loop {
            let pieces = (0..self.pieces)
                .map_while(|job| scheduler.next(&job.to_string()).transpose())
                .collect::<Result<Vec<_>, _>>()?;
            match pieces.first().filter(|_| pieces.len() < self.pieces as usize) {
                Some(best) => scheduler.accept(&worker.work(&best.bytes, GLANCE)?, "split")?,
                None => break pieces,
            }
            pieces.iter().for_each(|piece| scheduler.release(piece));
        };
        scheduler.folder().deal(&Vec::from_iter(pieces.iter().map(|piece| piece.bytes.clone())))?;
        let folder = printable(&self.folder.to_string_lossy());
        let text = match pieces.len() {
            0 => format!("No piece is left. `posgame merge {folder}` gives the result."),
            count => {
                format!("Wrote the pieces 1 to {count}. Run `posgame piece {folder} N` for each.")
            }
        };
        Ok(Answer {
            text,
            json: json!({ "pieces": pieces.len(), "results": scheduler.results() }),
            status: Status::Answered,
        })
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

#[derive(Args)]
pub struct Piece {
    /// The folder that `split` has made
    #[arg(value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,

    /// Which piece, from 1
    #[arg(value_name = "N", value_parser = value_parser!(u32).range(1..))]
    number: u32,

    /// After this long, hand the piece back to be split again
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = units::parse_time)]
    budget: Duration,

    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    engine: Engine,
}

impl Command for Piece {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let (folder, number) = (Folder::open(&self.folder)?, self.number);
        let Some((round, piece)) = folder.piece(number)? else {
            return Ok(Answer {
                text: format!("There is no piece {number}, so nothing is to be done."),
                ..Answer::default()
            });
        };
        job.step("searching");
        let worker = Worker::new(folder.statement(), &self.engine.solver(job))?;
        job.saving(|| folder.keep(round, number, &worker.work(&piece, self.budget)?))
            .map_err(|cause| cause.within(format_args!("piece {number}")))?;
        Ok(Answer {
            text: format!(
                "The result of piece {number} is saved, after {}.",
                words::nodes(job.control.nodes())
            ),
            ..Answer::default()
        })
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }
}

#[derive(Args)]
pub struct Merge {
    /// The folder that `split` has made
    #[arg(value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,

    /// Write the certificate here, compressed if the name ends in .gz
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    limits: Limits,
}

impl Command for Merge {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let folder = Folder::open(&self.folder)?;
        let (game, destination) = (folder.game()?, self.force.proof(self.proof.as_deref(), job)?);
        let scheduler = scheduler(folder, job)?;
        let results = scheduler.results();
        let unsolved = |status, word: &str, text: String| {
            Ok(Answer {
                json: json!({ "status": word, "winner": null, "results": results, "reason": text }),
                text,
                status,
            })
        };
        job.step("checking the merged certificate");
        let solution = match scheduler.finish(|warning| job.warn(&warning)) {
            Ok(Some(solution)) => solution,
            Ok(None) => {
                return unsolved(
                    Status::Unknown,
                    "unknown",
                    format!("Unknown after {results} results. Split again for the next pieces."),
                );
            }
            Err(cause) if cause.kind() == ErrorKind::Rejected => {
                return unsolved(Status::Rejected, "rejected", format!("Rejected: {cause}."));
            }
            Err(cause) => return Err(cause.into()),
        };
        if let Some((destination, certificate)) = destination.zip(solution.certificate()) {
            destination.write(&job.control, |out| certificate.write(out))?;
        }
        let text = format!(
            "{}.\nMerged from {results} results, and verified.",
            words::capitalised(&conclusion(&game, &solution))
        );
        let json = merged(
            json::outcome_keys(Some(&game), &solution.outcome()),
            json!({ "move": solution.best_turn(), "results": results }),
        );
        Ok(Answer { text, json, status: Status::Answered })
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}
