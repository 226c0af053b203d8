//! Sets of small numbers, one bit each.

use smallvec::{SmallVec, smallvec};

/// A set of numbers below a fixed bound. Operations on two sets expect the same bound.
#[derive(Debug, PartialEq, Eq)]
pub struct Bits(pub SmallVec<[u64; 2]>);

impl Clone for Bits {
    #[inline(always)]
    fn clone(&self) -> Self {
        // A copy of known length needs no call.
        Self(match self.0[..] {
            [word] => SmallVec::from_buf_and_len([word, 0], 1),
            [low, high] => SmallVec::from_buf([low, high]),
            _ => SmallVec::from_slice(&self.0),
        })
    }
}

impl Bits {
    #[inline]
    pub fn of(bound: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let (length, members) = (bound.div_ceil(64), members.into_iter());
        if length <= 2 {
            // A small set is put together in registers.
            let all = members.fold(0_u128, |all, number| all | 1 << number);
            return Self(SmallVec::from_buf_and_len([all as u64, (all >> 64) as u64], length));
        }
        let mut bits = Self(smallvec![0; length]);
        members.for_each(|number| bits.insert(number));
        bits
    }

    #[inline]
    pub fn insert(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    /// Says whether it was a member.
    #[inline]
    pub fn remove(&mut self, number: usize) -> bool {
        let was_member = self.contains(number);
        self.0[number / 64] &= !(1 << (number % 64));
        was_member
    }

    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 == 1
    }

    pub fn unite(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    pub fn intersect(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
    }

    pub fn subtract(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= !other);
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(word, other)| word & !other == 0)
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The members, in increasing order.
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        let (words, mut loaded, mut rest) = (&self.0[..], 0, 0_u64);
        std::iter::from_fn(move || {
            while rest == 0 {
                (rest, loaded) = (*words.get(loaded)?, loaded + 1);
            }
            let bit = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(64 * (loaded - 1) + bit)
        })
    }
}
