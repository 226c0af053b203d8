//! What the page sends. It is the whole position each time, since the server keeps nothing.

use std::hash::{DefaultHasher, Hash, Hasher};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::Deserialize;

use crate::text::parse_bias;
use crate::{Error, Loader, Result};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// A spec, which never names a file. With a file, it is the family for a graph, or the game for a tiling.
    pub game: String,
    /// The name of a strategy on the infinite board, in place of a game.
    pub roam: String,
    /// Only a hint at the format of `data`, and its name in messages.
    pub file: String,
    data: String,
    pub format: String,
    /// Which of a file's graphs, counted from 1. The first if it is 0.
    pub graph: usize,
    /// The moves of a record that are played; all if it is blank.
    until: String,
    rules: String,
    bias: String,
    opening: String,
    tokens: String,
    monotone: bool,
    pub first: String,
    /// The sizes of the next turns of a position that is set up, if they are not the game's own.
    due: String,
    /// The game's own stones that are taken off.
    pub lifted: Vec<String>,
    /// The stones that are set up for each side.
    pub lead: Vec<String>,
    pub other: Vec<String>,
    pub moves: Vec<String>,
    /// Decides the coin, and a level's blocks.
    pub seed: u64,
    /// How many slides a periodic pairing goes through.
    pub slides: u8,
    /// The strategy that is asked for a move, or drawn.
    pub against: String,
    /// The seconds to think about a move.
    pub think: f64,
    pub certify: bool,
    pub shortest: bool,
    /// The blocks of a level of Trap the Tiger.
    pub blocks: u8,
    /// The hints that its player has had.
    pub hints: u16,
}

/// The text of an option, unless it is left blank.
pub fn given(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

fn number(what: &str, text: &str) -> Result<u32> {
    text.trim().parse().map_err(|_| Error::input(format!("{what}: `{text}` is not a whole number")))
}

fn numbers(what: &str, list: &str) -> Result<Vec<u32>> {
    list.split(',').map(|text| number(what, text)).collect()
}

impl Request {
    /// Stands for the position after these moves and for its question.
    pub fn key(&self, moves: &[String]) -> String {
        // Taken apart whole, so that no new field can be forgotten here.
        let Self {
            game,
            roam,
            file,
            data,
            format,
            graph,
            until,
            due,
            lifted,
            rules,
            bias,
            opening,
            tokens,
            monotone,
            first,
            lead,
            other,
            seed,
            moves: _,
            slides: _,
            against: _,
            think: _,
            certify: _,
            shortest: _,
            blocks: _,
            hints: _,
        } = self;
        let mut hasher = DefaultHasher::new();
        [game, roam, file, data, format, rules, bias, opening, tokens, first].hash(&mut hasher);
        (graph, until, due, lifted, monotone, lead, other, seed, moves).hash(&mut hasher);
        format!("{:016x}", hasher.finish())
    }

    /// The file as it was sent, perhaps compressed.
    pub fn bytes(&self) -> Result<Option<Vec<u8>>> {
        let decoded = given(&self.data).map(|data| BASE64_URL_SAFE_NO_PAD.decode(data)).transpose();
        decoded.map_err(|_| {
            Error::input("the file in this link is damaged; perhaps the link was cut off")
        })
    }

    pub fn due(&self) -> Result<Option<Vec<u32>>> {
        given(&self.due).map(|sizes| numbers("the stones that are due", sizes)).transpose()
    }

    pub fn loader(&self) -> Result<Loader> {
        let mut loader = Loader::new().monotone(self.monotone);
        if let Some(rules) = given(&self.rules) {
            loader = loader.rules(rules.parse()?);
        }
        if let Some(format) = given(&self.format) {
            loader = loader.format(format.parse()?);
        }
        if let Some(bias) = given(&self.bias) {
            let (lead, other) =
                parse_bias(bias).map_err(|cause| Error::input(format!("the bias: {cause}")))?;
            loader = loader.bias(lead, other);
        }
        if let Some(sizes) = given(&self.opening) {
            loader = loader.opening(numbers("the first turn", sizes)?);
        }
        if let Some(tokens) = given(&self.tokens) {
            loader = loader.tokens(number("the tokens", tokens)?);
        }
        if let Some(moves) = given(&self.until) {
            loader = loader.until(number("the last move to read", moves)? as usize);
        }
        Ok(loader)
    }
}
