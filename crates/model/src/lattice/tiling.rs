//! Tiles with winning sets of their own, and where their copies lie.

use super::{Cell, Sublattice, cell_name, plus};
use crate::{Hypergraph, HypergraphError, Vertex};

/// Copies of some tiles, repeated with a period. Nothing is promised: copies may overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiling {
    /// Every copy is repeated at each of these vectors.
    pub period: Sublattice,
    /// The kinds of tile.
    pub tiles: Vec<Tile>,
}

/// A small game, and its copies in one period.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    /// Distinct cells. Vertex `i` is `cells[i]`.
    pub cells: Vec<Cell>,
    /// The sets that Breaker is to block in each copy.
    pub sets: Vec<Vec<Vertex>>,
    /// What carries the tile onto each copy.
    pub copies: Vec<Motion>,
}

impl Tile {
    /// The tile's own game board, with vertices named by [`cell_name`].
    pub fn board(&self) -> Result<Hypergraph, HypergraphError> {
        Hypergraph::with_sets(self.cells.iter().map(|cell| cell_name(cell)).collect(), &self.sets)
    }

    /// For each copy, the cell of each vertex.
    pub fn placed(&self) -> Vec<Vec<Cell>> {
        let place = |motion: &Motion| self.cells.iter().map(|cell| motion.apply(cell)).collect();
        self.copies.iter().map(place).collect()
    }
}

/// A linear map of the cells, and then a shift.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Motion {
    /// Row `i` has the factors of the old coordinates in new coordinate `i`.
    pub matrix: Vec<Vec<i64>>,
    /// Where the origin goes.
    pub shift: Cell,
}

impl Motion {
    /// The motion that leaves every cell where it is.
    pub fn identity(dimension: usize) -> Self {
        Self { matrix: super::axes(dimension), shift: vec![0; dimension] }
    }

    /// Where a cell goes.
    pub fn apply(&self, cell: &[i64]) -> Cell {
        let product = |row: &Vec<i64>| row.iter().zip(cell).map(|(factor, x)| factor * x).sum();
        plus(&self.matrix.iter().map(product).collect::<Cell>(), &self.shift)
    }
}
