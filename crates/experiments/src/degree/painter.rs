//! Painter's game. A node's lead is its red edges less its blue. Of the two ways to paint an offer,
//! one raises the sum of the squared leads by at least 2, so that sum ends at least at the number of edges.

use fastrand::Rng;
use posgame_kernel::{Budget, Limit, Technique};
use posgame_model::{Graph, Move, Player, Rules, Vertex};
use posgame_proof::{Choice, tree_header};
use posgame_theory::{Effort, Halt};
use rustc_hash::FxHashMap;

use super::{FreeEdges, Opponent};
use crate::members;
use crate::meter::Meter;
use crate::trees::{certified, graph_lines};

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

/// Whether Painter can force a lead of `target`, which is at least 1, and the certificate if one is asked for.
pub fn painter_forces(
    graph: &Graph,
    target: u32,
    budget: &Budget,
) -> Result<(bool, Option<String>), Halt> {
    if graph.node_count() as usize > MOST_NODES || graph.edges().len() > MOST_EDGES {
        return Err(Halt::Refused(format!(
            "the search takes at most {MOST_NODES} nodes and {MOST_EDGES} edges"
        )));
    }
    let stars = (0..graph.node_count())
        .map(|node| graph.around(node).iter().map(|link| 1 << link.1).sum())
        .collect();
    let mut search =
        Search { graph, stars, target, table: FxHashMap::default(), meter: Meter::new(budget) };
    let all = (0..graph.edges().len()).map(|edge| 1 << edge).sum();
    let forces = search.forces(all, [0; MOST_NODES]).map_err(Halt::Limit)?;
    let winner = if forces { Player::Other } else { Player::Lead };
    let header =
        tree_header(Rules::PickerPainter, &graph_lines("leads", target, graph), Some(winner));
    Ok((forces, certified(&header, budget, |choice| search.choose(choice))?))
}

/// Two edges, or the last.
type Offer = (usize, Option<usize>);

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
        let answer = self.holding_offer(free, leads)?.is_none();
        Ok(self.meter.keep(&mut self.table, (free, leads), 0, answer))
    }

    /// An offer with which Picker keeps every lead below the target.
    fn holding_offer(&mut self, free: u64, leads: Leads) -> Result<Option<Offer>, Limit> {
        let edges = members(free.into());
        let pairs = edges.clone().flat_map(|one| {
            edges.clone().take_while(move |&other| other < one).map(move |other| (one, Some(other)))
        });
        let lone = free.is_power_of_two().then(|| (free.ilog2() as usize, None));
        for offer in pairs.chain(lone) {
            if self.forcing_sign(free, leads, offer)?.is_none() {
                return Ok(Some(offer));
            }
        }
        Ok(None)
    }

    /// A colour for the offer's first edge, 1 for red or -1 for blue, with which Painter reaches the target.
    fn forcing_sign(
        &mut self,
        free: u64,
        leads: Leads,
        (one, other): Offer,
    ) -> Result<Option<i8>, Limit> {
        let rest = free & !(1 << one) & !other.map_or(0, |edge| 1 << edge);
        let mut ways = [1, -1].map(|sign| {
            let first = self.painted(leads, one, sign);
            (sign, other.map_or(first, |edge| self.painted(first, edge, -sign)))
        });
        ways.sort_by_key(|(_, leads)| {
            -leads.iter().map(|&lead| i32::from(lead).pow(2)).sum::<i32>()
        });
        for (sign, leads) in ways {
            if self.forces(rest, leads)? {
                return Ok(Some(sign));
            }
        }
        Ok(None)
    }

    fn painted(&self, mut leads: Leads, edge: usize, sign: i8) -> Leads {
        self.graph.edges()[edge].iter().for_each(|&node| leads[node as usize] += sign);
        leads
    }

    fn choose(&mut self, choice: &Choice) -> Result<Option<Move>, Limit> {
        let (mut free, mut leads) = (0_u64, [0; MOST_NODES]);
        for (edge, owner) in choice.owners.iter().enumerate() {
            match owner {
                Some(colour) => leads = self.painted(leads, edge, [1, -1][*colour as usize]),
                None => free |= 1 << edge,
            }
        }
        if choice.mover == Player::Lead {
            let offer = self.holding_offer(free, leads)?;
            return Ok(offer.and_then(|(one, other)| {
                Some(Move::Offer([one, other?].map(|edge| edge as Vertex)))
            }));
        }
        let (one, other) =
            choice.offer.map_or((free.ilog2(), None), |[one, other]| (one, Some(other)));
        let sign =
            self.forcing_sign(free, leads, (one as usize, other.map(|edge| edge as usize)))?;
        Ok(sign.map(
            |sign| if sign > 0 { Move::Take(one) } else { other.map_or(Move::Done, Move::Take) },
        ))
    }
}
