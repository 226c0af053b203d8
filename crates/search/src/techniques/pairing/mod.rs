//! Pairings. If every open set holds one of some disjoint pairs, Breaker wins by
//! answering within the pair. On Breaker's turn one single stone can join them.
//!
//! Finding one is NP-hard, so this is a short local search. It starts from the last
//! pairing found, which in a neighbouring position needs only a few repairs.

mod attempt;
mod gadget;
mod purse;

use fastrand::Rng;

use self::attempt::Attempt;
pub(crate) use self::gadget::Gadget;
pub(crate) use self::purse::Purse;
use crate::bits::Bits;
use crate::cpu::Cpu;
use crate::outline::Outline;

/// Disjoint pairs of the board's vertices.
type Pairs = Vec<[u32; 2]>;

/// Breaker's stone, if one is needed, and pairs that block all the other sets.
#[derive(Clone, Default)]
pub(crate) struct Pairing {
    pub stone: Option<u32>,
    pub pairs: Pairs,
}

impl Pairing {
    fn zone<const W: usize>(&self) -> Bits<W> {
        self.pairs.iter().flatten().copied().chain(self.stone).collect()
    }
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
        self.last = match outline.set_count() {
            ..=64 => self.search::<1>(cpu, outline, breakers_turn, repairs),
            65..=128 => self.search::<2>(cpu, outline, breakers_turn, repairs),
            129..=256 => self.search::<4>(cpu, outline, breakers_turn, repairs),
            257..=1024 => self.search::<16>(cpu, outline, breakers_turn, repairs),
            _ => None,
        }?;
        Some(self.last.clone())
    }

    /// With Maker to move: pairs, with a gadget if they need one.
    pub fn find_gadget<const W: usize>(
        &mut self,
        cpu: Cpu,
        outline: &Outline,
        repairs: u32,
    ) -> Option<Gadget> {
        let (last, random) = (&mut self.last, &mut self.random);
        match outline.set_count() {
            ..=64 => gadget::find::<1, W>(cpu, outline, last, repairs, random),
            65..=128 => gadget::find::<2, W>(cpu, outline, last, repairs, random),
            129..=256 => gadget::find::<4, W>(cpu, outline, last, repairs, random),
            257..=1024 => gadget::find::<16, W>(cpu, outline, last, repairs, random),
            _ => None,
        }
    }

    fn search<const S: usize>(
        &mut self,
        cpu: Cpu,
        outline: &Outline,
        breakers_turn: bool,
        repairs: u32,
    ) -> Option<Pairing> {
        Attempt::<S>::new(outline, breakers_turn, &self.last).complete(
            cpu,
            repairs,
            &mut self.random,
        )
    }
}
