//! Whether a symmetry takes one periodic pairing to another. The pairs need not be dominoes, and
//! the periods need not be equal or least.

use std::collections::BTreeMap;

use posgame_kernel::{Budget, Limit};
use posgame_model::lattice::{Cell, LatticeBoard, Sublattice, cell_name, check_cell, minus, plus};

use crate::classes::MOST_CELLS;
use crate::error::at_most;
use crate::linear::{Linear, symmetries};
use crate::rows::widened;
use crate::{Error, Group, Pair};

/// A periodic pairing, as the step from each cell to its partner.
#[derive(Clone, Debug)]
pub struct Partners {
    torus: Sublattice,
    /// For each cell of the torus; a cell without a partner has the step 0.
    steps: Vec<Cell>,
}

impl Partners {
    /// Refuses pairs that overlap. A pair may be listed again, moved by any period.
    pub fn new(dimension: usize, period: &[Cell], pairs: &[Pair]) -> Result<Self, Error> {
        let torus = Sublattice::new(dimension, period)
            .map_err(|cause| Error::refused(format!("`period`: {cause}")))?;
        at_most(torus.index(), MOST_CELLS, "cells in one period")?;
        let mut steps = vec![None; torus.index()];
        for (number, [first, second]) in (1..).zip(pairs) {
            let wrong = |cause: String| Error::refused(format!("pair {number}: {cause}"));
            for cell in [first, second] {
                check_cell(cell, dimension).map_err(|cause| wrong(cause.to_string()))?;
            }
            if torus.contains(&minus(first, second)) {
                return Err(wrong("its cells are equal, or a period apart".into()));
            }
            for (cell, partner) in [(first, second), (second, first)] {
                let step = minus(partner, cell);
                let (earlier, known) =
                    steps[torus.class_of(cell)].get_or_insert((number, step.clone()));
                if *known != step {
                    let name = cell_name(cell);
                    return Err(wrong(format!("{name} has another partner in pair {earlier}")));
                }
            }
        }
        let step = |known: Option<(u32, Cell)>| known.map_or(vec![0; dimension], |(_, step)| step);
        Ok(Self { torus, steps: steps.into_iter().map(step).collect() })
    }

    fn step(&self, cell: &[i64]) -> &Cell {
        &self.steps[self.torus.class_of(cell)]
    }

    /// A winning set that holds no pair, if there is one.
    pub fn unblocked_set(&self, board: &LatticeBoard) -> Option<Vec<Cell>> {
        let translates = |shape: &Vec<Cell>| {
            self.torus.cells().find_map(|anchor| {
                let is_paired = |cell: &Cell| {
                    let partner = plus(cell, self.step(&plus(&anchor, cell)));
                    partner != *cell && shape.binary_search(&partner).is_ok()
                };
                let set = || shape.iter().map(|cell| plus(&anchor, cell)).collect();
                (!shape.iter().any(is_paired)).then(set)
            })
        };
        board.shapes().iter().find_map(translates)
    }

    /// Each cell with its step, the rarest steps first, since those rule out the most shifts.
    fn landmarks(&self) -> Vec<(Cell, Cell)> {
        let mut counts = BTreeMap::new();
        self.steps.iter().for_each(|step| *counts.entry(step).or_insert(0) += 1);
        let mut landmarks: Vec<_> = self.torus.cells().zip(self.steps.iter().cloned()).collect();
        landmarks.sort_by_cached_key(|(_, step)| counts[step]);
        landmarks
    }

    /// The shifts that put the first landmark on a cell with its step.
    fn shifts(&self, (from, step): &(Cell, Cell)) -> Vec<Cell> {
        let alike = (0..self.steps.len()).filter(|&cell| self.steps[cell] == *step);
        alike.map(|cell| self.torus.reduce(&minus(&self.torus.cell(cell), from))).collect()
    }

    fn has(
        &self,
        landmarks: &[(Cell, Cell)],
        shift: &[i64],
        budget: &Budget,
    ) -> Result<bool, Limit> {
        budget.check()?;
        Ok(landmarks.iter().all(|(cell, step)| self.step(&plus(cell, shift)) == step))
    }

    /// The same pairing with all the periods that it has.
    fn on_least_torus(&self, budget: &Budget) -> Result<Self, Limit> {
        let (landmarks, mut torus) = (self.landmarks(), self.torus.clone());
        for shift in self.shifts(&landmarks[0]) {
            if !torus.contains(&shift) && self.has(&landmarks, &shift, budget)? {
                torus = widened(&torus, &[shift]);
            }
        }
        Ok(Self { steps: torus.cells().map(|cell| self.step(&cell).clone()).collect(), torus })
    }
}

/// A map of the group, and a shift after it, that take the first pairing to the second.
pub fn isomorphism(
    board: &LatticeBoard,
    group: &Group,
    [first, second]: [&Partners; 2],
    budget: &Budget,
) -> Result<Option<(Linear, Cell)>, Error> {
    let directions = board.as_rows().map(|(_, directions)| directions).unwrap_or_default();
    let maps = group.maps(&symmetries(board)?, &directions)?;
    let (first, second) = (first.on_least_torus(budget)?, second.on_least_torus(budget)?);
    // An isomorphism takes all periods to all periods. Then one period's cells decide.
    let keeps_periods = |map: &Linear| {
        first.torus.index() == second.torus.index()
            && first.torus.basis().iter().all(|period| second.torus.contains(&map.apply(period)))
    };
    let landmarks = first.landmarks();
    for map in maps.into_iter().filter(keeps_periods) {
        let images: Vec<_> =
            landmarks.iter().map(|(cell, step)| (map.apply(cell), map.apply(step))).collect();
        let unmoved = || vec![vec![0; board.dimension()]];
        for shift in if group.translates() { second.shifts(&images[0]) } else { unmoved() } {
            if second.has(&images, &shift, budget)? {
                return Ok(Some((map, shift)));
            }
        }
        budget.check()?;
    }
    Ok(None)
}
