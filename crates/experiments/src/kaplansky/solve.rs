//! The game on a finite set of points, exactly.

use std::collections::BTreeSet;

use posgame_kernel::{Budget, Limit, Technique};
use posgame_model::{Ending, Move, Player, Rules as Convention};
use posgame_proof::{Choice, tree_header};
use posgame_theory::Halt;
use rustc_hash::FxHashMap;

use super::Point;
use super::position::Rules;
use crate::members;
use crate::meter::Meter;
use crate::trees::certified;

const MOST_POINTS: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    stones: [u128; 2],
    mover: Player,
    due: u32,
}

/// The answer of [`solve`].
pub struct Solved {
    /// How the game ends.
    pub ending: Ending,
    /// A first move that gets the starter that, unless it is a loss.
    pub first: Option<Point>,
    /// The certificate, if one is asked for.
    pub certificate: Option<String>,
}

/// Solves the game among `points`.
pub fn solve(
    rules: &Rules,
    points: &[Point],
    starter: Player,
    budget: &Budget,
) -> Result<Solved, Halt> {
    if points.len() > MOST_POINTS {
        return Err(Halt::Refused(format!("the search takes at most {MOST_POINTS} points")));
    }
    let lines =
        BTreeSet::from_iter(points.iter().flat_map(|&point| rules.lines_through(point, points)));
    let on = |line: super::Line| {
        (0..points.len()).filter(|&at| line.holds(points[at])).map(|at| 1 << at).sum::<u128>()
    };
    let lines =
        lines.into_iter().map(on).filter(|line| line.count_ones() >= rules.length).collect();
    let all = (0..points.len()).map(|at| 1 << at).sum();
    let mut search = Search {
        rules,
        lines,
        all,
        table: FxHashMap::default(),
        seeker: None,
        ranks: FxHashMap::default(),
        meter: Meter::new(budget),
    };
    let start = State { stones: [0; 2], mover: starter, due: rules.bias[starter as usize] };
    let (ending, first) = search.value(start).map_err(Halt::Limit)?;
    let winner = if let Ending::Win(winner) = ending { Some(winner) } else { None };
    let certificate =
        certified(&header(rules, points, starter, winner), budget, |choice| search.choose(choice))?;
    Ok(Solved { ending, first: first.map(|at| points[at]), certificate })
}

fn header(rules: &Rules, points: &[Point], starter: Player, winner: Option<Player>) -> String {
    let convention = match (rules.tokens, rules.is_race) {
        (Some(_), _) => Convention::Recycled,
        (None, true) => Convention::MakerMaker,
        (None, false) => Convention::MakerBreaker,
    };
    let mut lines = format!("kaplansky {} {}\n", rules.length, points.len());
    lines.extend(
        points
            .iter()
            .map(|point| point.homogeneous())
            .map(|[x, y, w]| format!("point {x} {y} {w}\n")),
    );
    lines.extend(rules.has_four_directions.then_some("four-directions\n"));
    lines += &format!("bias {} {}\n", rules.bias[0], rules.bias[1]);
    lines.extend(rules.tokens.map(|tokens| format!("tokens {tokens}\n")));
    lines += &format!("to-move {}\n", convention.player_name(starter));
    tree_header(convention, &lines, winner)
}

struct Search<'a> {
    rules: &'a Rules,
    lines: Vec<u128>,
    all: u128,
    /// Whether `seeker` wins.
    table: FxHashMap<State, bool>,
    seeker: Option<Player>,
    /// With tokens, the order in which Maker's wins were found. Each rests on earlier ones.
    ranks: FxHashMap<State, u32>,
    meter: Meter<'a>,
}

impl Search<'_> {
    fn value(&mut self, start: State) -> Result<(Ending, Option<usize>), Limit> {
        let mut safe = None;
        for seeker in Player::BOTH.into_iter().filter(|&player| self.rules.builds(player)) {
            self.seek_for(seeker);
            if self.rules.tokens.is_some() {
                self.attract(start)?;
            }
            let wins = self.wins(start, seeker)?;
            let mut first = None;
            if wins == (seeker == start.mover) {
                for point in self.ordered(start, seeker).into_iter().chain(members(self.all)) {
                    if self.wins(self.after(start, None, point), seeker)? == wins {
                        first = Some(point);
                        break;
                    }
                }
            }
            if wins {
                return Ok((Ending::Win(seeker), first));
            }
            safe = safe.or(first);
        }
        Ok((self.rules.ending_without_line(), safe))
    }

    fn seek_for(&mut self, seeker: Player) {
        if self.seeker.replace(seeker) != Some(seeker) {
            self.table.clear();
        }
    }

    fn choose(
        &mut self,
        &Choice { ref owners, mover, due, seeker, .. }: &Choice,
    ) -> Result<Option<Move>, Limit> {
        let of = |player| {
            (0..owners.len()).filter(|&at| owners[at] == Some(player)).map(|at| 1 << at).sum()
        };
        let state = State { stones: Player::BOTH.map(of), mover, due };
        let seeker = if self.rules.is_race { seeker } else { Player::MAKER };
        self.seek_for(seeker);
        if self.rules.tokens.is_some() {
            let good =
                self.successors(state).filter(|(_, child)| self.table[child] == (mover == seeker));
            return Ok(good.min_by_key(|(_, child)| self.ranks.get(child)).map(|(step, _)| step));
        }
        for point in self.ordered(state, seeker) {
            if self.wins(self.after(state, None, point), seeker)? == (mover == seeker) {
                return Ok(Some(Move::Take(point as u32)));
            }
        }
        Ok(None)
    }

    fn after(&self, mut state: State, from: Option<usize>, to: usize) -> State {
        let own = &mut state.stones[state.mover as usize];
        *own = *own & !from.map_or(0, |from| 1 << from) | 1 << to;
        state.due -= 1;
        if state.due == 0 {
            state.mover = state.mover.opponent();
            state.due = self.rules.bias[state.mover as usize];
        }
        state
    }

    /// A builder's open lines, each with the points that it lacks.
    fn open(&self, state: State, builder: Player) -> impl Iterator<Item = (u128, u32)> + Clone {
        let [own, other] =
            [builder, builder.opponent()].map(|player| state.stones[player as usize]);
        let open =
            self.lines.iter().filter(move |&&line| self.rules.builds(builder) && line & other == 0);
        open.map(move |&line| (line, self.rules.length.saturating_sub((line & own).count_ones())))
    }

    fn has_line(&self, state: State, builder: Player) -> bool {
        self.open(state, builder).any(|(_, lacking)| lacking == 0)
    }

    fn wins(&mut self, mut state: State, seeker: Player) -> Result<bool, Limit> {
        if self.rules.tokens.is_some() {
            return Ok(self.table[&state]);
        }
        self.meter.count_node()?;
        let has = |technique| self.meter.budget.uses(technique);
        let is_seekers_move = state.mover == seeker;
        let potential: f64 =
            self.open(state, seeker).map(|(_, lacking)| 0.5_f64.powi(lacking.min(50) as i32)).sum();
        if self.has_line(state, seeker) {
            return Ok(true);
        } else if potential == 0.0 || self.has_line(state, seeker.opponent()) {
            return Ok(false);
        } else if has(Technique::Forced)
            && self.open(state, state.mover).any(|(_, lacking)| lacking <= state.due)
        {
            // An open line has that many free points.
            return Ok(is_seekers_move);
        } else if has(Technique::Potential)
            && self.rules.bias == [1, 1]
            && potential < if is_seekers_move { 0.5 } else { 1.0 }
        {
            // As for Erdős and Selfridge, a point at most doubles a line's weight or clears it.
            return Ok(false);
        }
        if has(Technique::Dead) && !self.rules.is_race {
            // Off the open lines it does not matter who has a point, and taking one is no use.
            state.stones[0] &= self.open(state, seeker).fold(0, |live, (line, _)| live | line);
            state.stones[1] =
                self.all & !self.open(state, seeker).fold(0, |live, (line, _)| live | line);
        }
        if let Some(&known) = self.table.get(&state) {
            return Ok(known);
        }
        let mut answer = !is_seekers_move;
        for point in self.ordered(state, seeker) {
            if self.wins(self.after(state, None, point), seeker)? == is_seekers_move {
                answer = is_seekers_move;
                break;
            }
        }
        Ok(self.meter.keep(&mut self.table, state, 0, answer))
    }

    /// The free points that are worth a try, heaviest first.
    fn ordered(&self, state: State, seeker: Player) -> Vec<usize> {
        let lines =
            Vec::from_iter(self.open(state, seeker).chain(self.open(state, seeker.opponent())));
        let through = |point: usize| lines.iter().filter(move |(line, _)| line >> point & 1 == 1);
        let weight = |point: usize| {
            through(point).map(|&(_, lacking)| 1u64 << 40u32.saturating_sub(lacking)).sum::<u64>()
        };
        let mut left = self.all & !state.stones[0] & !state.stones[1];
        let mut points = Vec::from_iter(members(left));
        points.sort_by_cached_key(|&point| std::cmp::Reverse(weight(point)));
        if self.meter.budget.uses(Technique::Dominance) {
            // A point is no better than a free one that lies on all of its open lines, of both players.
            points.reverse();
            points.retain(|&point| {
                let is_worse = through(point)
                    .fold(left & !(1 << point), |better, (line, _)| better & line)
                    != 0;
                left &= !(u128::from(is_worse) << point);
                !is_worse
            });
            points.reverse();
        }
        points
    }

    fn successors(&self, state: State) -> impl Iterator<Item = (Move, State)> {
        let (own, free) =
            (state.stones[state.mover as usize], self.all & !state.stones[0] & !state.stones[1]);
        let must_lift = Some(own.count_ones()) == self.rules.tokens;
        let lifts =
            members(if must_lift { own } else { 0 }).map(Some).chain((!must_lift).then_some(None));
        lifts.flat_map(move |from| {
            members(free | from.map_or(0, |from| 1 << from)).map(move |to| {
                let step = from.map_or(Move::Take(to as u32), |from| Move::Shift {
                    from: from as u32,
                    to: to as u32,
                });
                (step, self.after(state, from, to))
            })
        })
    }

    /// With tokens play can go round, so Maker's wins are grown backwards among all positions that can arise.
    fn attract(&mut self, start: State) -> Result<(), Limit> {
        let (mut table, mut undecided, mut next) =
            (FxHashMap::from_iter([(start, false)]), vec![start], 0);
        while let Some(&state) = undecided.get(next) {
            self.meter.count_node()?;
            (!self.meter.is_full(&table, 2 * size_of::<State>()))
                .then_some(())
                .ok_or(Limit::Memory)?;
            for (_, child) in self.successors(state) {
                table.entry(child).or_insert_with(|| {
                    let is_won = self.has_line(child, Player::MAKER);
                    undecided.extend((!is_won).then_some(child));
                    is_won
                });
            }
            next += 1;
        }
        loop {
            for &state in undecided.iter().rev() {
                self.meter.count_node()?;
                let is_makers = state.mover == Player::MAKER;
                let is_won = self.successors(state).any(|(_, child)| table[&child] == is_makers)
                    == is_makers;
                table.insert(state, is_won);
                if is_won && self.meter.budget.settings.prove {
                    self.ranks.insert(state, self.ranks.len() as u32);
                }
            }
            let before = undecided.len();
            undecided.retain(|state| !table[state]);
            if undecided.len() == before {
                self.table = table;
                return Ok(());
            }
        }
    }
}
