//! Goes through the cliques, copies, paths, cycles, matchings or trees of a graph.

use super::graph::{Graph, Links, Tour};
use super::property::Property;
use crate::Vertex;

/// Matchings and trees are built by recursion, one level for each edge.
const MOST_LEVELS: usize = 2_000;

/// Why a walk has ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// The visitor wants no more.
    Enough,
    /// The steps are used up.
    Spent,
}

type Done = Result<(), Halt>;

pub(super) struct Walk<'a> {
    links: &'a Links,
    steps: usize,
    visit: &'a mut dyn FnMut(&[Vertex]) -> Done,
    nodes: Vec<u32>,
    edges: Vec<Vertex>,
    is_used: Vec<bool>,
}

impl<'a> Walk<'a> {
    pub fn new(
        links: &'a Links,
        steps: usize,
        visit: &'a mut dyn FnMut(&[Vertex]) -> Done,
    ) -> Self {
        Self {
            links,
            steps,
            visit,
            nodes: Vec::new(),
            edges: Vec::new(),
            is_used: vec![false; links.0.len()],
        }
    }

    /// Visits the edges of each. A copy of a pattern comes once for each symmetry of it.
    pub fn copies(mut self, property: &Property) -> Done {
        let count = self.links.count();
        match *property {
            Property::Clique(size) => self.cliques(size as usize, &Vec::from_iter(0..count)),
            Property::Subgraph(ref pattern) if pattern.node_count() > count => Ok(()),
            Property::Subgraph(ref pattern) => self.embeddings(&earlier_neighbours(pattern)),
            Property::Matching if count as usize <= MOST_LEVELS => {
                self.matchings(0, count % 2 == 1)
            }
            Property::Component(size) if size as usize <= MOST_LEVELS => {
                (0..count).try_for_each(|root| {
                    // A tree is found from its least node, so the earlier ones stay used.
                    self.is_used[root as usize] = true;
                    self.trees(size as usize - 1, self.links.around(root))
                })
            }
            _ => self.tours(property.tour(self.links).ok_or(Halt::Spent)?),
        }
    }

    fn spend(&mut self, steps: usize) -> Done {
        self.steps = self.steps.checked_sub(steps + 1).ok_or(Halt::Spent)?;
        Ok(())
    }

    fn found(&mut self) -> Done {
        self.spend(16 * self.edges.len())?;
        (self.visit)(&self.edges)
    }

    /// Goes on with one more node, and these edges.
    fn with(
        &mut self,
        node: u32,
        edges: impl IntoIterator<Item = Vertex>,
        go_on: impl FnOnce(&mut Self) -> Done,
    ) -> Done {
        let before = self.edges.len();
        self.edges.extend(edges);
        self.nodes.push(node);
        self.is_used[node as usize] = true;
        go_on(self)?;
        self.is_used[node as usize] = false;
        self.nodes.pop();
        self.edges.truncate(before);
        Ok(())
    }

    fn cliques(&mut self, missing: usize, candidates: &[u32]) -> Done {
        if missing == 0 {
            return self.found();
        }
        let links = self.links;
        for at in 0..(candidates.len() + 1).saturating_sub(missing) {
            let (node, later) = (candidates[at], &candidates[at + 1..]);
            self.spend(4 * links.around(node).len())?;
            let neighbours = links.around(node).iter().map(|link| link.0);
            let common =
                Vec::from_iter(neighbours.filter(|other| later.binary_search(other).is_ok()));
            let edges =
                Vec::from_iter(self.nodes.iter().filter_map(|&other| links.edge(node, other)));
            self.with(node, edges, |walk| walk.cliques(missing - 1, &common))?;
        }
        Ok(())
    }

    fn embeddings(&mut self, pattern: &[Vec<usize>]) -> Done {
        let Some(earlier) = pattern.get(self.nodes.len()) else { return self.found() };
        let links = self.links;
        let candidates = match earlier.first() {
            Some(&at) => links.around(self.nodes[at]).iter().map(|link| link.0).collect(),
            None => Vec::from_iter(0..links.count()),
        };
        self.spend(4 * candidates.len() * (earlier.len() + 1))?;
        for node in candidates {
            let edges: Option<Vec<_>> =
                earlier.iter().map(|&at| links.edge(node, self.nodes[at])).collect();
            if let Some(edges) = edges.filter(|_| !self.is_used[node as usize]) {
                self.with(node, edges, |walk| walk.embeddings(pattern))?;
            }
        }
        Ok(())
    }

    /// The nodes before `start` are dealt with.
    fn matchings(&mut self, start: u32, may_skip: bool) -> Done {
        let Some(node) = (start..self.links.count()).find(|&node| !self.is_used[node as usize])
        else {
            return self.found();
        };
        self.spend(self.links.around(node).len())?;
        for &(other, edge) in self.links.around(node) {
            if other > node && !self.is_used[other as usize] {
                self.with(other, [edge], |walk| walk.matchings(node + 1, may_skip))?;
            }
        }
        if may_skip { self.matchings(node + 1, false) } else { Ok(()) }
    }

    /// Each tree takes a first edge of the frontier, and none of those before it.
    fn trees(&mut self, missing: usize, frontier: &[(u32, Vertex)]) -> Done {
        if missing == 0 {
            return self.found();
        }
        for (at, &(node, edge)) in frontier.iter().enumerate() {
            if !self.is_used[node as usize] {
                let wider = [&frontier[at + 1..], self.links.around(node)].concat();
                self.spend(4 * wider.len())?;
                self.with(node, [edge], |walk| walk.trees(missing - 1, &wider))?;
            }
        }
        Ok(())
    }

    /// Without recursion, since a path may have a million nodes.
    fn tours(&mut self, Tour { nodes: length, is_closed }: Tour) -> Done {
        if length <= 1 || (is_closed && length == 2) {
            return if is_closed { Ok(()) } else { self.found() };
        }
        let links = self.links;
        for start in 0..if is_closed { 1 } else { links.count() } {
            let mut path = vec![(start, links.around(start).iter())];
            self.is_used[start as usize] = true;
            while let Some((end, rest)) = path.last_mut() {
                self.spend(2)?;
                match rest.next() {
                    None => {
                        self.is_used[*end as usize] = false;
                        self.edges.pop();
                        path.pop();
                    }
                    Some(&(next, _)) if self.is_used[next as usize] => {}
                    Some(&(next, edge)) if path.len() + 1 < length => {
                        self.is_used[next as usize] = true;
                        self.edges.push(edge);
                        path.push((next, links.around(next).iter()));
                    }
                    Some(&(last, edge)) => {
                        let closing = links.edge(last, start).filter(|_| is_closed);
                        // Of its two directions, only one counts.
                        if closing.is_some() == is_closed && path[usize::from(is_closed)].0 < last {
                            self.with(last, [edge].into_iter().chain(closing), Self::found)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

/// Orders the nodes that have edges so that each has many neighbours before it, and gives their places.
fn earlier_neighbours(pattern: &Graph) -> Vec<Vec<usize>> {
    let mut left =
        Vec::from_iter((0..pattern.node_count()).filter(|&node| !pattern.around(node).is_empty()));
    let (mut order, mut lists) = (Vec::new(), Vec::new());
    loop {
        let earlier = |node| {
            Vec::from_iter((0..order.len()).filter(|&at| pattern.edge(node, order[at]).is_some()))
        };
        let Some(best) = (0..left.len())
            .max_by_key(|&at| (earlier(left[at]).len(), pattern.around(left[at]).len()))
        else {
            return lists;
        };
        lists.push(earlier(left[best]));
        order.push(left.remove(best));
    }
}
