//! The properties for which nodes are taken. Each is to have a node in every one of some sets, its targets.

use std::collections::HashSet;

use super::sink::{Sink, TooManySets};
use super::{Graph, Property};
use crate::Vertex;

/// The distance to a node in another component.
const FAR: u32 = u32::MAX;

/// `None` if the property is one of edges.
pub(super) fn holds(
    property: &Property,
    graph: &Graph,
    is_owned: impl Fn(Vertex) -> bool,
) -> Option<bool> {
    let mut nodes = 0..graph.node_count();
    let has_neighbour = |node| graph.around(node).iter().any(|link| is_owned(link.0));
    Some(match *property {
        Property::Domination => nodes.all(|node| is_owned(node) || has_neighbour(node)),
        Property::TotalDomination => nodes.all(has_neighbour),
        Property::DistanceDomination(most) => {
            distances(graph, nodes.filter(|&node| is_owned(node))).iter().all(|&far| far <= most)
        }
        Property::VertexCover => graph.edges().iter().all(|ends| ends.iter().any(|&v| is_owned(v))),
        Property::Resolving => {
            let owned = nodes.clone().filter(|&node| is_owned(node));
            let views = Vec::from_iter(owned.map(|node| distances(graph, [node])));
            let mut seen = HashSet::new();
            nodes
                .all(|node| seen.insert(Vec::from_iter(views.iter().map(|far| far[node as usize]))))
        }
        _ => return None,
    })
}

/// Gives each target. `None` if the property is one of edges.
pub(super) fn targets(
    property: &Property,
    graph: &Graph,
    sink: &mut Sink,
) -> Option<Result<(), TooManySets>> {
    let nodes = || 0..graph.node_count();
    let neighbours = |node| graph.around(node).iter().map(|link| link.0);
    let search = graph.node_count() as usize + 2 * graph.edges().len();
    Some(match *property {
        Property::Domination => {
            nodes().try_for_each(|node| sink.add(neighbours(node).chain([node])))
        }
        Property::TotalDomination => nodes().try_for_each(|node| sink.add(neighbours(node))),
        Property::DistanceDomination(most) => nodes().try_for_each(|node| {
            sink.spend(search)?;
            let far = distances(graph, [node]);
            sink.add(nodes().filter(|&near| far[near as usize] <= most))
        }),
        Property::VertexCover => graph.edges().iter().try_for_each(|&ends| sink.add(ends)),
        Property::Resolving => sink.spend(search * nodes().len()).and_then(|()| {
            let views = Vec::from_iter(nodes().map(|node| distances(graph, [node])));
            let mut pairs = (0..views.len()).flat_map(|high| (0..high).map(move |low| (low, high)));
            pairs.try_for_each(|(one, other)| {
                sink.spend(views.len())?;
                sink.add(nodes().filter(|&v| views[one][v as usize] != views[other][v as usize]))
            })
        }),
        _ => return None,
    })
}

/// From each node to the nearest of some.
fn distances(graph: &Graph, sources: impl IntoIterator<Item = u32>) -> Vec<u32> {
    let (mut far, mut queue) = (vec![FAR; graph.node_count() as usize], Vec::from_iter(sources));
    queue.iter().for_each(|&node| far[node as usize] = 0);
    let mut next = 0;
    while let Some(&node) = queue.get(next) {
        for &(other, _) in graph.around(node) {
            if far[other as usize] == FAR {
                far[other as usize] = far[node as usize] + 1;
                queue.push(other);
            }
        }
        next += 1;
    }
    far
}
