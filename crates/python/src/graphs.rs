//! Degree games, and the bandwidth.

use std::collections::BTreeMap;

use posgame::bridge::compressed;
use posgame::graphs::{DegreeGame, Graph, Labelling};
use posgame::{Limit, Limited, Solver};
use pyo3::prelude::*;

use crate::game::Convention;
use crate::work::{Limits, solving};

/// A name or a path, or else the number of nodes and the edges.
#[derive(FromPyObject)]
pub enum Source {
    Named(String),
    Listed(usize, Vec<[usize; 2]>),
}

/// The graph's nodes, its warnings, the result, and the limit.
type Found<T> = (Vec<String>, Vec<String>, Option<T>, Option<&'static str>);

fn on_graph<T: Send>(
    py: Python,
    (source, limits): (Source, Limits),
    work: impl FnOnce(&Solver, &Graph) -> posgame::Result<Limited<T>> + Send,
) -> PyResult<Found<T>> {
    solving(py, &limits, |solver| {
        let graph = match source {
            Source::Named(name) => Graph::load(&name)?,
            Source::Listed(count, edges) => Graph::from_edges(0..count, edges),
        };
        let found = work(&solver, &graph)?;
        let limit = found.as_ref().err().map(|limit| limit.name());
        Ok((graph.nodes().into(), graph.warnings().map(String::from).collect(), found.ok(), limit))
    })
}

/// What can be forced, what the potential strategy promises, the limit, and each degree's certificate.
type Degree = (u32, Option<u32>, Option<&'static str>, BTreeMap<u32, Vec<u8>>);

#[pyfunction]
pub fn degree_value(
    py: Python,
    task: (Source, Limits),
    convention: Convention,
    first: Option<&str>,
    certify: bool,
) -> PyResult<Found<Degree>> {
    let loader = convention.loader()?;
    on_graph(py, task, |solver, graph| {
        let game = DegreeGame::new(graph, &loader, first)?;
        let mut proofs = BTreeMap::new();
        let found =
            solver.clone().certify(certify).degree_value(&game, |degree, _, solution| {
                proofs.extend(compressed(solution.certificate()).map(|proof| (degree, proof)));
                Ok(())
            })?;
        Ok(Ok((found.at_least, game.guarantee(), found.limit.map(Limit::name), proofs)))
    })
}

#[pyfunction]
pub fn play_degree(
    py: Python,
    task: (Source, Limits),
    convention: Convention,
    first: Option<&str>,
    series: (String, u32, u64),
) -> PyResult<Found<BTreeMap<u32, u32>>> {
    let (loader, (opponent, games, seed)) = (convention.loader()?, series);
    on_graph(py, task, |solver, graph| {
        solver.play_degree(&DegreeGame::new(graph, &loader, first)?, &opponent, games, seed)
    })
}

/// The bandwidth, an order, and the certificate.
type Ordered = (u32, Vec<usize>, Option<Vec<u8>>);

#[pyfunction]
pub fn bandwidth(py: Python, task: (Source, Limits), certify: bool) -> PyResult<Found<Ordered>> {
    on_graph(py, task, |solver, graph| {
        let found = solver.bandwidth(graph)?;
        let proof = match &found {
            Ok(found) if certify => solver.certify_bandwidth(graph, found.width)?,
            _ => Ok(None),
        };
        Ok(found.and_then(|found| Ok((found.width, found.order, compressed(proof?.as_ref())))))
    })
}

/// The winner, a node with its number, and the certificate.
type Labelled = (&'static str, Option<(usize, u32)>, Option<Vec<u8>>);

/// The moves name their nodes.
#[pyfunction]
pub fn solve_labelling(
    py: Python,
    task: (Source, Limits),
    moves: Vec<(String, u32)>,
    certify: bool,
) -> PyResult<Found<Labelled>> {
    on_graph(py, task, |solver, graph| {
        let mut game = match solver.bandwidth(graph)? {
            Ok(bandwidth) => Labelling::new(graph, &bandwidth)?,
            Err(limit) => return Ok(Err(limit)),
        };
        for (node, number) in &moves {
            game.play(graph.node(node)?, *number)?;
        }
        let proof = certify.then(|| solver.certify_labelling(&game)).transpose()?.transpose();
        let found = solver.solve_labelling(&game)?;
        Ok(found.and_then(|found| Ok((found.winner, found.best_move, compressed(proof?.as_ref())))))
    })
}
