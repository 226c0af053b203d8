//! Misère and Avoider-Enforcer: the games in which owning a set loses.
//!
//! Every question is put as a hunt: can the *hunter* force the *prey* to complete a set, without
//! completing one first? Under misère the hunter is the seeker. Enforcer is a hunter with no sets.

mod leaves;
mod lines;
mod monotone;
mod position;
mod reason;
mod search;
mod tempo;
#[cfg(test)]
mod tests;

use posgame_kernel::team::Team;
use posgame_kernel::words::Reader;
use posgame_kernel::{Budget, Limit, Saved, Technique, depth_first};
use posgame_model::{Game, Move, Player, Question, Rules, Turns, Vertex};
use posgame_proof::{Pointer, Sight};

use crate::engine::{Built, Engine};
use crate::reduced::{NARROW, Numbering, Residual, WIDE};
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
    rules: Rules,
    numbering: Numbering,
    team: Team<Search<'a, W>>,
}

impl<'a, const W: usize> Avoidance<'a, W> {
    fn new(game: &Game, numbering: Numbering, budget: &'a Budget<'a>) -> Self {
        let mirrors = leaves::mirrors(game, &numbering, budget);
        let team = Team::new(Search::new(numbering.len(), mirrors, budget));
        Self { rules: game.rules(), numbering, team }
    }

    fn hunter(&self, question: Question) -> Player {
        if self.rules == Rules::Misere { question.seeker } else { Player::Other }
    }

    /// A position after its dead vertices, and the sizes of its turns.
    fn reduced(&self, game: &Game, question: Question) -> Option<(Position<W>, Schedule)> {
        let (mut position, schedule) = self.read(game, question).ok()?;
        position.reduce(&schedule, self.team.leader.budget);
        Some((position, schedule))
    }

    fn read(&self, game: &Game, question: Question) -> Result<(Position<W>, Schedule), Limit> {
        let residual = self.numbering.read(game, self.team.leader.budget)?;
        Ok(self.hunt(residual, game.to_move(), game.turns(), question))
    }

    /// A position, and the sizes of its turns.
    fn hunt(
        &self,
        residual: Residual<W>,
        mover: Player,
        turns: &Turns,
        question: Question,
    ) -> (Position<W>, Schedule) {
        let (Residual { mut sets, vertices, dead }, hunter) = (residual, self.hunter(question));
        let (role, mut bias) =
            (|player| if player == hunter { Role::Hunter } else { Role::Prey }, turns.bias);
        if hunter == Player::Lead {
            sets.reverse();
            bias.reverse();
        }
        let clock = question.within.map(|turns| Clock { owner: role(question.seeker), turns });
        let position = Position {
            sets,
            vertices,
            dead,
            mover: role(mover),
            due: turns.due(mover),
            turn: 0,
            clock,
        };
        (position, Schedule { bias, opening: turns.opening.clone(), monotone: turns.monotone })
    }

    /// Runs a search of a position on all threads.
    fn search<T: Send>(
        &mut self,
        (position, schedule): &(Position<W>, Schedule),
        task: impl Fn(&mut Search<W>, &Position<W>) -> Result<T, Limit> + Sync,
    ) -> Result<T, Limit> {
        depth_first::solve(&mut self.team, |search| {
            search.set_schedule(schedule.clone(), position.mover);
            task(search, position)
        })
    }

    fn step(&self, step: Step) -> Move {
        match step {
            Step::Take(number) => Move::Take(self.numbering.vertex(number)),
            Step::Done => Move::Done,
        }
    }

    fn pairs(&self, (position, schedule): &(Position<W>, Schedule)) -> Option<Vec<[Vertex; 2]>> {
        self.numbering.pairs(leaves::pairing(position, schedule)?)
    }

    /// The swaps of the live vertices, under a mirror that saves the prey.
    fn swaps(&self, (position, schedule): &(Position<W>, Schedule)) -> Option<Vec<[Vertex; 2]>> {
        let mirrors = &self.team.leader.mirrors;
        let mirror =
            mirrors.iter().find(|mirror| leaves::is_mirrored(position, schedule, mirror))?;
        let swaps = position.vertices.iter().map(|vertex| [vertex, mirror[vertex as usize]]);
        let lower_first = swaps.filter(|[one, other]| one < other);
        Some(lower_first.map(|swap| swap.map(|end| self.numbering.vertex(end))).collect())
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
        let hunt = self.read(game, question)?;
        let is_caught = self.search(&hunt, |search, position| search.solve(position.clone()))?;
        Ok(is_caught == (self.hunter(question) == question.seeker))
    }

    fn good_move(&mut self, game: &Game, question: Question) -> Result<Move, Limit> {
        let mut hunt = self.read(game, question)?;
        hunt.0.drop_what_is_dead(&hunt.1, self.team.leader.budget);
        if let Some(dead) = self.numbering.free_outside(game.owned_by(None), hunt.0.vertices).next()
        {
            return Ok(Move::Take(dead));
        }
        let step = self.search(&hunt, |search, position| search.good_step(position))?;
        Ok(self.step(step))
    }

    fn pairing(&mut self, game: &Game, question: Question) -> Option<Vec<[Vertex; 2]>> {
        self.pairs(
            &self.reduced(game, question).filter(|_| self.team.leader.has(Technique::Pairing))?,
        )
    }

    fn mirror(&mut self, game: &Game, question: Question) -> Option<Vec<[Vertex; 2]>> {
        let hunt = self.reduced(game, question)?;
        let dead =
            Vec::from_iter(self.numbering.free_outside(game.owned_by(None), hunt.0.vertices));
        Some([&self.swaps(&hunt)?, dead.as_chunks().0].concat())
    }

    fn pointer(&mut self, sight: &Sight) -> Result<Pointer, Limit> {
        self.line(sight)
    }
}
