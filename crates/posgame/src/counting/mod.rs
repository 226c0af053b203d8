//! The periodic pairings of an infinite board: how many there are, and which are the same.
//!
//! ```
//! use posgame::counting::Count;
//! use posgame::{InfiniteGame, Solver};
//!
//! let game = InfiniteGame::from_spec("row:7@hex-plane")?;
//! let count = Count::new().group("d3".parse()?).graph(true);
//! let classes = Solver::new().count_pairings(&game, &count)?.expect("there is no limit");
//! assert_eq!((classes.labelled(), classes.count()), (4224, 26));
//! assert_eq!(classes.graph().unwrap().components(), [26]);
//! # Ok::<(), posgame::Error>(())
//! ```

mod classes;
mod graph;
mod pairing;

use std::fmt;
use std::str::FromStr;

use posgame_dominoes as dominoes;
use posgame_kernel::{Budget, Instant};

pub use self::classes::{Classes, Count, Derived, Representative};
pub use self::graph::SlideGraph;
pub use self::pairing::{Isomorphism, Pairing};
use crate::{Error, Limit, Result, Solver};

pub use crate::limit::Limited;

/// The symmetries that make two pairings the same; by default, all of the game's.
///
/// It is parsed from `all`, `rotations`, `translations`, `none`, a name such as `c4` or `d3`, or
/// generators such as `y,x/-x,y`. Every group but `none` holds all translations.
#[derive(Clone, Debug, Default)]
pub struct Group(dominoes::Group);

impl FromStr for Group {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse().map(Self).map_err(Error::input)
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Runs `work` under the solver's limits.
fn limited<T>(
    solver: &Solver,
    work: impl FnOnce(&Budget) -> std::result::Result<T, dominoes::Error>,
) -> Result<Limited<T>> {
    let settings = solver.settings(Instant::now())?;
    match work(&Budget::unspent(&settings, solver.control.monitor())) {
        Ok(answer) => Ok(Ok(answer)),
        Err(dominoes::Error::Limit(limit)) => Ok(Err(Limit::new(limit))),
        Err(dominoes::Error::Refused(cause)) => Err(Error::input(cause)),
    }
}
