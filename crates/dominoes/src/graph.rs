//! A simple graph on the classes, and its figures.

use std::collections::BTreeMap;

use posgame_kernel::{Budget, Limit};

use crate::work::each_run;

/// A simple undirected graph.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    /// Where each vertex's neighbours end.
    ends: Vec<usize>,
    neighbours: Vec<u32>,
    loops: usize,
}

/// The figures of a [`Graph`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figures {
    /// The sizes of the components, largest first.
    pub components: Vec<usize>,
    /// How many vertices have each degree.
    pub degrees: BTreeMap<usize, usize>,
    /// The triangles.
    pub triangles: u64,
    /// Whether there is no odd cycle.
    pub is_bipartite: bool,
    /// The dimensions of the components that are cubes, from 2 up, largest first.
    pub cubes: Vec<usize>,
    /// One cycle without a chord for each length from 4 to 6 that has any.
    pub induced_cycles: Vec<Vec<u32>>,
}

impl Graph {
    /// For the index of the classes, and for finding the figures.
    pub(crate) const BYTES_PER_VERTEX: usize = 24;

    /// Adds the next vertex, and empties `reached`.
    pub(crate) fn push_vertex(&mut self, vertex: u32, reached: &mut Vec<u32>) {
        reached.sort_unstable();
        reached.dedup();
        self.loops += usize::from(reached.contains(&vertex));
        self.neighbours.extend(reached.drain(..).filter(|&other| other != vertex));
        self.ends.push(self.neighbours.len());
    }

    pub(crate) fn joined(parts: Vec<Self>) -> Self {
        let mut whole = Self::default();
        whole.ends.reserve_exact(parts.iter().map(Self::vertices).sum());
        whole.neighbours.reserve_exact(parts.iter().map(|part| part.neighbours.len()).sum());
        for part in parts {
            whole.ends.extend(part.ends.iter().map(|end| end + whole.neighbours.len()));
            whole.neighbours.extend(part.neighbours);
            whole.loops += part.loops;
        }
        whole
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.ends[..]) + size_of_val(&self.neighbours[..])
    }

    /// How many vertices there are.
    pub fn vertices(&self) -> usize {
        self.ends.len()
    }

    /// How many edges there are.
    pub fn edges(&self) -> usize {
        self.neighbours.len() / 2
    }

    /// How many vertices lead to themselves. That is not an edge.
    pub fn loops(&self) -> usize {
        self.loops
    }

    /// The neighbours of a vertex, in increasing order.
    pub fn neighbours(&self, vertex: u32) -> &[u32] {
        let start = vertex.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.neighbours[start..self.ends[vertex as usize]]
    }

    /// The neighbours with a greater number, so that each edge is met once.
    pub fn later_neighbours(&self, vertex: u32) -> &[u32] {
        let all = self.neighbours(vertex);
        &all[all.partition_point(|&other| other < vertex)..]
    }

    /// Works out the figures.
    pub fn figures(&self, budget: &Budget) -> Result<Figures, Limit> {
        let mut degrees = BTreeMap::new();
        for vertex in 0..self.vertices() as u32 {
            *degrees.entry(self.neighbours(vertex).len()).or_default() += 1;
        }
        let (mut components, is_bipartite) = self.components();
        components.sort_by_key(|members| std::cmp::Reverse(members.len()));
        let triangles = each_run(self.vertices(), budget, |run| {
            Ok(run.map(|vertex| self.triangles_from(vertex as u32)).sum::<u64>())
        })?;
        let mut induced_cycles = Vec::new();
        for length in (4..=6).filter(|length| length % 2 == 0 || !is_bipartite) {
            induced_cycles.extend(self.induced_cycle(length, budget)?);
        }
        Ok(Figures {
            cubes: components.iter().filter_map(|members| self.cube_dimension(members)).collect(),
            components: components.iter().map(Vec::len).collect(),
            degrees,
            triangles: triangles.iter().sum(),
            is_bipartite,
            induced_cycles,
        })
    }

    /// The members of each component in breadth-first order, and whether two colours suffice.
    fn components(&self) -> (Vec<Vec<u32>>, bool) {
        let mut colours = vec![None; self.vertices()];
        let (mut components, mut is_bipartite) = (Vec::new(), true);
        for root in 0..self.vertices() {
            if colours[root].is_some() {
                continue;
            }
            colours[root] = Some(false);
            let (mut members, mut done) = (vec![root as u32], 0);
            while let Some(&vertex) = members.get(done) {
                let opposite = colours[vertex as usize].map(|colour| !colour);
                for &other in self.neighbours(vertex) {
                    if colours[other as usize].is_none() {
                        colours[other as usize] = opposite;
                        members.push(other);
                    }
                    is_bipartite &= colours[other as usize] == opposite;
                }
                done += 1;
            }
            components.push(members);
        }
        (components, is_bipartite)
    }

    fn triangles_from(&self, lowest: u32) -> u64 {
        let later = self.later_neighbours(lowest);
        let third = later.iter().flat_map(|&second| self.later_neighbours(second));
        third.filter(|third| later.contains(third)).count() as u64
    }

    /// The root's neighbours get one bit each, and every other vertex the bits of its earlier
    /// neighbours. In a cube, and only there, all labels differ and each edge flips one bit.
    fn cube_dimension(&self, members: &[u32]) -> Option<usize> {
        let dimension = self.neighbours(members[0]).len();
        let is_regular = || members.iter().all(|&v| self.neighbours(v).len() == dimension);
        if !(2..32).contains(&dimension) || members.len() != 1 << dimension || !is_regular() {
            return None;
        }
        let mut labels = BTreeMap::from([(members[0], 0u32)]);
        labels.extend((0..dimension).map(|bit| (members[1 + bit], 1 << bit)));
        for &vertex in &members[1 + dimension..] {
            let earlier = self.neighbours(vertex).iter().filter_map(|other| labels.get(other));
            labels.insert(vertex, earlier.fold(0, |label, other| label | other));
        }
        let distinct: std::collections::BTreeSet<_> = labels.values().collect();
        let flips_one = |(&vertex, label): (&u32, &u32)| {
            self.neighbours(vertex).iter().all(|other| (labels[other] ^ label).is_power_of_two())
        };
        (distinct.len() == members.len() && labels.iter().all(flips_one)).then_some(dimension)
    }

    /// The first one, beginning at its lowest vertex.
    fn induced_cycle(&self, length: usize, budget: &Budget) -> Result<Option<Vec<u32>>, Limit> {
        for lowest in 0..self.vertices() as u32 {
            let mut path = vec![lowest];
            if self.closes(&mut path, length) {
                return Ok(Some(path));
            }
            if lowest % 256 == 0 {
                budget.check()?;
            }
        }
        Ok(None)
    }

    /// Extends a path without a chord to such a cycle, through vertices after its first.
    fn closes(&self, path: &mut Vec<u32>, length: usize) -> bool {
        let (first, count) = (path[0], path.len());
        for &next in self.neighbours(path[count - 1]).iter().filter(|&&next| next > first) {
            let touches = |vertex: &u32| self.neighbours(*vertex).contains(&next);
            if count > 1
                && (touches(&first) != (count + 1 == length)
                    || path.contains(&next)
                    || path[1..count - 1].iter().any(touches))
            {
                continue;
            }
            path.push(next);
            if path.len() == length || self.closes(path, length) {
                return true;
            }
            path.pop();
        }
        false
    }
}
