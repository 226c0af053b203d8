//! A position of the search, and how a move changes it.

mod supersets;

use posgame_kernel::{Bits, Guide, Technique};
use posgame_model::Player;

use crate::board::{Board, SetId, keep};

/// All that decides a position: the open sets are those within `free` and `owned`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key<const W: usize> {
    pub free: Bits<W>,
    /// Maker's stones.
    pub owned: Bits<W>,
    pub mover: Player,
}

impl<const W: usize> Key<W> {
    /// The vertices that Maker owns or may yet take.
    #[inline(always)]
    pub fn unblocked(&self) -> Bits<W> {
        self.free | self.owned
    }

    /// The image that stands for it and the symmetries that lead there, unless that is itself.
    pub fn canonical(&self, board: &Board<W>) -> Option<(Self, Vec<u32>)> {
        let ([owned, free], way) = board.symmetries.canonical([self.owned, self.free]);
        Some((Self { owned, free, ..*self }, way)).filter(|(image, _)| image != self)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Position<const W: usize> {
    pub key: Key<W>,
    /// The open sets, less those that contain another.
    pub sets: Vec<SetId>,
}

impl<const W: usize> Position<W> {
    pub fn new(board: &Board<W>, key: Key<W>) -> Self {
        let mut position = Self::with_supersets(board, key);
        if board.uses(Technique::Supersets) {
            supersets::drop_all(board, key.free, &mut position.sets);
        }
        position
    }

    pub fn with_supersets(board: &Board<W>, key: Key<W>) -> Self {
        let mut sets: Vec<SetId> = board.set_ids().collect();
        keep(&mut sets, |id| board.set(id).is_within(key.unblocked()));
        Self { key, sets }
    }

    /// The empty board.
    pub fn start(board: &Board<W>, mover: Player) -> Self {
        let free = (0..board.vertex_count() as u32).collect();
        Self::new(board, Key { free, owned: Bits::EMPTY, mover })
    }

    /// How seldom a search need look at its limits. A node of a dense board can take milliseconds.
    pub fn nodes_per_look(&self) -> u64 {
        if self.sets.len() > 1000 { 1 } else { 8 }
    }

    /// Each open set with its free vertices.
    #[inline(always)]
    pub fn rests(&self, board: &Board<W>) -> impl Iterator<Item = (SetId, Bits<W>)> {
        let free = self.key.free;
        self.sets.iter().map(move |&id| (id, board.set(id) & free))
    }

    /// What a caller's guide makes of each vertex.
    pub fn weights_by(&self, guide: &(dyn Guide + 'static), board: &Board<W>) -> Vec<f32> {
        let (makers, mut sets) =
            (Vec::from_iter(self.rests(board).map(|(_, rest)| rest)), [&[][..]; 2]);
        sets[self.key.mover as usize] = &makers;
        guide.weights(board.vertex_count(), sets)
    }

    /// The position after the mover takes a free vertex.
    pub fn after(&self, board: &Board<W>, vertex: u32) -> Self {
        let mut next = self.clone();
        match self.key.mover {
            Player::MAKER => next.give_maker(board, vertex),
            Player::BREAKER => next.block(board, vertex),
        }
        next.key.mover = self.key.mover.opponent();
        next
    }

    pub fn give_maker(&mut self, board: &Board<W>, vertex: u32) {
        self.key.free = self.key.free.without(vertex);
        self.key.owned = self.key.owned.with(vertex);
        if board.uses(Technique::Supersets) {
            supersets::drop_after_move(board, self.key.free, &mut self.sets, vertex);
        }
    }

    /// Takes a vertex and its sets out of play.
    pub fn block(&mut self, board: &Board<W>, vertex: u32) {
        self.key.free = self.key.free.without(vertex);
        keep(&mut self.sets, |id| !board.set(id).has(vertex));
    }
}
