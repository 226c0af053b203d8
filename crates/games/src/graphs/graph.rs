//! A graph with names for its nodes and edges.

use std::collections::HashSet;

use posgame_model::Graph;

use crate::Error;
use crate::error::excerpt;

pub(super) const PARALLEL: &str = "this edge is listed again, and so is a parallel one";

/// A graph with names. Edges may be parallel, or loops.
#[derive(Clone, Debug, Default)]
pub struct NamedGraph {
    /// As it stands after the `@` of a canonical spec.
    pub name: String,
    /// The name of each node.
    pub nodes: Vec<String>,
    /// The two nodes of each edge.
    pub edges: Vec<[u32; 2]>,
    /// Where each node is best drawn; empty if on a circle.
    pub places: Vec<[f64; 2]>,
    /// What the user should hear.
    pub warnings: Vec<String>,
    /// Whether its name fails to say what it is.
    pub is_from_file: bool,
    /// The files of the graphs that it is made from.
    pub sources: Vec<String>,
    /// Why it is not known which edges are parallel, for the games in which that matters.
    pub doubt: Option<Error>,
}

impl NamedGraph {
    /// The files without which its name does not say what it is.
    pub fn files(&self) -> Vec<String> {
        self.sources.iter().cloned().chain(self.is_from_file.then(|| self.name.clone())).collect()
    }

    /// A graph whose nodes are named `0`, `1` and so on.
    pub fn numbered(name: String, count: u32, edges: Vec<[u32; 2]>) -> Self {
        Self {
            name,
            nodes: (0..count).map(|node| node.to_string()).collect(),
            edges,
            ..Self::default()
        }
    }

    pub(super) fn of_names(nodes: Vec<String>, edges: Vec<[u32; 2]>) -> Self {
        Self { nodes, edges, ..Self::default() }
    }

    /// Drops loops and repeated edges, with a warning.
    pub fn make_simple(&mut self) -> Graph {
        let (before, mut seen) = (self.edges.len(), HashSet::new());
        self.edges
            .retain(|&[one, other]| one != other && seen.insert([one.min(other), one.max(other)]));
        if self.edges.len() < before {
            self.warnings.retain(|warning| !warning.contains(PARALLEL));
            let dropped = before - self.edges.len();
            self.warnings.push(format!(
                "{}: loops and repeated edges are left out ({dropped} of them)",
                self.name
            ));
        }
        Graph::new(self.nodes.len() as u32, self.edges.clone()).expect("it is simple now")
    }

    /// The node with this name, in any case if that leaves no doubt.
    pub(crate) fn node(&self, name: &str) -> Result<u32, Error> {
        let mut alike = (0..)
            .zip(&self.nodes)
            .filter(|(_, known)| known.to_lowercase() == name)
            .map(|(node, _)| node);
        match (alike.next(), alike.next()) {
            (Some(node), None) => Ok(node),
            (Some(_), Some(_)) => Err(Error::invalid(format!(
                "several vertices are called {}, apart from case",
                excerpt(name)
            ))),
            _ => Err(Error::invalid(format!("the graph has no vertex {}", excerpt(name)))),
        }
    }

    /// `0-3`, with the earlier node first. A parallel edge is `0-3.2`, and so on.
    pub fn edge_names(&self) -> Vec<String> {
        let mut used = HashSet::new();
        let mut copies = std::collections::HashMap::new();
        let name = |&[one, other]: &[u32; 2]| {
            let plain = format!(
                "{}-{}",
                self.nodes[one.min(other) as usize],
                self.nodes[one.max(other) as usize]
            );
            let mut name = plain.clone();
            while !used.insert(name.clone()) {
                name = format!(
                    "{plain}.{}",
                    copies.entry(plain.clone()).and_modify(|copy| *copy += 1).or_insert(2)
                );
            }
            name
        };
        self.edges.iter().map(name).collect()
    }
}
