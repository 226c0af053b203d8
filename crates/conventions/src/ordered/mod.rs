//! Boards with an order, such as Connect Four, under the four rule sets that are played in turns; and
//! races whose sets have flanks, such as Gomoku with exactly five.
//!
//! A stone here also uncovers others or makes sets void, so it can hurt its owner: no move dominates another, no vertex is
//! dead, and there is no potential. What holds is in `search.rs` and `replies.rs`.

mod board;
#[cfg(test)]
mod flank_tests;
mod replies;
mod search;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use posgame_kernel::team::Team;
use posgame_kernel::words::Reader;
use posgame_kernel::{Budget, Limit, Saved, depth_first};
use posgame_model::{Game, Move, Question};
use posgame_proof::{Pointer, Sight};

use self::board::Board;
use self::search::Search;
use crate::engine::{Built, Engine, by_moves};
use crate::reduced::{NARROW, Numbering, WIDE};

pub(crate) fn engine<'a>(game: &Game, budget: &'a Budget<'a>) -> Built<'a> {
    let numbering = Numbering::of_open_sets(game, budget)?;
    Ok(Ok(if numbering.is_narrow() {
        Box::new(Ordered::<NARROW>::new(game, numbering, budget))
    } else {
        Box::new(Ordered::<WIDE>::new(game, numbering, budget))
    }))
}

struct Ordered<'a, const W: usize> {
    board: Arc<Board<W>>,
    team: Team<Search<'a, W>>,
}

impl<'a, const W: usize> Ordered<'a, W> {
    fn new(game: &Game, numbering: Numbering, budget: &'a Budget<'a>) -> Self {
        let board = Arc::new(Board::new(game, numbering, budget));
        Self { team: Team::new(Search::new(board.clone(), budget)), board }
    }
}

impl<const W: usize> Saved for Ordered<'_, W> {
    fn save(&mut self) -> Vec<u32> {
        self.team.save()
    }

    fn restore(&mut self, words: &mut Reader) -> Option<()> {
        self.team.restore(words)
    }
}

impl<const W: usize> Engine for Ordered<'_, W> {
    fn answer(&mut self, game: &Game, question: Question) -> Result<bool, Limit> {
        depth_first::solve(&mut self.team, |search| search.answer(game, question))
    }

    fn good_move(&mut self, game: &Game, question: Question) -> Result<Move, Limit> {
        let found = depth_first::solve(&mut self.team, |search| search.good_move(game, question))?;
        Ok(found.map_or(Move::Done, |number| Move::Take(self.board.numbering.vertex(number))))
    }

    fn pointer(&mut self, sight: &Sight) -> Result<Pointer, Limit> {
        let replies = (!sight.is_provers_move())
            .then(|| self.team.leader.replies(&sight.game(), sight.question()));
        let Some(pairs) = replies.flatten() else { return by_moves(self, sight) };
        let in_game = |pair: [u32; 2]| pair.map(|number| self.board.numbering.vertex(number));
        Ok(Pointer::Replies(pairs.into_iter().map(in_game).collect()))
    }
}
