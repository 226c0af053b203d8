//! One cell's game, from the text of its spec and its options.

use std::str::FromStr;

use crate::arrangement::{Arrangement, parse_owned};
use crate::text::{choose, parse_bias};
use crate::{AnyGame, Error, Loader, Result};

/// The options that take a value, and those that take none.
pub(super) const OPTIONS: [&str; 11] = [
    "rules",
    "bias",
    "opening",
    "tokens",
    "order",
    "owned",
    "head-start",
    "moves",
    "within",
    "for",
    "first",
];
pub(super) const SWITCHES: [&str; 5] =
    ["monotone", "gravity", "shortest", "least-head-start", "unbounded"];
/// What `--first both` ranges over. No player has such a name.
pub(super) const STARTERS: [&str; 2] = ["#1", "#2"];

#[derive(Clone, Debug)]
pub(super) struct Recipe {
    pub game: String,
    pub options: Vec<(&'static str, String)>,
}

pub(super) fn option_named(name: &str) -> Result<&'static str> {
    let name = name.trim_start_matches('-').replace('_', "-");
    choose("option", &name, OPTIONS.into_iter().chain(SWITCHES).map(|name| (name, name)))
}

fn number<T: FromStr>(text: &str) -> Result<T> {
    text.trim().parse().map_err(|_| Error::input(format!("expected a whole number, not `{text}`")))
}

/// Sets one option.
pub(super) fn set(
    name: &str,
    value: &str,
    loader: Loader,
    asked: &mut Arrangement,
) -> Result<Loader> {
    let mut apply = || {
        match name {
            "rules" => return Ok(loader.clone().rules(value.parse()?)),
            "bias" => {
                return parse_bias(value)
                    .map(|(lead, other)| loader.clone().bias(lead, other))
                    .map_err(Error::input);
            }
            "opening" => {
                return Ok(loader
                    .clone()
                    .opening(value.split(',').map(number).collect::<Result<Vec<_>>>()?));
            }
            "tokens" => return Ok(loader.clone().tokens(number(value)?)),
            "order" => return Ok(loader.clone().order_file(value)),
            "monotone" => return Ok(loader.clone().monotone(true)),
            "gravity" => return Ok(loader.clone().gravity()),
            "owned" => asked.owned.push(parse_owned(value).map_err(Error::input)?),
            "first" => asked.first = Some(value.into()),
            "head-start" => asked.head_start = Some(number(value)?),
            "moves" => asked.moves.push(value.into()),
            "within" => asked.within = Some(number(value)?),
            "for" => asked.seeker = Some(value.into()),
            "shortest" => asked.shortest = true,
            "least-head-start" => asked.least_head_start = true,
            "unbounded" => asked.unbounded = true,
            _ => unreachable!("every option is known"),
        }
        Ok(loader.clone())
    };
    apply().map_err(|cause: Error| cause.within(format_args!("--{name}")))
}

impl Recipe {
    /// The game, and who is told to start it.
    pub fn load(&self, loader: &Loader) -> Result<(AnyGame, Option<String>)> {
        let mut asked = Arrangement::default();
        let loader = (self.options.iter()).try_fold(loader.clone(), |loader, (name, value)| {
            set(name, value, loader, &mut asked)
        })?;
        let mut game = loader.load_any(&self.game)?;
        if let Some(side) =
            STARTERS.iter().position(|starter| asked.first.as_deref() == Some(starter))
        {
            asked.first = Some(game.players()[side].name().into());
        }
        match &mut game {
            AnyGame::Finite(game) => asked.apply(game)?,
            AnyGame::Infinite(game) => asked.apply_infinite(game)?,
        }
        Ok((game, asked.first))
    }
}
