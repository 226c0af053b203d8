//! Runs the threads of a search.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use crate::Limit;
use crate::position::Position;
use crate::proof::Lemma;
use crate::shared::Shared;
use crate::worker::{Outcome, Worker};

/// Most positions are solved within this many nodes, sooner than more threads would pay.
const NODES_ALONE: u64 = 200;
/// A line of play can be a thousand moves long. Only the part in use takes memory.
const STACK_BYTES: usize = 16 << 20;

/// Workers that share one table, from one position to the next.
pub(crate) struct Team<'a, const W: usize> {
    shared: &'a Shared<'a, W>,
    pub leader: Worker<'a, W>,
    helpers: Vec<Worker<'a, W>>,
}

impl<'a, const W: usize> Team<'a, W> {
    pub fn new(shared: &'a Shared<'a, W>) -> Self {
        Self { shared, leader: Worker::new(shared), helpers: Vec::new() }
    }

    pub fn solve(&mut self, position: &Position<W>) -> Result<Lemma<W>, Limit> {
        let shared = self.shared;
        let helper_count = shared.threads - 1;
        let work = |worker: &mut Worker<W>, nodes| match worker.solve(position, nodes) {
            Outcome::Solved(lemma) => {
                shared.finished.store(true, Relaxed);
                Some(lemma)
            }
            Outcome::Open(_) => None,
        };

        if let Some(limit) = shared.budget.exhausted() {
            return Err(limit);
        }
        shared.finished.store(false, Relaxed);
        let mut solved =
            work(&mut self.leader, if helper_count == 0 { u64::MAX } else { NODES_ALONE });
        if solved.is_none() && shared.budget.exhausted().is_none() {
            self.helpers.resize_with(helper_count, || Worker::new(shared));
            let results = together(&mut self.leader, &mut self.helpers, |one| work(one, u64::MAX));
            solved = results.into_iter().flatten().next();
        }
        self.helpers.iter().for_each(|helper| helper.prover.journal.flush());
        solved.ok_or_else(|| shared.budget.exhausted().unwrap_or(Limit::Stopped))
    }
}

/// The results of the leader, on this thread, and of the helpers. If the system grants fewer threads,
/// those do the work.
pub(crate) fn together<S: Send, T: Send>(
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

/// Runs a search on a stack with room for a long line of play, if the system grants one.
pub fn on_large_stack<T: Send>(search: impl FnOnce() -> T + Send) -> Result<T, Limit> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        builder.spawn_scoped(scope, search).map(join).map_err(|_| Limit::Memory)
    })
}

/// A thread's result, or its panic again.
fn join<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
