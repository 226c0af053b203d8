//! Criteria, pairings, tilings, colourings and case analyses.

use posgame::bridge::compressed;
use posgame::counting::Count;
use posgame::{AnyGame, Argument, Colouring, Outcome, Tiling};
use pyo3::prelude::*;

use crate::game::Game;
use crate::value::{Result as Value, value_of};
use crate::work::{InputError, Limits, raised, solving};

type Cell = Vec<i64>;
/// The name, whether it applies, what it concludes, the reason, and the numbers.
type Criterion = (String, bool, Option<String>, String, Vec<(String, String)>);
/// The status, the reason, the pairs of names or of cells, the period, the picture and the certificate.
type Pairing = (
    &'static str,
    String,
    Vec<[String; 2]>,
    Vec<[Cell; 2]>,
    Option<Vec<Cell>>,
    Option<String>,
    Option<Vec<u8>>,
);
/// The labelled pairings, the classes, and the sizes of the components of their graph.
type Counted = (u64, u64, Option<Vec<usize>>);

fn criterion(argument: &Argument) -> Criterion {
    let concludes = argument.outcome().as_ref().and_then(Outcome::word);
    let numbers = argument.numbers().map(|(name, number)| (name.into(), number.into())).collect();
    (argument.name().into(), argument.applies(), concludes, argument.reason().into(), numbers)
}

/// The class, the criteria and the limit.
#[pyfunction]
pub fn explain(
    py: Python,
    game: &Game,
    limits: Limits,
    quick: bool,
) -> PyResult<(Option<u8>, Vec<Criterion>, Option<&'static str>)> {
    let game = game.0.clone();
    let found = solving(py, &limits, |solver| {
        if quick { solver.explain_quickly(game) } else { solver.explain(game) }
    })?;
    Ok((
        found.class(),
        found.criteria().iter().map(criterion).collect(),
        found.limit().map(posgame::Limit::name),
    ))
}

#[pyfunction]
pub fn find_pairing(
    py: Python,
    game: &Game,
    limits: Limits,
    player: Option<&str>,
    certify: bool,
) -> PyResult<Pairing> {
    let own = player.map(|player| game.finite().map(|game| (game, player))).transpose()?;
    solving(py, &limits, |solver| {
        let solver = solver.certify(certify);
        let found = match own {
            Some((game, player)) => solver.find_pairing_for(game, player)?,
            None => solver.find_pairing(game.0.clone())?,
        };
        let status = match found.outcome() {
            _ if found.pairs().is_some() || found.cell_pairs().is_some() => "found",
            Some(Outcome::Pairable(false)) => "none",
            _ => "unknown",
        };
        let pairs =
            found.pairs().into_iter().flatten().map(|pair| pair.map(String::from)).collect();
        let certificate = compressed(found.certificate().as_ref().filter(|_| certify));
        let cells = found.cell_pairs().unwrap_or_default().into();
        Ok((
            status,
            found.reason().into(),
            pairs,
            cells,
            found.period().map(Vec::from),
            found.to_svg().ok(),
            certificate,
        ))
    })
}

/// `None` if a limit came first.
#[pyfunction]
pub fn count_pairings(
    py: Python,
    game: &Game,
    limits: Limits,
    period: Option<Vec<Cell>>,
    group: &str,
    graph: bool,
) -> PyResult<Option<Counted>> {
    let AnyGame::Infinite(game) = &game.0 else {
        return Err(InputError::new_err(
            "pairings are counted on an infinite board, as in row:9@plane",
        ));
    };
    let count = period
        .into_iter()
        .fold(Count::new().group(group.parse().map_err(raised)?).graph(graph), Count::period);
    let found = solving(py, &limits, |solver| solver.count_pairings(game, &count))?;
    Ok(found.ok().map(|classes| {
        (
            classes.labelled(),
            classes.count(),
            classes.graph().map(|graph| graph.components().into()),
        )
    }))
}

/// The status, the reason, the finding, the picture and the certificate.
type Found<T> = (&'static str, String, Option<T>, Option<String>, Option<Vec<u8>>);

fn found<T>(argument: &Argument, finding: Option<T>, certify: bool) -> Found<T> {
    let status = match argument.outcome() {
        _ if finding.is_some() => "found",
        Some(Outcome::Colourable(false)) => "none",
        _ => "unknown",
    };
    let certificate = compressed(argument.certificate().as_ref().filter(|_| certify));
    (status, argument.reason().into(), finding, argument.to_svg().ok(), certificate)
}

#[pyfunction]
pub fn colour(
    py: Python,
    game: &Game,
    limits: Limits,
    method: (Option<String>, u64),
    balanced: bool,
    certify: bool,
) -> PyResult<Found<[Vec<String>; 2]>> {
    let (game, (method, seed)) = (game.finite()?, method);
    solving(py, &limits, |solver| {
        let method = method.map_or(Ok(Colouring::Any), |name| Colouring::named(&name, seed))?;
        let argument = solver.certify(certify).colour(game, method, balanced)?;
        let owned = |class: Vec<&str>| class.into_iter().map(String::from).collect();
        Ok(found(&argument, argument.colours().map(|classes| classes.map(owned)), certify))
    })
}

/// The finding is the text of a tiling that holds.
#[pyfunction]
pub fn find_tiling(
    py: Python,
    game: &Game,
    limits: Limits,
    tiling: Option<&str>,
    certify: bool,
) -> PyResult<Found<String>> {
    solving(py, &limits, |solver| {
        let given = tiling.map(Tiling::load).transpose()?;
        let solver = solver.certify(certify);
        let argument = solver.find_argument(game.0.clone(), "tiling", given.as_ref())?;
        let outcome = argument.outcome();
        let holds = outcome.as_ref().is_some_and(|outcome| outcome.limit().is_none());
        let text = argument.tiling().filter(|_| holds).map(|tiling| tiling.to_string());
        let mut found = found(&argument, text, certify);
        if given.is_some() && outcome.is_none() {
            found.0 = "fails";
        }
        Ok(found)
    })
}

#[derive(FromPyObject)]
pub enum Subject<'a> {
    Game(PyRef<'a, Game>),
    Certificate((Vec<u8>,)),
}

/// The result, the number of lines, and the analysis as text, as LaTeX and as SGF.
type Analysis = (Value, Option<usize>, [Option<String>; 3]);

#[pyfunction]
pub fn strategy(py: Python, subject: Subject, limits: Limits) -> PyResult<Analysis> {
    let found = match &subject {
        Subject::Game(game) => {
            let game = game.finite()?;
            solving(py, &limits, |solver| solver.case_analysis(game))
        }
        Subject::Certificate((bytes,)) => {
            solving(py, &limits, |solver| solver.case_analysis_of(&bytes[..]))
        }
    };
    Ok(match found? {
        Ok(found) => {
            let texts = [Some(found.to_text()), found.to_latex().ok(), found.to_sgf().ok()];
            (value_of(&found.outcome()), Some(found.lines()), texts)
        }
        Err(limit) => (value_of(&Outcome::Unknown(limit)), None, [None, None, None]),
    })
}
