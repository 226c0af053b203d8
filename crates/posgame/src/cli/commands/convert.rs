//! `posgame convert`.

use std::path::PathBuf;

use clap::Args;

use crate::cli::answer::{Answer, Failure};
use crate::cli::files::Force;
use crate::cli::job::{Command, Job};
use crate::cli::options::GameOptions;
use crate::cli::setup::Asking;
use crate::{Error, FileKind, Format};

#[derive(Args)]
pub struct Convert {
    #[arg(long, value_name = "FORMAT", help = formats_help())]
    to: Format,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,

    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    asking: Asking,
}

fn formats_help() -> String {
    let names: Vec<_> =
        Format::all().filter(|format| format.is_written()).map(Format::name).collect();
    format!("The format to write: {}", names.join(", "))
}

impl Command for Convert {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let game = self.game.load(&self.asking, job)?;
        let destination = self.force.destination(&self.output, FileKind::Game(self.to), job)?;
        job.step("converting");
        let converted = game.convert(self.to)?;
        let (name, to) = (self.output.to_string_lossy(), self.to);
        if to.is_read() && !converted.opens_as(&name, to) {
            let cause = format!(
                "{name} would not open as {to}, since its extension names another format; give \
                 `-o` a name that ends in .txt"
            );
            return Err(Error::input(cause).into());
        }
        converted.warnings().for_each(|warning| job.warn(warning));
        destination.write(&job.control, |out| out.write_all(converted.bytes()))?;
        Ok(Answer::default())
    }
}
