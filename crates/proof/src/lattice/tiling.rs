//! The rule `tiling`: Breaker wins each of many disjoint tiles, and every winning set holds a
//! set of one of them.

use std::collections::HashMap;

use posgame_model::lattice::{
    Cell, LatticeBoard, LatticeGame, Sublattice, cell_name, cell_names, minus, plus,
};
use posgame_model::{Hypergraph, Player, Rules, Turns};

use super::{LatticeVerdict, read};
use crate::Verdict;
use crate::bits::Bits;
use crate::budget::{Budget, CheckLimits};
use crate::check::verify_embedded;
use crate::error::{CheckError, Result, require};
use crate::read::Lines;

/// A tile's game, and for each of its copies in one period the cell of each vertex.
#[derive(Clone, Debug)]
pub struct PlacedTile {
    /// The vertices and the sets.
    pub board: Hypergraph,
    /// The copies.
    pub copies: Vec<Vec<Cell>>,
}

/// Returns the number of steps.
pub(super) fn verify(
    game: &LatticeGame,
    verdict: &LatticeVerdict,
    lines: &mut Lines,
    budget: &Budget,
) -> Result<u64> {
    // Maker could lift tokens and try a tile again, while Breaker's stay tied up.
    require!(game.rules != Rules::Recycled, "`tiling` proves nothing about a recycled game");
    require!(game.has_slow_lead(), "`tiling` needs Maker to take one cell a turn");
    let is_blocked = *verdict == LatticeVerdict::blocked(game.rules);
    require!(is_blocked, "`tiling` only proves that nobody builds a winning set");
    let dimension = game.board.dimension();
    lines.expect("tiling")?.end()?;
    let period = read::period(lines, dimension, budget)?;

    // Breaker answers with a whole turn, of which one stone may be enough.
    let turns = [Turns::default(), Turns { bias: [1, game.least_answer()], ..Turns::default() }];
    let (mut tiles, mut steps) = (Vec::new(), 0);
    while let Some(words) = lines.optional("tile")? {
        words.end()?;
        let mut copies = Vec::new();
        while let Some(words) = lines.optional("copy")? {
            copies.push(read::cells(words, dimension, budget)?);
        }
        let claim = verify_embedded(&turns, lines, budget)?;
        let is_won = claim.verdict == Verdict::Win(Player::BREAKER);
        require!(is_won, "Breaker is not shown to win the tile");
        steps += claim.steps;
        tiles.push(PlacedTile { board: claim.game.board().clone(), copies });
    }
    verify_placement(&game.board, &period, &tiles, budget)?;
    Ok(steps)
}

/// Verifies that the copies are disjoint, and that every winning set holds a set of a copy.
/// Only the error's kind and cause mean anything.
pub fn check_placement(
    board: &LatticeBoard,
    period: &Sublattice,
    tiles: &[PlacedTile],
    limits: &CheckLimits,
) -> std::result::Result<(), CheckError> {
    verify_placement(board, period, tiles, &Budget::new(*limits))
}

fn verify_placement(
    board: &LatticeBoard,
    period: &Sublattice,
    tiles: &[PlacedTile],
    budget: &Budget,
) -> Result<()> {
    require_disjoint(period, tiles, budget)?;
    budget.require_room(period.index() / 8, 1)?;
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
                return Err(CheckError::rejected(format!(
                    "the cell {place} lies in {} and in {}{}",
                    name(this),
                    name(other),
                    step.map(|step| format!(" moved by the period {step}")).unwrap_or_default()
                )));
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
    let mut covered = Bits::empty(period.index());
    for tile in tiles {
        for copy in &tile.copies {
            for set in tile.board.sets() {
                let cells = || set.iter().map(|&vertex| &copy[vertex as usize]);
                let Some(first) = cells().next() else { continue };
                for member in shape {
                    budget.spend(set.len() + period.dimension().pow(2))?;
                    let anchor = minus(first, member);
                    if cells().all(|cell| shape.binary_search(&minus(cell, &anchor)).is_ok()) {
                        covered.insert(period.class_of(&anchor) as u32);
                    }
                }
            }
        }
    }
    let Some(class) = (0..period.index()).find(|&class| !covered.contains(class as u32)) else {
        return Ok(());
    };
    let set: Vec<_> = shape.iter().map(|step| plus(&period.cell(class), step)).collect();
    let cause = format!("the winning set {{{}}} holds no set of any copy", cell_names(&set));
    Err(CheckError::rejected(cause))
}
