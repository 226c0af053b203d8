//! What the caller lets a check use, and the tally of it. No verdict depends on the tally.

use std::cell::Cell;

use crate::{CheckErrorKind, Result};

#[derive(Clone, Copy)]
pub struct CheckLimits<'a> {
    /// The most memory for the game, the lemmas and the buffers. The default is 4 GiB.
    pub memory_bytes: u64,
    /// Called every few milliseconds; once it returns true, the check is stopped.
    pub stop: Option<&'a dyn Fn() -> bool>,
}

impl Default for CheckLimits<'_> {
    fn default() -> Self {
        Self { memory_bytes: 4 << 30, stop: None }
    }
}

const WORK_BETWEEN_POLLS: usize = 1 << 20;

pub struct Budget<'a> {
    limits: CheckLimits<'a>,
    pub reserved: Cell<u64>,
    /// Of the input, before it is unpacked.
    pub bytes_read: Cell<u64>,
    work: Cell<usize>,
}

impl<'a> Budget<'a> {
    pub fn new(limits: CheckLimits<'a>) -> Self {
        Self { limits, reserved: 0.into(), bytes_read: 0.into(), work: 0.into() }
    }

    /// A tally for a caller who watches it.
    pub fn unlimited() -> Self {
        Self::new(CheckLimits { memory_bytes: u64::MAX, stop: None })
    }

    /// Books memory that is about to be allocated, with room for vectors and tables to double.
    pub fn reserve(&self, count: usize, bytes_each: usize) -> Result<()> {
        let bytes = (count as u64).saturating_mul(bytes_each as u64);
        self.reserved.update(|reserved| reserved.saturating_add(bytes));
        let limit = self.limits.memory_bytes;
        if self.reserved.get() > limit {
            let cause = format!("the check needs more than the memory limit of {limit} bytes");
            return Err(CheckErrorKind::OutOfMemory.because(cause));
        }
        Ok(())
    }

    pub fn release(&self, bytes: usize) {
        self.reserved.update(|reserved| reserved.saturating_sub(bytes as u64));
    }

    /// Runs a part of the check that keeps nothing, and gives back what it has booked.
    pub fn briefly<T>(&self, part: impl FnOnce() -> T) -> T {
        let (before, result) = (self.reserved.get(), part());
        self.reserved.set(before);
        result
    }

    /// Notes roughly how much work is being done, and now and then asks whether to stop.
    #[inline]
    pub fn spend(&self, work: usize) -> Result<()> {
        self.work.update(|done| done.saturating_add(work));
        if self.work.get() >= WORK_BETWEEN_POLLS {
            self.work.set(0);
            if self.limits.stop.is_some_and(|stop| stop()) {
                return Err(CheckErrorKind::Stopped.because("stopped before the end"));
            }
        }
        Ok(())
    }
}
