//! `posgame completions`.

use clap::Args;
use clap_complete::Shell;

use crate::cli::answer::{Answer, Failure};
use crate::cli::job::{Command, Job};

#[derive(Args)]
pub struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

/// The same, with the command line that is to be completed.
pub struct Script(pub Completions, pub fn() -> clap::Command);

impl Command for Script {
    fn run(&self, _: &Job) -> Result<Answer, Failure> {
        let Self(Completions { shell }, command_line) = self;
        // Into memory, because the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(*shell, &mut command_line(), "posgame", &mut script);
        let text = String::from_utf8_lossy(&script).trim_end().to_owned();
        Ok(Answer { text, ..Answer::default() })
    }
}
