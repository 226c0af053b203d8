//! Fits the guide's net to the solver's own searches. `examples/fit_guide.rs` is the command.

mod gradient;
mod lessons;
mod train;

use fastrand::Rng;

/// The nodes that are searched in each round.
const NODES: u64 = 500_000;
/// The steps of the descent in a round, and in the last.
const STEPS: usize = 15_000;
const LAST_STEPS: usize = 90_000;
/// Older lessons, from worse guides, are dropped.
const MOST_LESSONS: usize = 300_000;

/// Each round searches with the weights so far, and trains on what it saw. The first has none, and
/// is steered by the currents. `report` gets the weights as `weights.bin` holds them, and a line of figures.
pub fn fit(rounds: usize, mut report: impl FnMut(&[u8], &str)) {
    let mut rng = Rng::with_seed(1);
    let (mut weights, mut lessons) = (train::random_weights(&mut rng), Vec::new());
    for round in 0..rounds {
        let (mut nodes, mut searches) = (0, 0);
        while nodes < NODES {
            nodes += lessons::gather((round > 0).then_some(&weights), &mut rng, &mut lessons);
            searches += 1;
        }
        lessons.drain(..lessons.len().saturating_sub(MOST_LESSONS));
        let steps = if round + 1 == rounds { LAST_STEPS } else { STEPS };
        let losses = train::train(&mut weights, &lessons, steps, &mut rng);
        let bytes = Vec::from_iter(weights.all_mut().iter().flat_map(|one| one.to_le_bytes()));
        let count = lessons.len();
        report(&bytes, &format!("{searches} searches, {count} lessons, losses {losses:.3?}"));
    }
}
