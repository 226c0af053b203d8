//! What a search that is too long to try would take.

use std::path::PathBuf;

use posgame_conventions::{Ask, Refusal};
use posgame_kernel::{Instant, Settings};
use posgame_search::{Samples, Sampling};

use crate::solver::refused;
use crate::{Error, Game, Limit, Player, Result, Solver};

/// What [`Solver::cost`] is to sample.
#[derive(Clone, Debug)]
#[must_use]
pub struct Survey {
    winner: Option<String>,
    samples: u32,
    seed: u64,
    checkpoint: Option<PathBuf>,
}

impl Survey {
    /// So many lines of the proof that looks cheaper.
    pub fn new(samples: u32) -> Self {
        Self { winner: None, samples, seed: 0, checkpoint: None }
    }

    /// This player's proof.
    pub fn winner(self, player: impl AsRef<str>) -> Self {
        Self { winner: Some(player.as_ref().into()), ..self }
    }

    /// Other lines.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// What is left after the search in this [checkpoint](crate::Checkpoint), which is only read.
    pub fn after(self, checkpoint: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(checkpoint.into()), ..self }
    }
}

/// The answer of [`Solver::cost`]. It says nothing of who wins, unless the game [`is_solved`](Self::is_solved).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cost {
    /// Whose win it supposes. `None` if a limit came first.
    pub player: Option<Player>,
    /// Whether the sampling itself has proved that win.
    pub is_solved: bool,
    /// The mean of the samples: the nodes that are still to be searched. `None` if there is none.
    pub nodes: Option<f64>,
    /// Their time on one core, at the speed of the sampling.
    pub seconds: Option<f64>,
    /// The lines that led to a proof.
    pub samples: u32,
    /// Those that led to none within 100,000 nodes. Many speak against the win, or for a higher cost.
    pub failures: u32,
    /// The share of the mean that one sample makes. Near 1, more samples are needed.
    pub largest_share: Option<f64>,
    /// The nodes that the checkpoint's search has spent, which counts up to `u32::MAX`.
    pub nodes_before: u64,
    /// The limit that cut the sampling short.
    pub limit: Option<Limit>,
}

impl Solver {
    /// Estimates the work of a Maker-Breaker proof from random lines through it, on one thread. It is for the
    /// full search, and can be out by a factor of 20; see `docs/long-runs.md`.
    ///
    /// ```
    /// use posgame::{Game, Solver, Survey};
    ///
    /// let cost = Solver::new().cost(&Game::from_spec("mnk:8,8,5")?, &Survey::new(5).winner("breaker"))?;
    /// assert!(cost.nodes.unwrap() > 1e4);
    /// # Ok::<(), posgame::Error>(())
    /// ```
    pub fn cost(&self, game: &Game, survey: &Survey) -> Result<Cost> {
        if !game.position.is_plain() || game.ask != Ask::Value {
            return Err(Error::input(
                "a cost is found for the winner of maker-breaker on listed sets, with one stone a turn",
            ));
        } else if survey.samples == 0 {
            return Err(Error::input("a cost needs at least one sample"));
        }
        let winner = survey.winner.as_deref().map(|name| game.side_named(name)).transpose()?;
        let (start, sampling) =
            (Instant::now(), Sampling { winner, count: survey.samples, seed: survey.seed });
        let sample = |checkpoint| {
            let settings = Settings { checkpoint, ..self.settings(start)? };
            posgame_search::sample(&game.position, sampling, &settings, self.control.monitor())
                .map_err(|cause| refused(game, &Refusal::TooLarge(cause)))
        };
        let found = match &survey.checkpoint {
            Some(path) => self
                .after_checkpoint(game, path, start, |saved| sample(Some(saved)))?
                .unwrap_or_else(|limit| Samples { limit: Some(limit), ..Samples::default() }),
            None => sample(None)?,
        };
        let total = Some(found.sizes.iter().sum::<f64>()).filter(|&total| total > 0.0);
        let nodes = total.map(|total| total / found.sizes.len() as f64);
        Ok(Cost {
            player: found.winner.map(|side| game.player_of(side)),
            is_solved: found.is_solved,
            nodes,
            seconds: nodes.map(|nodes| nodes * found.time.as_secs_f64() / found.nodes as f64),
            samples: found.sizes.len() as u32,
            failures: found.failures,
            largest_share: total
                .map(|total| found.sizes.iter().copied().fold(0.0, f64::max) / total),
            nodes_before: found.nodes_before,
            limit: found.limit.map(Limit::new),
        })
    }
}
