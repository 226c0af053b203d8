//! Named vertices and the winning sets over them.

use std::collections::HashSet;
use std::fmt;

/// A vertex, counted from 0.
pub type Vertex = u32;

/// The largest hypergraph that can be held. Generators and readers compare
/// against these before they allocate.
pub mod limits {
    /// The most vertices.
    pub const VERTICES: usize = 1_000_000;
    /// The most winning sets.
    pub const SETS: usize = 4_000_000;
    /// The largest sum of the sizes of the winning sets.
    pub const INCIDENCES: usize = 40_000_000;
    /// The longest vertex name, in bytes.
    pub const NAME_BYTES: usize = 1_000;
}

/// Why a hypergraph could not be built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HypergraphError {
    /// One of the [`limits`] was passed.
    TooLarge {
        /// What there is too much of, as a plural noun.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
    /// Two vertices share this name.
    RepeatedName(String),
    /// A set holds this vertex, which the hypergraph does not have.
    NoSuchVertex(Vertex),
}

impl fmt::Display for HypergraphError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge { what, limit } => {
                write!(f, "more than {limit} {what}, which is the limit")
            }
            Self::RepeatedName(name) => write!(f, "two vertices are named {name:?}"),
            Self::NoSuchVertex(vertex) => write!(f, "there is no vertex number {vertex}"),
        }
    }
}

impl std::error::Error for HypergraphError {}

fn within(count: usize, limit: usize, what: &'static str) -> Result<(), HypergraphError> {
    if count > limit {
        return Err(HypergraphError::TooLarge { what, limit });
    }
    Ok(())
}

/// Vertices with distinct names, and a list of winning sets.
///
/// Sets keep the order in which they were added; they may be empty or repeat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hypergraph {
    names: Vec<String>,
    members: Vec<Vertex>,
    /// Set `i` is `members[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<usize>,
}

impl Hypergraph {
    /// A hypergraph on these vertices, with no sets yet.
    pub fn new(names: Vec<String>) -> Result<Self, HypergraphError> {
        within(names.len(), limits::VERTICES, "vertices")?;
        let mut seen = HashSet::with_capacity(names.len());
        for name in &names {
            within(name.len(), limits::NAME_BYTES, "bytes in a vertex name")?;
            if !seen.insert(name) {
                return Err(HypergraphError::RepeatedName(name.clone()));
            }
        }
        Ok(Self { names, members: Vec::new(), bounds: vec![0] })
    }

    /// A hypergraph with these sets, whose vertices are named `0`, `1`, and so on.
    pub fn numbered<S: AsRef<[Vertex]>>(
        vertex_count: usize,
        sets: impl IntoIterator<Item = S>,
    ) -> Result<Self, HypergraphError> {
        within(vertex_count, limits::VERTICES, "vertices")?;
        Self::with_sets((0..vertex_count).map(|v| v.to_string()).collect(), sets)
    }

    /// A hypergraph on these vertices, with these sets.
    pub fn with_sets<S: AsRef<[Vertex]>>(
        names: Vec<String>,
        sets: impl IntoIterator<Item = S>,
    ) -> Result<Self, HypergraphError> {
        let mut hypergraph = Self::new(names)?;
        for set in sets {
            hypergraph.add_set(set.as_ref())?;
        }
        Ok(hypergraph)
    }

    /// Appends a winning set. Order and repeats within it mean nothing.
    pub fn add_set(&mut self, set: &[Vertex]) -> Result<(), HypergraphError> {
        if let Some(&vertex) = set.iter().find(|&&v| v as usize >= self.names.len()) {
            return Err(HypergraphError::NoSuchVertex(vertex));
        }
        let mut set = set.to_vec();
        set.sort_unstable();
        set.dedup();
        within(self.set_count() + 1, limits::SETS, "winning sets")?;
        within(
            self.members.len() + set.len(),
            limits::INCIDENCES,
            "members of winning sets in all",
        )?;
        self.members.append(&mut set);
        self.bounds.push(self.members.len());
        Ok(())
    }

    /// The number of vertices, those in no set included.
    pub fn vertex_count(&self) -> usize {
        self.names.len()
    }

    /// The number of winning sets.
    pub fn set_count(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Every vertex, in order.
    pub fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.names.len() as Vertex
    }

    /// The name of a vertex.
    pub fn name(&self, vertex: Vertex) -> &str {
        &self.names[vertex as usize]
    }

    /// The names of all vertices, in order.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// One winning set, in increasing order.
    pub fn set(&self, index: usize) -> &[Vertex] {
        &self.members[self.bounds[index]..self.bounds[index + 1]]
    }

    /// Every winning set, each in increasing order.
    pub fn sets(&self) -> impl ExactSizeIterator<Item = &[Vertex]> + Clone {
        (0..self.set_count()).map(|index| self.set(index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_are_sorted_and_lose_repeated_members() {
        let hypergraph = Hypergraph::numbered(4, [vec![3, 1, 3], vec![]]).unwrap();
        assert_eq!(hypergraph.sets().collect::<Vec<_>>(), [&[1, 3][..], &[]]);
    }

    #[test]
    fn malformed_hypergraphs_are_refused() {
        assert_eq!(Hypergraph::numbered(2, [[0, 2]]), Err(HypergraphError::NoSuchVertex(2)));
        assert_eq!(
            Hypergraph::new(vec!["a".into(), "a".into()]),
            Err(HypergraphError::RepeatedName("a".into()))
        );
        assert!(matches!(
            Hypergraph::numbered(usize::MAX, [[0]]),
            Err(HypergraphError::TooLarge { .. })
        ));
    }
}
