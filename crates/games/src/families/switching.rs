//! Shannon's switching games, on the edges of a graph or the elements of a matroid.

use posgame_model::{Goal, Matroid, column_letters};

use super::family::Family;
use super::numbers::numbered_from_one;
use crate::error::excerpt;
use crate::graphs::NamedGraph;
use crate::spec::{at_least, whole_number};
use crate::{Board, Error, Setup, size};

/// The general method tests whole sets again and again.
const MOST_ELEMENTS: usize = 2_000;

pub(super) const CONNECTIVITY: Family = Family {
    name: "connectivity",
    syntax: "connectivity@GRAPH",
    example: "connectivity@K4",
    description: "the edges of each spanning tree",
    options: &[],
    generate: |spec| {
        let [] = spec.arguments()?;
        on_edges("connectivity".into(), NamedGraph::of(spec)?, None)
    },
};

pub(super) const SWITCHING: Family = Family {
    name: "switching",
    syntax: "switching:S,T@GRAPH",
    example: "switching:0,7@petersen",
    description: "the edges of each path from S to T",
    options: &[],
    generate: |spec| {
        let (graph, [source, target]) = (NamedGraph::of(spec)?, spec.arguments()?);
        let terminals = [graph.node(source)?, graph.node(target)?];
        on_edges(format!("switching:{source},{target}"), graph, Some(terminals))
    },
};

pub(super) const BRIDGIT: Family = Family {
    name: "bridgit",
    syntax: "bridgit:N",
    example: "bridgit:5",
    description: "Gale's Bridg-it: the paths from top to bottom, N steps apart, through N columns",
    options: &[],
    generate: |spec| {
        spec.no_board()?;
        let side = at_least(1, spec.arguments::<1>()?[0], "the size")?;
        size::vertices(side.saturating_mul(side).saturating_mul(2))?;
        let side = side as u32;
        let bottom = 1 + side * (side - 1);
        let node =
            |column, row: u32| if row == 0 { 0 } else { bottom.min(1 + (row - 1) * side + column) };
        let cells = || (0..side).flat_map(|row| (0..side).map(move |column| (column, row)));
        let inner = cells().filter(|&(_, row)| row > 0);
        let down = cells().map(|(column, row)| [node(column, row), node(column, row + 1)]);
        let across = inner
            .clone()
            .filter(|&(column, _)| column > 0)
            .map(|(column, row)| [node(column - 1, row), node(column, row)]);
        let middle = f64::from(side - 1) / 2.0;
        let names =
            inner.clone().map(|(column, row)| format!("{}{row}", column_letters(column as usize)));
        let nodes =
            ["top".to_owned()].into_iter().chain(names).chain(["bottom".to_owned()]).collect();
        let graph = NamedGraph {
            nodes,
            edges: down.chain(across).collect(),
            places: [[middle, 0.0]]
                .into_iter()
                .chain(inner.map(|(column, row)| [column, row].map(f64::from)))
                .chain([[middle, f64::from(side)]])
                .collect(),
            ..NamedGraph::default()
        };
        Ok(Board {
            name: format!("bridgit:{side}"),
            ..on_edges(String::new(), graph, Some([0, bottom]))?
        })
    },
};

pub(super) const UNIFORM: Family = Family {
    name: "uniform",
    syntax: "uniform:RANK,SIZE",
    example: "uniform:3,5",
    description: "any RANK of SIZE elements",
    options: &[],
    generate: |spec| {
        spec.no_board()?;
        let [rank, count] = spec.arguments()?;
        let (rank, count) = (whole_number(rank, "the rank")?, whole_number(count, "the size")?);
        let size = size::at_most(count, MOST_ELEMENTS, "elements")? as u32;
        let rank = u32::try_from(rank)
            .ok()
            .filter(|&rank| rank <= size)
            .ok_or_else(|| Error::invalid("the rank is more than the size"))?;
        of_matroid(format!("uniform:{rank},{size}"), Matroid::Uniform { rank, size })
    },
};

pub(super) const BINARY: Family = Family {
    name: "binary",
    syntax: "binary:ROW/ROW/...",
    example: "binary:1001101/0101011/0010111",
    description: "the bases among the columns of a matrix of 0 and 1, modulo 2",
    options: &[],
    generate: |spec| {
        spec.no_board()?;
        let [matrix] = spec.arguments()?;
        let rows: Vec<_> = matrix.split('/').map(|row| row.trim().as_bytes()).collect();
        size::at_most(rows.len() as u64, u128::BITS as usize, "rows")?;
        let columns = size::at_most(rows[0].len() as u64, MOST_ELEMENTS, "columns")?;
        if let Some(odd) = rows
            .iter()
            .find(|row| row.len() != columns || row.iter().any(|digit| !b"01".contains(digit)))
        {
            let odd = excerpt(&String::from_utf8_lossy(odd));
            return Err(Error::invalid(format!(
                "each row must be {columns} digits 0 or 1, and {odd} is not"
            )));
        }
        let vector = |column: usize| {
            rows.iter().enumerate().map(|(at, row)| u128::from(row[column] - b'0') << at).sum()
        };
        of_matroid(
            format!("binary:{}", matrix.replace(' ', "")),
            Matroid::Binary((0..columns).map(vector).collect()),
        )
    },
};

fn on_edges(
    family: String,
    graph: NamedGraph,
    terminals: Option<[u32; 2]>,
) -> Result<Board, Error> {
    graph.doubt.clone().map_or(Ok(()), Err)?;
    let matroid =
        Matroid::Graphic { nodes: graph.nodes.len() as u32, edges: graph.edges.clone(), terminals };
    let names = graph.edge_names();
    Board::of_graph(family, graph, names, Goal::Span(matroid))
}

fn of_matroid(name: String, matroid: Matroid) -> Result<Board, Error> {
    let elements = numbered_from_one(matroid.elements().len() as u64)?;
    Ok(Board {
        name,
        setup: Setup { goal: Some(Goal::Span(matroid)), ..Setup::default() },
        ..Board::of(elements)
    })
}
