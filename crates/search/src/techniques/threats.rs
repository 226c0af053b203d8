//! Maker's runs of forcing moves. Taking one vertex of a set with two left forces
//! Breaker to take the other; a run wins on reaching two such sets that overlap.
//!
//! Breaker's replies threaten nothing, so forcing moves commute, and trying them
//! in the order in which they appear loses no run.

use posgame_kernel::Bits;

use crate::board::SetId;
use crate::position::Position;
use crate::proof::{Lemma, Prover};

/// The most forcing moves to try in one position.
const FORCING_MOVES: u32 = 24;

#[derive(Default)]
pub(crate) struct Threats {
    /// The sets with two free vertices, and those vertices. No two overlap.
    twos: Vec<(SetId, [u32; 2])>,
    budget: u32,
}

#[derive(Clone, Copy)]
struct Run<const W: usize> {
    free: Bits<W>,
    unblocked: Bits<W>,
    /// The free vertices of `twos`.
    in_twos: Bits<W>,
}

impl Threats {
    /// A run that wins if Maker moves now and Breaker has `blocked` as well.
    pub fn find<const W: usize>(
        &mut self,
        prover: &mut Prover<W>,
        position: &Position<W>,
        blocked: Bits<W>,
    ) -> Option<Lemma<W>> {
        self.twos.clear();
        self.budget = FORCING_MOVES;
        let mut run = Run {
            free: position.key.free - blocked,
            unblocked: position.key.unblocked() - blocked,
            in_twos: Bits::EMPTY,
        };
        for (id, rest) in position.rests(prover.board) {
            if rest.tail().tail().is_empty()
                && !rest.meets(blocked)
                && let Some(win) = self.add(prover, &mut run, id, rest)
            {
                return Some(win);
            }
        }
        self.extend(prover, run, 0)
    }

    /// Notes a set with at most two free vertices, and returns the win if it gives one.
    fn add<const W: usize>(
        &mut self,
        prover: &mut Prover<W>,
        run: &mut Run<W>,
        id: SetId,
        rest: Bits<W>,
    ) -> Option<Lemma<W>> {
        let first = rest.first()?;
        let Some(second) = rest.tail().first() else { return Some(prover.threat(id, first)) };
        let Some(fork) = (rest & run.in_twos).first() else {
            run.in_twos |= rest;
            self.twos.push((id, [first, second]));
            return None;
        };
        let &(other, ends) = self.twos.iter().find(|(_, ends)| ends.contains(&fork))?;
        let last = first + second - fork;
        let reply = ends[0] + ends[1] - fork;
        (last != reply).then(|| {
            let threat = prover.threat(id, last);
            prover.after_forcing(other, fork, reply, threat)
        })
    }

    fn extend<const W: usize>(
        &mut self,
        prover: &mut Prover<W>,
        run: Run<W>,
        start: usize,
    ) -> Option<Lemma<W>> {
        let end = self.twos.len();
        for index in start..end {
            let (set, [a, b]) = self.twos[index];
            for (taken, reply) in [(a, b), (b, a)] {
                self.budget = self.budget.checked_sub(1)?;
                if let Some(win) = self.force(prover, run, taken, reply, index + 1) {
                    return Some(prover.after_forcing(set, taken, reply, win));
                }
                self.twos.truncate(end);
            }
        }
        None
    }

    fn force<const W: usize>(
        &mut self,
        prover: &mut Prover<W>,
        before: Run<W>,
        taken: u32,
        reply: u32,
        next: usize,
    ) -> Option<Lemma<W>> {
        let free = before.free.without(taken).without(reply);
        let mut run = Run {
            free,
            unblocked: before.unblocked.without(reply),
            in_twos: before.in_twos & free,
        };
        let mut promising = false;
        let board = prover.board;
        for &id in board.through(taken) {
            let rest = board.set(id) & free;
            // Only a set that other forcing moves could bring down to two is of use.
            if board.set(id).is_within(run.unblocked)
                & (rest - run.in_twos).tail().tail().is_empty()
            {
                promising = true;
                if rest.tail().tail().is_empty()
                    && let Some(win) = self.add(prover, &mut run, id, rest)
                {
                    return Some(win);
                }
            }
        }
        if promising { self.extend(prover, run, next) } else { None }
    }
}
