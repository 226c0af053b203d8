//! Picker-Chooser, Chooser-Picker and Picker-Painter: the games in which Picker offers two vertices.
//!
//! In all three, Picker's opponent makes one vertex of an offer red and the other blue, and every
//! question comes down to whether a set gets built. Red is the builder's colour; only in
//! Picker-Painter do blue sets count too.

mod candidates;
mod position;
mod search;
#[cfg(test)]
mod tests;

use posgame_kernel::team::Team;
use posgame_kernel::words::Reader;
use posgame_kernel::{Budget, Limit, Saved, depth_first};
use posgame_model::{Game, Move, Player, Question, Vertex};

use crate::engine::{Built, Engine};
use crate::reduced::{NARROW, Numbering, WIDE};
use position::{Clock, Position};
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
        let [red, blue] = Player::BOTH
            .map(|owner| self.numbering.open_sets(game, owner, self.team.leader.budget));
        let vertices = self.numbering.bits(game.owned_by(None));
        let is_builders = question.seeker == Player::Lead;
        Ok(Position {
            sets: [red?, blue?],
            vertices,
            dead: game.owned_by(None).count() as u32 - vertices.len(),
            clock: question.within.map(|turns| Clock { is_builders, turns }),
        })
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
            let position = self.read(game, question)?;
            let is_built =
                depth_first::solve(&mut self.team, |search| search.solve(position.clone()))?;
            Ok(is_built == (question.seeker == Player::Lead))
        } else {
            Ok(self.good_reply(game, question)?.is_some() == (game.to_move() == question.seeker))
        }
    }

    fn good_move(&mut self, game: &Game, question: Question) -> Result<Move, Limit> {
        if !is_pickers_move(game) {
            return Ok(self.good_reply(game, question)?.expect("the mover has a good reply"));
        }
        if question.within == Some(0) {
            // The seeker has no turn left in which to answer, so any offer will do.
            let mut free = game.owned_by(None);
            return Ok(Move::Offer([(); 2].map(|()| free.next().expect("two vertices are free"))));
        }
        let mut position = self.read(game, question)?;
        position.count_dead_vertices(self.team.leader.budget);
        let mut dead = self.numbering.free_outside(game, position.vertices);
        let split = depth_first::solve(&mut self.team, |search| search.good_offer(&position))?;
        let mut offer: [Vertex; 2] = split.map(|side| match side {
            Some(number) => self.numbering.vertex(number),
            None => dead.next().expect("the dead vertices were counted"),
        });
        offer.sort_unstable();
        Ok(Move::Offer(offer))
    }
}
