//! The moves of every convention, what they do, and how play ends.

use super::Player::{Lead, Other};
use super::{Aim, BOTH, Game, Player, Position, Question, Rules, Vertex};
use crate::{Budget, Result};

/// One step of play. A turn may have several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Move {
    /// Takes a vertex; keeps it from an offer, or makes it red; blocks it, or jumps to it.
    Take(Vertex),
    Offer([Vertex; 2]),
    /// Lifts a token from the first and puts it on the second, which may be the same.
    Shift([Vertex; 2]),
    /// Ends a monotone turn; makes a lone last vertex blue; or jumps off the field.
    Done,
}

/// How a player stands with their sets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prospect {
    Blocked,
    Open,
    Built,
}

impl Game {
    /// Every legal move where play has not ended, in increasing order.
    pub fn moves(&self, at: &Position, budget: &Budget) -> Result<Vec<Move>> {
        let free = Vec::from_iter(at.owned_by(None));
        let mut moves = Vec::new();
        if self.rules.picker() == Some(at.mover) {
            budget.briefly(|| budget.reserve(free.len(), free.len() * size_of::<Move>()))?;
            for (index, &low) in free.iter().enumerate() {
                moves.extend(free[index + 1..].iter().map(|&high| Move::Offer([low, high])));
            }
        } else if must_shift(at) {
            for from in at.owned_by(Some(at.mover)) {
                budget.briefly(|| budget.reserve(moves.len(), 2 * size_of::<Move>()))?;
                let places = (0..at.owners.len()).filter(|&to| to == from || at.is_free(to));
                moves.extend(places.map(|to| Move::Shift([from, to])));
            }
        } else {
            let all = free.into_iter().map(Move::Take).chain([Move::Done]);
            moves.extend(all.filter(|&step| self.is_legal(at, step, false)));
        }
        budget.spend(moves.len()).map(|()| moves)
    }

    fn is_legal(&self, at: &Position, step: Move, must_shift: bool) -> bool {
        if let (Some(field), Other) = (&self.field, at.mover) {
            let mut landings = at.owned_by(Some(Other)).flat_map(|cell| field.landings(cell));
            let is_free = |to| at.is_free(to).then_some(Move::Take(to));
            return landings.any(|to| to.map_or(Some(Move::Done), is_free) == Some(step));
        }
        let must_offer = self.rules.picker() == Some(at.mover);
        match step {
            Move::Offer([u, v]) => must_offer && u != v && at.is_free(u) && at.is_free(v),
            Move::Shift([from, to]) => {
                let is_own = at.owners.get(from) == Some(&Some(at.mover));
                must_shift && is_own && (to == from || at.is_free(to))
            }
            _ if must_offer || must_shift => false,
            Move::Take(vertex) => {
                at.is_free(vertex)
                    && self.is_supported(at, vertex)
                    && at.offer.is_none_or(|offer| offer.contains(&vertex))
                    && at.turns.first_moves.as_ref().is_none_or(|allowed| allowed.contains(&vertex))
            }
            Move::Done if self.rules == Rules::PickerPainter => at.offer.is_none(),
            Move::Done => at.turns.monotone && at.next_turn(at.mover) == 0,
        }
    }

    /// The position after a move where play has not ended, and what is left of the aim there.
    pub fn after(&self, at: &Position, aim: Aim, step: Move) -> Result<(Position, Aim)> {
        require!(
            self.is_legal(at, step, must_shift(at)),
            "it is not legal to {} here",
            match step {
                Move::Take(vertex) => format!("take vertex {vertex}"),
                Move::Offer([one, other]) => format!("offer {one} and {other}"),
                Move::Shift([from, to]) => format!("shift {from} to {to}"),
                Move::Done => "end the turn".into(),
            }
        );
        let (mut next, is_painted) = (at.clone(), self.rules == Rules::PickerPainter);
        let is_jump = self.field.is_some() && at.mover == Other;
        if is_jump {
            at.owned_by(Some(Other)).for_each(|cell| next.owners[cell] = None);
        }
        match step {
            Move::Take(vertex) => {
                let owner = if is_painted { Lead } else { at.mover };
                next.offer.take().into_iter().flatten().for_each(|v| next.owners[v] = Some(!owner));
                (next.owners[vertex], next.turns.first_moves) = (Some(owner), None);
            }
            Move::Offer([u, v]) => next.offer = Some([u.min(v), u.max(v)]),
            Move::Shift([from, to]) => next.owners.swap(from, to),
            Move::Done if is_painted => {
                at.owned_by(None).for_each(|v| next.owners[v] = Some(Other))
            }
            Move::Done => {}
        }
        let due = at.next_turn(at.mover).saturating_sub(1);
        let goes_on = !is_jump && step != Move::Done && (due > 0 || at.turns.monotone);
        next.turns.opening.splice(..at.turns.opening.len().min(1), goes_on.then_some(due));
        next.mover = self.mover(&next, if goes_on { at.mover } else { !at.mover });

        let Aim::Answer(Question { seeker, within }, answer) = aim else { return Ok((next, aim)) };
        // An offer or its answer is a whole turn, also when the same player gets a lone last vertex.
        let is_over = next.mover != at.mover || self.rules.picker().is_some();
        let spent = usize::from(at.mover == seeker && is_over);
        let within = within.map(|turns| turns.saturating_sub(spent));
        Ok((next, Aim::Answer(Question { seeker, within }, answer)))
    }

    /// Who moves, if by the turns alone it would be `due`. A keeper with nothing to block passes.
    pub fn mover(&self, at: &Position, due: Player) -> Player {
        match self.rules.picker() {
            Some(picker) if at.offer.is_some() || at.owned_by(None).count() == 1 => !picker,
            Some(picker) => picker,
            None if self.field.is_some() && !at.owners.contains(&None) => Other,
            None => due,
        }
    }

    /// Whether some set of `owner`'s that is not void has only vertices that pass the test.
    pub fn has_set(
        &self,
        at: &Position,
        owner: Player,
        test: &dyn Fn(Vertex) -> bool,
        budget: &Budget,
    ) -> Result<bool> {
        // Painter's two colours have the same sets.
        let side = if self.rules == Rules::PickerPainter { Lead } else { owner };
        match &self.goal {
            Some(goal) => goal.is_met(side, self.names.len(), test, budget),
            None => Ok((self.sets[owner].iter().enumerate()).any(|(number, set)| {
                set.iter().all(|&vertex| test(vertex)) && !self.is_void(at, number, owner)
            })),
        }
    }

    /// The answer to a question, if the position gives it without further play.
    pub fn answer(
        &self,
        at: &Position,
        question: Question,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let mut prospects = [Prospect::Blocked; 2];
        for owner in BOTH.into_iter().filter(|&owner| self.rules.counts_sets_of(owner)) {
            // A token can be lifted, so it blocks nothing for good.
            let is_open = |v: Vertex| at.owners[v] != Some(!owner) || self.rules == Rules::Recycled;
            if self.has_set(at, owner, &|v| at.owners[v] == Some(owner), budget)? {
                prospects[owner as usize] = Prospect::Built;
            } else if self.has_set(at, owner, &is_open, budget)? {
                prospects[owner as usize] = Prospect::Open;
            }
        }
        Ok(self.answer_by(prospects, at, question))
    }

    /// The same, for a caller who knows the prospects.
    pub fn answer_by(
        &self,
        prospects: [Prospect; 2],
        at: &Position,
        question: Question,
    ) -> Option<bool> {
        let winner = if let Some(field) = &self.field {
            let runner = at.owned_by(Some(Other)).find(|&cell| !field.is_border(cell));
            let is_shut_in =
                |cell| field.landings(cell).all(|to| to.is_some_and(|to| !at.is_free(to)));
            match runner {
                None => Some(Some(Other)),
                Some(cell) => (at.mover == Other && is_shut_in(cell)).then_some(Some(Lead)),
            }
        } else if let Some(owner) =
            BOTH.into_iter().find(|&owner| prospects[owner] == Prospect::Built)
        {
            Some(self.rules.winner_by_set(owner))
        } else {
            let is_over = prospects == [Prospect::Blocked; 2] || !at.owners.contains(&None);
            is_over.then(|| self.rules.winner_by_default())
        };
        let is_late = question.within == Some(0) && at.mover == question.seeker;
        winner.map(|winner| winner == Some(question.seeker)).or(is_late.then_some(false))
    }
}

fn must_shift(at: &Position) -> bool {
    at.turns.tokens.is_some_and(|tokens| at.owned_by(Some(at.mover)).count() >= tokens)
}
