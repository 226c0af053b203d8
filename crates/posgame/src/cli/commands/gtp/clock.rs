//! A player's clock as GTP has it: a main time, then periods of so many stones each.

use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub struct Clock {
    main: Duration,
    period: (Duration, u32),
    /// The time, and the stones that are due in it, which are 0 in the main time. `None` if there is no limit.
    left: Option<(Duration, u32)>,
}

impl Clock {
    pub fn new(main: Duration, period: Duration, stones: u32) -> Self {
        let mut clock = Self { main, period: (period, stones), left: None };
        clock.restart();
        clock
    }

    /// A period with no stones is GTP's way to say that there is no limit.
    pub fn restart(&mut self) {
        let (period, stones) = self.period;
        self.left = None;
        let is_limited = if period.is_zero() { !self.main.is_zero() } else { stones > 0 };
        if is_limited {
            self.set(self.main, 0);
        }
    }

    pub fn set(&mut self, time: Duration, stones: u32) {
        let is_main_time_over = time.is_zero() && stones == 0;
        self.left = Some(if is_main_time_over { self.period } else { (time, stones) });
    }

    /// How long to think, with at most so many `moves` to come. Half is kept in hand.
    pub fn share(&self, moves: u32) -> Option<Duration> {
        let (time, stones) = self.left?;
        Some(time / if stones > 0 { stones } else { moves.max(1) } / 2)
    }

    pub fn spend(&mut self, spent: Duration) {
        match self.left {
            Some((_, 1)) => self.left = Some(self.period),
            Some((time, stones)) => self.set(time.saturating_sub(spent), stones.saturating_sub(1)),
            None => {}
        }
    }
}
