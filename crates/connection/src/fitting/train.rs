//! Adam's descent, on random batches of lessons.

use fastrand::Rng;
use posgame_kernel::{Cpu, Techniques};

use super::gradient::Gradient;
use super::lessons::Lesson;
use crate::guide::net::Weights;
use crate::guide::sketch::WIDTH;

const BATCH: usize = 32;
const RATE: f32 = 4e-3;
const DECAY: f32 = 0.02;

pub(super) fn random_weights(rng: &mut Rng) -> Box<Weights> {
    let mut weights = Weights::zero();
    weights.all_mut().fill_with(|| (rng.f32() - 0.5) * (3.0 / WIDTH as f32).sqrt());
    weights
}

/// Returns the mean losses near the end, in the order of [`Gradient::losses`].
pub(super) fn train(
    weights: &mut Weights,
    lessons: &[Lesson],
    steps: usize,
    rng: &mut Rng,
) -> [f32; 4] {
    let (cpu, mut gradient) = (Cpu::new(Techniques::default()), Gradient::new());
    let mut moments = vec![[0.0_f32; 2]; weights.all_mut().len()];
    for step in 0..steps {
        if step == steps / 10 * 9 {
            gradient.losses = Default::default();
        }
        gradient.start(weights);
        for _ in 0..BATCH {
            let lesson = &lessons[rng.usize(..lessons.len())];
            cpu.run(
                #[inline(always)]
                || gradient.add(weights, lesson),
            );
        }
        // The slow start stands in for the correction of the moments.
        let rate = RATE * (step as f32 / 500.0).min(1.0 - step as f32 / steps as f32);
        let slopes = gradient.sum.all_mut().iter();
        for ((weight, slope), [mean, square]) in
            weights.all_mut().iter_mut().zip(slopes).zip(&mut moments)
        {
            // The tiny terms keep unused weights clear of subnormal numbers, which are slow.
            *mean += 0.1 * (slope + 1e-20 - *mean);
            *square += 0.005 * (slope * slope + 1e-20 - *square);
            *weight -= rate * (*mean / (square.sqrt() + 1e-4) + DECAY * *weight);
        }
    }
    gradient.losses.map(|[sum, weight]| sum / weight)
}
