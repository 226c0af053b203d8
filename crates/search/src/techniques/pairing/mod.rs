//! Pairings. If every open set holds one of some disjoint pairs, Breaker wins by
//! answering within the pair. On Breaker's turn one single stone can join them.
//!
//! Finding one is NP-hard, so this is a short local search. It starts from the last
//! pairing found, which in a neighbouring position needs only a few repairs.

mod attempt;
mod credit;
mod gadget;
mod tally;

use fastrand::Rng;

use self::attempt::Attempt;
pub(crate) use self::attempt::Pairing;
pub(crate) use self::credit::Credit;
pub(crate) use self::gadget::Gadget;
use crate::outline::Outline;
use posgame_kernel::Cpu;

/// Runs a search with a constant for the words that hold a bit for each set. Too many sets give `None`.
macro_rules! with_words_for {
    ($outline:expr, $words:ident => $search:expr) => {
        with_words_for!($outline, $words => $search; 1, 2, 4, 8, 16)
    };
    ($outline:expr, $words:ident => $search:expr; $($width:literal),+) => {
        match $outline.set_count() {
            $(count if count <= 64 * $width => {
                const $words: usize = $width;
                $search
            })+
            _ => None,
        }
    };
}

pub(crate) struct Pairings {
    last: Pairing,
    random: Rng,
}

impl Pairings {
    pub fn new() -> Self {
        Self { last: Pairing::default(), random: Rng::with_seed(0) }
    }

    pub fn find(
        &mut self,
        cpu: Cpu,
        outline: &Outline,
        breakers_turn: bool,
        repairs: u32,
    ) -> Option<Pairing> {
        let (last, random) = (&self.last, &mut self.random);
        self.last = with_words_for!(outline, S => {
            Attempt::<S>::new(outline, breakers_turn, last).complete(cpu, repairs, random)
        })?;
        Some(self.last.clone())
    }

    /// With Maker to move: pairs, with a gadget if they need one.
    pub fn find_gadget(&mut self, cpu: Cpu, outline: &Outline, repairs: u32) -> Option<Gadget> {
        let (last, random) = (&mut self.last, &mut self.random);
        with_words_for!(outline, S => gadget::find::<S>(cpu, outline, last, repairs, random))
    }
}
