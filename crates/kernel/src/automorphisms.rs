//! Finds symmetries of a hypergraph from its structure alone.
//!
//! Colour refinement tells vertices apart by their surroundings. Singling out
//! one vertex after another, and refining each time, gives every vertex a
//! colour of its own. A second such descent that sees the same colours on the
//! way suggests a permutation, which is then tested. Colours are hashes: a
//! collision can hide a symmetry but never invent one.

use std::collections::HashSet;

type Permutation = Vec<u32>;

/// The work allowed to each of the two phases, in units of about a nanosecond.
const WORK_PER_PHASE: usize = 200_000_000;

/// Up to `cap` distinct automorphisms other than the identity; entry `v` of each
/// is the image of vertex `v`. The sets must be sorted and distinct.
///
/// Vertices in no set stay fixed. The result is deterministic. It is the whole
/// group if that fits under the cap and the bounded work suffices to find it,
/// and otherwise a sample from all over the group.
pub fn automorphisms(vertex_count: usize, sets: &[Vec<u32>], cap: usize) -> Vec<Vec<u32>> {
    let mut finder = Finder::new(vertex_count, sets);
    let mut generators = Vec::new();
    // Running out of work is no failure: what was found until then is kept.
    let _ = finder.find_generators(cap, &mut generators);
    finder.work_left = WORK_PER_PHASE;
    finder.products(&Vec::from_iter(generators.into_iter().flat_map(|(_, found)| found)), cap)
}

/// Some vertices, each with symmetries that fix the earlier ones and carry it wherever it can go.
/// Together they generate the group, unless the bounded work ran out.
pub fn generators(vertex_count: usize, sets: &[Vec<u32>]) -> Vec<(u32, Vec<Permutation>)> {
    let mut generators = Vec::new();
    let _ = Finder::new(vertex_count, sets).find_generators(usize::MAX, &mut generators);
    generators
}

struct OutOfWork;

/// A colouring that refinement cannot split further.
struct Colouring {
    of_vertex: Vec<u64>,
    /// The same colours in order, which colourings related by a symmetry share.
    sorted: Vec<u64>,
}

impl Colouring {
    /// The colour of most vertices, unless no two share one. Large classes make descents short.
    fn commonest(&self) -> Option<u64> {
        let largest = self.sorted.chunk_by(u64::eq).max_by_key(|class| class.len())?;
        (largest.len() > 1).then(|| largest[0])
    }

    fn class(&self, colour: u64) -> Vec<u32> {
        (0..).zip(&self.of_vertex).filter(|&(_, &c)| c == colour).map(|(v, _)| v).collect()
    }

    fn vertices_by_colour(&self) -> Vec<u32> {
        let mut vertices: Vec<u32> = (0..self.of_vertex.len() as u32).collect();
        vertices.sort_by_key(|&vertex| self.of_vertex[vertex as usize]);
        vertices
    }
}

/// One stage of the first descent, with which all others are compared.
struct Level {
    /// The colour of the class from which a vertex was singled out.
    colour: u64,
    vertex: u32,
    outcome: Colouring,
}

struct Finder<'a> {
    sets: &'a [Vec<u32>],
    family: HashSet<&'a [u32]>,
    in_some_set: Vec<bool>,
    incidences: usize,
    work_left: usize,
    draws: u64,
}

impl<'a> Finder<'a> {
    fn new(vertex_count: usize, sets: &'a [Vec<u32>]) -> Self {
        let mut in_some_set = vec![false; vertex_count];
        sets.iter().flatten().for_each(|&vertex| in_some_set[vertex as usize] = true);
        let incidences = sets.iter().map(Vec::len).sum();
        let family = HashSet::new();
        Self { sets, family, in_some_set, incidences, work_left: WORK_PER_PHASE, draws: 0 }
    }

    fn spend(&mut self, work: usize) -> Result<(), OutOfWork> {
        self.work_left = self.work_left.checked_sub(work).ok_or(OutOfWork)?;
        Ok(())
    }

    /// At each level, finds symmetries that fix the vertices singled out before
    /// and carry this level's vertex wherever it can go. Together they generate the group.
    ///
    /// Starting at the top, with random descents, means that a search which ends early
    /// has symmetries that move the whole board, not one corner of it.
    fn find_generators(
        &mut self,
        cap: usize,
        generators: &mut Vec<(u32, Vec<Permutation>)>,
    ) -> Result<(), OutOfWork> {
        let colours = (1..).zip(&self.in_some_set).map(|(own, &used)| if used { 0 } else { own });
        let root = self.refine(colours.collect())?;
        let path = self.first_descent(&root)?;
        let mut before = &root;
        let mut group_size_so_far = 1usize;
        for (depth, level) in path.iter().enumerate() {
            if group_size_so_far > cap {
                break;
            }
            generators.push((level.vertex, Vec::new()));
            let found = &mut generators.last_mut().expect("one was just added").1;
            let mut orbit = HashSet::from([level.vertex]);
            for target in self.shuffled(before.class(level.colour)) {
                if !orbit.contains(&target)
                    && let Some(symmetry) = self.descend(before, target, &path[depth..])?
                {
                    found.push(symmetry);
                    orbit = orbit_of(level.vertex, found);
                }
            }
            group_size_so_far = group_size_so_far.saturating_mul(orbit.len());
            before = &level.outcome;
        }
        Ok(())
    }

    fn first_descent(&mut self, root: &Colouring) -> Result<Vec<Level>, OutOfWork> {
        let mut path: Vec<Level> = Vec::new();
        loop {
            let current = path.last().map_or(root, |level| &level.outcome);
            let Some(colour) = current.commonest() else { return Ok(path) };
            let vertex = current.class(colour)[0];
            let outcome = self.single_out(current, vertex)?;
            path.push(Level { colour, vertex, outcome });
        }
    }

    /// Looks for a symmetry under which `vertex` plays the part of the first vertex of `path`.
    fn descend(
        &mut self,
        from: &Colouring,
        vertex: u32,
        path: &[Level],
    ) -> Result<Option<Permutation>, OutOfWork> {
        let colouring = self.single_out(from, vertex)?;
        if colouring.sorted != path[0].outcome.sorted {
            return Ok(None);
        }
        let Some(next_level) = path.get(1) else {
            let mut images = vec![0; self.in_some_set.len()];
            let originals = path[0].outcome.vertices_by_colour();
            for (original, image) in originals.into_iter().zip(colouring.vertices_by_colour()) {
                images[original as usize] = image;
            }
            return Ok(self.is_automorphism(&images)?.then_some(images));
        };
        for next in self.shuffled(colouring.class(next_level.colour)) {
            if let Some(symmetry) = self.descend(&colouring, next, &path[1..])? {
                return Ok(Some(symmetry));
            }
        }
        Ok(None)
    }

    fn single_out(&mut self, from: &Colouring, vertex: u32) -> Result<Colouring, OutOfWork> {
        let mut colours = from.of_vertex.clone();
        colours[vertex as usize] = scramble(!colours[vertex as usize]);
        self.refine(colours)
    }

    /// Mixes into each vertex the colours of its sets, until no class splits.
    fn refine(&mut self, mut colours: Vec<u64>) -> Result<Colouring, OutOfWork> {
        let mut classes = 0;
        loop {
            self.spend(4 * self.incidences + 8 * self.sets.len() + 20 * colours.len())?;
            colours.iter_mut().for_each(|colour| *colour = scramble(*colour));
            let mut refined = colours.clone();
            for set in self.sets {
                let sum = set.iter().fold(0u64, |sum, &v| sum.wrapping_add(colours[v as usize]));
                let of_set = scramble(sum);
                for &vertex in set {
                    refined[vertex as usize] = refined[vertex as usize].wrapping_add(of_set);
                }
            }
            colours = refined;
            let mut sorted = colours.clone();
            sorted.sort_unstable();
            let count = sorted.chunk_by(u64::eq).count();
            if count <= classes || count == colours.len() {
                return Ok(Colouring { of_vertex: colours, sorted });
            }
            classes = count;
        }
    }

    fn work_of_a_test(&self) -> usize {
        16 * self.incidences + 40 * self.sets.len() + self.in_some_set.len()
    }

    /// Whether a permutation maps every set to a set, and fixes the vertices in none.
    fn is_automorphism(&mut self, images: &[u32]) -> Result<bool, OutOfWork> {
        self.spend(self.work_of_a_test())?;
        // Most hypergraphs have no symmetry, and never need the table.
        if self.family.is_empty() {
            self.family.extend(self.sets.iter().map(Vec::as_slice));
        }
        let mut image = Vec::new();
        let keeps_sets = self.sets.iter().all(|set| {
            image.clear();
            image.extend(set.iter().map(|&vertex| images[vertex as usize]));
            image.sort_unstable();
            self.family.contains(&image[..])
        });
        Ok(keeps_sets && (0..images.len()).all(|v| self.in_some_set[v] || images[v] as usize == v))
    }

    /// The shortest products of the generators, other than the identity.
    fn products(&mut self, generators: &[Permutation], cap: usize) -> Vec<Permutation> {
        let identity: Permutation = (0..self.in_some_set.len() as u32).collect();
        let mut seen = HashSet::from([identity.clone()]);
        let mut group = vec![identity];
        let mut extended = 0;
        'search: while extended < group.len() {
            for generator in generators {
                if group.len() > cap || self.spend(100 + 8 * generator.len()).is_err() {
                    break 'search;
                }
                let product: Permutation =
                    group[extended].iter().map(|&vertex| generator[vertex as usize]).collect();
                if seen.insert(product.clone()) {
                    // It needs no test here, but a checker will make one.
                    if self.spend(self.work_of_a_test()).is_err() {
                        break 'search;
                    }
                    group.push(product);
                }
            }
            extended += 1;
        }
        group.split_off(1)
    }

    fn shuffled(&mut self, mut vertices: Vec<u32>) -> Vec<u32> {
        for last in 1..vertices.len() {
            self.draws += 1;
            vertices.swap(last, (scramble(self.draws) % (last as u64 + 1)) as usize);
        }
        vertices
    }
}

fn orbit_of(vertex: u32, generators: &[Permutation]) -> HashSet<u32> {
    let mut orbit = HashSet::from([vertex]);
    let mut unexplored = vec![vertex];
    while let Some(vertex) = unexplored.pop() {
        let images = generators.iter().map(|generator| generator[vertex as usize]);
        unexplored.extend(images.filter(|&image| orbit.insert(image)));
    }
    orbit
}

/// The output function of Steele, Lea and Flood's SplitMix64: a bijection that looks random.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// The sets under a relabelling of the vertices, sorted and distinct.
    fn mapped(sets: &[Vec<u32>], images: &[u32]) -> Vec<Vec<u32>> {
        let image = |set: &Vec<u32>| set.iter().map(|&v| images[v as usize]).collect();
        let family: BTreeSet<BTreeSet<u32>> = sets.iter().map(image).collect();
        family.into_iter().map(Vec::from_iter).collect()
    }

    fn identity(count: usize) -> Permutation {
        (0..count as u32).collect()
    }

    /// What `automorphisms` returns, after testing every promise that holds for any input.
    fn found(count: usize, sets: &[Vec<u32>], cap: usize) -> BTreeSet<Permutation> {
        let sets = mapped(sets, &identity(count));
        let list = automorphisms(count, &sets, cap);
        for images in &list {
            assert_eq!(mapped(std::slice::from_ref(images), &identity(count)), [identity(count)]);
            assert_eq!(mapped(&sets, images), sets);
            assert_ne!(*images, identity(count));
        }
        let distinct = BTreeSet::from_iter(list.clone());
        assert!(distinct.len() == list.len() && list.len() <= cap);
        distinct
    }

    /// Lines of `length` cells in a cube, diagonals included.
    fn lines(side: i32, dimension: u32, length: i32) -> Vec<Vec<u32>> {
        let cell = |start: i32, direction: i32, distance: i32| {
            (0..dimension).try_fold(0, |cell, axis| {
                let slope = direction / 3i32.pow(axis) % 3 - 1;
                let place = start / side.pow(axis) % side + slope * distance;
                (0..side).contains(&place).then(|| cell + (place * side.pow(axis)) as u32)
            })
        };
        let directions = 0..3i32.pow(dimension) / 2;
        (0..side.pow(dimension))
            .flat_map(|start| directions.clone().map(move |direction| (start, direction)))
            .filter_map(|(start, direction)| {
                (0..length).map(|d| cell(start, direction, d)).collect()
            })
            .collect()
    }

    fn cycle(vertices: std::ops::Range<u32>) -> impl Iterator<Item = Vec<u32>> {
        vertices.clone().zip(vertices.cycle().skip(1)).map(|(a, b)| vec![a, b])
    }

    fn permutations(count: usize) -> Vec<Permutation> {
        let Some(last) = count.checked_sub(1) else { return vec![vec![]] };
        let inserted = |rest: &[u32], at| [&rest[..at], &[last as u32], &rest[at..]].concat();
        let shorter = permutations(last);
        shorter.iter().flat_map(|rest| (0..count).map(|at| inserted(rest, at))).collect()
    }

    #[test]
    fn boards_have_their_known_groups_however_they_are_labelled() {
        for (side, dimension, length, order) in [
            (3, 2, 3, 8),
            (4, 2, 4, 32),
            (7, 2, 5, 8),
            (32, 2, 5, 8),
            (3, 3, 3, 48),
            (4, 3, 4, 192),
        ] {
            let count = (side as usize).pow(dimension);
            let sets = lines(side, dimension, length);
            assert_eq!(found(count, &sets, 1000).len() + 1, order);
            let relabelling = Finder::new(0, &[]).shuffled(identity(count));
            assert_eq!(found(count, &mapped(&sets, &relabelling), 1000).len() + 1, order);
        }
    }

    #[test]
    fn small_random_hypergraphs_agree_with_brute_force() {
        let mut symmetric = 0;
        for seed in 0..600 {
            let draw = |index: u64| scramble(seed * 100 + index);
            let count = (draw(0) % 7) as usize;
            let subset = |bits: u64| (0..count as u32).filter(|v| bits >> v & 1 == 1).collect();
            let sets: Vec<Vec<u32>> = (0..draw(1) % 7).map(|i| subset(draw(2 + i))).collect();
            let sets = mapped(&sets, &identity(count));
            let used = |vertex| sets.iter().any(|set| set.contains(&vertex));
            let expected: BTreeSet<_> = permutations(count)
                .into_iter()
                .filter(|images| *images != identity(count) && mapped(&sets, images) == sets)
                .filter(|images| (0..).zip(images).all(|(v, &image)| used(v) || image == v))
                .collect();
            assert_eq!(found(count, &sets, usize::MAX), expected, "{sets:?}");
            symmetric += usize::from(!expected.is_empty());
        }
        assert!(symmetric > 100);
    }

    #[test]
    fn vertices_that_refinement_cannot_tell_apart_are_not_confused() {
        // A hexagon has 12 symmetries, and two triangles have 6 * 6 * 2.
        let sets: Vec<_> = [0..6, 6..9, 9..12].into_iter().flat_map(cycle).collect();
        assert_eq!(found(12, &sets, 1000).len() + 1, 12 * 72);
    }

    #[test]
    fn the_cap_is_met_exactly_and_the_result_repeats() {
        let sets = mapped(&lines(4, 3, 4), &identity(64));
        for cap in [0, 1, 50, 190, 191] {
            assert_eq!(found(64, &sets, cap).len(), cap);
            assert_eq!(automorphisms(64, &sets, cap), automorphisms(64, &sets, cap));
        }
    }

    #[test]
    fn a_sample_of_a_huge_group_moves_every_vertex_to_many_places() {
        let triples: Vec<_> = (0..20).map(|i| vec![3 * i, 3 * i + 1, 3 * i + 2]).collect();
        let sample = found(60, &triples, 64);
        assert_eq!(sample.len(), 64);
        for vertex in 0..60 {
            assert!(BTreeSet::from_iter(sample.iter().map(|images| images[vertex])).len() >= 10);
        }
    }

    #[test]
    fn the_deepest_and_slowest_refinements_still_find_symmetries() {
        assert_eq!(found(1024, &[identity(1024)], 20).len(), 20);
        assert_eq!(found(1024, &Vec::from_iter(cycle(0..1024)), 20).len(), 20);
    }

    #[test]
    fn a_search_that_would_take_for_ever_gives_up() {
        // Every vertex looks alike, and each wrong guess takes many rounds to refute.
        let sets: Vec<_> = (3..45).flat_map(|n| cycle(n * (n - 1) / 2..n * (n + 1) / 2)).collect();
        let sets = mapped(&sets, &identity(990));
        assert!(Finder::new(990, &sets).find_generators(usize::MAX, &mut Vec::new()).is_err());
    }
}
