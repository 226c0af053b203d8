//! Limits and signals. Each test waits for an event, never for a guessed time.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::os::fd::OwnedFd;
use std::process::Child;

use nix::sys::signal::{Signal, kill};
use nix::sys::stat::Mode;
use nix::unistd::{Pid, mkfifo};
use serde_json::json;

use crate::support::{ENDLESS, Folder, Run, assert_has, run};

const SIGNALS: [Signal; 2] = [Signal::SIGINT, Signal::SIGTERM];

fn interrupt(child: Child, signal: Signal) -> Run {
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
    Run::of(child).exits(3)
}

/// The terminal must stay open for as long as the command runs.
fn wait_for_progress(terminal: OwnedFd, step: &str) -> BufReader<File> {
    let (mut screen, mut shown) = (BufReader::new(File::from(terminal)), Vec::new());
    while !String::from_utf8_lossy(&shown).contains(step) {
        assert_ne!(screen.read_until(b':', &mut shown).unwrap(), 0);
    }
    screen
}

fn folder_with_pipe() -> Folder {
    let folder = Folder::new();
    mkfifo(&folder.path("pipe"), Mode::S_IRWXU).unwrap();
    folder
}

#[test]
fn the_time_limit_gives_unknown() {
    let limited = format!("solve {ENDLESS} --time-limit 200ms");
    let plain = run(&limited).exits(3).says("unknown, because the time limit was reached");
    assert!(!plain.out.contains("wins"));
    let expected = json!({ "status": "unknown", "limit": "time", "winner": null, "move": null });
    assert_has(&run(&format!("{limited} --json")).exits(3).json(), expected);
}

#[test]
fn the_time_limit_holds_while_input_stalls() {
    for command in ["solve", "moves", "check"] {
        let stalled = Folder::new();
        let run = Run::of(stalled.spawn(&format!("{command} - --time-limit 100ms --json")));
        assert_has(&run.exits(3).json(), json!({ "status": "unknown", "limit": "time" }));
    }
}

#[test]
fn the_memory_limit_holds_for_the_whole_process() {
    let answer =
        run(&format!("solve {ENDLESS} --memory 32M --time-limit 3s --json")).exits(3).json();
    assert!(answer["peak_memory"].as_u64().unwrap() <= 32 << 20, "{answer}");
}

#[test]
fn a_search_with_a_full_table_goes_on_until_its_time_is_up() {
    // The full search, and an attack.
    for game in [ENDLESS, "gomoku"] {
        let limited = format!("solve {game} --memory 40M --threads 2 --time-limit 6s --json");
        let answer = run(&limited).exits(3).json();
        assert_eq!(answer["limit"], "time");
        assert!(answer["peak_memory"].as_u64().unwrap() <= 40 << 20, "{answer}");
    }
}

#[test]
fn the_memory_limit_holds_while_a_game_is_loaded() {
    let answer = run("solve mnk:1000,1000,9 --memory 30M --json").exits(3).json();
    assert_has(&answer, json!({ "status": "unknown", "limit": "memory", "winner": null }));
}

#[test]
fn a_small_game_is_solved_in_little_memory() {
    assert_eq!(run("solve mnk:3,3,3 --memory 4M --json").winner(), "maker");
}

#[test]
fn a_terminal_shows_progress_and_a_signal_ends_the_search() {
    for signal in SIGNALS {
        let folder = Folder::new();
        let terminal = nix::pty::openpty(None, None).unwrap();
        let mut command = folder.command(&format!("solve {ENDLESS} --proof p.cert --json"));
        let child = command.env("TERM", "xterm").stderr(terminal.slave).spawn().unwrap();
        drop(command);
        let _screen = wait_for_progress(terminal.master, "searching:");
        let expected = json!({ "status": "unknown", "limit": "stopped", "winner": null });
        assert_has(&interrupt(child, signal).json(), expected);
        assert_eq!(folder.files(), [""; 0]);
    }
}

#[test]
fn an_explanation_that_a_signal_cuts_short_is_not_solved() {
    let folder = Folder::new();
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut command = folder.command(&format!("explain {ENDLESS} --time-limit 1h --json"));
    let child = command.env("TERM", "xterm").stderr(terminal.slave).spawn().unwrap();
    drop(command);
    let _screen = wait_for_progress(terminal.master, "explaining:");
    let answer = interrupt(child, Signal::SIGINT).json();
    assert_has(&answer, json!({ "status": "unknown", "limit": "stopped" }));
}

#[test]
fn a_signal_ends_reading_and_checking() {
    for (command, signal) in ["solve", "moves", "check"].into_iter().zip(SIGNALS.iter().cycle()) {
        let folder = folder_with_pipe();
        let child = folder.spawn(&format!("{command} pipe"));
        // Opening a pipe waits until the command has opened the other end.
        let _silent = File::create(folder.path("pipe")).unwrap();
        interrupt(child, *signal).says("unknown");
    }
}

#[test]
fn a_signal_ends_the_writing_of_a_certificate() {
    let folder = folder_with_pipe();
    // The certificate lists every set, which is far more than a pipe holds.
    let child = folder.spawn("solve mnk:60,60,30 --proof pipe");
    let mut unread = File::open(folder.path("pipe")).unwrap();
    unread.read_exact(&mut [0]).unwrap();
    interrupt(child, Signal::SIGTERM).says("unknown").says("No certificate");
}

#[test]
fn a_signal_ends_a_command_whose_output_is_not_read() {
    for arguments in ["convert mnk:60,60,5 --to hif", "moves mnk:60,60,60 --json --time-limit 1s"] {
        let folder = Folder::new();
        let mut child = folder.spawn(arguments);
        let mut unread = child.stdout.take().unwrap();
        unread.read_exact(&mut [0]).unwrap();
        interrupt(child, Signal::SIGINT);
    }
}

#[test]
fn a_signal_ends_the_benchmark_and_leaves_no_files() {
    let folder = Folder::new();
    let mut command = folder.command("bench strip:13 --proof --without forced,evaluation");
    let mut child = command.env("TMPDIR", folder.path("")).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    interrupt(child, Signal::SIGTERM).says("unknown");
    assert_eq!(folder.files(), [""; 0]);
}
