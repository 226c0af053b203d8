//! One state stands for all its images. To find it, each vertex has a fixed random number, and an image
//! scores those under its stones. The scores under all symmetries are then a sum of a few rows.
//!
//! The scores only choose: whichever wins, it is an image of the state.

use std::sync::OnceLock;

use fastrand::Rng;
use posgame_kernel::Bits;
use rustc_hash::FxHashMap;

use super::state::State;
use crate::board::{Board, SetId};
use crate::position::{Key, Position};
use crate::symmetry::Symmetries;

/// The symmetries that keep both players' sets.
pub(super) struct Images<const W: usize> {
    symmetries: Symmetries,
    listed: Vec<u32>,
    /// For each vertex, the numbers of its images under `listed`, and last its own.
    rows: Vec<Vec<i32>>,
    ids: OnceLock<[FxHashMap<Bits<W>, SetId>; 2]>,
    /// For each of `listed`, where it takes each player's sets.
    moved_sets: Vec<OnceLock<[Vec<SetId>; 2]>>,
}

impl<const W: usize> Images<W> {
    pub fn new(symmetries: Symmetries, vertex_count: usize) -> Self {
        let (listed, mut random) = (Vec::from_iter(symmetries.all()), Rng::with_seed(0));
        let numbers = Vec::from_iter((0..vertex_count).map(|_| random.i32(..)));
        let row = |vertex: usize| {
            let images = listed.iter().map(|&by| symmetries.permutation(by)[vertex] as usize);
            images.chain([vertex]).map(|image| numbers[image]).collect()
        };
        Self {
            rows: (0..vertex_count).map(row).collect(),
            ids: OnceLock::new(),
            moved_sets: listed.iter().map(|_| OnceLock::new()).collect(),
            symmetries,
            listed,
        }
    }

    pub fn permutations(&self) -> &[Vec<u32>] {
        self.symmetries.permutations()
    }

    /// Those of the images of each player's stones, and last their own.
    fn scores(&self, stones: [Bits<W>; 2]) -> Vec<i32> {
        let mut scores = vec![0_i32; self.listed.len() + 1];
        for own in stones {
            scores.iter_mut().for_each(|score| *score ^= *score << 7);
            for vertex in own.iter() {
                let row = &self.rows[vertex as usize];
                scores.iter_mut().zip(row).for_each(|(sum, &add)| *sum = sum.wrapping_add(add));
            }
        }
        scores
    }

    /// The image that stands for a state, unless that is the state itself.
    pub fn least(&self, boards: &[Board<W>; 2], state: &State<W>) -> Option<State<W>> {
        self.listed.first()?;
        let masks = state.key().masks;
        let scores = self.scores([masks[0], masks[1]]);
        let least = scores.iter().copied().fold(i32::MAX, i32::min);
        let (image, at) = (self.listed.iter().zip(&scores).enumerate())
            .filter(|&(_, (_, &score))| score == least)
            .map(|(at, (&by, _))| {
                (masks.map(|mask| mask.moved(self.symmetries.permutation(by))), at)
            })
            .min()
            .filter(|&(image, _)| scores[self.listed.len()] > least || image < masks)?;
        let side = |player: usize| {
            let Position { key, sets } = &state.sides[player];
            let moved = &self.moved_sets(boards, at)[player];
            let sets = sets.iter().map(|&id| moved[usize::from(id)]).collect();
            Position { key: Key { owned: image[player], free: image[2], ..*key }, sets }
        };
        Some(State { sides: [side(0), side(1)], clock: state.clock })
    }

    fn moved_sets(&self, boards: &[Board<W>; 2], at: usize) -> &[Vec<SetId>; 2] {
        self.moved_sets[at].get_or_init(|| {
            let index = |board: &Board<W>| board.set_ids().map(|id| (board.set(id), id)).collect();
            let ids = self.ids.get_or_init(|| boards.each_ref().map(index));
            let permutation = self.symmetries.permutation(self.listed[at]);
            [0, 1].map(|player| {
                let sets = boards[player].set_ids().map(|id| boards[player].set(id));
                sets.map(|set| ids[player][&set.moved(permutation)]).collect()
            })
        })
    }

    /// One of these moves from each orbit of the symmetries that leave a state as it is.
    pub fn distinct(&self, state: &State<W>, moves: Bits<W>) -> Bits<W> {
        let masks = state.key().masks;
        let scores = self.scores([masks[0], masks[1]]);
        let is_fixed =
            |by| masks.iter().all(|&mask| mask.moved(self.symmetries.permutation(by)) == mask);
        let mirrors = (self.listed.iter().zip(&scores))
            .filter(|&(&by, &score)| score == scores[self.listed.len()] && is_fixed(by));
        self.symmetries.representatives(&Vec::from_iter(mirrors.map(|(&by, _)| by)), moves)
    }
}
