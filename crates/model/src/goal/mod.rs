//! Games whose winning sets are too many to list, and are known by a test instead.

mod copies;
mod cuts;
mod graph;
mod listing;
mod matroid;
mod network;
mod nodes;
mod paths;
mod property;
mod rotations;
mod sink;
mod transversals;

use petgraph::algo::maximum_matching;
use petgraph::graph::UnGraph;

use self::copies::{Halt, Walk};
pub use self::graph::Graph;
use self::graph::Links;
pub use self::matroid::{Groups, Matroid};
pub use self::network::{Network, Shape};
pub use self::property::Property;
pub use self::sink::TooManySets;
use crate::{Player, Vertex};

/// What a player's stones must do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Join the sides of a graph whose vertices are the game's.
    Join(Network),
    /// Span a matroid whose elements are the game's vertices, or its target.
    Span(Matroid),
    /// Have a property of a graph whose edges or nodes are the game's vertices.
    Build(Graph, Property),
    /// Have a vertex in each of these sets.
    Hit(Vec<Vec<Vertex>>),
}

impl Goal {
    /// Whether these vertices are enough for a player.
    pub fn is_met(&self, owner: Player, is_owned: impl Fn(Vertex) -> bool) -> bool {
        match self {
            Self::Join(network) => network.joining_group(owner, is_owned).is_some(),
            Self::Hit(targets) => targets.iter().all(|set| set.iter().any(|&v| is_owned(v))),
            Self::Span(matroid) => {
                matroid.is_spanned_by(matroid.elements().filter(|&v| is_owned(v)))
            }
            Self::Build(graph, property) => {
                property.holds(graph, is_owned, usize::MAX).expect("so many steps never run out")
            }
        }
    }
}

impl Property {
    /// Whether the owned vertices have it. `None` if the search for a clique, a copy, a path or a
    /// cycle needs more than so many steps.
    pub fn holds(
        &self,
        graph: &Graph,
        is_owned: impl Fn(Vertex) -> bool,
        steps: usize,
    ) -> Option<bool> {
        if self.takes_nodes() {
            return nodes::holds(self, graph, is_owned);
        }
        let mut nodes = 0..graph.node_count();
        let links = graph.only(is_owned);
        match *self {
            Self::Matching => Some(largest_matching(&links) == links.0.len() / 2),
            Self::MinDegree(degree) => {
                Some(links.0.iter().all(|around| around.len() >= degree as usize))
            }
            Self::Diameter(most) => Some(nodes.all(|node| links.all_near(node, most))),
            Self::Component(size) => Some(links.largest_component().len() >= size as usize),
            _ => self.tour(&links).and_then(|tour| rotations::decide(&links, tour)).or_else(|| {
                match Walk::new(&links, steps, &mut |_| Err(Halt::Enough)).copies(self) {
                    Ok(()) => Some(false),
                    Err(Halt::Enough) => Some(true),
                    Err(Halt::Spent) => None,
                }
            }),
        }
    }
}

fn largest_matching(links: &Links) -> usize {
    let graph = UnGraph::<(), ()>::from_edges(links.edges().map(|([one, other], _)| (one, other)));
    maximum_matching(&graph).len()
}
