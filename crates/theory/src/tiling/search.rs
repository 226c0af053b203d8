//! The search for a tiling: through placements by the size of their tiles, and for each through
//! the choices of which piece of each winning set to block.

use std::collections::BTreeSet;

use posgame_model::lattice::{LatticeGame, Sublattice, Tiling};

use super::placement::{Demand, Piece, Placement, grown, is_met};
use super::small_game::{Cells, SmallGames};
use crate::{Effort, Halt};

/// In the first round: the most cells of a tile, the most tiles of any shape and one size, the
/// most periods for each, and the tile games that are solved for one placement.
const CELLS: usize = 12;
const SHAPES: usize = 1_000;
const PERIODS: usize = 64;
const GAMES: usize = 100;
/// Boards whose shapes have more cells than this in all are not tried.
const MOST_SHAPE_CELLS: usize = 1_000;

pub(crate) fn round(
    game: &LatticeGame,
    round: u32,
    effort: &Effort,
) -> Result<Option<Tiling>, Halt> {
    let board = &game.board;
    if board.shapes().iter().map(Vec::len).sum::<usize>() > MOST_SHAPE_CELLS {
        return Ok(None);
    }
    let (dimension, growth) = (board.dimension(), 4_usize.pow(round.min(8)));
    let mut shapes = BTreeSet::from([vec![vec![0; dimension]]]);
    for size in 2..=(CELLS + 4 * round as usize).min(Cells::BITS as usize) {
        // Adding a cell makes about twice as many shapes as there are dimensions.
        let may_grow = shapes.len() * 2 * dimension <= SHAPES * growth;
        shapes = if may_grow { grown(&shapes) } else { BTreeSet::new() };
        let periods: Vec<_> =
            Sublattice::all_of_index(dimension, size).take(PERIODS * growth).collect();
        let translates = shapes.iter().flat_map(|tile| {
            periods
                .iter()
                .map(|period| Placement { period: period.clone(), tiles: vec![tile.clone()] })
        });
        for placement in translates.chain(bands(size as i64).filter(|_| dimension == 2)) {
            effort.poll()?;
            let Some(demands) = placement.demands(board.shapes()) else { continue };
            let games = SmallGames::new(game.least_answer());
            let mut choice = Choice { sets: Vec::new(), games, left: GAMES * growth, effort };
            if choice.meet(&demands)? {
                return Ok(Some(placement.with_sets(&choice.sets)));
            }
        }
    }
    Ok(None)
}

fn bands(size: i64) -> impl Iterator<Item = Placement> {
    let widths = (2..size).filter(move |width| size % width == 0);
    let forms = widths.flat_map(move |width| [0, 1, -1].map(|slant| (width, size / width, slant)));
    let straight = forms.clone().flat_map(|(w, h, slant)| Placement::bands(w, h, slant));
    // A zigzag that starts with the other slant is the same one.
    straight
        .chain(forms.filter(|form| form.2 >= 0).flat_map(|(w, h, s)| Placement::zigzags(w, h, s)))
}

struct Choice<'a> {
    sets: Vec<Piece>,
    games: SmallGames,
    /// How many more tile games may be solved.
    left: usize,
    effort: &'a Effort<'a>,
}

impl Choice<'_> {
    /// Adds sets until every demand is met. A set never helps Breaker, so a choice that loses a
    /// tile is given up at once.
    fn meet(&mut self, demands: &[Demand]) -> Result<bool, Halt> {
        let Some(unmet) = demands.iter().position(|demand| !is_met(demand, &self.sets)) else {
            return Ok(true);
        };
        self.effort.poll()?;
        for &piece in &demands[unmet] {
            let Some(left) = self.left.checked_sub(1) else { break };
            let before = self.sets.clone();
            self.sets.retain(|set| !set.holds(piece));
            self.sets.push(piece);
            self.left = left;
            let own = self.sets.iter().filter(|set| set.tile == piece.tile);
            let is_safe =
                self.games.breaker_surely_wins(own.map(|set| set.cells as Cells).collect());
            if is_safe && self.meet(&demands[unmet + 1..])? {
                return Ok(true);
            }
            self.sets = before;
        }
        Ok(false)
    }
}
