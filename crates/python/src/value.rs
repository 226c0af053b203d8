//! An outcome, as Python gets it.

use posgame::Outcome;

/// The status, the winner, the probability, and the limit.
pub type Result = (&'static str, Option<&'static str>, Option<String>, Option<&'static str>);

pub fn value_of(outcome: &Outcome) -> Result {
    match outcome {
        Outcome::Win(winner) => ("solved", Some(winner.name()), None, None),
        Outcome::Draw => ("solved", Some("draw"), None, None),
        Outcome::NoWinWithinBound => ("no-win-within-bound", None, None, None),
        Outcome::Chance(chance) => ("solved", None, Some(chance.to_string()), None),
        Outcome::Unknown(limit) => ("unknown", None, None, Some(limit.name())),
        _ => ("unknown", None, None, None),
    }
}
