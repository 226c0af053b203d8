//! Matroids, known by their rank, and the witnesses of Lehman's theorem.

use super::Groups;
use crate::Player::{Lead as Maker, Other as Breaker};
use crate::{Bits, Lines, Player, Position, Result, Vertex};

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
    fn target(&self) -> Option<Vertex> {
        if let Self::Graphic { edges, terminals: Some(_), .. } = self {
            Some(edges.len())
        } else {
            None
        }
    }

    /// Of some lists of distinct elements together.
    fn rank(&self, lists: &[&[Vertex]]) -> usize {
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

    pub(super) fn is_spanned_by(&self, elements: &[Vertex]) -> bool {
        self.rank(&[elements])
            == self.target().map_or(self.full_rank(), |target| self.rank(&[elements, &[target]]))
    }

    pub(super) fn verify(&self, start: &Position, winner: Player, lines: &mut Lines) -> Result<()> {
        lines.trusted.insert("Lehman's theorem");
        let mut at = start.clone();
        if let Some(words) = lines.optional("take")? {
            let [first] = words.numbers()?;
            require!(at.mover == winner && at.is_free(first), "the winner cannot take {first}");
            (at.owners[first], at.mover) = (Some(winner), !winner);
        }
        let mut words = lines.words()?;
        let (kind, mut lists) = (words.word(), [Vec::new(), Vec::new()]);
        words.lists(&mut lists[..if kind == b"concede" { 1 } else { 2 }])?;
        let mut rest = Bits::of(at.owners.len(), at.owned_by(None));
        for &element in lists.iter().flatten() {
            require!(
                at.is_free(element) && rest.remove(element),
                "element {element} is not free, or is listed twice"
            );
        }
        let (rest, makers) =
            (Vec::from_iter(rest.iter()), Vec::from_iter(at.owned_by(Some(Maker))));
        let ([one, other], target) = (&lists, &Vec::from_iter(self.target()));
        match (kind, winner, target.is_empty()) {
            // Maker mends whichever Breaker harms with an element of the other.
            (b"bases", Maker, is_spanning) => {
                let needed = if is_spanning {
                    self.full_rank()
                } else {
                    self.rank(&[&makers, one, other, target])
                };
                require!(
                    lists.iter().all(|base| self.rank(&[&makers, base]) == needed),
                    "one of the bases spans too little"
                );
            }
            (b"concede", Breaker, true) => {
                let share = (rest.len() + usize::from(at.mover == Maker)) / 2;
                require!(
                    self.rank(&[&makers, one]) + share < self.full_rank(),
                    "half of the rest may be enough for Maker"
                );
            }
            // Maker's edge from one closes at most one circuit in the other, and Breaker breaks it.
            (b"forests", Breaker, false) => {
                let before = self.rank(&[&makers, &rest]);
                let is_independent = |forest: &Vec<_>| {
                    self.rank(&[&makers, &rest, forest, target]) == before + forest.len() + 1
                };
                require!(
                    lists.iter().all(is_independent),
                    "one of the forests has a circuit, or spans the target"
                );
            }
            _ => reject!(
                "expected `bases` for Maker, or for Breaker `forests` with terminals and `concede` without"
            ),
        }
        Ok(())
    }
}
