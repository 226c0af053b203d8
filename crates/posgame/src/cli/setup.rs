//! The options that say which game is meant: its rules, its position and its question.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;

use crate::arrangement::{Arrangement, parse_owned};
use crate::cli::answer::Failure;
use crate::cli::job::Job;
use crate::text::parse_bias;
use crate::{AnyGame, Format, Game, InfiniteGame, Loader, Rules};

/// A game of either kind, kept in the [`Job`].
#[derive(Clone, Copy)]
pub enum Loaded<'a> {
    Finite(&'a Game),
    Infinite(&'a InfiniteGame),
}

impl From<Loaded<'_>> for AnyGame {
    fn from(loaded: Loaded) -> Self {
        match loaded {
            Loaded::Finite(game) => game.into(),
            Loaded::Infinite(game) => game.into(),
        }
    }
}

/// All about a game but its name and its question.
#[derive(Args)]
pub struct Setup {
    #[command(flatten)]
    pub convention: Convention,
    #[command(flatten)]
    position: Position,
}

/// The rules and the turns.
#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Game")]
#[group(requires = "game", multiple = true)]
pub struct Convention {
    #[arg(long, help = rules_help())]
    pub rules: Option<Rules>,

    /// Stones a turn: A for Maker, First or Avoider, and B for the other, whoever starts
    #[arg(long, value_name = "A:B", value_parser = parse_bias)]
    bias: Option<(u32, u32)>,

    /// Stones in the very first turn, or in each of the first few
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    opening: Vec<u32>,

    /// Under avoider-enforcer, a turn has at least the bias, and ends with the move `done`
    #[arg(long)]
    monotone: bool,

    /// Under recycled, how many tokens each player has
    #[arg(long, value_name = "N")]
    tokens: Option<u32>,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Game")]
#[group(requires = "game", multiple = true)]
struct Position {
    /// On a grid, a cell can be taken only after those below it
    #[arg(long)]
    gravity: bool,

    /// The same for any order: a file of chains such as a < b < c
    #[arg(long, value_name = "FILE", conflicts_with = "gravity")]
    order: Option<PathBuf>,

    /// Give vertices to a player, as in maker=a1,b2, or to red or blue; cat=c3 moves the cat (repeatable)
    #[arg(long, value_name = "PLAYER=VERTICES", value_parser = parse_owned)]
    owned: Vec<(String, String)>,

    /// Who moves next, after --owned and before --moves
    #[arg(long, value_name = "PLAYER")]
    first: Option<String>,

    /// In chat-noir or angel, the keeper or devil chooses N more blocks before play starts
    #[arg(long, value_name = "N")]
    head_start: Option<u32>,

    /// Moves to play in turn, as in "b2 a1" or h8i9i7; an offer is u/v, a lifted token from:to
    #[arg(long, allow_hyphen_values = true)]
    moves: Vec<String>,

    /// Play only the first N moves of a game record
    #[arg(long, value_name = "N")]
    until: Option<usize>,

    /// The file's format [default: by its extension, then its content]
    #[arg(long)]
    format: Option<Format>,
}

/// What is asked, if not the game's own question.
#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Question")]
#[group(requires = "game", multiple = true)]
pub struct Asking {
    /// Ask whether Maker, First, Black or the like wins within N of their own turns
    #[arg(long, value_name = "N")]
    within: Option<u32>,

    /// Ask --within of this player instead
    #[arg(long = "for", value_name = "PLAYER", requires = "within")]
    seeker: Option<String>,

    /// Also ask for the least number of turns within which the winner wins
    #[arg(long, conflicts_with_all = ["within", "seeker"])]
    shortest: bool,

    /// In chat-noir or angel, ask for the least head start with which the keeper or devil wins
    #[arg(long, conflicts_with_all = ["within", "seeker", "shortest", "unbounded", "head_start"])]
    least_head_start: bool,

    /// Ask who wins at all, in place of a file's bounded question
    #[arg(long, conflicts_with_all = ["within", "seeker", "shortest"])]
    unbounded: bool,
}

fn rules_help() -> String {
    let names: Vec<_> = Rules::all().map(|rules| rules.name()).collect();
    format!("The convention of play: {} [default: the game's own]", names.join(", "))
}

impl Setup {
    /// Loads a game, prints the warnings about it, and sets up the position and the question.
    pub fn load<'a>(&self, name: &str, asking: &Asking, job: &'a Job) -> Result<&'a Game, Failure> {
        match self.load_any(name, asking, job)? {
            Loaded::Finite(game) => Ok(game),
            Loaded::Infinite(_) => Err(Failure::Message(format!(
                "{name}: the board is not finite; this command needs one such as 9x9 or torus8x8"
            ))),
        }
    }

    /// The same for a command that also takes infinite boards.
    pub fn load_any<'a>(
        &self,
        name: &str,
        asking: &Asking,
        job: &'a Job,
    ) -> Result<Loaded<'a>, Failure> {
        let loader = self.loader().control(&job.control);
        // A progress line would overwrite what is being typed.
        if name != "-" || !io::stdin().is_terminal() {
            job.step("loading the game");
        }
        let mut game = match name {
            "-" => {
                job.claims.input(name);
                loader.read(io::stdin().lock(), "standard input")?
            }
            _ => match loader.load_any(name)? {
                AnyGame::Finite(game) => game,
                AnyGame::Infinite(mut game) => {
                    game.warnings().for_each(|warning| job.warn(warning));
                    self.arrangement(asking).apply_infinite(&mut game)?;
                    return Ok(Loaded::Infinite(job.infinite.get_or_init(|| game)));
                }
            },
        };
        game.files().for_each(|file| job.claims.input(file));
        game.warnings().for_each(|warning| job.warn(warning));

        self.arrangement(asking).apply(&mut game)?;
        Ok(Loaded::Finite(job.game.get_or_init(|| game)))
    }

    /// Whether no option is given.
    pub fn is_empty(&self, asking: &Asking) -> bool {
        (&self.convention, &self.position, asking)
            == (&Convention::default(), &Position::default(), &Asking::default())
    }

    fn arrangement(&self, asking: &Asking) -> Arrangement {
        let Position { owned, first, head_start, moves, .. } = &self.position;
        Arrangement {
            owned: owned.clone(),
            first: first.clone(),
            head_start: *head_start,
            moves: moves.clone(),
            ..asking.arrangement()
        }
    }

    fn loader(&self) -> Loader {
        let loader = self.position.until.into_iter().fold(self.convention.loader(), Loader::until);
        let loader = if self.position.gravity { loader.gravity() } else { loader };
        let loader = self.position.order.iter().fold(loader, Loader::order_file);
        self.position.format.into_iter().fold(loader, Loader::format)
    }
}

impl Convention {
    pub fn loader(&self) -> Loader {
        let mut loader = Loader::new().monotone(self.monotone);
        loader = self.rules.iter().cloned().fold(loader, Loader::rules);
        loader =
            self.bias.into_iter().fold(loader, |loader, (lead, other)| loader.bias(lead, other));
        loader = self.tokens.into_iter().fold(loader, Loader::tokens);
        if self.opening.is_empty() { loader } else { loader.opening(self.opening.iter().copied()) }
    }
}

impl Asking {
    /// For a command that takes no question: even a file's bound is dropped.
    pub fn nothing() -> Self {
        Self { unbounded: true, ..Self::default() }
    }

    pub fn arrangement(&self) -> Arrangement {
        let &Self { within, shortest, least_head_start, unbounded, .. } = self;
        Arrangement {
            within,
            seeker: self.seeker.clone(),
            shortest,
            least_head_start,
            unbounded,
            ..Arrangement::default()
        }
    }
}
