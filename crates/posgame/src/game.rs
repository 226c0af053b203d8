//! A game, and what can be read off it.

use std::sync::Arc;

use posgame_conventions::Ask;
use posgame_games::{Drawing, Layout, Record};
use posgame_model::{self as model, Hypergraph, Network, Player as Side, Shape, Turns};

use crate::text::{choose, counted};
use crate::{Error, Player, Result, Rules, words};

/// Vertices, winning sets, rules, a position and a [`Question`](crate::Question).
/// Clones share the board.
///
/// Vertices, moves and players are given by name, as on the command line.
/// A call that fails leaves the position as it was.
///
/// ```
/// let mut game = posgame::Game::from_spec("mnk:3,3,3")?;
/// game.place("breaker", "b2")?;
/// game.play_list("a1 c3")?;
/// assert_eq!(game.to_move().name(), "maker");
/// assert_eq!(game.legal_moves().len(), 6);
/// # Ok::<(), posgame::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) position: model::Game,
    pub(crate) ask: Ask,
    pub(crate) opening: Opening,
    /// What is left of a head start that the caller has given.
    pub(crate) head_start: Option<u32>,
    /// A position, and the moves from there to this one.
    pub(crate) history: Option<Box<(model::Game, Record)>>,
    pub(crate) origin: Arc<Origin>,
}

/// Where the sizes of the first turns come from, which limits how the position may be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opening {
    /// From the caller, if there are any.
    Chosen,
    /// From the game's own rules, as in Connect6. Setting up stones skips them.
    OfEmptyBoard,
    /// From a file, which also says whose they are.
    TimePoints,
}

/// All that is known of a game besides what decides it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    pub name: Option<String>,
    /// Whether the name is a spec that generates this board.
    pub is_spec: bool,
    pub files: Vec<String>,
    pub layout: Option<Layout>,
    pub graph: Option<Network>,
    pub drawing: Option<Drawing>,
    pub warnings: Vec<String>,
}

impl Game {
    /// Whether each player has sets of their own, which are not the other's.
    pub fn has_two_boards(&self) -> bool {
        self.position.has_two_boards()
    }

    pub(crate) fn new(position: model::Game, origin: Origin) -> Self {
        Self {
            position,
            ask: Ask::Value,
            opening: Opening::Chosen,
            head_start: None,
            history: None,
            origin: Arc::new(origin),
        }
    }

    /// The spec in its usual spelling, or the name of the file.
    pub fn name(&self) -> Option<&str> {
        self.origin.name.as_deref()
    }

    /// The spec that generates this game's board, if it came from one.
    pub fn spec(&self) -> Option<&str> {
        self.name().filter(|_| self.origin.is_spec)
    }

    /// The names of what it was read from: its file or stream, or the files that its spec names.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.origin.files.iter().map(String::as_str)
    }

    /// Remarks on the input, such as the lines of a file that were skipped.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.origin.warnings.iter().map(String::as_str)
    }

    /// The convention of play.
    pub fn rules(&self) -> Rules {
        Rules(self.position.rules())
    }

    /// The rules in words, with what is unusual about the turns: `Maker-Breaker (bias 2:1)`.
    pub fn describe_rules(&self) -> String {
        let Turns { bias, opening, first_moves, monotone, tokens } = self.position.turns();
        let details = [
            monotone.then(|| "monotone".to_owned()),
            (*bias != [1, 1]).then(|| format!("bias {}:{}", bias[0], bias[1])),
            tokens.map(|tokens| counted(tokens as usize, "token each", "tokens each")),
            match opening[..] {
                [] => None,
                [due] if self.is_chase() => (due > 1).then(|| format!("head start {}", due - 1)),
                [due] => Some(counted(due as usize, "stone due now", "stones due now")),
                _ => Some(format!("next turns of {} stones", words::sizes(opening))),
            },
            self.position.has_flanks().then(|| "an overline does not win".to_owned()),
            first_moves.as_ref().map(|_| "first move restricted".to_owned()),
            self.position
                .order()
                .map(|_| if self.has_gravity() { "gravity" } else { "ordered" }.to_owned()),
        ];
        let name = match (self.position.network().map(Network::shape), self.position.rules()) {
            (Some(Shape::Hex { .. }), model::Rules::MakerBreaker) => "Hex".into(),
            (Some(Shape::Hex { .. }), model::Rules::Misere) => "Rex".into(),
            (Some(Shape::Y { .. }), model::Rules::MakerBreaker) => "Y".into(),
            _ => self.rules().to_string(),
        };
        match details.into_iter().flatten().collect::<Vec<_>>().join("; ") {
            none if none.is_empty() => name,
            details => format!("{name} ({details})"),
        }
    }

    /// The two players, in the order of a bias: Maker before Breaker.
    pub fn players(&self) -> [Player; 2] {
        Side::BOTH.map(|side| self.player_of(side))
    }

    /// The player with this name.
    pub fn player(&self, name: &str) -> Result<Player> {
        Ok(self.player_of(self.side_named(name)?))
    }

    /// The names of all vertices, in order.
    pub fn vertices(&self) -> impl Iterator<Item = &str> {
        self.board().names().iter().map(String::as_str)
    }

    /// The vertices that are owned, with their owners: under `picker-painter`, `red` and `blue`.
    pub fn stones(&self) -> impl Iterator<Item = (&str, Player)> {
        self.board().vertices().filter_map(|vertex| {
            Some((self.board().name(vertex), self.owner_of(self.position.owner(vertex)?)))
        })
    }

    /// Whose move it is. Under random turns, who makes the next move that is given.
    pub fn to_move(&self) -> Player {
        self.player_of(self.position.to_move())
    }

    /// Whether two vertices are on offer, and one of them must be chosen.
    pub fn has_offer(&self) -> bool {
        self.position.offer().is_some()
    }

    /// Whether play has ended, so that no move is legal.
    pub fn is_over(&self) -> bool {
        self.position.ending().is_some()
    }

    /// The same position, with the sets that play needs in place of a goal. No spec names that.
    pub(crate) fn listed(&self) -> Result<Self> {
        if self.position.goal().is_none() {
            return Ok(self.clone());
        }
        let position = self
            .position
            .listed(model::Conclusion::Play)
            .map_err(|cause| Error::input(format!("for this, {cause}")))?;
        Ok(Self {
            position,
            origin: Arc::new(Origin { is_spec: false, ..Origin::clone(&self.origin) }),
            ..self.clone()
        })
    }

    /// Fails unless theorems about winning sets can be applied to it.
    pub(crate) fn require_sets(&self) -> Result<()> {
        let cause = if self.is_chase() {
            format!("{} has no winning sets to reason about", self.rules())
        } else if self.position.order().is_some() {
            "pairings and potentials do not hold on a board with an order".into()
        } else if self.position.has_flanks() {
            "the theorems take every whole set for a win, and here an overline is none".into()
        } else if self.rules().is_scored() {
            format!("{} has no winner to reason about", self.rules())
        } else {
            return Ok(());
        };
        Err(Error::input(format!("{cause}; it can be solved and played")))
    }

    /// A score as one player sees it: the more, the better.
    pub(crate) fn score_for(&self, player: Player, score: i32) -> i32 {
        if player == self.players()[0] { score } else { -score }
    }

    /// Whether cells lie above each other, and must be taken from the bottom up.
    pub(crate) fn has_gravity(&self) -> bool {
        let falls = |layout: Layout| posgame_games::gravity(self.board(), Some(layout)).ok();
        self.position.order().is_some()
            && self.layout().and_then(falls).as_ref() == self.position.order()
    }

    pub(crate) fn player_of(&self, side: Side) -> Player {
        Player::named(self.position.player_name(side))
    }

    /// Whether stones have colours instead of owners.
    pub(crate) fn is_painted(&self) -> bool {
        self.position.rules() == model::Rules::PickerPainter
    }

    /// Whom a side's stones belong to.
    pub(crate) fn owner_of(&self, side: Side) -> Player {
        if self.is_painted() {
            Player::named(["red", "blue"][side as usize])
        } else {
            self.player_of(side)
        }
    }

    /// A player goes by the game's name for them, by the rules' name, or by its alias.
    pub(crate) fn side_named(&self, name: &str) -> Result<Side> {
        let usual = Side::BOTH.map(|side| (self.position.player_name(side), side));
        self.rules().side_named(name).map_or_else(|| choose("player", name, usual), Ok)
    }

    pub(crate) fn board(&self) -> &Hypergraph {
        self.position.board()
    }

    pub(crate) fn layout(&self) -> Option<Layout> {
        self.origin.layout
    }
}
