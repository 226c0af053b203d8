//! Whether a look at the relaxation is worth its time.

/// A failed look at the relaxation costs so many visits without one, and a win of Breaker's pays for this
/// many failures. At most so many can be saved up.
const FAILURE: i64 = 64;
const FAILURES_PER_SUCCESS: i64 = 64;
const MOST_FAILURES: i64 = 1000;

/// Where Maker wins with ease, the relaxation ends no line and only takes time. That is learnt on the way.
pub(super) struct Credit(i64);

impl Credit {
    pub const FULL: Self = Self(MOST_FAILURES * FAILURE);

    /// Counts a visit, and says whether to look.
    pub fn allows_look(&mut self) -> bool {
        self.0 += 1;
        self.0 > 0
    }

    pub(super) fn note(&mut self, is_success: bool) {
        let gain = if is_success { FAILURES_PER_SUCCESS * FAILURE } else { -FAILURE };
        self.0 = (self.0 + gain).min(Self::FULL.0);
    }
}
