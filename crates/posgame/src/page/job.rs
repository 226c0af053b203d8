//! The limits of one request.

use std::time::Duration;

use posgame_kernel::Instant;
use serde_json::Value;

use crate::{Control, Solver};

pub struct Job<'a> {
    pub control: &'a Control,
    /// Hands the page a part of the answer.
    pub send: &'a dyn Fn(&Value),
    solver: &'a Solver,
    start: Instant,
}

impl<'a> Job<'a> {
    pub fn new(solver: &'a Solver, send: &'a dyn Fn(&Value)) -> Self {
        Self { control: &solver.control, send, solver, start: Instant::now() }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.solver.time_limit.map(|limit| limit.saturating_sub(self.start.elapsed()))
    }

    pub fn memory(&self) -> u64 {
        self.solver.memory_limit()
    }

    /// A solver with what is left of the limits.
    pub fn solver(&self) -> Solver {
        self.solver.remaining(self.start)
    }
}
