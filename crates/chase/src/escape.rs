//! Whether the runner gets out, perhaps within a number of moves.
//!
//! The runner is never let onto a cell that it could have reached from an earlier one. That changes
//! no result: against such a move the keeper plays as if the runner had gone there at once.

use posgame_kernel::depth_first::Moves;
use posgame_kernel::{Bits, Limit, Technique};

use crate::arena::Cell;
use crate::cards::{Keep, Outcome, Position, Run, Topic};
use crate::danger::{Danger, UNBOUNDED};
use crate::search::Search;
use crate::steps::EVIDENT;

/// The runner's first move, if it is to a cell, and its win. `None` if the keeper wins, whose
/// replies are then left on their stack.
pub(crate) type Flight<const W: usize> = Option<(Option<Cell>, Run<W>)>;

impl<const W: usize> Search<'_, W> {
    /// The keeper is to make `due` blocks, at least one. The runner has `turns` moves.
    pub fn hold(
        &mut self,
        cell: Cell,
        due: u32,
        free: Bits<W>,
        turns: u32,
    ) -> Result<Outcome<W>, Limit> {
        if self.arena.ways_out.has(cell) && turns > 0 {
            return Ok(Outcome::Runner(self.way_out(cell, due, 1)));
        }
        let danger = self.assess(cell, free, due, turns);
        match self.known(cell, due, danger, turns) {
            Some(outcome) => Ok(outcome),
            None => self.solve(escape(cell, due, danger, turns), Self::try_blocks),
        }
    }

    pub fn assess(&self, cell: Cell, free: Bits<W>, due: u32, turns: u32) -> Danger<W> {
        if self.techniques.has(Technique::Danger) && self.techniques.has(Technique::Onward) {
            return self.cpu.run(
                #[inline(always)]
                || self.arena.danger(cell, free, due, turns),
            );
        }
        let threats = if turns == 0 { Bits::EMPTY } else { self.arena.near[cell as usize] & free };
        Danger { threats, live: free, jumps: threats.len() }
    }

    #[inline]
    fn known(&mut self, cell: Cell, due: u32, danger: Danger<W>, turns: u32) -> Option<Outcome<W>> {
        if danger.threats.len() <= due {
            return Some(Outcome::Keeper(Keep { block: danger.threats.first(), proof: EVIDENT }));
        }
        self.cards.find(escape(cell, due, danger, turns))
    }

    fn try_blocks(&mut self, position: Position<W>) -> Result<Outcome<W>, Limit> {
        let Position { cell, due, live, turns, .. } = position;
        let (first_case, first_reply) = (self.cases.len(), self.replies.len());
        let (mut blocks, mut ranking) = (live, Vec::new());
        // A pass comes first: the runner's answer to it shows where a block can matter.
        // If the runner could step back, passes would never end.
        let mut block = live.first().filter(|_| !self.techniques.has(Technique::Onward));
        Ok(loop {
            let free = block.map_or(live, |block| live.without(block));
            let answer = self.under_mark(position, block, |own| match due {
                1 => Ok(own.run(cell, free, turns)?.map(|(_, run)| run).ok_or(None)),
                _ => Ok(own.hold(cell, due - 1, free, turns)?.run_or_block()),
            })?;
            match answer {
                Ok(answer) => blocks = self.add_case(blocks, block, answer),
                Err(next) => {
                    self.cases.truncate(first_case);
                    break Outcome::Keeper(self.keep(
                        cell,
                        turns,
                        live,
                        block.or(next),
                        first_reply,
                    ));
                }
            }
            if block.is_none() && due == 1 && self.techniques.has(Technique::MakerZones) {
                blocks = self.add_known_cases(cell, live, blocks, turns);
            }
            if due > 1 && ranking.is_empty() {
                ranking = self.by_stifling(cell, live, blocks, turns);
            }
            let idle = self.idle_blocks(position, blocks);
            block = match due {
                1 => self.nearest(cell, live, idle),
                _ => ranking.iter().copied().find(|&block| idle.has(block)),
            };
            if block.is_none() {
                break Outcome::Runner(self.join_cases(cell, first_case, u32::max));
            }
        })
    }

    /// Rules out the blocks that a card answers, and returns the rest.
    fn add_known_cases(
        &mut self,
        cell: Cell,
        live: Bits<W>,
        mut blocks: Bits<W>,
        turns: u32,
    ) -> Bits<W> {
        let moves = self.arena.near[cell as usize] & live;
        let (beyond, turns) = (live - moves, one_less(turns));
        for to in moves.iter() {
            let mut end = usize::MAX;
            while !blocks.is_empty() {
                let others = blocks.without(to);
                let helps = |zone: Bits<W>| zone.is_within(beyond) && !others.is_within(zone);
                let runs = &self.cards.hand(Topic::Escape, to, 1).runs;
                let Some(at) = runs.last_before(end, helps, |&(needs, _)| needs <= turns) else {
                    break;
                };
                let (zone, (needs, proof)) = (runs.all().0[at], runs.all().1[at]);
                let run = self.jump(cell, to, Run { zone, turns: needs + 1, proof });
                (end, blocks) = (at, self.add_case(blocks, None, run));
            }
        }
        blocks
    }

    /// The runner is to move, and has `turns` moves.
    pub fn run(&mut self, cell: Cell, free: Bits<W>, turns: u32) -> Result<Flight<W>, Limit> {
        if turns == 0 {
            return Ok(None);
        }
        if self.arena.ways_out.has(cell) {
            return Ok(Some((None, self.way_out(cell, 0, 1))));
        }
        let moves = self.arena.near[cell as usize] & free;
        if let Some(to) = (moves & self.arena.rim).first() {
            let won = Run { zone: Bits::EMPTY, turns: 1, proof: EVIDENT };
            return Ok(Some((Some(to), self.jump(cell, to, won))));
        }
        let turns = one_less(turns);
        let beyond =
            if self.techniques.has(Technique::Onward) { free - moves } else { free.with(cell) };
        let first_reply = self.replies.len();
        let win = |search: &mut Self, to: Cell, then: Run<W>| {
            search.replies.truncate(first_reply);
            Ok(Some((Some(to), search.jump(cell, to, Run { turns: then.turns + 1, ..then }))))
        };
        if let Some(to) = (moves & self.arena.ways_out).first().filter(|_| turns > 0) {
            let then = self.way_out(to, 1, 1);
            return win(self, to, then);
        }
        let mut open = Vec::new();
        for to in moves.iter() {
            let danger = self.assess(to, beyond.without(to), 1, turns);
            match self.known(to, 1, danger, turns) {
                Some(Outcome::Runner(then)) => return win(self, to, then),
                Some(Outcome::Keeper(keep)) => self.replies.push(keep.proof),
                None => open.push((to, danger)),
            }
        }
        if open.len() > 1 {
            open.sort_by_cached_key(|&(to, danger)| !self.promise(to, danger.live));
        }
        let mut open = Moves::new(open);
        while let Some(((to, danger), may_wait)) = open.next() {
            let position = escape(to, 1, danger, turns);
            if may_wait && self.line.is_busy(position) {
                open.put_off((to, danger));
                continue;
            }
            match self.solve(position, Self::try_blocks)? {
                Outcome::Runner(then) => return win(self, to, then),
                Outcome::Keeper(keep) => self.replies.push(keep.proof),
            }
        }
        Ok(None)
    }
}

fn escape<const W: usize>(cell: Cell, due: u32, danger: Danger<W>, turns: u32) -> Position<W> {
    Position { topic: Topic::Escape, cell, due, live: danger.live, turns }
}

fn one_less(turns: u32) -> u32 {
    if turns == UNBOUNDED { turns } else { turns - 1 }
}
