//! `posgame gtp`: the Go Text Protocol, as HexGui speaks it.

mod clock;
mod engine;

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use crate::{Control, Solver};
use clap::{Args, value_parser};

use self::engine::Engine;
use crate::cli::answer::{Answer, Failure};
use crate::cli::job::{Command, Job};
use crate::cli::{prompt, units};

#[derive(Args)]
pub struct Gtp {
    /// How long `genmove` may think. Solving goes on until it is done or stopped
    #[arg(long, value_name = "TIME", default_value = "3s", value_parser = units::parse_time)]
    time_limit: Duration,

    /// The most memory for the search [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    memory: Option<u64>,

    /// How many threads search [default: every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Command for Gtp {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        job.end_progress();
        let solver = Solver::new().threads(self.threads.map_or(0, usize::from));
        let mut engine =
            Engine::new(self.memory.into_iter().fold(solver, Solver::memory), self.time_limit)?;
        let (sender, requests) = mpsc::channel();
        thread::spawn(move || listen(&sender));
        for (line, control) in requests {
            let mut words = line.split_whitespace().peekable();
            let id =
                words.next_if(|word| word.bytes().all(|byte| byte.is_ascii_digit())).unwrap_or("");
            let (command, arguments) = (words.next().unwrap_or(""), Vec::from_iter(words));
            let (sign, reply) = match engine.answer(command, &arguments, &control) {
                Ok(reply) => ('=', reply),
                Err(cause) => ('?', crate::printable(&cause.0)),
            };
            engine.skipped.drain(..).for_each(|note| job.warn(&note));
            let is_read =
                job.print(&format!("{sign}{id} {reply}\n\n"))? && io::stdout().flush().is_ok();
            if command == "quit" || !is_read {
                break;
            }
        }
        Ok(Answer::default())
    }
}

/// Passes on each command with a control of its own, which the line `# interrupt` after it stops.
fn listen(requests: &Sender<(String, Control)>) -> Option<()> {
    let (mut input, mut unanswered) = (io::stdin().lock(), Vec::<Control>::new());
    loop {
        let line = prompt::receive(&mut input)?;
        let (command, comment) = line.split_once('#').unwrap_or((&line, ""));
        if !command.trim().is_empty() {
            let control = Control::new();
            unanswered.extend(Engine::thinks_about(command).then(|| control.clone()));
            requests.send((command.to_owned(), control)).ok()?;
        } else if comment.trim() == "interrupt" {
            unanswered.drain(..).for_each(|control| control.stop());
        }
    }
}
