//! The rules, and a position with its moves.

use posgame_model::{Ending, Player};
use rustc_hash::FxHashMap;

use super::geometry::{Line, Point};

/// The variant.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The points to get on a line, at least 2.
    pub length: u32,
    /// Whether only the lines across, down and along the diagonals count.
    pub has_four_directions: bool,
    /// Whether the other player can win in the same way.
    pub is_race: bool,
    /// The moves in a turn of each player.
    pub bias: [u32; 2],
    /// If given, a player with so many points down lifts one at each move.
    pub tokens: Option<u32>,
    /// If given, the only points that can be taken. They are small.
    pub among: Option<Vec<Point>>,
}

impl Rules {
    pub(super) fn builds(&self, player: Player) -> bool {
        self.is_race || player == Player::MAKER
    }

    /// How play ends if nobody gets a line.
    pub fn ending_without_line(&self) -> Ending {
        if self.is_race { Ending::Draw } else { Ending::Win(Player::BREAKER) }
    }

    /// The lines that count through a point, and one of some others unless the directions are fixed.
    pub(super) fn lines_through(&self, point: Point, others: &[Point]) -> Vec<Line> {
        if self.has_four_directions {
            return point.four_lines().into();
        }
        others.iter().filter(|&&other| other != point).map(|&other| point.join(other)).collect()
    }
}

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The token that is lifted.
    pub from: Option<Point>,
    /// The point that is taken.
    pub to: Point,
}

/// A game at one moment.
#[derive(Clone, Debug)]
pub struct Position<'a> {
    pub(super) rules: &'a Rules,
    pub(super) stones: [Vec<Point>; 2],
    /// Each player's points on the lines that a builder's points determine.
    pub(super) lines: FxHashMap<Line, [u32; 2]>,
    pub(super) mover: Player,
    pub(super) due: u32,
}

impl<'a> Position<'a> {
    /// The start.
    pub fn new(rules: &'a Rules, starter: Player) -> Self {
        Self {
            rules,
            stones: Default::default(),
            lines: FxHashMap::default(),
            mover: starter,
            due: rules.bias[starter as usize],
        }
    }

    /// Whose move it is.
    pub fn to_move(&self) -> Player {
        self.mover
    }

    /// A player's points.
    pub fn stones(&self, player: Player) -> &[Point] {
        &self.stones[player as usize]
    }

    /// The lines with points of a builder's and none of the opponent's, fullest first.
    pub fn open_lines(&self, builder: Player) -> Vec<(u32, Line)> {
        let is_open = |(_, counts): &(&Line, &[u32; 2])| {
            self.rules.builds(builder) && counts[builder.opponent() as usize] == 0
        };
        let mut lines = Vec::from_iter(
            self.lines
                .iter()
                .filter(is_open)
                .map(|(&line, counts)| (counts[builder as usize], line)),
        );
        lines.sort_unstable_by_key(|&(count, line)| (std::cmp::Reverse(count), line));
        lines
    }

    /// How play has ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        let has_line = |&player: &Player| {
            let wins = |counts: &[u32; 2]| {
                counts[player as usize] >= self.rules.length
                    && counts[player.opponent() as usize] == 0
            };
            self.rules.builds(player) && self.lines.values().any(wins)
        };
        let taken = self.stones[0].len() + self.stones[1].len();
        let is_full = self.rules.tokens.is_none()
            && self.rules.among.as_ref().is_some_and(|points| points.len() == taken);
        Player::BOTH
            .into_iter()
            .find(has_line)
            .map(Ending::Win)
            .or(is_full.then(|| self.rules.ending_without_line()))
    }

    /// Whether the mover has all tokens down.
    pub fn must_lift(&self) -> bool {
        self.rules.tokens.is_some_and(|tokens| self.stones(self.mover).len() >= tokens as usize)
    }

    /// Makes a move, or says why it cannot be made.
    pub fn make(&mut self, Move { from, to }: Move) -> Result<(), &'static str> {
        match from {
            None if self.must_lift() => {
                return Err("all tokens are down, so one must move, as x,y:x,y");
            }
            Some(_) if !self.must_lift() => return Err("a token moves only once all are down"),
            Some(from) if !self.stones(self.mover).contains(&from) => {
                return Err("the mover has no token there");
            }
            _ if from != Some(to) && !self.is_free(to) => {
                return Err("that point is taken, or not on the board");
            }
            _ => from.into_iter().for_each(|from| self.lift(from)),
        }
        let own = self.mover as usize;
        self.lines
            .iter_mut()
            .filter(|(line, _)| line.holds(to))
            .for_each(|(_, counts)| counts[own] += 1);
        self.stones[own].push(to);
        if self.rules.builds(self.mover) {
            for line in self.rules.lines_through(to, &self.stones[own]) {
                let count = |stones: &Vec<Point>| {
                    stones.iter().filter(|&&stone| line.holds(stone)).count() as u32
                };
                self.lines.entry(line).or_insert_with(|| self.stones.each_ref().map(count));
            }
        }
        self.due -= 1;
        if self.due == 0 {
            self.mover = self.mover.opponent();
            self.due = self.rules.bias[self.mover as usize];
        }
        Ok(())
    }

    pub(super) fn is_free(&self, point: Point) -> bool {
        !self.stones.iter().flatten().any(|&stone| stone == point)
            && self.rules.among.as_ref().is_none_or(|points| points.contains(&point))
    }

    /// Only Maker builds in a game with tokens.
    pub(super) fn lift(&mut self, point: Point) {
        let (own, least) =
            (self.mover as usize, if self.rules.has_four_directions { 1 } else { 2 });
        self.stones[own].retain(|&stone| stone != point);
        self.lines.retain(|line, counts| {
            counts[own] -= u32::from(line.holds(point));
            counts[0] >= least
        });
    }
}
