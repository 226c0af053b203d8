//! A group that is too large to list, as a chain of stabilisers (Sims). Every element is one step
//! from each level, so a position's canonical image is found level by level, and a certificate needs
//! only the steps. Whichever steps are chosen, the result is an image: a cut-short choice loses hits, not truth.

use posgame_kernel::Bits;
use rustc_hash::FxHashMap;

/// Of the images that look alike so far, only so many are followed.
const MOST_TIES: usize = 256;
/// So many vertices fit in a signature.
const SIGNATURE_VERTICES: usize = 32;

/// Symmetries to apply one after another.
pub(crate) type Word = Vec<u32>;

#[derive(Debug)]
struct Level {
    /// For each other vertex of the base vertex's orbit, a symmetry that moves it there.
    steps: Vec<u32>,
    /// The base vertex, and others that no later level moves.
    settled: Vec<u32>,
}

#[derive(Debug)]
pub(crate) struct Chain(Vec<Level>);

impl Chain {
    /// Adds the steps to `permutations`, each followed by its inverse. `None` if they are more than `most`.
    pub fn new(
        generators: &[(u32, Vec<Vec<u32>>)],
        most: usize,
        permutations: &mut Vec<Vec<u32>>,
    ) -> Option<Self> {
        let (mut levels, mut added) = (Vec::new(), Vec::new());
        for (depth, (base, own)) in generators.iter().enumerate() {
            let Some(identity) = own.first().map(|first| Vec::from_iter(0..first.len() as u32))
            else {
                continue;
            };
            let (mut outward, mut next) = (vec![identity.clone()], 0);
            while next < outward.len() {
                for generator in own {
                    let product =
                        Vec::from_iter(outward[next].iter().map(|&v| generator[v as usize]));
                    if outward.iter().all(|known| known[*base as usize] != product[*base as usize])
                    {
                        outward.push(product);
                    }
                }
                next += 1;
            }
            let first = permutations.len() + added.len();
            added.extend(outward.drain(1..).flat_map(|away| [inverted(&away), away]));
            (added.len() <= 2 * most).then_some(())?;
            let moves = |generators: &[(u32, Vec<Vec<u32>>)], vertex: u32| {
                generators
                    .iter()
                    .flat_map(|level| &level.1)
                    .any(|image| image[vertex as usize] != vertex)
            };
            let settles = |&vertex: &u32| {
                vertex != *base
                    && moves(&generators[depth..], vertex)
                    && !moves(&generators[depth + 1..], vertex)
            };
            let settled = [*base].into_iter().chain(identity.into_iter().filter(settles));
            levels.push(Level {
                steps: (first as u32..(permutations.len() + added.len()) as u32)
                    .step_by(2)
                    .collect(),
                settled: settled.take(SIGNATURE_VERTICES).collect(),
            });
        }
        permutations.extend(added);
        Some(Self(levels))
    }

    /// The image of Maker's and the free vertices that all their images share, and a way there.
    /// `on_tie` hears of two ways to one image, which differ by a symmetry of the position.
    pub fn canonical<const W: usize>(
        &self,
        permutations: &[Vec<u32>],
        masks: [Bits<W>; 2],
        mut on_tie: impl FnMut(&[u32], &[u32]),
    ) -> ([Bits<W>; 2], Word) {
        let mut images = vec![(masks, Word::new())];
        let (mut best, mut seen) = (Vec::new(), FxHashMap::default());
        for level in &self.0 {
            // Stones are rarer than free vertices, so to prefer them leaves fewer ties.
            let mut least = u64::MAX;
            for (index, &([owned, free], _)) in images.iter().enumerate() {
                for step in [None].into_iter().chain(level.steps.iter().copied().map(Some)) {
                    let back = step.map(|step| &permutations[inverse(step) as usize][..]);
                    let signature = level.settled.iter().fold(0, |signature, &vertex| {
                        let source = back.map_or(vertex, |back| back[vertex as usize]);
                        signature << 2
                            | (u64::from(!owned.has(source)) + u64::from(free.has(source)))
                    });
                    if signature < least {
                        least = signature;
                        best.clear();
                    }
                    best.extend((signature == least).then_some((index, step)));
                }
            }
            let mut next: Vec<([Bits<W>; 2], Word)> = Vec::new();
            seen.clear();
            for (index, step) in best.drain(..).take(MOST_TIES) {
                let (masks, way) = &images[index];
                let image = step.map_or(*masks, |step| {
                    masks.map(|mask| mask.moved(&permutations[step as usize]))
                });
                let way = Word::from_iter(way.iter().copied().chain(step));
                match *seen.entry(image).or_insert(next.len()) {
                    earlier if earlier < next.len() => on_tie(&next[earlier].1, &way),
                    _ => next.push((image, way)),
                }
            }
            images = next;
        }
        images.into_iter().min().expect("each level keeps an image")
    }
}

/// Each symmetry is listed next to its inverse.
pub(super) fn inverse(symmetry: u32) -> u32 {
    symmetry ^ 1
}

pub(super) fn inverted(permutation: &[u32]) -> Vec<u32> {
    let mut inverse = vec![0; permutation.len()];
    for (vertex, &image) in permutation.iter().enumerate() {
        inverse[image as usize] = vertex as u32;
    }
    inverse
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::symmetry::Symmetries;

    /// The edges of K6, with its triangles as sets.
    fn triangles() -> Symmetries {
        let edge = |low: u32, high: u32| high * (high - 1) / 2 + low;
        let triples = (0..6).flat_map(|c| (0..c).flat_map(move |b| (0..b).map(move |a| (a, b, c))));
        let sets =
            Vec::from_iter(triples.map(|(a, b, c)| vec![edge(a, b), edge(a, c), edge(b, c)]));
        Symmetries::listed(15, &sets, 8).with_chain(15, &sets, 100)
    }

    #[test]
    fn the_graphs_on_six_nodes_have_156_canonical_images() {
        let (symmetries, all) = (triangles(), Bits::<1>::from_iter(0..15));
        let images = (0..1 << 15).map(|edges: u32| {
            let owned = Bits::from_iter((0..15).filter(|edge| edges >> edge & 1 == 1));
            let (image, way) = symmetries.canonical([owned, all - owned]);
            let moved =
                way.iter().fold(owned, |mask, &step| mask.moved(symmetries.permutation(step)));
            assert_eq!(image, [moved, all - moved]);
            image
        });
        assert_eq!(BTreeSet::from_iter(images).len(), 156);
    }

    #[test]
    fn after_one_edge_there_are_two_kinds_of_move() {
        let (symmetries, free) = (triangles(), Bits::<1>::from_iter(1..15));
        assert_eq!(symmetries.distinct_moves([Bits::EMPTY.with(0), free], &[], free).len(), 2);
    }
}
