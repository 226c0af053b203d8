//! The options that several commands share.

use std::path::PathBuf;

use crate::{FileKind, Game, Solver, Technique, printable};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};

use crate::cli::answer::Failure;
use crate::cli::job::Job;
use crate::cli::setup::{Asking, Loaded, Setup};

/// A game, with its rules and position.
#[derive(Args)]
pub struct GameOptions {
    /// A spec such as mnk:5,5,4 (see `posgame games`), a file, or - for standard input
    #[arg(value_name = "GAME", value_hint = clap::ValueHint::FilePath)]
    pub game: String,

    #[command(flatten)]
    pub setup: Setup,
}

impl GameOptions {
    pub fn load<'a>(&self, asking: &Asking, job: &'a Job) -> Result<&'a Game, Failure> {
        self.setup.load(&self.game, asking, job)
    }

    /// For a command that also takes infinite boards.
    pub fn load_any<'a>(&self, asking: &Asking, job: &'a Job) -> Result<Loaded<'a>, Failure> {
        self.setup.load_any(&self.game, asking, job)
    }
}

/// How the engine searches.
#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct Engine {
    /// How many threads search; with 1, every run is the same [default: every core; in bench, 1; cost has only 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,

    #[arg(long, value_name = "TECHNIQUE,...", value_delimiter = ',', help = techniques_help())]
    pub without: Vec<Technique>,
}

fn techniques_help() -> String {
    let names: Vec<_> = Technique::all().map(Technique::name).collect();
    format!("Switch techniques off: {}", names.join(", "))
}

impl Engine {
    pub fn solver(&self, job: &Job) -> Solver {
        let solver = job.solver().threads(self.threads.map_or(0, usize::from));
        self.without.iter().copied().fold(solver, Solver::without)
    }
}

/// Reads one of these names, in any case.
pub fn one_of<T: Clone + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.each_ref().map(|choice| choice.0)).try_map(move |typed| {
        let known = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&typed));
        known.map(|(_, value)| value.clone()).ok_or("unknown")
    })
}

/// The option of the commands that take hints.
#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct Hinted {
    /// Try the moves of this certificate, checkpoint, SGF tree or list of lines first
    #[arg(long, value_name = "FILE")]
    pub hints: Option<PathBuf>,
}

impl Hinted {
    pub fn solver(&self, engine: &Engine, game: &Game, job: &Job) -> Result<Solver, Failure> {
        let solver = engine.solver(job);
        let Some(path) = &self.hints else { return Ok(solver) };
        job.step("reading the hints");
        // A sweep may write the next certificate over the last.
        if !FileKind::Certificate.describes(path) {
            job.claims.input(path);
        }
        let hints = solver.load_hints(path, game)?;
        if hints.count_in(game) == 0 {
            job.warn(format!(
                "{} has no hint that fits this game",
                printable(&path.to_string_lossy())
            ));
        }
        // The time that is left is less now.
        Ok(engine.solver(job).hints(&hints))
    }
}
