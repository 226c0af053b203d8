//! Starting threads. Where the system grants none, the caller's own does the work.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;

use crate::budget::{Budget, Limit};

/// A line of play can be a thousand moves long. Only the part in use takes memory.
pub const STACK_BYTES: usize = 16 << 20;

/// The results of the leader, on this thread, and of as many helpers as the system has threads for.
pub fn together<S: Send, T: Send>(
    leader: &mut S,
    helpers: &mut [S],
    work: impl Fn(&mut S) -> T + Sync,
) -> Vec<T> {
    thread::scope(|scope| {
        let start = |helper| {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            builder.spawn_scoped(scope, || work(helper)).ok()
        };
        let started: Vec<_> = helpers.iter_mut().map_while(start).collect();
        [work(leader)].into_iter().chain(started.into_iter().map(join)).collect()
    })
}

/// The same work on so many threads, which keep nothing of their own.
pub fn on_each<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    together(&mut (), &mut vec![(); threads.saturating_sub(1)], |()| work())
}

/// The results of the tasks `0..count` in order, so that they do not depend on the threads.
pub fn each_task<T: Send>(
    count: usize,
    budget: &Budget,
    task: impl Fn(usize) -> Result<T, Limit> + Sync,
) -> Result<Vec<T>, Limit> {
    let (next, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    let shares = on_each(budget.settings.threads.min(count), || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= count || has_failed.load(Relaxed) {
                return Ok(done);
            }
            let result = budget.check().and_then(|()| task(index));
            done.push((index, result.inspect_err(|_| has_failed.store(true, Relaxed))?));
        }
    });
    let mut done = Vec::with_capacity(count);
    for share in shares {
        done.extend(share?);
    }
    done.sort_unstable_by_key(|(index, _)| *index);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}

/// Runs a search on a stack with room for a long line of play. WebAssembly has one stack, whose size is
/// set when it is linked.
pub fn on_large_stack<T: Send>(search: impl FnOnce() -> T + Send) -> Result<T, Limit> {
    if cfg!(target_family = "wasm") {
        return Ok(search());
    }
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        builder.spawn_scoped(scope, search).map(join).map_err(|_| Limit::Memory)
    })
}

/// A thread's result, or its panic again.
fn join<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
