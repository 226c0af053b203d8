//! Quick answers about long paths and cycles, which spare most large graphs an exhaustive search.

use super::graph::{Links, Tour};

/// Up to so many nodes the exhaustive search is as quick.
const FEW_NODES: usize = 8;
const ROTATIONS_PER_NODE: usize = 200;
/// A rotation moves half of the path, so on a huge graph there are fewer.
const MOST_NODES_MOVED: usize = 1 << 30;
const OUTSIDE: usize = usize::MAX;

/// `None` if neither the degrees rule the tour out nor Pósa's rotations find one.
pub(super) fn decide(links: &Links, tour: Tour) -> Option<bool> {
    let component = links.largest_component();
    let leaves = component.iter().filter(|&&node| links.around(node).len() < 2).count();
    let most_leaves = if tour.is_closed { 0 } else { 2 };
    if component.len() < tour.nodes || (tour.nodes == links.0.len() && leaves > most_leaves) {
        return Some(false);
    }
    (component.len() > FEW_NODES && finds(links, &component, tour)).then_some(true)
}

/// Extends a path where it can. Otherwise an edge from its end back into it gives it a new end.
fn finds(links: &Links, component: &[u32], tour: Tour) -> bool {
    let mut random = fastrand::Rng::with_seed(0);
    let degree = |&node: &u32| links.around(node).len();
    let mut path = Vec::from_iter(component.iter().copied().min_by_key(degree));
    let mut places = vec![OUTSIDE; links.0.len()];
    places[path[0] as usize] = 0;
    let rotations = (ROTATIONS_PER_NODE * component.len()).min(MOST_NODES_MOVED / component.len());
    for _ in 0..component.len() + rotations {
        let end = path[path.len() - 1];
        if path.len() >= tour.nodes && (!tour.is_closed || links.edge(end, path[0]).is_some()) {
            return true;
        }
        let neighbours = links.around(end).iter().map(|link| link.0);
        if let Some(next) =
            neighbours.filter(|&node| places[node as usize] == OUTSIDE).min_by_key(degree)
        {
            places[next as usize] = path.len();
            path.push(next);
            continue;
        }
        // Turning the whole path round gives the other end its turn.
        let pivot = links.around(end)[random.usize(..degree(&end))].0;
        let start = if random.u8(..8) == 0 { 0 } else { places[pivot as usize] + 1 };
        path[start..].reverse();
        (start..path.len()).for_each(|at| places[path[at] as usize] = at);
    }
    false
}
