//! Answers one request: JSON on standard input, and lines of JSON on standard output.
//! The last line has a `result` or an `error`.

use std::io::{self, Write};
use std::time::{Duration, Instant};
use std::{process, thread};

use clap::Args;
use serde_json::Value;

use crate::Limit;
use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::job::{Command, Job, Limits};
use crate::page::{self, Operation};

const HEARTBEAT: Duration = Duration::from_millis(250);

#[derive(Args)]
pub struct Task {
    operation: Operation,

    /// 0 for every core
    #[arg(long, default_value_t = 0)]
    threads: usize,

    /// How far it gives way to other processes
    #[arg(long, default_value_t = 0)]
    niceness: i32,

    #[command(flatten)]
    limits: Limits,
}

/// Ends the process if the server has gone.
fn send(line: &Value) {
    if io::stdout().write_all(format!("{line}\n").as_bytes()).is_err() {
        process::exit(Status::Unknown as i32);
    }
}

impl Task {
    /// A thread has the niceness of the one that starts it, so this comes before any is started.
    pub fn give_way(self) -> Self {
        #[cfg(unix)]
        let _ = rustix::process::nice(self.niceness);
        self
    }
}

impl Command for Task {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        job.end_progress();
        let (control, start) = (job.control.clone(), Instant::now());
        thread::spawn(move || {
            loop {
                thread::sleep(HEARTBEAT);
                send(&page::progress(control.nodes(), start.elapsed()));
            }
        });
        let solver = job.solver().threads(self.threads);
        match page::answer(self.operation, io::stdin().lock(), &solver, &send) {
            // The supervisor knows what has stopped the work.
            Err(error) if error.limit().is_some() => Err(error.into()),
            answer => Ok(Answer { json: page::last_line(answer), ..Answer::default() }),
        }
    }

    fn cut_short(&self, _: &Job, limit: Limit) -> Answer {
        Answer { json: page::unknown(limit), status: Status::Unknown, ..Answer::default() }
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        true
    }
}
