//! The coin of a random-turn game.

use fastrand::Rng;

/// The tosses of one game.
#[derive(Clone, Copy, Debug)]
pub struct Coin {
    /// It decides them all.
    pub seed: u64,
}

impl Coin {
    /// A new seed is short, so that it is easy to type again.
    pub fn new(seed: Option<u64>) -> Self {
        Self { seed: seed.unwrap_or_else(|| fastrand::u64(..1_000_000)) }
    }

    /// Which of the two players gets the move with this index. Undoing never changes a toss.
    pub fn toss(&self, index: usize) -> usize {
        let mut stream = Rng::with_seed(self.seed);
        std::iter::repeat_with(|| stream.bool()).nth(index).map_or(0, usize::from)
    }
}
