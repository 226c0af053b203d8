//! `posgame completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::cli::Cli;
use crate::cli::answer::{Answer, Failure};
use crate::cli::supervisor::{Command, Job};

#[derive(Args)]
pub struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Command for Completions {
    fn run(&self, _: &Job) -> Result<Answer, Failure> {
        // Into memory, because the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "posgame", &mut script);
        let text = String::from_utf8_lossy(&script).trim_end().to_owned();
        Ok(Answer { text, ..Answer::default() })
    }
}
