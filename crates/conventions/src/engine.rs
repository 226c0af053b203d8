//! What every solver can do.

use std::sync::Arc;

use posgame_kernel::{Answers, Budget, Limit, Saved, Saves, TooLarge};
use posgame_model::{Game, Move, Question, Vertex};
use posgame_proof::{Citation, Pointer, Sight};

/// A solver for the game that it was built from. Its table lasts from one call to the next.
///
/// Each call is about that game or a position reached from it by legal moves,
/// which [`Question::answer_at`] does not decide.
pub trait Engine: Send {
    /// Whether the seeker can force a win.
    fn answer(&mut self, game: &Game, question: Question) -> Result<bool, Limit>;

    /// A move that keeps the answer, which must be the one that the player to move wants.
    /// Following such moves must end in that player's favour, also in a game with cycles.
    fn good_move(&mut self, game: &Game, question: Question) -> Result<Move, Limit>;

    /// As [`posgame_proof::Adviser::pairing`].
    fn pairing(&mut self, _game: &Game, _question: Question) -> Option<Vec<[Vertex; 2]>> {
        None
    }

    /// Under misère, swaps by which the prover might answer each move with its image.
    fn mirror(&mut self, _game: &Game, _question: Question) -> Option<Vec<[Vertex; 2]>> {
        None
    }

    /// The line of a certificate, in a game that [`posgame_proof::record_replay`] takes.
    fn pointer(&mut self, sight: &Sight) -> Result<Pointer, Limit> {
        by_moves(self, sight)
    }

    /// As [`posgame_proof::Adviser::lemmas`].
    fn lemmas(&mut self, _game: &Game, _question: Question) -> Result<Vec<Citation>, Limit> {
        Ok(Vec::new())
    }
}

/// The line that only plays on.
pub(crate) fn by_moves(
    engine: &mut (impl Engine + ?Sized),
    sight: &Sight,
) -> Result<Pointer, Limit> {
    match sight.is_provers_move() {
        true => engine.good_move(&sight.game(), sight.question()).map(Pointer::Move),
        false => Ok(Pointer::All),
    }
}

/// An engine that can be saved.
pub(crate) trait Resumable: Engine + Saved {}

impl<E: Engine + Saved> Resumable for E {}

/// A new engine, or the limit that came before it had read its game.
pub(crate) type Built<'a> = Result<Result<Box<dyn Resumable + 'a>, Limit>, TooLarge>;

/// The table of an engine that searches depth first. The rest of the memory is for the positions on each
/// thread's line, and the gaps that the allocator leaves.
pub(crate) fn table(budget: &Budget) -> Arc<Answers> {
    Answers::new(budget.settings.memory / 4 * 3, budget.settings.threads).into()
}

/// Runs a task with an engine that goes on from the checkpoint, and is saved now and then and at the end.
pub(crate) fn with_saves<T>(
    engine: &mut dyn Resumable,
    budget: &Budget,
    task: impl FnOnce(&mut dyn Engine) -> Result<T, Limit>,
) -> Result<T, Limit> {
    let mut saving = Saving { saves: Saves::resume(budget, engine)?, engine };
    let found = task(&mut saving);
    saving.saves.save(saving.engine);
    found
}

struct Saving<'a, 'b> {
    saves: Saves<'a>,
    engine: &'a mut (dyn Resumable + 'b),
}

impl Engine for Saving<'_, '_> {
    fn answer(&mut self, game: &Game, question: Question) -> Result<bool, Limit> {
        self.saves.during(self.engine, |engine| engine.answer(game, question))
    }

    fn good_move(&mut self, game: &Game, question: Question) -> Result<Move, Limit> {
        self.saves.during(self.engine, |engine| engine.good_move(game, question))
    }

    fn pairing(&mut self, game: &Game, question: Question) -> Option<Vec<[Vertex; 2]>> {
        self.engine.pairing(game, question)
    }

    fn mirror(&mut self, game: &Game, question: Question) -> Option<Vec<[Vertex; 2]>> {
        self.engine.mirror(game, question)
    }

    fn pointer(&mut self, sight: &Sight) -> Result<Pointer, Limit> {
        self.saves.during(self.engine, |engine| engine.pointer(sight))
    }

    fn lemmas(&mut self, game: &Game, question: Question) -> Result<Vec<Citation>, Limit> {
        self.engine.lemmas(game, question)
    }
}

/// The answer in any position, decided or not.
pub(crate) fn answer(
    engine: &mut dyn Engine,
    game: &Game,
    question: Question,
) -> Result<bool, Limit> {
    question.answer_at(game).map_or_else(|| engine.answer(game, question), Ok)
}

/// The position and the question after a legal move.
pub(crate) fn after(game: &Game, question: Question, step: Move) -> (Game, Question) {
    let mut next = game.clone();
    let question = question.after(&mut next, step).expect("the move is legal");
    (next, question)
}
