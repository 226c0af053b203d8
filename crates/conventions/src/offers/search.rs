//! Depth-first search over offers. Every answer says whether a set gets built.

use std::sync::Arc;

use posgame_kernel::depth_first::{Engine, Line, Moves, Remembering};
use posgame_kernel::team::{Member, Meter};
use posgame_kernel::{Answer, Answers, Bits, Budget, Limit, Technique};
use posgame_model::Rules;

use super::candidates::{Candidate, candidates, is_too_light};
use super::position::{Position, Split, picker_builds};
use super::reason::Reason;
use crate::engine::table;
use crate::reduced::{Key, KeyWriter, Weights, find_pairing};

const PAIRING_RETREATS: u32 = 4;

pub(super) struct Search<'a, const W: usize> {
    pub budget: &'a Budget<'a>,
    pub rules: Rules,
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
        match self.by_offers(position)? {
            (Reason::Offer(split), true) => Ok(split),
            _ => unreachable!("Picker has a good offer"),
        }
    }

    /// What decides a reduced position in one part. It is searched only if the table does not say.
    pub fn reason(&mut self, position: &Position<W>) -> Result<Reason, Limit> {
        let key = self.key(position);
        let known = self.answers.get(key.bytes()).and_then(|answer| Reason::of(answer, &key));
        known.map_or_else(|| Ok(self.decide(position)?.0), Ok)
    }

    fn has(&self, technique: Technique) -> bool {
        self.budget.uses(technique)
    }

    pub fn at_sight(&self, position: &Position<W>) -> Option<bool> {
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
        let key = self.key(position);
        self.recall(key.bytes(), may_wait, |search| {
            if let Some([part, rest]) = search.split_in_parts(position) {
                return Ok(Answer::from(search.solve(part)? || search.solve(rest)?));
            }
            let (reason, picker_succeeds) = search.decide(position)?;
            Ok(reason.answer(picker_succeeds == picker_builds(search.rules), &key))
        })
    }

    fn key(&mut self, position: &Position<W>) -> Key {
        self.keys.key(&position.sets, position.vertices, position.state())
    }

    /// Also says whether Picker succeeds.
    fn decide(&mut self, position: &Position<W>) -> Result<(Reason, bool), Limit> {
        if self.pairing(position).is_some() {
            Ok((Reason::Paired, true))
        } else {
            self.by_offers(position)
        }
    }

    /// In Chooser-Picker, Picker offers the pairs, and so gets a vertex in every set.
    pub fn pairing(&self, position: &Position<W>) -> Option<Vec<Bits<W>>> {
        let may_pair = !picker_builds(self.rules)
            && self.has(Technique::Pairing)
            && !position.has_clock(false);
        may_pair.then(|| find_pairing(position.sets[0].sets(), PAIRING_RETREATS))?
    }

    /// In Chooser-Picker, Picker can play out parts that share no vertex one after the other,
    /// and gains nothing by an offer across two. So Chooser must win in one part alone.
    pub fn split_in_parts(&self, position: &Position<W>) -> Option<[Position<W>; 2]> {
        if picker_builds(self.rules) || !self.has(Technique::Components) || position.clock.is_some()
        {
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

    fn by_offers(&mut self, position: &Position<W>) -> Result<(Reason, bool), Limit> {
        let offers =
            candidates(position, self.rules, &self.weights, self.vertex_count, self.budget);
        let failure =
            if let [only] = &offers[..] { Reason::Offer(only.split) } else { Reason::Exhausted };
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
                Some(answer) if answer == wanted => return Ok((Reason::Offer([red, blue]), true)),
                Some(_) => {}
            }
        }
        Ok((failure, false))
    }
}
