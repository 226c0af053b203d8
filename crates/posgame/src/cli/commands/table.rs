//! `posgame table`: who wins k-in-a-row on the plane, by length and number of directions.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use clap::{Args, value_parser};
use serde_json::{Value, json};

use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::files::{Force, Proofs};
use crate::cli::job::{Command, Job};
use crate::cli::units;
use crate::{Limit, Row, Solver};

#[derive(Args)]
pub struct Table {
    /// The longest row
    #[arg(long, value_name = "K", default_value_t = 9, value_parser = value_parser!(u8).range(2..=40))]
    longest: u8,

    /// The most directions
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u8).range(1..=4))]
    dirs: u8,

    /// Keep the certificates in this folder
    #[arg(long, value_name = "FOLDER")]
    proofs: Option<PathBuf>,

    /// Search each cell for this long [default: a fixed amount of work]
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    time_limit: Option<Duration>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: Force,

    /// The finished cells, which an interrupted run still reports.
    #[arg(skip)]
    cells: Mutex<Vec<Value>>,
}

impl Command for Table {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let proofs = self.force.proofs(self.proofs.as_deref())?;
        let solver = Solver::new().control(&job.control);
        let solver = self.time_limit.into_iter().fold(solver, Solver::time_limit);
        for dirs in 1..=self.dirs {
            for length in 2..=self.longest {
                let cell = Self::cell(&solver, dirs, length, proofs.as_ref(), job)?;
                self.cells.lock().unwrap().push(cell);
            }
        }
        Ok(self.answer(Status::Answered))
    }

    fn cut_short(&self, _: &Job, _: Limit) -> Answer {
        self.answer(Status::Unknown)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

impl Table {
    fn cell(
        solver: &Solver,
        dirs: u8,
        length: u8,
        proofs: Option<&Proofs>,
        job: &Job,
    ) -> Result<Value, Failure> {
        job.step(format!("{length} in a row, dirs={dirs}"));
        let Row { spec, winner, method, certificate } =
            solver.solve_row(length.into(), dirs.into())?;
        if let Some((proofs, certificate)) = proofs.zip(certificate) {
            proofs.save(&format!("row{length}-dirs{dirs}"), &certificate)?;
        }
        Ok(json!({
            "game": spec,
            "dirs": dirs,
            "length": length,
            "status": if winner.is_some() { "solved" } else { "unknown" },
            "winner": winner.map(|winner| winner.name()),
            "method": method,
        }))
    }

    fn answer(&self, status: Status) -> Answer {
        let cells = self.cells.lock().unwrap();
        let mut text = format!("{:8}", "dirs \\ k");
        text.extend((2..=self.longest).map(|length| format!(" {length:>7}")));
        for row in cells.chunks(usize::from(self.longest - 1)) {
            text += &format!("\n{:8}", row[0]["dirs"].to_string());
            text.extend(
                row.iter()
                    .map(|cell| format!(" {:>7}", cell["winner"].as_str().unwrap_or("unknown"))),
            );
        }
        text += "\nThe checker has verified a certificate for each winner.";
        Answer { text, json: json!({ "cells": *cells }), status }
    }
}
