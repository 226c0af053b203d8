//! A simple graph with named nodes.

use posgame_games::NamedGraph;

use crate::error::{Error, Result};
use crate::loader::listed;
use crate::{Game, Loader};

/// A graph without loops and repeated edges.
#[derive(Clone, Debug)]
pub struct Graph {
    pub(super) named: NamedGraph,
    pub(super) simple: posgame_model::Graph,
    /// What a spec calls it, unless it was given as lists.
    source: Option<String>,
}

impl Graph {
    /// The one with a name such as `K7` or `grid4x5`, or in a file.
    pub fn load(name_or_path: &str) -> Result<Self> {
        let named = NamedGraph::parse(name_or_path, true).map_err(Error::of_games)?;
        Ok(Self::of(named, Some(name_or_path.into())))
    }

    /// The one with these nodes and edges. An edge may name further nodes.
    pub fn from_edges(
        nodes: impl IntoIterator<Item: ToString>,
        edges: impl IntoIterator<Item = [impl ToString; 2]>,
    ) -> Self {
        Self::of(listed(nodes, edges), None)
    }

    fn of(mut named: NamedGraph, source: Option<String>) -> Self {
        Self { simple: named.make_simple(), named, source }
    }

    /// The game of a family, such as `clique:3`, on it.
    pub(super) fn game(&self, family: &str, loader: &Loader) -> Result<Game> {
        let Self { named, source, .. } = self;
        let edges = named.edges.iter().map(|edge| edge.map(|node| &named.nodes[node as usize]));
        match source {
            Some(source) => loader.load(&format!("{family}@{source}")),
            None => loader.graph(family, &named.nodes, edges),
        }
    }

    /// The names of its nodes. A node is known by its place here.
    pub fn nodes(&self) -> &[String] {
        &self.named.nodes
    }

    /// The place of the node with a name, or else with that name in another case.
    pub fn node(&self, name: &str) -> Result<usize> {
        let nodes = self.nodes();
        (nodes.iter().position(|known| known == name))
            .or_else(|| nodes.iter().position(|known| known.eq_ignore_ascii_case(name)))
            .ok_or_else(|| Error::input(format!("the graph has no node {}", crate::quoted(name))))
    }

    /// What was doubtful in its file, or was left out.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.named.warnings.iter().map(String::as_str)
    }
}
