//! Solving, and checking.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use posgame::bridge::{self, Coded, compressed};
use posgame::{
    AnyGame, Checker, Checkpoint, Control, Destination, Hints, Solution, Solver, Survey,
};
use pyo3::prelude::*;

use crate::game::Game;
use crate::value::{Result, UNKNOWN, value_of};
use crate::work::{Limits, raised, seconds, solving, watched};

/// The result, the best turn, the length, the method, the nodes, the seconds, the certificate, the warnings,
/// what it rests on if that cannot be certified, and the two bounds.
pub type Solved = (
    Result,
    Option<Vec<Coded>>,
    Option<u32>,
    Option<String>,
    u64,
    f64,
    Option<Vec<u8>>,
    Vec<String>,
    Option<String>,
    [Option<i64>; 2],
);

pub fn solved(game: &posgame::Game, solution: &Solution, certify: bool) -> posgame::Result<Solved> {
    let blocks = solution.head_start().unwrap_or_default();
    let turn = solution
        .best_turn()
        .map(|turn| bridge::coded(game, blocks.iter().chain(turn)))
        .transpose()?;
    let (method, seconds) = (solution.method().map(String::from), solution.elapsed().as_secs_f64());
    let certificate = compressed(solution.certificate().filter(|_| certify));
    let (mut result, bounds) = (value_of(&solution.outcome()), solution.bounds());
    result.1 = result.1.or(bounds.and_then(|bounds| bounds.winner).map(|winner| winner.name()));
    Ok((
        result,
        turn,
        solution.length(),
        method,
        solution.nodes(),
        seconds,
        certificate,
        Vec::new(),
        solution.uncertified().map(String::from),
        bounds.map_or([None; 2], |bounds| [bounds.at_least, bounds.at_most]),
    ))
}

#[derive(FromPyObject)]
pub enum HintSource {
    Stored(Source),
    Lines(Vec<Vec<String>>),
}

fn hinted(
    solver: Solver,
    game: &posgame::Game,
    hints: Option<HintSource>,
) -> posgame::Result<Solver> {
    let hints = match hints {
        None => return Ok(solver),
        Some(HintSource::Stored(Source::File(path))) => solver.load_hints(path, game)?,
        Some(HintSource::Stored(Source::Bytes((bytes,)))) => {
            solver.read_hints(&bytes[..], "the hints", game)?
        }
        Some(HintSource::Lines(lines)) => Hints::from_lines(game, lines)?,
    };
    Ok(solver.hints(&hints))
}

#[pyfunction]
pub fn solve(
    py: Python,
    game: &Game,
    limits: Limits,
    certify: bool,
    checkpoint: Option<(PathBuf, f64)>,
    hints: Option<HintSource>,
) -> PyResult<Solved> {
    if let (AnyGame::Infinite(game), None, None) = (&game.0, &checkpoint, &hints) {
        let start = std::time::Instant::now();
        return solving(py, &limits, |solver| {
            let found = solver.certify(certify).solve_infinite(game)?;
            let result = found.outcome().as_ref().map_or(UNKNOWN, value_of);
            let method = (result.0 == "solved").then(|| found.name().into());
            let certificate = compressed(found.certificate().as_ref().filter(|_| certify));
            Ok((
                result,
                None,
                None,
                method,
                0,
                start.elapsed().as_secs_f64(),
                certificate,
                Vec::new(),
                None,
                [None; 2],
            ))
        });
    }
    let game = game.finite()?;
    let is_plain =
        !certify && checkpoint.is_none() && hints.is_none() && limits.uses_every_technique();
    if let Some(solution) = is_plain.then(|| bridge::solve_tiny(game)).flatten() {
        return limits.solver().and_then(|_| solved(game, &solution, false).map_err(raised));
    }
    let failures = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&failures);
    let listener = move |cause: posgame::Error| heard.lock().unwrap().push(cause.to_string());
    let checkpoint = checkpoint
        .map(|(path, every)| {
            seconds(every).map(|every| Checkpoint::new(path).every(every).on_failure(listener))
        })
        .transpose()?;
    let mut found = solving(py, &limits, |solver| {
        let solver = hinted(solver, game, hints)?.certify(certify);
        let solution =
            checkpoint.map_or_else(|| solver.solve(game), |file| solver.solve_with(game, &file))?;
        solved(game, &solution, certify)
    })?;
    found.7 = std::mem::take(&mut failures.lock().unwrap());
    Ok(found)
}

/// Each method's name and share.
#[pyfunction]
pub fn plan(
    py: Python,
    game: &Game,
    limits: Limits,
    certify: bool,
) -> PyResult<Vec<(&'static str, &'static str)>> {
    let game = game.finite()?;
    solving(py, &limits, |solver| Ok(solver.certify(certify).plan(game)))
}

/// The value after each move, and their map.
type Values = (Vec<(Coded, Result)>, Option<String>);

#[pyfunction]
pub fn moves(
    py: Python,
    game: &Game,
    limits: Limits,
    hints: Option<HintSource>,
) -> PyResult<Values> {
    let game = game.finite()?;
    solving(py, &limits, |solver| {
        let found = hinted(solver, game, hints)?.moves(game)?;
        let steps = bridge::coded(game, found.iter().map(|(name, _)| name))?;
        let values = found.iter().map(|(_, outcome)| value_of(&outcome));
        Ok((steps.into_iter().zip(values).collect(), found.to_svg().ok()))
    })
}

#[derive(FromPyObject)]
pub enum Source {
    File(PathBuf),
    Bytes((Vec<u8>,)),
}

/// The statement, the result, the length, the game, and the theorems taken on trust.
type Checked = (String, Result, Option<u32>, Option<Game>, Vec<String>);

#[pyfunction]
pub fn check(
    py: Python,
    source: Source,
    about: Option<&Game>,
    limits: Limits,
) -> PyResult<Checked> {
    let control = Control::new();
    let checker = limits.1.into_iter().fold(Checker::new().control(&control), Checker::memory);
    let checker = about.map(|game| game.0.clone()).into_iter().fold(checker, Checker::about);
    let found = watched(py, &control, || match &source {
        Source::File(path) => checker.verify_file(path),
        Source::Bytes((bytes,)) => checker.verify(&bytes[..]),
    })?;
    Ok((
        found.statement().into(),
        value_of(&found.outcome()),
        found.length(),
        found.game().clone().map(Game),
        found.trusted().iter().map(|&theorem| theorem.into()).collect(),
    ))
}

/// Writes a file whole or not at all. Without `force` it is a certificate, and replaces no other kind.
#[pyfunction]
pub fn save(py: Python, path: PathBuf, contents: &[u8], force: bool) -> PyResult<()> {
    let control = Control::new();
    watched(py, &control, || {
        let file = if force { Destination::forced(&path) } else { Destination::prepare(&path) };
        file?.write(&control, |out| out.write_all(contents))
    })
}

/// The player, whether the game is solved, the nodes and seconds, the samples and failures, the largest share, the
/// checkpoint's nodes, and the limit.
type Cost = (
    Option<&'static str>,
    bool,
    Option<f64>,
    Option<f64>,
    u32,
    u32,
    Option<f64>,
    u64,
    Option<&'static str>,
);

#[pyfunction]
pub fn cost(
    py: Python,
    game: &Game,
    limits: Limits,
    survey: (Option<String>, u32, u64, Option<PathBuf>),
) -> PyResult<Cost> {
    let (game, (player, samples, seed, checkpoint)) = (game.finite()?, survey);
    let survey = player.into_iter().fold(Survey::new(samples).seed(seed), Survey::winner);
    let survey = checkpoint.into_iter().fold(survey, Survey::after);
    let cost = solving(py, &limits, |solver| solver.cost(game, &survey))?;
    Ok((
        cost.player.map(posgame::Player::name),
        cost.is_solved,
        cost.nodes,
        cost.seconds,
        cost.samples,
        cost.failures,
        cost.largest_share,
        cost.nodes_before,
        cost.limit.map(posgame::Limit::name),
    ))
}
