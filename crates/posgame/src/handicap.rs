//! The fewest extra stones with which Maker wins.

use posgame_model::lattice::LatticeGame;
use posgame_model::{Player as Side, Rules, Turns};

use crate::{AnyGame, Certificate, Error, Limit, Outcome, Question, Result, Solver};

/// The answer of [`Solver::handicap`]. The least handicap is known if the two bounds are equal.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Handicap {
    /// With fewer extra stones, Breaker wins.
    pub at_least: u32,
    /// With so many, Maker wins. `None` if no win is proved.
    pub at_most: Option<u32>,
    /// Whether no open set is left, so that no handicap is enough.
    pub is_hopeless: bool,
    /// The last limit that has left a handicap unknown, if one has.
    pub limit: Option<Limit>,
}

impl Handicap {
    /// The least handicap, if it is known.
    pub fn least(&self) -> Option<u32> {
        self.at_most.filter(|&most| most == self.at_least)
    }
}

impl Solver {
    /// Finds how many more stones Maker's first turn needs, on a board of either kind. It works down from a turn that
    /// fills a set, and the limits are for each handicap. `each` hears of every one that is solved, with the answer
    /// so far and any certificate, and can end the work with an error.
    ///
    /// ```
    /// use posgame::{Game, Solver};
    ///
    /// let found = Solver::new().handicap(&Game::from_spec("mnk:4,4,4")?, |_, _, _| Ok(()))?;
    /// assert_eq!(found.least(), Some(3));
    /// # Ok::<(), posgame::Error>(())
    /// ```
    pub fn handicap(
        &self,
        game: impl Into<AnyGame>,
        mut each: impl FnMut(&Handicap, u32, Option<&Certificate>) -> Result<()>,
    ) -> Result<Handicap> {
        let game = game.into();
        let (rules, turns, starter, smallest) = match &game {
            AnyGame::Finite(game) => {
                game.require_sets()?;
                let (position, free) = (&game.position, game.position.owned_by(None).count());
                let can_build = position.goal().map(|goal| {
                    goal.is_met(Side::MAKER, |v| position.owner(v) != Some(Side::BREAKER))
                });
                let listed = || position.open_sets().map(|(_, set)| set.len()).min();
                (
                    position.rules(),
                    position.turns(),
                    position.to_move(),
                    can_build.map_or_else(listed, |can| can.then_some(free)),
                )
            }
            AnyGame::Infinite(game) => (
                game.game.rules,
                &game.game.turns,
                game.starter,
                game.shapes().map(<[_]>::len).min(),
            ),
        };
        if rules != Rules::MakerBreaker || starter != Side::MAKER || !turns.opening.is_empty() {
            return Err(Error::input(
                "a handicap is for maker-breaker, with Maker to start and no opening",
            ));
        }
        let mut found = Handicap { is_hopeless: smallest.is_none(), ..Handicap::default() };
        for extra in smallest
            .into_iter()
            .flat_map(|size| (0..=(size as u32).saturating_sub(turns.bias[0])).rev())
        {
            let turns = Turns {
                opening: Vec::from_iter((extra > 0).then_some(turns.bias[0] + extra)),
                ..turns.clone()
            };
            let mut note = |outcome: Option<Outcome>, certificate: Option<&Certificate>, maker| {
                match outcome {
                    Some(Outcome::Win(winner)) if winner == maker => found.at_most = Some(extra),
                    Some(Outcome::Win(_)) => found.at_least = extra + 1,
                    unknown => {
                        found.limit = unknown.and_then(|outcome| outcome.limit()).or(found.limit);
                        return Ok(());
                    }
                }
                each(&found, extra, certificate)
            };
            match game.clone() {
                AnyGame::Finite(mut game) => {
                    game.set_question(Question::Value)?;
                    game.position.set_turns(turns);
                    let solution = self.solve(&game)?;
                    note(Some(solution.outcome()), solution.certificate(), game.players()[0])?;
                }
                AnyGame::Infinite(mut game) => {
                    game.game = LatticeGame { turns, ..LatticeGame::clone(&game.game) }.into();
                    let argument = self.solve_infinite(&game)?;
                    note(argument.outcome(), argument.certificate().as_ref(), game.players()[0])?;
                }
            }
            if found.at_least > extra || self.control.is_stopped() {
                break;
            }
        }
        Ok(found)
    }
}
