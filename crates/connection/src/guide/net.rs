//! A small graph network, which forecasts the search of a position. In each round a free cell hears
//! from those that it touches for either player, and from the whole board.

use std::sync::LazyLock;

use posgame_kernel::Bits;

use super::sketch::{Sketch, UNIT, WIDTH};

pub(crate) const ROUNDS: usize = 4;

pub(crate) type Row = [f32; WIDTH];
pub(crate) type Matrix = [Row; WIDTH];
pub(crate) const ZERO: Row = [0.0; WIDTH];

/// Where each part's matrices start: for the two rows of features; for all cells, the moves and the
/// forecast of the position; for a move; and in each round for the cell, its two kinds of neighbour
/// and the board.
pub(crate) const INPUT: usize = 0;
pub(crate) const POSITION: usize = 2;
pub(crate) const MOVE: usize = 5;
pub(crate) const fn round(round: usize) -> usize {
    6 + 4 * round
}
pub(crate) const MATRICES: usize = round(ROUNDS);

#[derive(Clone)]
#[repr(align(32))]
pub(crate) struct Weights(pub [Matrix; MATRICES]);

impl Weights {
    pub fn zero() -> Box<Self> {
        Box::new(Self([[ZERO; WIDTH]; MATRICES]))
    }

    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Box<Weights>> = LazyLock::new(|| {
            Weights::read(include_bytes!("weights.bin")).expect("the weights fit the net")
        });
        &SHIPPED
    }

    pub fn read(bytes: &[u8]) -> Option<Box<Self>> {
        let mut weights = Self::zero();
        for (weight, bytes) in weights.all_mut().iter_mut().zip(bytes.as_chunks().0) {
            *weight = f32::from_le_bytes(*bytes);
        }
        (bytes.len() == size_of::<Self>()).then_some(weights)
    }

    pub fn all_mut(&mut self) -> &mut [f32] {
        self.0.as_flattened_mut().as_flattened_mut()
    }
}

#[derive(Default)]
pub(crate) struct Forecast {
    /// That the mover wins.
    pub chance: f32,
    /// The logarithm of the nodes that it takes to show a win, and a loss.
    pub log_work: [f32; 2],
    /// For each move, its chance of being the one that shows a win, and its share of a loss's nodes.
    pub moves: Vec<[f32; 2]>,
}

/// All that the net works out for a position, which fitting goes back through. Rows go by cell.
#[derive(Default)]
pub(crate) struct Pass {
    /// Before each round, and after the last.
    pub states: [Vec<Row>; ROUNDS + 1],
    /// The means over each kind of neighbour.
    pub heard: [Vec<[Row; 2]>; ROUNDS],
    /// The means over the board.
    pub means: [Row; ROUNDS],
    pub mean_move: Row,
    pub summary: Row,
    pub forecast: Forecast,
}

impl Pass {
    #[inline(always)]
    pub fn run<const W: usize>(&mut self, weights: &Weights, sketch: &Sketch<W>) -> &Forecast {
        let Weights(matrices) = weights;
        let length = sketch.cells.last().map_or(0, |cell| cell.name as usize + 1);
        if self.states[0].len() < length {
            self.states.iter_mut().for_each(|states| states.resize(length, ZERO));
            self.heard.iter_mut().for_each(|heard| heard.resize(length, [ZERO; 2]));
        }
        let mut free = Bits::<W>::EMPTY;
        for cell in &sketch.cells {
            let [own, other] = &cell.features;
            let (own, other) = (unpacked(own), unpacked(other));
            self.states[0][cell.name as usize] =
                positive(products([&own, &other], &matrices[INPUT..]));
            free = free.with(cell.name);
        }
        for at in 0..ROUNDS {
            let [before, after] = self.states.get_disjoint_mut([at, at + 1]).unwrap();
            let matrices = &matrices[round(at)..];
            self.means[at] = mean(before, free);
            let common = products([&self.means[at]], &matrices[3..]);
            let listeners = listeners(at, free, sketch);
            for cell in sketch.cells.iter().filter(|cell| listeners.has(cell.name)) {
                self.heard[at][cell.name as usize] =
                    [mean(before, cell.around[0]), mean(before, cell.around[1])];
            }
            for cell in listeners.iter().map(|cell| cell as usize) {
                let (state, [own, other]) = (&before[cell], &self.heard[at][cell]);
                let change = plus(products([state, own, other], matrices), 1.0, &common);
                after[cell] = plus(positive(change), 1.0, state);
            }
        }

        let (last, forecast) = (&self.states[ROUNDS], &mut self.forecast);
        self.mean_move = mean(last, sketch.moves);
        self.summary =
            positive(products([&self.means[ROUNDS - 1], &self.mean_move], &matrices[POSITION..]));
        let outputs = products([&self.summary], &matrices[POSITION + 2..]);
        forecast.chance = logistic(outputs[0]);
        forecast.log_work = [outputs[1], outputs[2]];
        forecast.moves.clear();
        for cell in sketch.moves.iter() {
            let outputs = products([&last[cell as usize]], &matrices[MOVE..]);
            forecast.moves.push([outputs[0], outputs[1]]);
        }
        for head in 0..2 {
            let most = forecast.moves.iter().map(|pair| pair[head]).fold(f32::MIN, f32::max);
            forecast.moves.iter_mut().for_each(|pair| pair[head] = (pair[head] - most).exp());
            let total: f32 = forecast.moves.iter().map(|pair| pair[head]).sum();
            forecast.moves.iter_mut().for_each(|pair| pair[head] /= total);
        }
        forecast
    }
}

/// The cells that take part in a round. After the last, only the moves are looked at.
#[inline(always)]
pub(crate) fn listeners<const W: usize>(
    round: usize,
    free: Bits<W>,
    sketch: &Sketch<W>,
) -> Bits<W> {
    if round + 1 == ROUNDS { sketch.moves } else { free }
}

pub(crate) fn logistic(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

#[inline(always)]
pub(crate) fn unpacked(features: &[u8; WIDTH]) -> Row {
    let mut row = ZERO;
    for at in 0..WIDTH {
        row[at] = f32::from(features[at]) * (1.0 / f32::from(UNIT));
    }
    row
}

/// It is not fused, so that every processor rounds alike.
#[inline(always)]
pub(crate) fn plus(mut row: Row, factor: f32, other: &Row) -> Row {
    for at in 0..WIDTH {
        row[at] += factor * other[at];
    }
    row
}

/// The sum of each row times its matrix. The sums run side by side, so that none waits for its last term.
#[inline(always)]
pub(crate) fn products<const N: usize>(rows: [&Row; N], matrices: &[Matrix]) -> Row {
    let (matrices, mut sums) = (&matrices[..N], [ZERO; N]);
    for at in 0..WIDTH {
        for part in 0..N {
            sums[part] = plus(sums[part], rows[part][at], &matrices[part][at]);
        }
    }
    let mut total = sums[0];
    for sum in &sums[1..] {
        total = plus(total, 1.0, sum);
    }
    total
}

#[inline(always)]
fn positive(mut row: Row) -> Row {
    for value in &mut row {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    row
}

#[inline(always)]
fn mean<const W: usize>(rows: &[Row], cells: Bits<W>) -> Row {
    let mut sum = ZERO;
    for cell in cells.iter() {
        sum = plus(sum, 1.0, &rows[cell as usize]);
    }
    plus(ZERO, 1.0 / cells.len().max(1) as f32, &sum)
}
