//! Sets that must be made exactly, as a five that no sixth stone may lengthen.
//!
//! A set is *void* for a player who owns one of its *flanks*, and never counts for that player again. So a stone
//! can hurt its owner.

use std::collections::HashSet;
use std::sync::Arc;

use crate::{Game, Player, Rules, Vertex};

impl Game {
    /// Whether any set has a flank.
    pub fn has_flanks(&self) -> bool {
        self.flanks.is_some()
    }

    /// Those of the set with this index, in increasing order.
    pub fn flanks(&self, set: usize) -> &[Vertex] {
        self.flanks.as_ref().map_or(&[], |flanks| &flanks[set])
    }

    /// Gives each set its flanks, or none of them any.
    pub fn set_flanks(&mut self, mut flanks: Vec<Vec<Vertex>>) {
        for own in &mut flanks {
            own.sort_unstable();
            own.dedup();
        }
        self.flanks = flanks.iter().any(|own| !own.is_empty()).then(|| Arc::from(flanks));
    }

    /// Whether a player owns a flank of the set with this index.
    pub fn is_void(&self, set: usize, owner: Player) -> bool {
        self.flanks(set).iter().any(|&vertex| self.owner(vertex) == Some(owner))
    }

    /// Whether a permutation maps what is free of each open set, with its free flanks, to that of another.
    pub fn keeps_flanks(&self, images: &[Vertex]) -> bool {
        let moved = |vertices: &Vec<Vertex>| {
            let mut moved = Vec::from_iter(vertices.iter().map(|&vertex| images[vertex as usize]));
            moved.sort_unstable();
            moved
        };
        let keeps = |owner| {
            let known = HashSet::<_>::from_iter(self.open_sets_of(owner).map(|(index, set)| {
                let flanks = self.flanks(index).iter().copied();
                [set, flanks.filter(|&vertex| self.owner(vertex).is_none()).collect()]
            }));
            known.iter().all(|both| known.contains(&both.each_ref().map(moved)))
        };
        !self.has_flanks() || Player::BOTH.into_iter().all(keeps)
    }

    pub(crate) fn validate_flanks(&self) -> Result<(), String> {
        let Some(flanks) = &self.flanks else { return Ok(()) };
        let board = self.board();
        let lies_beside = |(set, own): (&[Vertex], &Vec<Vertex>)| {
            own.iter().all(|vertex| board.vertices().contains(vertex) && !set.contains(vertex))
        };
        Err(if self.rules() != Rules::MakerMaker || !self.turns().are_single() {
            "a game in which an overline does not win is played as maker-maker, with one stone a turn"
        } else if self.order.is_some() || self.goal().is_some() || self.has_two_boards() {
            "a game in which an overline does not win takes no order, and no other sets"
        } else if flanks.len() != board.set_count() || !board.sets().zip(&flanks[..]).all(lies_beside) {
            "each set must have a list of flanks, which lie outside it"
        } else {
            return Ok(());
        }
        .into())
    }
}
