//! The bandwidth of a graph, and the game in which two players number its nodes.

mod game;

use posgame_kernel::{Budget, Limit, Technique};
use posgame_model::Graph;
use posgame_theory::Halt;
use rustc_hash::FxHashMap;

pub use self::game::{Labelling, Mirror};
use crate::members;
use crate::meter::Meter;

const MOST_NODES: u32 = 128;

/// The least possible greatest difference between the numbers of two neighbours, and the nodes in an order that has it.
pub fn exact(graph: &Graph, budget: &Budget) -> Result<(u32, Vec<u32>), Halt> {
    if graph.node_count() > MOST_NODES {
        return Err(Halt::Refused(format!(
            "the search for a bandwidth takes at most {MOST_NODES} nodes"
        )));
    }
    let neighbours = (0..graph.node_count())
        .map(|node| graph.around(node).iter().map(|link| 1 << link.0).sum())
        .collect();
    let mut search = Search {
        neighbours,
        width: 1,
        order: Vec::new(),
        failed: FxHashMap::default(),
        meter: Meter::new(budget),
    };
    while !search
        .extends((0..graph.node_count()).map(|node| 1 << node).sum())
        .map_err(Halt::Limit)?
    {
        search.width += 1;
        search.failed.clear();
    }
    Ok((if graph.edges().is_empty() { 0 } else { search.width as u32 }, search.order))
}

struct Search<'a> {
    neighbours: Vec<u128>,
    width: usize,
    order: Vec<u32>,
    /// The nodes that are left, and then those of them that are due by each of the next places.
    failed: FxHashMap<Vec<u128>, bool>,
    meter: Meter<'a>,
}

impl Search<'_> {
    fn extends(&mut self, left: u128) -> Result<bool, Limit> {
        self.meter.count_node()?;
        let (now, count) = (self.order.len(), self.neighbours.len());
        let (mut due, mut choices) = (Vec::<u128>::new(), left);
        // The neighbours of a node that is due by some place are due one width later. Too many that
        // are due end the line, and just enough leave no room for another node now.
        let looks_ahead = self.meter.budget.uses(Technique::Forced);
        for place in now..count {
            let sources = match place.checked_sub(self.width) {
                Some(earlier) if earlier < now => 1 << self.order[earlier],
                Some(earlier) if looks_ahead => due[earlier - now],
                _ => 0,
            };
            let nodes = left
                & members(sources).fold(due.last().copied().unwrap_or(0), |nodes, node| {
                    nodes | self.neighbours[node]
                });
            due.push(nodes);
            match (nodes.count_ones() as usize).cmp(&due.len()) {
                _ if !looks_ahead && place > now => {}
                std::cmp::Ordering::Greater => return Ok(false),
                std::cmp::Ordering::Equal => choices &= nodes,
                std::cmp::Ordering::Less => {}
            }
        }
        due.truncate(self.width);
        due.push(left);
        if left == 0 || self.failed.contains_key(&due) {
            return Ok(left == 0);
        }
        let mut choices = Vec::from_iter(members(choices));
        choices.sort_by_key(|&node| {
            (
                due.iter().position(|nodes| nodes >> node & 1 == 1),
                (self.neighbours[node] & left).count_ones(),
            )
        });
        for node in choices {
            self.order.push(node as u32);
            if self.extends(left & !(1 << node))? {
                return Ok(true);
            }
            self.order.pop();
        }
        let bytes = size_of::<u128>() * (due.capacity() + 1);
        Ok(self.meter.keep(&mut self.failed, due, bytes, false))
    }
}
