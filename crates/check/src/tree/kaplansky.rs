//! Kaplansky's game: a builder wins with so many points on a line on which the opponent has none.

use super::arena::{Arena, empty};
use crate::Player::{Lead, Other};
use crate::game::read_player;
use crate::limits::{KAPLANSKY_POINTS, within};
use crate::statement::{capitalised, counted};
use crate::{BOTH, Lines, Move, Player, Position, Result, Rules, Words, push_packed, sorted};

/// (x/w, y/w) as `[x, y, w]`, or with w = 0 a direction.
type Point = [i128; 3];

const FOUR_DIRECTIONS: [Point; 4] = [[1, 0, 0], [0, 1, 0], [1, 1, 0], [1, -1, 0]];

pub struct Kaplansky {
    rules: Rules,
    length: u32,
    has_four_directions: bool,
    /// The points on each line that has enough of them, one bit each.
    lines: Vec<u128>,
    start: Position,
}

/// The line through two points, which is all zeros if they are one.
fn join([a, b, c]: Point, [x, y, z]: Point) -> Point {
    [b * z - c * y, c * x - a * z, a * y - b * x]
}

fn stones(at: &Position, owner: Option<Player>) -> u128 {
    at.owned_by(owner).map(|point| 1 << point).sum()
}

impl Kaplansky {
    pub fn read(rules: Rules, [length, count]: [usize; 2], lines: &mut Lines) -> Result<Self> {
        require!(
            rules.is_building() || rules == Rules::Recycled,
            "Kaplansky's game is not played under {}",
            rules.name()
        );
        require!(length >= 2, "a line needs at least two points");
        let mut points: Vec<Point> = Vec::new();
        for _ in 0..within(count, KAPLANSKY_POINTS, "points")? {
            let [point] = &lines.cells("point", 3)?[..] else {
                reject!("a point has three numbers")
            };
            let point = [0, 1, 2].map(|axis| i128::from(point[axis]));
            require!(point[2] > 0, "a point's denominator must be positive");
            require!(
                points.iter().all(|&other| join(point, other) != [0; 3]),
                "a point is listed twice"
            );
            points.push(point);
        }
        let has_four_directions = lines.flag("four-directions")?;
        let others = if has_four_directions { &FOUR_DIRECTIONS } else { &points[..] };
        let joined =
            points.iter().flat_map(|&point| others.iter().map(move |&other| join(point, other)));
        let on = |line: Point| {
            let is_on = |&number: &usize| {
                (0..3).map(|axis| line[axis] * points[number][axis]).sum::<i128>() == 0
            };
            (0..count).filter(is_on).map(|number| 1 << number).sum::<u128>()
        };
        let sets = joined.filter(|&line| line != [0; 3]).map(on);
        let sets = sorted(sets.filter(|set| set.count_ones() as usize >= length));

        let mut start = empty(count, Lead);
        start.turns.bias = lines.optional("bias")?.map_or(Ok([1, 1]), Words::numbers)?;
        require!(!start.turns.bias.contains(&0), "a turn must have at least one stone");
        if rules == Rules::Recycled {
            let [tokens] = lines.expect("tokens")?.numbers()?;
            require!(
                (1..=count / 2).contains(&tokens),
                "each player needs a token, and each token a point"
            );
            start.turns.tokens = Some(tokens);
        }
        let mut words = lines.expect("to-move")?;
        start.mover = read_player(&mut words, rules)?;
        words.end()?;
        Ok(Self { rules, length: length as u32, has_four_directions, lines: sets, start })
    }

    /// For each line that is open to a builder, its points and how many more the builder needs.
    fn open(&self, at: &Position, builder: Player) -> impl Iterator<Item = (u128, u32)> {
        let [own, others] = [builder, !builder].map(|owner| stones(at, Some(owner)));
        let lines = if self.rules.counts_sets_of(builder) { &self.lines[..] } else { &[] };
        let open = lines.iter().filter(move |&line| line & others == 0);
        open.map(move |&line| (line, self.length.saturating_sub((line & own).count_ones())))
    }

    fn can_build(&self, at: &Position, builder: Player) -> Option<bool> {
        let has_line = |owner| self.open(at, owner).any(|(_, lacking)| lacking == 0);
        if let Some(owner) = BOTH.into_iter().find(|&owner| has_line(owner)) {
            return Some(owner == builder);
        }
        // As for Erdős and Selfridge, a point at most doubles a line's weight, or clears it.
        let weights = self.open(at, builder).map(|(_, lacking)| 1_u128 << (64 - lacking.min(64)));
        let bound =
            if at.turns.bias == [1, 1] { 1 << (64 - u32::from(at.mover == builder)) } else { 1 };
        (self.rules != Rules::Recycled && weights.sum::<u128>() < bound).then_some(false)
    }

    /// The lines that are open to anybody, each once.
    fn live(&self, at: &Position) -> Vec<u128> {
        sorted(BOTH.into_iter().flat_map(|builder| self.open(at, builder)).map(|(line, _)| line))
    }
}

impl Arena for Kaplansky {
    fn describe(&self) -> String {
        let Position { owners, mover, turns, .. } = &self.start;
        let ([lead, other], tokens) =
            (turns.bias, turns.tokens.map(|count| counted(count, "token", "tokens")));
        format!(
            "Kaplansky's game for {} on a line{}, among the certificate's {} ({} at {lead}:{other}{}; {} starts)",
            self.length,
            if self.has_four_directions { " in four directions" } else { "" },
            counted(owners.len(), "point", "points"),
            self.rules.name(),
            tokens.map_or(String::new(), |tokens| format!(", with {tokens} each")),
            capitalised(self.rules.players()[*mover]),
        )
    }

    fn start(&self) -> Result<Position> {
        Ok(self.start.clone())
    }

    fn work(&self) -> usize {
        16 * (self.lines.len() + self.start.owners.len())
    }

    fn can_win(&self, at: &Position, seeker: Player) -> Option<bool> {
        if seeker == Other && !self.rules.has_draws() {
            return self.can_build(at, Lead).map(|wins| !wins);
        }
        self.can_build(at, seeker)
    }

    /// A stone never hurts its owner, so it does not matter who has a point off the open lines.
    fn normal_form(&self, at: &Position) -> Vec<u8> {
        let live = self.live(at).into_iter().fold(0, |all, line| all | line);
        let kept = if self.rules == Rules::Recycled { u128::MAX } else { live };
        let (mut form, bytes) = (vec![at.mover as u8], at.owners.len().div_ceil(8));
        push_packed(&mut form, at.next_turn(at.mover));
        for owner in [Some(Lead), Some(Other), None] {
            form.extend(&(stones(at, owner) & kept).to_le_bytes()[..bytes]);
        }
        form
    }

    /// A point on one open line is no better than any other free point of that line.
    fn worth_trying(&self, at: &Position, mut moves: Vec<Move>) -> Vec<Move> {
        if self.rules == Rules::Recycled {
            return moves;
        }
        let (live, free) = (self.live(at), stones(at, None));
        let (_, crossings) =
            live.iter().fold((0, 0), |(once, twice), line| (once | line, twice | once & line));
        let alone = live.iter().map(|line| line & free).filter(|rest| rest & crossings == 0);
        let kept = alone.fold(crossings, |kept, rest| kept | rest & rest.wrapping_neg());
        moves.retain(|step| matches!(step, Move::Take(point) if kept >> point & 1 == 1));
        moves
    }
}
