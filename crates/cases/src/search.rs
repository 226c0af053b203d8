//! The search for a short plan: branch and bound, over ever more of the prover's winning moves.

use std::sync::Arc;

use posgame_conventions::{Engine, ranking};
use posgame_kernel::{Budget, Limit};
use posgame_model::Move;
use rustc_hash::FxHashMap;

use crate::lines::LineSearch;
use crate::plan::{Case, LINE, Plan};
use crate::position::{Key, Position};
use crate::replay::holds;
use crate::symmetry::{Group, Orbit};

/// Nobody reads more lines than about so many.
pub const MOST_LINES: u32 = 2_000;

/// How many winning moves are tried in a position, round by round.
const WIDTHS: [usize; 7] = [1, 2, 3, 5, 8, 16, usize::MAX];
/// A unit of work is a look at one vertex of one set. There are about so many in a second.
const WORK_PER_SECOND: f64 = 1.5e8;
/// What a node of the solver's counts as.
const WORK_PER_NODE: u64 = 3_000;
/// Until there is a plan at all, the work may take so many times as long.
const PATIENCE: u64 = 8;

/// Some moves of the opponent's, and one plan for them all.
type Pool = (Vec<Move>, Arc<Plan>);

type Found = Result<Option<Arc<Plan>>, Limit>;

#[derive(Clone, Default)]
struct Known {
    plan: Option<Arc<Plan>>,
    /// At this width, there is no plan that costs less than this.
    floor: (usize, u32),
}

pub(crate) struct Search<'a> {
    oracle: &'a mut dyn Engine,
    group: &'a Group,
    budget: &'a Budget<'a>,
    known: FxHashMap<Key, Known>,
    lines: FxHashMap<Key, Option<Arc<Plan>>>,
    width: usize,
    work: u64,
    most_work: u64,
}

impl<'a> Search<'a> {
    pub fn new(
        oracle: &'a mut dyn Engine,
        group: &'a Group,
        seconds: f64,
        budget: &'a Budget<'a>,
    ) -> Self {
        let (known, lines, most_work) =
            (FxHashMap::default(), FxHashMap::default(), (seconds * WORK_PER_SECOND) as u64);
        Self { oracle, group, budget, known, lines, width: 0, work: 0, most_work }
    }

    /// A limit that comes after the first plan only ends the shortening.
    pub fn shortest(&mut self, root: &Position) -> Found {
        let (mut best, usual) = (None, self.most_work);
        for width in WIDTHS {
            self.width = width;
            self.most_work = usual.saturating_mul(if best.is_some() { 1 } else { PATIENCE });
            match self.best(root, MOST_LINES * LINE) {
                Ok(found) => best = found.or(best),
                Err(limit) => return best.map(Some).ok_or(limit),
            }
        }
        Ok(best)
    }

    fn spend(&mut self, position: &Position, positions: u64) {
        let board = position.game.board();
        let size = board.vertex_count()
            + board.set_count() * (1 + board.sets().next().map_or(0, <[_]>::len));
        let looks = if position.is_simple_race() { 4 } else { 4 * board.vertex_count() };
        self.work += positions * (looks * size) as u64;
    }

    fn is_spent(&self) -> bool {
        self.work + self.budget.nodes() * WORK_PER_NODE > self.most_work
    }

    fn line(&mut self, position: &Position) -> Option<Arc<Plan>> {
        let key = position.key();
        if let Some(known) = self.lines.get(&key) {
            return known.clone();
        }
        let mut search = LineSearch::new(self.oracle);
        let (line, positions) = (search.shortest(position), search.positions);
        self.spend(position, positions);
        self.lines.insert(key, line.clone());
        line
    }

    fn succeeds(&mut self, position: &Position) -> Result<bool, Limit> {
        let ask = || Ok(self.oracle.answer(&position.game, position.question)? == position.answer);
        position.success().map_or_else(ask, Ok)
    }

    /// The best plan known that costs at most `most`, after looking for a better one. The prover must succeed here.
    fn best(&mut self, position: &Position, most: u32) -> Found {
        self.budget.check()?;
        if let line @ Some(_) = self.line(position) {
            return Ok(line.filter(|line| line.cost() <= most));
        }
        let key = position.key();
        let Known { mut plan, floor } = self.known.get(&key).cloned().unwrap_or_default();
        let bound = plan.as_ref().map_or(most, |plan| most.min(plan.cost().saturating_sub(1)));
        if bound >= LINE && floor <= (self.width, bound) && !self.is_spent() {
            self.work += 4 * self.group.len() as u64;
            let found = if position.is_provers_move() {
                self.choose(position, bound)
            } else {
                self.answer(position, bound)
            }?;
            let floor = (self.width, found.as_ref().map_or(bound + 1, |found| found.cost()));
            plan = found.or(plan);
            self.known.insert(key, Known { plan: plan.clone(), floor });
        }
        Ok(plan.filter(|plan| plan.cost() <= most))
    }

    fn choose(&mut self, position: &Position, mut most: u32) -> Found {
        let good = self.oracle.good_move(&position.game, position.question)?;
        let mut moves = ranking(&position.game, self.budget);
        moves.sort_by_key(|&step| step != good);
        let (mut best, mut tried) = (None, 0);
        for Orbit { first, .. } in self.group.orbits(position, &moves) {
            let next = position.after(first).expect("the move is legal");
            if tried == self.width || most < LINE || tried > 0 && self.is_spent() {
                break;
            } else if self.succeeds(&next)? {
                tried += 1;
                if let Some(rest) = self.best(&next, most - 1)? {
                    (most, best) = (rest.cost(), Some(Plan::Play(first, rest).into()));
                }
            }
        }
        Ok(best)
    }

    fn answer(&mut self, position: &Position, most: u32) -> Found {
        let after = |step| position.after(step).expect("the move is legal");
        let moves = position.survivors();
        if let [step] = moves[..] {
            return Ok(self
                .best(&after(step), most - 1)?
                .map(|rest| Plan::Forced(step, rest).into()));
        }
        let mut open = self.group.orbits(position, &moves);
        let (mut lines, mut hard) = (Vec::<(Arc<Plan>, Vec<Move>)>::new(), Vec::new());
        let passed = position.is_simple_race().then(|| position.after_all(&[]));
        let nexts = Vec::from_iter(open.iter().map(|orbit| (Some(orbit), after(orbit.first))));
        for (orbit, next) in passed.clone().map(|passed| (None, passed)).into_iter().chain(nexts) {
            let is_covered = |orbit: &Orbit| {
                lines.iter().any(|(_, own)| orbit.members().any(|step| own.contains(&step)))
            };
            // The first round is only to have a plan.
            if self.width == 1 && orbit.is_some_and(is_covered) {
                continue;
            }
            match self.line(&next) {
                Some(line) => {
                    self.spend(position, 2 * moves.len() as u64);
                    let own =
                        moves.iter().copied().filter(|&step| holds(&line, &after(step))).collect();
                    lines.push((line, own));
                }
                None => hard.extend(orbit.map(|orbit| orbit.first)),
            }
        }
        let is_met = |orbit: &Orbit, own: &[Move]| orbit.members().any(|step| own.contains(&step));
        let is_hard = |orbit: &Orbit| {
            hard.contains(&orbit.first) && !lines.iter().any(|(_, own)| is_met(orbit, own))
        };
        let (count, mut cases, mut left) = (position.game.board().vertex_count(), Vec::new(), most);

        if let Some(passed) =
            passed.filter(|_| open.iter().filter(|orbit| is_hard(orbit)).count() > 1)
            && let Some((pool, plan)) = self.pool(position, &passed, &moves, most - LINE)?
            && open.iter().filter(|orbit| is_hard(orbit) && is_met(orbit, &pool)).count() > 1
        {
            left -= LINE + plan.cost();
            cases.push(Case { is_pooled: true, ..case_for(&mut open, &pool, plan, count) });
        }
        let mut hard = Vec::from_iter(open.extract_if(.., |orbit| is_hard(orbit)));
        while !open.is_empty() {
            let gain = |(line, own): &&(Arc<Plan>, Vec<Move>)| {
                (
                    open.iter().filter(|orbit| is_met(orbit, own)).count(),
                    std::cmp::Reverse(line.cost()),
                    own.len(),
                )
            };
            let (line, own) = lines.iter().max_by_key(gain).expect("each of these has a line");
            let Some(rest) = left.checked_sub(LINE + line.cost()) else { return Ok(None) };
            left = rest;
            cases.push(case_for(&mut open, own, line.clone(), count));
        }
        while let Some(step) = hard.first().map(|orbit| orbit.first) {
            // Each of the later cases has a line, and one below it.
            let Some(room) = left.checked_sub(LINE * (2 * hard.len() as u32 - 1)) else {
                return Ok(None);
            };
            let Some(plan) = self.best(&after(step), room)? else { return Ok(None) };
            left -= LINE + plan.cost();
            cases.push(case_for(&mut hard, &[step], plan, count));
        }
        // The largest comes last, as "any other move".
        cases.sort_by_key(|case| (case.moves.len() + case.images.len(), case.moves[0]));
        Ok(Some(Plan::Cases(cases).into()))
    }

    /// The moves outside the zone of the plan after a pass, and a plan for the opponent's having them all.
    fn pool(
        &mut self,
        position: &Position,
        passed: &Position,
        moves: &[Move],
        most: u32,
    ) -> Result<Option<Pool>, Limit> {
        let Some(plan) = self.best(passed, most)? else { return Ok(None) };
        let mut zone = vec![false; position.game.board().vertex_count()];
        plan.mark_zone(&mut zone);
        let pool = Vec::from_iter(
            moves
                .iter()
                .copied()
                .filter(|step| matches!(*step, Move::Take(v) if !zone[v as usize])),
        );
        let next = position.after_all(&pool);
        if pool.len() < 2 || next.game.ending().is_some() || !self.succeeds(&next)? {
            return Ok(None);
        }
        Ok(self.best(&next, most.min(2 * (plan.cost() + LINE)))?.map(|plan| (pool, plan)))
    }
}

/// Takes the orbits in which a plan answers some move out of `open`.
fn case_for(open: &mut Vec<Orbit>, answered: &[Move], plan: Arc<Plan>, vertices: usize) -> Case {
    let (mut moves, mut images) = (Vec::new(), Vec::new());
    open.retain(|orbit| {
        let Some(model) = orbit.members().find(|step| answered.contains(step)) else { return true };
        for step in orbit.members() {
            if answered.contains(&step) {
                moves.push(step)
            } else {
                images.push((step, orbit.between(step, model, vertices)))
            }
        }
        false
    });
    moves.sort_unstable();
    images.sort_unstable();
    Case { moves, is_pooled: false, images, plan }
}
