//! Picker-Chooser, Chooser-Picker and Picker-Painter: the games in which Picker offers two vertices.
//!
//! In all three, Picker's opponent makes one vertex of an offer red and the other blue, and every
//! question comes down to whether a set gets built. Red is the builder's colour; only in
//! Picker-Painter do blue sets count too.

mod candidates;
mod lines;
mod position;
mod reason;
mod search;
#[cfg(test)]
mod tests;

use posgame_kernel::team::Team;
use posgame_kernel::words::Reader;
use posgame_kernel::{Budget, Limit, Saved, depth_first};
use posgame_model::{Game, Move, Player, Question, Vertex};
use posgame_proof::{Pointer, Sight};

use crate::engine::{Built, Engine, by_moves};
use crate::reduced::{NARROW, Numbering, WIDE};
use position::{Position, Split};
use search::Search;

/// The engine for the three offer games.
pub(crate) fn engine<'a>(game: &Game, budget: &'a Budget<'a>) -> Built<'a> {
    let numbering = Numbering::of_open_sets(game, budget)?;
    let (rules, count) = (game.rules(), numbering.len());
    Ok(Ok(if numbering.is_narrow() {
        Box::new(Offers { numbering, team: Team::new(Search::<NARROW>::new(rules, count, budget)) })
    } else {
        Box::new(Offers { numbering, team: Team::new(Search::<WIDE>::new(rules, count, budget)) })
    }))
}

struct Offers<'a, const W: usize> {
    numbering: Numbering,
    team: Team<Search<'a, W>>,
}

fn is_pickers_move(game: &Game) -> bool {
    game.rules().picker() == Some(game.to_move())
}

impl<const W: usize> Offers<'_, W> {
    /// A position with Picker to move.
    fn read(&self, game: &Game, question: Question) -> Result<Position<W>, Limit> {
        Ok(Position::new(self.numbering.read(game, self.team.leader.budget)?, question))
    }

    fn is_built(&mut self, position: &Position<W>) -> Result<bool, Limit> {
        depth_first::solve(&mut self.team, |search| search.solve(position.clone()))
    }

    /// The game's vertices for an offer in a position with these `free` ones.
    fn offer(
        &self,
        split: Split,
        position: &Position<W>,
        free: impl Iterator<Item = Vertex>,
    ) -> [Vertex; 2] {
        let mut dead = self.numbering.free_outside(free, position.vertices);
        let mut offer = split.map(|side| match side {
            Some(number) => self.numbering.vertex(number),
            None => dead.next().expect("the dead vertices were counted"),
        });
        offer.sort_unstable();
        offer
    }

    /// An offer that gets Picker what Picker wants, in a position where there is one.
    fn good_offer(
        &mut self,
        mut position: Position<W>,
        mut free: impl Iterator<Item = Vertex>,
    ) -> Result<Move, Limit> {
        if position.clock.is_some_and(|clock| clock.turns == 0) {
            // The seeker has no turn left in which to answer, so any offer will do.
            return Ok(Move::Offer([(); 2].map(|()| free.next().expect("two vertices are free"))));
        }
        position.count_dead_vertices(self.team.leader.budget);
        let split = depth_first::solve(&mut self.team, |search| search.good_offer(&position))?;
        Ok(Move::Offer(self.offer(split, &position, free)))
    }

    /// With Picker's opponent to move, a reply that gets that player what they want.
    fn good_reply(&mut self, game: &Game, question: Question) -> Result<Option<Move>, Limit> {
        let wanted = game.to_move() == question.seeker;
        let mut open = Vec::new();
        for reply in game.legal_moves() {
            let mut next = game.clone();
            let question = question.after(&mut next, reply).expect("the move is legal");
            let potential = self.team.leader.potential(&self.read(&next, question)?);
            open.push((potential, reply, next, question));
        }
        // The reply that looks better comes first, as it does in the search.
        open.sort_by(|one, other| one.0.total_cmp(&other.0));
        if game.to_move() == Player::Lead {
            open.reverse();
        }
        for (_, reply, next, question) in open {
            let answer = match question.answer_at(&next) {
                Some(answer) => answer,
                None => self.answer(&next, question)?,
            };
            if answer == wanted {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }
}

impl<const W: usize> Saved for Offers<'_, W> {
    fn save(&mut self) -> Vec<u32> {
        self.team.save()
    }

    fn restore(&mut self, words: &mut Reader) -> Option<()> {
        self.team.restore(words)
    }
}

impl<const W: usize> Engine for Offers<'_, W> {
    fn answer(&mut self, game: &Game, question: Question) -> Result<bool, Limit> {
        if is_pickers_move(game) {
            Ok(self.is_built(&self.read(game, question)?)? == (question.seeker == Player::Lead))
        } else {
            Ok(self.good_reply(game, question)?.is_some() == (game.to_move() == question.seeker))
        }
    }

    fn good_move(&mut self, game: &Game, question: Question) -> Result<Move, Limit> {
        if !is_pickers_move(game) {
            return Ok(self.good_reply(game, question)?.expect("the mover has a good reply"));
        }
        self.good_offer(self.read(game, question)?, game.owned_by(None))
    }

    fn pointer(&mut self, sight: &Sight) -> Result<Pointer, Limit> {
        match sight.offer() {
            Some(offer) if sight.is_provers_move() => self.reply(sight, offer).map(Pointer::Move),
            None if self.team.leader.rules.picker() == Some(sight.to_move()) => {
                self.pickers_line(sight)
            }
            _ => by_moves(self, sight),
        }
    }
}
