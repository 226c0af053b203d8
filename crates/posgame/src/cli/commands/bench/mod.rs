//! `posgame bench`. Each case runs in a child process, so that its peak memory is its own.

mod suite;
mod unseen;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{self, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use clap::Args;
use serde_json::{Value, json};

use self::suite::{
    CENSUS, COUNT, Case, GENG_OPTIONS, HELD_OUT, OPENINGS, SEEDS, STARTS, SUITE, UNSEEN, start_of,
};
use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::Engine;
use crate::cli::supervisor::own_command;
use crate::cli::{footprint, units};
use crate::json::merged;
use crate::puzzles::seeded;
use crate::{Limit, Solver, printable, words};

#[derive(Args)]
#[command(after_help = "The limits are for each run of each case.")]
pub struct Bench {
    /// Run only the cases with one of these names, or else whose name contains it
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,

    /// Time these specs or files, such as .pg puzzles, in place of the suite
    #[arg(long, value_name = "GAME", num_args = 1.., conflicts_with = "filters")]
    games: Vec<String>,

    /// Also write and check a certificate of each case
    #[arg(long)]
    proof: bool,

    /// Also time this other build of posgame on each case, and compare
    #[arg(long, value_name = "PROGRAM")]
    beside: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    engine: Engine,

    /// The finished cases, which an interrupted run still reports.
    #[arg(skip)]
    results: Mutex<Vec<Value>>,
}

impl Command for Bench {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let cases = self.cases()?;
        let scratch = tempfile::tempdir().map_err(cannot_run)?;
        let print =
            |cells| if self.json { Ok(true) } else { job.print_early(&self.table_line(cells)) };
        let mut is_read = print(HEADINGS.map(String::from))?;
        for case in cases {
            if !is_read {
                break;
            }
            job.step(case.name());
            let result = self.measure(&case, scratch.path(), job)?;
            is_read = print(cells(&result))?;
            self.results.lock().unwrap().push(result);
        }
        Ok(self.answer(None))
    }

    fn cut_short(&self, _: &Job, limit: Limit) -> Answer {
        self.answer(Some(limit))
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

impl Bench {
    fn cases(&self) -> Result<Vec<Case<'_>>, Failure> {
        if !self.games.is_empty() {
            return Ok(self.games.iter().map(|game| start_of(game)).collect());
        }
        let is_name = |filter: &String| SUITE.iter().any(|case| case.name() == *filter);
        let matches = |case: &Case, filter: &String| {
            if is_name(filter) { case.name() == *filter } else { case.name().contains(filter) }
        };
        if let Some(idle) = self.filters.iter().find(|f| !SUITE.iter().any(|c| matches(c, f))) {
            let names: Vec<_> = SUITE.iter().map(Case::name).collect();
            let message = format!("no case contains \"{idle}\"; the cases are {}", names.join(" "));
            return Err(Failure::Message(message));
        }
        let is_wanted = |case: &&Case| {
            self.filters.is_empty() || self.filters.iter().any(|filter| matches(case, filter))
        };
        Ok(SUITE.iter().filter(is_wanted).copied().collect())
    }

    fn threads(&self) -> u16 {
        self.engine.threads.unwrap_or(1)
    }

    fn measure(&self, case: &Case, scratch: &Path, job: &Job) -> Result<Value, Failure> {
        if case.suffix == STARTS {
            return self.measure_starts(case, job);
        }
        let words: &[&str] = match case.suffix {
            COUNT => &["pairing", "count"],
            OPENINGS => &["moves"],
            CENSUS => &["census"],
            _ => &["solve"],
        };
        let file = scratch.join("bench.sets");
        let mut game = OsStr::new(case.game);
        if [UNSEEN, HELD_OUT].contains(&case.suffix) {
            let text = unseen::text(case.game).expect("the suite names only these families");
            fs::write(&file, text).map_err(cannot_run)?;
            game = file.as_os_str();
        }
        let solve = |program: Option<&Path>| -> Result<_, Failure> {
            let words = Vec::from_iter(words.iter().map(OsStr::new).chain([game]));
            let mut command = self.child(program, &words, case)?;
            command.arg(format!("--threads={}", self.threads()));
            command.args(self.engine.without.iter().map(|name| format!("--without={name}")));
            Ok(command)
        };
        let run = if case.suffix == CENSUS { census } else { answer_of };
        let mut result = merged(json!({ "name": case.name() }), run(&mut solve(None)?, job)?);
        if let Some(program) = &self.beside {
            result["beside"] = run(&mut solve(Some(program))?, job)?;
        }
        if !self.proof || words != ["solve"] || result["status"] == "unknown" {
            return Ok(result);
        }

        let path = &scratch.join("bench.cert");
        let proved = answer_of(solve(None)?.arg("--proof").arg(path), job)?;
        let Some(writing) = proved["proof_seconds"].as_f64() else {
            return Ok(merged(result, json!({ "proof": { "status": "unknown" } })));
        };
        let checked =
            answer_of(&mut self.child(None, &["check".as_ref(), path.as_ref(), game], case)?, job)?;
        let disagrees = checked["valid"] == true && checked["winner"] != result["winner"];
        let proof = json!({
            "status": if disagrees { Some("rejected") } else { checked["status"].as_str() },
            "seconds": proved["seconds"].as_f64().map(|searching| searching + writing),
            "peak_memory": proved["peak_memory"],
            "bytes": fs::metadata(path).map_err(cannot_run)?.len(),
            "check_seconds": checked["seconds"],
        });
        Ok(merged(result, json!({ "proof": proof })))
    }

    /// In this process, since each start takes less time than a child needs to begin.
    fn measure_starts(&self, case: &Case, job: &Job) -> Result<Value, Failure> {
        let solver = self
            .limits
            .memory
            .into_iter()
            .fold(self.engine.solver(job).threads(self.threads().into()), Solver::memory);
        let (start, mut nodes, mut keeper_wins, mut slowest) =
            (Instant::now(), 0, 0, Duration::ZERO);
        let mut status = "solved";
        for seed in 1..=SEEDS {
            let left = self.limits.time_limit.map(|limit| limit.saturating_sub(start.elapsed()));
            let game = seeded(case.game, seed)?;
            let solution =
                left.into_iter().fold(solver.clone(), Solver::time_limit).solve(&game)?;
            (nodes, slowest) = (nodes + solution.nodes(), slowest.max(solution.elapsed()));
            let Some(winner) = solution.winner() else {
                status = "unknown";
                break;
            };
            keeper_wins += u64::from(winner == game.to_move());
        }
        Ok(json!({
            "name": case.name(),
            "status": status,
            "keeper_wins": keeper_wins,
            "nodes": nodes,
            "seconds": start.elapsed().as_secs_f64(),
            "slowest_seconds": slowest.as_secs_f64(),
            "peak_memory": footprint::peak_bytes(),
        }))
    }

    /// This program, unless another is given.
    fn child(
        &self,
        program: Option<&Path>,
        first_words: &[&OsStr],
        case: &Case,
    ) -> Result<process::Command, Failure> {
        let Limits { time_limit, memory } = self.limits;
        let other = program.map(|program| Ok(process::Command::new(program)));
        let mut command = other.unwrap_or_else(own_command).map_err(cannot_run)?;
        command.args(first_words).args(case.options).arg("--json").stdin(Stdio::null());
        command.args(time_limit.map(|time| format!("--time-limit={}", time.as_secs_f64())));
        command.args(memory.map(|bytes| format!("--memory={bytes}B")));
        Ok(command)
    }

    fn answer(&self, limit: Option<Limit>) -> Answer {
        let results = self.results.lock().unwrap();
        let any = |status: &str| {
            results.iter().any(|case| case["status"] == status || case["proof"]["status"] == status)
        };
        let status = if any("rejected") {
            Status::Rejected
        } else if any("unknown") || limit.is_some() {
            Status::Unknown
        } else {
            Status::Answered
        };
        let without: Vec<_> = self.engine.without.iter().map(|off| off.name()).collect();
        let seconds = geometric_mean(results.iter().filter_map(|case| case["seconds"].as_f64()));
        let speed_up = geometric_mean(results.iter().filter_map(speed_up));
        let json = json!({
            "threads": self.threads(),
            "without": without,
            "cases": *results,
            "mean_seconds": seconds,
            "mean_speed_up": speed_up,
        });
        let means = seconds.filter(|_| results.len() > 1).map(|seconds| {
            let faster = speed_up.map(|ratio| format!(", and that of the speed-ups {ratio:.2}x"));
            let (time, faster) = (words::seconds(seconds), faster.unwrap_or_default());
            format!("The geometric mean of the times is {time}{faster}.")
        });
        let rest = limit.map(|limit| format!("The rest is unknown, because {limit}."));
        Answer { text: Vec::from_iter(means.into_iter().chain(rest)).join(" "), json, status }
    }

    fn table_line(&self, [name, winner, figures @ ..]: [String; 10]) -> String {
        let names = SUITE.iter().map(Case::name).chain(self.games.iter().cloned());
        let width = names.map(|name| name.len()).max().unwrap_or(0);
        let (proof, beside) = (&figures[3..6], &figures[6..]);
        let optional = [(proof, self.proof), (beside, self.beside.is_some())];
        let optional = optional.into_iter().filter(|(_, is_shown)| *is_shown);
        let shown = figures[..3].iter().chain(optional.flat_map(|(figures, _)| figures));
        let figures: String = shown.map(|figure| format!(" {figure:>12}")).collect();
        format!("{name:width$}  {winner:8}{figures}\n")
    }
}

const HEADINGS: [&str; 10] = [
    "case",
    "winner",
    "nodes",
    "time",
    "peak memory",
    "with proof",
    "proof size",
    "check",
    "beside",
    "speed-up",
];

/// How many times as long the other build took. One that gave up counts with its time until then.
fn speed_up(result: &Value) -> Option<f64> {
    Some(result["beside"]["seconds"].as_f64()? / result["seconds"].as_f64()?)
}

fn geometric_mean(numbers: impl Iterator<Item = f64>) -> Option<f64> {
    let logs = Vec::from_iter(numbers.map(f64::ln));
    (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
}

fn cells(result: &Value) -> [String; 10] {
    let (proof, beside) = (&result["proof"], &result["beside"]);
    let over = if beside["status"] == "unknown" { "over " } else { "" };
    let word = |value: &Value| value.as_str().map(String::from);
    [
        result["name"].as_str().map(printable),
        word(&result["winner"]).or(word(&result["status"]).map(|s| s.replace("-within-bound", ""))),
        result["nodes"].as_u64().map(words::count),
        result["seconds"].as_f64().map(words::seconds),
        result["peak_memory"].as_u64().map(units::size),
        proof["seconds"].as_f64().map(words::seconds),
        proof["bytes"].as_u64().map(units::size),
        word(&proof["status"])
            .filter(|status| status != "verified")
            .or(proof["check_seconds"].as_f64().map(words::seconds)),
        beside["seconds"].as_f64().map(|seconds| format!("{over}{}", words::seconds(seconds))),
        speed_up(result).map(|ratio| format!("{ratio:.2}x")),
    ]
    .map(|cell| cell.unwrap_or_else(|| "-".into()))
}

/// Pipes nauty's graphs into a census. Each graph counts as a node.
fn census(command: &mut process::Command, job: &Job) -> Result<Value, Failure> {
    let start =
        |name| process::Command::new(name).args(GENG_OPTIONS).stdout(Stdio::piped()).spawn();
    let Ok(mut geng) = start("nauty-geng").or_else(|_| start("geng")) else {
        job.warn("the census needs nauty's `geng` or `nauty-geng` on the PATH");
        return Ok(json!({ "status": "unknown" }));
    };
    let totals = answer_of(command.stdin(geng.stdout.take().expect("it is piped")), job);
    geng.kill().and_then(|()| geng.wait()).map_err(cannot_run)?;
    let totals = totals?;
    let is_whole = totals["limit"].is_null() && totals["read"] == totals["solved"];
    let status = if is_whole { "solved" } else { "unknown" };
    Ok(merged(json!({ "status": status, "nodes": totals["read"] }), totals))
}

/// Runs a child to its end, or ends it when the job is stopped.
fn answer_of(command: &mut process::Command, job: &Job) -> Result<Value, Failure> {
    // What a child prints fits in the pipes, so it can be read afterwards.
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(cannot_run)?;
    while child.try_wait().map_err(cannot_run)?.is_none() {
        if job.control.is_stopped() {
            child.kill().map_err(cannot_run)?;
            return Err(Failure::Limit(Limit::Stopped));
        }
        thread::sleep(Duration::from_millis(10));
    }
    let output = child.wait_with_output().map_err(cannot_run)?;
    serde_json::from_slice(&output.stdout).map_err(|_| {
        let complaint = String::from_utf8_lossy(&output.stderr);
        Failure::Message(match complaint.trim().rsplit_once("error: ") {
            Some((_, cause)) if output.status.code() == Some(Status::BadInput as i32) => {
                cause.into()
            }
            _ => format!("{command:?} failed ({}): {}", output.status, complaint.trim()),
        })
    })
}

fn cannot_run(cause: io::Error) -> Failure {
    Failure::Message(format!("cannot run the benchmark: {cause}"))
}
