//! Matroid union for two forests, after Roskind and Tarjan. A part that both forests span is a
//! *clump*, and is contracted to one node, so that no later search enters it.

use posgame_model::{Groups, Matroid, Vertex};

use crate::packing::Packing;

const NONE: u32 = u32::MAX;

pub(crate) struct Forests<'a> {
    matroid: &'a Matroid,
    makers: &'a [Vertex],
    clumps: Groups,
    forests: [Forest; 2],
    /// For each edge, the forest that has it.
    homes: Vec<Option<usize>>,
    /// For each edge of the present search, the one that would take its place.
    displacers: Vec<Vertex>,
    /// A number that no mark has yet.
    clock: u64,
}

struct Forest {
    trees: Groups,
    /// For each clump, the edge towards the root of its tree.
    parents: Vec<Vertex>,
    /// The edges of a search make a subtree, whose clumps have this mark.
    reached: Vec<u64>,
    /// The marks of the two climbs that look for a way to it.
    climbed: Vec<u64>,
    /// The subtree's clump that is nearest the root.
    top: u32,
}

impl<'a> Forests<'a> {
    pub fn new(matroid: &'a Matroid, nodes: u32, makers: &'a [Vertex]) -> Self {
        let mut clumps = Groups::new(nodes);
        makers
            .iter()
            .filter_map(|&edge| matroid.ends(edge))
            .for_each(|[one, other]| _ = clumps.unite(one, other));
        let marks = vec![0; nodes as usize];
        let forest = |()| Forest {
            trees: clumps.clone(),
            parents: vec![NONE; nodes as usize],
            reached: marks.clone(),
            climbed: marks.clone(),
            top: 0,
        };
        // With room for two copies of the target.
        let edges = matroid.elements().len() + 2;
        Self {
            matroid,
            makers,
            forests: [(); 2].map(forest),
            clumps,
            homes: vec![None; edges],
            displacers: vec![NONE; edges],
            clock: 1,
        }
    }

    fn ends(&mut self, edge: Vertex) -> [u32; 2] {
        self.matroid
            .ends(edge)
            .expect("the matroid is graphic")
            .map(|node| self.clumps.leader(node))
    }

    /// The edge towards the root, and the clump that it leads to.
    fn above(&mut self, forest: usize, clump: u32) -> Option<(Vertex, u32)> {
        let edge =
            Some(self.forests[forest].parents[clump as usize]).filter(|&edge| edge != NONE)?;
        let [one, other] = self.ends(edge);
        Some((edge, one ^ other ^ clump))
    }

    fn fits(&mut self, edge: Vertex, forest: usize) -> bool {
        let [one, other] = self.ends(edge).map(|clump| self.forests[forest].trees.leader(clump));
        one != other
    }

    /// Extends the subtree to a clump of the same tree, and returns the new edges from the inside out.
    fn reach(&mut self, forest: usize, clump: u32, search: u64) -> Vec<Vertex> {
        self.clock += 2;
        let mut climbs = [clump, self.forests[forest].top].map(|start| vec![(NONE, start)]);
        // Two climbs in step, so that neither goes further than the way is long.
        let meeting = (0..2).cycle().find_map(|climb| {
            let (at, marks) = (climbs[climb][climbs[climb].len() - 1].1, &mut self.forests[forest]);
            let is_inside = climb == 0 && marks.reached[at as usize] == search;
            if is_inside || marks.climbed[at as usize] == self.clock - 1 + climb as u64 {
                return Some(at);
            }
            marks.climbed[at as usize] = self.clock - climb as u64;
            climbs[climb].extend(self.above(forest, at));
            None
        });
        let marks = &mut self.forests[forest];
        let [outer, inner] = climbs.map(|mut climb| {
            climb.truncate(
                climb.iter().position(|&(_, at)| Some(at) == meeting).map_or(1, |at| at + 1),
            );
            climb
        });
        marks.top = inner[inner.len() - 1].1;
        outer.iter().chain(&inner).for_each(|&(_, at)| marks.reached[at as usize] = search);
        inner[1..].iter().chain(outer[1..].iter().rev()).map(|&(edge, _)| edge).collect()
    }

    /// Puts an edge into a forest that has room for it, and each displacer into the place left free.
    fn augment(&mut self, last: Vertex, forest: usize) {
        let [one, other] = self.ends(last);
        self.forests[forest].trees.unite(one, other);
        let next =
            |&edge: &Vertex| Some(self.displacers[edge as usize]).filter(|&edge| edge != NONE);
        let chain = Vec::from_iter(std::iter::successors(Some(last), next));
        let mut home = Some(forest);
        for &edge in &chain {
            home = std::mem::replace(&mut self.homes[edge as usize], home);
            for (left, end) in self.ends(edge).into_iter().filter_map(|end| Some((home?, end))) {
                let parent = &mut self.forests[left].parents[end as usize];
                *parent = if *parent == edge { NONE } else { *parent };
            }
        }
        chain.into_iter().for_each(|edge| self.link(edge));
    }

    /// Hangs the tree of the end that is nearer its root from the edge.
    fn link(&mut self, mut edge: Vertex) {
        let (forest, ends) =
            (self.homes[edge as usize].expect("it has been given one"), self.ends(edge));
        let mut tops = ends;
        let nearer = (0..2)
            .cycle()
            .find(|&end| self.above(forest, tops[end]).map(|(_, up)| tops[end] = up).is_none());
        let mut at = nearer.map(|end| ends[end]);
        while let Some(clump) = at {
            at = self.above(forest, clump).map(|(_, up)| up);
            edge = std::mem::replace(&mut self.forests[forest].parents[clump as usize], edge);
        }
    }

    fn contract(&mut self, edges: &[Vertex]) {
        let parents = self.forests.each_ref().map(|forest| forest.parents[forest.top as usize]);
        for &edge in edges {
            let [one, other] = self.ends(edge);
            self.clumps.unite(one, other);
        }
        let [clump, _] = self.ends(edges[0]);
        self.forests
            .iter_mut()
            .zip(parents)
            .for_each(|(forest, parent)| forest.parents[clump as usize] = parent);
    }
}

impl Packing for Forests<'_> {
    fn insert(&mut self, new: Vertex) -> bool {
        let [root, other] = self.ends(new);
        if root == other {
            return false;
        }
        self.displacers[new as usize] = NONE;
        if let Some(forest) = (0..2).find(|&forest| self.fits(new, forest)) {
            self.augment(new, forest);
            return true;
        }
        self.clock += 1;
        let search = self.clock;
        self.forests
            .iter_mut()
            .for_each(|forest| (forest.reached[root as usize], forest.top) = (search, root));
        let mut queue = vec![new];
        for done in 0.. {
            let Some(&edge) = queue.get(done) else { break };
            for forest in 0..2 {
                // In this order of edges, one end has always been reached.
                let is_far = |end: &u32, marks: &Forest| marks.reached[*end as usize] != search;
                let Some(far) =
                    self.ends(edge).into_iter().find(|end| is_far(end, &self.forests[forest]))
                else {
                    continue;
                };
                for displaced in self.reach(forest, far, search) {
                    self.displacers[displaced as usize] = edge;
                    if self.fits(displaced, 1 - forest) {
                        self.augment(displaced, 1 - forest);
                        return true;
                    }
                    queue.push(displaced);
                }
            }
        }
        self.contract(&queue);
        false
    }

    fn set_of(&self, edge: Vertex) -> Option<usize> {
        self.homes[edge as usize]
    }

    fn is_rigid(&mut self, edge: Vertex) -> bool {
        let [one, other] = self.ends(edge);
        one == other
    }

    fn rank(&self, edges: &[Vertex]) -> usize {
        let makers = self.makers.iter().copied();
        self.matroid.rank(makers.clone().chain(edges.iter().copied())) - self.matroid.rank(makers)
    }
}
