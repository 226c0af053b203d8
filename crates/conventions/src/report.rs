//! What can be asked of a game, and what comes back.

use std::fmt;

use posgame_kernel::{Limit, Monitor, Settings, TooLarge};
use posgame_model::{Conclusion, Ending, Game, Move, Player};
use posgame_proof::Verdict;

use crate::Proof;

/// What to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ask {
    /// How the game ends under perfect play; under random turns, Maker's chance.
    Value,
    /// Whether a player can win within this many of their own turns.
    Within(Player, u32),
    /// The value, and the least number of turns within which the winner wins.
    Shortest,
    /// The fewest blocks before play with which the keeper of a chase wins.
    LeastHeadStart,
}

/// The answer to an [`Ask`].
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// How the game ends. For [`Ask::Within`], always a win of the player asked about.
    Ends(Ending),
    /// The player asked about cannot win within the bound.
    NoWinWithinBound,
    /// Maker's exact chance under random turns, in lowest terms, as in `141/256`, `0` or `1`.
    Chance(String),
}

/// Maker's chance under random turns, from random colourings. It proves nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    /// The share of the samples that Maker won.
    pub chance: f64,
    /// The 95% confidence interval.
    pub interval: [f64; 2],
    /// How many colourings were drawn.
    pub samples: u64,
    /// The seed that they were drawn from.
    pub seed: u64,
    /// The move that most often decided a sample.
    pub likely_move: Option<Move>,
}

/// A game's value, and how to get it.
#[derive(Debug)]
pub struct Solution {
    /// The answer.
    pub value: Value,
    /// For [`Ask::Shortest`] and a win, the winner's least number of turns.
    pub length: Option<u32>,
    /// For [`Ask::LeastHeadStart`] and a win, the number of blocks. The best turn starts with them.
    pub head_start: Option<u32>,
    /// The moves of a turn that gets the player to move the value. `None` if
    /// play has ended or that player fails whatever they do.
    pub best_turn: Option<Vec<Move>>,
    /// What decided the game, as spelled in JSON.
    pub method: &'static str,
    /// The proof, if the settings asked for one.
    pub proof: Option<Proof>,
}

impl Solution {
    /// A value with no move and no proof.
    pub fn of(value: Value, method: &'static str) -> Self {
        Self { value, length: None, head_start: None, best_turn: None, method, proof: None }
    }

    /// What it states, as the answer to a question about winning sets.
    pub fn verdict(&self, ask: Ask) -> Verdict {
        match (&self.value, ask, self.length) {
            (Value::Chance(chance), ..) => Verdict::Chance(chance.clone()),
            (&Value::Ends(Ending::Score(score)), ..) => Verdict::Score(score),
            (Value::Ends(_), Ask::Within(seeker, turns), _) => Verdict::WinWithin(seeker, turns),
            (_, Ask::Within(seeker, turns), _) => Verdict::NoWinWithin(seeker, turns),
            (&Value::Ends(Ending::Win(winner)), _, Some(turns)) => {
                Verdict::ShortestWin(winner, turns)
            }
            (&Value::Ends(Ending::Win(winner)), ..) => Verdict::Win(winner),
            _ => Verdict::Draw,
        }
    }
}

impl From<posgame_search::Solution> for Solution {
    fn from(solution: posgame_search::Solution) -> Self {
        Self {
            best_turn: solution.best_move.map(|vertex| vec![Move::Take(vertex)]),
            proof: solution.proof.map(Proof::from),
            ..Self::of(Value::Ends(Ending::Win(solution.winner)), solution.method.name())
        }
    }
}

/// A way to answer questions.
pub type Solve = fn(&Game, Ask, &Settings, &Monitor) -> Result<Report, Refusal>;

/// The end of one search.
#[derive(Debug)]
pub struct Report {
    /// The answer, or the limit that came first.
    pub outcome: Result<Solution, Limit>,
    /// Under random turns, what stands in for an exact answer that was out of reach.
    pub estimate: Option<Estimate>,
    /// What is proved of a length, a score or a head start, if a limit came first.
    pub bounds: Bounds,
    /// What the answer rests on, if no certificate could back the way in which it was found.
    pub uncertified: Option<&'static str>,
    /// The positions that were looked at.
    pub nodes: u64,
}

impl Report {
    /// With no estimate and no bounds.
    pub fn new(outcome: Result<Solution, Limit>, nodes: u64) -> Self {
        Self { outcome, estimate: None, bounds: Bounds::default(), uncertified: None, nodes }
    }
}

/// What is proved of a number that is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// Whose win it measures.
    pub winner: Option<Player>,
    /// It is no less.
    pub at_least: Option<i64>,
    /// It is no more.
    pub at_most: Option<i64>,
}

/// The value after each legal move.
#[derive(Debug)]
pub struct MovesReport {
    /// Every legal move in order, with the value after it where that is known.
    pub values: Vec<(Move, Option<Value>)>,
    /// The limit that left some moves unknown.
    pub limit: Option<Limit>,
    /// The positions that were looked at.
    pub nodes: u64,
}

impl From<posgame_search::MovesReport> for MovesReport {
    fn from(
        posgame_search::MovesReport { winners, limit, nodes }: posgame_search::MovesReport,
    ) -> Self {
        let value = |(vertex, winner): (_, Option<_>)| {
            (Move::Take(vertex), winner.map(Ending::Win).map(Value::Ends))
        };
        Self { values: winners.into_iter().map(value).collect(), limit, nodes }
    }
}

/// A move for the computer to play, or to give as a hint.
#[derive(Clone, Debug)]
pub struct Suggestion {
    /// The move.
    pub step: Move,
    /// The value of the position, which the move keeps. `None` if the move is a guess.
    pub value: Option<Value>,
    /// If known, the winner's least number of turns. The winner's move then wins
    /// fastest, and the loser's resists longest.
    pub length: Option<u32>,
}

/// Why a question cannot be taken on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The game is too large to search.
    TooLarge(TooLarge),
    /// The rules, the position and the question do not fit together, as this sentence says.
    Unfit(String),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge(cause) => cause.fmt(f),
            Self::Unfit(cause) => f.write_str(cause),
        }
    }
}

impl std::error::Error for Refusal {}

impl Ask {
    /// What kind of fact answers it.
    pub fn conclusion(self) -> Conclusion {
        match self {
            Self::Value => Conclusion::Result,
            Self::Within(seeker, turns) => Conclusion::Within(seeker, turns),
            Self::Shortest | Self::LeastHeadStart => Conclusion::Play,
        }
    }
}
