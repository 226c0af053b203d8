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
pub(crate) const STACK_BYTES: usize = 16 << 20;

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
            solved = thread::scope(|scope| {
                // If the system grants fewer threads, those do the work.
                let started: Vec<_> = (self.helpers.iter_mut())
                    .map_while(|helper| {
                        let builder = thread::Builder::new().stack_size(STACK_BYTES);
                        builder.spawn_scoped(scope, move || work(helper, u64::MAX)).ok()
                    })
                    .collect();
                let own = work(&mut self.leader, u64::MAX);
                started.into_iter().map(join).fold(own, Option::or)
            });
        }
        self.helpers.iter().for_each(|helper| helper.prover.journal.flush());
        solved.ok_or_else(|| shared.budget.exhausted().unwrap_or(Limit::Stopped))
    }
}

/// A thread's result, or its panic again.
pub(crate) fn join<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
