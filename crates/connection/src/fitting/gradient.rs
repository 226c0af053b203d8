//! The losses of a forecast, and their way back through the net.

use posgame_kernel::Bits;

use super::lessons::{Lesson, W};
use crate::guide::net::{
    INPUT, MOVE, Matrix, POSITION, Pass, ROUNDS, Row, Weights, ZERO, listeners, logistic, plus,
    products, round, unpacked,
};
use crate::guide::sketch::WIDTH;

/// The logarithm of the work is taken to be logistic, with this scale.
const SPREAD: f32 = 0.6;

pub(super) struct Gradient {
    pub sum: Box<Weights>,
    /// Of the winner, the work, the winning move and the shares of a loss: each a sum and its weight.
    pub losses: [[f32; 2]; 4],
    transposed: Box<Weights>,
    pass: Pass,
}

impl Gradient {
    pub fn new() -> Self {
        let (losses, pass) = Default::default();
        Self { sum: Weights::zero(), losses, transposed: Weights::zero(), pass }
    }

    pub fn start(&mut self, weights: &Weights) {
        self.sum.all_mut().fill(0.0);
        for (transposed, matrix) in self.transposed.0.iter_mut().zip(&weights.0) {
            *transposed = std::array::from_fn(|column| matrix.map(|row| row[column]));
        }
    }

    #[inline(always)]
    pub fn add(&mut self, weights: &Weights, lesson: &Lesson) {
        let sketch = &lesson.sketch;
        self.pass.run(weights, sketch);
        let outputs = plus(ZERO, lesson.weight, &self.position_slopes(lesson));
        let Self { sum, transposed, pass, losses } = self;
        let mut back = Back { sum, transposed };
        let free: Bits<W> = sketch.cells.iter().map(|cell| cell.name).collect();
        let mut slopes = [ZERO; 64 * W];

        let summary = back.through(POSITION + 2, &pass.summary, &outputs);
        let summary = where_above(summary, &pass.summary, &ZERO);
        let mut of_mean = back.through(POSITION, &pass.means[ROUNDS - 1], &summary);
        spread(&mut slopes, sketch.moves, &back.through(POSITION + 1, &pass.mean_move, &summary));
        let head = usize::from(lesson.has_won == Some(false));
        for ((cell, share), forecast) in
            sketch.moves.iter().zip(&lesson.shares).zip(&pass.forecast.moves)
        {
            let (cell, mut outputs) = (cell as usize, ZERO);
            outputs[head] = lesson.weight * (forecast[head] - share);
            let slope = back.through(MOVE, &pass.states[ROUNDS][cell], &outputs);
            slopes[cell] = plus(slopes[cell], 1.0, &slope);
            losses[2 + head][0] -= lesson.weight * share * forecast[head].max(1e-9).ln();
            losses[2 + head][1] += lesson.weight * share;
        }

        for at in (0..ROUNDS).rev() {
            let (first, before, after) = (round(at), &pass.states[at], &pass.states[at + 1]);
            let (mut changes, mut common) = ([ZERO; 64 * W], ZERO);
            let listeners = listeners(at, free, sketch);
            for cell in listeners.iter().map(|cell| cell as usize) {
                changes[cell] = where_above(slopes[cell], &after[cell], &before[cell]);
                common = plus(common, 1.0, &changes[cell]);
            }
            for cell in sketch.cells.iter().filter(|cell| listeners.has(cell.name)) {
                let (name, change) = (cell.name as usize, &changes[cell.name as usize]);
                slopes[name] = plus(slopes[name], 1.0, &back.onto(first, change));
                for kind in 0..2 {
                    spread(&mut slopes, cell.around[kind], &back.onto(first + 1 + kind, change));
                }
            }
            let heard = &pass.heard[at];
            note(&mut back.sum.0[first], listeners, |cell| &before[cell], &changes);
            note(&mut back.sum.0[first + 1], listeners, |cell| &heard[cell][0], &changes);
            note(&mut back.sum.0[first + 2], listeners, |cell| &heard[cell][1], &changes);
            let slope = back.through(first + 3, &pass.means[at], &common);
            spread(&mut slopes, free, &plus(slope, 1.0, &std::mem::take(&mut of_mean)));
        }

        let mut features = [ZERO; 64 * W];
        for seat in 0..2 {
            for cell in &sketch.cells {
                let name = cell.name as usize;
                slopes[name] = where_above(slopes[name], &pass.states[0][name], &ZERO);
                features[name] = unpacked(&cell.features[seat]);
            }
            note(&mut back.sum.0[INPUT + seat], free, |cell| &features[cell], &slopes);
        }
    }

    fn position_slopes(&mut self, lesson: &Lesson) -> Row {
        let (forecast, mut slopes) = (&self.pass.forecast, ZERO);
        let chances = [forecast.chance, 1.0 - forecast.chance];
        // The chance that a win, or a loss, takes more work than was spent.
        let longer = forecast.log_work.map(|work| logistic((work - lesson.log_work) / SPREAD));
        if let Some(has_won) = lesson.has_won {
            let end = usize::from(!has_won);
            slopes[0] = forecast.chance - f32::from(has_won);
            slopes[1 + end] = (2.0 * longer[end] - 1.0) / SPREAD;
            let miss = (forecast.log_work[end] - lesson.log_work).abs();
            for (loss, value) in self.losses.iter_mut().zip([-chances[end].max(1e-9).ln(), miss]) {
                *loss = [loss[0] + lesson.weight * value, loss[1] + lesson.weight];
            }
        } else {
            // Only that much is known. Without such lessons the net would see the easy positions alone.
            let ways = [0, 1].map(|end| chances[end] * longer[end] + 1e-9);
            let ways = ways.map(|way| way / (ways[0] + ways[1]));
            slopes[0] = forecast.chance - ways[0];
            for end in 0..2 {
                slopes[1 + end] = ways[end] * (longer[end] - 1.0) / SPREAD;
            }
        }
        slopes
    }
}

struct Back<'a> {
    sum: &'a mut Weights,
    transposed: &'a Weights,
}

impl Back<'_> {
    /// The slope of a matrix's input, from that of its output.
    #[inline(always)]
    fn onto(&self, matrix: usize, slope: &Row) -> Row {
        products([slope], &self.transposed.0[matrix..])
    }

    /// The same, and adds to the slope of the matrix itself.
    #[inline(always)]
    fn through(&mut self, matrix: usize, input: &Row, slope: &Row) -> Row {
        for (row, &factor) in self.sum.0[matrix].iter_mut().zip(input) {
            *row = plus(*row, factor, slope);
        }
        self.onto(matrix, slope)
    }
}

/// Adds to the slope of a matrix that all these cells went through.
#[inline(always)]
fn note<'a>(sum: &mut Matrix, cells: Bits<W>, input: impl Fn(usize) -> &'a Row, slopes: &[Row]) {
    for (block, rows) in sum.as_chunks_mut::<3>().0.iter_mut().enumerate() {
        let mut sums = *rows;
        for cell in cells.iter().map(|cell| cell as usize) {
            for (at, sum) in sums.iter_mut().enumerate() {
                *sum = plus(*sum, input(cell)[3 * block + at], &slopes[cell]);
            }
        }
        *rows = sums;
    }
}

/// Back through a mean.
#[inline(always)]
fn spread(slopes: &mut [Row], cells: Bits<W>, slope: &Row) {
    let share = plus(ZERO, 1.0 / cells.len().max(1) as f32, slope);
    for cell in cells.iter() {
        slopes[cell as usize] = plus(slopes[cell as usize], 1.0, &share);
    }
}

/// Back through the cut at zero.
#[inline(always)]
fn where_above(mut slope: Row, values: &Row, floor: &Row) -> Row {
    for at in 0..WIDTH {
        slope[at] = if values[at] > floor[at] { slope[at] } else { 0.0 };
    }
    slope
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fitting::{lessons, train};

    /// The loss whose slopes [`Gradient::add`] takes, from its definition.
    fn loss(weights: &Weights, lesson: &Lesson) -> f32 {
        let mut pass = Pass::default();
        let forecast = pass.run(weights, &lesson.sketch);
        let chances = [forecast.chance, 1.0 - forecast.chance];
        let longer = forecast.log_work.map(|work| logistic((work - lesson.log_work) / SPREAD));
        let end = usize::from(lesson.has_won == Some(false));
        let likelihood = match lesson.has_won {
            Some(_) => chances[end] * longer[end] * (1.0 - longer[end]),
            None => chances[0] * longer[0] + chances[1] * longer[1],
        };
        let moves = lesson.shares.iter().zip(&forecast.moves);
        -lesson.weight
            * (likelihood.ln() + moves.map(|(share, pair)| share * pair[end].ln()).sum::<f32>())
    }

    #[test]
    fn the_slopes_of_each_matrix_agree_with_differences() {
        let (mut rng, mut all) = (fastrand::Rng::with_seed(1), Vec::new());
        let kinds = [None, Some(false), Some(true)];
        while !kinds.iter().all(|&kind| all.iter().any(|one: &Lesson| one.has_won == kind)) {
            lessons::gather(Some(Weights::shipped()), &mut rng, &mut all);
        }
        let weights = train::random_weights(&mut rng);
        for kind in kinds {
            let lesson = all.iter().find(|lesson| lesson.has_won == kind).unwrap();
            let mut gradient = Gradient::new();
            gradient.start(&weights);
            gradient.add(&weights, lesson);
            for (at, slopes) in gradient.sum.0.iter().enumerate() {
                let length = slopes.as_flattened().iter().map(|one| one * one).sum::<f32>().sqrt();
                let moved = |by: f32| {
                    let mut weights = weights.clone();
                    for (row, slope) in weights.0[at].iter_mut().zip(slopes) {
                        *row = plus(*row, by / length.max(1e-9), slope);
                    }
                    loss(&weights, lesson)
                };
                let difference = (moved(0.002) - moved(-0.002)) / 0.004;
                assert!(
                    (difference - length).abs() < 0.02 + 0.05 * length,
                    "{at}: {difference} {length}"
                );
            }
        }
    }
}
