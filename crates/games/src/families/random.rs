//! Uniformly random hypergraphs, for benchmarks and tests that must have no structure.

use std::collections::HashSet;

use super::family::Family;
use super::numbers::numbered_from_one;
use crate::draws::SplitMix64;
use crate::spec::{Spec, at_least, whole_number};
use crate::{Board, Error, size};

pub(super) const FAMILY: Family = Family {
    name: "random",
    syntax: "random:VERTICES,SETS,SIZE[,seed=N]",
    example: "random:20,40,4,seed=1",
    description: "distinct sets of one size, drawn uniformly; a seed always gives the same ones",
    options: &["seed"],
    generate,
};

fn generate(spec: &Spec) -> Result<Board, Error> {
    let [vertices, sets, set_size] = spec.arguments()?;
    spec.no_board()?;
    let vertices = at_least(1, vertices, "the number of vertices")?;
    let sets = whole_number(sets, "the number of sets")?;
    let set_size = at_least(1, set_size, "the size of a set")?;
    let seed = spec.option("seed").map_or(Ok(0), |seed| whole_number(seed, "the seed"))?;
    size::vertices(vertices)?;
    size::uniform_sets(sets, set_size)?;
    let possible = binomial_up_to(sets, vertices, set_size);
    if possible < sets {
        return Err(Error::invalid(format!(
            "{vertices} vertices have only {possible} distinct sets of size {set_size}"
        )));
    }

    let mut hypergraph = numbered_from_one(vertices)?;
    let mut generator = SplitMix64(seed);
    let mut chosen = vec![false; vertices as usize];
    let mut seen = HashSet::new();
    while (seen.len() as u64) < sets {
        let set = generator.subset(set_size as usize, &mut chosen);
        if !seen.contains(&set) {
            hypergraph.add_set(&set)?;
            seen.insert(set);
        }
    }
    let name = format!("random:{vertices},{sets},{set_size},seed={seed}");
    Ok(Board { name, ..Board::of(hypergraph) })
}

/// `n` choose `k`, or some number that is at least `enough` if it is that large.
fn binomial_up_to(enough: u64, n: u64, k: u64) -> u64 {
    let Some(left_out) = n.checked_sub(k) else { return 0 };
    let mut count = 1;
    for taken in 0..k.min(left_out) {
        if count >= enough {
            break;
        }
        count = count * (n - taken) / (taken + 1);
    }
    count
}
