//! The lines of a header that give a graph or a matroid.

use std::io::{self, Write};

use posgame_model::{Goal, Matroid, Network, Player, Shape, limits};

use super::properties::{self, MEMORY_PER_ITEM, read_edges};
use crate::CertificateWriter;
use crate::budget::Budget;
use crate::claim::counted;
use crate::error::{CheckError, Result, require};
use crate::read::{Lines, Words};

/// For a board with so many vertices.
pub(crate) fn read_goal(lines: &mut Lines, count: usize, budget: &Budget) -> Result<Option<Goal>> {
    let Some(mut words) = lines.optional("goal")? else { return Ok(None) };
    budget.reserve(count, 2 * MEMORY_PER_ITEM)?;
    let misfit = || CheckError::rejected("the goal does not fit the vertices");
    let of_shape = |shape, cells: u64| {
        Network::of_shape(shape).filter(|_| cells == count as u64).map(Goal::Join)
    };
    let goal = if words.skip("hex") {
        let [columns, rows] = words.two_numbers()?;
        of_shape(Shape::Hex { columns, rows }, u64::from(columns) * u64::from(rows))
    } else if words.skip("y") {
        let side = words.lone_number()?;
        of_shape(Shape::Y { side }, u64::from(side) * (u64::from(side) + 1) / 2)
    } else if words.skip("graph") {
        let edge_count = words.count(limits::INCIDENCES / 2, "edges")?;
        words.end()?;
        let edges = read_edges(lines, edge_count, budget)?;
        let mut side = || Ok(lines.expect("side")?.list(&mut Vec::new())?.to_vec());
        Network::of_graph(count, edges, [side()?, side()?]).map(Goal::Join)
    } else if words.skip("graphic") {
        let nodes = words.count(limits::VERTICES, "nodes")? as u32;
        words.end()?;
        let edges = read_edges(lines, count, budget)?;
        let terminals = lines.optional("terminals")?.map(Words::two_numbers).transpose()?;
        let fits = edges.iter().chain(&terminals).flatten().all(|&node| node < nodes);
        fits.then_some(Goal::Span(Matroid::Graphic { nodes, edges, terminals }))
    } else if words.skip("build") {
        let sizes = properties::read_sizes(words, limits::VERTICES)?;
        properties::read(lines, sizes, budget)?
    } else if words.skip("hit") {
        let targets = words.count(limits::SETS, "sets to hit")?;
        words.end()?;
        Some(Goal::Hit((0..targets).map(|_| read_target(lines, budget)).collect::<Result<_>>()?))
    } else if words.skip("uniform") {
        let rank = words.lone_number()?;
        (rank as usize <= count)
            .then_some(Goal::Span(Matroid::Uniform { rank, size: count as u32 }))
    } else if words.skip("binary") {
        words.end()?;
        Some(Goal::Span(Matroid::Binary(
            (0..count).map(|_| read_vector(lines)).collect::<Result<_>>()?,
        )))
    } else {
        return Err(words
            .unexpected("`hex`, `y`, `graph`, `graphic`, `build`, `hit`, `uniform` or `binary`"));
    };
    goal.ok_or_else(misfit).map(Some)
}

fn read_target(lines: &mut Lines, budget: &Budget) -> Result<Vec<u32>> {
    let set = lines.expect("set")?.list(&mut Vec::new())?.to_vec();
    budget.reserve(MEMORY_PER_ITEM + 4 * size_of_val(&set[..]), 1).map(|()| set)
}

fn read_vector(lines: &mut Lines) -> Result<u128> {
    let mut ones = Vec::new();
    lines.expect("vector")?.list(&mut ones)?;
    require!(
        ones.iter().all(|&one| one < u128::BITS),
        "a vector has at most {} coordinates",
        u128::BITS
    );
    Ok(ones.iter().fold(0, |vector, one| vector | 1 << one))
}

impl<W: Write> CertificateWriter<W> {
    pub(crate) fn goal(&mut self, goal: &Goal) -> io::Result<()> {
        match goal {
            Goal::Join(network) => match network.shape() {
                Shape::Hex { columns, rows } => self.line("goal hex", &[columns, rows]),
                Shape::Y { side } => self.line("goal y", &[side]),
                Shape::Graph => {
                    self.line("goal graph", &[network.edges().count() as u32])?;
                    network.edges().try_for_each(|edge| self.line("edge", &edge))?;
                    network.sides(Player::Lead).iter().try_for_each(|side| self.line("side", side))
                }
            },
            Goal::Span(Matroid::Graphic { nodes, edges, terminals }) => {
                self.line("goal graphic", &[*nodes])?;
                edges.iter().try_for_each(|edge| self.line("edge", edge))?;
                terminals.iter().try_for_each(|terminals| self.line("terminals", terminals))
            }
            Goal::Hit(targets) => {
                self.line("goal hit", &[targets.len() as u32])?;
                targets.iter().try_for_each(|set| self.line("set", set))
            }
            Goal::Build(graph, property) => self.property(graph, property),
            Goal::Span(Matroid::Uniform { rank, .. }) => self.line("goal uniform", &[*rank]),
            Goal::Span(Matroid::Binary(vectors)) => {
                self.line("goal binary", &[])?;
                let ones = |vector: u128| {
                    Vec::from_iter((0..u128::BITS).filter(|one| vector >> one & 1 == 1))
                };
                vectors.iter().try_for_each(|&vector| self.line("vector", &ones(vector)))
            }
        }
    }
}

/// The board and what is sought on it, for a statement.
pub(crate) fn described(goal: &Goal) -> String {
    match goal {
        Goal::Join(network) => match network.shape() {
            Shape::Hex { columns, rows } => {
                format!("the Hex board of {columns} columns and {rows} rows")
            }
            Shape::Y { side } => format!("the Y board of side {side}"),
            Shape::Graph => {
                let vertices = counted(network.vertex_count(), "vertex", "vertices");
                format!(
                    "the certificate's graph of {vertices}, whose winning sets join its two sides"
                )
            }
        },
        Goal::Span(Matroid::Graphic { nodes, edges, terminals }) => format!(
            "the {} of the certificate's graph of {}, whose winning sets are {}",
            counted(edges.len(), "edge", "edges"),
            counted(*nodes as usize, "node", "nodes"),
            terminals.map_or("spanning trees".into(), |[one, other]| format!(
                "paths between nodes number {one} and {other}"
            ))
        ),
        Goal::Build(graph, property) => format!(
            "the certificate's graph of {} and {}, whose winning sets are {}",
            counted(graph.node_count() as usize, "node", "nodes"),
            counted(graph.edges().len(), "edge", "edges"),
            property.described()
        ),
        Goal::Hit(targets) => format!(
            "the certificate's vertices, of which a winning set has one in each of its {}",
            counted(targets.len(), "set", "sets")
        ),
        Goal::Span(matroid) => format!(
            "the certificate's matroid of {} and rank {}, whose winning sets are bases",
            counted(matroid.elements().len(), "element", "elements"),
            matroid.full_rank()
        ),
    }
}
