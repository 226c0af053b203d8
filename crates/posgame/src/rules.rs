//! Conventions of play and their players.

use std::fmt;
use std::str::FromStr;

use posgame_model as model;

use crate::text::choose;
use crate::{Error, Result};

/// A convention of play, parsed from its name or an alias such as `waiter-client`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules(pub(crate) model::Rules);

impl Rules {
    /// Whether owning a set loses.
    pub fn is_avoidance(&self) -> bool {
        self.0.is_avoidance()
    }

    /// Maker wins by owning a whole winning set; otherwise Breaker wins.
    pub fn maker_breaker() -> Self {
        Self(model::Rules::MakerBreaker)
    }

    /// Every convention of play on winning sets. A chase brings its own rules.
    pub fn all() -> impl Iterator<Item = Self> {
        model::Rules::ALL.into_iter().chain(model::Rules::SCORED).map(Self)
    }

    /// The spelling that is parsed, such as `maker-breaker`.
    pub fn name(&self) -> &'static str {
        self.0.name()
    }

    /// Whether a coin gives each move.
    pub fn has_random_turns(&self) -> bool {
        self.0 == model::Rules::RandomTurn
    }

    /// Whether play ends in a score, and has no winner.
    pub fn is_scored(&self) -> bool {
        self.0.is_scored()
    }

    pub(crate) fn side_named(&self, name: &str) -> Option<model::Player> {
        self.0.player_named(&usual_spelling(name))
    }
}

/// Other names in the literature, for rules and for players.
const ALIASES: [(&str, &str); 8] = [
    ("waiter-client", "picker-chooser"),
    ("client-waiter", "chooser-picker"),
    ("strong", "maker-maker"),
    ("maker-breaker-scoring", "scoring"),
    ("maker-maker-scoring", "strong-scoring"),
    ("misère", "misere"),
    ("waiter", "picker"),
    ("client", "chooser"),
];

fn usual_spelling(name: &str) -> String {
    let name = name.trim().to_lowercase();
    ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, usual)| usual.to_string())
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match model::Rules::from_name(&usual_spelling(name)) {
            Some(rules) => Ok(Self(rules)),
            None => choose("rule set", name, Self::all().map(|rules| (rules.name(), rules))),
        }
    }
}

/// As in a sentence: `Maker-Breaker`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.title())
    }
}

/// One of a game's two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Player {
    name: &'static str,
}

impl Player {
    pub(crate) fn named(name: &'static str) -> Self {
        Self { name }
    }

    /// The spelling on the command line and in JSON, such as `maker`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl AsRef<str> for Player {
    fn as_ref(&self) -> &str {
        self.name
    }
}

/// As in a sentence: `Maker`.
impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&model::capitalised(self.name))
    }
}
