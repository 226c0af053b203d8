//! An outcome, in words and in JSON.

use serde_json::{Value, json};

use crate::json::merged;
use crate::{Estimate, Game, Outcome, Question};

/// The keys `status` and `winner`, and `probability` under random turns.
pub fn keys(game: Option<&Game>, outcome: &Outcome) -> Value {
    let (status, winner, probability) = match outcome {
        Outcome::Win(player) => ("solved", Some(player.name()), None),
        Outcome::Draw => ("solved", Some("draw"), None),
        Outcome::NoWinWithinBound => ("no-win-within-bound", None, None),
        Outcome::Chance(probability) => ("solved", None, Some(probability.to_string())),
        _ => ("unknown", None, None),
    };
    let keys = json!({ "status": status, "winner": winner });
    if game.is_some_and(|game| game.rules().has_random_turns()) {
        return merged(keys, json!({ "probability": probability }));
    }
    keys
}

/// The keys `within` and `for`, if the game's question has a bound.
pub fn bound_keys(game: Option<&Game>) -> Value {
    match game.map(Game::question) {
        Some(Question::Within(player, turns)) => json!({ "within": turns, "for": player.name() }),
        _ => json!({}),
    }
}

/// An estimate, under the key `estimate`.
pub fn estimate_keys(estimate: &Estimate) -> Value {
    json!({ "estimate": {
        "probability": estimate.probability,
        "interval": estimate.interval,
        "samples": estimate.samples,
        "seed": estimate.seed,
        "move": estimate.likely_move,
    } })
}
