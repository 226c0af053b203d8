//! What the caller lets a check use, and the tally of it.

use std::cell::Cell;

use crate::error::{CheckError, CheckErrorKind, Result};

/// The resources that a check may use.
#[derive(Clone, Copy)]
pub struct CheckLimits<'a> {
    /// The most memory for the game, the lemmas and the buffers, in bytes. The default is 4 GiB.
    pub memory_bytes: u64,
    /// Called every few milliseconds; once it returns true, the check ends as
    /// [`Stopped`](CheckErrorKind::Stopped). It may read a clock, or a flag set by another thread.
    pub stop: Option<&'a dyn Fn() -> bool>,
}

impl Default for CheckLimits<'_> {
    fn default() -> Self {
        Self { memory_bytes: 4 << 30, stop: None }
    }
}

/// Elementary operations between two calls of the caller's `stop`.
const WORK_BETWEEN_POLLS: usize = 1 << 20;

/// Counts memory and work against [`CheckLimits`].
pub(crate) struct Budget<'a> {
    limits: CheckLimits<'a>,
    reserved: Cell<u64>,
    work: Cell<usize>,
}

impl<'a> Budget<'a> {
    pub fn new(limits: CheckLimits<'a>) -> Self {
        Self { limits, reserved: Cell::new(0), work: Cell::new(0) }
    }

    /// A tally for a caller who watches it.
    pub fn unlimited() -> Self {
        Self::new(CheckLimits { memory_bytes: u64::MAX, stop: None })
    }

    /// The bytes that are booked.
    pub fn reserved(&self) -> usize {
        self.reserved.get().try_into().unwrap_or(usize::MAX)
    }

    /// Gives back memory that was booked.
    pub fn release(&self, bytes: usize) {
        self.reserved.set(self.reserved.get().saturating_sub(bytes as u64));
    }

    /// Runs a part of the check that keeps nothing, and gives back what it has booked.
    pub fn briefly<T>(&self, part: impl FnOnce() -> T) -> T {
        let before = self.reserved.get();
        let result = part();
        self.reserved.set(before);
        result
    }

    /// Fails unless there is room for something short-lived.
    pub fn require_room(&self, count: usize, bytes_each: usize) -> Result<()> {
        let before = self.reserved.get();
        self.reserve(count, bytes_each).map(|()| self.reserved.set(before))
    }

    /// Books memory that is about to be allocated.
    pub fn reserve(&self, count: usize, bytes_each: usize) -> Result<()> {
        let bytes = (count as u64).saturating_mul(bytes_each as u64);
        self.reserved.set(self.reserved.get().saturating_add(bytes));
        let limit = self.limits.memory_bytes;
        if self.reserved.get() > limit {
            let cause = format!("the check needs more than the memory limit of {limit} bytes");
            return Err(CheckError::new(CheckErrorKind::OutOfMemory, cause));
        }
        Ok(())
    }

    /// Notes roughly how much work is being done, so as to [`poll`](Self::poll) often enough.
    #[inline]
    pub fn spend(&self, work: usize) -> Result<()> {
        self.work.set(self.work.get().saturating_add(work));
        if self.work.get() < WORK_BETWEEN_POLLS { Ok(()) } else { self.poll() }
    }

    /// Fails if the caller wants the check to stop.
    pub fn poll(&self) -> Result<()> {
        self.work.set(0);
        if self.limits.stop.is_some_and(|stop| stop()) {
            return Err(CheckError::new(CheckErrorKind::Stopped, "stopped before the end"));
        }
        Ok(())
    }
}
