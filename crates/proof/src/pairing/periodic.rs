//! The rules `pairing` and `density` for infinite boards.

use hashbrown::HashMap;
use posgame_model::lattice::{Cell, LatticeGame, cell_name, cell_names, minus, plus};

use crate::budget::Budget;
use crate::error::{Result, require};
use crate::lattice::{LatticeVerdict, read};
use crate::read::Lines;

/// A step's entry in a table that doubles, besides its coordinates.
const MEMORY_PER_STEP: usize = 96;

/// Checks pairs that repeat with a period, and returns their number.
pub(crate) fn verify_periodic(
    game: &LatticeGame,
    verdict: &LatticeVerdict,
    lines: &mut Lines,
    budget: &Budget,
) -> Result<u64> {
    let is_blocked = *verdict == LatticeVerdict::blocked(game.rules);
    require!(is_blocked, "`pairing` only proves that nobody builds a winning set");
    require!(game.has_slow_lead(), "`pairing` needs Maker to take one cell a turn");
    let dimension = game.board.dimension();
    lines.expect("pairing")?.end()?;
    let period = read::period(lines, dimension, budget)?;
    // By class, the step from a cell to its partner.
    let mut steps: HashMap<usize, Cell> = HashMap::new();
    while let Some(words) = lines.optional("pair")? {
        let cells = read::cells(words, dimension, budget)?;
        require!(cells.len() == 2, "`pair` takes two cells");
        for (cell, partner) in [(&cells[0], &cells[1]), (&cells[1], &cells[0])] {
            let earlier = steps.insert(period.class_of(cell), minus(partner, cell));
            require!(earlier.is_none(), "the cell {} is paired twice", cell_name(cell));
        }
    }
    // Every winning set is one of these, moved by a period.
    for (index, shape) in game.board.shapes().iter().enumerate() {
        for anchor in period.cells().filter(|cell| game.board.fits_in_class(index, cell, &period)) {
            budget.spend(shape.len() * dimension * dimension)?;
            let set: Vec<_> = shape.iter().map(|step| plus(&anchor, step)).collect();
            let has_partner = |cell: &Cell| {
                let step = steps.get(&period.class_of(cell));
                step.is_some_and(|step| set.binary_search(&plus(cell, step)).is_ok())
            };
            require!(set.iter().any(has_partner), "{{{}}} holds no pair", cell_names(&set));
        }
    }
    Ok(steps.len() as u64 / 2)
}

/// Checks the counting argument with one weight for all cells, and one for each shape's translates.
///
/// A large box has about one translate of each shape for each cell, so the argument holds in it.
pub(crate) fn verify_density(
    game: &LatticeGame,
    verdict: &LatticeVerdict,
    lines: &mut Lines,
    budget: &Budget,
) -> Result<u64> {
    let is_about_pairings = *verdict == LatticeVerdict::NoPairing;
    require!(is_about_pairings, "`density` only proves that there is no pairing");
    require!(!game.board.is_chequered(), "`density` needs every translate to be a winning set");
    let (shapes, dimension) = (game.board.shapes(), game.board.dimension());
    lines.expect("density")?.end()?;
    let cell = u64::from(lines.expect("cell-weight")?.lone_number()?);
    let mut numbers = Vec::new();
    let weights = lines.expect("shape-weights")?.list(&mut numbers)?;
    require!(weights.len() == shapes.len(), "there must be one weight for each distinct shape");

    // Two cells a step apart lie in as many translates of a shape as it has pairs with that step.
    let mut blocked: HashMap<Cell, u64> = HashMap::new();
    for (shape, &weight) in shapes.iter().zip(weights).filter(|(_, weight)| **weight > 0) {
        for (index, later) in shape.iter().enumerate() {
            let before = blocked.len();
            for earlier in &shape[..index] {
                let sum = blocked.entry(minus(later, earlier)).or_default();
                *sum += u64::from(weight);
                require!(
                    *sum <= 2 * cell,
                    "two cells that are {} apart weigh less than the sets that hold both",
                    cell_name(&minus(later, earlier))
                );
            }
            budget.spend(index * dimension)?;
            budget.reserve(blocked.len() - before, MEMORY_PER_STEP + size_of_val(&later[..]))?;
        }
    }
    let total: u64 = weights.iter().copied().map(u64::from).sum();
    require!(total > cell, "the shapes weigh {total}, no more than a cell's {cell}");
    Ok(1)
}
