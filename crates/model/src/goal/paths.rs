//! The minimal sets of free vertices that join two sides.
//!
//! The opponent's stones are deleted, and each of the owner's groups makes its free neighbours
//! adjacent. A set is then minimal exactly if it is a path with no chord that meets each side only at
//! its end.

use std::collections::{BTreeSet, VecDeque};

use super::sink::List;
use super::{Network, TooManySets};
use crate::{Player, Vertex};

/// An edge that a group adds takes as long as this many steps, and memory besides.
const STEPS_PER_SHORTCUT: usize = 20;

pub(super) fn list(
    network: &Network,
    owner: Player,
    owners: &[Option<Player>],
    list: &mut List,
) -> Result<(), TooManySets> {
    let adjacent = contract(network, owner, owners, list)?;
    let (source, target) = (owners.len() as Vertex, owners.len() as Vertex + 1);
    let mut walk = Walk { adjacent, target, touched: vec![0; owners.len() + 2], steps: 0 };
    // Not recursion: a path may be as long as the board.
    let mut path = vec![source];
    let mut choices = vec![walk.enter(source, list.most_vertices)];
    while let Some(next) = choices.last_mut().map(Vec::pop) {
        match next {
            Some(vertex) if vertex == target => list.add(&path[1..])?,
            Some(vertex) => {
                choices.push(walk.enter(vertex, list.most_vertices.saturating_sub(path.len())));
                path.push(vertex);
            }
            None => {
                choices.pop();
                path.pop().into_iter().for_each(|vertex| walk.leave(vertex));
            }
        }
        list.spend(std::mem::take(&mut walk.steps))?;
    }
    Ok(())
}

/// The neighbours of each free vertex, and then of the two sides, as two more vertices.
fn contract(
    network: &Network,
    owner: Player,
    owners: &[Option<Player>],
    list: &mut List,
) -> Result<Vec<Vec<Vertex>>, TooManySets> {
    let mut plain: Vec<_> =
        (0..owners.len() as Vertex).map(|vertex| network.neighbours(vertex).to_vec()).collect();
    for side in network.sides(owner) {
        let end = plain.len() as Vertex;
        side.iter().for_each(|&vertex| plain[vertex as usize].push(end));
        plain.push(side.clone());
    }
    let holder = |vertex: Vertex| owners.get(vertex as usize).copied().flatten();
    let free = |all: &Vec<Vertex>| all.iter().copied().filter(|&v| holder(v).is_none()).collect();
    let mut adjacent: Vec<Vec<Vertex>> = plain.iter().map(free).collect();

    let mut ungrouped: BTreeSet<_> =
        (0..owners.len() as Vertex).filter(|&v| holder(v) == Some(owner)).collect();
    while let Some(first) = ungrouped.pop_first() {
        let (mut group, mut around) = (vec![first], BTreeSet::new());
        while let Some(stone) = group.pop() {
            around.extend(adjacent[stone as usize].iter().copied());
            group.extend(plain[stone as usize].iter().filter(|&next| ungrouped.remove(next)));
        }
        list.spend(around.len().saturating_pow(2).saturating_mul(STEPS_PER_SHORTCUT))?;
        around.iter().for_each(|&vertex| adjacent[vertex as usize].extend(&around));
    }
    for (vertex, list) in (0..).zip(&mut adjacent) {
        list.retain(|&next| next != vertex);
        list.sort_unstable();
        list.dedup();
    }
    Ok(adjacent)
}

struct Walk {
    adjacent: Vec<Vec<Vertex>>,
    target: Vertex,
    /// For each vertex, how many vertices of the path it is or is next to.
    touched: Vec<u32>,
    steps: usize,
}

impl Walk {
    /// Extends the path, and returns the next vertices from which `room` more can finish it.
    fn enter(&mut self, vertex: Vertex, room: usize) -> Vec<Vertex> {
        let around = &self.adjacent[vertex as usize];
        let mut next: Vec<_> =
            around.iter().rev().copied().filter(|&v| self.touched[v as usize] == 0).collect();
        around.iter().chain([&vertex]).for_each(|&v| self.touched[v as usize] += 1);
        self.steps += around.len();
        if next.contains(&self.target) {
            return vec![self.target];
        }
        // A lone choice is as good as the vertex before it. Leaving out the dead ends among
        // several keeps the time in proportion to the number of paths.
        if next.len() > 1 {
            let distances = self.distances_from_target();
            next.retain(|&v| {
                self.adjacent[v as usize].iter().any(|&on| distances[on as usize] < room)
            });
        }
        next
    }

    fn leave(&mut self, vertex: Vertex) {
        let around = &self.adjacent[vertex as usize];
        around.iter().chain([&vertex]).for_each(|&v| self.touched[v as usize] -= 1);
    }

    /// By way of the vertices that the path does not touch.
    fn distances_from_target(&mut self) -> Vec<usize> {
        let mut distances = vec![usize::MAX; self.adjacent.len()];
        distances[self.target as usize] = 0;
        self.steps += distances.len();
        let mut pending = VecDeque::from([self.target]);
        while let Some(vertex) = pending.pop_front() {
            self.steps += self.adjacent[vertex as usize].len();
            for &next in &self.adjacent[vertex as usize] {
                if self.touched[next as usize] == 0 && distances[next as usize] == usize::MAX {
                    distances[next as usize] = distances[vertex as usize] + 1;
                    pending.push_back(next);
                }
            }
        }
        distances
    }
}
