//! One game of a sweep, and its result.

use serde_json::{Value, json};

use crate::json::merged;
use crate::{AnyGame, Limit, Outcome, json};

/// The result for one game. It is held as the keys of `posgame solve --json`, which is how it is stored too.
#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub(super) keys: Value,
}

impl Cell {
    /// With no result yet. `head` has the game's name and the values of its ranges.
    pub(super) fn open(head: Value, game: Option<&AnyGame>) -> Self {
        let (finite, rules, mover) = match game {
            Some(AnyGame::Finite(game)) => (Some(game), Some(game.rules()), Some(game.to_move())),
            Some(AnyGame::Infinite(game)) => (None, Some(game.rules()), Some(game.to_move())),
            None => (None, None, None),
        };
        let about = json!({ "rules": rules.map(|rules| rules.name()), "to_move": mover.map(|mover| mover.name()), "status": "unknown", "limit": null, "peak_memory": null });
        let blank = json::outcome_keys(finite, &Outcome::Unknown(Limit::Stopped));
        Self { keys: [about, json::bound_keys(finite), blank].into_iter().fold(head, merged) }
    }

    pub(super) fn with(self, keys: Value) -> Self {
        Self { keys: merged(self.keys, keys) }
    }

    /// The game, as its template spells it.
    pub fn game(&self) -> &str {
        self.keys["game"].as_str().unwrap_or_default()
    }

    /// `solved`, `no-win-within-bound`, `unknown`, `error`, or `skipped` after a change of winner.
    pub fn status(&self) -> &str {
        self.keys["status"].as_str().unwrap_or("unknown")
    }

    /// Whether its question is answered.
    pub fn is_settled(&self) -> bool {
        matches!(self.status(), "solved" | "no-win-within-bound")
    }

    /// A player's name, or `draw`. It may be known although a length is not.
    pub fn winner(&self) -> Option<&str> {
        self.keys["winner"].as_str()
    }

    /// The length, the score, the least head start or the chance, whichever was asked for and found.
    pub fn number(&self) -> Option<f64> {
        let chance = self.keys["probability"]
            .as_str()
            .map(|fraction| crate::Probability(fraction.into()).to_f64());
        let blocks = self.keys["head_start"]
            .as_array()
            .map(|blocks| blocks.len() as f64)
            .filter(|_| self.asks_head_start());
        self.keys["length"].as_f64().or(self.keys["score"].as_f64()).or(chance).or(blocks)
    }

    pub(super) fn asks_head_start(&self) -> bool {
        self.keys["least_head_start"] == true
    }

    /// Why its game could not be loaded or solved.
    pub fn error(&self) -> Option<&str> {
        self.keys["error"].as_str()
    }

    /// The cell from which its result follows, if it was not solved itself.
    pub fn inferred_from(&self) -> Option<&str> {
        self.keys["inferred_from"].as_str()
    }

    /// What was doubtful about its input.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.keys["warnings"].as_array().into_iter().flatten().filter_map(Value::as_str)
    }

    /// One JSON object, with the keys of `posgame solve --json` and one for each range.
    pub fn to_json(&self) -> String {
        self.keys.to_string()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn keys(&self) -> &Value {
        &self.keys
    }

    /// What changes when the winner does: a winner, or that there is no win in time. `None` if that is unknown.
    pub(super) fn verdict(&self) -> Option<&str> {
        self.winner().or((self.status() == "no-win-within-bound").then_some("no win"))
    }

    /// As a table shows it. `implied` is a winner who need not be named beside a number.
    pub(super) fn text(&self, implied: Option<&str>) -> String {
        let end = |key: &str| self.keys[key].as_i64().map(|end| end.to_string());
        let number = match (self.keys["probability"].as_str(), end("at_least"), end("at_most")) {
            (Some(fraction), ..) => Some(fraction.to_owned()),
            (None, None, None) => self.number().map(|number| number.to_string()),
            (None, least, most) => {
                Some(format!("? ({}..{})", least.unwrap_or_default(), most.unwrap_or_default()))
            }
        };
        let link = if self.asks_head_start() { "with" } else { "in" };
        let text = match (self.verdict(), number) {
            (Some(winner), Some(number)) if Some(winner) != implied => {
                format!("{winner} {link} {number}")
            }
            (_, Some(number)) => number,
            (Some(verdict), None) => verdict.into(),
            (None, None) => self.status().into(),
        };
        text + if self.inferred_from().is_some() { "*" } else { "" }
    }
}
