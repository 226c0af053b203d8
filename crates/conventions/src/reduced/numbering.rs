//! The vertices that a search looks at, numbered without gaps.

use posgame_kernel::{Bits, Budget, Limit, Technique, TooLarge};
use posgame_model::{Game, Player, Vertex};

use super::Family;

/// The words in a bit set, for most games that can be searched to the end.
pub(crate) const NARROW: usize = 1;
/// The words in a bit set for the rest, up to a 19 x 19 board.
pub(crate) const WIDE: usize = 6;
/// Every position on the path of a search holds its own copy of the sets.
const MOST_SETS: usize = 1 << 14;

/// The game's vertex for each of ours, in increasing order.
pub(crate) struct Numbering(Vec<Vertex>);

impl Numbering {
    /// Numbers the free vertices of the open sets that count, or all if dead ones are searched. Under an order
    /// none is dead, since it uncovers others; nor among flanks, where a spare move can be worth having.
    pub fn of_open_sets(game: &Game, budget: &Budget) -> Result<Self, TooLarge> {
        let owners = Player::BOTH.into_iter().filter(|&p| game.rules().counts_sets_of(p));
        let sets = owners.flat_map(|owner| game.open_sets_of(owner)).map(|(_, set)| set);
        Self::of(game, sets, game.owned_by(None), budget)
    }

    /// Numbers the vertices of `sets`, and `others` too if dead vertices are searched.
    pub fn of<S: AsRef<[Vertex]>>(
        game: &Game,
        sets: impl Iterator<Item = S>,
        others: impl Iterator<Item = Vertex>,
        budget: &Budget,
    ) -> Result<Self, TooLarge> {
        let mut is_live = vec![false; game.board().vertex_count()];
        let mut set_count = 0;
        for set in sets {
            set.as_ref().iter().for_each(|&vertex| is_live[vertex as usize] = true);
            set_count += 1;
        }
        if !budget.uses(Technique::Dead) || game.order().is_some() || game.has_flanks() {
            others.for_each(|vertex| is_live[vertex as usize] = true);
        }
        let vertices: Vec<_> = game.board().vertices().filter(|&v| is_live[v as usize]).collect();
        TooLarge::check("vertices in open sets", vertices.len(), 64 * WIDE)?;
        TooLarge::check("open sets", set_count, MOST_SETS)?;
        Ok(Self(vertices))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_narrow(&self) -> bool {
        self.len() <= 64 * NARROW
    }

    /// The game's vertex for one of ours.
    pub fn vertex(&self, number: u32) -> Vertex {
        self.0[number as usize]
    }

    /// Our number for one of the game's vertices, if it has one.
    pub fn number(&self, vertex: Vertex) -> Option<u32> {
        self.0.binary_search(&vertex).ok().map(|index| index as u32)
    }

    /// Those of the vertices that have a number.
    pub fn bits<const W: usize>(&self, vertices: impl IntoIterator<Item = Vertex>) -> Bits<W> {
        vertices.into_iter().filter_map(|vertex| self.number(vertex)).collect()
    }

    /// The free vertices of a game that are not among `live`.
    pub fn free_outside<const W: usize>(
        &self,
        game: &Game,
        live: Bits<W>,
    ) -> impl Iterator<Item = Vertex> {
        game.owned_by(None).filter(move |&v| self.number(v).is_none_or(|number| !live.has(number)))
    }

    /// For each player whose sets count, what is left of the open ones, with repeats and without the whole ones.
    pub fn residues<const W: usize>(&self, game: &Game) -> [Vec<Bits<W>>; 2] {
        Player::BOTH.map(|owner| {
            let sets = game.open_sets_of(owner).take_while(|_| game.rules().counts_sets_of(owner));
            sets.map(|(_, set)| self.bits(set)).filter(|set| !set.is_empty()).collect()
        })
    }

    /// What is left of the sets that `owner` could still complete, if they count.
    pub fn open_sets<const W: usize>(
        &self,
        game: &Game,
        owner: Player,
        budget: &Budget,
    ) -> Result<Family<W>, Limit> {
        if game.rules().winner_by_set(owner).is_none() {
            return Ok(Family::default());
        }
        Family::new(game.open_sets_of(owner).map(|(_, set)| self.bits(set)).collect(), budget)
    }
}
