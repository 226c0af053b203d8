//! File formats, and writing a game in one.

use std::fmt;
use std::str::FromStr;

use posgame_conventions::Ask;
use posgame_games::Export;
use posgame_model::Question;

use crate::{Error, Game, Result};

/// A way to write a game down, parsed from its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Format(pub(crate) posgame_games::Format);

impl Format {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> {
        posgame_games::Format::ALL.into_iter().map(Self)
    }

    /// The spelling that is parsed, such as `sets` or `hif`.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// Whether a [`Loader`](crate::Loader) reads it.
    pub fn is_read(self) -> bool {
        self.0.is_read()
    }

    /// Whether [`Game::convert`] writes it.
    pub fn is_written(self) -> bool {
        self.0.is_written()
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        name.parse().map(Self).map_err(Error::of_games)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The answer of [`Game::convert`].
#[derive(Clone, Debug)]
pub struct Converted {
    bytes: Vec<u8>,
    warnings: Vec<String>,
}

impl Converted {
    /// Whether a file with this name and these bytes would be taken for that format.
    pub fn opens_as(&self, name: &str, format: Format) -> bool {
        posgame_games::opens_as(self.bytes(), name, format.0)
    }

    /// The contents of the file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// A note if the format has other names for the vertices or the players.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }
}

impl Game {
    /// The game as a file that opens with the same rules, turns, player to move and
    /// [`question`](Self::question), or an error if the format cannot hold those.
    ///
    /// `sgf` holds the moves in order, and `pg` and `board` the stones. The formats for hypergraphs
    /// hold what is left to play: the free vertices, and the free part of each open set.
    pub fn convert(&self, format: Format) -> Result<Converted> {
        let mut export = Export { graph: self.origin.graph.as_ref(), ..Export::of(&self.position) };
        match self.ask {
            Ask::Value => {}
            Ask::Within(seeker, turns) => {
                export.question = Question { seeker, within: Some(turns) }
            }
            Ask::Shortest | Ask::LeastHeadStart => {
                let option =
                    if self.ask == Ask::Shortest { "shortest" } else { "least-head-start" };
                return Err(Error::input(format!(
                    "no format asks for {}; leave out `--{option}`, and give it when you solve the file",
                    self.question()
                )));
            }
        }
        let is_record = format.0 == posgame_games::Format::Sgf && self.ask == Ask::Value;
        if let Some((start, record)) = self.history.as_deref().filter(|_| is_record) {
            let text = posgame_games::write_sgf(start, record, "", &[]).map_err(Error::of_games)?;
            return Ok(Converted { bytes: text.into_bytes(), warnings: Vec::new() });
        }
        let mut bytes = Vec::new();
        let warnings =
            posgame_games::write(export, format.0, &mut bytes).map_err(Error::of_games)?;
        Ok(Converted { bytes, warnings })
    }
}
