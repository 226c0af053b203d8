//! Advice kept in about a byte a line.

use posgame_model::Move;

use crate::lists::{push_packed, unpacked_numbers};
use crate::strategy::Advice;

const ALL: u32 = 0;
const POTENTIAL: u32 = 1;
const DONE: u32 = 2;
const OFFER: u32 = 3;
const SHIFT: u32 = 4;
const IMAGE: u32 = 5;
const PAIRS: u32 = 6;
const LEMMAS: u32 = 7;
const MIRROR: u32 = 8;
const FATAL: u32 = 9;
/// Taking vertex `v` is `TAKE + v`.
const TAKE: u32 = 10;

#[derive(Clone, Debug, Default)]
pub(super) struct Tape(Vec<u8>);

impl Tape {
    pub fn bytes_held(&self) -> usize {
        self.0.capacity()
    }

    pub fn push(&mut self, advice: &Advice) {
        let mut put = |head: &[u32], list: &[u32]| {
            head.iter().chain(list).for_each(|&number| push_packed(&mut self.0, number));
        };
        match advice {
            Advice::All => put(&[ALL], &[]),
            Advice::Potential => put(&[POTENTIAL], &[]),
            Advice::Move(Move::Done) => put(&[DONE], &[]),
            Advice::Move(Move::Offer(pair)) => put(&[OFFER], pair),
            Advice::Move(Move::Shift { from, to }) => put(&[SHIFT, *from, *to], &[]),
            Advice::Move(Move::Take(vertex)) => put(&[vertex.saturating_add(TAKE)], &[]),
            Advice::Image(symmetry) => put(&[IMAGE, *symmetry], &[]),
            Advice::Pairs(pairs) => put(&[PAIRS, pairs.len() as u32], pairs.as_flattened()),
            Advice::Mirror(swaps) => put(&[MIRROR, swaps.len() as u32], swaps.as_flattened()),
            Advice::Fatal => put(&[FATAL], &[]),
            Advice::Lemmas(slots) => put(&[LEMMAS, slots.len() as u32], slots),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Advice> {
        let mut numbers = unpacked_numbers(&self.0);
        std::iter::from_fn(move || {
            let mut next = || numbers.next();
            Some(match next()? {
                ALL => Advice::All,
                POTENTIAL => Advice::Potential,
                DONE => Advice::Move(Move::Done),
                OFFER => Advice::Move(Move::Offer([next()?, next()?])),
                SHIFT => Advice::Move(Move::Shift { from: next()?, to: next()? }),
                IMAGE => Advice::Image(next()?),
                kind @ (PAIRS | MIRROR) => {
                    let pairs =
                        (0..next()?).map(|_| Some([next()?, next()?])).collect::<Option<_>>()?;
                    if kind == PAIRS { Advice::Pairs(pairs) } else { Advice::Mirror(pairs) }
                }
                FATAL => Advice::Fatal,
                LEMMAS => Advice::Lemmas((0..next()?).map(|_| next()).collect::<Option<_>>()?),
                take => Advice::Move(Move::Take(take - TAKE)),
            })
        })
    }
}
