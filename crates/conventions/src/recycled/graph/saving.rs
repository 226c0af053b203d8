//! The whole graph, written and read. Checkpoints hold it in this form, which must stay readable.

use std::cmp::Reverse;

use posgame_kernel::Saved;
use posgame_kernel::checkpoint::kinds;
use posgame_kernel::words::{Reader, put_bits};

use super::{Graph, NOBODY, State, Waiter};
use crate::recycled::board::Position;

/// Each has its place in this list as its word. The later words are wins, by their turns.
const OPEN_STATES: [State; 3] = [State::Idle, State::Queued, State::Waiting];

impl<const W: usize> Saved for Graph<'_, W> {
    fn save(&mut self) -> Vec<u32> {
        let (mut out, count) = (vec![kinds::RECYCLED], self.board.live_count());
        out.extend(self.board.fingerprint());
        out.push(self.nodes.len() as u32);
        for node in &self.nodes {
            let Position { live, parked, mover, turns } = node.position;
            live.into_iter().for_each(|tokens| put_bits(&mut out, tokens, count));
            let state = match node.state {
                State::Won(turns) => OPEN_STATES.len() as u32 + turns,
                open => OPEN_STATES.iter().take_while(|&&state| state != open).count() as u32,
            };
            out.extend(parked);
            out.extend([
                mover as u32,
                turns.unwrap_or(u32::MAX),
                state,
                node.distance,
                node.first_waiter,
            ]);
        }
        out.extend(self.waiters.iter().flat_map(|waiter| [waiter.node, waiter.next]));
        out
    }

    fn restore(&mut self, words: &mut Reader) -> Option<()> {
        words.expect(&[kinds::RECYCLED])?;
        words.expect(&self.board.fingerprint())?;
        let count = self.board.live_count();
        for number in 0..words.word()? {
            let (live, parked) = ([words.bits(count)?, words.bits(count)?], words.array()?);
            let (mover, [turns, state, distance, first_waiter]) = (words.player()?, words.array()?);
            let turns = (turns != u32::MAX).then_some(turns);
            if self.add(Position { live, parked, mover, turns }, distance) != number {
                return None;
            }
            let won = || State::Won(state - OPEN_STATES.len() as u32);
            let state = OPEN_STATES.get(state as usize).copied().unwrap_or_else(won);
            let node = &mut self.nodes[number as usize];
            (node.state, node.first_waiter) = (state, first_waiter);
            self.queue.extend((state == State::Queued).then_some((Reverse(distance), number)));
            self.budget.may_restore(self.check_memory().is_ok())?;
        }
        while !words.0.is_empty() {
            let [node, next] = words.array()?;
            if node as usize >= self.nodes.len()
                || next != NOBODY && next as usize >= self.waiters.len()
            {
                return None;
            }
            self.waiters.push(Waiter { node, next });
        }
        Some(())
    }
}
