//! Criteria and pairings.

use posgame::counting::Count;
use posgame::{AnyGame, Argument, Outcome};
use pyo3::prelude::*;

use crate::game::Game;
use crate::solve::packed;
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
    let concludes = argument.outcome().as_ref().and_then(posgame::cli::conclusion);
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
pub fn find_pairing(py: Python, game: &Game, limits: Limits, certify: bool) -> PyResult<Pairing> {
    solving(py, &limits, |solver| {
        let found = solver.certify(certify).find_pairing(game.0.clone())?;
        let status = match found.outcome() {
            _ if found.pairs().is_some() || found.cell_pairs().is_some() => "found",
            Some(Outcome::Pairable(false)) => "none",
            _ => "unknown",
        };
        let pairs =
            found.pairs().into_iter().flatten().map(|pair| pair.map(String::from)).collect();
        let certificate = packed(found.certificate().as_ref().filter(|_| certify));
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
