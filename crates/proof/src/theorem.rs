//! Theorems that prove a whole section from the header's position.

use posgame_check::Budget;
use posgame_check::walk::{Spot, check_theorem};
use posgame_model::{Game, Question, Vertex};

use crate::Aim;
use crate::translate::{to_aim, to_game, to_pairs};

/// Why the prover succeeds in a section. Swaps list the pairs that an involution exchanges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Theorem {
    /// The dangerous sets weigh less than 1.
    Potential,
    /// The prover gets a vertex of each of these pairs, and every dangerous set holds one.
    Pairs(Vec<[Vertex; 2]>),
    /// Maker's sets weigh more than Breaker can take away.
    Beck,
    /// The prover could steal a winning strategy through these swaps.
    Stealing(Vec<[Vertex; 2]>),
    /// The prover answers each move with its image under these swaps.
    Mirror(Vec<[Vertex; 2]>),
}

impl Theorem {
    /// Whether the checker takes it as the proof that a question has this answer.
    pub fn proves(&self, game: &Game, question: Question, answer: bool) -> bool {
        let ((checkers, start), budget) = (to_game(game), Budget::unlimited());
        let (name, pairs) = self.spelled();
        let spot = Spot::new(&checkers, start, to_aim(Aim::Answer(question, answer)), &budget);
        game.is_classical()
            && spot.and_then(|spot| check_theorem(name.as_bytes(), &to_pairs(pairs), spot)).is_ok()
    }

    pub(crate) fn spelled(&self) -> (&'static str, &[[Vertex; 2]]) {
        match self {
            Self::Potential => ("potential", &[]),
            Self::Beck => ("beck", &[]),
            Self::Pairs(pairs) => ("pairs", pairs),
            Self::Stealing(swaps) => ("stealing", swaps),
            Self::Mirror(swaps) => ("mirror", swaps),
        }
    }
}
