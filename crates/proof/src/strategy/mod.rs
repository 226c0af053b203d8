//! Replays a strategy with the model's own moves. `docs/strategy-certificates.md` proves each
//! saving sound.
//!
//! Read `walk` first. `arena` holds what is fixed for a section, `view` what matters of one
//! position, and `memo` the normal forms. The savings are in `threats`, `dominance`,
//! `potential`, `pairs`, `avoidance` and `lemmas`. `theorems` prove a section with no walk.

mod arena;
mod avoidance;
mod dominance;
mod involutions;
mod lemmas;
mod memo;
mod pairs;
mod potential;
mod spot;
mod theorems;
mod threats;
pub mod turns;
mod view;
mod walk;

use posgame_model::{Move, Vertex};

pub(crate) use self::arena::Arena;
pub(crate) use self::lemmas::check_citation;
pub use self::lemmas::lemma_game;
pub(crate) use self::spot::Spot;
pub use self::theorems::Theorem;
pub(crate) use self::theorems::check_theorem;
pub(crate) use self::walk::{Guide, walk};
use crate::Slot;

/// One line of a strategy: why the prover succeeds from one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Advice {
    /// The prover makes this move.
    Move(Move),
    /// Every move of the opponent's has an answer.
    All,
    /// This symmetry carries the position to one that is proved.
    Image(u32),
    /// The weight of the dangerous sets is low enough.
    Potential,
    /// The prover gets a vertex of each of these pairs.
    Pairs(Vec<[Vertex; 2]>),
    /// The prover answers each move with its image under these swaps.
    Mirror(Vec<[Vertex; 2]>),
    /// The opponent will be left with nothing but vertices that complete a set.
    Fatal,
    /// The prover follows one of Breaker's lemmas.
    Lemmas(Vec<Slot>),
}
