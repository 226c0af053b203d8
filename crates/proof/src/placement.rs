//! Tests that a tiling's copies are disjoint and cover every winning set, and says where they do not.

use std::collections::HashMap;

use posgame_check::{Bits, Budget, CheckLimits, Result, reject, require};
use posgame_model::Hypergraph;
use posgame_model::lattice::{Cell, LatticeBoard, Sublattice, cell_name, cell_names, minus, plus};

/// A tile's game, and for each of its copies in one period the cell of each vertex.
#[derive(Clone, Debug)]
pub struct PlacedTile {
    /// The vertices and the sets.
    pub board: Hypergraph,
    /// The copies.
    pub copies: Vec<Vec<Cell>>,
}

/// Verifies that the copies are disjoint, and that every winning set holds a set of a copy.
/// Only the error's kind and cause mean anything.
pub fn check_placement(
    board: &LatticeBoard,
    period: &Sublattice,
    tiles: &[PlacedTile],
    limits: &CheckLimits,
) -> Result<()> {
    let budget = &Budget::new(*limits);
    require_disjoint(period, tiles, budget)?;
    budget.reserve(period.index() / 8, 1)?;
    board.shapes().iter().try_for_each(|shape| require_covered(shape, period, tiles, budget))
}

/// Two cells of one class are the same cell of two copies that differ by a period.
fn require_disjoint(period: &Sublattice, tiles: &[PlacedTile], budget: &Budget) -> Result<()> {
    let name = |(tile, copy): (usize, usize)| match tiles.len() {
        1 => format!("copy {copy}"),
        _ => format!("copy {copy} of tile {tile}"),
    };
    let mut holders = HashMap::new();
    for (tile_number, tile) in (1..).zip(tiles) {
        for (copy_number, copy) in (1..).zip(&tile.copies) {
            let (this, vertices) = ((tile_number, copy_number), tile.board.vertex_count());
            let count = copy.len();
            require!(count == vertices, "{} has {count} cells for {vertices} vertices", name(this));
            budget.spend(count * period.dimension().pow(2))?;
            for cell in copy {
                let Some((other, there)) = holders.insert(period.class_of(cell), (this, cell))
                else {
                    continue;
                };
                let place = cell_name(cell);
                require!(other != this || there != cell, "{} has {place} twice", name(this));
                let step = (there != cell).then(|| cell_name(&minus(cell, there)));
                reject!(
                    "the cell {place} lies in {} and in {}{}",
                    name(this),
                    name(other),
                    step.map(|step| format!(" moved by the period {step}")).unwrap_or_default()
                );
            }
        }
    }
    Ok(())
}

/// Marks the class of every translate of the shape that holds a set of a copy. None may be left.
fn require_covered(
    shape: &[Cell],
    period: &Sublattice,
    tiles: &[PlacedTile],
    budget: &Budget,
) -> Result<()> {
    let mut covered = Bits::of(period.index(), []);
    for tile in tiles {
        for copy in &tile.copies {
            for set in tile.board.sets() {
                let cells = || set.iter().map(|&vertex| &copy[vertex as usize]);
                let Some(first) = cells().next() else { continue };
                for member in shape {
                    budget.spend(set.len() + period.dimension().pow(2))?;
                    let anchor = minus(first, member);
                    if cells().all(|cell| shape.binary_search(&minus(cell, &anchor)).is_ok()) {
                        covered.insert(period.class_of(&anchor));
                    }
                }
            }
        }
    }
    let Some(class) = (0..period.index()).find(|&class| !covered.contains(class)) else {
        return Ok(());
    };
    let set: Vec<_> = shape.iter().map(|step| plus(&period.cell(class), step)).collect();
    reject!("the winning set {{{}}} holds no set of any copy", cell_names(&set))
}
