//! How another thread follows a search, and stops or pauses it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use crate::clock::Instant;

/// Lets another thread follow a search and stop it.
#[derive(Debug, Default)]
pub struct Monitor {
    stopped: AtomicBool,
    nodes: AtomicU64,
    appeals: AtomicU64,
}

impl Monitor {
    /// Asks the search to end soon.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Whether [`stop`](Self::stop) has been called.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// The nodes searched so far, by all searches under this monitor.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Notes that a result rests on the method for rank 3, which has no certificates. Such a result may
    /// be that of a part or a relaxation, deep inside another method.
    pub fn note_appeal(&self) {
        self.appeals.fetch_add(1, Relaxed);
    }

    /// How often that has happened under this monitor.
    pub fn appeals(&self) -> u64 {
        self.appeals.load(Relaxed)
    }

    pub(crate) fn add_nodes(&self, count: u64) {
        self.nodes.fetch_add(count, Relaxed);
    }
}

/// A time at which searches return [`Limit::Stopped`](crate::Limit::Stopped), with their tables intact.
#[derive(Debug, Default)]
pub struct Pause {
    /// In microseconds of the clock, or 0 for never.
    at: AtomicU64,
}

impl Pause {
    /// Sets it, or with `None` lifts it.
    pub fn after(&self, time: Option<Duration>) {
        self.at(time.map(|time| Instant::now() + time));
    }

    pub(crate) fn at(&self, time: Option<Instant>) {
        let micros = |time: Instant| u64::try_from(time.0.as_micros()).unwrap_or(u64::MAX).max(1);
        self.at.store(time.map_or(0, micros), Relaxed);
    }

    pub(crate) fn has_come(&self) -> bool {
        let at = self.at.load(Relaxed);
        at != 0 && Instant::now().0.as_micros() >= at.into()
    }
}
