//! Many games at once, from ranges such as `{1..9}` to a table or a chart.
//!
//! ```
//! use posgame::Solver;
//! use posgame::sweep::Sweep;
//!
//! let sweep = Sweep::new(["domination@P{2..5}"]).option("shortest", "")?;
//! let table = sweep.run(&Solver::new(), |_, _| ())?;
//! let lengths = Vec::from_iter(table.cells().iter().filter_map(|cell| cell.number()));
//! assert_eq!(lengths, [1.0, 1.0, 2.0, 2.0]);
//! # Ok::<(), posgame::Error>(())
//! ```

mod cell;
mod grid;
mod journal;
mod monotone;
mod ranges;
mod recipe;
mod run;
mod table;

use std::path::PathBuf;

pub use self::cell::Cell;
pub use self::ranges::MOST_CELLS;
pub use self::table::{Chart, Table};
use crate::{Error, Loader, Result};

/// Some games and their options, any of which may hold ranges: `{1..9}`, `{2..10..2}` or `{maker-breaker,misere}`.
/// A range may have a letter for a name, by which it is used again: `mnk:{n=3..6},{n},4`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Sweep {
    games: Vec<String>,
    options: Vec<(&'static str, String)>,
    loader: Loader,
    checkpoint: Option<PathBuf>,
    proofs: Option<PathBuf>,
    until_change: bool,
    infers: bool,
}

impl Sweep {
    /// These specs or files.
    pub fn new(games: impl IntoIterator<Item: ToString>) -> Self {
        Self { games: games.into_iter().map(|game| game.to_string()).collect(), ..Self::default() }
    }

    /// Adds an option of `posgame solve` for the game or the question, such as `("bias", "1:{1..4}")`. One that takes no
    /// value, such as `shortest`, is given an empty one. `first` may be `both`.
    pub fn option(mut self, name: &str, value: &str) -> Result<Self> {
        let name = recipe::option_named(name)?;
        if recipe::SWITCHES.contains(&name) && !value.is_empty() {
            return Err(Error::input(format!("--{name} takes no value")));
        }
        self.options.push((name, value.into()));
        Ok(self)
    }

    /// Loads the games with this, which may have families of its own.
    pub fn loader(self, loader: &Loader) -> Self {
        Self { loader: loader.clone(), ..self }
    }

    /// Adds each settled cell to this file, and does not solve again those that it holds.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// Writes a certificate of each cell into this folder, and verifies it.
    pub fn proofs(self, folder: impl Into<PathBuf>) -> Self {
        Self { proofs: Some(folder.into()), ..self }
    }

    /// Whether to go along the last range of numbers only until the winner changes.
    pub fn until_change(self, until_change: bool) -> Self {
        Self { until_change, ..self }
    }

    /// Whether a cell of Maker-Breaker may follow from a neighbour, since Maker keeps a win on getting more or smaller
    /// sets, a larger turn, a smaller one for Breaker, the first move or more time.
    pub fn infer(self, infers: bool) -> Self {
        Self { infers, ..self }
    }
}
