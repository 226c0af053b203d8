//! Censuses, simulations, thresholds and handicaps.

use std::collections::BTreeMap;
use std::io::Cursor;

use posgame::bridge::compressed;
use posgame::census::{Census, Entry, Extreme, ProofKey, Proofs};
use posgame::{Limit, Outcome, Simulation, Tally};
use pyo3::prelude::*;

use crate::game::{Convention, Game};
use crate::value::{Result as Value, value_of};
use crate::work::{Limits, solving};

/// The line, each starter's result, the same by the rival, the error, the remark, the lengths and the sets.
type Row = (
    u64,
    Vec<Option<String>>,
    Vec<Option<String>>,
    Option<String>,
    Option<String>,
    Vec<Option<u32>>,
    Option<Vec<Vec<u32>>>,
);
/// The bound, whom it is asked of, whether the least is sought, and whether to keep the greatest or the least.
type Asking = (Option<u32>, Option<String>, bool, Option<bool>);
/// The expected winners with their starters, the rival, the number of vertices, and the question.
type Filters = (Vec<(Option<String>, String)>, Option<String>, Option<u32>, Asking);

fn words(outcomes: &[Option<Outcome>]) -> Vec<Option<String>> {
    outcomes.iter().map(|outcome| outcome.as_ref().and_then(Outcome::word)).collect()
}

type Certificates = BTreeMap<ProofKey, Vec<u8>>;

/// Whether to make certificates, or those to take the results from.
#[derive(FromPyObject)]
pub enum Certification {
    Make(bool),
    Check(Certificates),
}

/// The starters, the rows that are kept, and any certificates that were made.
#[pyfunction]
pub fn census(
    py: Python,
    family: &str,
    text: Vec<u8>,
    convention: Convention,
    filters: Filters,
    limits: Limits,
    certification: Certification,
) -> PyResult<(Vec<&'static str>, Vec<Row>, Certificates)> {
    let (loader, (expected, rival, vertices, asking)) = (convention.loader()?, filters);
    let (within, seeker, shortest, is_max) = asking;
    solving(py, &limits, |solver| {
        let mut census = vertices
            .into_iter()
            .try_fold(Census::new(family, &loader, &solver)?, Census::vertices)?;
        census = within
            .into_iter()
            .try_fold(census, |census, turns| census.within(turns, seeker.as_deref()))?;
        census = if shortest { census.shortest()? } else { census };
        let extreme = is_max.map(|is_max| if is_max { Extreme::Max } else { Extreme::Min });
        census = extreme.into_iter().try_fold(census, Census::extremal)?;
        census = expected.iter().try_fold(census, |census, (starter, winner)| {
            census.expect(starter.as_deref(), winner)
        })?;
        census = rival.iter().try_fold(census, |census, rival| census.disagree(rival))?;
        let made = Proofs::default();
        census = match certification {
            Certification::Make(false) => census,
            Certification::Make(true) => census.certifying(&made),
            Certification::Check(given) => census.checking(&given.into()),
        };
        let row = |entry: &Entry| {
            (
                entry.line(),
                words(entry.outcomes()),
                words(entry.rivals()),
                entry.error().map(String::from),
                entry.remark().map(String::from),
                entry.lengths().into(),
                entry.sets().map(Vec::from),
            )
        };
        let mut rows = Vec::new();
        census.run(Cursor::new(text), |entries, _| {
            rows.extend(entries.iter().map(row));
            true
        })?;
        Ok((census.starters().into_iter().map(posgame::Player::name).collect(), rows, made.take()))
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

/// The value at each bias, the lower and the upper threshold with the bounds on the upper, and the limit.
type Threshold = (Vec<((u32, u32), Value)>, [Option<(u32, u32)>; 4], Option<&'static str>);

#[pyfunction]
pub fn threshold(py: Python, game: &Game, limits: Limits) -> PyResult<Threshold> {
    let game = game.finite()?;
    let found = solving(py, &limits, |solver| solver.threshold(game, |_, _| Ok(())))?;
    let values = found.biases.iter().map(|(bias, outcome)| ((*bias).into(), value_of(outcome)));
    let (least, most) = found.bounds().filter(|_| found.limit.is_some()).unzip();
    let bounds =
        [found.lower(), found.upper(), least, most.flatten()].map(|bias| bias.map(Into::into));
    Ok((values.collect(), bounds, found.limit.map(Limit::name)))
}

/// The two bounds, whether no handicap is enough, the limit, and the certificates of the tightest bounds.
type Handicap = (u32, Option<u32>, bool, Option<&'static str>, Vec<(u32, Vec<u8>)>);

#[pyfunction]
pub fn handicap(py: Python, game: &Game, limits: Limits, certify: bool) -> PyResult<Handicap> {
    let mut proofs = Vec::new();
    let found = solving(py, &limits, |solver| {
        solver.certify(certify).handicap(game.0.clone(), |found, extra, certificate| {
            proofs.retain(|&(kept, _)| Some(kept) == found.at_most);
            proofs.extend(compressed(certificate.filter(|_| certify)).map(|proof| (extra, proof)));
            Ok(())
        })
    })?;
    Ok((found.at_least, found.at_most, found.is_hopeless, found.limit.map(Limit::name), proofs))
}
