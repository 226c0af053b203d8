//! The vertices that a search looks at, numbered without gaps.

use posgame_kernel::{Bits, Budget, Limit, Technique, TooLarge};
use posgame_model::{Game, Player, Vertex};

use posgame_proof::Sight;

use super::Family;

/// The words in a bit set, for most games that can be searched to the end.
pub(crate) const NARROW: usize = 1;
/// The words in a bit set for the rest, up to a 19 x 19 board.
pub(crate) const WIDE: usize = 6;
/// Every position on the path of a search holds its own copy of the sets.
const MOST_SETS: usize = 1 << 14;

/// What is left of a game.
pub(crate) struct Residual<const W: usize> {
    /// By player.
    pub sets: [Family<W>; 2],
    /// The free vertices that have a number, and how many have none.
    pub vertices: Bits<W>,
    pub dead: u32,
}

pub(crate) struct Numbering {
    /// The game's vertex for each of ours, in increasing order.
    vertices: Vec<Vertex>,
    numbers: Vec<Option<u16>>,
}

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
        let mut numbers = vec![None; is_live.len()];
        (0..).zip(&vertices).for_each(|(number, &vertex)| numbers[vertex as usize] = Some(number));
        Ok(Self { vertices, numbers })
    }

    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    pub fn is_narrow(&self) -> bool {
        self.len() <= 64 * NARROW
    }

    /// The game's vertex for one of ours.
    pub fn vertex(&self, number: u32) -> Vertex {
        self.vertices[number as usize]
    }

    /// Our number for one of the game's vertices, if it has one.
    pub fn number(&self, vertex: Vertex) -> Option<u32> {
        self.numbers[vertex as usize].map(u32::from)
    }

    /// Those of the vertices that have a number.
    pub fn bits<const W: usize>(&self, vertices: impl IntoIterator<Item = Vertex>) -> Bits<W> {
        vertices.into_iter().filter_map(|vertex| self.number(vertex)).collect()
    }

    /// The game's vertices for some of ours.
    pub fn vertices<const W: usize>(&self, numbers: Bits<W>) -> Vec<Vertex> {
        numbers.iter().map(|number| self.vertex(number)).collect()
    }

    /// The game's vertices for pairs of ours. A single one is paired with itself.
    pub fn pairs<const W: usize>(&self, pairs: Vec<Bits<W>>) -> Option<Vec<[Vertex; 2]>> {
        let ends =
            |pair: Bits<W>| Some([pair.first()?, pair.iter().last()?].map(|end| self.vertex(end)));
        pairs.into_iter().map(ends).collect()
    }

    /// Those of the `free` vertices that are not among `live`.
    pub fn free_outside<const W: usize>(
        &self,
        free: impl Iterator<Item = Vertex>,
        live: Bits<W>,
    ) -> impl Iterator<Item = Vertex> {
        free.filter(move |&v| self.number(v).is_none_or(|number| !live.has(number)))
    }

    /// For each player whose sets count, what is left of the open ones, with repeats and without the whole ones.
    pub fn residues<const W: usize>(&self, game: &Game) -> [Vec<Bits<W>>; 2] {
        Player::BOTH.map(|owner| {
            let sets = game.open_sets_of(owner).take_while(|_| game.rules().counts_sets_of(owner));
            sets.map(|(_, set)| self.bits(set)).filter(|set| !set.is_empty()).collect()
        })
    }

    /// The open sets of a position that end play.
    pub fn read<const W: usize>(&self, game: &Game, budget: &Budget) -> Result<Residual<W>, Limit> {
        let [leads, others] = Player::BOTH.map(|owner| {
            let sets = game
                .open_sets_of(owner)
                .take_while(|_| game.rules().winner_by_set(owner).is_some());
            Family::new(sets.map(|(_, set)| self.bits(set)).collect(), budget)
        });
        Ok(self.residual([leads?, others?], game.owned_by(None)))
    }

    /// The same as the checker has them.
    pub fn see<const W: usize>(&self, sight: &Sight) -> Residual<W> {
        let family =
            |owner| Family::of_least(sight.residues(owner).map(|set| self.bits(set)).collect());
        self.residual(Player::BOTH.map(family), sight.free())
    }

    fn residual<const W: usize>(
        &self,
        sets: [Family<W>; 2],
        free: impl Iterator<Item = Vertex>,
    ) -> Residual<W> {
        let mut count = 0;
        let vertices = self.bits(free.inspect(|_| count += 1));
        Residual { sets, vertices, dead: count - vertices.len() }
    }
}
