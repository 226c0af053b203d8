//! Tests a goal, and lists its sets. This is the only search in the checker.
//!
//! Each set that is listed is enough for the goal, and each set that is enough holds one that is listed.

use super::{Goal, Listing, Network, Property};
use crate::{Bits, Budget, Player, Result, Vertex};

impl Goal {
    /// Whether the vertices that pass a test are enough for a player.
    pub fn is_met(
        &self,
        owner: Player,
        count: usize,
        test: &dyn Fn(Vertex) -> bool,
        budget: &Budget,
    ) -> Result<bool> {
        let mut stones = (0..count).filter(|&vertex| test(vertex));
        Ok(match self {
            Self::Join(network) => network.is_joined(owner, Bits::of(count, stones)),
            Self::Span(matroid) => matroid.is_spanned_by(&Vec::from_iter(&mut stones)),
            &Self::Build(ref graph, Property::MinDegree(least)) => {
                graph.only(test).around.iter().all(|links| links.len() >= least)
            }
            &Self::Build(ref graph, Property::Diameter(most)) => {
                let (graph, work) = (graph.only(test), count + graph.around.len());
                let is_near = |node| {
                    budget
                        .spend(work)
                        .map(|()| graph.distances(node).iter().all(|&far| far <= most))
                };
                graph.nodes().try_fold(true, |all, node| Ok(all && is_near(node)?))?
            }
            _ => budget.briefly(|| {
                let owners =
                    Vec::from_iter((0..count).map(|v| Some(if test(v) { owner } else { !owner })));
                let mut cuts = Listing::new(!owner, &owners, 0, budget);
                if self.list_cuts(&mut cuts)? {
                    return Ok(cuts.sets.lists.count() == 0);
                }
                let mut listing = Listing::new(owner, &owners, 0, budget);
                listing.enough = 1;
                self.list_sets(&mut listing).map(|()| listing.sets.lists.count() > 0)
            })?,
        })
    }

    pub fn list_sets(&self, listing: &mut Listing) -> Result<()> {
        match self {
            Self::Join(network) if network.sides[listing.owner].len() == 2 => {
                list_paths(network, listing)
            }
            Self::Join(_) | Self::Span(_) => self.list_by_test(listing),
            Self::Build(graph, property) if super::copies::list(graph, property, listing)? => {
                Ok(())
            }
            Self::Build(..) | Self::Hit(_) => {
                let mut cuts =
                    Listing::new(!listing.owner, listing.owners, usize::MAX, listing.budget);
                match self.list_cuts(&mut cuts) {
                    Ok(true) => super::cuts::list_transversals(&cuts.sets.lists, listing),
                    Err(error) if error.kind != crate::CheckErrorKind::TooLarge => Err(error),
                    _ => self.list_by_test(listing),
                }
            }
        }
    }

    /// Finds one set that is enough. Any other minimal one leaves out a first vertex of it.
    fn list_by_test(&self, listing: &mut Listing) -> Result<()> {
        let (owner, count, budget) = (listing.owner, listing.owners.len(), listing.budget);
        let is_met =
            |stones: &Bits| self.is_met(owner, count, &|vertex| stones.contains(vertex), budget);
        let of = |test: &dyn Fn(Vertex) -> bool| {
            Bits::of(count, (0..count).filter(|&vertex| test(vertex)))
        };
        let mut cases =
            vec![(of(&|v| listing.owners[v].is_none()), of(&|v| listing.is_allowed(v)), 0)];
        // A case is the vertices that may yet be left out, all that may be used, and the number of the others.
        while let Some((mut undecided, allowed, chosen)) = cases.pop() {
            listing.spend(count.saturating_mul(count))?;
            if chosen > listing.most || !is_met(&allowed)? {
                continue;
            }
            let (mut needed, mut chosen) = (allowed.clone(), chosen);
            for vertex in undecided.clone().iter() {
                needed.remove(vertex);
                if !is_met(&needed)? {
                    needed.insert(vertex);
                    undecided.remove(vertex);
                    let mut without = allowed.clone();
                    without.remove(vertex);
                    cases.push((undecided.clone(), without, chosen));
                    chosen += 1;
                }
            }
            listing.add(needed.iter())?;
        }
        Ok(())
    }
}

/// The paths of free vertices that have no chord, where a group of stones makes its neighbours adjacent.
fn list_paths(Network { graph, sides, .. }: &Network, listing: &mut Listing) -> Result<()> {
    let (owners, [source, target]) =
        (listing.owners, [0, 1].map(|side| &sides[listing.owner][side]));
    let is_stone = |vertex: Vertex| owners[vertex].is_some();
    let mut unseen =
        Bits::of(owners.len(), graph.nodes().filter(|&vertex| listing.is_allowed(vertex)));
    // What the source, and then each vertex of the path, has been the first to touch.
    let mut touched: Vec<Vec<Vertex>> = Vec::new();
    listing.explore(|listing, path: &[Vertex]| {
        touched.drain(path.len()..).flatten().for_each(|vertex| unseen.insert(vertex));
        let from = path.last().map_or_else(
            || source.iter().collect(),
            |&last| Vec::from_iter(graph.neighbours(last)),
        );
        touched.push(graph.spread(from, &mut unseen, is_stone));
        let (stones, next): (Vec<_>, Vec<_>) =
            touched[path.len()].iter().partition(|&&vertex| is_stone(vertex));
        if stones.iter().chain(path.last()).any(|&vertex| target.contains(vertex)) {
            return listing.add(path.iter().copied()).map(|()| Vec::new());
        } else if next.len() <= 1 {
            return Ok(next);
        }
        // Turning back at a dead end keeps the time in proportion to the number of paths.
        let (mut rest, mut ring) = (unseen.clone(), next.clone());
        for _ in path.len()..=listing.most.min(owners.len()) {
            if ring.is_empty() || ring.iter().any(|&vertex| target.contains(vertex)) {
                return Ok(if ring.is_empty() { ring } else { next });
            }
            listing.spend(ring.len())?;
            ring = graph.spread(
                ring.iter().flat_map(|&vertex| graph.neighbours(vertex)),
                &mut rest,
                is_stone,
            );
        }
        Ok(Vec::new())
    })
}
