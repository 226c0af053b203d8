//! Findings are lists of 32-bit words. What is read may come from anywhere, so every read can fail.

use posgame_model::Player;

use crate::bits::Bits;
use crate::branch::{Branch, Costs};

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
        let members = (0..32 * words.len() as u32)
            .filter(|at| words[*at as usize / 32] >> (at % 32) & 1 == 1);
        members.map(|member| ((member as usize) < count).then_some(member)).collect()
    }

    pub(crate) fn branches(&mut self) -> Option<Vec<Branch>> {
        let count = self.word()?.checked_mul(4)?;
        let branch = |&[choice, work, leads, others]: &[u32; 4]| {
            let costs = Costs::new(Player::Lead, f32::from_bits(leads), f32::from_bits(others));
            Branch { work, ..Branch::new(choice, costs) }
        };
        Some(self.take(count)?.as_chunks().0.iter().map(branch).collect())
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

pub(crate) fn put_branches(out: &mut Vec<u32>, branches: &[Branch]) {
    out.push(branches.len() as u32);
    for branch in branches {
        let [leads, others] = Player::BOTH.map(|player| branch.costs[player].to_bits());
        out.extend([branch.choice.into(), branch.work, leads, others]);
    }
}
