//! Erdős and Selfridge on blocks: the board is cut into boxes, each winning set is represented by
//! its largest piece, and the pieces in one box must weigh little enough.

use num_bigint::BigInt;
use num_rational::BigRational;
use posgame_model::lattice::{LatticeGame, Sublattice};

use super::placement::{Piece, Placement, is_met};
use crate::argument::{shown, unless};
use crate::{Argument, Effort, Halt};

/// Weights are whole multiples of 2 to the minus this, which is the most cells in a box.
const MOST_CELLS: usize = 120;
/// The most cells of winning sets that are looked at, in all boxes together.
const MOST_WORK: usize = 12_000_000;
/// Only this much of a longer row is looked at. It is enough to hold a side of any box twice.
const LONGEST_ROW: usize = 40;

pub(crate) fn by_potentials(game: &LatticeGame, effort: &Effort) -> Result<Argument, Halt> {
    let blank = Argument::about("potential-on-blocks", game);
    if let Err(Halt::Refused(cause)) = super::require_tiles_hold(game) {
        return Ok(blank.saying(format!("Blocks are tiles, and {cause}.")));
    }
    let longest = game.board.as_rows().map_or(usize::MAX, |_| LONGEST_ROW);
    let shapes = game.board.shapes().iter().map(|shape| shape[..shape.len().min(longest)].to_vec());
    let shapes: Vec<_> = shapes.collect();
    let (mut best, mut work) = (None::<(u128, Placement, Vec<Piece>)>, 0);
    for placement in boxes(game.board.dimension()) {
        effort.poll()?;
        work += placement.period.index() * shapes.iter().map(Vec::len).sum::<usize>();
        if work > MOST_WORK || best.as_ref().is_some_and(|best| best.0 < 1 << MOST_CELLS) {
            break;
        }
        if let Some(sets) = largest_pieces(&placement, &shapes) {
            let weight = weight(&sets);
            if best.as_ref().is_none_or(|best| weight < best.0) {
                best = Some((weight, placement, sets));
            }
        }
    }
    let Some((weight, placement, sets)) = best else {
        return Ok(blank.saying("Every box that was tried cuts a winning set into single cells."));
    };

    let holds = weight < 1 << MOST_CELLS;
    let total = BigRational::new(weight.into(), BigInt::from(1) << MOST_CELLS);
    let sides: Vec<_> = placement.period.sides().iter().map(usize::to_string).collect();
    let words = format!(
        "{} {}, every winning set holds one of {} pieces. Their sum of 2^-r and that of the \
         heaviest cell make {}, {}below 1.",
        if holds { "In boxes of" } else { "In the best boxes that were tried, of" },
        sides.join(" x "),
        sets.len(),
        shown(&total),
        unless(holds)
    );
    let (cells, count) = (placement.period.index(), sets.len());
    let found = if holds {
        super::check(game, &placement.with_sets(&sets), effort)?
    } else {
        blank.clone()
    };
    let argument =
        Argument { verdict: found.verdict, proof: found.proof, plan: found.plan, ..blank };
    Ok(argument.noting("cells", cells).noting("sets", count).noting("total", total).saying(words))
}

/// In the plane, near-square bricks with every shift between rows; otherwise cubes.
fn boxes(dimension: usize) -> Vec<Placement> {
    if dimension == 2 {
        let sizes =
            (2..).flat_map(|width| (width - 1..=width + 1).map(move |height| (width, height)));
        let fitting = sizes.take_while(|(width, height)| width * height <= MOST_CELLS as i64);
        return fitting.flat_map(|(width, height)| Placement::bands(width, height, 0)).collect();
    }
    let cubes = (2..).map_while(|side| Sublattice::torus(&vec![side; dimension]).ok());
    let fitting = cubes.take_while(|period| period.index() <= MOST_CELLS);
    fitting.map(|period| Placement { tiles: vec![period.cells().collect()], period }).collect()
}

fn largest_pieces(placement: &Placement, shapes: &[Vec<Vec<i64>>]) -> Option<Vec<Piece>> {
    let (demands, mut sets) = (placement.demands(shapes)?, Vec::new());
    for demand in &demands {
        if !is_met(demand, &sets) {
            sets.push(demand[0]);
        }
    }
    // A later choice may have made an earlier, heavier one needless.
    for set in sets.clone() {
        let rest: Vec<_> = sets.iter().copied().filter(|&other| other != set).collect();
        let mut relying = demands.iter().filter(|demand| is_met(demand, &[set]));
        if relying.all(|demand| is_met(demand, &rest)) {
            sets = rest;
        }
    }
    Some(sets)
}

/// What the sets weigh, and the heaviest cell besides.
fn weight(sets: &[Piece]) -> u128 {
    let sum = |cells: u128| {
        let weights = sets.iter().filter(|set| set.cells & cells != 0);
        weights.map(|set| 1 << (MOST_CELLS as u32 - set.size())).fold(0, u128::saturating_add)
    };
    sum(u128::MAX).saturating_add((0..MOST_CELLS).map(|cell| sum(1 << cell)).max().unwrap_or(0))
}
