//! A share of wins, with its interval.

use std::fmt;

use serde_json::{Value, json};

use crate::Tally;

/// The lead's share of some games.
pub struct Rate {
    pub games: u64,
    pub share: f64,
    pub interval: [f64; 2],
}

impl Rate {
    pub fn new(tally: &Tally) -> Self {
        Self { games: tally.games(), share: tally.rate(), interval: tally.interval() }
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
