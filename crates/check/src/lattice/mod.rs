//! Infinite boards, whose winning sets are the translates of some shapes. `docs/infinite-certificates.md` has the rules.

mod period;
mod rules;

use hashbrown::HashSet;

use crate::game::{read_player, read_turns};
use crate::limits::{DIMENSIONS, SHAPE_CELLS, SHAPES, within};
use crate::{Inner, Lines, Player, Result, Rules, Turns, Verdict, sorted};

/// A cell of Z^d, or a step between two cells.
pub type Cell = Vec<i64>;

/// What a certificate says of an empty infinite board. Play that never ends is Breaker's win, or a
/// draw. Under `maker-maker`, and with an opening, the lead starts; otherwise either may.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plane {
    pub rules: Rules,
    pub dimension: usize,
    /// Whether only the translations with an even sum count.
    pub is_chequered: bool,
    /// One winning set of each kind, in increasing order.
    pub shapes: Vec<Vec<Cell>>,
    pub turns: Turns,
    pub verdict: Verdict,
}

impl Plane {
    /// Reads on from the preamble to the result.
    pub fn read(rules: Rules, lines: &mut Lines) -> Result<Self> {
        let name = rules.name();
        let is_known = rules.is_building() || rules == Rules::Recycled;
        require!(
            is_known,
            "an infinite board takes the rules maker-breaker, maker-maker, recycled, not {name}"
        );
        let [dimension] = lines.expect("dimension")?.numbers()?;
        require!(
            within(dimension, DIMENSIONS, "dimensions")? > 0,
            "the dimension must be at least 1"
        );
        let is_chequered = lines.flag("chequered")?;
        let [count] = lines.expect("shapes")?.numbers()?;
        let (mut shapes, mut seen) = (Vec::new(), HashSet::new());
        for _ in 0..within(count, SHAPES, "shapes")? {
            let shape = sorted(lines.cells("shape", dimension)?);
            require!(
                within(shape.len(), SHAPE_CELLS, "cells in a shape")? > 0,
                "a shape has no cells"
            );
            shapes.extend(seen.insert(kind(&shape, is_chequered)).then_some(shape));
        }
        let turns = read_turns(rules, lines)?;
        let fits =
            turns.first_moves.is_none() && (rules == Rules::MakerBreaker || turns.are_single());
        require!(fits, "on an infinite board, {name} has no bias and no opening turn");
        let mut words = lines.words()?;
        let verdict = match () {
            () if words.skip("winner") => Verdict::Win(read_player(&mut words, rules)?),
            () if words.skip("no-pairing") => Verdict::Pairing(false),
            () if words.skip("draw") => Verdict::Draw,
            () => return Err(words.unexpected("`winner`, `draw` or `no-pairing`")),
        };
        require!(verdict != Verdict::Draw || rules.has_draws(), "{name} has no draws");
        words.end().map(|()| Self { rules, dimension, is_chequered, shapes, turns, verdict })
    }

    pub fn verify(&self, inner: Inner, lines: &mut Lines) -> Result<()> {
        if lines.flag("tiling")? {
            self.verify_tiling(inner, lines)?;
        } else if lines.flag("pairing")? {
            self.verify_pairing(lines)?;
        } else if lines.flag("density")? {
            self.verify_density(lines)?;
        } else if lines.is_at("window")? {
            self.verify_window(inner, lines)?;
        } else {
            return Err(lines.words()?.unexpected("the name of a rule for infinite boards"));
        }
        lines.expect("end")?.end()
    }

    /// The sizes of a player's turns.
    fn turns_of(&self, player: Player) -> impl Iterator<Item = usize> {
        let opening = self.turns.opening.iter().copied().skip(player as usize).step_by(2);
        opening.chain([self.turns.bias[player]])
    }
}

/// What all winning sets of one shape have in common. The cells are in increasing order.
fn kind(set: &[Cell], is_chequered: bool) -> (Vec<Cell>, bool) {
    let is_odd = is_chequered && set.first().is_some_and(|cell| has_odd_sum(cell));
    (set.iter().map(|cell| minus(cell, &set[0])).collect(), is_odd)
}

fn has_odd_sum(cell: &[i64]) -> bool {
    cell.iter().sum::<i64>() % 2 != 0
}

pub fn minus(cell: &[i64], origin: &[i64]) -> Cell {
    cell.iter().zip(origin).map(|(a, b)| a - b).collect()
}

/// Cells as they are printed: `(0,0) (3,-1)`.
pub fn cell_names(cells: &[Cell]) -> String {
    let name =
        |cell: &Cell| format!("({})", Vec::from_iter(cell.iter().map(i64::to_string)).join(","));
    Vec::from_iter(cells.iter().map(name)).join(" ")
}
