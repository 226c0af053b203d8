//! Answers the page's requests in a Web Worker, with the lines that `posgame serve` would send.
//! `crates/posgame/web/engine/worker.js` is the host.

#![cfg(target_family = "wasm")]
#![allow(unsafe_code, reason = "an import or an export is declared no other way")]

use std::cell::RefCell;
use std::time::Duration;

use posgame::page::{self, Operation};
use posgame::{Control, Solver};
use serde_json::{Value, json};

const HEARTBEAT: Duration = Duration::from_millis(250);

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    /// Writes the operation's name, a space and the request.
    fn receive(start: *mut u8);
    fn send_line(start: *const u8, length: usize);
}

/// The request in hand.
struct Work {
    control: Control,
    start: Duration,
    last_heard: Duration,
}

thread_local! {
    static WORK: RefCell<Option<Work>> = const { RefCell::new(None) };
}

fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1e3)
}

fn send(line: &Value) {
    let text = line.to_string();
    // SAFETY: the host reads just these bytes.
    unsafe { send_line(text.as_ptr(), text.len()) }
}

/// There is no other thread to watch a search, but each looks at the clock all the time.
fn watchful_clock() -> Duration {
    let now = now();
    WORK.with_borrow_mut(|work| {
        if let Some(work) = work.as_mut().filter(|work| now > work.last_heard + HEARTBEAT) {
            work.last_heard = now;
            send(&page::progress(work.control.nodes(), now - work.start));
        }
    });
    now
}

/// Answers the request of `length` bytes that the host holds, within so many seconds and MiB.
#[unsafe(no_mangle)]
pub extern "C" fn answer(length: usize, seconds: u32, mebibytes: u32, seed: u32) {
    let mut bytes = vec![0; length];
    // SAFETY: the host writes as many bytes as it has announced.
    unsafe { receive(bytes.as_mut_ptr()) };
    posgame::set_clock(watchful_clock);
    fastrand::seed(seed.into());
    std::panic::set_hook(Box::new(|panic| {
        send(&json!({ "error": format!("The engine has failed: {panic}") }))
    }));

    let (control, start) = (Control::new(), now());
    let solver = Solver::new().threads(1).control(&control).memory(u64::from(mebibytes) << 20);
    let solver = solver.time_limit(Duration::from_secs(seconds.into()));
    WORK.set(Some(Work { control, start, last_heard: start }));
    let (name, request) = bytes.split_at(bytes.iter().position(|&byte| byte == b' ').unwrap_or(0));
    let operation = String::from_utf8_lossy(name).parse::<Operation>();
    send(&page::last_line(
        operation.and_then(|operation| page::answer(operation, request, &solver, &send)),
    ));
}
