//! Shannon's estimate of a position: a current through the free cells, from each side to the others.
//! It only orders moves.

use posgame_kernel::Bits;

use crate::links::Links;
use crate::view::View;

#[derive(Default)]
pub(crate) struct Circuit {
    matrix: Vec<f32>,
    /// Two cells, by their places among the free ones, and how well they conduct.
    wires: Vec<(usize, usize, f32)>,
    places: Vec<usize>,
}

/// The conductances of a bridge, of touching a side and of a link to one. Between neighbours it is 1.
const BRIDGE: f32 = 0.2;
const CONTACT: f32 = 2.0;
const LINK: f32 = 1.06;
/// Keeps a cell that is cut off from making the system singular.
const LEAK: f32 = 1e-4;

impl Circuit {
    /// Adds each free cell's share of the current to its score, and returns the conductance.
    #[inline(always)]
    pub fn measure<const W: usize>(
        &mut self,
        view: &View<W>,
        links: &Links<W>,
        scores: &mut [f32],
    ) -> f32 {
        let cells: Vec<_> = view.free.iter().collect();
        let count = cells.len();
        self.places.resize(scores.len(), 0);
        cells.iter().enumerate().for_each(|(place, &cell)| self.places[cell as usize] = place);
        self.wires.clear();
        let mut earlier = Bits::EMPTY;
        for (place, &cell) in cells.iter().enumerate() {
            let (around, mut once, mut twice) = (view.around(cell), Bits::EMPTY, Bits::EMPTY);
            for near in around.iter() {
                twice |= once & view.near[near as usize];
                once |= view.near[near as usize];
            }
            let wire = |other: u32| {
                (place, self.places[other as usize], if around.has(other) { 1.0 } else { BRIDGE })
            };
            self.wires.extend(((around | twice) & earlier).iter().map(wire));
            earlier = earlier.with(cell);
        }
        let feed = |side: usize, cell: u32| match links.full[side][cell as usize].iter().next() {
            None => 0.0,
            Some((carrier, _)) if carrier.is_empty() => CONTACT,
            Some(_) => LINK,
        };
        let feeds: Vec<Vec<f32>> = (0..links.full.len())
            .map(|side| cells.iter().map(|&cell| feed(side, cell)).collect())
            .collect();

        self.matrix.clear();
        self.matrix.resize(count * count, 0.0);
        for place in 0..count {
            self.matrix[place * count + place] =
                LEAK + feeds.iter().map(|feed| feed[place]).sum::<f32>();
        }
        for &(later, earlier, conductance) in &self.wires {
            self.matrix[earlier * count + later] = -conductance;
            self.matrix[earlier * count + earlier] += conductance;
            self.matrix[later * count + later] += conductance;
        }
        self.eliminate(count);

        // With two sides, the current from one is the current to the other.
        let sources = if feeds.len() == 2 { 1 } else { feeds.len() };
        let mut weakest = f32::MAX;
        for source in 0..sources {
            let voltages = self.voltages(&feeds[source]);
            let mut currents = vec![0.0; count];
            let mut total = LEAK;
            for (side, feed) in feeds.iter().enumerate() {
                for place in 0..count {
                    let current = feed[place] * (f32::from(side == source) - voltages[place]).abs();
                    currents[place] += current;
                    total += current / 2.0;
                }
            }
            for &(one, other, conductance) in &self.wires {
                let current = conductance * (voltages[one] - voltages[other]).abs();
                currents[one] += current;
                currents[other] += current;
            }
            let scale = total.recip();
            cells
                .iter()
                .zip(currents)
                .for_each(|(&cell, current)| scores[cell as usize] += current * scale);
            weakest = weakest.min(total);
        }
        weakest
    }

    /// Gaussian elimination on the upper triangle of a symmetric matrix.
    #[inline(always)]
    fn eliminate(&mut self, count: usize) {
        for pivot in 0..count {
            let (done, rest) = self.matrix.split_at_mut((pivot + 1) * count);
            let source = &done[pivot * count..];
            let end = source.iter().rposition(|&entry| entry != 0.0).unwrap_or(0) + 1;
            for (row, target) in (pivot + 1..end).zip(rest.chunks_exact_mut(count)) {
                let factor = source[row] / source[pivot];
                if factor != 0.0 {
                    target[row..end]
                        .iter_mut()
                        .zip(&source[row..end])
                        .for_each(|(entry, above)| *entry -= factor * above);
                }
            }
        }
    }

    #[inline(always)]
    fn voltages(&self, feed: &[f32]) -> Vec<f32> {
        let (count, mut values) = (feed.len(), feed.to_vec());
        let row = |pivot: usize| &self.matrix[pivot * count + pivot..(pivot + 1) * count];
        for pivot in 0..count {
            let factor = values[pivot] / row(pivot)[0];
            values[pivot + 1..]
                .iter_mut()
                .zip(&row(pivot)[1..])
                .for_each(|(value, entry)| *value -= factor * entry);
        }
        for pivot in (0..count).rev() {
            let known: f32 = values[pivot + 1..]
                .iter()
                .zip(&row(pivot)[1..])
                .map(|(value, entry)| value * entry)
                .sum();
            values[pivot] = (values[pivot] - known) / row(pivot)[0];
        }
        values
    }
}
