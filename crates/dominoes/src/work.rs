//! Shares work among threads, and memory among its parts.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use posgame_kernel::threads::each_task;
use posgame_kernel::{Budget, Limit};

/// The memory that is left.
pub(crate) struct Room(AtomicUsize);

impl Room {
    pub fn new(budget: &Budget) -> Self {
        Self(AtomicUsize::new(budget.settings.memory))
    }

    pub fn take(&self, bytes: usize) -> Result<(), Limit> {
        let taken = self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(bytes));
        taken.map(drop).map_err(|_| Limit::Memory)
    }
}

/// [`each_task`] over runs of `0..count`, for items that are too small to be tasks.
pub(crate) fn each_run<T: Send>(
    count: usize,
    budget: &Budget,
    task: impl Fn(std::ops::Range<usize>) -> Result<T, Limit> + Sync,
) -> Result<Vec<T>, Limit> {
    const RUN: usize = 1024;
    each_task(count.div_ceil(RUN), budget, |run| task(run * RUN..count.min((run + 1) * RUN)))
}
