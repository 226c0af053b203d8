//! The goals that stand in for winning sets, and the lines of a header that give one.

use super::graph::{Graph, Network, Shape};
use super::matroid::Matroid;
use crate::game::field::cell_name;
use crate::limits::{MEMBERS, SETS, VERTICES, within};
use crate::{Bits, Lines, Lists, Result, Words, sorted};

/// What a player's stones must do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Join the sides of a graph whose nodes are the game's vertices.
    Join(Network),
    /// Span a matroid whose elements are the game's vertices, or join its terminals.
    Span(Matroid),
    /// Have a property of a graph whose edges are the game's vertices, or from `Domination` on its nodes.
    Build(Graph, Property),
    /// Have a vertex in each of these sets.
    Hit(Lists),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Property {
    Clique(usize),
    /// A copy, not necessarily induced.
    Subgraph(Graph),
    HamiltonCycle,
    HamiltonPath,
    /// Of so many edges.
    Path(usize),
    /// It misses at most one node.
    Matching,
    MinDegree(usize),
    Diameter(usize),
    /// Of at least so many nodes.
    Component(usize),
    Domination,
    TotalDomination,
    DistanceDomination(usize),
    Resolving,
    VertexCover,
}

impl Goal {
    /// The next lines' goal, if they give one for a board with these names.
    pub fn read(names: &[String], lines: &mut Lines) -> Result<Option<Self>> {
        let (count, budget) = (names.len(), lines.budget);
        let Some(mut words) = lines.optional("goal")? else { return Ok(None) };
        let unknown = words
            .unexpected("`hex`, `y`, `graph`, `graphic`, `build`, `hit`, `uniform` or `binary`");
        budget.reserve(count, 384)?;
        let hexagons = |shape, [columns, rows]: [usize; 2], cells: u64| {
            let board = (cells == count as u64 && count > 0)
                .then(|| Network::of_hexagons(shape, columns, rows))?;
            let (network, places) = board?;
            places
                .into_iter()
                .map(cell_name)
                .eq(names.iter().cloned())
                .then_some(Self::Join(network))
        };
        let goal = match (&words.word().to_vec()[..], &words.list()?[..]) {
            (b"hex", &[columns, rows]) => hexagons(
                Shape::Hex { columns, rows },
                [columns, rows],
                columns as u64 * rows as u64,
            ),
            (b"y", &[side]) => {
                hexagons(Shape::Y { side }, [side, side], side as u64 * (side as u64 + 1) / 2)
            }
            (b"graph", &[edges]) => {
                let graph = Graph::new(count, read_edges(edges, lines)?);
                let sides = [lines.expect("side")?.list()?, lines.expect("side")?.list()?];
                graph.filter(|_| sides.iter().flatten().all(|&vertex| vertex < count)).map(
                    |graph| {
                        let sides = Vec::from(sides.map(|side| Bits::of(count, side)));
                        Self::Join(Network {
                            shape: Shape::Graph,
                            graph,
                            sides: [sides.clone(), sides],
                        })
                    },
                )
            }
            (b"graphic", &[nodes]) => {
                budget.reserve(within(nodes, VERTICES, "nodes")?, 16)?;
                let edges = read_edges(count, lines)?;
                let terminals = lines.optional("terminals")?.map(Words::numbers).transpose()?;
                let fits = edges.iter().chain(&terminals).flatten().all(|&node| node < nodes);
                fits.then_some(Self::Span(Matroid::Graphic { nodes, edges, terminals }))
            }
            (b"uniform", &[rank]) => (rank <= count).then_some(Self::Span(Matroid::Uniform(rank))),
            (b"binary", []) => {
                let mut vectors = Vec::new();
                for _ in 0..count {
                    let ones = lines.expect("vector")?.list()?;
                    require!(
                        ones.iter().all(|&one| one < 128),
                        "a vector has at most 128 coordinates"
                    );
                    vectors.push(ones.iter().fold(0, |vector, one| vector | 1 << one));
                }
                Some(Self::Span(Matroid::Binary(vectors)))
            }
            (b"hit", &[sets]) => {
                let mut targets = Lists::default();
                for _ in 0..within(sets, SETS, "sets to hit")? {
                    let set = lines.expect("set")?.list()?;
                    budget.reserve(4 + set.len(), 24)?;
                    targets.push(set);
                }
                targets.items.iter().all(|&vertex| vertex < count).then_some(Self::Hit(targets))
            }
            (b"build", &[nodes, edges]) => {
                let graph = read_graph(within(nodes, VERTICES, "nodes")?, edges, lines)?;
                let property = read_property(nodes, lines)?;
                (count == if property.takes_nodes() { nodes } else { edges })
                    .then_some(Self::Build(graph, property))
            }
            _ => return Err(unknown),
        };
        require!(goal.is_some(), "the goal does not fit the vertices");
        Ok(goal)
    }
}

impl Property {
    pub fn takes_nodes(&self) -> bool {
        use Property::*;
        matches!(
            self,
            Domination | TotalDomination | DistanceDomination(_) | Resolving | VertexCover
        )
    }
}

fn read_property(nodes: usize, lines: &mut Lines) -> Result<Property> {
    let mut words = lines.expect("property")?;
    Ok(match (&words.word().to_vec()[..], &words.list()?[..]) {
        (b"clique", &[size]) if size >= 2 => Property::Clique(size),
        (b"subgraph", &[nodes, edges]) => {
            Property::Subgraph(read_graph(within(nodes, 64, "nodes")?, edges, lines)?)
        }
        (b"hamilton-cycle", []) => Property::HamiltonCycle,
        (b"hamilton-path", []) => Property::HamiltonPath,
        (b"path", &[length]) if length >= 1 => Property::Path(length),
        (b"matching", []) => Property::Matching,
        (b"min-degree", &[degree]) if degree >= 1 => Property::MinDegree(degree),
        (b"diameter", &[most]) if most >= 1 => Property::Diameter(most),
        (b"component", &[size]) if size >= 2 => Property::Component(size),
        (b"domination", []) => Property::Domination,
        (b"total-domination", []) => Property::TotalDomination,
        (b"distance-domination", &[most @ 1..0xffff_ffff]) => Property::DistanceDomination(most),
        (b"resolving", []) if nodes <= 400 => Property::Resolving,
        (b"vertex-cover", []) => Property::VertexCover,
        _ => reject!("there is no such property of graphs, or it does not fit these numbers"),
    })
}

fn read_edges(count: usize, lines: &mut Lines) -> Result<Vec<[usize; 2]>> {
    lines.budget.reserve(within(count, MEMBERS / 2, "edges")?, 192)?;
    (0..count).map(|_| lines.expect("edge")?.numbers()).collect()
}

pub fn read_graph(nodes: usize, edges: usize, lines: &mut Lines) -> Result<Graph> {
    lines.budget.reserve(nodes, 256)?;
    let edges = read_edges(edges, lines)?;
    let distinct = sorted(edges.iter().filter(|[u, v]| u != v).map(|&[u, v]| [u.min(v), u.max(v)]));
    match Graph::new(nodes, edges) {
        Some(graph) if graph.edges.len() == distinct.len() => Ok(graph),
        _ => reject!("the edges are not those of a simple graph on these nodes"),
    }
}
