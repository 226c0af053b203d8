//! Depth-first search for a target. Every answer says whether the lead reaches it.

use std::sync::Arc;

use posgame_kernel::depth_first::{Engine, Line, Moves, Remembering};
use posgame_kernel::team::{Member, Meter};
use posgame_kernel::{Answers, Budget, Limit};
use posgame_model::Player;

use super::position::{Ground, Position};
use crate::engine::table;

pub(super) struct Search<'a, const W: usize> {
    ground: &'a Ground<W>,
    answers: Arc<Answers>,
    line: Line<'a>,
}

impl<'a, const W: usize> Member<'a> for Search<'a, W> {
    fn meter(&self) -> &Meter<'a> {
        &self.line.meter
    }

    fn helper(&self) -> Self {
        Self { ground: self.ground, answers: self.answers.clone(), line: self.line.sibling() }
    }
}

impl<'a, const W: usize> Engine<'a> for Search<'a, W> {
    fn line(&mut self) -> &mut Line<'a> {
        &mut self.line
    }
}

impl<'a, const W: usize> Remembering<'a> for Search<'a, W> {
    fn answers(&self) -> &Answers {
        &self.answers
    }
}

impl<'a, const W: usize> Search<'a, W> {
    pub fn new(ground: &'a Ground<W>, budget: &'a Budget<'a>) -> Self {
        Self {
            ground,
            answers: table(budget),
            line: Line::new(Meter::new(budget, budget.settings.threads)),
        }
    }

    pub fn reaches(&mut self, position: &Position<W>) -> Result<bool, Limit> {
        let position = position.clone().without_twins(self.ground);
        Ok(self.search(&position, false)?.expect("it does not wait"))
    }

    fn search(&mut self, position: &Position<W>, may_wait: bool) -> Result<Option<bool>, Limit> {
        self.line.count_node()?;
        if let Some(answer) = position.at_sight(self.ground) {
            return Ok(Some(answer));
        }
        self.recall(&position.key(self.ground), may_wait, |search| {
            Ok(search.good_move(position)?.is_some() == (position.clock.mover == Player::Lead))
        })
    }

    /// One that gets the mover the answer that they want.
    pub fn good_move(&mut self, position: &Position<W>) -> Result<Option<u32>, Limit> {
        let mut moves = Moves::new(position.moves(self.ground));
        while let Some((vertex, may_wait)) = moves.next() {
            match self.search(&position.after(vertex, self.ground), may_wait)? {
                None => moves.put_off(vertex),
                Some(answer) if answer == (position.clock.mover == Player::Lead) => {
                    return Ok(Some(vertex));
                }
                Some(_) => {}
            }
        }
        Ok(None)
    }
}
