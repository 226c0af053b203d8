//! What a solver knows, and the share of the memory that each part of it gets.

use std::sync::RwLock;

use posgame_kernel::Settings;

use crate::cards::{Card, Deck};
use crate::node::Node;
use crate::reasons::{Numbering, Reason};

/// A longer deck costs more to look through than it saves.
const MOST_CARDS: usize = 20_000;
/// A node with its usual moves, threats and fills.
const NODE_BYTES: usize = 1 << 10;
const FEWEST_NODES: usize = 1 << 10;

/// What has been proved.
#[derive(Default)]
pub(crate) struct Wins<const W: usize> {
    pub decks: RwLock<[Deck<W>; 2]>,
    /// The latest answers. The decks may have dropped them, and hold none of their images.
    pub answers: Vec<Card<W>>,
}

impl<const W: usize> Wins<W> {
    /// Lends all reasons that these cards and those of a tree still need.
    pub fn with_reasons<T>(
        &self,
        tree: Option<&Node<W>>,
        task: impl FnOnce(&[Deck<W>; 2], &Numbering<W>) -> T,
    ) -> T {
        let (decks, mut reasons) = (self.decks.read().unwrap(), Numbering::default());
        let threats = tree.into_iter().flat_map(Node::subtree).flat_map(|node| &node.open.threats);
        let cards = decks.iter().flat_map(Deck::cards).chain(&self.answers).chain(threats);
        cards.flat_map(|card| &card.reason).for_each(|reason| reasons.add(reason));
        task(&decks, &reasons)
    }
}

/// How much of each kind may be held.
#[derive(Clone, Copy)]
pub(crate) struct Shares {
    /// In each deck.
    pub cards: usize,
    pub nodes: usize,
    pub reason_bytes: usize,
}

impl Shares {
    /// The tree and the reasons get half each, or a quarter where a save of both must fit beside them.
    pub fn of<const W: usize>(settings: &Settings) -> Self {
        let share = settings.memory / if settings.checkpoint.is_some() { 4 } else { 2 };
        Self {
            cards: (settings.memory / 16 / size_of::<Card<W>>()).clamp(1, MOST_CARDS),
            nodes: (share / (NODE_BYTES + 16 * size_of::<Card<W>>())).max(FEWEST_NODES),
            reason_bytes: share.max(NODE_BYTES * FEWEST_NODES),
        }
    }
}

/// The bytes of all reasons when they were last added up, and the nodes searched by then.
#[derive(Clone, Copy, Default)]
pub(crate) struct Weighing {
    pub bytes: usize,
    pub nodes: u64,
}

impl Weighing {
    /// Supposes that each node since then has left its reasons.
    pub fn estimate<const W: usize>(self, nodes: u64) -> usize {
        self.bytes + (nodes - self.nodes) as usize * 4 * size_of::<Reason<W>>()
    }
}
