//! Monotone properties of a graph's edges or nodes.

use super::graph::{Graph, Links, Tour};

/// What a player's edges must have, or from [`Domination`](Self::Domination) on their nodes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Property {
    /// All edges among so many nodes.
    Clique(u32),
    /// A copy of this graph, not necessarily induced.
    Subgraph(Graph),
    /// A cycle through all nodes.
    HamiltonCycle,
    /// A path through all nodes.
    HamiltonPath,
    /// A path of so many edges.
    Path(u32),
    /// Disjoint edges that cover all nodes, or all but one of an odd number.
    Matching,
    /// So many edges at every node.
    MinDegree(u32),
    /// A path of at most so many edges between any two nodes.
    Diameter(u32),
    /// A component of at least so many nodes.
    Component(u32),
    /// Every node is owned, or next to one that is.
    Domination,
    /// Every node is next to one that is owned.
    TotalDomination,
    /// Every node is at most so many steps from one that is owned.
    DistanceDomination(u32),
    /// No two nodes are equally far from every one that is owned.
    Resolving,
    /// Every edge has an end that is owned.
    VertexCover,
}

impl Property {
    /// The most nodes of a [`Subgraph`](Self::Subgraph).
    pub const MOST_PATTERN_NODES: usize = 64;

    /// The most nodes of a graph that is [resolved](Self::Resolving), which has a cut for each two.
    pub const MOST_RESOLVED_NODES: usize = 400;

    /// Whether the players take nodes, and not edges.
    pub fn takes_nodes(&self) -> bool {
        matches!(
            self,
            Self::Domination
                | Self::TotalDomination
                | Self::DistanceDomination(_)
                | Self::Resolving
                | Self::VertexCover
        )
    }

    /// How many vertices the game on this graph has.
    pub fn vertex_count(&self, graph: &Graph) -> usize {
        if self.takes_nodes() { graph.node_count() as usize } else { graph.edges().len() }
    }

    /// The winning sets, as a plural noun.
    pub fn described(&self) -> String {
        match self {
            Self::Clique(size) => format!("copies of K{size}"),
            Self::Subgraph(pattern) => {
                let edges = pattern.edges().iter().map(|[one, other]| format!("{one}-{other}"));
                format!(
                    "copies of the graph [{}] on {} nodes",
                    Vec::from_iter(edges).join(" "),
                    pattern.node_count()
                )
            }
            Self::HamiltonCycle => "Hamilton cycles".into(),
            Self::HamiltonPath => "Hamilton paths".into(),
            Self::Path(length) => format!("paths of length {length}"),
            Self::Matching => "matchings that miss at most one node".into(),
            Self::MinDegree(degree) => format!("spanning subgraphs of minimum degree {degree}"),
            Self::Diameter(most) => format!("spanning subgraphs of diameter at most {most}"),
            Self::Component(size) => format!("trees on {size} nodes"),
            Self::Domination => "dominating sets".into(),
            Self::TotalDomination => "total dominating sets".into(),
            Self::DistanceDomination(most) => format!("distance-{most} dominating sets"),
            Self::Resolving => "resolving sets".into(),
            Self::VertexCover => "vertex covers".into(),
        }
    }

    /// Whether its winning sets are gone through one by one; the others are known by their cuts.
    pub(super) fn has_copies(&self) -> bool {
        !matches!(self, Self::MinDegree(_) | Self::Diameter(_)) && !self.takes_nodes()
    }

    pub(super) fn tour(&self, links: &Links) -> Option<Tour> {
        let (nodes, is_closed) = match *self {
            Self::HamiltonCycle => (links.0.len(), true),
            Self::HamiltonPath => (links.0.len(), false),
            Self::Path(length) => (length as usize + 1, false),
            _ => return None,
        };
        Some(Tour { nodes, is_closed })
    }
}
