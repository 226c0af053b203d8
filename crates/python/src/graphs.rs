//! Degree games, and the bandwidth.

use std::collections::BTreeMap;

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

/// What can be forced, what the potential strategy promises, and the limit.
type Degree = (u32, Option<u32>, Option<&'static str>);

#[pyfunction]
pub fn degree_value(
    py: Python,
    task: (Source, Limits),
    convention: Convention,
    first: Option<&str>,
) -> PyResult<Found<Degree>> {
    let loader = convention.loader()?;
    on_graph(py, task, |solver, graph| {
        let game = DegreeGame::new(graph, &loader, first)?;
        let found = solver.degree_value(&game, |_, _, _| Ok(()))?;
        Ok(Ok((found.at_least, game.guarantee(), found.limit.map(Limit::name))))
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

#[pyfunction]
pub fn bandwidth(py: Python, task: (Source, Limits)) -> PyResult<Found<(u32, Vec<usize>)>> {
    on_graph(py, task, |solver, graph| {
        Ok(solver.bandwidth(graph)?.map(|found| (found.width, found.order)))
    })
}

/// The winner, and a node with its number.
type Labelled = (&'static str, Option<(usize, u32)>);

/// The moves name their nodes.
#[pyfunction]
pub fn solve_labelling(
    py: Python,
    task: (Source, Limits),
    moves: Vec<(String, u32)>,
) -> PyResult<Found<Labelled>> {
    on_graph(py, task, |solver, graph| {
        let mut game = match solver.bandwidth(graph)? {
            Ok(bandwidth) => Labelling::new(graph, &bandwidth)?,
            Err(limit) => return Ok(Err(limit)),
        };
        for (node, number) in &moves {
            game.play(graph.node(node)?, *number)?;
        }
        Ok(solver.solve_labelling(&game)?.map(|found| (found.winner, found.best_move)))
    })
}
