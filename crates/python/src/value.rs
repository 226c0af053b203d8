//! An outcome, as Python gets it.

use posgame::Outcome;

/// The status, the winner, the probability, the limit, and the score.
pub type Result =
    (&'static str, Option<&'static str>, Option<String>, Option<&'static str>, Option<i32>);

pub const UNKNOWN: Result = ("unknown", None, None, None, None);

pub fn value_of(outcome: &Outcome) -> Result {
    match outcome {
        Outcome::Win(winner) => ("solved", Some(winner.name()), None, None, None),
        Outcome::Draw => ("solved", Some("draw"), None, None, None),
        Outcome::NoWinWithinBound => ("no-win-within-bound", None, None, None, None),
        Outcome::Chance(chance) => ("solved", None, Some(chance.to_string()), None, None),
        Outcome::Score(score) => ("solved", None, None, None, Some(*score)),
        Outcome::Unknown(limit) => ("unknown", None, None, Some(limit.name()), None),
        _ => UNKNOWN,
    }
}
