//! The *cuts* with which a blocker stops a goal. A set is enough exactly if it meets every cut.

use super::{Goal, Listing, Matroid, Property};
use crate::limits::within;
use crate::{Bits, Lists, Result, Vertex};

/// The most ways of putting nodes on levels that are tried.
const LAYERINGS: usize = 1 << 17;

impl Goal {
    /// Returns false if the goal's cuts are not known to be few.
    pub fn list_cuts(&self, cuts: &mut Listing) -> Result<bool> {
        let (graph, property) = match self {
            Self::Hit(targets) => {
                return targets
                    .iter()
                    .try_for_each(|set| cuts.add(set.iter().copied()))
                    .map(|()| true);
            }
            Self::Span(Matroid::Graphic { nodes, edges, terminals: None }) => {
                return list_splits(*nodes, edges, cuts);
            }
            Self::Span(_) | Self::Join(_) => return Ok(false),
            Self::Build(graph, property) => (graph, property),
        };
        let (mut nodes, count) = (graph.nodes(), graph.around.len());
        let pairs = (0..count).flat_map(|high| (0..high).map(move |low| [low, high]));
        match *property {
            Property::Domination => {
                nodes.try_for_each(|node| cuts.add(graph.neighbours(node).chain([node])))?
            }
            Property::TotalDomination => {
                nodes.try_for_each(|node| cuts.add(graph.neighbours(node)))?
            }
            Property::VertexCover => graph.edges.iter().try_for_each(|&ends| cuts.add(ends))?,
            Property::DistanceDomination(most) => {
                for far in nodes.map(|node| graph.distances(node)) {
                    cuts.spend(count + graph.edges.len())?;
                    cuts.add((0..count).filter(|&node| far[node] <= most))?;
                }
            }
            Property::Resolving => {
                let far = Vec::from_iter(nodes.map(|node| graph.distances(node)));
                for [u, v] in pairs {
                    cuts.add((0..count).filter(|&node| far[u][node] != far[v][node]))?;
                }
            }
            // All edges at a node but `degree - 1`.
            Property::MinDegree(degree) => graph.around.iter().try_for_each(|around| {
                let wanted = around.len().min(degree - 1);
                cuts.explore(|cuts, spared: &[usize]| match wanted - spared.len() {
                    0 => cuts
                        .add(
                            (0..around.len())
                                .filter(|at| spared.binary_search(at).is_err())
                                .map(|at| around[at].1),
                        )
                        .map(|()| Vec::new()),
                    missing => Ok((spared.last().map_or(0, |last| last + 1)
                        ..=around.len() - missing)
                        .collect()),
                })
            })?,
            Property::Diameter(most) if most >= count.saturating_sub(1) => {
                return list_splits(count, &graph.edges, cuts);
            }
            // The edges that skip a level, with two nodes `most + 1` levels apart and the rest between them.
            Property::Diameter(most) => {
                let ways = most.saturating_pow(count as u32 - 2);
                if ways.saturating_mul(count).saturating_mul(count - 1) / 2 > LAYERINGS {
                    return Ok(false);
                }
                for ([near, far], way) in
                    pairs.flat_map(|ends| (0..ways).map(move |way| (ends, way)))
                {
                    let level = |node: usize| match node
                        - usize::from(node > near)
                        - usize::from(node > far)
                    {
                        _ if node == near || node == far => usize::from(node == far) * (most + 1),
                        digit => 1 + way / most.pow(digit as u32) % most,
                    };
                    list_skipping(&graph.edges, level, cuts)?;
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// The edges between some nodes and the rest, which hold the last node.
fn list_splits(nodes: usize, edges: &[[usize; 2]], cuts: &mut Listing) -> Result<bool> {
    if nodes > LAYERINGS.ilog2() as usize + 1 {
        return Ok(false);
    }
    (1..1 << nodes.saturating_sub(1))
        .try_for_each(|side: usize| list_skipping(edges, |node| 2 * (side >> node & 1), cuts))?;
    Ok(true)
}

fn list_skipping(
    edges: &[[usize; 2]],
    level: impl Fn(usize) -> usize,
    cuts: &mut Listing,
) -> Result<()> {
    cuts.spend(edges.len())?;
    cuts.add(
        (0..edges.len()).filter(|&edge| level(edges[edge][0]).abs_diff(level(edges[edge][1])) > 1),
    )
}

/// The minimal sets that meet each cut, by the method of Murakami and Uno.
pub fn list_transversals(cuts: &Lists, listing: &mut Listing) -> Result<()> {
    let (mut by_size, count) = (Vec::from_iter(cuts.iter()), listing.owners.len());
    by_size.sort_by_key(|cut| cut.len());
    listing.budget.reserve(count, cuts.count() / 8)?;
    let none = Bits::of(cuts.count(), []);
    let mut through = vec![none.clone(); count];
    by_size
        .iter()
        .enumerate()
        .for_each(|(index, cut)| cut.iter().for_each(|&v| through[v].insert(index)));
    // The choices at each depth. A set is found by the lowest of them that it holds.
    let mut choices: Vec<Vec<Vertex>> = Vec::new();
    listing.explore(|listing, chosen: &[Vertex]| {
        listing.spend(
            within(chosen.len(), 2_000, "vertices in a listed set")? * (1 + none.0.len() / 4),
        )?;
        choices.truncate(chosen.len());
        let (mut met, mut met_twice) = (none.clone(), none.clone());
        for &vertex in chosen {
            met_twice
                .0
                .iter_mut()
                .zip(met.0.iter().zip(&through[vertex].0))
                .for_each(|(twice, (met, more))| *twice |= met & more);
            met.unite(&through[vertex]);
        }
        let is_minimal = chosen.iter().all(|&vertex| !through[vertex].is_within(&met_twice));
        match (0..cuts.count()).find(|&cut| !met.contains(cut)) {
            _ if !is_minimal => Ok(Vec::new()),
            None => listing.add(chosen.iter().copied()).map(|()| Vec::new()),
            Some(_) if chosen.len() == listing.most => Ok(Vec::new()),
            Some(cut) => {
                let is_barred = |v: &Vertex| {
                    choices.iter().zip(chosen).any(|(others, one)| v < one && others.contains(v))
                };
                choices.push(by_size[cut].iter().copied().filter(|v| !is_barred(v)).collect());
                Ok(choices[chosen.len()].clone())
            }
        }
    })
}
