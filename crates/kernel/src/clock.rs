//! The time. A platform that has none, such as a browser's WebAssembly, hands a clock in.

use std::ops::Add;
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

/// Sets the clock for time limits and timings: the time since any fixed moment. It says whether it was in
/// time, which is before anything has read the clock.
///
/// Only `wasm32-unknown-unknown` needs this. Without a clock time stands still there, and no time limit comes.
pub fn set_clock(clock: fn() -> Duration) -> bool {
    CLOCK.set(clock).is_ok()
}

fn system_clock() -> Duration {
    static EPOCH: LazyLock<std::time::Instant> = LazyLock::new(std::time::Instant::now);
    if cfg!(target_os = "unknown") { Duration::ZERO } else { EPOCH.elapsed() }
}

/// A reading of the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(pub(crate) Duration);

impl Instant {
    /// The present.
    pub fn now() -> Self {
        Self(CLOCK.get_or_init(|| system_clock)())
    }

    /// The time since then.
    pub fn elapsed(self) -> Duration {
        Self::now().0.saturating_sub(self.0)
    }

    /// The time until then.
    pub fn left(self) -> Duration {
        self.0.saturating_sub(Self::now().0)
    }
}

/// A sum beyond the clock's range never comes.
impl Add<Duration> for Instant {
    type Output = Self;
    fn add(self, time: Duration) -> Self {
        Self(self.0.saturating_add(time))
    }
}
