//! The board to play on, and the strategy that the computer follows, if any.

use clap::Args;

use crate::cli::answer::Failure;
use crate::cli::job::Job;
use crate::cli::setup::Loaded;
use crate::{Argument, Game, Player, Solver, Strategy, Tiling};

#[derive(Args)]
pub struct Opponent {
    /// The computer follows potential, pairing, tiling, shortest-path, or a criterion of `explain` such as mirror [default: perfect]
    #[arg(long, value_name = "STRATEGY")]
    against: Option<String>,

    /// The computer follows this tiling: a file, shannon-pollak or zetters
    #[arg(long, value_name = "TILING", conflicts_with = "against")]
    tiling: Option<String>,

    /// The side of the window in which an infinite game is played [default: 19 in the plane]
    #[arg(long, value_name = "N")]
    window: Option<usize>,
}

/// Who plays on what.
pub struct Lineup {
    pub game: Game,
    pub humans: Vec<Player>,
    pub strategies: Vec<Strategy>,
}

impl Opponent {
    /// `side` is the value of `--as`. `hasty` has the time of one move.
    pub fn line_up(
        &self,
        loaded: Loaded,
        side: Option<&str>,
        hasty: &Solver,
        job: &Job,
    ) -> Result<Lineup, Failure> {
        job.step("looking for the strategy");
        let asked = self.argument(loaded, &Solver::new().control(&job.control))?;
        let (game, found) = match loaded {
            Loaded::Finite(_) if self.window.is_some() => {
                return Err(Failure::Message(
                    "--window is for an infinite board, such as plane".into(),
                ));
            }
            Loaded::Finite(game) => (game.clone(), None),
            Loaded::Infinite(game) => {
                let is_free =
                    (self.against.is_none() || self.is_against("perfect")) && self.tiling.is_none();
                let found = is_free.then(|| hasty.solve_infinite(game)).transpose()?;
                (game.window(self.window.or(found.as_ref().and_then(Argument::window)))?, found)
            }
        };
        let runner = self.is_against("shortest-path").then(|| Strategy::shortest_path(&game));
        let asked = asked.as_ref().map(Strategy::of).transpose()?.or(runner.transpose()?);
        let others = |player| game.players().into_iter().filter(move |&other| other != player);
        let humans: Vec<_> = match side.map(str::to_lowercase).as_deref() {
            None => {
                asked.as_ref().map_or(vec![game.to_move()], |plan| others(plan.player()).collect())
            }
            Some("both") => game.players().into(),
            Some("neither") => Vec::new(),
            Some(name) => vec![game.player(name).map_err(|error| {
                Failure::Message(format!("--as takes `both`, `neither` or a player: {error}"))
            })?],
        };
        if let Some(player) = asked.as_ref().map(Strategy::player).filter(|p| humans.contains(p)) {
            return Err(Failure::Message(format!(
                "--as: the strategy is {player}'s, so the computer plays that side"
            )));
        }
        let mut strategies = Vec::from_iter(asked.or(found.and_then(|found| found.strategy())));
        if self.is_against("potential") {
            let computers = game.players().into_iter().filter(|player| !humans.contains(player));
            let tried = computers.map(|player| Strategy::potential(&game, player));
            // Against itself, the computer searches for a side that has no potential.
            let (greedy, mut refused): (Vec<_>, Vec<_>) = tried.partition(Result::is_ok);
            refused.pop().filter(|_| greedy.is_empty()).transpose()?;
            strategies.extend(greedy.into_iter().flatten());
        }
        Ok(Lineup { game, humans, strategies })
    }

    fn is_against(&self, name: &str) -> bool {
        self.against.as_ref().is_some_and(|against| against.eq_ignore_ascii_case(name))
    }

    fn argument(&self, loaded: Loaded, solver: &Solver) -> Result<Option<Argument>, Failure> {
        let name = self.against.as_deref().or(self.tiling.as_ref().map(|_| "tiling"));
        let needs_none =
            ["shortest-path", "perfect", "potential"].map(|name| self.is_against(name));
        let Some(name) = name.filter(|_| !needs_none.contains(&true)) else { return Ok(None) };
        let tiling = self.tiling.as_deref().map(Tiling::load).transpose()?;
        Ok(Some(solver.find_argument(loaded, name, tiling.as_ref())?))
    }
}
