//! The builder's hinted moves. An attack forgets no stone, so it looks its positions up whole.

use posgame_kernel::{Bits, Hints, SortByRank};
use posgame_model::{Game, Hint, Player, Vertex};
use rustc_hash::FxHashMap;

/// Room for Gomoku's openings, with their images.
const MOST_BYTES: usize = 32 << 20;
const FEWEST_FOR_OPENINGS: usize = 256;

/// By the builder's and the blocker's stones.
#[derive(Default)]
pub(super) struct Book<const W: usize>(FxHashMap<[Bits<W>; 2], u32>);

impl<const W: usize> Book<W> {
    /// For an attack whose vertices are these of the game's.
    pub fn new(
        hints: Option<&Hints>,
        game: &Game,
        builder: Player,
        vertices: &[Vertex],
        symmetries: &[Vec<u32>],
    ) -> Self {
        let numbers = FxHashMap::from_iter(vertices.iter().copied().zip(0..));
        let mut hints = Vec::from_iter(hints.into_iter().flat_map(|hints| hints.on(game)));
        // One that lacks some of the game's own stones is about another position, and only better than none.
        hints.sort_by_rank(|hint| {
            !(hint.stones.iter().flatten().filter(|&&at| game.owner(at).is_some()).count() as u64)
        });
        let page = |hint: &Hint| {
            let bits = |owner: Player| {
                hint.stones[owner as usize].iter().flat_map(|at| numbers.get(at)).copied().collect()
            };
            let stones: [Bits<W>; 2] = [builder, builder.opponent()].map(bits);
            Some((stones, *numbers.get(&hint.vertex).filter(|_| hint.mover == builder)?))
        };
        let pages = Vec::from_iter(hints.iter().filter_map(page));
        let images = pages.iter().flat_map(|&(stones, vertex)| {
            symmetries
                .iter()
                .map(move |images| (stones.map(|own| own.moved(images)), images[vertex as usize]))
        });
        let (mut book, most) =
            (FxHashMap::default(), MOST_BYTES / size_of::<([Bits<W>; 2], u32)>());
        for (stones, vertex) in pages.iter().copied().chain(images.take(2 * most)) {
            if book.len() < most {
                book.entry(stones).or_insert(vertex);
            }
        }
        Self(book)
    }

    /// Whether it has whole openings, and not just a few moves.
    pub fn has_openings(&self) -> bool {
        self.0.len() >= FEWEST_FOR_OPENINGS
    }

    pub fn hinted(&self, stones: &[Bits<W>; 2]) -> Option<u32> {
        self.0.get(stones).copied()
    }
}
