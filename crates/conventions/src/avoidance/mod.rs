//! Misère and Avoider-Enforcer: the games in which owning a set loses.
//!
//! Every question is put as a hunt: can the *hunter* force the *prey* to complete a set, without
//! completing one first? Under misère the hunter is the seeker. Enforcer is a hunter with no sets.

mod leaves;
mod monotone;
mod position;
mod search;
mod tempo;
#[cfg(test)]
mod tests;

use posgame_kernel::team::Team;
use posgame_kernel::words::Reader;
use posgame_kernel::{Bits, Budget, Limit, Saved, Technique, depth_first};
use posgame_model::{Game, Move, Player, Question, Rules, Vertex};

use crate::engine::{Built, Engine};
use crate::reduced::{NARROW, Numbering, WIDE};
use position::{Clock, Position, Role, Schedule, Step};
use search::Search;

/// The engine for misère and Avoider-Enforcer.
pub(crate) fn engine<'a>(game: &Game, budget: &'a Budget<'a>) -> Built<'a> {
    let numbering = Numbering::of_open_sets(game, budget)?;
    Ok(Ok(if numbering.is_narrow() {
        Box::new(Avoidance::<NARROW>::new(game, numbering, budget))
    } else {
        Box::new(Avoidance::<WIDE>::new(game, numbering, budget))
    }))
}

struct Avoidance<'a, const W: usize> {
    numbering: Numbering,
    team: Team<Search<'a, W>>,
}

fn hunter(game: &Game, question: Question) -> Player {
    if game.rules() == Rules::Misere { question.seeker } else { Player::Other }
}

impl<'a, const W: usize> Avoidance<'a, W> {
    fn new(game: &Game, numbering: Numbering, budget: &'a Budget<'a>) -> Self {
        let mirrors = leaves::mirrors(game, &numbering, budget);
        Self { team: Team::new(Search::new(numbering.len(), mirrors, budget)), numbering }
    }

    /// A position after its dead vertices, and the sizes of its turns, if a technique is in use.
    fn reduced(
        &self,
        game: &Game,
        question: Question,
        technique: Technique,
    ) -> Option<(Position<W>, Schedule)> {
        let budget = Some(self.team.leader.budget).filter(|budget| budget.uses(technique))?;
        let (mut position, schedule) = self.read(game, question).ok()?;
        position.reduce(&schedule, budget);
        Some((position, schedule))
    }

    /// A position, and the sizes of its turns.
    fn read(&self, game: &Game, question: Question) -> Result<(Position<W>, Schedule), Limit> {
        let (hunter, turns) = (hunter(game, question), game.turns());
        let players = [hunter.opponent(), hunter];
        let role = |player| if player == hunter { Role::Hunter } else { Role::Prey };
        let [prey_sets, hunter_sets] =
            players.map(|owner| self.numbering.open_sets(game, owner, self.team.leader.budget));
        let vertices = self.numbering.bits(game.owned_by(None));
        let position = Position {
            sets: [prey_sets?, hunter_sets?],
            vertices,
            dead: game.owned_by(None).count() as u32 - vertices.len(),
            mover: role(game.to_move()),
            due: turns.due(game.to_move()),
            turn: 0,
            clock: question.within.map(|turns| Clock { owner: role(question.seeker), turns }),
        };
        let schedule = Schedule {
            bias: players.map(|player| turns.bias[player as usize]),
            opening: turns.opening.clone(),
            monotone: turns.monotone,
        };
        Ok((position, schedule))
    }
}

impl<const W: usize> Saved for Avoidance<'_, W> {
    fn save(&mut self) -> Vec<u32> {
        self.team.save()
    }

    fn restore(&mut self, words: &mut Reader) -> Option<()> {
        self.team.restore(words)
    }
}

impl<const W: usize> Engine for Avoidance<'_, W> {
    fn answer(&mut self, game: &Game, question: Question) -> Result<bool, Limit> {
        let (position, schedule) = self.read(game, question)?;
        let is_caught = depth_first::solve(&mut self.team, |search| {
            search.set_schedule(schedule.clone(), position.mover);
            search.solve(position.clone())
        });
        Ok(is_caught? == (hunter(game, question) == question.seeker))
    }

    fn good_move(&mut self, game: &Game, question: Question) -> Result<Move, Limit> {
        let (mut position, schedule) = self.read(game, question)?;
        position.drop_what_is_dead(&schedule, self.team.leader.budget);
        if let Some(dead) = self.numbering.free_outside(game, position.vertices).next() {
            return Ok(Move::Take(dead));
        }
        let step = depth_first::solve(&mut self.team, |search| {
            search.set_schedule(schedule.clone(), position.mover);
            search.good_step(&position)
        });
        Ok(match step? {
            Step::Take(number) => Move::Take(self.numbering.vertex(number)),
            Step::Done => Move::Done,
        })
    }

    fn pairing(&mut self, game: &Game, question: Question) -> Option<Vec<[Vertex; 2]>> {
        let (position, schedule) = self.reduced(game, question, Technique::Pairing)?;
        let ends = |pair: Bits<W>| {
            Some([pair.first()?, pair.iter().last()?].map(|end| self.numbering.vertex(end)))
        };
        leaves::pairing(&position, &schedule)?.into_iter().map(ends).collect()
    }

    fn mirror(&mut self, game: &Game, question: Question) -> Option<Vec<[Vertex; 2]>> {
        let mirrors = Some(&self.team.leader.mirrors).filter(|mirrors| !mirrors.is_empty())?;
        let (position, schedule) = self.reduced(game, question, Technique::Symmetry)?;
        let mirror =
            mirrors.iter().find(|mirror| leaves::is_mirrored(&position, &schedule, mirror))?;
        let swaps = position.vertices.iter().map(|vertex| [vertex, mirror[vertex as usize]]);
        let live = swaps
            .filter(|[one, other]| one < other)
            .map(|swap| swap.map(|end| self.numbering.vertex(end)));
        let dead = Vec::from_iter(self.numbering.free_outside(game, position.vertices));
        Some(live.chain(dead.as_chunks().0.iter().copied()).collect())
    }
}
