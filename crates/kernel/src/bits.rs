//! Sets of small numbers, as `W` machine words.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

/// A subset of `0..64 * W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bits<const W: usize>([u64; W]);

#[expect(missing_docs, reason = "the usual operations on sets")]
impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);
    pub const FULL: Self = Self([u64::MAX; W]);

    #[inline(always)]
    pub fn has(self, member: u32) -> bool {
        self.0[Self::word(member)] >> (member % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn with(mut self, member: u32) -> Self {
        self.0[Self::word(member)] |= 1 << (member % 64);
        self
    }

    #[inline(always)]
    pub fn without(mut self, member: u32) -> Self {
        self.0[Self::word(member)] &= !(1 << (member % 64));
        self
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn first(self) -> Option<u32> {
        self.iter().next()
    }

    /// The smallest member of a set that has one.
    #[inline(always)]
    pub fn lowest(self) -> u32 {
        let word = self.0.iter().position(|&word| word != 0).unwrap_or(W - 1);
        64 * word as u32 + self.0[word].trailing_zeros() % 64
    }

    /// The members that pass a test, found without a branch on it.
    #[inline(always)]
    pub fn filtered(self, test: impl Fn(u32) -> bool) -> Self {
        let mut passed = Self::EMPTY;
        for index in 0..W {
            let mut word = self.0[index];
            while word != 0 {
                let bit = word.trailing_zeros();
                passed.0[index] |= u64::from(test(64 * index as u32 + bit)) << bit;
                word &= word - 1;
            }
        }
        passed
    }

    /// The same, less its smallest member if it has one.
    #[inline(always)]
    pub fn tail(mut self) -> Self {
        let mut borrow = true;
        for word in &mut self.0 {
            let was_zero = *word == 0;
            *word &= word.wrapping_sub(u64::from(borrow));
            borrow &= was_zero;
        }
        self
    }

    pub fn of_words(words: [u64; W]) -> Self {
        Self(words)
    }

    pub fn words(&self) -> &[u64] {
        &self.0
    }

    /// The members in increasing order.
    #[inline(always)]
    pub fn iter(self) -> Members<W> {
        Members { words: self.0, index: 0 }
    }

    /// Each member with `by` added, if it stays in range.
    #[inline(always)]
    pub fn shifted(self, by: i32) -> Self {
        let (words, bits) = (by.unsigned_abs() as usize / 64, by.unsigned_abs() % 64);
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        match (by > 0, words) {
            (true, 0) => self.raised(bits),
            (false, 0) => self.lowered(bits),
            (true, _) => Self(std::array::from_fn(|at| word(at.wrapping_sub(words)))).raised(bits),
            (false, _) => Self(std::array::from_fn(|at| word(at + words))).lowered(bits),
        }
    }

    /// [`shifted`](Self::shifted) up by less than 64.
    #[inline(always)]
    pub fn raised(self, by: u32) -> Self {
        let word = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
        let pair = |at: usize| word(at) << 64 | word(at.wrapping_sub(1));
        Self(std::array::from_fn(|at| (pair(at) << (by % 64) >> 64) as u64))
    }

    /// [`shifted`](Self::shifted) down by less than 64.
    #[inline(always)]
    pub fn lowered(self, by: u32) -> Self {
        let word = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
        Self(std::array::from_fn(|at| ((word(at + 1) << 64 | word(at)) >> (by % 64)) as u64))
    }

    /// The image under a permutation.
    pub fn moved(self, permutation: &[u32]) -> Self {
        self.iter().map(|member| permutation[member as usize]).collect()
    }

    /// The remainder lets the compiler drop the bounds check.
    #[inline(always)]
    fn word(member: u32) -> usize {
        debug_assert!((member as usize) < 64 * W);
        member as usize / 64 % W
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for index in 0..W {
            self.0[index] = combine(self.0[index], other.0[index]);
        }
        self
    }
}

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

pub struct Members<const W: usize> {
    words: [u64; W],
    index: usize,
}

impl<const W: usize> Iterator for Members<W> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if W == 1 {
            self.index = 0;
        }
        while self.words[self.index % W] == 0 {
            if self.index + 1 == W {
                return None;
            }
            self.index += 1;
        }
        let word = &mut self.words[self.index % W];
        let bit = word.trailing_zeros();
        *word &= *word - 1;
        Some(self.index as u32 * 64 + bit)
    }
}

impl<const W: usize> FromIterator<u32> for Bits<W> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = u32>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const W: usize> Sub for Bits<W> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl<const W: usize> BitAndAssign for Bits<W> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const W: usize> BitOrAssign for Bits<W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_come_in_order_across_words() {
        let members = [0, 63, 64, 200, 255];
        let mut bits: Bits<4> = members.into_iter().rev().collect();
        for start in 0..=members.len() {
            assert_eq!(bits.iter().collect::<Vec<_>>(), members[start..]);
            assert_eq!(bits.len() as usize, members.len() - start);
            bits = bits.tail();
        }
    }
}
