//! Chooses the engine for a game.

use posgame_model::{Game, Move, Question, Rules, Vertex};
use posgame_proof::Citation;
use posgame_search::race::{self, Race};
use posgame_search::{Budget, Derivation, Limit, TooLarge, on_large_stack};

use crate::engine::Engine;
use crate::{avoidance, offers, recycled};

/// What a task found, and for each builder the steps of the lemmas that it was given.
pub(crate) type Done<T> = Result<(T, Option<[Derivation; 2]>), Limit>;

/// Runs a task with an engine for the game, whose turns must not be random.
pub(crate) fn with_engine<T: Send>(
    game: &Game,
    budget: &Budget,
    mut task: impl FnMut(&mut dyn Engine) -> Result<T, Limit> + Send,
) -> Result<Done<T>, TooLarge> {
    let run = move || {
        let build = match game.rules() {
            Rules::Misere | Rules::AvoiderEnforcer => avoidance::engine,
            Rules::PickerChooser | Rules::ChooserPicker | Rules::PickerPainter => offers::engine,
            Rules::Recycled => recycled::engine,
            Rules::ChatNoir | Rules::Angel => {
                let field = game.field().expect("the game is valid");
                let found = task(&mut posgame_chase::Solver::new(field, budget));
                return Ok(found.map(|found| (found, None)));
            }
            Rules::MakerBreaker | Rules::MakerMaker | Rules::RandomTurn => {
                let mut found = None;
                let lemmas =
                    race::lend(game, budget, &mut |race| found = Some(task(&mut Racing(race))))?;
                let found =
                    found.unwrap_or_else(|| Err(budget.exhausted().unwrap_or(Limit::Stopped)));
                return Ok(found.map(|found| (found, lemmas)));
            }
        };
        Ok(task(&mut *build(game, budget)?).map(|found| (found, None)))
    };
    on_large_stack(run).unwrap_or_else(|limit| Ok(Err(limit)))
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

/// A race's reductions assume that every move is open, so a list of first moves is tried one by one.
struct Racing<'a>(&'a mut dyn Race);

impl Racing<'_> {
    fn good_first_move(&mut self, game: &Game, question: Question) -> Result<Option<Move>, Limit> {
        let wanted = game.to_move() == question.seeker;
        for step in game.legal_moves() {
            let (next, question) = after(game, question, step);
            if answer(self, &next, question)? == wanted {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }
}

impl Engine for Racing<'_> {
    fn answer(&mut self, game: &Game, question: Question) -> Result<bool, Limit> {
        match game.turns().first_moves {
            Some(_) => Ok(self.good_first_move(game, question)?.is_some()
                == (game.to_move() == question.seeker)),
            None => self.0.answer(game, question),
        }
    }

    fn good_move(&mut self, game: &Game, question: Question) -> Result<Move, Limit> {
        match game.turns().first_moves {
            Some(_) => {
                Ok(self.good_first_move(game, question)?.expect("only the winner asks for a move"))
            }
            None => self.0.good_move(game, question).map(Move::Take),
        }
    }

    fn pairing(&mut self, game: &Game, question: Question) -> Option<Vec<[Vertex; 2]>> {
        self.0.pairing(game, question)
    }

    fn lemmas(&mut self, game: &Game, question: Question) -> Result<Vec<Citation>, Limit> {
        self.0.lemmas(game, question)
    }
}
