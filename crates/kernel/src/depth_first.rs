//! Threads for the engines that try each move to its end, in a fixed order (ABDADA; Weill, 1996).
//!
//! All threads search the whole tree, and share what they prove. Each marks the positions that it is in. A
//! thread puts off a marked position until it has tried the other moves, and leaves one that another has
//! finished. Marks are hashes, but they only order the work: a collision cannot change an answer.

use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxBuildHasher;

use crate::budget::Limit;
use crate::saves::Saved;
use crate::table::{Answer, Answers};
use crate::team::{Member, Meter, Team};
use crate::words::Reader;

const MARKS: usize = 1 << 12;
/// The lowest bit of a mark, which is cleared when its position is finished.
const BUSY: u64 = 1;
const NODES_PER_LOOK: u64 = 32;
/// A search that ends within so many nodes has one thread.
const NODES_ALONE: u64 = 2_000;

/// Where one thread is in the search.
pub struct Line<'a> {
    /// Its count of nodes.
    pub meter: Meter<'a>,
    /// Those of all threads. A lone thread has none.
    marks: Arc<[AtomicU64]>,
    path: Vec<u64>,
    /// The depth of a position that another thread has finished, while this one returns there.
    unwind_to: Option<usize>,
}

impl<'a> Line<'a> {
    /// The leader's.
    pub fn new(meter: Meter<'a>) -> Self {
        let count = if meter.threads > 1 { MARKS } else { 0 };
        let marks = (0..count).map(|_| AtomicU64::new(0)).collect();
        Self { meter, marks, path: Vec::new(), unwind_to: None }
    }

    /// A helper's.
    #[must_use]
    pub fn sibling(&self) -> Self {
        let (meter, marks) = (self.meter.sibling(), self.marks.clone());
        Self { meter, marks, path: Vec::new(), unwind_to: None }
    }

    /// Counts a node. An error must be passed up, as far as [`enter`] or [`solve`].
    #[inline]
    pub fn count_node(&mut self) -> Result<(), Limit> {
        if self.meter.count(NODES_PER_LOOK) { self.look() } else { Ok(()) }
    }

    fn look(&mut self) -> Result<(), Limit> {
        if self.meter.must_return() {
            return Err(Limit::Stopped);
        }
        let is_finished = |&mark: &u64| self.slot(mark).load(Relaxed) == mark - BUSY;
        self.unwind_to = self.path.iter().position(is_finished);
        self.unwind_to.map_or(Ok(()), |_| Err(Limit::Stopped))
    }

    /// Whether there are other threads.
    #[inline]
    pub fn is_shared(&self) -> bool {
        !self.marks.is_empty()
    }

    /// Whether another thread is in a position.
    #[inline]
    pub fn is_busy(&self, position: impl Hash) -> bool {
        self.is_shared() && {
            let mark = mark_of(position);
            self.slot(mark).load(Relaxed) == mark
        }
    }

    fn slot(&self, mark: u64) -> &AtomicU64 {
        &self.marks[(mark >> 32) as usize % MARKS]
    }
}

fn mark_of(position: impl Hash) -> u64 {
    FxBuildHasher.hash_one(position) | BUSY
}

/// One thread's knowledge of a kind of game.
pub trait Engine<'a>: Member<'a> {
    /// Its place in the search.
    fn line(&mut self) -> &mut Line<'a>;
}

/// Searches a position under its mark. `search` must share its result before it returns. `None` if another
/// thread has finished the position first, whose result should now be looked up.
#[inline]
pub fn enter<'a, E: Engine<'a>, T>(
    engine: &mut E,
    position: impl Hash,
    search: impl FnOnce(&mut E) -> Result<T, Limit>,
) -> Result<Option<T>, Limit> {
    let line = engine.line();
    let mark = line.is_shared().then(|| mark_of(position));
    // A mark near the root must outlast the many below it, so a slot in use is left alone.
    let is_own = mark.is_some_and(|mark| {
        line.path.push(mark);
        let claim = |old| (old & BUSY == 0).then_some(mark);
        line.slot(mark).fetch_update(Relaxed, Relaxed, claim).is_ok()
    });
    let found = search(engine);
    let Some(mark) = mark else { return found.map(Some) };

    let line = engine.line();
    line.path.pop();
    if found.is_ok() || is_own {
        let after = if found.is_ok() { mark - BUSY } else { 0 };
        _ = line.slot(mark).compare_exchange(mark, after, Relaxed, Relaxed);
    }
    match line.unwind_to.take_if(|depth| *depth == line.path.len()) {
        Some(_) => Ok(None),
        None => found.map(Some),
    }
}

/// An engine whose positions have keys, and a yes or a no.
pub trait Remembering<'a>: Engine<'a> {
    /// The table of all threads.
    fn answers(&self) -> &Answers;

    /// A position's answer, from the table or else by `search`. `None` if it `may_wait`, and another
    /// thread is in it.
    fn recall<A: Into<Answer>>(
        &mut self,
        key: &[u8],
        may_wait: bool,
        search: impl Fn(&mut Self) -> Result<A, Limit>,
    ) -> Result<Option<bool>, Limit> {
        loop {
            let known = self.answers().get(key).map(|answer| answer.holds);
            if known.is_some() || may_wait && self.line().is_busy(key) {
                return Ok(known);
            }
            let found = enter(self, key, |engine| {
                let (start, answer): (_, Answer) = (engine.meter().nodes(), search(engine)?.into());
                engine.answers().add(key, answer, engine.meter().work_since(start));
                Ok(answer.holds)
            })?;
            if found.is_some() {
                return Ok(found);
            }
        }
    }
}

impl<'a, E: Remembering<'a>> Saved for Team<E> {
    fn save(&mut self) -> Vec<u32> {
        self.leader.answers().save()
    }

    fn restore(&mut self, words: &mut Reader) -> Option<()> {
        self.leader.answers().restore(words, self.leader.meter().budget)
    }
}

/// Runs a search from the root on all threads.
pub fn solve<'a, E: Engine<'a>, T: Send>(
    team: &mut Team<E>,
    search: impl Fn(&mut E) -> Result<T, Limit> + Sync,
) -> Result<T, Limit> {
    team.solve(NODES_ALONE, |engine, nodes| {
        engine.line().meter.allow(nodes);
        let found = search(engine);
        engine.line().meter.report();
        found.ok()
    })
}

/// A position's moves in order, but that each can be put off once.
pub struct Moves<M> {
    moves: VecDeque<M>,
    /// How many at the front have not been looked at.
    fresh: usize,
    is_first: bool,
}

impl<M> Moves<M> {
    /// These moves, the most promising first.
    pub fn new(moves: Vec<M>) -> Self {
        Self { fresh: moves.len(), moves: moves.into(), is_first: true }
    }

    /// The next move, and whether it may be put off. The first may not: mostly it is the only one that is
    /// needed, so threads do best to share it.
    #[expect(clippy::should_implement_trait, reason = "a loop over it puts moves back")]
    pub fn next(&mut self) -> Option<(M, bool)> {
        let may_wait = self.fresh > 0 && !std::mem::take(&mut self.is_first);
        self.fresh = self.fresh.saturating_sub(1);
        Some((self.moves.pop_front()?, may_wait))
    }

    /// Leaves a move until the others have been tried.
    pub fn put_off(&mut self, step: M) {
        self.moves.push_back(step);
    }
}
