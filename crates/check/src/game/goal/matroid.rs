//! Matroids, known by their rank.

use super::Groups;
use crate::Vertex;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Matroid {
    /// The edges of a graph, of which a player wants a spanning tree, or a path between the terminals.
    Graphic { nodes: usize, edges: Vec<[usize; 2]>, terminals: Option<[usize; 2]> },
    /// Any so many elements are a base.
    Uniform(usize),
    /// Vectors over the field of two elements, one bit for each coordinate.
    Binary(Vec<u128>),
}

impl Matroid {
    /// One more element, which nobody can take: an edge between the terminals.
    pub fn target(&self) -> Option<Vertex> {
        if let Self::Graphic { edges, terminals: Some(_), .. } = self {
            Some(edges.len())
        } else {
            None
        }
    }

    /// Of some lists of distinct elements together.
    pub fn rank(&self, lists: &[&[Vertex]]) -> usize {
        let elements = lists.concat().into_iter();
        match self {
            Self::Graphic { nodes, edges, terminals } => {
                let mut groups = Groups::new(*nodes);
                let ends = elements.filter_map(|edge| edges.get(edge).or(terminals.as_ref()));
                ends.filter(|&&[one, other]| groups.unite(one, other)).count()
            }
            Self::Uniform(rank) => elements.len().min(*rank),
            Self::Binary(vectors) => {
                let mut basis: Vec<u128> = Vec::new();
                for element in elements {
                    let rest =
                        basis.iter().fold(vectors[element], |rest, known| rest.min(rest ^ known));
                    basis.extend((rest != 0).then_some(rest));
                }
                basis.len()
            }
        }
    }

    /// The size of a base. A graph in several pieces has none.
    pub fn full_rank(&self) -> usize {
        match self {
            Self::Graphic { nodes, .. } => nodes.saturating_sub(1),
            Self::Uniform(rank) => *rank,
            Self::Binary(vectors) => self.rank(&[&Vec::from_iter(0..vectors.len())]),
        }
    }

    pub fn is_spanned_by(&self, elements: &[Vertex]) -> bool {
        self.rank(&[elements])
            == self.target().map_or(self.full_rank(), |target| self.rank(&[elements, &[target]]))
    }
}
