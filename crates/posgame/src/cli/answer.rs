//! What a command ends with: text or JSON, and an exit status.

use std::fmt::Display;
use std::io::{self, Write};

use serde_json::{Value, json};

use crate::json::{self, merged};
use crate::{ErrorKind, Game, InfiniteGame, Limit, printable};

/// The exit status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Answered = 0,
    Rejected = 1,
    BadInput = 2,
    Unknown = 3,
}

/// A result in both of its forms. Empty text prints nothing.
#[derive(Default)]
pub struct Answer {
    pub text: String,
    pub json: Value,
    pub status: Status,
}

impl Answer {
    /// The answer as it is printed.
    pub fn render(self, as_json: bool) -> String {
        if as_json {
            format!("{}\n", escape_for_terminal(&self.json.to_string()))
        } else if self.text.is_empty() {
            self.text
        } else {
            self.text + "\n"
        }
    }
}

/// JSON allows some characters raw that a terminal would obey.
pub fn escape_for_terminal(json: &str) -> String {
    if json.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return json.into();
    }
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        let alone = character.to_string();
        if printable(&alone) == alone {
            escaped.push(character);
        } else {
            escaped.extend(alone.encode_utf16().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    escaped
}

/// Why a command has no answer.
pub enum Failure {
    /// A limit or a signal came first.
    Limit(Limit),
    /// Bad input, or a file that cannot be used.
    Message(String),
}

impl Failure {
    /// A file is in the way.
    pub fn taken(cause: impl Display) -> Self {
        Self::Message(format!("{cause}; choose another name, or give --force"))
    }
}

pub fn bad_input(cause: impl ToString) -> Failure {
    Failure::Message(cause.to_string())
}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        match error.limit() {
            Some(limit) => Self::Limit(limit),
            None if error.kind() == ErrorKind::Exists => Self::taken(error),
            None => Self::Message(error.to_string()),
        }
    }
}

/// Writes a line to standard error, which may be closed.
pub fn tell(label: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{label}: {}", printable(&message.to_string()));
}

/// The question that `solve` and `moves` answer, as far as it is known yet.
pub struct Question<'a> {
    /// The game as the user named it.
    pub(super) argument: &'a str,
    pub(super) game: Option<&'a Game>,
    pub(super) infinite: Option<&'a InfiniteGame>,
}

impl Question<'_> {
    /// "Maker-Breaker on mnk:3,3,3, Maker starts".
    pub fn sentence(&self) -> String {
        let name = printable(if self.argument == "-" { "standard input" } else { self.argument });
        if let Some(game) = self.infinite {
            return format!("{} on {name}, {} starts", game.describe_rules(), game.to_move());
        }
        let Some(game) = self.game else { return name };
        let turn = if game.is_over() {
            "where play has ended".to_owned()
        } else if game.rules().has_random_turns() {
            let has_stones = game.stones().next().is_some();
            let before = if has_stones {
                "from the position given, before the next"
            } else {
                "before the first"
            };
            format!("{before} toss")
        } else if game.stones().next().is_none() && !game.has_offer() {
            format!("{} starts", game.to_move())
        } else {
            format!("from the position given, {} to move", game.to_move())
        };
        format!("{} on {name}, {turn}", game.describe_rules())
    }

    /// The keys that open the JSON object, followed by those of `rest`.
    pub fn json(&self, limit: Option<Limit>, rest: Value) -> Value {
        let rules = self.game.map(Game::rules).or(self.infinite.map(InfiniteGame::rules));
        let mover = self.game.map(Game::to_move).or(self.infinite.map(InfiniteGame::to_move));
        let head = json!({
            "game": self.argument,
            "rules": rules.map(|rules| rules.name()),
            "to_move": mover.map(|mover| mover.name()),
            "status": if limit.is_some() { "unknown" } else { "solved" },
            "limit": limit.map(Limit::name),
        });
        merged(merged(head, json::bound_keys(self.game)), rest)
    }
}

impl Answer {
    /// Says in the text and in the JSON what it rests on, if no certificate can back it.
    pub fn resting_on(mut self, basis: Option<&str>) -> Self {
        if let Some(basis) = basis {
            self.text += &format!("\n{}", crate::words::uncertified(basis));
            self.json["uncertified"] = basis.into();
        }
        self
    }
}
