//! Weight functions that keep every dangerous set from being completed.
//!
//! Weights are whole multiples of 2^-100, rounded up, so an error can only reject a bound.

use posgame_model::{Game, Rules};

use super::arena::Arena;
use super::turns;
use super::view::View;
use crate::power_sum::Powers;

const ONE: u128 = 1 << 100;
// Both players' sets can be added up, and a weight multiplied by the size of a turn.
const _: () = assert!(2 * posgame_model::limits::SETS < 1 << 27);
const _: () = assert!(posgame_model::limits::VERTICES < 1 << 27);

pub(super) struct Weighing {
    /// What a set weighs. A leaf rounds the exponent down.
    pub powers: Powers,
    /// How many times the heaviest free vertex is added to the total.
    pub heaviest: u32,
}

/// The weighing under which a total below 1 saves the prover, where there is one.
pub(super) fn weighing(game: &Game, view: &View, arena: &Arena) -> Option<Weighing> {
    let (prover, opponent) = (arena.prover, arena.prover.opponent());
    match arena.rules {
        Rules::MakerBreaker | Rules::MakerMaker => {
            let stride = turns::largest(game, opponent);
            let blocks = turns::smallest_later(game, prover);
            let has_full_turn = view.mover == prover && turns::next(game, prover) >= blocks;
            let (head_start, heaviest) = match turns::next(game, opponent) {
                _ if has_full_turn => (0, 0),
                _ if stride == 1 => (0, blocks),
                stones => (stones, 0),
            };
            Some(Weighing {
                powers: Powers { ratio: [1, 1 + blocks], head_start, stride },
                heaviest,
            })
        }
        Rules::AvoiderEnforcer | Rules::Misere => {
            let stones = turns::largest(game, prover);
            let mover_is_last = view.free.count() % 2 == 1;
            let opponent_is_last =
                game.turns().are_single() && mover_is_last == (view.mover == opponent);
            let head_start = if opponent_is_last { 0 } else { stones };
            let powers = Powers { ratio: [stones, stones + 1], head_start, stride: 1 };
            Some(Weighing { powers, heaviest: 0 })
        }
        Rules::PickerChooser | Rules::PickerPainter => {
            Some(Weighing { powers: Powers::HALVING, heaviest: 0 })
        }
        Rules::ChooserPicker | Rules::Recycled | Rules::RandomTurn => None,
        Rules::Scoring | Rules::StrongScoring | Rules::ChatNoir | Rules::Angel => None,
    }
}

#[derive(Default)]
pub(super) struct Potential {
    /// The powers of `ratio` that have been needed so far.
    ratio: [u32; 2],
    powers: Vec<u128>,
    /// Scratch: the weight of each vertex.
    weights: Vec<u128>,
}

impl Potential {
    /// Whether the prover can keep every dangerous set from being completed.
    pub fn holds(&mut self, game: &Game, view: &View, arena: &Arena) -> bool {
        let Some(weighing) = weighing(game, view, arena) else { return false };
        let mut total = 0;
        for set in view.dangers(arena) {
            total += self.weight(set.size, &weighing.powers);
            if total >= ONE {
                return false;
            }
        }
        if weighing.heaviest == 0 {
            return true;
        }
        self.weights.clear();
        self.weights.resize(arena.vertex_count(), 0);
        for set in view.dangers(arena) {
            let weight = self.weight(set.size, &weighing.powers);
            view.residue(set, arena).for_each(|vertex| self.weights[vertex as usize] += weight);
        }
        let heaviest = self.weights.iter().max().unwrap_or(&0);
        total + u128::from(weighing.heaviest) * heaviest < ONE
    }

    fn weight(&mut self, size: u32, weighing: &Powers) -> u128 {
        if self.ratio != weighing.ratio {
            (self.ratio, self.powers) = (weighing.ratio, vec![ONE]);
        }
        let exponent = (size.saturating_sub(weighing.head_start) / weighing.stride) as usize;
        while self.powers.len() <= exponent {
            let [numerator, denominator] = self.ratio.map(u128::from);
            let last = self.powers[self.powers.len() - 1];
            self.powers.push((last * numerator).div_ceil(denominator));
        }
        self.powers[exponent]
    }
}
