//! Recycled games: Maker-Breaker with a few tokens each, which move once all are down.

mod board;
mod graph;
mod group;
#[cfg(test)]
mod tests;

use posgame_kernel::words::Reader;
use posgame_kernel::{Budget, Limit, Saved};
use posgame_model::{Game, Move, Player, Question, Vertex};

use crate::engine::{Built, Engine};
use crate::reduced::{NARROW, Numbering, WIDE};
use board::{Board, Place, Position, Shift};
use graph::Graph;

/// A bound of more than this many turns beyond the tokens is first tried as no bound. That search
/// meets each arrangement of the tokens once, and not once for each number of turns left.
const LONG_BOUND: u32 = 2;

/// The engine for recycled games.
pub(crate) fn engine<'a>(game: &Game, budget: &'a Budget<'a>) -> Built<'a> {
    let numbering = Numbering::of(game, feasible_sets(game), game.board().vertices(), budget)?;
    Ok(if numbering.is_narrow() {
        Recycled::<NARROW>::new(game, numbering, budget).map(|engine| Box::new(engine) as _)
    } else {
        Recycled::<WIDE>::new(game, numbering, budget).map(|engine| Box::new(engine) as _)
    })
}

fn tokens(game: &Game) -> u32 {
    game.turns().tokens.expect("a recycled game has tokens")
}

/// The sets that Maker has enough tokens for.
fn feasible_sets(game: &Game) -> impl Iterator<Item = &[Vertex]> {
    game.board().sets().filter(|set| set.len() <= tokens(game) as usize)
}

/// How many turns Breaker starts before the board is full, if it ever is. No move changes that.
fn breakers_turns_to_fill(game: &Game) -> Option<u32> {
    let mut in_hand = Player::BOTH.map(|p| tokens(game) - game.owned_by(Some(p)).count() as u32);
    let (mut free, mut mover, mut turns) = (game.owned_by(None).count(), game.to_move(), 0);
    while free > 0 {
        if in_hand == [0, 0] {
            return None;
        }
        if in_hand[mover as usize] > 0 {
            in_hand[mover as usize] -= 1;
            free -= 1;
        }
        turns += u32::from(mover == Player::BREAKER);
        mover = mover.opponent();
    }
    Some(turns)
}

/// Within a bound, Breaker can only win by a full board. Whether that comes too late.
fn is_breaker_too_slow(game: &Game, question: Question) -> bool {
    let is_too_short = |bound| breakers_turns_to_fill(game).is_none_or(|turns| turns > bound);
    question.seeker == Player::BREAKER && question.within.is_some_and(is_too_short)
}

struct Recycled<'a, const W: usize> {
    numbering: Numbering,
    graph: Graph<'a, W>,
}

impl<'a, const W: usize> Recycled<'a, W> {
    fn new(game: &Game, numbering: Numbering, budget: &'a Budget<'a>) -> Result<Self, Limit> {
        let sets = feasible_sets(game).map(|set| numbering.bits(set.iter().copied())).collect();
        let counts = [numbering.len(), game.board().vertex_count()].map(|count| count as u32);
        let board = Board::new(sets, counts, tokens(game), budget)?;
        Ok(Self { graph: Graph::new(board, budget), numbering })
    }

    /// The position whose solution answers the question: with Maker's bound only if that matters.
    fn read(&mut self, game: &Game, question: Question) -> Result<Position<W>, Limit> {
        let live = Player::BOTH.map(|player| self.numbering.bits(game.owned_by(Some(player))));
        let parked = Player::BOTH
            .map(|player| game.owned_by(Some(player)).count() as u32 - live[player as usize].len());
        let unbounded = Position { live, parked, mover: game.to_move(), turns: None };
        let Some(bound) = question.within.filter(|_| question.seeker == Player::MAKER) else {
            return Ok(unbounded);
        };
        let is_long = bound > tokens(game).saturating_add(LONG_BOUND);
        if is_long && self.graph.solve(unbounded)?.is_none_or(|turns| turns <= bound) {
            return Ok(unbounded);
        }
        Ok(Position { turns: Some(bound), ..unbounded })
    }

    /// The game's vertex for a place; if that is a dead one, the first with this owner.
    fn vertex(&self, game: &Game, place: Place, owner: Option<Player>) -> Vertex {
        match place {
            Place::Live(number) => self.numbering.vertex(number),
            Place::Dead => (game.owned_by(owner).find(|&v| self.numbering.number(v).is_none()))
                .expect("the dead vertices were counted"),
        }
    }
}

impl<const W: usize> Saved for Recycled<'_, W> {
    fn save(&mut self) -> Vec<u32> {
        self.graph.save()
    }

    fn restore(&mut self, words: &mut Reader) -> Option<()> {
        self.graph.restore(words)
    }
}

impl<const W: usize> Engine for Recycled<'_, W> {
    fn answer(&mut self, game: &Game, question: Question) -> Result<bool, Limit> {
        if is_breaker_too_slow(game, question) {
            return Ok(false);
        }
        let position = self.read(game, question)?;
        Ok(self.graph.solve(position)?.is_some() == (question.seeker == Player::MAKER))
    }

    fn good_move(&mut self, game: &Game, question: Question) -> Result<Move, Limit> {
        let mover = game.to_move();
        let stay = game.owned_by(Some(mover)).next().map(|from| Move::Shift { from, to: from });
        if is_breaker_too_slow(game, question) {
            let is_all_down = game.owned_by(Some(mover)).count() == tokens(game) as usize;
            let take = game.owned_by(None).next().map(Move::Take);
            return Ok(if is_all_down { stay } else { take }.expect("play has not ended"));
        }
        let position = self.read(game, question)?;
        Ok(match self.graph.good_shift(position)? {
            Shift::Stay => stay.expect("all tokens are down"),
            Shift::Put(to) => Move::Take(self.vertex(game, to, None)),
            Shift::Carry(from, to) => Move::Shift {
                from: self.vertex(game, from, Some(mover)),
                to: self.vertex(game, to, None),
            },
        })
    }
}
