//! Graphs, and those with sides to be joined.

use crate::{Bits, Player, Vertex, sorted};

/// Its nodes and edges are numbered from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    pub edges: Vec<[usize; 2]>,
    /// For each node, its neighbours in increasing order, each with the edge that leads there.
    pub around: Vec<Vec<(usize, usize)>>,
}

impl Graph {
    /// `None` if an edge has no such node.
    pub fn new(nodes: usize, edges: Vec<[usize; 2]>) -> Option<Self> {
        let mut around = vec![Vec::new(); nodes];
        for (edge, &[one, other]) in edges.iter().enumerate() {
            around.get_mut(one)?.push((other, edge));
            around.get_mut(other)?.push((one, edge));
        }
        Some(Self { edges, around: around.into_iter().map(sorted).collect() })
    }

    pub fn nodes(&self) -> std::ops::Range<usize> {
        0..self.around.len()
    }

    pub fn neighbours(&self, node: usize) -> impl Iterator<Item = usize> {
        self.around[node].iter().map(|&(other, _)| other)
    }

    pub fn edge(&self, one: usize, other: usize) -> Option<usize> {
        let around = &self.around[one];
        around.binary_search_by_key(&other, |link| link.0).ok().map(|at| around[at].1)
    }

    /// The same nodes, and the edges that pass a test under their old numbers.
    pub fn only(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let kept = |around: &Vec<(usize, usize)>| {
            around.iter().copied().filter(|link| is_kept(link.1)).collect()
        };
        Self { edges: Vec::new(), around: self.around.iter().map(kept).collect() }
    }

    /// From one node to each; `usize::MAX` if there is no way.
    pub fn distances(&self, source: usize) -> Vec<usize> {
        let (mut far, mut queue) =
            (vec![usize::MAX; self.around.len()], std::collections::VecDeque::from([source]));
        far[source] = 0;
        while let Some(node) = queue.pop_front() {
            for other in self.neighbours(node) {
                if far[other] == usize::MAX {
                    far[other] = far[node] + 1;
                    queue.push_back(other);
                }
            }
        }
        far
    }

    /// Takes out of `unseen` these nodes, and all that they reach by way of stones.
    pub fn spread(
        &self,
        from: impl IntoIterator<Item = usize>,
        unseen: &mut Bits,
        is_stone: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let (mut reached, mut done) =
            (Vec::from_iter(from.into_iter().filter(|&node| unseen.remove(node))), 0);
        while let Some(&node) = reached.get(done) {
            if is_stone(node) {
                reached.extend(self.neighbours(node).filter(|&next| unseen.remove(next)));
            }
            done += 1;
        }
        reached
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The lead joins top and bottom, and the other left and right.
    Hex { columns: usize, rows: usize },
    /// Its rows grow shorter. Both players join its three sides.
    Y { side: usize },
    /// Any graph, with two sides.
    Graph,
}

/// A player joins their sides by owning a connected group that meets them all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub shape: Shape,
    pub graph: Graph,
    pub sides: [Vec<Bits>; 2],
}

impl Network {
    /// A board of hexagons, and the column and row of each, in reading order.
    pub fn of_hexagons(
        shape: Shape,
        columns: usize,
        rows: usize,
    ) -> Option<(Self, Vec<[usize; 2]>)> {
        let is_y = matches!(shape, Shape::Y { .. });
        let width = |row| if is_y { columns - row } else { columns };
        let places = Vec::from_iter(
            (0..rows).flat_map(|row| (0..width(row)).map(move |column| [column, row])),
        );
        let find = |[column, row]: [usize; 2]| {
            places.binary_search_by_key(&[row, column], |&[x, y]| [y, x]).ok()
        };
        let later = |[x, y]: [usize; 2]| {
            [[x + 1, y], [x.wrapping_sub(1), y + 1], [x, y + 1]].into_iter().filter_map(find)
        };
        let edges = places
            .iter()
            .enumerate()
            .flat_map(|(cell, &place)| later(place).map(move |next| [cell, next]));
        let side = |test: &dyn Fn([usize; 2]) -> bool| {
            Bits::of(places.len(), (0..places.len()).filter(|&cell| test(places[cell])))
        };
        let [top, left] = [side(&|[_, y]| y == 0), side(&|[x, _]| x == 0)];
        let [bottom, right] = [side(&|[_, y]| y + 1 == rows), side(&|[x, y]| x + 1 == width(y))];
        let sides = match is_y {
            true => [(); 2].map(|()| vec![top.clone(), left.clone(), right.clone()]),
            false => [vec![top, bottom], vec![left, right]],
        };
        Some((Self { shape, graph: Graph::new(places.len(), edges.collect())?, sides }, places))
    }

    /// The sides of a player's that some vertices lie on, one bit each.
    pub fn sides_at<'v>(
        &self,
        owner: Player,
        vertices: impl IntoIterator<Item = &'v Vertex>,
    ) -> u8 {
        let sides = |&v| {
            self.sides[owner].iter().rfold(0, |all, side| all << 1 | u8::from(side.contains(v)))
        };
        vertices.into_iter().map(sides).fold(0, |all, more| all | more)
    }

    /// The connected groups of some stones.
    pub fn groups(&self, mut stones: Bits) -> impl Iterator<Item = Vec<Vertex>> {
        let groups =
            self.graph.nodes().map(move |start| self.graph.spread([start], &mut stones, |_| true));
        groups.filter(|group| !group.is_empty())
    }

    pub fn is_joined(&self, owner: Player, stones: Bits) -> bool {
        let all = (1 << self.sides[owner].len()) - 1;
        self.groups(stones).any(|group| self.sides_at(owner, &group) == all)
    }
}

/// Disjoint groups of numbers, which can be united.
pub struct Groups(Vec<usize>);

impl Groups {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// The lowest member of a member's group.
    pub fn lowest(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Says whether they were apart.
    pub fn unite(&mut self, one: usize, other: usize) -> bool {
        let [one, other] = [self.lowest(one), self.lowest(other)];
        self.0[one.max(other)] = one.min(other);
        one != other
    }
}
