//! The pairs that could block something, and the formula that says that some of them block everything.

use posgame_check::limits::{PAIRS_IN_SETS, within};
use posgame_check::{Budget, CheckLimits, Lists, Result};
use posgame_model::Vertex;

use crate::{Formula, Literal, Refutation};

/// Why some sets have no pairing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The sets need more than the vertices can give.
    Counting(Weights),
    /// The [formula](Candidates::formula) has no solution.
    Refutation(Refutation),
}

/// A weight for each set and each vertex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// By the number of the set.
    pub sets: Vec<u32>,
    /// By the number of the vertex.
    pub vertices: Vec<u32>,
}

impl Weights {
    /// What all sets weigh, and what all vertices do.
    pub fn totals(&self) -> [u64; 2] {
        [&self.sets, &self.vertices].map(|weights| weights.iter().copied().map(u64::from).sum())
    }
}

/// For a pair in a set: its place in two lists, and its literal.
const MEMORY_PER_OCCURRENCE: usize = 24;
/// For a pair: two places among a vertex's pairs, with three clauses each, in vectors that double.
const MEMORY_PER_PAIR: usize = 2 * (2 * 4 + 3 * 2 * 16);

/// Pairs to choose from, and for each set those that block it.
pub struct Candidates {
    vertex_count: usize,
    pairs: Vec<[Vertex; 2]>,
    blockers: Lists<u32>,
}

impl Candidates {
    /// Any pairs of vertices below `vertex_count`, and for each set the indices of its pairs.
    pub fn new(
        vertex_count: usize,
        pairs: Vec<[Vertex; 2]>,
        sets: impl IntoIterator<Item: IntoIterator<Item = u32>>,
    ) -> Self {
        let mut blockers = Lists::default();
        sets.into_iter().for_each(|set| blockers.push(set));
        Self { vertex_count, pairs, blockers }
    }

    /// Every pair that lies in one of the sets, in lexicographic order. Sets must be sorted.
    pub fn in_sets<'a>(
        vertex_count: usize,
        sets: impl Iterator<Item = &'a [Vertex]>,
        limits: &CheckLimits,
    ) -> Result<Self> {
        let budget = Budget::new(*limits);
        let sets: Vec<_> = sets.collect();
        let count = |set: &&[Vertex]| (set.len() as u64 * set.len().saturating_sub(1) as u64) / 2;
        let occurrences: u64 = sets.iter().map(count).sum();
        within(
            occurrences.try_into().unwrap_or(usize::MAX),
            PAIRS_IN_SETS,
            "pairs in the open sets",
        )?;
        budget.reserve(occurrences as usize + sets.len() + vertex_count, MEMORY_PER_OCCURRENCE)?;
        let mut pairs: Vec<_> = sets.iter().flat_map(|set| pairs_in(set)).collect();
        pairs.sort_unstable();
        pairs.dedup();
        budget.reserve(pairs.len(), MEMORY_PER_PAIR)?;
        let mut blockers = Lists::default();
        for set in &sets {
            budget.spend(1 + 16 * count(set) as usize)?;
            blockers.push(pairs_in(set).map(|pair| pairs.partition_point(|&p| p < pair) as u32));
        }
        Ok(Self { vertex_count, pairs, blockers })
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.vertex_count
    }

    /// The pairs. The one with index `i` is variable `i + 1` of the formula.
    pub fn pairs(&self) -> &[[Vertex; 2]] {
        &self.pairs
    }

    /// For each set, the indices of the pairs that block it.
    pub fn blockers(&self) -> impl Iterator<Item = &[u32]> {
        self.blockers.iter()
    }

    /// Says that each set has a chosen pair, and then that each vertex is in at most one.
    pub fn formula(&self) -> Formula {
        let mut formula = Formula::new(self.pairs.len());
        for set in self.blockers() {
            formula.add_clause(set.iter().map(|&index| index as Literal + 1));
        }
        let mut pairs_at = vec![Vec::new(); self.vertex_count];
        for (variable, pair) in (1..).zip(&self.pairs) {
            pair.iter().for_each(|&vertex| pairs_at[vertex as usize].push(variable));
        }
        pairs_at.iter().for_each(|variables| formula.add_at_most_one(variables));
        formula
    }
}

fn pairs_in(set: &[Vertex]) -> impl Iterator<Item = [Vertex; 2]> {
    (0..set.len()).flat_map(move |i| set[i + 1..].iter().map(move |&other| [set[i], other]))
}
