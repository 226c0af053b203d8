//! A partial order on the vertices. A vertex can be taken only once all those below it are.

use std::fmt;

use crate::Vertex;

/// A partial order. Two are equal if they relate the same vertices, however they were given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    /// For each vertex, a bit for each one below it.
    below: Vec<Vec<u64>>,
    /// The relations that no others imply, the lower vertex first.
    covers: Vec<[Vertex; 2]>,
}

/// Why some relations are no order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderError {
    /// The board has more than [`Order::MOST_VERTICES`].
    TooLarge,
    /// A relation has a vertex that the board lacks.
    NoSuchVertex,
    /// This vertex would lie below itself.
    Cycle(Vertex),
}

impl fmt::Display for OrderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => {
                write!(f, "a board with an order has at most {} vertices", Order::MOST_VERTICES)
            }
            Self::NoSuchVertex => f.write_str("the order has a vertex that is not on the board"),
            Self::Cycle(vertex) => write!(f, "the order puts vertex number {vertex} below itself"),
        }
    }
}

impl Order {
    /// The largest board that can have one.
    pub const MOST_VERTICES: usize = 4_096;

    /// The order in which the first vertex of each relation lies below the second.
    pub fn new(count: usize, relations: &[[Vertex; 2]]) -> Result<Self, OrderError> {
        if count > Self::MOST_VERTICES {
            return Err(OrderError::TooLarge);
        } else if relations.iter().flatten().any(|&vertex| vertex as usize >= count) {
            return Err(OrderError::NoSuchVertex);
        }
        let mut graph = petgraph::graph::DiGraph::<(), ()>::with_capacity(count, relations.len());
        (0..count).for_each(|_| _ = graph.add_node(()));
        graph.extend_with_edges(relations.iter().map(|&[low, high]| (low, high)));
        // A group of several vertices is a cycle. The groups come from the top down.
        let groups = petgraph::algo::kosaraju_scc(&graph);
        let in_cycle = groups.iter().find(|group| group.len() > 1).map(|g| g[0].index() as Vertex);
        let in_loop = relations.iter().find(|[low, high]| low == high).map(|both| both[0]);
        if let Some(vertex) = in_cycle.or(in_loop) {
            return Err(OrderError::Cycle(vertex));
        }
        let (mut below, mut covers) = (vec![vec![0; count.div_ceil(64)]; count], Vec::new());
        for &high in groups.iter().rev().flatten() {
            let lows = || graph.neighbors_directed(high, petgraph::Incoming).map(|low| low.index());
            let mut all = std::mem::take(&mut below[high.index()]);
            for low in lows() {
                all.iter_mut().zip(&below[low]).for_each(|(word, lower)| *word |= lower);
            }
            for low in lows() {
                if all[low / 64] >> (low % 64) & 1 == 0 {
                    all[low / 64] |= 1 << (low % 64);
                    covers.push([low, high.index()].map(|vertex| vertex as Vertex));
                }
            }
            below[high.index()] = all;
        }
        covers.sort_unstable();
        Ok(Self { below, covers })
    }

    /// The number of vertices of its board.
    pub fn vertex_count(&self) -> usize {
        self.below.len()
    }

    /// The relations that no others imply, in increasing order, each with its lower vertex first.
    pub fn covers(&self) -> &[[Vertex; 2]] {
        &self.covers
    }

    /// All vertices below one.
    pub fn below(&self, high: Vertex) -> impl Iterator<Item = Vertex> {
        (0..).step_by(64).zip(&self.below[high as usize]).flat_map(|(start, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| start + rest.trailing_zeros())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn implied_relations_change_nothing_and_cycles_are_refused() {
        let chain = Order::new(4, &[[2, 1], [1, 0]]).unwrap();
        assert_eq!(chain, Order::new(4, &[[2, 0], [1, 0], [2, 1], [1, 0]]).unwrap());
        assert_eq!(
            (Vec::from_iter(chain.below(0)), chain.covers()),
            (vec![1, 2], &[[1, 0], [2, 1]][..])
        );
        assert!(matches!(Order::new(4, &[[3, 1], [1, 2], [2, 1]]), Err(OrderError::Cycle(1 | 2))));
        assert_eq!(Order::new(4, &[[3, 3]]), Err(OrderError::Cycle(3)));
        assert_eq!(Order::new(4, &[[3, 4]]), Err(OrderError::NoSuchVertex));
    }
}
