//! Answers one request: JSON on standard input, and lines of JSON on standard output.
//! The last line has a `result` or an `error`.

use std::io::{self, Write};
use std::time::{Duration, Instant};
use std::{process, thread};

use clap::{Args, ValueEnum};
use serde_json::{Value, json};

use super::request::Request;
use super::roam::Roam;
use super::stage::Stage;
use super::{analysis, gallery, opponent, overlay, verdict, view};
use crate::Limit;
use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::commands::play::tiger;
use crate::cli::experiment::bad_input;
use crate::cli::options::Limits;
use crate::cli::supervisor::{Command, Job};

const HEARTBEAT: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, ValueEnum)]
pub enum Operation {
    Gallery,
    View,
    Potential,
    Reply,
    Solve,
    Values,
    Explain,
    Pairing,
    Tiling,
    Zone,
    Level,
}

impl Operation {
    pub fn searches(self) -> bool {
        !matches!(self, Self::Gallery | Self::View | Self::Potential)
    }
}

#[derive(Args)]
pub struct Task {
    operation: Operation,

    #[command(flatten)]
    limits: Limits,
}

/// Ends the process if the server has gone.
pub fn send(line: &Value) {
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
        let json = match self.result(job) {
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

impl Task {
    fn result(&self, job: &Job) -> Result<Value, Failure> {
        let request: &mut Request = &mut serde_json::from_reader(io::stdin().lock())
            .map_err(|cause| bad_input(format!("the request is not understood: {cause}")))?;
        match self.operation {
            Operation::Gallery => gallery::cards(),
            Operation::View => shown(request, job),
            Operation::Potential => overlay::potential(request, job),
            Operation::Reply => answered(request, job),
            Operation::Solve => analysis::solve(request, job),
            Operation::Values => analysis::values(request, job),
            Operation::Explain => analysis::explain(request, job),
            Operation::Pairing => overlay::plan("pairing", request, job),
            Operation::Tiling => overlay::plan("tiling", request, job),
            Operation::Zone => overlay::zone(request, job),
            Operation::Level => {
                let game = tiger::level(&job.solver(), request.blocks.into(), request.seed)?;
                Ok(json!(game.as_ref().and_then(|game| game.spec())))
            }
        }
    }
}

fn shown(request: &Request, job: &Job) -> Result<Value, Failure> {
    Ok(if request.roam.is_empty() {
        view::of(&Stage::load(request, 0, job)?, request)
    } else {
        Roam::load(request)?.view(request)
    })
}

/// The computer's move comes with the position after it, and with a verdict on that position.
fn answered(request: &mut Request, job: &Job) -> Result<Value, Failure> {
    if !request.roam.is_empty() {
        let (name, basis, text) = Roam::load(request)?.reply(request)?;
        request.moves.push(name.clone());
        let verdict = verdict::new(&request.key(&request.moves), basis, &text);
        return Ok(json!({ "move": name, "verdict": verdict, "view": shown(request, job)? }));
    }
    let choice = opponent::reply(request, job)?;
    request.moves.push(choice.name.clone());
    let next = Stage::load(request, 0, job)?;
    let verdict = choice.verdict(&next, &job.solver().time_limit(opponent::think(request, job)))?;
    Ok(json!({ "move": choice.name, "verdict": verdict, "view": view::of(&next, request) }))
}
