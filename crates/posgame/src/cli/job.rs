//! A command at work: its limits, its progress line and its output.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::cli::answer::{Answer, Failure, Question, Status, tell};
use crate::cli::claims::Claims;
use crate::cli::{footprint, units};
use crate::{Control, Destination, Game, InfiniteGame, Limit, Solver, words};

/// Shorter runs show no progress.
const QUIET_START: Duration = Duration::from_millis(500);
/// The program and a small game need about this much, whatever the limit.
const LEAST_CEILING: u64 = 24 << 20;
/// Kept back from the search for stacks, buffers, and the program's code that is not yet resident.
const RESERVE: u64 = 6 << 20;
const LEAST_WORKING_MEMORY: u64 = 4 << 20;

/// Limits on the whole process.
#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Give up after this long, as in 30s, 5m or 2h [default: no limit]
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    pub time_limit: Option<Duration>,

    /// The most memory to use, as in 512M or 2G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    pub memory: Option<u64>,
}

/// A subcommand.
pub trait Command: Send + Sync + 'static {
    /// Does the work.
    fn run(&self, job: &Job) -> Result<Answer, Failure>;

    /// The answer when `limit` came before [`run`](Self::run) had one.
    fn cut_short(&self, _job: &Job, limit: Limit) -> Answer {
        tell("stopped", limit);
        Answer { status: Status::Unknown, ..Answer::default() }
    }

    /// The limits on the whole process, for a command that takes them.
    fn limits(&self) -> Option<&Limits> {
        None
    }

    /// Whether `--json` was given.
    fn wants_json(&self) -> bool {
        false
    }
}

/// What a running command shares with its supervisor.
pub struct Job {
    pub control: Control,
    pub claims: Claims,
    /// The game, once it is loaded.
    pub game: OnceLock<Game>,
    /// The same, if its board is infinite.
    pub infinite: OnceLock<InfiniteGame>,
    /// Set once a file is written to standard output; the answer then goes to standard error.
    output_is_taken: AtomicBool,
    pub(super) has_work_to_save: AtomicBool,
    start: Instant,
    time_limit: Option<Duration>,
    memory_limit: Option<u64>,
    cause: OnceLock<Limit>,
    pub(super) progress: ProgressBar,
    step: Mutex<String>,
    pub(super) warnings: Mutex<Vec<String>>,
}

impl Job {
    pub(super) fn new(limits: Option<&Limits>) -> Self {
        Self {
            control: Control::new(),
            claims: Claims::default(),
            game: OnceLock::new(),
            infinite: OnceLock::new(),
            output_is_taken: AtomicBool::new(false),
            has_work_to_save: AtomicBool::new(false),
            start: Instant::now(),
            time_limit: limits.and_then(|limits| limits.time_limit),
            memory_limit: limits.map(|limits| limits.memory.unwrap_or_else(Solver::default_memory)),
            cause: OnceLock::new(),
            progress: progress_line(),
            step: Mutex::default(),
            warnings: Mutex::default(),
        }
    }

    /// Runs work that saves itself after a stop, and so is waited for, however long that takes.
    pub fn saving<T>(&self, work: impl FnOnce() -> T) -> T {
        self.has_work_to_save.store(true, Relaxed);
        work()
    }

    /// Names the present step in the progress line.
    pub fn step(&self, name: impl Into<String>) {
        *self.step.lock().unwrap() = name.into();
    }

    /// Takes the progress line away for good.
    pub fn end_progress(&self) {
        self.step("");
        self.progress.finish_and_clear();
    }

    /// Prints a warning, clear of the progress line, and keeps it for `--json`.
    pub fn warn(&self, message: impl Display) {
        self.warnings.lock().unwrap().push(message.to_string());
        self.tell("warning", message);
    }

    /// Prints a line on standard error, clear of the progress line.
    pub fn tell(&self, label: &str, message: impl Display) {
        self.progress.suspend(|| tell(label, message));
    }

    /// Prints the answer or part of it, and tells whether anyone is still reading.
    pub fn print(&self, text: &str) -> Result<bool, Failure> {
        let written = if text.is_empty() {
            // Standard output may be locked by a worker that was left behind.
            Ok(())
        } else if self.output_is_taken.load(Relaxed) {
            io::stderr().write_all(text.as_bytes())
        } else {
            io::stdout().write_all(text.as_bytes())
        };
        match written {
            Ok(()) => Ok(true),
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(false),
            Err(cause) => Err(Failure::Message(format!("cannot write the answer: {cause}"))),
        }
    }

    /// [`print`](Self::print), clear of the progress line.
    pub fn print_early(&self, text: &str) -> Result<bool, Failure> {
        self.progress.suspend(|| self.print(text))
    }

    /// Keeps the answer and the progress line out of a file that is written to standard output.
    pub fn make_way_for(&self, destination: Destination) -> Destination {
        self.output_is_taken.fetch_or(destination.is_standard_output(), Relaxed);
        if destination.is_standard_output() && io::stdout().is_terminal() {
            self.end_progress();
        }
        destination
    }

    /// The time since the command began.
    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// The time until the limit, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.time_limit.map(|limit| limit.saturating_sub(self.elapsed()))
    }

    /// The bytes that a search or a check may add to what the process holds.
    pub fn memory_left(&self) -> u64 {
        let limit = self.memory_limit.unwrap_or(u64::MAX);
        let taken = footprint::peak_bytes().unwrap_or(0) + RESERVE + limit / 32;
        limit.saturating_sub(taken).max(LEAST_WORKING_MEMORY.min(limit))
    }

    /// A solver with what is left of the limits.
    pub fn solver(&self) -> Solver {
        let solver = Solver::new().control(&self.control).memory(self.memory_left());
        self.time_left().into_iter().fold(solver, Solver::time_limit)
    }

    /// Why work that reports `limit` really ended: the supervisor's stop has a cause.
    pub fn cause(&self, limit: Limit) -> Limit {
        if limit == Limit::Stopped { self.cause.get().copied().unwrap_or(limit) } else { limit }
    }

    pub(super) fn stop(&self, cause: Limit) {
        self.cause.get_or_init(|| cause);
        self.control.stop();
    }

    pub(super) fn passed_limit(&self) -> Option<Limit> {
        let too_large = |limit: u64| footprint::peak_bytes() > Some(limit.max(LEAST_CEILING));
        if self.time_limit.is_some_and(|limit| self.elapsed() >= limit) {
            Some(Limit::Time)
        } else {
            self.memory_limit.is_some_and(too_large).then_some(Limit::Memory)
        }
    }

    pub(super) fn show_progress(&self) {
        let step = self.step.lock().unwrap().clone();
        if step.is_empty() || self.elapsed() < QUIET_START {
            return;
        }
        let mut line = format!("{step}: {:.0} s", self.elapsed().as_secs_f64());
        if self.control.nodes() > 0 {
            line += &format!(", {}", words::nodes(self.control.nodes()));
        }
        if let Some(bytes) = self.memory_limit.and(footprint::peak_bytes()) {
            line += &format!(", {}", units::size(bytes));
        }
        self.progress.set_message(line);
    }
}

/// Draws nothing unless standard error is a terminal.
fn progress_line() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
    ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr_with_hz(4)).with_style(style)
}

impl<'a> Question<'a> {
    pub fn new(argument: &'a str, job: &'a Job) -> Self {
        Self { argument, game: job.game.get(), infinite: job.infinite.get() }
    }
}
