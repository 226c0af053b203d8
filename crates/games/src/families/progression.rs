//! Van der Waerden games: arithmetic progressions among the first N numbers.

use posgame_model::Vertex;

use super::family::Family;
use super::numbers::{modulus_of, numbered_from_one, residues};
use crate::spec::{Spec, at_least};
use crate::{Board, Error, Layout, size};

pub(super) const FAMILY: Family = Family {
    name: "progression",
    syntax: "progression:TERMS@N",
    example: "progression:4@13",
    description: "arithmetic progressions among the numbers 1 to N, or with @ZN modulo N",
    options: &[],
    generate,
};

fn generate(spec: &Spec) -> Result<Board, Error> {
    let [terms] = spec.arguments()?;
    let terms = at_least(1, terms, "the number of terms")?;
    if let Some(modulus) = modulus_of(spec.board()?)? {
        return modular(terms, modulus);
    }
    let last = at_least(1, spec.board()?, "the last number")?;
    let length = size::vertices(last)?;
    // With one term, every difference gives the same sets.
    let differences = 1..=(last - 1).checked_div(terms - 1).unwrap_or(1);
    let starts = |difference| last - (terms - 1) * difference;
    size::uniform_sets(differences.clone().map(starts).sum(), terms)?;

    let mut hypergraph = numbered_from_one(last)?;
    for difference in differences {
        for start in 0..starts(difference) {
            let set: Vec<Vertex> = (0..terms).map(|i| (start + i * difference) as Vertex).collect();
            hypergraph.add_set(&set)?;
        }
    }
    Ok(Board {
        layout: Some(Layout::Line { length }),
        name: format!("progression:{terms}@{last}"),
        ..Board::of(hypergraph)
    })
}

/// A progression that comes back to one of its own terms is no set.
fn modular(terms: u64, modulus: u64) -> Result<Board, Error> {
    let last = if terms == 1 { 1 } else { modulus / 2 };
    let differences = (1..=last).filter(|&step| modulus / num_integer::gcd(step, modulus) >= terms);
    size::uniform_sets(differences.clone().count() as u64 * modulus, terms)?;
    let from = |start, step| (0..terms).map(|i| ((start + i * step) % modulus) as Vertex).collect();
    let sets = differences.flat_map(|step| (0..modulus).map(move |start| from(start, step)));
    residues(format!("progression:{terms}@Z{modulus}"), modulus, sets)
}
