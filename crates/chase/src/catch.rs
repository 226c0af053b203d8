//! Whether the keeper catches the runner within a number of turns.
//!
//! Here a step back may gain time, so this is a search of the real game.

use posgame_kernel::{Bits, Limit};

use crate::arena::Cell;
use crate::cards::{Outcome, Position, Run, Topic};
use crate::danger::UNBOUNDED;
use crate::escape::Flight;
use crate::search::Search;
use crate::steps::EVIDENT;

impl<const W: usize> Search<'_, W> {
    /// The keeper is to make `due` blocks, at least one, and has `turns` turns after this one.
    pub fn catch(
        &mut self,
        cell: Cell,
        due: u32,
        free: Bits<W>,
        turns: u32,
    ) -> Result<Outcome<W>, Limit> {
        if !self.arena.inner.has(cell) {
            return Ok(Outcome::Runner(self.way_out(cell, due, UNBOUNDED)));
        }
        // The runner's last move needs a free cell one step further.
        let live = self.arena.reachable(cell, free, turns + 1);
        let position = Position { topic: Topic::Catch, cell, due, live, turns };
        self.cards.find(position).map_or_else(|| self.solve(position, Self::try_to_catch), Ok)
    }

    fn try_to_catch(&mut self, position: Position<W>) -> Result<Outcome<W>, Limit> {
        let Position { cell, due, live, turns, .. } = position;
        let (first_case, first_reply) = (self.cases.len(), self.replies.len());
        let (mut blocks, mut block) = (live, None);
        loop {
            let free = block.map_or(live, |block| live.without(block));
            let answer = self.under_mark(position, block, |own| match due {
                1 => Ok(own.outlast(cell, free, turns)?.map(|(_, run)| run).ok_or(None)),
                _ => Ok(own.catch(cell, due - 1, free, turns)?.run_or_block()),
            })?;
            match answer {
                Ok(answer) => blocks = self.add_case(blocks, block, answer),
                Err(next) => {
                    self.cases.truncate(first_case);
                    return Ok(Outcome::Keeper(self.keep(
                        cell,
                        turns,
                        live,
                        block.or(next),
                        first_reply,
                    )));
                }
            }
            let room = |&block: &Cell| self.room_to_run(cell, live.without(block));
            block = self.idle_blocks(position, blocks).iter().min_by_key(room);
            if block.is_none() {
                let run = self.join_cases(cell, first_case, u32::min);
                return Ok(Outcome::Runner(Run {
                    turns: run.turns.saturating_add(u32::from(due == 1)),
                    ..run
                }));
            }
        }
    }

    /// The runner is to move, and the keeper has `turns` turns.
    pub fn outlast(&mut self, cell: Cell, free: Bits<W>, turns: u32) -> Result<Flight<W>, Limit> {
        if !self.arena.inner.has(cell) {
            return Ok(Some((None, self.way_out(cell, 0, UNBOUNDED))));
        }
        let moves = self.arena.near[cell as usize] & free;
        let last_move = (moves & self.arena.rim).first().map(|to| (to, UNBOUNDED));
        if let Some((to, turns)) =
            last_move.or(moves.first().filter(|_| turns == 0).map(|to| (to, 0)))
        {
            return Ok(Some((
                Some(to),
                self.jump(cell, to, Run { zone: Bits::EMPTY, turns, proof: EVIDENT }),
            )));
        }
        let (free, first_reply) = (free.with(cell), self.replies.len());
        let mut moves: Vec<_> = moves.iter().collect();
        moves.sort_by_cached_key(|&to| !self.room_to_run(to, free));
        for to in moves {
            match self.catch(to, 1, free.without(to), turns - 1)? {
                Outcome::Runner(then) => {
                    self.replies.truncate(first_reply);
                    return Ok(Some((Some(to), self.jump(cell, to, then))));
                }
                Outcome::Keeper(keep) => self.replies.push(keep.proof),
            }
        }
        Ok(None)
    }

    /// The runs of two moves from a cell.
    fn room_to_run(&self, cell: Cell, free: Bits<W>) -> u32 {
        let moves = |from: Cell| self.arena.near[from as usize] & free;
        moves(cell).iter().map(|to| moves(to).len() + 1).sum()
    }
}
