//! Moves to play, strategies, reviews and puzzles.

use std::path::PathBuf;

use posgame::bridge::{self, Coded};
use posgame::{Grade, Limit, Solver};
use pyo3::prelude::*;

use crate::game::Game;
use crate::value::{Result as Value, value_of};
use crate::work::{Limits, raised, solving};

/// The move, and the value unless the move is a guess.
#[pyfunction]
pub fn suggest(
    py: Python,
    game: &Game,
    limits: Limits,
) -> PyResult<Option<(Vec<Coded>, Option<Value>)>> {
    let game = game.finite()?;
    solving(py, &limits, |solver| {
        let Some(found) = solver.suggest(game)? else { return Ok(None) };
        Ok(Some((bridge::coded(game, [found.name])?, found.outcome.as_ref().map(value_of))))
    })
}

/// The player, the move, the values before and after it, and a better move.
type Reviewed = (&'static str, String, Value, Value, Option<String>);

/// Also the record with comments, if the game has a form in SGF.
#[pyfunction]
pub fn review(
    py: Python,
    game: &Game,
    limits: Limits,
) -> PyResult<(Vec<Reviewed>, Option<String>)> {
    let game = game.finite()?;
    let review = solving(py, &limits, |solver| solver.review(game))?;
    let moves = review.moves().iter().map(|step| {
        let (before, after) = (value_of(&step.before), value_of(&step.after));
        (step.player.name(), step.name.clone(), before, after, step.better.clone())
    });
    Ok((moves.collect(), review.to_sgf().ok()))
}

/// The difficulty, the first blocks that win, and the limit.
type Graded = (Option<&'static str>, Vec<String>, Option<&'static str>);

#[pyfunction]
pub fn grade(py: Python, game: &Game, limits: Limits) -> PyResult<Graded> {
    let game = game.finite()?;
    Ok(match solving(py, &limits, |solver| solver.grade(game))? {
        Grade::Puzzle(difficulty, blocks) => (Some(difficulty.name()), blocks, None),
        Grade::Unknown(limit) => (None, Vec::new(), Some(limit.name())),
        _ => Graded::default(),
    })
}

/// Its game, and its grade.
#[pyfunction]
pub fn find_puzzle(
    py: Python,
    spec: &str,
    difficulty: Option<&str>,
    seed: u64,
    limits: Limits,
) -> PyResult<(Option<Game>, Graded)> {
    let wanted = difficulty.map(str::parse).transpose().map_err(raised)?;
    Ok(match solving(py, &limits, |solver| solver.find_puzzle(spec, wanted, seed))? {
        Ok(Some(puzzle)) => {
            let grade = (Some(puzzle.difficulty.name()), puzzle.winning_moves, None);
            (Some(Game((&puzzle.game).into())), grade)
        }
        none => (None, (None, Vec::new(), none.err().map(Limit::name))),
    })
}

/// A way to play without a search.
#[pyclass(frozen, module = "posgame._native")]
pub struct Strategy(posgame::Strategy);

#[pymethods]
impl Strategy {
    #[staticmethod]
    fn of_argument(py: Python, game: &Game, name: &str, limits: Limits) -> PyResult<Self> {
        let find = |solver: Solver| {
            posgame::Strategy::of(&solver.find_argument(game.0.clone(), name, None)?)
        };
        solving(py, &limits, find).map(Self)
    }

    #[staticmethod]
    fn potential(game: &Game, player: &str) -> PyResult<Self> {
        posgame::Strategy::potential(game.finite()?, player).map(Self).map_err(raised)
    }

    #[staticmethod]
    fn shortest_path(game: &Game) -> PyResult<Self> {
        posgame::Strategy::shortest_path(game.finite()?).map(Self).map_err(raised)
    }

    #[staticmethod]
    fn of_certificate(py: Python, path: PathBuf, limits: Limits) -> PyResult<Self> {
        solving(py, &limits, |solver| posgame::Strategy::of_certificate(path, &solver)).map(Self)
    }

    fn player(&self) -> &'static str {
        self.0.player().name()
    }

    /// The move, and its reason.
    fn reply(
        &self,
        py: Python,
        game: &Game,
        limits: Limits,
    ) -> PyResult<Option<(Vec<Coded>, &'static str)>> {
        let game = game.finite()?;
        solving(py, &limits, |solver| {
            let Some(reply) = solver.follow(&self.0, game)? else { return Ok(None) };
            Ok(Some((bridge::coded(game, [reply.name])?, reply.reason)))
        })
    }
}
