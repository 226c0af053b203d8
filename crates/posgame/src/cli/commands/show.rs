//! `posgame show`.

use std::path::PathBuf;

use crate::Destination;
use clap::Args;

use crate::cli::answer::{Answer, Failure};
use crate::cli::files::Force;
use crate::cli::job::{Command, Job};
use crate::cli::options::GameOptions;
use crate::cli::setup::{Asking, Loaded};

#[derive(Args)]
pub struct Show {
    /// Write a picture: SVG, or for FILE.tex TikZ; with -, SVG to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Number the stones in the order in which they were played
    #[arg(long)]
    numbers: bool,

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
        match &self.output {
            Some(path) => {
                let svg = if self.numbers { game.to_numbered_svg() } else { game.to_svg() }?;
                self.force.picture(path, job)?.write(&svg, &job.control)?;
            }
            None => {
                let text = if self.numbers { game.to_numbered_text()? } else { game.to_text() };
                let destination = job.make_way_for(Destination::standard_output());
                destination.write(&job.control, |out| out.write_all(text.as_bytes()))?;
            }
        }
        Ok(Answer::default())
    }
}
