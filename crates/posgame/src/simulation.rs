//! Seeded matches between simple players.

use posgame_experiments::heuristic;
use posgame_experiments::matches::{self, Series, Style};
use posgame_kernel::Instant;
use posgame_theory::Effort;

use crate::text::choose;
use crate::{Error, Game, Limit, Result, Solver};

/// Who plays, how often, and on what part of the board.
///
/// ```
/// use posgame::{Game, Simulation, Solver};
///
/// let simulation = Simulation::new("random", "pairing")?.games(20).seed(1);
/// let tally = Solver::new().simulate(&Game::from_spec("hj:5,2")?, &simulation)?;
/// assert_eq!(tally.wins, [0, 20]);
/// # Ok::<(), posgame::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Simulation(Series);

impl Simulation {
    /// 1,000 games with the seed 0, between the game's two [`players`](Game::players) in these styles:
    /// `random`, `potential`, `pairing`, `perfect` or `shortest-path`.
    pub fn new(lead: &str, other: &str) -> Result<Self> {
        let styles = [
            choose("kind of player", lead, Style::ALL)?,
            choose("kind of player", other, Style::ALL)?,
        ];
        Ok(Self(Series { styles, games: 1_000, seed: 0, keep: 1.0, rounds: 1_000, nodes: 100_000 }))
    }

    /// How many games are played.
    pub fn games(self, games: u64) -> Self {
        Self(Series { games, ..self.0 })
    }

    /// Decides every choice, whatever the number of threads.
    pub fn seed(self, seed: u64) -> Self {
        Self(Series { seed, ..self.0 })
    }

    /// Plays each game on a new board, which keeps each free vertex with this chance.
    pub fn keep(self, chance: f64) -> Self {
        Self(Series { keep: chance, ..self.0 })
    }

    /// After how many rounds a recycled game counts as Breaker's; 1,000 by default.
    pub fn rounds(self, rounds: u32) -> Self {
        Self(Series { rounds, ..self.0 })
    }

    /// How many nodes a perfect player may search before it guesses a move; 100,000 by default.
    pub fn nodes_per_move(self, nodes: u64) -> Self {
        Self(Series { nodes, ..self.0 })
    }
}

/// How the games of a [`Simulation`] have ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The wins of each of the game's [`players`](Game::players).
    pub wins: [u64; 2],
    /// The draws.
    pub draws: u64,
    /// The games after which it could not be told whether a clique, copy, path or cycle was there.
    pub undecided: u64,
    /// The moves of a perfect player that were only guesses.
    pub guesses: u64,
    /// What kept the other games from being played.
    pub limit: Option<Limit>,
}

impl Solver {
    /// Plays the games, from the position given.
    pub fn simulate(&self, game: &Game, simulation: &Simulation) -> Result<Tally> {
        if !(0.0..=1.0).contains(&simulation.0.keep) {
            return Err(Error::input("the chance of keeping a vertex must be from 0 to 1"));
        }
        let effort = Effort {
            settings: &self.settings(Instant::now())?,
            monitor: self.control.monitor(),
            solve: posgame_plan::solve,
        };
        let tally = matches::play(&game.position, &simulation.0, &effort).map_err(Error::input)?;
        let posgame_experiments::Tally { wins, draws, undecided, guesses, limit } = tally;
        Ok(Tally { wins, draws, undecided, guesses, limit: limit.map(Limit::new) })
    }

    /// What the random heuristic expects of a game. `None` if a limit came first.
    pub fn predict(&self, game: &Game, seed: u64) -> Result<Option<Prediction>> {
        game.require_sets()?;
        let position = &game.position;
        let found =
            self.within_limits(|effort| heuristic::critical_density(position, seed, effort))?;
        Ok(found.ok().map(|sampled| Prediction {
            density: sampled.map(|(density, _)| density),
            samples: sampled.map_or(0, |(_, samples)| samples),
            asymptotic: sampled.and_then(|_| heuristic::asymptotic_density(position)),
            clique_number: heuristic::clique_number(position),
        }))
    }
}

/// The answer of [`Solver::predict`]. It proves nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// The share of random vertices at which a set is as likely as not; `None` if there is no open set.
    pub density: Option<f64>,
    /// The samples whose median that is.
    pub samples: usize,
    /// On a large complete graph with no stones: the formula of that share, and its value here.
    pub asymptotic: Option<(String, f64)>,
    /// In the Maker-Breaker clique game on such a graph, Beck's number for the largest clique that Maker gets.
    pub clique_number: Option<f64>,
}
