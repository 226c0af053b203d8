//! Degree games. Maker wants many edges at every node. Painter wants a node at which one colour is far ahead.

mod maker;
mod painter;

use fastrand::Rng;
use posgame_model::{Graph, Vertex};

pub use self::maker::{makers_guarantee, play_maker};
pub use self::painter::{painter_forces, painters_guarantee, play_painter};

/// How the potential strategy is opposed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    /// By chance.
    Random,
    /// By the same potential, in the other direction.
    Greedy,
}

/// The edges that nobody has.
struct FreeEdges<'a> {
    graph: &'a Graph,
    is_free: Vec<bool>,
    shuffled: Vec<Vertex>,
}

impl<'a> FreeEdges<'a> {
    fn new(graph: &'a Graph, random: &mut Rng) -> Self {
        let mut shuffled = Vec::from_iter(0..graph.edges().len() as Vertex);
        random.shuffle(&mut shuffled);
        Self { graph, is_free: vec![true; shuffled.len()], shuffled }
    }

    /// One that the caller must then take.
    fn any(&mut self) -> Option<Vertex> {
        std::iter::from_fn(|| self.shuffled.pop()).find(|&edge| self.is_free[edge as usize])
    }

    fn at(&self, node: u32) -> impl Iterator<Item = (u32, Vertex)> {
        self.graph.around(node).iter().copied().filter(|link| self.is_free[link.1 as usize])
    }

    fn take(&mut self, edge: Vertex) -> [usize; 2] {
        self.is_free[edge as usize] = false;
        self.graph.edges()[edge as usize].map(|node| node as usize)
    }
}
