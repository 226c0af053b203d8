//! An outcome, in words and in JSON.

use crate::{Estimate, Game, Limit, Outcome, Probability, Question, printable};
use serde_json::{Value, json};

use crate::cli::answer::merged;
use crate::cli::units;

/// Longer fractions are shortened in text; JSON has them whole.
const LONGEST_FRACTION: usize = 120;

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

/// The limit that left an outcome unknown.
pub fn limit_of(outcome: &Outcome) -> Option<Limit> {
    if let Outcome::Unknown(limit) = outcome { Some(*limit) } else { None }
}

/// "Maker wins within 4 turns", with a capital only if it starts with a name.
pub fn words(game: &Game, outcome: &Outcome, length: Option<u32>) -> String {
    match (outcome, game.question(), length) {
        (Outcome::Win(player), _, Some(length)) => {
            format!("{player} wins in {} and no fewer", units::turns(length))
        }
        (Outcome::Win(player), Question::Within(_, turns), _) => {
            format!("{player} wins within {}", units::turns(turns))
        }
        (Outcome::Win(player), ..) => format!("{player} wins"),
        (Outcome::NoWinWithinBound, Question::Within(player, turns), _) => {
            format!("{player} cannot force a win within {}", units::turns(turns))
        }
        (Outcome::Draw, ..) => "it is a draw".to_owned(),
        (Outcome::Chance(probability), ..) => {
            format!("{} wins with probability {}", game.players()[0], chance(probability))
        }
        _ => "unknown".to_owned(),
    }
}

/// A fraction, with its decimals.
pub fn chance(probability: &Probability) -> String {
    let (exact, rounded) = (probability.to_string(), rounded(probability.to_f64()));
    match exact.len() {
        1 => exact,
        ..=LONGEST_FRACTION => format!("{exact} (about {rounded})"),
        _ => format!("about {rounded} (--json gives the exact fraction)"),
    }
}

fn rounded(chance: f64) -> String {
    if chance > 0.0 && chance < 1e-3 { format!("{chance:.2e}") } else { format!("{chance:.4}") }
}

/// An estimate as a sentence, which says that it is one.
pub fn estimate_words(game: &Game, estimate: &Estimate) -> String {
    let [low, high] = estimate.interval.map(rounded);
    let advice = (estimate.likely_move.as_ref())
        .map(|name| format!(" The best move is probably {}.", moves(game, [name])));
    format!(
        "An estimate, which proves nothing: {} wins with probability about {} (95% interval {low} \
         to {high}; {} samples, seed {}).{}",
        game.players()[0],
        rounded(estimate.probability),
        units::count(estimate.samples),
        estimate.seed,
        advice.unwrap_or_default()
    )
}

/// The same under the key `estimate`.
pub fn estimate_keys(estimate: &Estimate) -> Value {
    json!({ "estimate": {
        "probability": estimate.probability,
        "interval": estimate.interval,
        "samples": estimate.samples,
        "seed": estimate.seed,
        "move": estimate.likely_move,
    } })
}

/// Moves as they are printed, and can be typed back.
pub fn moves(game: &Game, names: impl IntoIterator<Item: AsRef<str>>) -> String {
    printable(&game.join_moves(names))
}

/// The same words, at the start of a sentence.
pub fn capitalised(mut words: String) -> String {
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}
