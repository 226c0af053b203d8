//! What steers the search: an order of the moves, and their first proof numbers. It never decides
//! a position.

pub(crate) mod log;
pub(crate) mod net;
mod resistance;
pub(crate) mod sketch;

use posgame_kernel::{SortByRank, Technique, Techniques};
use posgame_model::Vertex;

use crate::board::Board;
use crate::inferior::Survey;
use crate::links::Links;
use crate::node::{Effort, Estimate, Open};
use net::{Forecast, Pass, Weights};
use resistance::Circuit;
use sketch::{Clues, Sketch};

/// One thread's working memory.
pub(crate) struct Guide<'a, const W: usize> {
    /// Without them, the currents alone steer.
    weights: Option<&'a Weights>,
    measures: bool,
    circuit: Circuit,
    /// Of the last position.
    pub sketch: Sketch<W>,
    pass: Pass,
}

impl<'a, const W: usize> Guide<'a, W> {
    pub fn new(board: &Board<W>, techniques: Techniques, weights: Option<&'a Weights>) -> Self {
        let measures = techniques.has(Technique::Evaluation);
        Self {
            // The net has seen only boards on which both players join.
            weights: weights.filter(|_| measures && board.joiners.len() == 2),
            measures,
            circuit: Circuit::default(),
            sketch: Sketch::default(),
            pass: Pass::default(),
        }
    }

    /// The moves that are left, the most promising first.
    #[inline(always)]
    pub fn estimate(
        &mut self,
        board: &Board<W>,
        open: &Open<W>,
        survey: &Survey<W>,
        links: &[Links<W>; 2],
        clues: &Clues<W>,
    ) -> Vec<Estimate> {
        if self.measures && board.joiners.len() == 2 {
            self.sketch.draw(open, survey, links, clues);
        }
        if let Some(weights) = self.weights {
            return by_forecast(open, self.pass.run(weights, &self.sketch));
        }
        let (mut scores, mut lead) = (vec![0.0; board.len()], 0.0);
        for &player in board.joiners.iter().filter(|_| self.measures) {
            let at = player as usize;
            let conductance = self.circuit.measure(&survey.views[at], &links[at], &mut scores);
            lead += conductance.ln() * if player == open.position.mover { 1.0 } else { -1.0 };
        }
        by_current(open, &scores, lead)
    }
}

/// A proof is taken to cost its forecast size, and more the less likely it is to exist.
fn by_forecast<const W: usize>(open: &Open<W>, forecast: &Forecast) -> Vec<Estimate> {
    // The bounds keep the numbers finite on boards far larger than any that the net has seen.
    let cost =
        |log_work: f32, chance: f32| log_work.clamp(0.0, 25.0).exp() / chance.max(1e-4).sqrt();
    let win = cost(forecast.log_work[0], forecast.chance);
    let loss = cost(forecast.log_work[1], 1.0 - forecast.chance);
    let best = forecast.moves.iter().map(|&[promise, _]| promise).fold(0.0, f32::max);
    let estimate = |(cell, &[promise, share]): (Vertex, &[f32; 2])| {
        let effort = Effort {
            win: f64::from(loss * share.max(1e-4)),
            loss: f64::from(win * best / promise.max(1e-6)),
        };
        (cell, effort)
    };
    let mut estimates = Vec::from_iter(open.moves.iter().zip(&forecast.moves).map(estimate));
    estimates.sort_by_rank(|(_, effort)| effort.loss.to_bits());
    estimates
}

/// A move is taken to be harder to win with, and to refute, the further it is behind the best and
/// the more cells are free.
fn by_current<const W: usize>(open: &Open<W>, scores: &[f32], lead: f32) -> Vec<Estimate> {
    let mut ranked = Vec::from_iter(open.moves.iter().map(|cell| (cell, scores[cell as usize])));
    ranked.sort_by_weight(|&(_, score)| -score);
    let stones = open.position.stones.iter().map(|stones| stones.len()).sum::<u32>();
    let (scale, tilt) = ((-0.09 * f64::from(stones)).exp(), (1.3 * f64::from(lead)).exp());
    let estimate = |(rank, &(cell, score)): (u32, &(Vertex, f32))| {
        let share = f64::from((score / ranked[0].1.max(1e-6)).max(1e-3));
        let effort = Effort {
            win: scale * tilt / share.powf(1.4),
            loss: scale * f64::from(rank) / (tilt * share * share),
        };
        (cell, effort)
    };
    (1..).zip(&ranked).map(estimate).collect()
}
