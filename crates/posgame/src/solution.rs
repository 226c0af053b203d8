//! What a search answers.

use std::time::Duration;

use posgame_conventions::{self as conventions, MovesReport, Report, Value};
use posgame_games::Notation;
use posgame_model::{Ending, Player as Side};

use crate::limit::Limit;
use crate::{Certificate, Control, Estimate, Game, Player, Probability};

/// The answer to a game's [`Question`](crate::Question).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// This player wins under perfect play, and within the bound if one was set.
    Win(Player),
    /// Neither player can force a win.
    Draw,
    /// The player asked about cannot win within the bound. Who wins without it is left open.
    NoWinWithinBound,
    /// Maker's exact chance under random turns.
    Chance(Probability),
    /// Under rules that score, the first of the [`players`](Game::players)' points less the other's.
    Score(i32),
    /// This player cannot force a win; the other may. Only a theorem says no more than this.
    CannotWin(Player),
    /// Maker's chance under random turns is at most this.
    ChanceAtMost(Probability),
    /// Whether a proper 2-colouring exists. This says nothing of who wins.
    Colourable(bool),
    /// Whether a pairing blocks all open sets of Maker, First or the like. This names no winner.
    Pairable(bool),
    /// A limit came first. This says nothing about the game.
    Unknown(Limit),
}

impl Outcome {
    /// The limit that has left it unknown, if one has.
    pub fn limit(&self) -> Option<Limit> {
        if let Self::Unknown(limit) = self { Some(*limit) } else { None }
    }

    /// Its spelling in a table, such as `maker`, `draw`, `no-pairing` or `3/8`.
    pub fn word(&self) -> Option<String> {
        Some(match self {
            Self::Win(player) => player.name().into(),
            Self::Draw => "draw".into(),
            Self::CannotWin(player) => format!("{}-cannot-win", player.name()),
            Self::ChanceAtMost(_) => "chance-at-most".into(),
            Self::Pairable(true) => "pairing".into(),
            Self::Pairable(false) => "no-pairing".into(),
            Self::Colourable(true) => "colouring".into(),
            Self::Colourable(false) => "no-colouring".into(),
            Self::Chance(chance) => chance.to_string(),
            Self::Score(score) => score.to_string(),
            Self::NoWinWithinBound | Self::Unknown(_) => return None,
        })
    }

    /// The winner, if there is one and it is known.
    pub fn winner(&self) -> Option<Player> {
        if let Self::Win(player) = self { Some(*player) } else { None }
    }

    pub(crate) fn of_ending(game: &Game, ending: Ending) -> Self {
        match ending {
            Ending::Win(side) => Self::Win(game.player_of(side)),
            Ending::Draw => Self::Draw,
            Ending::Score(score) => Self::Score(score),
        }
    }

    fn of_value(game: &Game, value: Value) -> Self {
        match value {
            Value::Ends(ending) => Self::of_ending(game, ending),
            Value::NoWinWithinBound => Self::NoWinWithinBound,
            Value::Chance(fraction) => Self::Chance(Probability(fraction)),
        }
    }
}

/// What is proved of a length, a score or a head start that a limit has left unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// Who wins, if that is proved.
    pub winner: Option<Player>,
    /// The number is no less.
    pub at_least: Option<i64>,
    /// It is no more.
    pub at_most: Option<i64>,
}

/// The answer of [`Solver::solve`](crate::Solver::solve).
#[derive(Debug)]
pub struct Solution {
    outcome: Outcome,
    length: Option<u32>,
    estimate: Option<Estimate>,
    bounds: Option<Bounds>,
    head_start: Option<Vec<String>>,
    best_turn: Option<Vec<String>>,
    method: Option<&'static str>,
    certificate: Option<Certificate>,
    uncertified: Option<&'static str>,
    nodes: u64,
    elapsed: Duration,
}

impl Solution {
    pub(crate) fn new(game: &Game, report: Report, elapsed: Duration, control: &Control) -> Self {
        let notation = Notation::new(&game.position);
        let estimate = report.estimate.map(|found| Estimate {
            probability: found.chance,
            interval: found.interval,
            samples: found.samples,
            seed: found.seed,
            likely_move: found.likely_move.map(|step| notation.name(step)),
        });
        let conventions::Bounds { winner, at_least, at_most } = report.bounds;
        let bounds = (report.outcome.is_err() && at_least.or(at_most).is_some()).then(|| Bounds {
            winner: winner.map(|side| game.player_of(side)),
            at_least,
            at_most,
        });
        let bare = |outcome| Self {
            outcome,
            length: None,
            estimate,
            bounds,
            head_start: None,
            best_turn: None,
            method: None,
            certificate: None,
            uncertified: None,
            nodes: report.nodes,
            elapsed,
        };
        match report.outcome {
            Ok(found) => {
                let names =
                    |turn: Vec<_>| turn.into_iter().map(|step| notation.name(step)).collect();
                let mut best_turn: Option<Vec<_>> = found.best_turn.map(names);
                let blocks = found
                    .head_start
                    .or(game.head_start())
                    .filter(|_| game.position.to_move() == Side::KEEPER);
                let head_start = (best_turn.as_mut().zip(blocks))
                    .map(|(turn, blocks)| turn.drain(..turn.len().min(blocks as usize)).collect());
                Self {
                    length: found.length,
                    head_start,
                    best_turn: best_turn.filter(|turn| !turn.is_empty()),
                    method: Some(found.method),
                    uncertified: report.uncertified.filter(|_| found.proof.is_none()),
                    certificate: found
                        .proof
                        .map(|proof| Certificate::new(proof, game.spec(), control)),
                    ..bare(Outcome::of_value(game, found.value))
                }
            }
            Err(limit) => bare(Outcome::Unknown(Limit::new(limit))),
        }
    }

    /// The answer to the game's question.
    pub fn outcome(&self) -> Outcome {
        self.outcome.clone()
    }

    /// The winner, if there is one and it is known.
    pub fn winner(&self) -> Option<Player> {
        self.outcome.winner()
    }

    /// For [`Question::Shortest`](crate::Question::Shortest), the winner's least number of turns.
    pub fn length(&self) -> Option<u32> {
        self.length
    }

    /// If the outcome is unknown, what is proved all the same.
    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds
    }

    /// Under random turns, what stands in for a chance that is unknown.
    pub fn estimate(&self) -> Option<&Estimate> {
        self.estimate.as_ref()
    }

    /// In a chase with a head start, or asked for the least one: blocks that get the keeper this
    /// outcome. The [`best_turn`](Self::best_turn) comes after them.
    pub fn head_start(&self) -> Option<&[String]> {
        self.head_start.as_deref()
    }

    /// The moves of a turn that gets the player to move this outcome. `None` if
    /// play has ended, or if that player fails whatever they do.
    pub fn best_turn(&self) -> Option<&[String]> {
        self.best_turn.as_deref()
    }

    /// What decided the game, such as `position`, `potential`, `pairing` or `search`.
    pub fn method(&self) -> Option<&str> {
        self.method
    }

    /// The proof, if the game was solved and [`Solver::certify`](crate::Solver::certify)
    /// asked for one.
    pub fn certificate(&self) -> Option<&Certificate> {
        self.certificate.as_ref()
    }

    /// What the outcome rests on, if it was found in a way that no certificate can back.
    /// [`Solver::certify`](crate::Solver::certify) keeps to the other ways.
    pub fn uncertified(&self) -> Option<&str> {
        self.uncertified
    }

    /// The positions that were looked at.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the search took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

/// The answer of [`Solver::moves`](crate::Solver::moves).
#[derive(Clone, Debug)]
pub struct Moves {
    pub(crate) game: Game,
    pub(crate) outcomes: Vec<(String, Outcome)>,
    pub(crate) uncertified: Option<&'static str>,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
}

impl Moves {
    pub(crate) fn new(game: &Game, report: MovesReport, elapsed: Duration) -> Self {
        let notation = Notation::new(&game.position);
        let limit = report.limit.map_or(Limit::Stopped, Limit::new);
        let outcomes = report.values.into_iter().map(|(step, value)| {
            let outcome = value.map(|value| Outcome::of_value(game, value));
            (notation.name(step), outcome.unwrap_or(Outcome::Unknown(limit)))
        });
        Self {
            game: game.clone(),
            outcomes: outcomes.collect(),
            uncertified: None,
            nodes: report.nodes,
            elapsed,
        }
    }

    /// Every legal move, in the board's order, with the outcome after it.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Outcome)> {
        self.outcomes.iter().map(|(name, outcome)| (name.as_str(), outcome.clone()))
    }

    /// As [`Solution::uncertified`], if some of the outcomes rest on a theorem that has not been checked.
    pub fn uncertified(&self) -> Option<&str> {
        self.uncertified
    }

    /// The positions that were looked at.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the searches took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

/// The answer of [`Solver::suggest`](crate::Solver::suggest).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suggestion {
    /// The move.
    pub name: String,
    /// The value of the position, which the move keeps. `None` if the move is a guess.
    pub outcome: Option<Outcome>,
    /// If known, the winner's least number of turns. The winner's move then wins
    /// fastest, and the loser's resists longest.
    pub length: Option<u32>,
}

impl Suggestion {
    pub(crate) fn new(game: &Game, found: conventions::Suggestion) -> Self {
        Self {
            name: Notation::new(&game.position).name(found.step),
            outcome: found.value.map(|value| Outcome::of_value(game, value)),
            length: found.length,
        }
    }
}

impl Game {
    /// How play has ended, if it has.
    pub fn ending(&self) -> Option<Outcome> {
        self.position.ending().map(|ending| Outcome::of_ending(self, ending))
    }
}
