//! What the small searches share: a table that keeps to the memory limit, and a look at the other limits.

use std::hash::Hash;

use posgame_kernel::{Budget, Limit};
use rustc_hash::FxHashMap;

const NODES_PER_LOOK: u64 = 1 << 10;

pub(crate) struct Meter<'a> {
    pub budget: &'a Budget<'a>,
    nodes: u64,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { budget, nodes: 0 }
    }

    pub fn count_node(&mut self) -> Result<(), Limit> {
        self.nodes += 1;
        if !self.nodes.is_multiple_of(NODES_PER_LOOK) {
            return Ok(());
        }
        self.budget.spend(NODES_PER_LOOK);
        self.budget.check()
    }

    /// Whether a table has outgrown its memory, if each key holds so many bytes besides itself.
    pub fn is_full<K, V>(&self, table: &FxHashMap<K, V>, more_bytes: usize) -> bool {
        // A table doubles, and holds both copies while it does.
        let settings = self.budget.settings;
        // A certificate gets the other half.
        table.len() * (4 * size_of::<(K, V)>() + more_bytes)
            > settings.memory >> u8::from(settings.prove)
    }

    /// Remembers an answer and returns it. A full table starts afresh.
    pub fn keep<K: Eq + Hash>(
        &self,
        table: &mut FxHashMap<K, bool>,
        key: K,
        more_bytes: usize,
        answer: bool,
    ) -> bool {
        if self.is_full(table, more_bytes) {
            table.clear();
        }
        table.insert(key, answer);
        answer
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.spend(self.nodes % NODES_PER_LOOK);
    }
}
