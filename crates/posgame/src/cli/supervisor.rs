//! Runs a command, and ends it on time when a limit or a signal comes first.
//!
//! The command works on its own thread. It is asked to stop, and is left behind
//! if it does not: it may be blocked on a pipe, or busy with a huge input.

use std::ffi::OsString;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{env, io, process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::cli::answer::{Answer, Failure, Status, tell};
use crate::cli::job::{Command, Job};
use crate::{Control, Limit};

const POLL: Duration = Duration::from_millis(10);
/// How long a stopped command has to hand in what it has found.
const GRACE: Duration = Duration::from_millis(300);
/// How long after a signal the process ends even if its output is blocked.
const LAST_CALL: Duration = Duration::from_millis(700);
/// As much as a main thread has.
const WORKER_STACK: usize = 8 << 20;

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

pub(super) static LAUNCHER: OnceLock<Vec<OsString>> = OnceLock::new();

/// A child process that runs this program again.
pub fn own_command() -> io::Result<process::Command> {
    let Some((program, arguments)) = LAUNCHER.get().and_then(|words| words.split_first()) else {
        return env::current_exe().map(process::Command::new);
    };
    let mut command = process::Command::new(program);
    command.args(arguments);
    Ok(command)
}
