//! Seeded matches between simple players.

use posgame_conventions::wilson_interval;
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

impl Tally {
    pub(crate) fn new(tally: posgame_experiments::Tally) -> Self {
        let posgame_experiments::Tally { wins, draws, undecided, guesses, limit } = tally;
        Self { wins, draws, undecided, guesses, limit: limit.map(Limit::new) }
    }

    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws + self.undecided
    }

    /// The share of them that the first of the players won; 0 if there were none.
    pub fn rate(&self) -> f64 {
        self.wins[0] as f64 / self.games().max(1) as f64
    }

    /// Wilson's interval for that share, at 95%. A game that could not be judged counts against each end.
    pub fn interval(&self) -> [f64; 2] {
        let games = self.games() as f64;
        let end = |wins: u64, end: usize| wilson_interval(wins as f64 / games, games)[end];
        if games == 0.0 {
            [0.0, 1.0]
        } else {
            [end(self.wins[0], 0), end(self.wins[0] + self.undecided, 1)]
        }
    }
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
        matches::play(&game.position, &simulation.0, &effort).map(Tally::new).map_err(Error::input)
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
            // In a race the other's sets count too, so the lead's share says nothing of the winner.
            turn: Some(game.bias()[0]).filter(|_| !position.rules().has_draws()),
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
    /// The stones in a turn of the lead's, unless a share suggests no bias.
    turn: Option<u32>,
}

impl Prediction {
    /// The other player's turn at which the lead, with the game's own, gets this share of the board.
    pub fn bias_for(&self, density: f64) -> Option<f64> {
        let own = self.turn.filter(|_| density > 0.0 && density < 1.0)?;
        Some(f64::from(own) * (1.0 - density) / density)
    }
}
