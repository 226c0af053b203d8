//! `posgame strategy`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use crate::cli::answer::{Answer, Failure, Question, Status};
use crate::cli::files::{Force, extension};
use crate::cli::findings::{self, note_file};
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::{Engine, GameOptions};
use crate::cli::setup::Asking;
use crate::json::{self, merged};
use crate::loader::open;
use crate::text::counted;
use crate::{CaseAnalysis, Control, ErrorKind, FileKind, Limit, words};

#[derive(Args)]
#[command(
    after_help = "GAME may also be a certificate. With --time-limit, half of it goes into shortening the analysis."
)]
pub struct Strategy {
    /// Write it here: FILE.tex as LaTeX with diagrams, FILE.sgf as a tree, anything else as text (repeatable)
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,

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

impl Command for Strategy {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let path = Path::new(&self.game.game);
        let is_certificate = path.is_file() && FileKind::Certificate.describes(path);
        let game = if is_certificate { None } else { Some(self.game.load(&self.asking, job)?) };
        if is_certificate {
            job.claims.input(path);
            if !self.game.setup.is_empty(&self.asking) {
                return Err(Failure::Message(
                    "a certificate holds its whole game, and takes no options for one".into(),
                ));
            }
        }
        let files = self
            .output
            .iter()
            .map(|path| self.force.destination(path, FileKind::CaseAnalysis, job));
        let files = files.collect::<Result<Vec<_>, _>>()?;
        job.step("looking for a short analysis");
        let solver = self.engine.solver(job);
        let found = match game
            .map_or_else(|| solver.case_analysis_of(open(path)?), |game| solver.case_analysis(game))
        {
            Err(cause) if cause.kind() == ErrorKind::Rejected => {
                let json = json!({ "status": "rejected", "reason": cause.to_string() });
                return Ok(Answer {
                    text: format!("Rejected: {cause}"),
                    json,
                    status: Status::Rejected,
                });
            }
            found => found?.map_err(Failure::Limit)?,
        };

        let game = job.game.get_or_init(|| found.game().clone());
        let (question, text) = (Question::new(&self.game.game, job), found.to_text());
        let keys = json!({ "lines": found.lines(), "text": text });
        let keys = merged(
            merged(json::outcome_keys(Some(game), &found.outcome()), keys),
            findings::costs(job),
        );
        let mut answer = Answer {
            text: text.trim_end().into(),
            json: question.json(None, keys),
            status: Status::Answered,
        };
        if !files.is_empty() {
            let (result, lines) = (
                words::words(found.game(), &found.outcome(), None),
                counted(found.lines(), "line", "lines"),
            );
            answer.text = format!("{}: {result}, by an analysis of {lines}.", question.sentence());
        }
        let contents = self
            .output
            .iter()
            .map(|path| written(&found, path))
            .collect::<crate::Result<Vec<_>>>()?;
        for ((file, path), (key, contents)) in files.into_iter().zip(&self.output).zip(contents) {
            file.write(Control::of_saves(), |out| out.write_all(contents.as_bytes()))?;
            note_file(&mut answer, key, "Analysis", path);
        }
        Ok(answer)
    }

    fn cut_short(&self, job: &Job, limit: Limit) -> Answer {
        findings::unknown(&self.game.game, limit, json!({ "lines": null, "text": null }), job)
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

/// The key for such a file in JSON, and what it holds.
fn written(analysis: &CaseAnalysis, path: &Path) -> crate::Result<(&'static str, String)> {
    Ok(match extension(path).as_deref() {
        Some("tex") => ("latex_file", analysis.to_latex()?),
        Some("sgf") => ("sgf_file", analysis.to_sgf()?),
        _ => ("text_file", analysis.to_text()),
    })
}
