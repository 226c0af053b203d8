//! Advice kept in about a byte a line.

use posgame_check::game::Move;
use posgame_check::push_packed;
use posgame_check::walk::Advice;

/// A line is its keyword's place in here, and after `fatal` the length of its list and the list.
const KEYWORDS: [&str; 16] = [
    "all",
    "potential",
    "done",
    "fatal",
    "offer",
    "shift",
    "image",
    "pairs",
    "mirror",
    "lemmas",
    "replies",
    "twins",
    "only",
    "parts",
    "forced",
    "zone",
];
const WITHOUT_LIST: usize = 4;

/// Taking vertex `v` is the one number `KEYWORDS.len() + v`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tape(Vec<u8>);

impl Tape {
    pub fn bytes_held(&self) -> usize {
        self.0.capacity()
    }

    pub fn push(&mut self, advice: &Advice) {
        let (keyword, list): (_, &[usize]) = match advice {
            Advice::Move(Move::Take(vertex)) => {
                return push_packed(&mut self.0, vertex.saturating_add(KEYWORDS.len()));
            }
            Advice::All => ("all", &[]),
            Advice::Potential => ("potential", &[]),
            Advice::Move(Move::Done) => ("done", &[]),
            Advice::Fatal => ("fatal", &[]),
            Advice::Move(Move::Offer(pair)) => ("offer", pair),
            Advice::Move(Move::Shift(pair)) => ("shift", pair),
            Advice::Image(symmetry) => ("image", &[*symmetry]),
            Advice::Pairs(pairs) => ("pairs", pairs.as_flattened()),
            Advice::Mirror(swaps) => ("mirror", swaps.as_flattened()),
            Advice::Lemmas(slots) => ("lemmas", slots),
            Advice::Replies(pairs) => ("replies", pairs.as_flattened()),
            Advice::Twins(twins) => ("twins", twins),
            Advice::Only(vertices) => ("only", vertices),
            Advice::Parts(vertices) => ("parts", vertices),
            Advice::Forced(offer) => ("forced", offer),
            Advice::Zone(vertices) => ("zone", vertices),
        };
        let place = KEYWORDS.iter().position(|&known| known == keyword).expect("all are listed");
        let head = [place].into_iter().chain((place >= WITHOUT_LIST).then_some(list.len()));
        head.chain(list.iter().copied()).for_each(|number| push_packed(&mut self.0, number));
    }

    /// Each keyword, with its numbers.
    pub fn lines(&self) -> impl Iterator<Item = (&'static str, Vec<u32>)> {
        let number =
            |run: &[u8]| run.iter().rfold(0, |high, byte| high << 7 | u32::from(byte & 0x7f));
        let mut numbers = self.0.split_inclusive(|&byte| byte < 0x80).map(number);
        std::iter::from_fn(move || {
            let place = numbers.next()? as usize;
            Some(match KEYWORDS.get(place) {
                None => ("take", vec![(place - KEYWORDS.len()) as u32]),
                Some(&keyword) => {
                    let count = if place < WITHOUT_LIST { 0 } else { numbers.next()? };
                    (keyword, numbers.by_ref().take(count as usize).collect())
                }
            })
        })
    }
}
