//! Censuses, simulations and thresholds.

use std::io::Cursor;

use posgame::census::{Census, Entry};
use posgame::{Limit, Outcome, Simulation, Tally};
use pyo3::prelude::*;

use crate::game::{Convention, Game};
use crate::value::{Result as Value, value_of};
use crate::work::{Limits, solving};

/// The line, each starter's result, the same by the rival, the error and the remark.
type Row = (u64, Vec<Option<String>>, Vec<Option<String>>, Option<String>, Option<String>);
/// The expected winners with their starters, the rival, and the number of vertices.
type Filters = (Vec<(Option<String>, String)>, Option<String>, Option<u32>);

fn words(outcomes: &[Option<Outcome>]) -> Vec<Option<String>> {
    outcomes.iter().map(|outcome| outcome.as_ref().and_then(Outcome::word)).collect()
}

/// The starters, and the rows that are kept.
#[pyfunction]
pub fn census(
    py: Python,
    family: &str,
    text: Vec<u8>,
    convention: Convention,
    filters: Filters,
    limits: Limits,
) -> PyResult<(Vec<&'static str>, Vec<Row>)> {
    let (loader, (expected, rival, vertices)) = (convention.loader()?, filters);
    solving(py, &limits, |solver| {
        let mut census = vertices
            .into_iter()
            .try_fold(Census::new(family, &loader, &solver)?, Census::vertices)?;
        census = expected.iter().try_fold(census, |census, (starter, winner)| {
            census.expect(starter.as_deref(), winner)
        })?;
        census = rival.iter().try_fold(census, |census, rival| census.disagree(rival))?;
        let row = |entry: &Entry| {
            (
                entry.line(),
                words(entry.outcomes()),
                words(entry.rivals()),
                entry.error().map(String::from),
                entry.remark().map(String::from),
            )
        };
        let mut rows = Vec::new();
        census.run(Cursor::new(text), |entries, _| {
            rows.extend(entries.iter().map(row));
            true
        })?;
        Ok((census.starters().into_iter().map(posgame::Player::name).collect(), rows))
    })
}

/// Each player's wins, the draws, the undecided games and the guesses; the interval of the rate; and the limit.
pub type Counts = ([u64; 5], [f64; 2], Option<&'static str>);

pub fn counts(tally: &Tally) -> Counts {
    let counts = [tally.wins[0], tally.wins[1], tally.draws, tally.undecided, tally.guesses];
    (counts, tally.interval(), tally.limit.map(Limit::name))
}

#[pyfunction]
pub fn simulate(
    py: Python,
    game: &Game,
    limits: Limits,
    styles: [String; 2],
    series: (u64, u64, f64, u32, u64),
) -> PyResult<Counts> {
    let (game, (games, seed, keep, rounds, nodes)) = (game.finite()?, series);
    let tally = solving(py, &limits, |solver| {
        let simulation =
            Simulation::new(&styles[0], &styles[1])?.games(games).seed(seed).keep(keep);
        solver.simulate(game, &simulation.rounds(rounds).nodes_per_move(nodes))
    })?;
    Ok(counts(&tally))
}

/// The value at each bias, the lower and the upper threshold, and the limit.
type Threshold = (Vec<((u32, u32), Value)>, [Option<(u32, u32)>; 2], Option<&'static str>);

#[pyfunction]
pub fn threshold(py: Python, game: &Game, limits: Limits) -> PyResult<Threshold> {
    let game = game.finite()?;
    let found = solving(py, &limits, |solver| solver.threshold(game, |_, _| Ok(())))?;
    let values = found.biases.iter().map(|(bias, outcome)| ((*bias).into(), value_of(outcome)));
    let bounds = [found.lower(), found.upper()].map(|bias| bias.map(Into::into));
    Ok((values.collect(), bounds, found.limit.map(Limit::name)))
}
