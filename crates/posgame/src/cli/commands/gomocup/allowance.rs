//! The time and the memory that a manager allows, and what a move may take of them.

use std::time::Duration;

use crate::Solver;

/// For a manager that sets no limit.
const USUAL_TURN: Duration = Duration::from_secs(5);
/// A move takes one part in so many of the match's time that is left.
const MOVES_AHEAD: u32 = 20;
/// Kept back for the pipes, and for a search to notice its limit and end.
const SLACK: Duration = Duration::from_millis(40);
/// The program takes this much besides its tables, on the largest board.
const OWN_BYTES: u64 = 32 << 20;
const LEAST_BYTES: u64 = 1 << 20;

pub struct Allowance {
    turn: Duration,
    /// The whole match's time, and what is left of it.
    whole: Option<Duration>,
    left: Option<Duration>,
    memory: Option<u64>,
    /// What the brain holds from move to move.
    held: u64,
    threads: usize,
}

impl Allowance {
    pub fn new(threads: usize, held: u64) -> Self {
        Self { turn: USUAL_TURN, whole: None, left: None, memory: None, held, threads }
    }

    /// Takes in a line `INFO`. The protocol has no answer to one, so what is not understood is ignored.
    pub fn hear(&mut self, key: &str, value: &str) {
        let Ok(number) = value.parse::<i64>().map(|number| number.max(0) as u64) else { return };
        let time = Duration::from_millis(number);
        match key {
            "timeout_turn" => self.turn = time,
            "timeout_match" => {
                self.whole = Some(time).filter(|_| number > 0);
                self.restart();
            }
            "time_left" => self.left = Some(time),
            "max_memory" => self.memory = Some(number).filter(|&bytes| bytes > 0),
            "thread_num" => self.threads = number.clamp(1, 1024) as usize,
            _ => {}
        }
    }

    pub fn restart(&mut self) {
        self.left = self.whole;
    }

    pub fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time));
    }

    /// A solver for one move, of which so much time has gone.
    pub fn solver(&self, spent: Duration) -> Solver {
        let share = self.left.map_or(self.turn, |left| self.turn.min(left / MOVES_AHEAD));
        let solver = Solver::new()
            .threads(self.threads)
            .time_limit((share / 8 * 7).saturating_sub(SLACK + spent));
        // The tables of the last move may still be on their way out.
        let half = |bytes: u64| (bytes.saturating_sub(OWN_BYTES + self.held) / 2).max(LEAST_BYTES);
        self.memory.map(half).into_iter().fold(solver, Solver::memory)
    }
}
