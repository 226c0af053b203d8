//! Finite fields, from which designs are built.

use crate::{Error, size};

/// The most elements. A generator is found by trying polynomials.
const LARGEST: usize = 1_024;

/// The elements are numbers, whose digits to the base of the characteristic are a polynomial's coefficients.
pub(super) struct Field {
    pub order: u32,
    prime: u32,
    /// The powers of a generator, and the exponent of each element but 0.
    powers: Vec<u32>,
    logarithms: Vec<u32>,
}

impl Field {
    pub fn new(order: u64) -> Result<Self, Error> {
        let order = size::at_most(order, LARGEST, "elements of a field")? as u32;
        let [(prime, _)] = prime_powers(order)[..] else {
            return Err(Error::invalid(format!(
                "the order must be a power of a prime, and {order} is none"
            )));
        };
        let mut field =
            Self { order, prime, powers: Vec::new(), logarithms: vec![0; order as usize] };
        // The least polynomial for x^degree under which x generates all else, so that a spec gives one board.
        field.powers = (1..order)
            .find_map(|top| field.powers_of_x(top))
            .expect("there is a primitive polynomial");
        (0..)
            .zip(&field.powers)
            .for_each(|(exponent, &power)| field.logarithms[power as usize] = exponent);
        Ok(field)
    }

    fn powers_of_x(&self, top: u32) -> Option<Vec<u32>> {
        let times_x = |&element: &u32| {
            let (carry, rest) =
                (element * self.prime / self.order, element * self.prime % self.order);
            Some((0..carry).fold(rest, |sum, _| self.sum(sum, top)))
        };
        let mut powers =
            Vec::from_iter(std::iter::successors(Some(1), times_x).take(self.order as usize));
        (powers.pop() == Some(1) && !powers[1..].contains(&1)).then_some(powers)
    }

    pub fn sum(&self, one: u32, other: u32) -> u32 {
        let places = std::iter::successors(Some(1), |place| Some(place * self.prime));
        let digit = |place| (one / place + other / place) % self.prime * place;
        places.take_while(|&place| place < self.order).map(digit).sum()
    }

    pub fn product(&self, one: u32, other: u32) -> u32 {
        let exponent = self.logarithms[one as usize] + self.logarithms[other as usize];
        if one == 0 || other == 0 { 0 } else { self.powers[(exponent % (self.order - 1)) as usize] }
    }
}

/// Each prime factor, with its highest power that divides the number.
pub(super) fn prime_powers(whole: u32) -> Vec<(u32, u32)> {
    let (mut factors, mut number) = (Vec::new(), whole);
    for prime in 2..=whole {
        let mut power = 1;
        while number.is_multiple_of(prime) {
            (number, power) = (number / prime, power * prime);
        }
        factors.extend((power > 1).then_some((prime, power)));
    }
    factors
}
