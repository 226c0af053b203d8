//! Answers one request: JSON on standard input, and lines of JSON on standard output.
//! The last line has a `result` or an `error`.

use std::io::{self, Write};
use std::time::{Duration, Instant};
use std::{process, thread};

use clap::Args;
use serde_json::{Value, json};

use crate::Limit;
use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::job::{Command, Job, Limits};
use crate::page::{self, Operation};

const HEARTBEAT: Duration = Duration::from_millis(250);

#[derive(Args)]
pub struct Task {
    operation: Operation,

    #[command(flatten)]
    limits: Limits,
}

/// Ends the process if the server has gone.
fn send(line: &Value) {
    if io::stdout().write_all(format!("{line}\n").as_bytes()).is_err() {
        process::exit(Status::Unknown as i32);
    }
}

impl Command for Task {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        job.end_progress();
        let (control, start) = (job.control.clone(), Instant::now());
        thread::spawn(move || {
            loop {
                thread::sleep(HEARTBEAT);
                send(
                    &json!({ "progress": { "nodes": control.nodes(), "seconds": start.elapsed().as_secs_f64() } }),
                );
            }
        });
        let result = page::answer(self.operation, io::stdin().lock(), &job.solver(), &send);
        let json = match result.map_err(Failure::from) {
            Ok(result) => json!({ "result": result }),
            Err(Failure::Message(cause)) => json!({ "error": cause }),
            Err(limit) => return Err(limit),
        };
        Ok(Answer { json, ..Answer::default() })
    }

    fn cut_short(&self, _: &Job, limit: Limit) -> Answer {
        let json = json!({ "error": format!("Unknown, because {limit}"), "limit": limit.name() });
        Answer { json, status: Status::Unknown, ..Answer::default() }
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        true
    }
}
