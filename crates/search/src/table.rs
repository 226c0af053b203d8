//! The positions that a Maker-Breaker search has seen so far.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::node::Node;
use crate::position::Key;
use crate::proof::Lemma;
use crate::store::{Store, Stored};

pub(crate) type SharedNode<const W: usize> = Arc<Mutex<Node<W>>>;
pub(crate) type Table<const W: usize> = Store<Key<W>, Entry<W>>;

#[derive(Clone)]
pub(crate) enum Entry<const W: usize> {
    Open { node: SharedNode<W>, bytes: u32 },
    Solved { lemma: Lemma<W>, work: u32 },
}

impl<const W: usize> Entry<W> {
    pub fn work(&self) -> u32 {
        match self {
            Self::Open { node, .. } => node.lock().work,
            Self::Solved { work, .. } => *work,
        }
    }
}

impl<const W: usize> Stored for Entry<W> {
    fn bytes(&self) -> usize {
        match self {
            Self::Open { bytes, .. } => *bytes as usize,
            Self::Solved { .. } => 0,
        }
    }

    fn weigh_again(&mut self) {
        if let Self::Open { node, bytes } = self {
            *bytes = node.try_lock().map_or(*bytes, |node| node.bytes() as u32);
        }
    }

    fn worth(&self) -> Option<u32> {
        match self {
            Self::Open { node, .. } if Arc::strong_count(node) > 1 => None,
            Self::Open { node, .. } => Some(node.try_lock()?.work),
            Self::Solved { work, .. } => Some(work.saturating_mul(2)),
        }
    }
}

impl<const W: usize> Table<W> {
    /// Adds a node, unless another thread was first. Returns what the table holds now.
    pub fn open(&self, key: Key<W>, node: Node<W>) -> Entry<W> {
        self.add(key, Entry::Open { bytes: node.bytes() as u32, node: Arc::new(Mutex::new(node)) })
    }

    pub fn close(&self, key: Key<W>, lemma: Lemma<W>, work: u32) {
        self.replace(key, Entry::Solved { lemma, work });
    }

    /// Every unsolved position.
    pub fn open_nodes(&self) -> Vec<(Key<W>, SharedNode<W>)> {
        let mut nodes = Vec::new();
        self.each(|key, entry| {
            if let Entry::Open { node, .. } = entry {
                nodes.push((*key, node.clone()));
            }
        });
        nodes
    }
}
