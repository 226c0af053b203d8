//! The two games on which the Erdős-Selfridge bound is met exactly, and Maker wins.

use posgame_model::Vertex;

use super::family::Family;
use super::numbers::numbered_from_one;
use crate::spec::{Spec, at_least};
use crate::{Board, Error, size};

pub(super) const TREE: Family = Family {
    name: "es-tree",
    syntax: "es-tree:SIZE",
    example: "es-tree:4",
    description: "the paths from the root to the leaves of a binary tree; Erdős-Selfridge is sharp here",
    options: &[],
    generate: tree,
};

pub(super) const PAIRS: Family = Family {
    name: "es-pairs",
    syntax: "es-pairs:SIZE",
    example: "es-pairs:4",
    description: "a hub and one vertex of each of several pairs; Erdős-Selfridge is sharp here",
    options: &[],
    generate: pairs,
};

/// The children of vertex v, counted from 1, are 2v and 2v + 1.
fn tree(spec: &Spec) -> Result<Board, Error> {
    let member = |size: Vertex, choices: Vertex, level: Vertex| {
        ((1 << (size - 1) | choices) >> (size - 1 - level)) - 1
    };
    board(spec, |_, sets| 2 * sets - 1, member)
}

/// Counted from 1, the hub is 1 and the pairs are 2i and 2i + 1.
fn pairs(spec: &Spec) -> Result<Board, Error> {
    let member = |_, choices, level| match level {
        0 => 0,
        _ => 2 * level - 1 + (choices >> (level - 1) & 1),
    };
    board(spec, |size, _| 2 * size - 1, member)
}

/// A set for each way to make one choice fewer than its size.
fn board(
    spec: &Spec,
    vertex_count: fn(u64, u64) -> u64,
    member: fn(Vertex, Vertex, Vertex) -> Vertex,
) -> Result<Board, Error> {
    let [size] = spec.arguments()?;
    spec.no_board()?;
    let size = at_least(1, size, "the size of a set")?;
    let sets = 2_u64.saturating_pow((size - 1).try_into().unwrap_or(u32::MAX));
    size::uniform_sets(sets, size)?;
    let mut hypergraph = numbered_from_one(vertex_count(size, sets))?;
    let size = size as Vertex;
    for choices in 0..sets as Vertex {
        let set: Vec<_> = (0..size).map(|level| member(size, choices, level)).collect();
        hypergraph.add_set(&set)?;
    }
    Ok(Board { name: format!("{}:{size}", spec.family), ..Board::of(hypergraph) })
}
