//! Depth-first search over offers. Every answer says whether a set gets built.

use std::sync::Arc;

use posgame_kernel::depth_first::{Engine, Line, Moves, Remembering};
use posgame_kernel::team::{Member, Meter};
use posgame_kernel::{Answers, Budget, Limit, Technique};
use posgame_model::Rules;

use super::candidates::{Candidate, candidates, is_too_light};
use super::position::{Position, Split, picker_builds};
use crate::engine::table;
use crate::reduced::{KeyWriter, Weights, find_pairing};

const PAIRING_RETREATS: u32 = 4;

pub(super) struct Search<'a, const W: usize> {
    pub budget: &'a Budget<'a>,
    rules: Rules,
    vertex_count: usize,
    weights: Weights,
    keys: KeyWriter<W>,
    answers: Arc<Answers>,
    line: Line<'a>,
}

impl<'a, const W: usize> Member<'a> for Search<'a, W> {
    fn meter(&self) -> &Meter<'a> {
        &self.line.meter
    }

    fn helper(&self) -> Self {
        Self::on(self.line.sibling(), self.answers.clone(), self.rules, self.vertex_count)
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
    pub fn new(rules: Rules, vertex_count: usize, budget: &'a Budget<'a>) -> Self {
        let line = Line::new(Meter::new(budget, budget.settings.threads));
        Self::on(line, table(budget), rules, vertex_count)
    }

    fn on(line: Line<'a>, answers: Arc<Answers>, rules: Rules, vertex_count: usize) -> Self {
        let budget = line.meter.budget;
        Self {
            budget,
            rules,
            vertex_count,
            weights: Weights::new(2.0, vertex_count),
            keys: KeyWriter::new(budget),
            answers,
            line,
        }
    }

    pub fn potential(&self, position: &Position<W>) -> f64 {
        position.sets.iter().map(|family| self.weights.total(family)).sum()
    }

    pub fn solve(&mut self, mut position: Position<W>) -> Result<bool, Limit> {
        position.reduce(self.rules, self.budget);
        Ok(self.search(&position, false)?.expect("it does not wait"))
    }

    /// An offer that gets Picker what Picker wants, in a position where there is one.
    pub fn good_offer(&mut self, position: &Position<W>) -> Result<Split, Limit> {
        Ok(self.winning_offer(position)?.expect("Picker has a good offer"))
    }

    fn has(&self, technique: Technique) -> bool {
        self.budget.uses(technique)
    }

    fn at_sight(&self, position: &Position<W>) -> Option<bool> {
        if let Some(outcome) = position.outcome(self.rules) {
            return Some(outcome);
        }
        if self.has(Technique::Forced) && self.is_built_by_force(position) {
            return Some(true);
        }
        is_too_light(self.potential(position), position, self.rules, self.budget).then_some(false)
    }

    fn is_built_by_force(&self, position: &Position<W>) -> bool {
        let [red, blue] = position.sets.each_ref().map(|family| family.singles());
        if picker_builds(self.rules) {
            // Either answer completes a set.
            red.len() > 1 || blue.len() > 1 || red.meets(blue)
        } else {
            // Chooser gets a given vertex, on offer or as the last, though perhaps too late.
            !red.is_empty() && !position.has_clock(true)
        }
    }

    /// Solves a reduced position, unless it `may_wait` for another thread.
    fn search(&mut self, position: &Position<W>, may_wait: bool) -> Result<Option<bool>, Limit> {
        self.line.count_node()?;
        if let Some(answer) = self.at_sight(position) {
            return Ok(Some(answer));
        }
        let key = self.keys.key(&position.sets, position.vertices, position.state());
        self.recall(&key, may_wait, |search| search.expand(position))
    }

    fn expand(&mut self, position: &Position<W>) -> Result<bool, Limit> {
        if !picker_builds(self.rules) {
            if let Some([part, rest]) = self.split_in_parts(position) {
                return Ok(self.solve(part)? || self.solve(rest)?);
            }
            // Picker offers the pairs, and so gets a vertex in every set.
            let is_paired = self.has(Technique::Pairing)
                && !position.has_clock(false)
                && find_pairing(position.sets[0].sets(), PAIRING_RETREATS).is_some();
            if is_paired {
                return Ok(false);
            }
        }
        Ok(self.winning_offer(position)?.is_some() == picker_builds(self.rules))
    }

    /// In Chooser-Picker, Picker can play out parts that share no vertex one after the other,
    /// and gains nothing by an offer across two. So Chooser must win in one part alone.
    fn split_in_parts(&self, position: &Position<W>) -> Option<[Position<W>; 2]> {
        if !self.has(Technique::Components) || position.clock.is_some() {
            return None;
        }
        let first = position.sets[0].first_component();
        let mut parts = [first, position.sets[0].support() - first];
        parts.sort_by_key(|part| part.len());
        (!parts[0].is_empty()).then(|| {
            parts.map(|vertices| {
                let mut part = Position { vertices, dead: 0, ..position.clone() };
                part.sets[0].retain(|set| set.meets(vertices));
                part
            })
        })
    }

    fn winning_offer(&mut self, position: &Position<W>) -> Result<Option<Split>, Limit> {
        let offers =
            candidates(position, self.rules, &self.weights, self.vertex_count, self.budget);
        let (mut offers, wanted) = (Moves::new(offers), picker_builds(self.rules));
        while let Some((offer, may_wait)) = offers.next() {
            let Candidate { split: [red, blue], has_second_answer, .. } = offer;
            let mut answer_after =
                |split| self.search(&position.after(split, self.rules, self.budget), may_wait);
            let mut answer = answer_after([red, blue])?;
            if answer == Some(wanted) && has_second_answer {
                answer = answer_after([blue, red])?;
            }
            match answer {
                None => offers.put_off(offer),
                Some(answer) if answer == wanted => return Ok(Some([red, blue])),
                Some(_) => {}
            }
        }
        Ok(None)
    }
}
