//! Findings are lists of 32-bit words. What is read may come from anywhere, so every read can fail.

use std::array::from_fn;

use posgame_model::Player;

use crate::bits::Bits;

/// The words that are left to read.
pub struct Reader<'a>(pub &'a [u32]);

impl<'a> Reader<'a> {
    /// The next word.
    #[inline]
    pub fn word(&mut self) -> Option<u32> {
        self.0.split_off_first().copied()
    }

    /// The next few.
    #[inline]
    pub fn take(&mut self, count: u32) -> Option<&'a [u32]> {
        self.0.split_off(..count as usize)
    }

    /// The next few, of a fixed number.
    pub fn array<const N: usize>(&mut self) -> Option<[u32; N]> {
        self.take(N as u32)?.try_into().ok()
    }

    /// A count, and so many bytes.
    pub fn bytes(&mut self) -> Option<Box<[u8]>> {
        let count = self.word()?;
        let bytes = self.take(count.div_ceil(4))?.iter().flat_map(|word| word.to_le_bytes());
        Some(bytes.take(count as usize).collect())
    }

    /// A number below `count` plus one, or 0 for none.
    pub fn option(&mut self, count: usize) -> Option<Option<u32>> {
        self.word().filter(|&word| word as usize <= count).map(|word| word.checked_sub(1))
    }

    /// A count, and so many words.
    pub fn list(&mut self) -> Option<&'a [u32]> {
        self.word().and_then(|count| self.take(count))
    }

    /// A count, and so many items.
    pub fn items<T>(&mut self, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = (0..self.word()?).map(|_| read(self)).collect::<Option<Vec<_>>>()?;
        // What is taken up must not weigh more than it did.
        items.shrink_to_fit();
        Some(items)
    }

    /// Succeeds if these words come next.
    pub fn expect(&mut self, words: &[u32]) -> Option<()> {
        (self.take(words.len() as u32)? == words).then_some(())
    }

    /// A player.
    pub fn player(&mut self) -> Option<Player> {
        Player::BOTH.get(self.word()? as usize).copied()
    }

    /// A set of numbers below `count`.
    pub fn bits<const W: usize>(&mut self, count: usize) -> Option<Bits<W>> {
        let words = self.take(count.div_ceil(32) as u32)?;
        let spare = words.get(count / 32).map_or(0, |last| last >> (count % 32));
        let half = |at: usize| u64::from(words.get(at).copied().unwrap_or(0));
        (spare == 0).then(|| Bits::of_words(from_fn(|at| half(2 * at) | half(2 * at + 1) << 32)))
    }
}

/// Writes what [`Reader::list`] reads.
pub fn put_list(out: &mut Vec<u32>, words: &[u32]) {
    out.push(words.len() as u32);
    out.extend_from_slice(words);
}

/// Writes what [`Reader::bits`] reads.
pub fn put_bits<const W: usize>(out: &mut Vec<u32>, bits: Bits<W>, count: usize) {
    let halves = bits.words().iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
    out.extend(halves.take(count.div_ceil(32)));
}

/// Writes what [`Reader::bytes`] reads.
pub fn put_bytes(out: &mut Vec<u32>, bytes: &[u8]) {
    out.push(bytes.len() as u32);
    let word = |four: &[u8]| four.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
    out.extend(bytes.chunks(4).map(word));
}
