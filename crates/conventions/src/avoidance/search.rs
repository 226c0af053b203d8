//! Depth-first search of a hunt. Every answer says whether the hunter succeeds.

use std::ops::ControlFlow;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use posgame_kernel::depth_first::{Engine, Line, Moves, Remembering};
use posgame_kernel::team::{Member, Meter};
use posgame_kernel::{Answers, Bits, Budget, Limit, Technique};

use super::leaves::{self, Potential};
use super::position::{Position, Role, Schedule, Step};
use super::reason::Reason;
use super::tempo;
use crate::engine::table;
use crate::reduced::{Family, Key, KeyWriter};

/// A misère hunt with at most so many live vertices is an ending.
const ENDING: u32 = 16;

pub(super) struct Search<'a, const W: usize> {
    pub budget: &'a Budget<'a>,
    pub schedule: Schedule,
    vertex_count: usize,
    potential: Potential,
    pub mirrors: Vec<Vec<u32>>,
    keys: KeyWriter<W>,
    answers: Arc<Answers>,
    line: Line<'a>,
}

impl<'a, const W: usize> Member<'a> for Search<'a, W> {
    fn meter(&self) -> &Meter<'a> {
        &self.line.meter
    }

    fn helper(&self) -> Self {
        let (line, answers) = (self.line.sibling(), self.answers.clone());
        Self::on(line, answers, self.vertex_count, self.mirrors.clone())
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
    pub fn new(vertex_count: usize, mirrors: Vec<Vec<u32>>, budget: &'a Budget<'a>) -> Self {
        let line = Line::new(Meter::new(budget, budget.settings.threads));
        Self::on(line, table(budget), vertex_count, mirrors)
    }

    fn on(
        line: Line<'a>,
        answers: Arc<Answers>,
        vertex_count: usize,
        mirrors: Vec<Vec<u32>>,
    ) -> Self {
        let budget = line.meter.budget;
        Self {
            budget,
            schedule: Schedule::default(),
            vertex_count,
            potential: Potential::new(1, vertex_count),
            mirrors,
            keys: KeyWriter::new(budget),
            answers,
            line,
        }
    }

    /// Sets the sizes of the turns, the first of which is `mover`'s.
    pub fn set_schedule(&mut self, schedule: Schedule, mover: Role) {
        let preys_opening = schedule.opening.iter().skip(mover as usize).step_by(2);
        let largest = preys_opening.copied().fold(schedule.bias[Role::Prey as usize], u32::max);
        if self.potential.stones != largest {
            self.potential = Potential::new(largest, self.vertex_count);
        }
        self.schedule = schedule;
    }

    pub fn solve(&mut self, mut position: Position<W>) -> Result<bool, Limit> {
        position.reduce(&self.schedule, self.budget);
        self.evaluate(&position)
    }

    /// A step that gets the mover what they want, in a reduced position where there is one.
    pub fn good_step(&mut self, position: &Position<W>) -> Result<Step, Limit> {
        match self.by_steps(position, Bits::EMPTY)? {
            Reason::Step(step) => Ok(step),
            Reason::Relaxed => self.relaxed_step(position),
            Reason::Exhausted | Reason::Paired => unreachable!("the mover has a good move"),
        }
    }

    /// What decides a reduced position. It is searched only if the table does not say.
    pub fn reason(&mut self, position: &Position<W>) -> Result<Reason, Limit> {
        let key = self.key(position);
        let known = self.answers.get(key.bytes()).and_then(|answer| Reason::of(answer, &key));
        known.map_or_else(|| self.decide(position, Bits::EMPTY), Ok)
    }

    /// The step that saves the prey from a hunter with no sets, and so from this one.
    fn relaxed_step(&mut self, position: &Position<W>) -> Result<Step, Limit> {
        let mut relaxed = relaxation(position);
        relaxed.drop_what_is_dead(&self.schedule, self.budget);
        match (position.vertices - relaxed.vertices).first() {
            Some(dead) => Ok(Step::Take(dead)),
            None => self.good_step(&relaxed),
        }
    }

    pub fn has(&self, technique: Technique) -> bool {
        self.budget.uses(technique)
    }

    /// Whether a proof that the prey is never caught settles the question.
    fn is_survival_enough(position: &Position<W>) -> bool {
        !position.has_clock(Role::Prey)
    }

    fn at_sight(&self, position: &Position<W>) -> Option<bool> {
        let schedule = &self.schedule;
        if let Some(outcome) = position.outcome() {
            return Some(outcome);
        }
        if self.has(Technique::Forced) && leaves::is_trapped(position, schedule) {
            return Some(true);
        }
        let survives = || {
            (self.has(Technique::Potential) && self.potential.saves_the_prey(position, schedule))
                || self.mirrors.iter().any(|mirror| leaves::is_mirrored(position, schedule, mirror))
        };
        (Self::is_survival_enough(position) && survives()).then_some(false)
    }

    /// Solves a reduced position.
    pub fn evaluate(&mut self, position: &Position<W>) -> Result<bool, Limit> {
        self.line.count_node()?;
        if let Some(answer) = self.at_sight(position) {
            return Ok(answer);
        }
        Ok(self.search(position, Bits::EMPTY, false)?.expect("it does not wait"))
    }

    /// Solves a reduced position that is not decided at sight, unless it `may_wait` for another thread. The
    /// mover is known to fail after any turn that takes one of the `refuted` vertices.
    fn search(
        &mut self,
        position: &Position<W>,
        refuted: Bits<W>,
        may_wait: bool,
    ) -> Result<Option<bool>, Limit> {
        if self.has(Technique::Tempo)
            && let outcome @ Some(_) = tempo::outcome(position, &self.schedule)
        {
            return Ok(outcome);
        }
        let key = self.key(position);
        self.recall(key.bytes(), may_wait, |search| {
            Ok(search.decide(position, refuted)?.answer(position.mover, &key))
        })
    }

    fn key(&mut self, position: &Position<W>) -> Key {
        self.keys.key(&position.sets, position.vertices, position.state(&self.schedule))
    }

    fn decide(&mut self, position: &Position<W>, refuted: Bits<W>) -> Result<Reason, Limit> {
        let is_paired = self.has(Technique::Pairing)
            && Self::is_survival_enough(position)
            && leaves::pairing(position, &self.schedule).is_some();
        if is_paired {
            Ok(Reason::Paired)
        } else if self.is_ending(position) {
            let open = self.lightest_first(position, self.undominated(position) - refuted);
            self.first_winner(position, open, refuted, true)
        } else {
            self.by_steps(position, refuted)
        }
    }

    /// Whether the prey escapes even a hunter who has no sets to fear. That game has far fewer
    /// positions, and the hunter's own sets can only end the hunt early.
    fn has_safe_relaxation(&mut self, position: &Position<W>) -> Result<bool, Limit> {
        if position.sets_of(Role::Hunter).is_empty() || !self.has(Technique::Components) {
            return Ok(false);
        }
        Ok(!self.solve(relaxation(position))?)
    }

    /// Decides a position with no pairing, and prefers a step that wins at sight.
    pub fn by_steps(&mut self, position: &Position<W>, refuted: Bits<W>) -> Result<Reason, Limit> {
        let zone = match self.try_stopping(position)? {
            Break(()) => return Ok(Reason::Step(Step::Done)),
            Continue(zone) => zone,
        };
        let candidates = zone.unwrap_or_else(|| self.undominated(position));
        let open = match self.look_ahead(position, candidates - refuted)? {
            Break(vertex) => return Ok(Reason::Step(Step::Take(vertex))),
            Continue(open) => open,
        };
        if self.has_safe_relaxation(position)? {
            return Ok(Reason::Relaxed);
        }
        self.first_winner(position, open, refuted, false)
    }

    /// Whether a misère hunt is so near its end that a look at every move costs more than it saves.
    fn is_ending(&self, position: &Position<W>) -> bool {
        position.vertices.len() <= ENDING
            && position.has_single_turns(&self.schedule)
            && !position.sets_of(Role::Hunter).is_empty()
            && self.has(Technique::Evaluation)
            && self.budget.settings.guide.is_none()
    }

    /// The moves that are not fatal, in about the order of their [`promise`](Self::promise).
    fn lightest_first(&self, position: &Position<W>, candidates: Bits<W>) -> Vec<u32> {
        let mover = position.mover;
        let mut weights = vec![0.0; self.vertex_count];
        for (role, scale) in [(mover, 1.0), (mover.opponent(), zeal(mover))] {
            for &set in position.sets_of(role).sets() {
                let weight = scale * self.potential.weights.of(set);
                set.iter().for_each(|vertex| weights[vertex as usize] += weight);
            }
        }
        let mut open = Vec::from_iter((candidates - position.sets_of(mover).singles()).iter());
        open.sort_by(|&one, &other| weights[one as usize].total_cmp(&weights[other as usize]));
        open
    }

    /// Looks at some moves before any is searched. Breaks with one that wins at sight, or gives
    /// those that need a search, the most promising first.
    fn look_ahead(
        &mut self,
        position: &Position<W>,
        candidates: Bits<W>,
    ) -> Result<ControlFlow<u32, Vec<u32>>, Limit> {
        let mut open = Vec::new();
        for vertex in candidates.iter() {
            self.line.count_node()?;
            let next = position.after(Step::Take(vertex), &self.schedule, self.budget);
            match self.at_sight(&next) {
                Some(answer) if answer == (position.mover == Role::Hunter) => {
                    return Ok(Break(vertex));
                }
                Some(_) => {}
                None => open.push((self.promise(position.mover, &next), vertex)),
            }
        }
        if let Some(guide) = &self.budget.settings.guide {
            let sets = [position.mover, position.mover.opponent()]
                .map(|role| position.sets_of(role).sets());
            let weights = guide.weights(self.vertex_count, sets);
            open.sort_by(|one, other| {
                weights[other.1 as usize].total_cmp(&weights[one.1 as usize])
            });
        } else if self.has(Technique::Evaluation) {
            open.sort_by(|one, other| other.0.total_cmp(&one.0));
        }
        Ok(Continue(open.into_iter().map(|(_, vertex)| vertex).collect()))
    }

    /// Searches moves until one wins. Only in an ending have they not been looked at yet.
    fn first_winner(
        &mut self,
        position: &Position<W>,
        open: Vec<u32>,
        mut refuted: Bits<W>,
        is_ending: bool,
    ) -> Result<Reason, Limit> {
        let mut moves = Moves::new(open);
        while let Some((vertex, may_wait)) = moves.next() {
            let next = position.after(Step::Take(vertex), &self.schedule, self.budget);
            // The order of a turn's stones means nothing, so each set of them is tried once.
            let inherited = if next.turn == position.turn { refuted } else { Bits::EMPTY };
            let mut answer = None;
            if is_ending {
                self.line.count_node()?;
                answer = self.at_sight(&next);
            }
            if answer.is_none() {
                answer = self.search(&next, inherited, may_wait)?;
            }
            match answer {
                None => moves.put_off(vertex),
                Some(answer) if answer == (position.mover == Role::Hunter) => {
                    return Ok(Reason::Step(Step::Take(vertex)));
                }
                Some(_) => refuted = refuted.with(vertex),
            }
        }
        Ok(Reason::Exhausted)
    }

    /// The vertices worth trying.
    ///
    /// Dominance is reversed here. If one vertex is worth no more than another to a builder, for
    /// both players' sets, the mover does best to take it and leave the other: swapping the two
    /// in any play completes the mover's sets no sooner, and the opponent's no later.
    fn undominated(&self, position: &Position<W>) -> Bits<W> {
        let mut candidates = position.vertices;
        if self.has(Technique::Dominance) {
            let [for_prey, for_hunter] = (position.sets.each_ref())
                .map(|family| family.stronger_vertices(position.vertices, self.vertex_count));
            for vertex in position.vertices.iter() {
                if candidates.has(vertex) {
                    let stronger = for_prey[vertex as usize] & for_hunter[vertex as usize];
                    candidates = candidates - stronger.without(vertex);
                }
            }
        }
        candidates
    }

    /// How good a position looks for one role.
    fn promise(&self, role: Role, position: &Position<W>) -> f64 {
        let danger = |role: Role| self.potential.weights.total(position.sets_of(role));
        zeal(role) * danger(role.opponent()) - danger(role)
    }
}

/// How much more a role minds the opponent's sets than its own. Sparing the prey's keeps a hunt short.
fn zeal(role: Role) -> f64 {
    if role == Role::Hunter { 4.0 } else { 1.0 }
}

/// The same position, with no sets for the hunter.
fn relaxation<const W: usize>(position: &Position<W>) -> Position<W> {
    Position { sets: [position.sets_of(Role::Prey).clone(), Family::default()], ..*position }
}
