//! What the recorder asks of a solver.

use std::fmt;

use posgame_model::{Game, Move, Question, Vertex};

use crate::{CheckError, CheckErrorKind, Slot};

/// A solver that knows the strategy to be recorded.
///
/// The *prover* is the player who wants the recorded answer. Every position that is asked
/// about is reached by legal moves, is not decided by [`Question::answer_at`], and has that
/// answer as long as the earlier advice was right.
pub trait Adviser {
    /// Why the solver gave up.
    type Error;

    /// A move of the prover's that keeps the answer. In a recycled game, Maker's
    /// moves must also make progress: they may never lead back to the same position.
    fn good_move(&mut self, game: &Game, question: Question) -> Result<Move, Self::Error>;

    /// Disjoint pairs of free vertices, such that every dangerous set holds
    /// one; in a recycled game, of any vertices and for every set. It is asked for only where
    /// pairs are sound, and a pairing that does not do is ignored.
    fn pairing(&mut self, _game: &Game, _question: Question) -> Option<Vec<[Vertex; 2]>> {
        None
    }

    /// Breaker's lemmas about the [`lemma_game`](crate::lemma_game) that block every open set of
    /// the prover's opponent, and whose zones hold no stone of that player's. They are asked for
    /// only where they are sound. The recorder cannot see what they block; the checker does.
    fn lemmas(&mut self, _game: &Game, _question: Question) -> Result<Vec<Citation>, Self::Error> {
        Ok(Vec::new())
    }

    /// Called often, with the memory that the recorder holds. An error ends the recording.
    fn go_on(&mut self, bytes_held: usize) -> Result<(), Self::Error>;
}

/// A lemma that the section's steps will have left in a slot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Citation {
    /// Where it is once all the steps are done.
    pub slot: Slot,
    /// Exactly the zone that the checker derives for it.
    pub zone: Vec<Vertex>,
    /// Whether it needs Breaker to move first.
    pub first: bool,
}

/// Why nothing was recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RecordError<E> {
    /// The adviser gave up.
    Adviser(E),
    /// The advice does not prove the answer, as this sentence says. That is a bug in the solver.
    Refuted(String),
}

/// Carries an adviser's error past the checker, which knows only its own.
pub(super) struct Interruption<E>(Option<E>);

impl<E> Interruption<E> {
    /// Runs a part of the checker, and gives back the adviser's error if that is what has ended it.
    pub fn around<T>(
        part: impl FnOnce(&mut Self) -> Result<T, CheckError>,
    ) -> Result<T, RecordError<E>> {
        let mut interruption = Self(None);
        part(&mut interruption).map_err(|error| {
            interruption.0.map_or(RecordError::Refuted(error.cause), RecordError::Adviser)
        })
    }

    pub fn by(&mut self, error: E) -> CheckError {
        self.0 = Some(error);
        CheckErrorKind::Stopped.because("the adviser gave up")
    }
}

impl<E: fmt::Display> fmt::Display for RecordError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Adviser(error) => error.fmt(f),
            Self::Refuted(cause) => write!(f, "the solver's strategy is wrong: {cause}"),
        }
    }
}

impl<E: fmt::Debug + fmt::Display> std::error::Error for RecordError<E> {}
