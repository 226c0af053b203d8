//! What the threads of one search have in common.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use crate::board::Board;
use crate::evaluation::Networks;
use crate::proof::Archive;
use crate::table::Table;
use crate::techniques::cards::Deck;
use crate::worker::Worker;
use crate::{Limit, Monitor, Settings};

/// The limits of one search, and how near it is to them.
pub struct Budget<'a> {
    /// The limits, and the techniques in use.
    pub settings: &'a Settings,
    monitor: &'a Monitor,
    pub(crate) archive: Option<&'a Archive>,
    nodes: AtomicU64,
    reached: OnceLock<Limit>,
}

impl<'a> Budget<'a> {
    /// A budget of which nothing is spent yet.
    pub fn unspent(settings: &'a Settings, monitor: &'a Monitor) -> Self {
        Self::new(settings, monitor, None)
    }

    pub(crate) fn new(
        settings: &'a Settings,
        monitor: &'a Monitor,
        archive: Option<&'a Archive>,
    ) -> Self {
        Self { settings, monitor, archive, nodes: AtomicU64::new(0), reached: OnceLock::new() }
    }

    /// Counts nodes.
    pub fn spend(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.monitor.add_nodes(nodes);
    }

    /// Counts the nodes of another search under the same monitor.
    pub(crate) fn include(&self, nodes: u64) {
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
        } else if self.archive.is_some_and(Archive::is_full) {
            Limit::Memory
        } else {
            return self.settings.pause.has_come().then_some(Limit::Stopped);
        };
        Some(*self.reached.get_or_init(|| limit))
    }
}

pub(crate) struct Shared<'a, const W: usize> {
    pub board: &'a Board<W>,
    pub budget: &'a Budget<'a>,
    pub networks: &'a Networks,
    pub archive: Option<&'a Archive>,
    /// As many as were asked for, if their working memory fits.
    pub threads: usize,
    pub table: Table<W>,
    pub deck: Deck<W>,
    /// Set when one thread has solved the position that all are working on.
    pub finished: AtomicBool,
}

impl<'a, const W: usize> Shared<'a, W> {
    pub fn new(board: &'a Board<W>, budget: &'a Budget<'a>, networks: &'a Networks) -> Self {
        let Settings { memory, threads, .. } = *budget.settings;
        let bytes = if budget.settings.keeps_steps() { memory / 2 } else { memory };
        Self::with_share(board, budget, networks, budget.archive, bytes, threads)
    }

    /// For a search that has only part of the budget's memory and threads.
    pub fn with_share(
        board: &'a Board<W>,
        budget: &'a Budget<'a>,
        networks: &'a Networks,
        archive: Option<&'a Archive>,
        bytes: usize,
        threads: usize,
    ) -> Self {
        // Threads beyond the first may take half of the memory; the table gets what is left.
        let thread_bytes = Worker::working_bytes(board);
        let threads = threads.clamp(1, 1 + bytes / 2 / thread_bytes.max(1));
        let bytes = bytes.saturating_sub(threads * thread_bytes + board.bytes()).max(bytes / 16);
        Self {
            board,
            budget,
            networks,
            archive,
            threads,
            // The rest is for the cards, and for the gaps that the allocator leaves.
            table: Table::new(bytes / 4 * 3),
            deck: Deck::new(bytes / 8, threads),
            finished: AtomicBool::new(false),
        }
    }
}
