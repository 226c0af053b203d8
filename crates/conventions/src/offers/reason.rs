//! What decided a position. The table keeps it for the certificate.

use posgame_kernel::Answer;

use super::position::Split;
use crate::reduced::{Key, WIDE};

/// One for each vertex, and one for any dead one.
const SIDES: u32 = 64 * WIDE as u32 + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// Every offer fails.
    Exhausted,
    /// Picker offers the pairs of a pairing.
    Paired,
    /// This offer is Picker's best: it succeeds, or is the only one that was worth trying.
    Offer(Split),
}

impl Reason {
    /// As the table keeps it.
    pub fn answer(self, is_built: bool, key: &Key) -> Answer {
        let side = |side: Option<u32>| side.map_or(SIDES - 1, |vertex| key.place(vertex));
        let reason = match self {
            Self::Exhausted => 1,
            Self::Paired => 2,
            Self::Offer([red, blue]) => 3 + side(red) * SIDES + side(blue),
        };
        Answer { holds: is_built, reason }
    }

    pub fn of(Answer { reason, .. }: Answer, key: &Key) -> Option<Self> {
        match reason {
            0 => None,
            1 => Some(Self::Exhausted),
            2 => Some(Self::Paired),
            _ => {
                let side = |place| {
                    if place == SIDES - 1 { Some(None) } else { key.vertex(place).map(Some) }
                };
                Some(Self::Offer([side((reason - 3) / SIDES)?, side((reason - 3) % SIDES)?]))
            }
        }
    }
}
