//! Theorems that prove a whole section from the header's position, with no walk.

mod beck;
mod weights;

use hashbrown::HashSet;
use posgame_model::{Game, Question, Vertex};

use super::arena::Arena;
use super::view::View;
use super::{involutions, pairs, spot};
use crate::budget::Budget;
use crate::error::{Result, require};

/// A set's place in a table that doubles, besides its members.
const MEMORY_PER_ENTRY: usize = 96;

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
        let budget = Budget::unlimited();
        let arena = Arena::new(game, question, answer, &budget);
        arena.and_then(|arena| check_theorem(self, game, &arena)).is_ok()
    }
}

/// Succeeds only if the arena's question has the arena's answer in `game`.
pub(crate) fn check_theorem(theorem: &Theorem, game: &Game, arena: &Arena) -> Result<()> {
    require!(game.ending().is_none(), "a theorem is for a game in which play has not ended");
    require!(game.turns().first_moves.is_none(), "a theorem needs every first move to be allowed");
    require!(arena.question.within.is_none(), "a theorem proves nothing about a bound");
    let mut view = View::new(arena);
    view.look_at(game, arena.question, &Vec::from_iter(0..arena.sets.len() as u32), arena);
    arena.budget.reserve(view.open.len(), MEMORY_PER_ENTRY)?;
    let mut seen = HashSet::new();
    view.open.retain(|set| {
        let number = arena.sets[set.index as usize].number;
        seen.insert((set.owner, game.board_of(set.owner).set(number as usize)))
    });
    drop(seen);
    match theorem {
        Theorem::Potential => weights::check_potential(game, &view, arena),
        Theorem::Pairs(pairs) => {
            require!(spot::admits_pairs(game, arena), "pairs prove nothing here");
            pairs::check(pairs, &view, arena)
        }
        Theorem::Beck => beck::check(game, &view, arena),
        Theorem::Stealing(swaps) => involutions::check_stealing(swaps, game, &view, arena),
        Theorem::Mirror(swaps) => involutions::check_mirror(swaps, game, &view, arena),
    }
}
