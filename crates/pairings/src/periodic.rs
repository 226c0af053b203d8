//! Pairings of an infinite board that repeat with a period.

use std::collections::{HashMap, HashSet};

use posgame_model::lattice::{Cell, LatticeBoard, Sublattice, minus, plus};
use posgame_proof::Candidates;
use posgame_proof::limits::PAIRS_IN_SETS;

use crate::choice::Choice;
use crate::counting::by_co_degree;
use crate::finite::search;
use crate::periods::{is_too_tight, worth_trying};
use crate::{Halt, Settings, Shortcut, tight};

/// Pairs of cells, each of which is repeated at every vector of the period.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Periodic {
    /// The periods.
    pub period: Sublattice,
    /// One pair of each class.
    pub pairs: Vec<[Cell; 2]>,
}

impl Periodic {
    /// By the class of a cell, the step to its partner.
    pub fn steps(&self) -> HashMap<usize, Cell> {
        let ends = self.pairs.iter().flat_map(|[one, other]| [(one, other), (other, one)]);
        ends.map(|(cell, partner)| (self.period.class_of(cell), minus(partner, cell))).collect()
    }
}

/// The board with the translations by a period factored out.
pub(crate) struct Quotient {
    pub candidates: Candidates,
    /// For each candidate, the step from its first class to its second.
    steps: Vec<usize>,
    distinct_steps: Vec<Cell>,
}

impl Quotient {
    /// With `loops`, a pair may join two cells of one class. No periodic pairing has such a pair.
    pub fn new(board: &LatticeBoard, period: &Sublattice, loops: bool) -> Result<Self, Halt> {
        let in_shapes = board.shapes().iter().map(|shape| shape.len().pow(2) / 2);
        if in_shapes.sum::<usize>().saturating_mul(period.index()) > PAIRS_IN_SETS {
            let cause = format!("one period has more than {PAIRS_IN_SETS} pairs in its sets");
            return Err(Halt::TooLarge(cause));
        }
        let (mut distinct_steps, mut step_numbers) = (Vec::new(), HashMap::new());
        let (mut pairs, mut steps, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
        let mut sets = Vec::new();
        for (index, shape) in board.shapes().iter().enumerate() {
            let mut links = Vec::new();
            for later in 0..shape.len() {
                for earlier in 0..later {
                    let step = minus(&shape[later], &shape[earlier]);
                    if loops || !period.contains(&step) {
                        let number = *step_numbers.entry(step).or_insert_with_key(|step| {
                            distinct_steps.push(step.clone());
                            distinct_steps.len() - 1
                        });
                        links.push((earlier, later, number));
                    }
                }
            }
            for anchor in period.cells().filter(|cell| board.fits_in_class(index, cell, period)) {
                let class = |step: &Cell| period.class_of(&plus(&anchor, step)) as u32;
                let classes: Vec<_> = shape.iter().map(class).collect();
                let number = |&(earlier, later, step): &(usize, usize, usize)| {
                    *numbers.entry((classes[earlier], step)).or_insert_with(|| {
                        pairs.push([classes[earlier], classes[later]]);
                        steps.push(step);
                        pairs.len() as u32 - 1
                    })
                };
                sets.push(links.iter().map(number).collect::<Vec<_>>());
            }
        }
        Ok(Self { candidates: Candidates::new(period.index(), pairs, sets), steps, distinct_steps })
    }

    fn lifted(&self, period: &Sublattice, chosen: Vec<usize>) -> Periodic {
        let pair = |index: usize| {
            let cell = period.cell(self.candidates.pairs()[index][0] as usize);
            let partner = plus(&cell, &self.distinct_steps[self.steps[index]]);
            [cell, partner]
        };
        let mut pairs: Vec<_> = chosen.into_iter().map(pair).collect();
        pairs.sort_unstable();
        Periodic { period: period.clone(), pairs }
    }
}

/// Decides whether some pairing has these periods. `None` says nothing about other periods.
pub fn find_with_period(
    board: &LatticeBoard,
    period: &Sublattice,
    settings: &Settings,
) -> Result<Option<Periodic>, Halt> {
    settings.poll()?;
    let counts = settings.uses(Shortcut::Counting);
    if counts && is_too_tight(board, period) {
        return Ok(None);
    }
    let quotient = Quotient::new(board, period, false)?;
    if counts && by_co_degree(&quotient.candidates).is_some() {
        return Ok(None);
    }
    let settings = Settings { prove: false, ..*settings };
    let exact = if counts { tight::choose(&quotient.candidates, &settings)? } else { None };
    let choice = exact.map_or_else(|| search(&quotient.candidates, &settings).map(|s| s.0), Ok)?;
    Ok(match choice {
        Choice::Pairs(chosen) => Some(quotient.lifted(period, chosen)),
        Choice::Impossible(_) => None,
    })
}

/// A search through ever larger periods, which goes on from one round to the next.
pub struct PeriodSearch {
    board: LatticeBoard,
    excluded: HashSet<Sublattice>,
}

impl PeriodSearch {
    /// A search that has tried nothing yet.
    pub fn new(board: &LatticeBoard) -> Self {
        // Rows of 4n - 1 along n directions have a pairing by Hall's theorem, which blocks longer ones.
        let shortened = board.as_rows().and_then(|(length, directions)| {
            let length = length.min(4 * directions.len() - 1);
            LatticeBoard::rows(board.dimension(), length, &directions).ok()
        });
        Self { board: shortened.unwrap_or_else(|| board.clone()), excluded: HashSet::new() }
    }

    /// Tries the periods of one round, with that round's effort for each.
    pub fn round(&mut self, round: u32, settings: &Settings) -> Result<Option<Periodic>, Halt> {
        let settings = Settings { rounds: Some(round + 1), ..*settings };
        for period in worth_trying(&self.board, round, &settings)? {
            if self.excluded.contains(&period) {
                continue;
            }
            match find_with_period(&self.board, &period, &settings) {
                Ok(Some(found)) => return Ok(Some(found)),
                Ok(None) => drop(self.excluded.insert(period)),
                Err(Halt::Effort | Halt::TooLarge(_)) => {}
                Err(halt) => return Err(halt),
            }
        }
        Ok(None)
    }
}
