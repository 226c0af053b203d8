//! The limits of a search, and how near it is to them.

use std::fmt;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use crate::clock::Instant;
use crate::journal::Archive;
use crate::monitor::Monitor;
use crate::settings::Settings;
use crate::technique::Technique;

/// What ended a search before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The deadline passed.
    Time,
    /// The proof, or the least that the search must hold, outgrew the memory allowed.
    Memory,
    /// The node limit was reached.
    Nodes,
    /// [`Monitor::stop`] was called.
    Stopped,
}

/// A game that is too large to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge {
    /// What there is too much of, as a plural noun.
    pub what: &'static str,
    /// How many there are.
    pub count: usize,
    /// The most that the search takes.
    pub limit: usize,
}

impl TooLarge {
    /// Fails if there are more than the limit.
    pub fn check(what: &'static str, count: usize, limit: usize) -> Result<(), Self> {
        if count > limit { Err(Self { what, count, limit }) } else { Ok(()) }
    }
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { what, count, limit } = self;
        write!(f, "the game has {count} {what}, and the search takes at most {limit}")
    }
}

impl std::error::Error for TooLarge {}

/// What one search may spend, and has spent.
pub struct Budget<'a> {
    /// The limits, and the techniques in use.
    pub settings: &'a Settings,
    /// The record of the search's steps, if it keeps one. The search ends once that is full.
    pub archive: Option<Arc<Archive>>,
    monitor: &'a Monitor,
    nodes: AtomicU64,
    reached: OnceLock<Limit>,
}

impl<'a> Budget<'a> {
    /// A budget of which nothing is spent yet.
    pub fn unspent(settings: &'a Settings, monitor: &'a Monitor) -> Self {
        let (archive, nodes, reached) = Default::default();
        Self { settings, archive, monitor, nodes, reached }
    }

    /// The same with an archive, if the settings call for steps. It leaves half of the memory to a table,
    /// which writing the certificate out needs again.
    pub fn with_archive(settings: &'a Settings, monitor: &'a Monitor) -> Self {
        let archive = settings.keeps_steps().then(|| Archive::new(settings.memory / 8 * 3));
        Self { archive, ..Self::unspent(settings, monitor) }
    }

    /// The monitor that it reports to.
    pub fn monitor(&self) -> &'a Monitor {
        self.monitor
    }

    /// Whether a technique is in use.
    #[inline]
    pub fn uses(&self, technique: Technique) -> bool {
        self.settings.techniques.has(technique)
    }

    /// Counts nodes.
    pub fn spend(&self, nodes: u64) {
        self.include(nodes);
        self.monitor.add_nodes(nodes);
    }

    /// Counts a node, and fails once a limit is reached. Threads do better with a [`Meter`](crate::team::Meter) each.
    pub fn count_node(&self) -> Result<(), Limit> {
        self.spend(1);
        self.check()
    }

    /// Counts the nodes of another search under the same monitor.
    pub fn include(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// The nodes counted so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Ends the search, since what it must hold does not fit.
    pub fn run_out_of_memory(&self) {
        self.reached.get_or_init(|| Limit::Memory);
    }

    /// The first limit that was reached, if one has been.
    pub fn exhausted(&self) -> Option<Limit> {
        let limit = if let Some(&limit) = self.reached.get() {
            limit
        } else if self.monitor.is_stopped() {
            Limit::Stopped
        } else if self.settings.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Limit::Time
        } else if self.settings.node_limit.is_some_and(|limit| self.nodes() >= limit) {
            Limit::Nodes
        } else if self.archive.as_deref().is_some_and(Archive::is_full) {
            Limit::Memory
        } else {
            return self.settings.pause.has_come().then_some(Limit::Stopped);
        };
        Some(*self.reached.get_or_init(|| limit))
    }

    /// Fails once a limit is reached.
    pub fn check(&self) -> Result<(), Limit> {
        self.exhausted().map_or(Ok(()), Err)
    }

    /// Why a search has returned without an answer.
    pub fn limit(&self) -> Limit {
        self.exhausted().unwrap_or(Limit::Stopped)
    }
}
