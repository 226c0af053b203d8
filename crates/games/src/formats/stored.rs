//! What posgame stores of a game that a format has no place for: the rules, the turns and the
//! question. It is a JSON object in a comment line, or in HIF's metadata, so other tools pass over it.

use posgame_model::{Game, Hypergraph, Order, Player, Question, Rules, Titles, Turns, Vertex};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::format::Format;
use super::lines::lines;
use super::schedule;
use crate::error::excerpt;
use crate::names::{Index, is_blank, is_separator};
use crate::printable::{printable, printable_json};
use crate::{Board, Error, Setup, order_of_pairs};

pub(super) const MARK: &str = "posgame-setup";
const VERSION: u32 = 1;

/// The keys are those of the command's options.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Stored {
    version: u32,
    rules: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<[String; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bias: Option<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    opening: Vec<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    monotone: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    tokens: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_moves: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offer: Option<Vec<String>>,
    /// Each vertex with one that lies above it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    order: Vec<[String; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<u32>,
    #[serde(rename = "for", skip_serializing_if = "Option::is_none")]
    seeker: Option<String>,
}

impl Stored {
    /// `name` gives what the file calls a vertex, if it has it.
    pub(super) fn of(
        game: &Game,
        question: Question,
        name: impl Fn(Vertex) -> Option<String>,
    ) -> Self {
        let (rules, turns) = (game.rules(), game.turns());
        let names = |vertices: &[Vertex]| vertices.iter().filter_map(|&v| name(v)).collect();
        let players = Player::BOTH.map(|player| game.player_name(player));
        let unless_lead = |player| (player != Player::Lead).then(|| players[1].to_owned());
        Self {
            version: VERSION,
            rules: rules.name().to_owned(),
            players: (players[0] != rules.player_name(Player::Lead))
                .then(|| players.map(Into::into)),
            bias: Some(turns.bias).filter(|bias| *bias != [1, 1]),
            opening: turns.opening.clone(),
            monotone: turns.monotone,
            tokens: turns.tokens,
            first: unless_lead(game.to_move()).filter(|_| rules.picker().is_none()),
            first_moves: turns.first_moves.as_deref().map(names),
            offer: game.offer().map(|offer| names(&offer)),
            order: (game.order().into_iter())
                .flat_map(|order| free_covers(order, game))
                .filter_map(|[low, high]| Some([name(low)?, name(high)?]))
                .collect(),
            within: question.within,
            seeker: question.within.and(unless_lead(question.seeker)),
        }
    }

    /// Whether it says no more than these rules do.
    pub(super) fn is_just(&self, rules: Rules) -> bool {
        let plain = serde_json::json!({ "version": VERSION, "rules": rules.name() });
        serde_json::to_value(self).is_ok_and(|stored| stored == plain)
    }

    /// A whole line, which starts with the format's sign for a comment.
    pub(super) fn comment(&self, sign: char) -> String {
        format!("{sign} {MARK} {}\n", printable_json(self))
    }

    fn parse(json: &str) -> Result<Self, Error> {
        let damaged = |error: serde_json::Error| {
            let message = error.to_string();
            let message = message.split(" at line ").next().unwrap_or_default();
            Error::invalid(printable(&message.chars().take(80).collect::<String>()))
        };
        let object: Map<String, Value> = serde_json::from_str(json).map_err(damaged)?;
        if object.get("version").is_some_and(|version| version != VERSION) {
            let cause = format!("this posgame reads version {VERSION} of it, and no other");
            return Err(Error::invalid(cause));
        }
        // The text is read again, since a map keeps only the last of a repeated key.
        serde_json::from_str(json).map_err(damaged)
    }

    fn apply(self, board: &mut Board) -> Result<(), Error> {
        if board.setup.record.is_some() {
            return Err(Error::invalid("a game record names its own rules"));
        }
        let told = board.setup.within.map(|_| coming_turns(board)).transpose()?;
        let rules = Rules::from_name(&self.rules).ok_or_else(|| {
            Error::invalid(format!("there is no rule set {}", excerpt(&self.rules)))
        })?;
        let titles = match self.players.as_ref().map(|[lead, other]| [&**lead, &**other]) {
            None if matches!(board.setup.titles, Titles::Own(_)) => board.setup.titles,
            None => Titles::OfRules,
            Some(["dominator", "staller"]) if rules.player_name(Player::Lead) == "maker" => {
                Titles::Domination
            }
            Some(["resolver", "spoiler"]) if rules.player_name(Player::Lead) == "maker" => {
                Titles::Resolving
            }
            Some(names) => Titles::own(names).map_err(Error::invalid)?,
        };
        let player = |name: &Option<String>| {
            let Some(name) = name else { return Ok(Player::Lead) };
            let titled = self.players.iter().flatten().position(|title| title == name);
            (titled.map(|side| Player::BOTH[side]).or(rules.player_named(name)))
                .ok_or_else(|| Error::invalid(format!("there is no player {}", excerpt(name))))
        };
        let index = Index::new(&board.hypergraph);
        let vertices = |names: &Option<Vec<String>>| -> Result<Option<Vec<Vertex>>, Error> {
            names
                .as_ref()
                .map(|names| names.iter().map(|name| index.find(name)).collect())
                .transpose()
        };
        let offer = vertices(&self.offer)?.map(<[Vertex; 2]>::try_from).transpose();
        if !self.order.is_empty() {
            board.setup.order = Some(order_of_pairs(&board.hypergraph, &self.order)?);
        }
        if self.within.is_some() && (rules == Rules::RandomTurn || rules.is_scored()) {
            return Err(Error::invalid(format!("{} games have no bound", rules.name())));
        } else if self.within.is_none() && self.seeker.is_some() {
            return Err(Error::invalid("`for` needs `within`"));
        }
        let setup = &mut board.setup;
        // In a `.pg` file White has only the sets that are listed, even if there are none.
        if told.is_some() && (setup.rules, rules) == (Rules::MakerBreaker, Rules::MakerMaker) {
            setup.other_sets = Some(Hypergraph::new(board.hypergraph.names().to_vec())?);
        }
        // A drawn board gives its own turns.
        if setup.field.is_none() {
            setup.starter = player(&self.first)?;
            setup.turns = Turns {
                bias: self.bias.unwrap_or([1, 1]),
                opening: self.opening.clone(),
                first_moves: vertices(&self.first_moves)?.or(setup.turns.first_moves.take()),
                monotone: self.monotone,
                tokens: self.tokens,
            };
        }
        *setup = Setup {
            rules,
            titles,
            offer: offer.map_err(|_| Error::invalid("an offer is of two vertices"))?,
            within: self.within,
            seeker: player(&self.seeker)?,
            has_stored_turns: true,
            ..std::mem::take(setup)
        };
        setup.start(board.hypergraph.clone())?.validate().map_err(Error::invalid)?;
        // People try another bound by editing the time points.
        match told {
            Some(told) if told != coming_turns(board)? => {
                Err(Error::invalid("the time points give other turns or another bound"))
            }
            _ => Ok(()),
        }
    }
}

/// Relations that give the order among the free vertices. A stone that was set up may lie between two.
fn free_covers(order: &Order, game: &Game) -> Vec<[Vertex; 2]> {
    let lower = |high| {
        order.below(high).filter(|&low| game.owner(low).is_none()).map(move |low| [low, high])
    };
    let relations = Vec::from_iter(game.owned_by(None).flat_map(lower));
    Order::new(order.vertex_count(), &relations).expect("it is part of an order").covers().into()
}

/// The turns that matter to a `.pg` file, up to Black's last.
fn coming_turns(Board { hypergraph, setup, .. }: &Board) -> Result<Vec<(Player, usize)>, Error> {
    let question = Question { seeker: setup.seeker, within: setup.within };
    let mut turns = schedule::turns(&setup.start(hypergraph.clone())?, question, Format::Pg)?;
    turns.pop_if(|(mover, _)| *mover != Player::Lead);
    Ok(turns)
}

/// Lets `parse` read the text without posgame's own line, and adds what that line says.
pub(super) fn read(
    text: &str,
    parse: impl FnOnce(&str) -> Result<Board, Error>,
) -> Result<Board, Error> {
    let mut found =
        lines(text).filter_map(|(number, line)| Some((number, line, in_comment(line)?)));
    let Some((number, line, json)) = found.next() else {
        let mut board = parse(text)?;
        if let Some(json) = in_metadata(text) {
            Stored::parse(&json).and_then(|stored| stored.apply(&mut board)).map_err(unusable)?;
        }
        return Ok(board);
    };
    if let Some((again, ..)) = found.next() {
        let cause = format!("line {number} gives the rules already; delete one of the two");
        return Err(Error::invalid(cause).at(again));
    }
    let blame = |error| unusable(error).at(number);
    let stored = Stored::parse(json).map_err(blame)?;
    let mut board = parse(&text.replacen(line, "", 1))?;
    stored.apply(&mut board).map_err(blame)?;
    Ok(board)
}

fn unusable(error: Error) -> Error {
    let cause = format!(
        "`{MARK}` cannot be used: {}; mend it, or delete it and give the rules as options",
        error.cause
    );
    Error { cause, ..error }
}

/// What follows the mark. A line that has lost its sign, or has a slip in the mark, still counts:
/// as a comment or a set it would silently change the game.
fn in_comment(line: &str) -> Option<&str> {
    let is_sign = |c| is_blank(c) || "#%\"".contains(c);
    let start = line.trim_start_matches(is_sign);
    let start =
        start.strip_prefix(['c', 'C']).filter(|rest| rest.starts_with(is_blank)).unwrap_or(start);
    let start = start.trim_start_matches(is_blank);
    let (word, rest) =
        start.split_at(start.find(|c| is_separator(c) || c == '{').unwrap_or(start.len()));
    let is_comment = line.trim_start_matches(is_blank).starts_with(['#', '%']);
    let rest = rest.trim_matches(is_separator);
    let is_marked = word.len().abs_diff(MARK.len()) <= 2
        && (is_comment || rest.starts_with('{'))
        // As a key of HIF's metadata, the mark is followed by a quote.
        && !word.ends_with("\":")
        && strsim::osa_distance(&word.to_lowercase(), MARK) <= 2;
    is_marked.then_some(rest)
}

fn in_metadata(text: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Hif {
        metadata: Map<String, Value>,
    }
    let start = text.trim_start_matches(is_blank);
    if !start.starts_with('{') || !text.contains("\"metadata\"") {
        return None;
    }
    let hif: Hif = serde_json::from_str(&super::hif::with_plain_spaces(text)).ok()?;
    let is_marked =
        |key: &String| key.len() < 2 * MARK.len() && strsim::osa_distance(key, MARK) <= 2;
    hif.metadata.iter().find(|(key, _)| is_marked(key)).map(|(_, stored)| stored.to_string())
}
