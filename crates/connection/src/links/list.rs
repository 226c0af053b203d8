//! A short list of carriers.

use posgame_kernel::Bits;

use super::link::Id;

/// Its tests go over all places without a branch. The unused ones hold every cell, which no carrier does.
#[derive(Clone)]
pub(crate) struct List<const W: usize, const N: usize> {
    /// The cells that are in all of them.
    pub common: Bits<W>,
    len: usize,
    carriers: [Bits<W>; N],
    ids: [Id; N],
}

impl<const W: usize, const N: usize> List<W, N> {
    pub const EMPTY: Self =
        Self { common: Bits::FULL, len: 0, carriers: [Bits::FULL; N], ids: [0; N] };

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Bits<W>, Id)> + Clone {
        self.carriers[..self.len].iter().copied().zip(self.ids.iter().copied())
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len == N
    }

    /// Every cell, if there is none.
    #[inline(always)]
    pub fn first(&self) -> Bits<W> {
        self.carriers[0]
    }

    /// Whether one of them lies within a carrier.
    #[inline(always)]
    pub fn covers(&self, carrier: Bits<W>) -> bool {
        let mut is_covered = false;
        for known in &self.carriers {
            is_covered |= known.is_within(carrier);
        }
        is_covered
    }

    /// Whether a carrier avoids a cell that all of them need.
    #[inline(always)]
    pub fn gains_by(&self, carrier: Bits<W>) -> bool {
        !self.common.is_within(carrier)
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        (self.common, self.len, self.carriers) = (Bits::FULL, 0, [Bits::FULL; N]);
    }

    #[inline(always)]
    pub fn push(&mut self, carrier: Bits<W>, id: Id) {
        self.common &= carrier;
        (self.carriers[self.len], self.ids[self.len]) = (carrier, id);
        self.len += 1;
    }

    /// Some of them that share no cell and avoid these, if any do: their places, and their union.
    /// That is kept small by a greedy choice.
    #[inline(always)]
    pub fn alternatives(&self, avoided: Bits<W>) -> Option<(u32, Bits<W>)> {
        let mut shared = Bits::FULL;
        for &carrier in &self.carriers {
            shared &= if carrier.meets(avoided) { Bits::FULL } else { carrier };
        }
        if !shared.is_empty() {
            return None;
        }
        let mut usable = 0_u32;
        for (place, carrier) in self.carriers.iter().enumerate() {
            usable |= u32::from(!carrier.meets(avoided)) << place;
        }
        usable &= u32::MAX >> (32 - self.len);
        let (mut places, mut common, mut union) = (0, Bits::FULL, Bits::EMPTY);
        while !common.is_empty() {
            let (mut best, mut rest) = (u32::MAX, usable);
            while rest != 0 {
                let place = rest.trailing_zeros();
                rest &= rest - 1;
                let carrier = self.carriers[place as usize % N];
                let is_idle = u32::from(common.is_within(carrier));
                let cost = (carrier - union).len() + (carrier & common).len();
                best = best.min(is_idle << 31 | cost << 5 | place);
                usable &= !(is_idle << place);
            }
            let carrier = self.carriers[(best & 31) as usize % N];
            (places, common, union) =
                (places | 1 << (best & 31), common & carrier, union | carrier);
        }
        Some((places, union))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alternatives_are_found_just_if_some_subset_shares_no_cell() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..3_000 {
            let mut list = List::<2, 8>::EMPTY;
            for id in 0..rng.u32(1..=8) {
                list.push((58..70).filter(|_| rng.u8(..5) < 3).collect(), id);
            }
            let avoided = (58..70).filter(|_| rng.u8(..16) == 0).collect();
            let union = |places: u32| {
                let chosen = || list.iter().filter(|(_, id)| places >> id & 1 == 1);
                let common = chosen().fold(Bits::FULL, |all, (carrier, _)| all & carrier);
                let union = chosen().fold(Bits::EMPTY, |all, (carrier, _)| all | carrier);
                (common.is_empty() && !union.meets(avoided)).then_some(union)
            };
            match list.alternatives(avoided) {
                Some((places, carrier)) => assert_eq!(union(places), Some(carrier)),
                None => assert_eq!((0..1 << list.len()).find_map(union), None),
            }
        }
    }
}
