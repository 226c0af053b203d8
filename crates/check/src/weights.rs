//! Weight functions on sets. Whatever is rounded is rounded up, so an error can only reject.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use smallvec::{SmallVec, smallvec};

use crate::{Budget, Result, Vertex};

/// A set with r vertices weighs `ratio` to the power (r - `head_start`) / `stride`, or 1 if that is more.
/// A vertex weighs what the sets through it do.
#[derive(Clone, Copy)]
pub struct Weighing {
    /// A numerator and a larger denominator, both below 2^22.
    pub ratio: [usize; 2],
    pub head_start: usize,
    pub stride: usize,
    /// How many times the heaviest vertex is added to the total.
    pub heaviest: usize,
}

/// Sets, each with its size.
pub trait Sets: Iterator<Item = (usize, Self::Set)> + Clone {
    type Set: Iterator<Item = Vertex>;
}

impl<S: Iterator<Item = Vertex>, I: Iterator<Item = (usize, S)> + Clone> Sets for I {
    type Set = S;
}

/// Multiples of `unit`, which stands for 1.
pub struct Weights {
    pub total: BigUint,
    pub heaviest: BigUint,
    pub unit: BigUint,
}

/// A root is bounded from above by a whole multiple of 2 to the minus this.
const ROOT_BITS: usize = 128;

impl Weighing {
    pub const HALVING: Self = Self { ratio: [1, 2], head_start: 0, stride: 1, heaviest: 0 };

    /// Whether the total is below `bound`, with exponents rounded down and powers to 2^-`places`.
    pub fn is_surely_below(
        self,
        bound: u64,
        places: u32,
        sets: impl Sets,
        vertices: usize,
    ) -> bool {
        let mut powers: SmallVec<[_; 8]> = smallvec![1_u128 << places];
        let (mut total, bound) = (0, u128::from(bound) << places);
        let exponent = |size: usize| size.saturating_sub(self.head_start) / self.stride;
        for (size, _) in sets.clone() {
            while powers.len() <= exponent(size) {
                let [top, bottom] = self.ratio.map(|number| number as u128);
                powers.push((powers[powers.len() - 1] * top).div_ceil(bottom));
            }
            total += powers[exponent(size)];
            if total >= bound {
                return false;
            }
        }
        let mut weights = vec![0; if self.heaviest > 0 { vertices } else { 0 }];
        for (size, set) in sets.take_while(|_| self.heaviest > 0) {
            let weight = powers[exponent(size)];
            set.for_each(|vertex| weights[vertex] += weight);
        }
        total + self.heaviest as u128 * weights.into_iter().max().unwrap_or(0) < bound
    }

    /// Whether the total is below 1, in exact arithmetic but for roots.
    pub fn is_below_one(self, sets: impl Sets, vertices: usize, budget: &Budget) -> Result<bool> {
        budget.spend(sets.clone().fold(vertices, |work, (size, _)| work + size))?;
        if self.is_surely_below(1, 100, sets.clone(), vertices) {
            return Ok(true);
        }
        let Weights { total, heaviest, unit } = self.exactly(sets, vertices, budget)?;
        Ok(total + heaviest * self.heaviest < unit)
    }

    /// The heaviest vertex is found only if it counts.
    pub fn exactly(self, sets: impl Sets, vertices: usize, budget: &Budget) -> Result<Weights> {
        let [top, bottom] = self.ratio.map(BigUint::from);
        let mut by_size = BTreeMap::from_iter(sets.clone().map(|(size, _)| (size, BigUint::ZERO)));
        let excess = |size: usize| size.saturating_sub(self.head_start);
        let largest = by_size.keys().last().map_or(0, |&size| excess(size) / self.stride);
        let mut weights = vec![BigUint::ZERO; if self.heaviest > 0 { vertices } else { 0 }];
        let bytes = 64 + largest * bottom.bits() as usize / 8;
        budget.briefly(|| budget.reserve(by_size.len() + weights.len(), bytes))?;
        let root = self.root_from_above();
        for (&size, weight) in &mut by_size {
            budget.spend(bytes.saturating_mul(bytes))?;
            let (whole, part) = (excess(size) / self.stride, excess(size) % self.stride);
            *weight = top.pow(whole as u32)
                * bottom.pow((largest - whole) as u32)
                * power(&root, part, true);
        }
        let mut total = BigUint::ZERO;
        for (size, set) in sets {
            budget.spend((1 + size).saturating_mul(bytes / 8))?;
            total += &by_size[&size];
            set.take_while(|_| self.heaviest > 0)
                .for_each(|vertex| weights[vertex] += &by_size[&size]);
        }
        let heaviest = weights.into_iter().max().unwrap_or_default();
        Ok(Weights { total, heaviest, unit: bottom.pow(largest as u32) << ROOT_BITS })
    }

    /// A fixed-point number whose power `stride` is at least the ratio, by bisection.
    fn root_from_above(self) -> BigUint {
        let (one, wanted) = (BigUint::from(1_u8), BigUint::from(self.ratio[0]) << ROOT_BITS);
        (0..ROOT_BITS).rev().fold(&one << ROOT_BITS, |bound, bit| {
            let lower = &bound - (&one << bit);
            if power(&lower, self.stride, false) * self.ratio[1] >= wanted { lower } else { bound }
        })
    }
}

/// A power of a fixed-point number, rounded up or down.
fn power(base: &BigUint, exponent: usize, rounds_up: bool) -> BigUint {
    let one = BigUint::from(1_u8) << ROOT_BITS;
    let carry = (&one - 1_u8) * u8::from(rounds_up);
    let times = |left: &BigUint, right: &BigUint| (left * right + &carry) >> ROOT_BITS;
    (0..usize::BITS - exponent.leading_zeros()).rev().fold(one, |result, bit| {
        let square = times(&result, &result);
        if exponent >> bit & 1 == 1 { times(&square, base) } else { square }
    })
}

/// Visits each two vertices that share a set, the lower first, with the weight of those that they share.
pub fn each_pair(
    sets: &[(Vec<Vertex>, u64)],
    vertices: usize,
    budget: &Budget,
    mut visit: impl FnMut([Vertex; 2], u64) -> Result<()>,
) -> Result<()> {
    budget.reserve(sets.iter().map(|(set, _)| 2 + set.len()).sum(), 32)?;
    let (mut through, mut shared) = (vec![Vec::new(); vertices], vec![0; vertices]);
    sets.iter().for_each(|set| set.0.iter().for_each(|&vertex| through[vertex].push(set)));
    for (high, sets) in through.iter().enumerate() {
        budget.spend(sets.iter().map(|(set, _)| set.len()).sum())?;
        let members =
            sets.iter().flat_map(|(set, weight)| set.iter().map(move |&low| (low, weight)));
        let lower = members.filter(|&(low, _)| low < high);
        lower.clone().for_each(|(low, weight)| shared[low] += weight);
        for (low, _) in lower {
            visit([low, high], std::mem::take(&mut shared[low]))?;
        }
    }
    Ok(())
}
