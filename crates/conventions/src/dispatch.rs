//! Chooses the engine for a game.

use posgame_kernel::threads::on_large_stack;
use posgame_kernel::words::Reader;
use posgame_kernel::{Budget, Limit, Saved, TooLarge};
use posgame_model::{Game, Move, Question, Rules, Vertex};
use posgame_proof::Citation;
use posgame_search::Derivation;
use posgame_search::race::{self, Race};

use crate::engine::{Engine, after, answer, with_saves};
use crate::{avoidance, offers, ordered, recycled};

/// What a task found, and for each builder the steps of the lemmas that it was given.
pub(crate) type Done<T> = Result<(T, Option<[Derivation; 2]>), Limit>;

/// Runs a task with an engine for the game, which must have a winner or a draw.
pub(crate) fn with_engine<T: Send>(
    game: &Game,
    budget: &Budget,
    mut task: impl FnMut(&mut dyn Engine) -> Result<T, Limit> + Send,
) -> Result<Done<T>, TooLarge> {
    let run = move || {
        let build = match game.rules() {
            Rules::Scoring | Rules::StrongScoring => {
                unreachable!("a score has no winner to ask about")
            }
            _ if !game.is_classical() => ordered::engine,
            Rules::Misere | Rules::AvoiderEnforcer => avoidance::engine,
            Rules::PickerChooser | Rules::ChooserPicker | Rules::PickerPainter => offers::engine,
            Rules::Recycled => recycled::engine,
            Rules::ChatNoir | Rules::Angel => {
                let field = game.field().expect("the game is valid");
                let found =
                    with_saves(&mut posgame_chase::Solver::new(field, budget), budget, task);
                return Ok(found.map(|found| (found, None)));
            }
            Rules::MakerBreaker | Rules::MakerMaker | Rules::RandomTurn => {
                let mut found = None;
                let lemmas = race::lend(game, budget, &mut |race| {
                    found = Some(with_saves(&mut Racing(race), budget, &mut task))
                })?;
                let found = found.unwrap_or_else(|| Err(budget.limit()));
                return Ok(found.map(|found| (found, lemmas)));
            }
        };
        let found =
            build(game, budget)?.and_then(|mut engine| with_saves(&mut *engine, budget, task));
        Ok(found.map(|found| (found, None)))
    };
    on_large_stack(run).unwrap_or_else(|limit| Ok(Err(limit)))
}

/// The same for another crate, which asks about many positions of one game and keeps no proof.
pub fn with_oracle<T: Send>(
    game: &Game,
    budget: &Budget,
    task: impl FnMut(&mut dyn Engine) -> Result<T, Limit> + Send,
) -> Result<Result<T, Limit>, TooLarge> {
    Ok(with_engine(game, budget, task)?.map(|(found, _)| found))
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

impl Saved for Racing<'_> {
    fn save(&mut self) -> Vec<u32> {
        self.0.save()
    }

    fn restore(&mut self, words: &mut Reader) -> Option<()> {
        self.0.restore(words)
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
