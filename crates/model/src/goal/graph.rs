//! Simple graphs.

use super::Groups;
use crate::Vertex;

/// A graph with no loop and no parallel edges. Its nodes and edges are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    edges: Vec<[u32; 2]>,
    links: Links,
}

/// For each node, its neighbours in increasing order, each with the edge that leads there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Links(pub Vec<Vec<(u32, Vertex)>>);

impl Graph {
    /// `None` if it is not simple, or an edge has no such node.
    pub fn new(nodes: u32, edges: Vec<[u32; 2]>) -> Option<Self> {
        let mut links = vec![Vec::new(); nodes as usize];
        for (edge, &[one, other]) in (0..).zip(&edges) {
            links.get_mut(one as usize)?.push((other, edge));
            links.get_mut(other as usize)?.push((one, edge));
        }
        links.iter_mut().for_each(|around| around.sort_unstable());
        let repeats =
            |around: &Vec<(u32, Vertex)>| around.windows(2).any(|two| two[0].0 == two[1].0);
        (!links.iter().any(repeats)).then_some(Self { edges, links: Links(links) })
    }

    /// The number of nodes.
    pub fn node_count(&self) -> u32 {
        self.links.count()
    }

    /// The two nodes of each edge.
    pub fn edges(&self) -> &[[u32; 2]] {
        &self.edges
    }

    /// A node's neighbours in increasing order, each with the edge that leads there.
    pub fn around(&self, node: u32) -> &[(u32, Vertex)] {
        self.links.around(node)
    }

    /// The edge between two nodes.
    pub fn edge(&self, one: u32, other: u32) -> Option<Vertex> {
        self.links.edge(one, other)
    }

    /// Whether every two nodes are neighbours.
    pub fn is_complete(&self) -> bool {
        let count = self.node_count() as usize;
        2 * self.edges.len() == count * count.saturating_sub(1)
    }

    pub(super) fn only(&self, is_kept: impl Fn(Vertex) -> bool) -> Links {
        let kept = |around: &Vec<(u32, Vertex)>| {
            around.iter().copied().filter(|link| is_kept(link.1)).collect()
        };
        Links(self.links.0.iter().map(kept).collect())
    }
}

impl Links {
    pub fn count(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn around(&self, node: u32) -> &[(u32, Vertex)] {
        &self.0[node as usize]
    }

    pub fn edge(&self, one: u32, other: u32) -> Option<Vertex> {
        let around = self.around(one);
        around.binary_search_by_key(&other, |link| link.0).ok().map(|at| around[at].1)
    }

    /// Each edge once, with its nodes.
    pub fn edges(&self) -> impl Iterator<Item = ([u32; 2], Vertex)> {
        (0..self.count()).flat_map(|node| {
            let later = self.around(node).iter().filter(move |link| link.0 > node);
            later.map(move |&(other, edge)| ([node, other], edge))
        })
    }

    /// The nodes of a largest component.
    pub fn largest_component(&self) -> Vec<u32> {
        let mut groups = Groups::new(self.count());
        for ([one, other], _) in self.edges() {
            groups.unite(one, other);
        }
        let largest =
            (0..self.count()).max_by_key(|&node| groups.size(node)).map(|node| groups.leader(node));
        (0..self.count()).filter(|&node| Some(groups.leader(node)) == largest).collect()
    }

    /// Whether every node is at most so many steps from this one.
    pub fn all_near(&self, node: u32, steps: u32) -> bool {
        let (mut distances, mut queue, mut next) = (vec![u32::MAX; self.0.len()], vec![node], 0);
        distances[node as usize] = 0;
        while let Some(&near) = queue.get(next).filter(|_| queue.len() < self.0.len()) {
            let distance = distances[near as usize];
            for &(other, _) in self.around(near).iter().filter(|_| distance < steps) {
                if distances[other as usize] == u32::MAX {
                    distances[other as usize] = distance + 1;
                    queue.push(other);
                }
            }
            next += 1;
        }
        queue.len() == self.0.len()
    }
}

/// A path through so many nodes. A closed one is a cycle through all.
#[derive(Clone, Copy)]
pub(super) struct Tour {
    pub nodes: usize,
    pub is_closed: bool,
}
