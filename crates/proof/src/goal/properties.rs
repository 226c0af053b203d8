//! The lines of a header that give a graph and a property of it.

use std::io::{self, Write};

use posgame_model::{Goal, Graph, Property, limits};

use crate::CertificateWriter;
use crate::budget::Budget;
use crate::error::{CheckError, Result};
use crate::read::{Lines, Words};

/// The rest of a line `goal build NODES EDGES`.
pub(super) fn read_sizes(mut words: Words, most_nodes: usize) -> Result<[usize; 2]> {
    let sizes = [words.count(most_nodes, "nodes")?, words.count(limits::INCIDENCES / 2, "edges")?];
    words.end().map(|()| sizes)
}

/// `None` if the property's number is out of range.
pub(super) fn read(lines: &mut Lines, sizes: [usize; 2], budget: &Budget) -> Result<Option<Goal>> {
    let graph = read_graph(lines, sizes, budget)?;
    let mut words = lines.expect("property")?;
    let name = words.word().to_vec();
    let property = match &name[..] {
        b"clique" => Property::Clique(words.lone_number()?),
        b"path" => Property::Path(words.lone_number()?),
        b"min-degree" => Property::MinDegree(words.lone_number()?),
        b"diameter" => Property::Diameter(words.lone_number()?),
        b"component" => Property::Component(words.lone_number()?),
        b"hamilton-cycle" => words.end().map(|()| Property::HamiltonCycle)?,
        b"hamilton-path" => words.end().map(|()| Property::HamiltonPath)?,
        b"matching" => words.end().map(|()| Property::Matching)?,
        b"domination" => words.end().map(|()| Property::Domination)?,
        b"total-domination" => words.end().map(|()| Property::TotalDomination)?,
        b"distance-domination" => Property::DistanceDomination(words.lone_number()?),
        b"resolving" => words.end().map(|()| Property::Resolving)?,
        b"vertex-cover" => words.end().map(|()| Property::VertexCover)?,
        b"subgraph" => {
            let sizes = read_sizes(words, Property::MOST_PATTERN_NODES)?;
            Property::Subgraph(read_graph(lines, sizes, budget)?)
        }
        _ => return Err(CheckError::rejected("there is no such property of graphs")),
    };
    Ok(property.is_valid(&graph).then_some(Goal::Build(graph, property)))
}

fn read_graph(lines: &mut Lines, [nodes, edges]: [usize; 2], budget: &Budget) -> Result<Graph> {
    budget.reserve(nodes, 2 * MEMORY_PER_ITEM)?;
    Graph::new(nodes as u32, read_edges(lines, edges, budget)?).ok_or_else(|| {
        CheckError::rejected("the edges are not those of a simple graph on these nodes")
    })
}

impl<W: Write> CertificateWriter<W> {
    pub(super) fn property(&mut self, graph: &Graph, property: &Property) -> io::Result<()> {
        self.graph("goal build", graph)?;
        match *property {
            Property::Clique(size) => self.line("property clique", &[size]),
            Property::Path(length) => self.line("property path", &[length]),
            Property::MinDegree(degree) => self.line("property min-degree", &[degree]),
            Property::Diameter(most) => self.line("property diameter", &[most]),
            Property::Component(size) => self.line("property component", &[size]),
            Property::HamiltonCycle => self.line("property hamilton-cycle", &[]),
            Property::HamiltonPath => self.line("property hamilton-path", &[]),
            Property::Matching => self.line("property matching", &[]),
            Property::Domination => self.line("property domination", &[]),
            Property::TotalDomination => self.line("property total-domination", &[]),
            Property::DistanceDomination(most) => {
                self.line("property distance-domination", &[most])
            }
            Property::Resolving => self.line("property resolving", &[]),
            Property::VertexCover => self.line("property vertex-cover", &[]),
            Property::Subgraph(ref pattern) => self.graph("property subgraph", pattern),
        }
    }

    fn graph(&mut self, keyword: &str, graph: &Graph) -> io::Result<()> {
        self.line(keyword, &[graph.node_count(), graph.edges().len() as u32])?;
        graph.edges().iter().try_for_each(|edge| self.line("edge", edge))
    }
}

/// A vertex's list of neighbours, or an edge in two such lists that double as they grow.
pub(super) const MEMORY_PER_ITEM: usize = 64;

pub(super) fn read_edges(
    lines: &mut Lines,
    count: usize,
    budget: &Budget,
) -> Result<Vec<[u32; 2]>> {
    budget.reserve(count, MEMORY_PER_ITEM)?;
    (0..count).map(|_| lines.expect("edge")?.two_numbers()).collect()
}
