//! `posgame show`.

use std::path::PathBuf;

use crate::Destination;
use clap::Args;

use crate::cli::answer::{Answer, Failure};
use crate::cli::files::Force;
use crate::cli::options::GameOptions;
use crate::cli::setup::{Asking, Loaded};
use crate::cli::supervisor::{Command, Job};

#[derive(Args)]
pub struct Show {
    /// Write an SVG picture to this file, or with - to standard output
    #[arg(short, long, value_name = "FILE.svg")]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    game: GameOptions,
}

impl Command for Show {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let game = match self.game.load_any(&Asking::nothing(), job)? {
            Loaded::Finite(game) => game,
            Loaded::Infinite(game) => &game.window(None)?,
        };
        job.step("drawing");
        let (destination, picture) = match &self.output {
            None => (job.make_way_for(Destination::standard_output()), game.to_text()),
            Some(path) => (self.force.picture(path, job)?, game.to_svg()?),
        };
        destination.write(&job.control, |out| out.write_all(picture.as_bytes()))?;
        Ok(Answer::default())
    }
}
