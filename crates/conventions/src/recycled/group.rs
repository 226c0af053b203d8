//! A small group of the board's symmetries.

use std::collections::BTreeSet;

use posgame_kernel::automorphisms;

type Permutation = Vec<u32>;

/// Every position is compared with its image under each member.
const LARGEST: usize = 128;

/// The members, other than the identity, of a group of automorphisms.
///
/// It must be closed under products: only then has each position one least image, so that a
/// strategy that makes progress on least images makes progress on the real board.
pub(super) fn symmetries(vertex_count: usize, sets: &[Vec<u32>]) -> Vec<Permutation> {
    let identity: Permutation = (0..vertex_count as u32).collect();
    let mut group = BTreeSet::from([identity.clone()]);
    let mut generators = Vec::new();
    for candidate in automorphisms(vertex_count, sets, LARGEST) {
        if !group.contains(&candidate) {
            generators.push(candidate);
            match closure(&identity, &generators) {
                Some(larger) => group = larger,
                None => drop(generators.pop()),
            }
        }
    }
    group.remove(&identity);
    group.into_iter().collect()
}

/// All products of the generators, unless there are too many.
fn closure(identity: &Permutation, generators: &[Permutation]) -> Option<BTreeSet<Permutation>> {
    let mut group = BTreeSet::from([identity.clone()]);
    let mut unvisited = vec![identity.clone()];
    while let Some(member) = unvisited.pop() {
        for generator in generators {
            let product: Permutation = member.iter().map(|&v| generator[v as usize]).collect();
            if group.insert(product.clone()) {
                unvisited.push(product);
            }
        }
        if group.len() > LARGEST {
            return None;
        }
    }
    Some(group)
}
