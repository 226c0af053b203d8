//! What decided a position. The table keeps it for the certificate.

use posgame_kernel::Answer;

use super::position::{Role, Step};
use crate::reduced::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// Every step of the mover's fails.
    Exhausted,
    /// A pairing saves the prey.
    Paired,
    /// The prey escapes even a hunter who has no sets.
    Relaxed,
    /// The mover succeeds by this step.
    Step(Step),
}

const WITHOUT_VERTEX: [Reason; 4] =
    [Reason::Exhausted, Reason::Paired, Reason::Relaxed, Reason::Step(Step::Done)];

impl Reason {
    /// Whether the hunter succeeds, with this as the table keeps it.
    pub fn answer(self, mover: Role, key: &Key) -> Answer {
        let holds = match self {
            Self::Paired | Self::Relaxed => false,
            Self::Exhausted => mover == Role::Prey,
            Self::Step(_) => mover == Role::Hunter,
        };
        let place = match self {
            Self::Step(Step::Take(vertex)) => WITHOUT_VERTEX.len() as u32 + key.place(vertex),
            _ => WITHOUT_VERTEX.iter().take_while(|&&other| other != self).count() as u32,
        };
        Answer { holds, reason: 1 + place }
    }

    pub fn of(answer: Answer, key: &Key) -> Option<Self> {
        let place = answer.reason.checked_sub(1)?;
        match place.checked_sub(WITHOUT_VERTEX.len() as u32) {
            Some(place) => Some(Self::Step(Step::Take(key.vertex(place)?))),
            None => Some(WITHOUT_VERTEX[place as usize]),
        }
    }
}
