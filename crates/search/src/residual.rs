//! What is left of a game: its open sets, on their free vertices alone.

use posgame_kernel::TooLarge;
use posgame_model::{Game, Player, Vertex};
use rustc_hash::FxHashSet;

/// The most vertices that a search takes.
pub(crate) const MAX_VERTICES: usize = 1024;
/// The most sets that a search takes.
pub(crate) const MAX_SETS: usize = u16::MAX as usize;

/// The distinct open sets of a game, renumbered without gaps.
#[derive(Clone, Debug, Default)]
pub(crate) struct Residual {
    /// The game's vertex for each of ours, in increasing order.
    pub vertices: Vec<Vertex>,
    /// Each set, in increasing order.
    pub sets: Vec<Vec<u32>>,
    /// The game's index for each set.
    pub set_indices: Vec<u32>,
    /// For an attack, each set's flanks among our vertices, if the game has any.
    pub flanks: Vec<Vec<u32>>,
    /// Whether all vertices of the whole board lie in equally many sets.
    pub is_regular: bool,
}

impl Residual {
    /// Maker's sets. `None` if `interrupted` says so first.
    pub fn of(game: &Game, interrupted: impl Fn() -> bool) -> Option<Self> {
        Self::of_both(game, interrupted).map(|[lead, _]| lead)
    }

    /// Each player's sets, as far as they count, on the vertices that are live for either.
    pub fn of_both(game: &Game, interrupted: impl Fn() -> bool) -> Option<[Self; 2]> {
        let mut both = [(); 2].map(|()| Self::default());
        let mut live = vec![false; game.board().vertex_count()];
        for owner in Player::BOTH.into_iter().filter(|&p| game.rules().winner_by_set(p).is_some()) {
            let Self { sets, set_indices, is_regular, .. } = &mut both[owner as usize];
            let mut degrees = vec![0_u32; live.len()];
            game.board_of(owner).sets().flatten().for_each(|&vertex| degrees[vertex as usize] += 1);
            degrees.retain(|&degree| degree > 0);
            *is_regular = degrees.iter().all(|&degree| degree == degrees[0]);
            // A game past the limit gets a potential at most, which is not worth a large hash set.
            let mut seen = FxHashSet::default();
            for (count, (index, set)) in game.open_sets_of(owner).enumerate() {
                if count % 4096 == 4095 && interrupted() {
                    return None;
                }
                if sets.len() > MAX_SETS || seen.insert(set.clone()) {
                    set.iter().for_each(|&vertex| live[vertex as usize] = true);
                    sets.push(set);
                    set_indices.push(index as u32);
                }
            }
        }
        let vertices: Vec<Vertex> = game.board().vertices().filter(|&v| live[v as usize]).collect();
        let mut renumbered = vec![0; live.len()];
        for (ours, &theirs) in vertices.iter().enumerate() {
            renumbered[theirs as usize] = ours as u32;
        }
        for residual in &mut both {
            residual.vertices.clone_from(&vertices);
            residual.sets.iter_mut().flatten().for_each(|v| *v = renumbered[*v as usize]);
        }
        Some(both)
    }

    /// Our number for a vertex of the game, if it is in an open set.
    pub fn number(&self, vertex: Vertex) -> Option<u32> {
        self.vertices.binary_search(&vertex).ok().map(|index| index as u32)
    }

    /// A permutation of our vertices, as one of all the game's.
    pub fn in_game(&self, game: &Game, ours: &[u32]) -> Vec<Vertex> {
        let mut permutation: Vec<Vertex> = game.board().vertices().collect();
        for (&vertex, &image) in self.vertices.iter().zip(ours) {
            permutation[vertex as usize] = self.vertices[image as usize];
        }
        permutation
    }

    /// Tells it from the others that saved findings might be about. It is part of their format.
    pub fn fingerprint(&self) -> u32 {
        let words =
            self.sets.iter().flat_map(|set| set.iter().chain([&u32::MAX])).chain(&self.vertices);
        words.fold(0x811c_9dc5, |hash, word| (hash ^ word).wrapping_mul(0x0100_0193))
    }

    /// Whether a search can take it.
    pub fn check_size(&self) -> Result<(), TooLarge> {
        self.check_size_within(MAX_VERTICES)
    }

    pub fn check_size_within(&self, most_vertices: usize) -> Result<(), TooLarge> {
        TooLarge::check("free vertices in open sets", self.vertices.len(), most_vertices)?;
        TooLarge::check("open sets", self.sets.len(), MAX_SETS)
    }
}
