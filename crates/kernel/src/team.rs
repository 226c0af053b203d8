//! The threads of one search: each has an engine of its own, and all work on the same position.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::budget::{Budget, Limit};
use crate::dfpn::{Node, Outcome};
use crate::threads::together;

/// One thread's count of nodes, and its reasons to return.
pub struct Meter<'a> {
    /// That of the whole search.
    pub budget: &'a Budget<'a>,
    /// How many threads the search has.
    pub threads: usize,
    /// Set when one thread has returned from the position that all are working on.
    finished: Arc<AtomicBool>,
    nodes: u64,
    reported: u64,
    /// The count at which to return, solved or not.
    until: u64,
}

impl<'a> Meter<'a> {
    /// The leader's, in a search with so many threads.
    pub fn new(budget: &'a Budget<'a>, threads: usize) -> Self {
        let (threads, finished) = (threads.max(1), Arc::default());
        Self { budget, threads, finished, nodes: 0, reported: 0, until: u64::MAX }
    }

    /// One for another engine of the same search, which ends when that does.
    #[must_use]
    pub fn sibling(&self) -> Self {
        Self { finished: self.finished.clone(), ..Self::new(self.budget, self.threads) }
    }

    /// The nodes that it has counted.
    #[inline]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The nodes since it stood at `start`.
    #[inline]
    pub fn work_since(&self, start: u64) -> u32 {
        u32::try_from(self.nodes - start).unwrap_or(u32::MAX)
    }

    /// The nodes until it must return.
    pub fn left(&self) -> u64 {
        self.until.saturating_sub(self.nodes)
    }

    /// Counts the nodes of a sibling, which has reported them itself.
    pub fn include(&mut self, nodes: u64) {
        (self.nodes, self.reported) = (self.nodes + nodes, self.reported + nodes);
    }

    /// Counts nodes, which the next [`count`](Self::count) takes notice of.
    #[inline]
    pub fn add(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// Takes so many nodes from what is [left](Self::left), without counting them: they are in the budget already.
    pub fn forgo(&mut self, nodes: u64) {
        self.until = self.until.saturating_sub(nodes);
    }

    /// Counts a node. Once in `interval`, it is time to look at the limits and the other threads.
    #[inline]
    pub(crate) fn count(&mut self, interval: u64) -> bool {
        self.nodes += 1;
        self.nodes - self.reported >= interval || self.nodes >= self.until
    }

    pub(crate) fn must_return(&mut self) -> bool {
        self.report();
        self.nodes >= self.until || self.finished.load(Relaxed) || self.budget.check().is_err()
    }

    pub(crate) fn allow(&mut self, nodes: u64) {
        self.until = self.nodes.saturating_add(nodes);
    }

    pub(crate) fn report(&mut self) {
        self.budget.spend(self.nodes - self.reported);
        self.reported = self.nodes;
    }
}

/// One thread's engine.
pub trait Member<'a>: Send + Sized {
    /// Its meter.
    fn meter(&self) -> &Meter<'a>;

    /// An engine for another thread, with a [sibling](Meter::sibling) of that meter and the same table.
    #[must_use]
    fn helper(&self) -> Self;

    /// Lets the leader see all that this helper has found.
    fn hand_in(&mut self) {}
}

/// Engines that share what they know, from one position to the next.
pub struct Team<E> {
    /// The engine of the calling thread.
    pub leader: E,
    helpers: Vec<E>,
}

impl<'a, E: Member<'a>> Team<E> {
    /// Its helpers are made when they are first needed.
    pub fn new(leader: E) -> Self {
        Self { leader, helpers: Vec::new() }
    }

    /// Runs `work`, which is given a number of nodes and can go on where it left off, until it has a result.
    /// The leader has `alone` nodes first: most positions are solved sooner than more threads would pay.
    pub fn solve<T: Send>(
        &mut self,
        alone: u64,
        work: impl Fn(&mut E, u64) -> Option<T> + Sync,
    ) -> Result<T, Limit> {
        let &Meter { budget, threads, .. } = self.leader.meter();
        budget.check()?;
        let mut found = work(&mut self.leader, if threads == 1 { u64::MAX } else { alone });
        if found.is_none() && threads > 1 && budget.check().is_ok() {
            found = self.together(|engine| work(engine, u64::MAX)).into_iter().flatten().next();
        }
        found.ok_or_else(|| budget.limit())
    }

    /// Runs `search` on every thread, with its share of so many nodes. The outcome is a lemma if any has one.
    pub fn stretch<N: Node>(
        &mut self,
        nodes: u64,
        search: impl Fn(&mut E, u64) -> Outcome<N> + Sync,
    ) -> Outcome<N> {
        let share = nodes / self.leader.meter().threads as u64;
        let outcomes = self.together(|engine| search(engine, share)).into_iter();
        let best = outcomes.max_by_key(|outcome| matches!(outcome, Outcome::Solved(_)));
        best.expect("the leader has an outcome")
    }

    /// Runs `work` on every thread. When one returns, the others soon do.
    pub fn together<T: Send>(&mut self, work: impl Fn(&mut E) -> T + Sync) -> Vec<T> {
        let Self { leader, helpers } = self;
        helpers.resize_with(leader.meter().threads - 1, || leader.helper());
        let results = together(leader, helpers, |engine| {
            let result = work(engine);
            engine.meter().finished.store(true, Relaxed);
            result
        });
        leader.meter().finished.store(false, Relaxed);
        helpers.iter_mut().for_each(E::hand_in);
        results
    }
}
