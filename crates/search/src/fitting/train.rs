//! Stochastic gradient descent, with Adam.

use fastrand::Rng;
use posgame_kernel::threads::each_task;
use posgame_kernel::{Budget, Cpu, Limit};

use super::gradient::{Backward, Losses};
use super::{Example, Networks};
use crate::evaluation::network::Network;
use crate::evaluation::row::{Row, WIDTH};

const BATCH: usize = 64;

impl Networks {
    /// Small random weights to start from.
    pub fn untrained(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        Self([(); 2].map(|()| {
            let mut network = Network::zeroed();
            let scale = 0.7 / (WIDTH as f32).sqrt();
            network.weights().for_each(|weight| *weight = scale * (2.0 * random.f32() - 1.0));
            network.input = network.input.map(|row| row * 2.0);
            network.summary_bias = Row([1.0; WIDTH]);
            network.moves = [Row::ZERO; 2];
            network
        }))
    }
}

/// Fits each player's network, on a thread of its own, to `draws` random examples. The
/// learning rate falls from `rate` to nothing. Returns the mean losses of the last fifth.
/// A limit of the budget leaves the networks as they were. A pause has to wait, or a short one would never let it end.
pub fn train(
    budget: &Budget,
    networks: &mut Networks,
    examples: &[&Example],
    draws: usize,
    rate: f32,
    seed: u64,
) -> Result<[Losses; 2], Limit> {
    let settings = budget.settings.without_pause();
    let budget = &Budget::unspent(&settings, budget.monitor());
    // Hard positions are few, and mistakes about them are dear.
    let repeats = |example: &Example| (example.finding.work / 24).isqrt().clamp(1, 12) as usize;
    let fit = |side: usize| {
        let own: Vec<&Example> = (examples.iter().filter(|example| example.mover as usize == side))
            .flat_map(|&example| std::iter::repeat_n(example, repeats(example)))
            .collect();
        let (mut network, steps) =
            (networks.0[side].clone(), if own.is_empty() { 0 } else { draws / BATCH });
        let losses = descend(budget, &mut network, &own, steps, rate, seed);
        budget.check().map(|()| (network, losses))
    };
    let mut losses = [Losses::default(); 2];
    for (side, fitted) in each_task(2, budget, fit)?.into_iter().enumerate() {
        (networks.0[side], losses[side]) = fitted;
    }
    Ok(losses)
}

fn descend(
    budget: &Budget,
    network: &mut Network,
    examples: &[&Example],
    steps: usize,
    rate: f32,
    seed: u64,
) -> Losses {
    let (cpu, mut random, mut backward) =
        (Cpu::new(budget.settings.techniques), Rng::with_seed(seed), Backward::new());
    let mut moments = vec![[0.0_f32; 2]; network.weights().count()];
    let mut mean = Losses::default();
    let counted_steps = steps.div_ceil(5);
    for step in (0..steps).take_while(|_| budget.check().is_ok()) {
        backward.reset(network);
        for _ in 0..BATCH {
            let losses = backward.add(cpu, network, examples[random.usize(..examples.len())]);
            if step >= steps - counted_steps {
                let share = 1.0 / (counted_steps * BATCH) as f32;
                mean.winner += share * losses.winner;
                mean.size += share * losses.size;
                mean.moves += share * losses.moves;
            }
        }
        let warm_up = (step as f32 / 200.0).min(1.0);
        let rate = rate * warm_up * (1.0 - step as f32 / steps as f32);
        let correction = 1.0 - 0.99_f32.powi(step as i32 + 1);
        let slopes = backward.gradient.weights();
        for ((weight, slope), [first, second]) in network.weights().zip(slopes).zip(&mut moments) {
            // The floor keeps an unused weight's moments from decaying into slow subnormal numbers.
            let slope = *slope + 1e-12;
            *first += 0.1 * (slope - *first);
            *second += 0.01 * (slope * slope - *second);
            *weight -= rate * (*first / ((*second / correction).sqrt() + 1e-4) + 0.01 * *weight);
        }
    }
    mean
}
