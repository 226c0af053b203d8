//! The rule set or criterion that a census compares its results with.

use posgame_conventions::Ask;
use posgame_model::{self as model, Ending, Player as Side, Turns};

use crate::text::choose;
use crate::{Error, Game, Outcome, Result, Rules, Solver};

/// The criteria that can say whether a set is forced.
const CRITERIA: [&str; 10] = [
    "erdos-selfridge",
    "erdos-selfridge-degree",
    "erdos-selfridge-biased",
    "erdos-selfridge-avoider",
    "erdos-selfridge-chooser",
    "erdos-selfridge-painter",
    "beck",
    "hall",
    "hales-jewett",
    "pairing",
];

/// What the results are compared with.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rival {
    Rules(model::Rules),
    Criterion(&'static str),
}

impl Rival {
    pub fn named(name: &str) -> Result<Self> {
        match name.parse() {
            Ok(Rules(model::Rules::Recycled)) => Err(Error::input(
                "make recycled the census's own rules, and compare with the other",
            )),
            Ok(Rules(rules))
                if rules != model::Rules::RandomTurn
                    && rules.tile().is_none()
                    && !rules.is_scored() =>
            {
                Ok(Self::Rules(rules))
            }
            _ => {
                let has_winner = |rules: &model::Rules| {
                    !matches!(rules, model::Rules::Recycled | model::Rules::RandomTurn)
                };
                let rules = model::Rules::ALL
                    .into_iter()
                    .filter(has_winner)
                    .map(|rules| (rules.name(), Self::Rules(rules)));
                choose(
                    "rule set or criterion to compare with",
                    name,
                    rules.chain(CRITERIA.map(|name| (name, Self::Criterion(name)))),
                )
            }
        }
    }
}

/// Whether a result says that some set gets completed.
pub(super) fn forces_set(outcome: &Outcome, rules: model::Rules, other: &str) -> Option<bool> {
    match outcome {
        Outcome::Win(winner) => Some(
            Ending::Win(Side::BOTH[usize::from(winner.name() == other)])
                != rules.ending_without_set(),
        ),
        Outcome::Draw | Outcome::Pairable(true) => Some(false),
        _ => None,
    }
}

/// The rival's result, and whether that forces a set. `None` if it says nothing of this start.
pub(super) fn consult(
    rival: Rival,
    game: &Game,
    solver: &Solver,
    solve: impl Fn(&Game) -> Result<Outcome>,
) -> Result<Option<(Outcome, Option<bool>)>> {
    let starter = game.position.rules().picker().map_or(game.position.to_move(), |_| Side::Lead);
    let (outcome, rules, other) = match rival {
        Rival::Rules(rules) if rules.picker().is_some() && starter != Side::Lead => {
            return Ok(None);
        }
        Rival::Rules(rules) => {
            let (mut game, Turns { bias, opening, .. }) =
                (game.clone(), game.position.turns().clone());
            game.ask = Ask::Value;
            game.position.set_rules(rules);
            game.position.set_to_move(starter);
            game.position.set_turns(if rules.takes_bias() {
                Turns { bias, opening, ..Turns::default() }
            } else {
                Turns::default()
            });
            (Some(solve(&game)?), rules, game.players()[1].name())
        }
        Rival::Criterion(name) => {
            let (argument, limit) = if name == "pairing" {
                solver.find_pairing(game).map(|found| (Some(found.clone()), found.limit))?
            } else {
                let explanation = solver.explain_quickly(&game.listed()?)?;
                (
                    explanation.criteria().iter().find(|found| found.name() == name).cloned(),
                    explanation.limit(),
                )
            };
            let Some(argument) = argument.filter(|_| limit.is_none()) else {
                return Ok(limit.map(|limit| (Outcome::Unknown(limit), None)));
            };
            (argument.outcome(), argument.inner.rules, argument.inner.players[1])
        }
    };
    Ok(outcome.map(|outcome| {
        let forces = forces_set(&outcome, rules, other);
        (outcome, forces)
    }))
}
