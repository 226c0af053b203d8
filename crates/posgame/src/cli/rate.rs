//! A share of wins, with its interval.

use std::fmt;

use posgame_conventions::wilson_interval;
use serde_json::{Value, json};

/// The lead's share of some games.
pub struct Rate {
    pub games: u64,
    pub share: f64,
    /// Wilson's, at 95%. A game that could not be judged counts against each end.
    pub interval: [f64; 2],
}

impl Rate {
    pub fn new(wins: [u64; 2], draws: u64, undecided: u64) -> Self {
        let games = wins[0] + wins[1] + draws + undecided;
        let share = |wins: u64| wins as f64 / games.max(1) as f64;
        let end = |wins, end: usize| {
            if games == 0 { end as f64 } else { wilson_interval(share(wins), games as f64)[end] }
        };
        Self {
            games,
            share: share(wins[0]),
            interval: [end(wins[0], 0), end(wins[0] + undecided, 1)],
        }
    }

    pub fn keys(&self) -> Value {
        json!({ "games": self.games, "rate": (self.games > 0).then_some(self.share), "interval": self.interval })
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = self.interval;
        write!(f, "{:.3} (95% interval {low:.3} to {high:.3})", self.share)
    }
}
