//! The random player, and the greedy one. An open line weighs more by a fixed factor for each point on it.

use fastrand::Rng;
use posgame_model::{Ending, Player};
use posgame_theory::{Effort, Halt};
use rustc_hash::FxHashMap;

use super::position::{Move, Position, Rules};
use super::{Line, Point};

/// Only so many of the fullest lines are weighed, since every two of them cross.
const MOST_LINES: usize = 48;
/// A builder takes no crossing of greater height, so that the lines through it have small points.
const TALLEST_CROSSING: i128 = 2_000;

/// A move in a game that has not ended.
pub fn reply(position: &Position, is_greedy: bool, random: &mut Rng) -> Move {
    let lifted = position.must_lift().then(|| {
        let tokens = position.stones(position.mover);
        let from = if is_greedy { idlest(position) } else { tokens[random.usize(..tokens.len())] };
        let mut rest = position.clone();
        rest.lift(from);
        (from, rest)
    });
    let (from, position) =
        lifted.as_ref().map_or((None, position), |(from, rest)| (Some(*from), rest));
    let to = is_greedy
        .then(|| heaviest(position, random))
        .flatten()
        .unwrap_or_else(|| any_point(position, random));
    Move { from, to }
}

/// Plays until a line is made, or each player has had so many turns.
pub fn play_out(
    rules: &Rules,
    starter: Player,
    are_greedy: [bool; 2],
    rounds: u32,
    random: &mut Rng,
    effort: &Effort,
) -> Result<Ending, Halt> {
    let mut position = Position::new(rules, starter);
    for _ in 0..u64::from(rounds) * u64::from(rules.bias[0] + rules.bias[1]) {
        effort.poll()?;
        position
            .make(reply(&position, are_greedy[position.mover as usize], random))
            .expect("a player's move is legal");
        if let Some(ending) = position.ending() {
            return Ok(ending);
        }
    }
    Ok(rules.ending_without_line())
}

/// On the whole plane, a whole point from a square that grows with the game.
fn any_point(position: &Position, random: &mut Rng) -> Point {
    let taken = position.stones[0].len() + position.stones[1].len();
    let radius = taken.isqrt() as i64 + i64::from(position.rules.length);
    let draw = || match &position.rules.among {
        Some(points) => random.choice(points).copied(),
        None => Point::new([(); 2].map(|()| (random.i64(-radius..=radius), 1))),
    };
    std::iter::repeat_with(draw)
        .flatten()
        .find(|&point| position.is_free(point))
        .expect("the draws have no end")
}

/// The factors of Beck's criterion for a builder, and of the biased Erdős-Selfridge criterion for a blocker.
fn weight(position: &Position, builder: Player, count: u32) -> f64 {
    let [own, other] =
        [builder, builder.opponent()].map(|player| f64::from(position.rules.bias[player as usize]));
    let factor =
        if builder == position.mover { (own + other) / own } else { (1.0 + other).powf(1.0 / own) };
    factor.powf(f64::from(count) - f64::from(position.rules.length))
}

/// Maker's token that adds least to the weights, or Breaker's that alone blocks least.
fn idlest(position: &Position) -> Point {
    let blockers = u32::from(position.mover == Player::BREAKER);
    let lines = Vec::from_iter(position.lines.iter().filter(|(_, counts)| counts[1] == blockers));
    let worth = |token: Point| -> f64 {
        lines
            .iter()
            .filter(|(line, _)| line.holds(token))
            .map(|(_, counts)| weight(position, Player::MAKER, counts[0]))
            .sum()
    };
    let tokens = position.stones(position.mover).iter().map(|&token| (worth(token), token));
    tokens.min_by(|one, other| one.0.total_cmp(&other.0)).expect("there is a token").1
}

fn heaviest(position: &Position, random: &mut Rng) -> Option<Point> {
    let (rules, mover) = (position.rules, position.mover);
    let has_room = |(_, line): &(u32, Line)| {
        rules.among.as_ref().is_none_or(|points| {
            points.iter().filter(|&&point| line.holds(point)).count() >= rules.length as usize
        })
    };
    let [own, theirs] = [mover, mover.opponent()].map(|builder| {
        Vec::from_iter(position.open_lines(builder).into_iter().filter(has_room).take(MOST_LINES))
    });
    let is_near = |lines: &[(u32, Line)], moves: u32| {
        lines.first().is_some_and(|&(count, _)| count + moves >= rules.length)
    };
    let is_threatened = is_near(&theirs, rules.bias[mover.opponent() as usize]);
    let builds = rules.builds(mover) && (is_near(&own, position.due) || !is_threatened);
    let (builder, lines, is_urgent) = if builds {
        (mover, &own, is_near(&own, position.due))
    } else {
        (mover.opponent(), &theirs, is_threatened)
    };

    // Each candidate, with the lines through it as bits.
    let mut candidates = FxHashMap::<Point, u64>::default();
    let fullest = lines.first()?.1;
    if let Some(points) = &rules.among {
        let through =
            |point| (0..lines.len()).filter(|&at| lines[at].1.holds(point)).map(|at| 1 << at).sum();
        candidates.extend(points.iter().map(|&point| (point, through(point))));
    } else {
        for (one, other) in (0..lines.len()).flat_map(|one| (0..one).map(move |other| (one, other)))
        {
            let crossing = lines[one].1.crossing(lines[other].1);
            if let Some(point) =
                crossing.filter(|point| !rules.builds(mover) || point.height() <= TALLEST_CROSSING)
            {
                *candidates.entry(point).or_default() |= 1 << one | 1 << other;
            }
        }
        let start = *position
            .stones(builder)
            .iter()
            .filter(|&&stone| fullest.holds(stone))
            .min_by_key(|stone| stone.height())?;
        let fresh = fullest.points_from(start).find(|&point| position.is_free(point));
        fresh
            .filter(|point| !rules.builds(mover) || point.is_small())
            .map(|point| candidates.entry(point).or_insert(1));
    }
    for stone in position.stones.iter().flatten() {
        candidates.remove(stone);
    }
    let weights = Vec::from_iter(lines.iter().map(|&(count, _)| weight(position, builder, count)));
    let rank = |(point, through): (Point, u64)| {
        let sum = crate::members(through.into()).fold(0.0, |sum, at| sum + weights[at]);
        (is_urgent && through & 1 == 1, sum.to_bits(), random.u32(..), point)
    };
    candidates.into_iter().map(rank).max().map(|best| best.3)
}
