//! Asking why: criteria, pairings, colourings and tilings, and with them infinite boards.

use posgame_kernel::{Budget, Instant, Settings};
use posgame_model::lattice::Sublattice;
use posgame_model::{Conclusion, Player as Side};
use posgame_theory::{self as theory, Colourer, Effort, Halt, infinite, tiling};

use crate::{
    AnyGame, Argument, Error, Explanation, Game, InfiniteGame, Limit, Limited, Result, Solver,
    Tiling,
};

/// A way to look for a proper 2-colouring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colouring {
    /// The others in turn.
    Any,
    /// Derandomisation, which succeeds if a random colouring is expected to spoil less than one set.
    Potential,
    /// Moser and Tardos's resampling from this seed, which succeeds if each set meets few others.
    LocalLemma(u64),
    /// The SAT solver, which can also show that there is no colouring.
    Sat,
}

impl Colouring {
    pub(crate) const NAMES: [&str; 3] = ["potential", "local-lemma", "sat"];

    /// `potential`, `sat`, or `local-lemma` with this seed.
    pub fn named(name: &str, seed: u64) -> Result<Self> {
        let all = [Self::Potential, Self::LocalLemma(seed), Self::Sat];
        crate::text::choose("method", name, Self::NAMES.into_iter().zip(all))
    }
}

/// A search that might never end, as on an infinite board, has a fixed amount of work, and then
/// gives an [`Argument`] with no outcome. With a [`time_limit`](Self::time_limit) it goes on until then.
impl Solver {
    /// Evaluates every criterion, and finds the board's class as far as a search can.
    ///
    /// ```
    /// let game = posgame::Game::from_spec("hj:4,2")?;
    /// let explanation = posgame::Solver::new().explain(&game)?;
    /// assert_eq!(explanation.class(), Some(4));
    /// # Ok::<(), posgame::Error>(())
    /// ```
    pub fn explain(&self, game: impl Into<AnyGame>) -> Result<Explanation> {
        self.explanation(game.into(), true)
    }

    /// The same with only the criteria that need no search.
    pub fn explain_quickly(&self, game: impl Into<AnyGame>) -> Result<Explanation> {
        self.explanation(game.into(), false)
    }

    /// Finds disjoint pairs with one in each open set of Maker's or the like, or shows that there are
    /// none. On an infinite board the pairing found is periodic, and "none" covers all pairings.
    pub fn find_pairing(&self, game: impl Into<AnyGame>) -> Result<Argument> {
        let game = game.into();
        game.require_sets()?;
        let found = self.argue(game.clone(), |effort| match &game {
            AnyGame::Finite(game) => theory::find_pairing(&game.position, effort),
            AnyGame::Infinite(game) => infinite::find_pairing(&game.game, None, effort),
        });
        match (found, &game) {
            (Err(_), AnyGame::Finite(game)) if game.position.dual(Conclusion::Play).is_some() => {
                self.find_pairing_for(game, game.players()[0])
            }
            (found, _) => found,
        }
    }

    /// The same for either player. Maker's pairs, or Dominator's, are such that any one vertex of each makes a winning
    /// set. [`find_pairing`](Self::find_pairing) looks for those too, if Maker's sets are too many to list.
    pub fn find_pairing_for(&self, game: &Game, player: impl AsRef<str>) -> Result<Argument> {
        let is_dual = game.side_named(player.as_ref())? == Side::Lead;
        game.require_sets()?;
        let find = if is_dual { theory::find_makers_pairing } else { theory::find_pairing };
        Ok(Argument { is_dual, ..self.argue(game.into(), |effort| find(&game.position, effort))? })
    }

    /// The same, among the pairings that repeat with these vectors. If only those are ruled out,
    /// the argument is named `period` and has no outcome.
    pub fn find_pairing_with_period(
        &self,
        game: &InfiniteGame,
        period: &[Vec<i64>],
    ) -> Result<Argument> {
        game.require_single_stones()?;
        let period = Sublattice::new(game.dimension(), period).map_err(Error::input)?;
        self.argue(game.into(), |effort| infinite::find_pairing(&game.game, Some(&period), effort))
    }

    /// Shares out the free vertices so that neither player owns a set; if `balanced`, so that they
    /// have equally many, or one more.
    pub fn colour(&self, game: &Game, method: Colouring, balanced: bool) -> Result<Argument> {
        let by = match method {
            Colouring::Any => Colourer::Any,
            Colouring::Potential => Colourer::Potential,
            Colouring::LocalLemma(seed) => Colourer::LocalLemma(seed),
            Colouring::Sat => Colourer::Sat,
        };
        game.require_sets()?;
        self.argue(game.into(), |effort| theory::colour(&game.position, by, balanced, effort))
    }

    /// Finds who wins on an infinite board, by a pairing, a tiling or a finite window.
    ///
    /// ```
    /// let game = posgame::InfiniteGame::from_spec("row:5,dirs=2@plane")?;
    /// let argument = posgame::Solver::new().solve_infinite(&game)?;
    /// assert_eq!(argument.outcome().unwrap().winner().unwrap().name(), "breaker");
    /// # Ok::<(), posgame::Error>(())
    /// ```
    pub fn solve_infinite(&self, game: &InfiniteGame) -> Result<Argument> {
        self.argue(game.into(), |effort| infinite::solve(&game.game, effort))
    }

    /// Decides whether a tiling keeps the opponent from every set. If not, there is no outcome.
    pub fn check_tiling(&self, game: &InfiniteGame, tiling: &Tiling) -> Result<Argument> {
        self.argue(game.into(), |effort| tiling::check(&game.game, &tiling.0, effort))
    }

    /// Searches small tiles for such a tiling.
    pub fn find_tiling(&self, game: &InfiniteGame) -> Result<Argument> {
        self.argue(game.into(), |effort| tiling::find(&game.game, effort))
    }

    /// The argument with a name: `pairing`, `tiling`, or a criterion of [`explain`](Self::explain). A tiling that is
    /// given is checked, and otherwise one is looked for.
    pub fn find_argument(
        &self,
        game: impl Into<AnyGame>,
        name: &str,
        tiling: Option<&Tiling>,
    ) -> Result<Argument> {
        match (name.to_ascii_lowercase().as_str(), game.into()) {
            ("pairing", game) => self.find_pairing(game),
            ("tiling", AnyGame::Finite(_)) => {
                Err(Error::input("a tiling is for an infinite board, as in row:8@plane"))
            }
            ("tiling", AnyGame::Infinite(game)) => match tiling {
                Some(tiling) => self.check_tiling(&game, tiling),
                None => self.find_tiling(&game),
            },
            (_, game) => self.explain_quickly(game)?.criterion(name).cloned(),
        }
    }

    /// Runs a search within the limits, one of which may come first.
    pub(crate) fn within_budget<T>(
        &self,
        search: impl FnOnce(&Budget) -> std::result::Result<T, Halt>,
    ) -> Result<Limited<T>> {
        self.within_limits(|effort| search(&Budget::unspent(effort.settings, effort.monitor)))
    }

    /// Runs a task within the limits, one of which may come first.
    pub(crate) fn within_limits<T>(
        &self,
        task: impl FnOnce(&Effort) -> std::result::Result<T, Halt>,
    ) -> Result<Limited<T>> {
        let settings = Settings { prove: self.certify, ..self.settings(Instant::now())? };
        match task(&Effort {
            settings: &settings,
            monitor: self.control.monitor(),
            solve: posgame_plan::solve,
        }) {
            Ok(found) => Ok(Ok(found)),
            Err(Halt::Limit(limit)) => Ok(Err(Limit::new(limit))),
            Err(Halt::Refused(cause)) => Err(Error::input(cause)),
        }
    }

    fn argue(
        &self,
        game: AnyGame,
        task: impl FnOnce(&Effort) -> std::result::Result<theory::Argument, Halt>,
    ) -> Result<Argument> {
        let found = self.within_limits(task)?;
        let limit = found.as_ref().err().copied();
        let inner = found.unwrap_or_else(|_| match &game {
            AnyGame::Finite(game) => theory::Argument::new("unknown", &game.position),
            AnyGame::Infinite(game) => theory::Argument::about("unknown", &game.game),
        });
        Ok(Argument { inner, game, limit, is_dual: false, control: self.control.clone() })
    }

    fn explanation(&self, game: AnyGame, search: bool) -> Result<Explanation> {
        game.require_sets()?;
        let of_goal = match &game {
            AnyGame::Finite(game) if game.position.goal().is_some() => {
                self.within_limits(|effort| theory::of_goal(&game.position, effort))?.transpose()
            }
            _ => None,
        };
        let found = self.within_limits(|effort| match &game {
            _ if of_goal.is_some() => Ok(theory::Explanation {
                criteria: of_goal.iter().flatten().cloned().collect(),
                classes: None,
            }),
            AnyGame::Finite(game) => theory::explain(&game.position, search, effort),
            AnyGame::Infinite(game) => infinite::explain(&game.game, search, effort),
        })?;
        let wrapped = |inner| Argument {
            inner,
            game: game.clone(),
            limit: None,
            is_dual: false,
            control: self.control.clone(),
        };
        Ok(match of_goal.and_then(|found| found.err()).map_or(found, Err) {
            Ok(theory::Explanation { criteria, classes }) => Explanation {
                criteria: criteria.into_iter().map(wrapped).collect(),
                classes,
                limit: None,
            },
            Err(limit) => Explanation { criteria: Vec::new(), classes: None, limit: Some(limit) },
        })
    }
}

impl AnyGame {
    fn require_sets(&self) -> Result<()> {
        match self {
            Self::Finite(game) => game.require_sets(),
            Self::Infinite(game) => game.require_single_stones(),
        }
    }
}
