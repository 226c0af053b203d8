//! What the JSON of the command, of a sweep and of the page share.

use serde_json::{Value, json};

use crate::{Estimate, Game, Outcome, Question, Solution};

/// One object with the keys of two; the second wins where they share one.
pub fn merged(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

/// The keys `status` and `winner`, and `probability` or `score` where the rules have one.
pub fn outcome_keys(game: Option<&Game>, outcome: &Outcome) -> Value {
    let (status, winner, number) = match outcome {
        Outcome::Win(player) => ("solved", Some(player.name()), Value::Null),
        Outcome::Draw => ("solved", Some("draw"), Value::Null),
        Outcome::NoWinWithinBound => ("no-win-within-bound", None, Value::Null),
        Outcome::Chance(probability) => ("solved", None, probability.to_string().into()),
        Outcome::Score(score) => ("solved", None, (*score).into()),
        _ => ("unknown", None, Value::Null),
    };
    let mut keys = json!({ "status": status, "winner": winner });
    match game.map(Game::rules) {
        Some(rules) if rules.has_random_turns() => keys["probability"] = number,
        Some(rules) if rules.is_scored() => keys["score"] = number,
        _ => {}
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

/// The keys from `status` on that `solve` has, but for those of the process and of its files.
pub fn solution_keys(game: &Game, solution: &Solution) -> Value {
    let mut keys = outcome_keys(Some(game), &solution.outcome());
    if game.question() == Question::Shortest {
        keys["length"] = solution.length().into();
    }
    if let Some(bounds) = solution.bounds() {
        let winner = bounds.winner.map(|winner| winner.name());
        keys = merged(
            keys,
            json!({ "winner": winner, "at_least": bounds.at_least, "at_most": bounds.at_most }),
        );
    }
    let costs = json!({
        "move": solution.best_turn(),
        "method": solution.method(),
        "nodes": solution.nodes(),
        "seconds": solution.elapsed().as_secs_f64(),
    });
    keys = merged(keys, costs);
    if let Some(basis) = solution.uncertified() {
        keys["uncertified"] = basis.into();
    }
    if game.head_start().is_some() || game.question() == Question::LeastHeadStart {
        keys["head_start"] = json!(solution.head_start());
    }
    if let Some(Estimate { probability, interval, samples, seed, likely_move }) =
        solution.estimate()
    {
        keys["estimate"] = json!({ "probability": probability, "interval": interval, "samples": samples, "seed": seed, "move": likely_move });
    }
    keys
}
