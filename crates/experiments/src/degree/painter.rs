//! Painter's game. A node's lead is its red edges less its blue. Of the two ways to paint an offer,
//! one raises the sum of the squared leads by at least 2, so that sum ends at least at the number of edges.

use fastrand::Rng;
use posgame_kernel::{Budget, Limit, Technique};
use posgame_model::{Graph, Vertex};
use posgame_theory::{Effort, Halt};
use rustc_hash::FxHashMap;

use super::{FreeEdges, Opponent};
use crate::members;
use crate::meter::Meter;

const MOST_NODES: usize = 32;
const MOST_EDGES: usize = 64;

/// The lead that Painter is sure of at some node: the root of the edges per node, rounded up.
pub fn painters_guarantee(graph: &Graph) -> u32 {
    (0..)
        .find(|&lead: &u32| {
            (lead as usize).pow(2) * graph.node_count() as usize >= graph.edges().len()
        })
        .expect("an edge has nodes")
}

/// Plays one game, and gives the largest lead of either colour.
pub fn play_painter(
    graph: &Graph,
    opponent: Opponent,
    random: &mut Rng,
    effort: &Effort,
) -> Result<u32, Halt> {
    let (mut free, mut leads) =
        (FreeEdges::new(graph, random), vec![0i32; graph.node_count() as usize]);
    while let Some(one) = free.any() {
        effort.poll()?;
        let pull = |edge: Vertex| {
            graph.edges()[edge as usize].iter().map(|&node| leads[node as usize]).sum::<i32>()
        };
        let ends = free.take(one);
        // An offer of two edges that meet, and pull alike, gives Painter least.
        let beside = ends
            .iter()
            .filter(|_| opponent == Opponent::Greedy)
            .flat_map(|&node| free.at(node as u32));
        let other = beside
            .map(|link| link.1)
            .min_by_key(|&edge| pull(edge).abs_diff(pull(one)))
            .or_else(|| free.any());
        let sign = if pull(one) >= other.map_or(0, pull) { 1 } else { -1 };
        ends.iter().for_each(|&node| leads[node] += sign);
        other.into_iter().flat_map(|edge| free.take(edge)).for_each(|node| leads[node] -= sign);
    }
    Ok(leads.iter().map(|lead| lead.unsigned_abs()).max().unwrap_or(0))
}

/// The largest lead that Painter can force.
pub fn painters_value(graph: &Graph, budget: &Budget) -> Result<u32, Halt> {
    if graph.node_count() as usize > MOST_NODES || graph.edges().len() > MOST_EDGES {
        return Err(Halt::Refused(format!(
            "the search takes at most {MOST_NODES} nodes and {MOST_EDGES} edges"
        )));
    }
    let stars = (0..graph.node_count())
        .map(|node| graph.around(node).iter().map(|link| 1 << link.1).sum())
        .collect();
    let mut search =
        Search { graph, stars, target: 1, table: FxHashMap::default(), meter: Meter::new(budget) };
    while search
        .forces((0..graph.edges().len()).map(|edge| 1 << edge).sum(), [0; MOST_NODES])
        .map_err(Halt::Limit)?
    {
        search.target += 1;
        search.table.clear();
    }
    Ok(search.target - 1)
}

type Leads = [i8; MOST_NODES];

struct Search<'a> {
    graph: &'a Graph,
    stars: Vec<u64>,
    target: u32,
    table: FxHashMap<(u64, Leads), bool>,
    meter: Meter<'a>,
}

impl Search<'_> {
    fn forces(&mut self, free: u64, leads: Leads) -> Result<bool, Limit> {
        self.meter.count_node()?;
        let spans = self
            .stars
            .iter()
            .zip(leads)
            .map(|(star, lead)| (u32::from(lead.unsigned_abs()), (star & free).count_ones()));
        // A lead changes by at most the node's free edges.
        if free == 0 || self.meter.budget.uses(Technique::Forced) {
            if spans.clone().any(|(lead, left)| lead >= self.target + left) {
                return Ok(true);
            } else if spans.clone().all(|(lead, left)| lead + left < self.target) {
                return Ok(false);
            }
        }
        if let Some(&known) = self.table.get(&(free, leads)) {
            return Ok(known);
        }
        let edges = members(free.into());
        let pairs = edges.clone().flat_map(|one| {
            edges.clone().take_while(move |&other| other < one).map(move |other| (one, Some(other)))
        });
        let lone = free.is_power_of_two().then(|| (free.ilog2() as usize, None));
        let mut answer = true;
        for (one, other) in pairs.chain(lone) {
            let rest = free & !(1 << one) & !other.map_or(0, |edge| 1 << edge);
            let [red, blue] = [1, -1].map(|sign| {
                let mut painted = leads;
                for (edge, sign) in [(one, sign)].into_iter().chain(other.map(|edge| (edge, -sign)))
                {
                    self.graph.edges()[edge]
                        .iter()
                        .for_each(|&node| painted[node as usize] += sign);
                }
                painted
            });
            let squares =
                |leads: &Leads| leads.iter().map(|&lead| i32::from(lead).pow(2)).sum::<i32>();
            let [likely, unlikely] =
                if squares(&red) >= squares(&blue) { [red, blue] } else { [blue, red] };
            if !self.forces(rest, likely)? && !self.forces(rest, unlikely)? {
                answer = false;
                break;
            }
        }
        Ok(self.meter.keep(&mut self.table, (free, leads), 0, answer))
    }
}
