//! Questions about positions of one chase, each put to the smallest window that answers it.

use posgame_kernel::checkpoint::kinds;
use posgame_kernel::words::Reader;
use posgame_kernel::{Budget, Limit, Saved, Technique};
use posgame_model::{Field, Game, Move, Player, Question};
use posgame_proof::ChaseProof;
use rustc_hash::FxHashMap;

use crate::arena::Window;
use crate::window::{Found, WindowSearch, window_search};

/// No smaller window is worth a search of its own.
const LEAST_RADIUS: u32 = 4;
/// A bound of at most so many turns keeps a search small on any field.
const SHORT_CATCH: u32 = 4;
/// How many windows keep what they have proved, besides the whole field.
const MOST_WINDOWS: usize = 7;

/// A solver for the positions on one field. What it proves lasts from one call to the next.
///
/// Each call is about a position that [`Question::answer_at`] does not decide.
pub struct Solver<'a> {
    field: Field,
    budget: &'a Budget<'a>,
    /// The last used comes last.
    searches: Vec<(Window, Box<dyn WindowSearch + 'a>)>,
    /// For the mark of a position, how many of its windows the runner has won. Those may have been dropped,
    /// and must not be searched again after each save. A window that is skipped changes no answer.
    too_small: FxHashMap<u32, u32>,
}

impl<'a> Solver<'a> {
    /// A solver that knows nothing yet.
    pub fn new(field: &Field, budget: &'a Budget<'a>) -> Self {
        Self { field: field.clone(), budget, searches: Vec::new(), too_small: FxHashMap::default() }
    }

    /// Whether the seeker can force a win.
    pub fn answer(&mut self, game: &Game, question: Question) -> Result<bool, Limit> {
        Ok(self.find(game, question)?.winner == question.seeker)
    }

    /// A move that keeps the answer, which must be the one that the player to move wants.
    pub fn good_move(&mut self, game: &Game, question: Question) -> Result<Move, Limit> {
        let step = self.find(game, question)?.step;
        let step = step.filter(|step| game.legal_moves().contains(step));
        Ok(step.or_else(|| crate::guess(game)).expect("play has not ended"))
    }

    /// The proof of the answer, in any position. The settings must ask for proofs.
    pub fn prove(&mut self, game: &Game, question: Question) -> Result<ChaseProof, Limit> {
        if question.answer_at(game).is_some() {
            return Ok(ChaseProof::Ended);
        }
        let found = self.find(game, question)?;
        let (_, search) = self.searches.last_mut().expect("it has just been used");
        match found.winner {
            Player::RUNNER => Ok(search.runner_proof(found.proof)),
            Player::KEEPER => search.keeper_proof(game, question),
        }
    }

    /// Leaves the search that found it last in the list.
    fn find(&mut self, game: &Game, question: Question) -> Result<Found, Limit> {
        let whole = Window::whole(&self.field);
        let unbounded = Question { within: None, ..question };
        if question.within.is_none() {
            let (windows, mark) = (self.windows(game), mark(game));
            let known = self.too_small.get(&mark).copied().unwrap_or(0);
            for (count, window) in (1..).zip(windows).skip(known as usize) {
                let found = self.search(window).find(game, question)?;
                if found.winner == Player::KEEPER {
                    return Ok(found);
                }
                self.too_small.insert(mark, count);
            }
        } else if question.seeker == Player::KEEPER && question.within > Some(SHORT_CATCH) {
            // A runner who gets out is never caught, and that search is much the quicker.
            let found = self.find(game, unbounded)?;
            if found.winner == Player::RUNNER {
                return Ok(found);
            }
        }
        self.search(whole).find(game, question)
    }

    /// Parts of the field, in growing order. The keeper who holds the rim of one has won.
    fn windows(&self, game: &Game) -> Vec<Window> {
        let Some(cell) = game.runner().filter(|_| self.budget.uses(Technique::Windows)) else {
            return Vec::new();
        };
        let whole = Window::whole(&self.field);
        let growing = (LEAST_RADIUS..).map(|radius| Window::around(&self.field, cell, radius));
        // On the usual boards, failing in a window costs more than winning in one saves.
        let is_large = whole.area() > 13 * 13;
        growing.take_while(|&window| is_large && window != whole).collect()
    }

    fn search(&mut self, window: Window) -> &mut (dyn WindowSearch + 'a) {
        let whole = Window::whole(&self.field);
        let known = self.searches.iter().position(|(known, _)| *known == window);
        let entry = match known {
            Some(at) => self.searches.remove(at),
            None => (window, self.new_search(window, window == whole)),
        };
        let parts = || (0..self.searches.len()).filter(|&at| self.searches[at].0 != whole);
        if let Some(oldest) = parts().next().filter(|_| parts().count() >= MOST_WINDOWS) {
            self.searches.remove(oldest);
        }
        self.searches.push(entry);
        &mut *self.searches.last_mut().expect("it has just been added").1
    }

    fn new_search(&self, window: Window, is_whole: bool) -> Box<dyn WindowSearch + 'a> {
        let (field, budget) = (&self.field, self.budget);
        let bytes = budget.settings.memory / if is_whole { 2 } else { 2 * MOST_WINDOWS };
        window_search(field, window, budget, bytes)
    }
}

/// A hash that is the same in every version, since it is saved.
fn mark(game: &Game) -> u32 {
    let turn = [game.to_move() as u32, game.turns().due(game.to_move())];
    let words = game.owned_by(None).chain(game.runner()).chain(turn);
    words.fold(0, |mark: u32, word| (mark.rotate_left(5) ^ word).wrapping_mul(0x9e37_79b9))
}

impl Saved for Solver<'_> {
    fn save(&mut self) -> Vec<u32> {
        let mut out = vec![kinds::CHASE, self.too_small.len() as u32];
        out.extend(self.too_small.iter().flat_map(|(&mark, &count)| [mark, count]));
        for (window, search) in &mut self.searches {
            out.extend(window.words());
            search.save(&mut out);
        }
        out
    }

    fn restore(&mut self, words: &mut Reader) -> Option<()> {
        words.expect(&[kinds::CHASE])?;
        self.too_small.extend(words.items(|words| words.word().zip(words.word()))?);
        while !words.0.is_empty() {
            let window = Window::of_words(&self.field, words.array()?)?;
            self.search(window).restore(words)?;
        }
        Some(())
    }
}
