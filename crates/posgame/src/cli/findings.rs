//! What the commands about arguments share: their files, and an argument in words and in JSON.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Map, Value, json};

use crate::cli::answer::{Answer, Failure, Question, Status};
use crate::cli::files::{Force, Picture};
use crate::cli::footprint;
use crate::cli::job::Job;
use crate::json::{self, merged};
use crate::{Argument, Destination, Limit, printable};

/// A picture in the terminal has at most so many bytes.
const LARGEST_PICTURE: usize = 8_000;

/// The files that an argument can be written to.
#[derive(Args)]
pub struct Outputs {
    /// Write a certificate here, compressed if the name ends in .gz
    #[arg(long, value_name = "FILE")]
    pub proof: Option<PathBuf>,

    /// Draw what is found as SVG, or for FILE.tex as TikZ
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    pub force: Force,
}

/// Those files, once it is known that they can be written.
pub struct Files {
    proof: Option<(PathBuf, Destination)>,
    picture: Option<(PathBuf, Picture)>,
}

impl Outputs {
    pub fn prepare(&self, job: &Job) -> Result<Files, Failure> {
        let proof = self.force.proof(self.proof.as_deref(), job)?;
        let picture = self.output.as_ref().map(|path| self.force.picture(path, job)).transpose()?;
        Ok(Files {
            proof: self.proof.clone().zip(proof),
            picture: self.output.clone().zip(picture),
        })
    }
}

impl Files {
    /// Writes what the argument has, and tells the answer about it. What it lacks is a warning.
    pub fn save(
        self,
        argument: Option<&Argument>,
        mut answer: Answer,
        job: &Job,
    ) -> Result<Answer, Failure> {
        if let Some((path, destination)) = self.proof {
            match argument.and_then(Argument::certificate) {
                Some(certificate) => {
                    job.step("writing the certificate");
                    destination.write(&job.control, |out| certificate.write(out))?;
                    note_file(&mut answer, "proof", "Certificate", &path);
                }
                None => job.warn("there is nothing to certify, so no certificate was saved"),
            }
        }
        if let Some((path, destination)) = self.picture {
            match argument.map(Argument::to_svg) {
                Some(Ok(picture)) => {
                    destination.write(&picture, &job.control)?;
                    note_file(&mut answer, "picture", "Picture", &path);
                }
                Some(Err(cause)) => job.warn(format!("no picture was saved: {cause}")),
                None => job.warn("there is nothing to draw, so no picture was saved"),
            }
        }
        Ok(answer)
    }
}

pub fn note_file(answer: &mut Answer, key: &str, what: &str, path: &std::path::Path) {
    let path = path.to_string_lossy();
    answer.text += &format!("\n{what} written to {}.", printable(&path));
    answer.json[key] = path.into();
}

/// The answer of a search that ended by itself: the game and `headline`, then the reason.
pub fn answer(game: &str, headline: &str, argument: &Argument, keys: Value, job: &Job) -> Answer {
    let (question, outcome) = (Question::new(game, job), argument.outcome());
    let winner = outcome.as_ref().map(|outcome| json::outcome_keys(None, outcome)["winner"].take());
    let common = json!({
        "status": if outcome.is_some() { "solved" } else { "unknown" },
        "winner": winner,
        "method": outcome.as_ref().map(|_| argument.name()),
        "reason": argument.reason(),
        "numbers": numbers(argument),
    });
    Answer {
        text: format!("{}: {headline}.\n{}", question.sentence(), printable(argument.reason())),
        json: question.json(None, merged(merged(common, keys), costs(job))),
        status: if outcome.is_some() { Status::Answered } else { Status::Unknown },
    }
}

/// The answer when a limit came first. `keys` are those that the command always has.
pub fn unknown(game: &str, limit: Limit, keys: Value, job: &Job) -> Answer {
    let question = Question::new(game, job);
    let common = json!({ "winner": null, "method": null });
    Answer {
        text: format!("{}: unknown, because {limit}.", question.sentence()),
        json: question.json(Some(limit), merged(merged(common, keys), costs(job))),
        status: Status::Unknown,
    }
}

pub fn costs(job: &Job) -> Value {
    json!({
        "nodes": job.control.nodes(),
        "seconds": job.elapsed().as_secs_f64(),
        "peak_memory": footprint::peak_bytes(),
    })
}

/// A small picture after a blank line, or nothing.
pub fn picture(argument: &Argument) -> String {
    let picture = argument.to_text().filter(|picture| picture.len() <= LARGEST_PICTURE);
    picture.map(|picture| format!("\n\n{}", picture.trim_end())).unwrap_or_default()
}

/// An argument's numbers, by their names.
pub fn numbers(argument: &Argument) -> Map<String, Value> {
    argument.numbers().map(|(name, number)| (name.to_owned(), number.into())).collect()
}
