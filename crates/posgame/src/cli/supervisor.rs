//! Runs a command, and ends it on time when a limit or a signal comes first.
//!
//! The command works on its own thread. It is asked to stop, and is left behind
//! if it does not: it may be blocked on a pipe, or busy with a huge input.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};
use std::{process, thread};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::cli::answer::{Answer, Failure, Status, tell};
use crate::cli::files::Claims;
use crate::cli::options::Limits;
use crate::cli::{footprint, units};
use crate::{Control, Destination, Game, InfiniteGame, Limit, Solver, words};

const POLL: Duration = Duration::from_millis(10);
/// How long a stopped command has to hand in what it has found.
const GRACE: Duration = Duration::from_millis(300);
/// How long after a signal the process ends even if its output is blocked.
const LAST_CALL: Duration = Duration::from_millis(700);
/// Shorter runs show no progress.
const QUIET_START: Duration = Duration::from_millis(500);
/// The program and a small game need about this much, whatever the limit.
const LEAST_CEILING: u64 = 24 << 20;
/// Kept back from the search for stacks, buffers, and the program's code that is not yet resident.
const RESERVE: u64 = 6 << 20;
const LEAST_WORKING_MEMORY: u64 = 4 << 20;
/// As much as a main thread has.
const WORKER_STACK: usize = 8 << 20;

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
    has_work_to_save: AtomicBool,
    start: Instant,
    time_limit: Option<Duration>,
    memory_limit: Option<u64>,
    cause: OnceLock<Limit>,
    progress: ProgressBar,
    step: Mutex<String>,
    warnings: Mutex<Vec<String>>,
}

impl Job {
    fn new(limits: Option<&Limits>) -> Self {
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

    fn stop(&self, cause: Limit) {
        self.cause.get_or_init(|| cause);
        self.control.stop();
    }

    fn passed_limit(&self) -> Option<Limit> {
        let too_large = |limit: u64| footprint::peak_bytes() > Some(limit.max(LEAST_CEILING));
        if self.time_limit.is_some_and(|limit| self.elapsed() >= limit) {
            Some(Limit::Time)
        } else {
            self.memory_limit.is_some_and(too_large).then_some(Limit::Memory)
        }
    }

    fn show_progress(&self) {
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

/// Runs the command, prints its answer and ends the process.
pub fn run(command: impl Command) -> ! {
    let job = Arc::new(Job::new(command.limits()));
    let command = Arc::new(command);
    stop_on_signals(Arc::clone(&job));
    let result = supervise(&command, &job);
    job.progress.finish_and_clear();
    exit(conclude(result, &*command, &job) as i32)
}

/// Work that is left behind may hold a lock, or be halfway through a save.
fn exit(status: i32) -> ! {
    Control::of_saves().stop();
    process::exit(status)
}

fn conclude(result: Result<Answer, Failure>, command: &impl Command, job: &Job) -> Status {
    let mut answer = match result {
        Ok(answer) => answer,
        Err(Failure::Limit(limit)) => command.cut_short(job, job.cause(limit)),
        Err(Failure::Message(message)) => {
            tell("error", message);
            return Status::BadInput;
        }
    };
    let warnings = std::mem::take(&mut *job.warnings.lock().unwrap());
    if let Some(object) = answer.json.as_object_mut().filter(|_| !warnings.is_empty()) {
        object.insert("warnings".into(), warnings.into());
    }
    let status = answer.status;
    match job.print(&answer.render(command.wants_json())) {
        Ok(_) => status,
        Err(failure) => conclude(Err(failure), command, job),
    }
}

fn stop_on_signals(job: Arc<Job>) {
    let signalled = Arc::new(AtomicBool::new(false));
    // Not SIGHUP: a handler for it would undo `nohup`.
    for signal in [SIGINT, SIGTERM] {
        if let Err(cause) = signal_hook::flag::register(signal, Arc::clone(&signalled)) {
            tell("warning", format!("signals will end the program without an answer: {cause}"));
        }
    }
    // With any handler, a file that passes `ulimit -f` is an error to report, and not the end.
    #[cfg(unix)]
    drop(signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default()));
    thread::spawn(move || {
        let wait = || {
            while !signalled.swap(false, Relaxed) {
                thread::sleep(2 * POLL);
            }
        };
        wait();
        job.stop(Limit::Stopped);
        thread::sleep(LAST_CALL);
        if job.has_work_to_save.load(Relaxed) {
            // A scheduler may send its signal twice at once.
            signalled.store(false, Relaxed);
            job.tell("note", "saving the work; another signal gives that up");
            wait();
        }
        exit(Status::Unknown as i32);
    });
}

fn supervise(command: &Arc<impl Command>, job: &Arc<Job>) -> Result<Answer, Failure> {
    let (sender, receiver) = mpsc::channel();
    let (worker, shared) = (Arc::clone(command), Arc::clone(job));
    thread::Builder::new()
        .stack_size(WORKER_STACK)
        .spawn(move || drop(sender.send(worker.run(&shared))))
        .map_err(|cause| Failure::Message(format!("cannot start a thread: {cause}")))?;
    while !job.control.is_stopped() {
        match receiver.recv_timeout(POLL) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                // The panic has printed its own message.
                job.control.stop();
                exit(101);
            }
        }
        match job.passed_limit() {
            Some(limit) => job.stop(limit),
            None => job.show_progress(),
        }
    }
    // Waits for the other thread's stop, if it is still removing temporary files.
    job.control.stop();
    // Work that is over the memory limit may still be growing.
    let grace = if job.cause(Limit::Stopped) == Limit::Memory { 3 * POLL } else { GRACE };
    let grace = if job.has_work_to_save.load(Relaxed) { Duration::MAX } else { grace };
    receiver.recv_timeout(grace).unwrap_or(Err(Failure::Limit(Limit::Stopped)))
}
