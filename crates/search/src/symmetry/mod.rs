//! A permutation of the vertices that keeps the sets turns a win into a win. So
//! one move of each orbit is enough, and a solved position solves its images.

mod chain;

use posgame_kernel::{Bits, automorphisms, generators};

use self::chain::{Chain, Word, inverted};
use crate::residual::Residual;

/// The symmetries in use, which need not form a group. Each is followed by its inverse.
#[derive(Debug, Default)]
pub(crate) struct Symmetries {
    permutations: Vec<Vec<u32>>,
    /// How many of them are the group or a sample of it. The rest are the chain's steps.
    listed: usize,
    chain: Option<Chain>,
}

/// The checker verifies each symmetry that a proof uses against every set, which may take this much work.
fn affordable(sets: &[Vec<u32>], work: usize) -> usize {
    (work / sets.iter().map(Vec::len).sum::<usize>().max(1)).clamp(8, 1024)
}

const LIST_WORK: usize = 4_000_000;
const CHAIN_WORK: usize = 100_000_000;

impl Symmetries {
    pub fn of(Residual { vertices, sets, .. }: &Residual) -> Self {
        let cap = affordable(sets, LIST_WORK);
        let symmetries = Self::listed(vertices.len(), sets, cap);
        if symmetries.listed < 2 * cap {
            return symmetries;
        }
        symmetries.with_chain(vertices.len(), sets, affordable(sets, CHAIN_WORK))
    }

    /// A list of those that keep each player's sets.
    pub fn of_both([lead, other]: &[Residual; 2]) -> Self {
        let mark = lead.vertices.len();
        if other.sets.is_empty() || other.sets == lead.sets {
            return Self::listed(mark, &lead.sets, affordable(&lead.sets, LIST_WORK));
        }
        // One more vertex marks the other's sets; a symmetry must leave it in place.
        let marked = other.sets.iter().map(|set| [set, &[mark as u32][..]].concat());
        let sets = Vec::from_iter(lead.sets.iter().cloned().chain(marked));
        let mut found = Self::listed(mark + 1, &sets, affordable(&sets, LIST_WORK));
        found.permutations.retain_mut(|permutation| permutation.pop() == Some(mark as u32));
        Self { listed: found.permutations.len(), ..found }
    }

    /// Those of a plain list that pass a test.
    pub fn keeping(mut self, test: impl Fn(&[u32]) -> bool) -> Self {
        debug_assert!(self.chain.is_none());
        self.permutations.retain(|permutation| test(permutation));
        Self { listed: self.permutations.len(), ..self }
    }

    fn listed(vertex_count: usize, sets: &[Vec<u32>], cap: usize) -> Self {
        let with_inverse = |permutation: Vec<u32>| {
            let inverse = inverted(&permutation);
            [permutation, inverse]
        };
        let permutations = Vec::from_iter(
            automorphisms(vertex_count, sets, cap).into_iter().flat_map(with_inverse),
        );
        Self { listed: permutations.len(), permutations, chain: None }
    }

    fn with_chain(mut self, vertex_count: usize, sets: &[Vec<u32>], most: usize) -> Self {
        self.chain = Chain::new(&generators(vertex_count, sets), most, &mut self.permutations);
        self
    }

    /// Whether the group is so large that positions at any depth are often images of each other.
    pub fn are_many(&self) -> bool {
        self.chain.is_some()
    }

    pub fn bytes(&self) -> usize {
        self.permutations.iter().map(|permutation| size_of_val(&permutation[..])).sum()
    }

    pub fn permutations(&self) -> &[Vec<u32>] {
        &self.permutations
    }

    pub fn into_permutations(self) -> Vec<Vec<u32>> {
        self.permutations
    }

    pub fn permutation(&self, symmetry: u32) -> &[u32] {
        &self.permutations[symmetry as usize]
    }

    pub fn inverse(symmetry: u32) -> u32 {
        chain::inverse(symmetry)
    }

    pub fn all(&self) -> impl Iterator<Item = u32> + use<> {
        (0..self.listed as u32).step_by(2)
    }

    /// The symmetries that leave each of these sets of vertices as it is.
    pub fn fixing<const W: usize>(&self, masks: &[Bits<W>]) -> Vec<u32> {
        let keeps = |permutation: &[u32], mask: Bits<W>| {
            mask.iter().all(|vertex| mask.has(permutation[vertex as usize]))
        };
        self.all().filter(|&s| masks.iter().all(|&mask| keeps(self.permutation(s), mask))).collect()
    }

    /// One move of each orbit of these symmetries.
    pub fn representatives<const W: usize>(&self, symmetries: &[u32], moves: Bits<W>) -> Bits<W> {
        let mut left = moves;
        for vertex in moves.iter().take_while(|_| !symmetries.is_empty()) {
            if left.has(vertex) {
                let images = symmetries.iter().map(|&s| self.permutation(s)[vertex as usize]);
                left = (left - images.collect()).with(vertex);
            }
        }
        left
    }

    /// The same for the whole group, at a position with these `mirrors` in the list.
    pub fn distinct_moves<const W: usize>(
        &self,
        masks: [Bits<W>; 2],
        mirrors: &[u32],
        moves: Bits<W>,
    ) -> Bits<W> {
        let Some(chain) = &self.chain else { return self.representatives(mirrors, moves) };
        let mut left = moves;
        chain.canonical(&self.permutations, masks, |one, other| {
            for vertex in moves.iter() {
                let back = other.iter().rev().map(|&step| Self::inverse(step));
                let image = one
                    .iter()
                    .copied()
                    .chain(back)
                    .fold(vertex, |at, step| self.permutation(step)[at as usize]);
                if image != vertex && moves.has(image) {
                    left = left.without(image.max(vertex));
                }
            }
        });
        left
    }

    /// The image that stands for Maker's and the free vertices, and a way there.
    pub fn canonical<const W: usize>(&self, masks: [Bits<W>; 2]) -> ([Bits<W>; 2], Word) {
        match &self.chain {
            Some(chain) => chain.canonical(&self.permutations, masks, |_, _| ()),
            None => self
                .least_image(masks)
                .map_or((masks, Word::new()), |(least, by)| (least, vec![by])),
        }
    }

    /// The least image of some sets of vertices and the symmetry that gives it, unless
    /// they are least themselves. It is quickest with a small set first.
    pub fn least_image<const W: usize, const N: usize>(
        &self,
        masks: [Bits<W>; N],
    ) -> Option<([Bits<W>; N], u32)> {
        let (mut least, mut by) = (masks, None);
        for symmetry in self.all() {
            let permutation = self.permutation(symmetry);
            if masks[0].moved(permutation) <= least[0] {
                let image = masks.map(|mask| mask.moved(permutation));
                if image < least {
                    (least, by) = (image, Some(symmetry));
                }
            }
        }
        Some((least, by?))
    }
}
