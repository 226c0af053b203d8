//! A small number for each set, kept as one bit set for each binary digit, so that no operation takes a branch.

use posgame_kernel::Bits;

/// The lowest digit comes first.
#[derive(Clone, Copy)]
pub(super) struct Tally<const S: usize, const DIGITS: usize>([Bits<S>; DIGITS]);

impl<const S: usize, const DIGITS: usize> Tally<S, DIGITS> {
    pub const ZERO: Self = Self([Bits::EMPTY; DIGITS]);

    /// Adds or subtracts one for each of these sets, and returns those whose number has wrapped round.
    #[inline(always)]
    pub fn shift(&mut self, mut carry: Bits<S>, is_up: bool) -> Bits<S> {
        for digits in &mut self.0 {
            let (flipped_off, flipped_on) = (*digits & carry, carry - *digits);
            *digits = (*digits - carry) | flipped_on;
            carry = if is_up { flipped_off } else { flipped_on };
        }
        carry
    }

    /// Adds one for each of these sets, and halves all numbers if one gets too large.
    #[inline(always)]
    pub fn raise(&mut self, sets: Bits<S>) {
        let carry = self.shift(sets, true);
        if !carry.is_empty() {
            self.0 = std::array::from_fn(|digit| self.0.get(digit + 1).copied().unwrap_or(carry));
        }
    }

    #[inline(always)]
    pub fn sum(&self, sets: Bits<S>) -> u32 {
        let mut sum = 0;
        for digit in 0..DIGITS {
            sum += (self.0[digit] & sets).len() << digit;
        }
        sum
    }

    /// The sets whose number is not 0, and those whose number is 1.
    #[inline(always)]
    pub fn some_and_one(&self) -> (Bits<S>, Bits<S>) {
        let many = self.0[1..].iter().fold(Bits::EMPTY, |many, &digits| many | digits);
        (self.0[0] | many, self.0[0] - many)
    }
}
