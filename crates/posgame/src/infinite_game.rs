//! A game on an infinite board, and a game of either kind.

use std::sync::Arc;

use posgame_games::InfiniteBoard;
use posgame_model::lattice::LatticeGame;
use posgame_model::{self as model, Player as Side, Turns};

use crate::text::choose;
use crate::{Error, Game, Player, Result, Rules};

/// A game on the empty board Z^d, whose winning sets are the translates of a few shapes.
///
/// A cell is a list of coordinates. Play that never ends is Breaker's win, or a draw.
///
/// ```
/// let game = posgame::InfiniteGame::from_spec("row:7@hex-plane")?;
/// assert_eq!((game.dimension(), game.shapes().count()), (2, 3));
/// # Ok::<(), posgame::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct InfiniteGame {
    pub(crate) game: Arc<LatticeGame>,
    pub(crate) starter: Side,
    pub(crate) is_hex: bool,
    pub(crate) spec: Option<String>,
    pub(crate) warnings: Vec<String>,
}

impl InfiniteGame {
    pub(crate) fn unnamed(game: LatticeGame) -> Self {
        let (is_hex, spec, warnings) = Default::default();
        Self { game: game.into(), starter: Side::Lead, is_hex, spec, warnings }
    }

    pub(crate) fn new(board: InfiniteBoard, rules: model::Rules, turns: Turns) -> Result<Self> {
        let InfiniteBoard { lattice, is_hex, name, warnings } = board;
        let game = LatticeGame { board: lattice, rules, turns };
        game.validate().map_err(Error::input)?;
        Ok(Self { is_hex, spec: Some(name), warnings, ..Self::unnamed(game) })
    }

    /// The spec that generates this game's board, in its usual spelling.
    pub fn spec(&self) -> Option<&str> {
        self.spec.as_deref()
    }

    /// Doubts about the input, which a user should hear before trusting an answer.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// The number of coordinates of a cell.
    pub fn dimension(&self) -> usize {
        self.game.board.dimension()
    }

    /// One translate of each winning set.
    pub fn shapes(&self) -> impl Iterator<Item = &[Vec<i64>]> {
        self.game.board.shapes().iter().map(Vec::as_slice)
    }

    /// The convention of play: `maker-breaker`, `maker-maker` or `recycled`.
    pub fn rules(&self) -> Rules {
        Rules(self.game.rules)
    }

    /// The rules in words, with what is unusual about the turns.
    pub fn describe_rules(&self) -> String {
        let nothing = model::Hypergraph::new(Vec::new()).expect("it is empty");
        let mut position = model::Game::new(nothing, self.game.rules);
        position.set_turns(self.game.turns.clone());
        Game::new(position, Default::default()).describe_rules()
    }

    /// The two players: Maker before Breaker.
    pub fn players(&self) -> [Player; 2] {
        Side::BOTH.map(|side| self.player_of(side))
    }

    /// The player with this name.
    pub fn player(&self, name: &str) -> Result<Player> {
        Ok(self.player_of(self.side_named(name)?))
    }

    /// Who starts.
    pub fn to_move(&self) -> Player {
        self.player_of(self.starter)
    }

    /// Lets a player start. Under `maker-maker` the players are alike, and it is always First.
    pub fn set_to_move(&mut self, player: &str) -> Result<()> {
        let side = self.side_named(player)?;
        if self.game.rules == model::Rules::MakerMaker && side != Side::Lead {
            return Err(Error::input("on an empty infinite board, First starts the strong game"));
        }
        if !self.game.turns.opening.is_empty() && side != Side::Lead {
            return Err(Error::input("on an infinite board, an opening starts with Maker's turn"));
        }
        self.starter = side;
        Ok(())
    }

    pub(crate) fn require_single_stones(&self) -> Result<()> {
        let refusal = || {
            Error::input(
                "on an infinite board, this is for one stone a turn; `solve` takes a bias and an opening",
            )
        };
        self.game.turns.are_single().then_some(()).ok_or_else(refusal)
    }

    pub(crate) fn player_of(&self, side: Side) -> Player {
        Player::named(self.game.rules.player_name(side))
    }

    fn side_named(&self, name: &str) -> Result<Side> {
        let usual = Side::BOTH.map(|side| (self.game.rules.player_name(side), side));
        self.rules().side_named(name).map_or_else(|| choose("player", name, usual), Ok)
    }
}

/// A game on a board of either kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum AnyGame {
    /// Finitely many vertices.
    Finite(Game),
    /// The cells of Z^d.
    Infinite(InfiniteGame),
}

impl AnyGame {
    pub(crate) fn players(&self) -> [Player; 2] {
        match self {
            Self::Finite(game) => game.players(),
            Self::Infinite(game) => game.players(),
        }
    }
}

impl From<&Game> for AnyGame {
    fn from(game: &Game) -> Self {
        Self::Finite(game.clone())
    }
}

impl From<&InfiniteGame> for AnyGame {
    fn from(game: &InfiniteGame) -> Self {
        Self::Infinite(game.clone())
    }
}
