//! A line can look nearly won at each of twenty moves and never be. So a move of the builder's is charged for
//! being deep, or for its waste. Unlike doubt this is passed up, and grows with each move of the line.

use super::node::{Bounds, Branch, Progress, waste};

/// What a toll comes to at most for waste, and at least after the opening.
const WASTES_TOLL: f32 = 3.0;
const DEPTHS_TOLL: f32 = 2.0;
/// Half of the toll for waste is due at so many nodes, plus so many for each position of the proof.
const HALF_WASTE: [f32; 2] = [30.0, 3.0];
/// The most that tolls raise a cost to. Only a failure may look hopeless.
const MOST_TOLLED: f32 = 1e15;
/// A search below a toll must not return while its charged cost is still within bounds, or it would be sent back
/// for ever. So its own are wider, by more than rounding.
const MARGIN: f32 = 1.0001;

#[derive(Clone, Copy)]
pub(super) struct Toll(f32);

impl Toll {
    pub fn of(branch: &Branch, is_past_opening: bool) -> Self {
        let waste = waste(branch);
        let share = waste / (waste + HALF_WASTE[0] + HALF_WASTE[1] * branch.costs.done);
        Self((1.0 + (WASTES_TOLL - 1.0) * share).max(if is_past_opening {
            DEPTHS_TOLL
        } else {
            1.0
        }))
    }

    pub fn charged(self, Progress { cost, done }: Progress) -> Progress {
        Progress { cost: (self.0 * cost).min(MOST_TOLLED).max(cost), done }
    }

    /// The bounds on a cost before it is charged.
    pub fn before(self, Bounds { low, high, until }: Bounds) -> Bounds {
        let high = if high > MOST_TOLLED { high } else { high / self.0 * MARGIN };
        Bounds { low: low / self.0 / MARGIN, high, until }
    }
}

#[cfg(test)]
mod tests {
    use posgame_kernel::dfpn::Estimate;

    use super::*;

    #[test]
    fn a_cost_that_reaches_its_bounds_does_so_when_it_is_charged() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let (toll, low) = (Toll(1.0 + 2.0 * random.f32()), 1e17_f32.powf(random.f32()));
            let bounds = Bounds { low, high: 10.0 * low, until: u64::MAX };
            let inner = toll.before(bounds);
            for cost in [inner.low.next_down(), inner.high] {
                let progress = Progress { cost, done: 0.0 };
                assert!(progress.reaches(inner, 0) && toll.charged(progress).reaches(bounds, 0));
            }
        }
    }
}
