//! The graph of slides between classes.

use posgame_dominoes::{Classes, Error, Figures, Graph};
use posgame_kernel::Budget;

/// The simple graph that joins two classes if sliding a cycle of dominoes, each by one cell, leads
/// from one to the other. A vertex is the number of a representative, counted from 0.
#[derive(Debug)]
pub struct SlideGraph {
    graph: Graph,
    figures: Figures,
}

impl SlideGraph {
    pub(super) fn new(classes: &Classes, budget: &Budget) -> Result<Self, Error> {
        let graph = classes.slide_graph(budget)?;
        Ok(Self { figures: graph.figures(budget)?, graph })
    }

    /// How many vertices there are.
    pub fn vertex_count(&self) -> usize {
        self.graph.vertices()
    }

    /// Each edge once, with the lower vertex first, in increasing order.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        (0..self.vertex_count()).flat_map(|vertex| {
            let later = self.graph.later_neighbours(vertex as u32);
            later.iter().map(move |&other| [vertex, other as usize])
        })
    }

    /// How many classes have a slide to themselves. That is not an edge.
    pub fn loops(&self) -> usize {
        self.graph.loops()
    }

    /// The sizes of the components, largest first.
    pub fn components(&self) -> &[usize] {
        &self.figures.components
    }

    /// Each degree that occurs, in increasing order, with its number of vertices.
    pub fn degrees(&self) -> impl Iterator<Item = (usize, usize)> {
        self.figures.degrees.iter().map(|(&degree, &vertices)| (degree, vertices))
    }

    /// How many triangles there are.
    pub fn triangles(&self) -> u64 {
        self.figures.triangles
    }

    /// Whether there is no odd cycle.
    pub fn is_bipartite(&self) -> bool {
        self.figures.is_bipartite
    }

    /// The dimensions of the components that are cubes of dimension 2 or more, largest first.
    pub fn cubes(&self) -> &[usize] {
        &self.figures.cubes
    }

    /// One cycle without a chord for each length from 4 to 6 that has any.
    pub fn induced_cycles(&self) -> impl Iterator<Item = Vec<usize>> {
        let vertices = |cycle: &Vec<u32>| cycle.iter().map(|&vertex| vertex as usize).collect();
        self.figures.induced_cycles.iter().map(vertices)
    }
}
