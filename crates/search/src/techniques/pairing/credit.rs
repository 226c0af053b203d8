//! Where a look for a pairing is worth its time. That differs from game to game, so it is learnt on the way.

/// A failed look costs so many visits without one, and a good one pays for this many failures.
const FAILURE: i32 = 32;
const FAILURES_PER_SUCCESS: i32 = 4;
const MOST_CREDIT: i32 = 16 * FAILURE;

/// The credit of one kind of position.
#[derive(Clone, Copy)]
pub(crate) struct Credit(i32);

impl Credit {
    pub const FULL: Self = Self(MOST_CREDIT);

    /// Counts a visit, and says whether to look.
    pub fn allows_look(&mut self) -> bool {
        self.0 += i32::from(self.0 < MOST_CREDIT);
        self.0 > 0
    }

    /// Counts a look. A success pays for `worth` times the usual number of failures.
    pub fn note(&mut self, is_success: bool, worth: i32) {
        let gain = worth * FAILURES_PER_SUCCESS * FAILURE;
        self.0 = if is_success {
            (self.0 + gain).min(MOST_CREDIT.max(2 * gain))
        } else {
            self.0 - FAILURE
        };
    }
}
