//! Lists the cliques, copies, paths, cycles, matchings or trees of a graph.

use super::{Graph, Listing, Property};
use crate::Result;

/// Returns false if the property is none of those.
pub fn list(graph: &Graph, property: &Property, listing: &mut Listing) -> Result<bool> {
    let (count, before) = (graph.around.len(), |place: usize| Vec::from_iter(place.checked_sub(1)));
    let graph = &graph.only(|edge| !property.takes_nodes() && listing.is_allowed(edge));
    match *property {
        Property::Clique(size) => {
            // Its nodes come in increasing order, and leave room for the rest.
            let fits = |nodes: &[usize], node| {
                nodes.last() < Some(&node) && node + size - nodes.len() <= count
            };
            embed(graph, size, |place| (0..place).collect(), fits, listing)
        }
        Property::Path(length) => {
            embed(graph, length.saturating_add(1), before, |_, _| true, listing)
        }
        Property::HamiltonPath => embed(graph, count, before, |_, _| true, listing),
        Property::HamiltonCycle => {
            let earlier =
                |place| if place + 1 == count { vec![place - 1, 0] } else { before(place) };
            embed(
                graph,
                count.max(3),
                earlier,
                |nodes, node| !nodes.is_empty() || node == 0,
                listing,
            )
        }
        Property::Subgraph(ref pattern) if pattern.around.len() > count => Ok(()),
        Property::Subgraph(ref pattern) => {
            // Each of its nodes that have edges comes after as many of its neighbours as it can.
            let mut order = Vec::new();
            let earlier = |order: &[usize], node| {
                Vec::from_iter(
                    (0..order.len()).filter(|&at| pattern.edge(node, order[at]).is_some()),
                )
            };
            while let Some(node) = (pattern
                .nodes()
                .filter(|node| !order.contains(node) && !pattern.around[*node].is_empty()))
            .max_by_key(|&node| (earlier(&order, node).len(), pattern.around[node].len()))
            {
                order.push(node);
            }
            embed(
                graph,
                order.len(),
                |place| earlier(&order[..place], order[place]),
                |_, _| true,
                listing,
            )
        }
        Property::Matching => list_matchings(graph, listing),
        Property::Component(size) => list_trees(graph, size, listing),
        _ => return Ok(false),
    }
    .map(|()| true)
}

/// Puts distinct nodes that fit in so many places, each next to those in the `earlier` places.
fn embed(
    graph: &Graph,
    size: usize,
    earlier: impl Fn(usize) -> Vec<usize>,
    fits: impl Fn(&[usize], usize) -> bool,
    listing: &mut Listing,
) -> Result<()> {
    if size > graph.around.len() {
        return Ok(());
    }
    listing.explore(|listing, nodes: &[usize]| {
        let edges =
            |place, node| earlier(place).into_iter().map(move |at| graph.edge(node, nodes[at]));
        if nodes.len() == size {
            return listing
                .add((0..size).flat_map(|place| edges(place, nodes[place])).flatten())
                .map(|()| Vec::new());
        }
        let places = earlier(nodes.len());
        let mut next = places.first().map_or_else(
            || graph.nodes().collect(),
            |&at| Vec::from_iter(graph.neighbours(nodes[at])),
        );
        listing.spend(next.len())?;
        next.retain(|&node| {
            fits(nodes, node)
                && !nodes.contains(&node)
                && places.iter().all(|&at| graph.edge(node, nodes[at]).is_some())
        });
        Ok(next)
    })
}

/// The lowest node that is left gets a partner. One of an odd number may be its own.
fn list_matchings(graph: &Graph, listing: &mut Listing) -> Result<()> {
    listing.explore(|listing, pairs: &[[usize; 2]]| {
        let is_left = |node: &usize| !pairs.as_flattened().contains(node);
        let Some(node) = (pairs.last().map_or(0, |last| last[0])..graph.around.len()).find(is_left)
        else {
            return listing
                .add(pairs.iter().filter_map(|&[u, v]| graph.edge(u, v)))
                .map(|()| Vec::new());
        };
        let may_skip = graph.around.len() % 2 == 1 && pairs.iter().all(|[u, v]| u != v);
        Ok(graph
            .neighbours(node)
            .filter(is_left)
            .chain(may_skip.then_some(node))
            .map(|other| [node, other])
            .collect())
    })
}

/// A tree grows from its lowest node. It takes an edge of its frontier, and none of those before that.
fn list_trees(graph: &Graph, size: usize, listing: &mut Listing) -> Result<()> {
    listing.explore(|listing, tree: &[(usize, Option<usize>, usize)]| {
        let Some(&(.., passed)) = tree.last() else {
            return Ok(graph.nodes().map(|root| (root, None, 0)).collect());
        };
        if tree.len() == size {
            return listing.add(tree.iter().filter_map(|&(_, edge, _)| edge)).map(|()| Vec::new());
        }
        let frontier =
            (1..).zip(tree.iter().flat_map(|&(node, ..)| &graph.around[node])).skip(passed);
        listing.spend(frontier.clone().count())?;
        let is_new = |node| node > tree[0].0 && tree.iter().all(|&(other, ..)| other != node);
        Ok(frontier
            .filter(|(_, link)| is_new(link.0))
            .map(|(passed, &(node, edge))| (node, Some(edge), passed))
            .collect())
    })
}
