//! `posgame pairing isomorphic`.

use std::path::{Path, PathBuf};

use crate::counting::{Isomorphism, Pairing};
use crate::text::cell_names;
use crate::{InfiniteGame, Limit, Solver};
use clap::Args;
use serde_json::{Value, json};

use super::periodic::{self, Symmetries};
use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::files;
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::GameOptions;

#[derive(Args)]
pub struct Isomorphic {
    #[command(flatten)]
    symmetries: Symmetries,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameOptions,

    /// A file with one JSON object that has `period` and `pairs`, or - for standard input
    #[arg(id = "first_pairing", value_name = "FIRST", help_heading = None)]
    first: PathBuf,

    /// The pairing to compare it with, in the same form
    #[arg(value_name = "SECOND", help_heading = None)]
    second: PathBuf,

    #[command(flatten)]
    limits: Limits,
}

impl Command for Isomorphic {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        if self.first == Path::new("-") && self.second == self.first {
            return Err(Failure::Message("only one pairing can come from standard input".into()));
        }
        let game = periodic::load(&self.game, job)?;
        job.step("");
        let (first, second) = (read(&self.first, game, job)?, read(&self.second, game, job)?);
        job.step("comparing");
        let (solver, group) = (Solver::new().control(&job.control), &self.symmetries.group);
        let found = solver.isomorphism(game, group, &first, &second)?.map_err(Failure::Limit)?;
        let text = match &found {
            Some(map) => {
                format!("Isomorphic: the map to {map} takes the first pairing to the second.")
            }
            None => format!(
                "Not isomorphic: no symmetry of the group ({group}) takes one to the other."
            ),
        };
        Ok(Answer { text, json: self.json(None, found.as_ref()), status: Status::Answered })
    }

    fn cut_short(&self, _: &Job, limit: Limit) -> Answer {
        let text = format!("Whether they are isomorphic is unknown, because {limit}.");
        Answer { text, json: self.json(Some(limit), None), status: Status::Unknown }
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

impl Isomorphic {
    fn json(&self, limit: Option<Limit>, found: Option<&Isomorphism>) -> Value {
        json!({
            "game": self.game.game,
            "status": if limit.is_some() { "unknown" } else { "solved" },
            "limit": limit.map(Limit::name),
            "group": self.symmetries.group.to_string(),
            "isomorphic": limit.is_none().then_some(found.is_some()),
            "map": found.map(Isomorphism::to_string),
            "matrix": found.map(Isomorphism::matrix),
            "shift": found.map(Isomorphism::shift),
        })
    }
}

fn read(path: &Path, game: &InfiniteGame, job: &Job) -> Result<Pairing, Failure> {
    let (input, name) = files::input(path)?;
    let pairing = Pairing::read(input, &name)?;
    let unfit = |cause| Failure::Message(format!("{name}: {cause}"));
    if let Some(set) = pairing.unblocked_set(game).map_err(unfit)? {
        job.warn(format!("{name} does not win the game: {{{}}} holds no pair", cell_names(&set)));
    }
    Ok(pairing)
}
