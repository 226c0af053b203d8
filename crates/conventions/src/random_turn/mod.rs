//! Random-turn Maker-Breaker, in which a fair coin gives each move.
//!
//! Maker's chance under best play is the chance that a random colouring of the free vertices
//! gives Maker a set. Either player secures that much by taking a vertex that is most often
//! pivotal: whose colour alone decides the colouring.

mod diagram;
mod estimate;
mod fraction;
mod order;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;
use posgame_kernel::{Budget, Limit};
use posgame_model::{Game, Move, Player, Vertex};

pub use self::estimate::{estimate_on_network, wilson_interval};
pub(crate) use estimate::estimate;
pub(crate) use fraction::Fraction;
use order::Ordered;

/// Maker's exact chance in one position, and after each move.
pub(crate) struct Chances {
    /// The vertices that can matter, in the order of the decision diagram.
    order: Vec<Vertex>,
    /// For each of the game's vertices, its place in that order.
    places: Vec<Option<u32>>,
    /// How many colourings of those vertices give Maker a set.
    wins: BigUint,
    /// By place, how many colourings the vertex decides.
    pivotal: Vec<BigUint>,
    mover: Player,
    any_move: Option<Vertex>,
}

impl Chances {
    /// Counts the colourings of any position, also one in which play has ended.
    pub fn of(game: &Game, budget: &Budget) -> Result<Self, Limit> {
        let Ordered { order, sets } = Ordered::new(game, budget)?;
        let (wins, pivotal) = diagram::count(&sets, order.len(), budget)?;
        let mut places = vec![None; game.board().vertex_count()];
        (0..).zip(&order).for_each(|(place, &vertex)| places[vertex as usize] = Some(place));
        let any_move = game.owned_by(None).next().filter(|_| game.ending().is_none());
        Ok(Self { order, places, wins, pivotal, mover: game.to_move(), any_move })
    }

    /// Maker's chance.
    pub fn chance(&self) -> Fraction {
        Fraction::new(self.wins.clone(), self.order.len())
    }

    /// Maker's chance once the player to move has taken a free vertex.
    pub fn chance_after(&self, vertex: Vertex) -> Fraction {
        let Some(place) = self.places[vertex as usize] else { return self.chance() };
        // The two colours of the vertex average to the chance, and differ by how often it decides.
        let (twice, pivotal) = (&self.wins << 1u8, &self.pivotal[place as usize]);
        let wins = if self.mover == Player::MAKER { twice + pivotal } else { twice - pivotal };
        Fraction::new(wins, self.order.len() + 1)
    }

    /// The best move for either player, the least among equals. `None` once play has ended.
    pub fn best_move(&self) -> Option<Move> {
        let any_move = self.any_move?;
        let by_influence = self.pivotal.iter().zip(self.order.iter().map(std::cmp::Reverse));
        Some(Move::Take(by_influence.max().map_or(any_move, |(_, vertex)| *vertex.0)))
    }

    /// The vertex on which the decision diagram branches first, among those of some open sets.
    pub fn first_in_order(&self, sets: &[&[Vertex]]) -> Vertex {
        let place = |&vertex: &Vertex| self.places[vertex as usize].unwrap_or(u32::MAX);
        sets.iter().flat_map(|set| set.iter().copied()).min_by_key(place).unwrap_or_default()
    }
}
