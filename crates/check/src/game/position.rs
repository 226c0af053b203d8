//! The stones on the board, and the turns to come.

use super::Player;
use crate::Result;

pub type Vertex = usize;

/// The sizes of the turns from some moment on. Play uses up `opening` and `first_moves`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turns {
    /// The stones in a turn of each player's.
    pub bias: [usize; 2],
    /// The stones still due in this turn, and the sizes of the next turns, before the bias takes over.
    pub opening: Vec<usize>,
    /// If given, the only vertices that the next stone may go on.
    pub first_moves: Option<Vec<Vertex>>,
    /// Whether a player may take more than is due, and ends the turn by saying so.
    pub monotone: bool,
    /// How many stones each player has in all, in a recycled game.
    pub tokens: Option<usize>,
}

impl Turns {
    /// Whether every turn is one stone, anywhere.
    pub fn are_single(&self) -> bool {
        let is_plain = self.first_moves.is_none() && !self.monotone;
        is_plain && self.bias.iter().chain(&self.opening).all(|&size| size == 1)
    }
}

/// In a chase the lead's stones are blocks, and the other's one stone is the runner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub owners: Vec<Option<Player>>,
    pub mover: Player,
    pub turns: Turns,
    /// The two vertices on offer, the smaller first.
    pub offer: Option<[Vertex; 2]>,
}

impl Position {
    /// The vertices with this owner, in order; `None` gives the free ones.
    pub fn owned_by(&self, owner: Option<Player>) -> impl Iterator<Item = Vertex> + Clone {
        (0..self.owners.len()).filter(move |&vertex| self.owners[vertex] == owner)
    }

    pub fn is_empty(&self) -> bool {
        self.owners.iter().all(Option::is_none)
    }

    /// Whether a number is that of a free vertex.
    #[inline]
    pub fn is_free(&self, vertex: Vertex) -> bool {
        self.owners.get(vertex) == Some(&None)
    }

    /// Checks that a number from the certificate is a vertex.
    #[inline]
    pub fn vertex(&self, vertex: Vertex) -> Result<Vertex> {
        require!(vertex < self.owners.len(), "there is no vertex number {vertex}");
        Ok(vertex)
    }

    #[inline]
    pub fn free_vertex(&self, vertex: Vertex) -> Result<Vertex> {
        require!(self.is_free(self.vertex(vertex)?), "vertex {vertex} is not free");
        Ok(vertex)
    }

    /// The free vertices of a set, unless `owner`'s opponent has a stone in it.
    pub fn residue(&self, set: &[Vertex], owner: Player) -> Option<Vec<Vertex>> {
        let is_open = set.iter().all(|&vertex| self.owners[vertex] != Some(!owner));
        is_open.then(|| set.iter().copied().filter(|&vertex| self.is_free(vertex)).collect())
    }

    /// The partner of each vertex in disjoint pairs of free vertices.
    pub fn partners(&self, pairs: &[[Vertex; 2]]) -> Result<Vec<Option<Vertex>>> {
        let mut partners = vec![None; self.owners.len()];
        for (vertex, partner) in pairs.iter().flat_map(|&[u, v]| [(u, v), (v, u)]) {
            let earlier = partners[self.free_vertex(vertex)?].replace(partner);
            require!(earlier.is_none(), "vertex {vertex} is paired twice");
        }
        Ok(partners)
    }

    /// A player's turns in the opening. One under way is the first, with the stones still due.
    pub fn opening_of(&self, player: Player) -> impl Iterator<Item = usize> + Clone {
        self.turns.opening.iter().copied().skip(usize::from(self.mover != player)).step_by(2)
    }

    pub fn next_turn(&self, player: Player) -> usize {
        self.opening_of(player).next().unwrap_or(self.turns.bias[player])
    }

    pub fn largest_turn(&self, player: Player) -> usize {
        self.opening_of(player).fold(self.turns.bias[player], usize::max)
    }

    /// Not counting a turn that is the player's now.
    pub fn smallest_later_turn(&self, player: Player) -> usize {
        let later = self.opening_of(player).skip(usize::from(self.mover == player));
        later.fold(self.turns.bias[player], usize::min)
    }

    /// The stones that a player gets in so many turns.
    pub fn stones_in(&self, player: Player, turns: usize) -> usize {
        let opening = self.opening_of(player).take(turns);
        let later = (turns - opening.clone().count()).saturating_mul(self.turns.bias[player]);
        opening.fold(later, usize::saturating_add)
    }
}

/// Whether a set, in increasing order, holds a vertex and its partner.
pub fn holds_a_pair(set: &[Vertex], partners: &[Option<Vertex>]) -> bool {
    set.iter()
        .any(|&vertex| partners[vertex].is_some_and(|other| set.binary_search(&other).is_ok()))
}
