//! The sets with which a blocker stops a goal, for the goals that have few of them.

use super::sink::{Sink, TooManySets};
use super::{Goal, Graph, Matroid, Property, nodes};
use crate::Vertex;

/// The most ways of putting nodes on levels that are tried.
const MOST_LAYERINGS: u64 = 1 << 17;

/// Gives cuts, not all of them minimal, of which every cut holds one. `None` if the goal has no
/// such list here.
pub(super) fn each(goal: &Goal, sink: &mut Sink) -> Option<Result<(), TooManySets>> {
    match goal {
        Goal::Hit(targets) => {
            Some(targets.iter().try_for_each(|set| sink.add(set.iter().copied())))
        }
        Goal::Build(graph, property) if property.takes_nodes() => {
            nodes::targets(property, graph, sink)
        }
        &Goal::Build(ref graph, Property::MinDegree(degree)) => Some(
            (0..graph.node_count()).try_for_each(|node| stars(graph, node, degree as usize, sink)),
        ),
        &Goal::Build(ref graph, Property::Diameter(most)) if most + 1 < graph.node_count() => {
            let count = graph.node_count();
            let ways = u64::from(most).checked_pow(count - 2)?;
            (ways.checked_mul(u64::from(count) * u64::from(count - 1) / 2)? <= MOST_LAYERINGS).then(
                || {
                    let mut pairs =
                        (0..count).flat_map(|far| (0..far).map(move |near| [near, far]));
                    pairs.try_for_each(|ends| {
                        (0..ways).try_for_each(|way| jumps(graph, ends, most, way, sink))
                    })
                },
            )
        }
        Goal::Build(graph, Property::Diameter(_)) => {
            splits(graph.node_count(), graph.edges(), sink)
        }
        Goal::Span(Matroid::Graphic { nodes, edges, terminals: None }) => {
            splits(*nodes, edges, sink)
        }
        _ => None,
    }
}

/// All edges at a node but `degree - 1`.
fn stars(graph: &Graph, node: u32, degree: usize, sink: &mut Sink) -> Result<(), TooManySets> {
    let around = graph.around(node);
    let mut spared = Vec::from_iter(0..around.len().min(degree - 1));
    loop {
        sink.add(
            (0..around.len()).filter(|at| spared.binary_search(at).is_err()).map(|at| around[at].1),
        )?;
        let room = around.len() - spared.len();
        let Some(last) = (0..spared.len()).rfind(|&at| spared[at] < room + at) else {
            return Ok(());
        };
        let next = spared[last] + 1;
        (last..spared.len()).for_each(|at| spared[at] = next + at - last);
    }
}

/// The edges that skip a level, with two nodes `most + 1` levels apart and the rest between them.
fn jumps(
    graph: &Graph,
    [near, far]: [u32; 2],
    most: u32,
    mut way: u64,
    sink: &mut Sink,
) -> Result<(), TooManySets> {
    let level = |node| {
        if node == near || node == far {
            return u32::from(node == far) * (most + 1);
        }
        let digit = (way % u64::from(most)) as u32;
        way /= u64::from(most);
        1 + digit
    };
    let levels = Vec::from_iter((0..graph.node_count()).map(level));
    sink.spend(levels.len() + graph.edges().len())?;
    sink.add(chosen(graph.edges(), |[one, other]| {
        levels[one as usize].abs_diff(levels[other as usize]) > 1
    }))
}

/// The edges between some nodes and the rest, which hold the last node.
fn splits(nodes: u32, edges: &[[u32; 2]], sink: &mut Sink) -> Option<Result<(), TooManySets>> {
    let ways = 1u64.checked_shl(nodes.saturating_sub(1)).filter(|&ways| ways <= MOST_LAYERINGS)?;
    Some((1..ways).try_for_each(|side| {
        sink.spend(edges.len())?;
        sink.add(chosen(edges, |[one, other]| (side >> one ^ side >> other) & 1 == 1))
    }))
}

fn chosen(edges: &[[u32; 2]], test: impl Fn([u32; 2]) -> bool) -> impl Iterator<Item = Vertex> {
    (0..).zip(edges).filter(move |&(_, &ends)| test(ends)).map(|(edge, _)| edge)
}
