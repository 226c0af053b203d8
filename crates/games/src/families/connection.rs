//! Hex, Rex, Y, and joining two vertices of a graph.

use posgame_model::{Goal, Hypergraph, Network, Rules, Shape, Titles, Vertex};

use super::family::Family;
use crate::graphs::NamedGraph;
use crate::spec::{Spec, at_least};
use crate::{Board, Error, Layout, Setup, size};

pub(super) const HEX: Family = Family {
    name: "hex",
    syntax: "hex:COLUMNS[,ROWS|dim=D]",
    example: "hex:6",
    description: "Black joins top and bottom, and White left and right",
    options: &["dim"],
    generate: |spec| match spec
        .option("dim")
        .map(|dimension| at_least(2, dimension, "the dimension"))
        .transpose()?
    {
        None | Some(2) => rhombus(spec, Rules::MakerBreaker),
        Some(dimension) => cube(spec, dimension),
    },
};

pub(super) const REX: Family = Family {
    name: "rex",
    syntax: "rex:COLUMNS[,ROWS]",
    example: "rex:4",
    description: "reverse Hex: whoever joins their sides loses",
    options: &[],
    generate: |spec| rhombus(spec, Rules::Misere),
};

pub(super) const Y: Family = Family {
    name: "y",
    syntax: "y:SIDE",
    example: "y:6",
    description: "whoever joins all three sides of a triangle wins",
    options: &[],
    generate: |spec| {
        let [side] = spec.arguments()?;
        spec.no_board()?;
        let side = at_least(1, side, "the side")?;
        size::vertices(side.saturating_mul(side))?;
        Ok(of_shape(format!("y:{side}"), Shape::Y { side: side as u32 }, Rules::MakerBreaker))
    },
};

pub(super) const JOIN: Family = Family {
    name: "join",
    syntax: "join:S,T@GRAPH",
    example: "join:0,24@grid5x5",
    description: "the other vertices of a graph that make a path from S to T",
    options: &[],
    generate: |spec| {
        let (graph, [source, target]) = (NamedGraph::of(spec)?, spec.arguments()?);
        let ends = [graph.node(source)?, graph.node(target)?];
        if ends[0] == ends[1]
            || graph.edges.iter().any(|edge| edge.contains(&ends[0]) && edge.contains(&ends[1]))
        {
            return Err(Error::invalid("S and T are joined already"));
        }
        let vertex = |node: u32| {
            (!ends.contains(&node))
                .then(|| node - u32::from(node > ends[0]) - u32::from(node > ends[1]))
        };
        let side = |end| {
            graph
                .edges
                .iter()
                .filter(|edge| edge.contains(&end))
                .flatten()
                .filter_map(|&node| vertex(node))
                .collect()
        };
        let edges =
            graph.edges.iter().filter_map(|&[one, other]| Some([vertex(one)?, vertex(other)?]));
        let names: Vec<_> = (0..)
            .zip(&graph.nodes)
            .filter(|&(node, _)| vertex(node).is_some())
            .map(|(_, name)| name.clone())
            .collect();
        let network = Network::of_graph(names.len(), edges, ends.map(side))
            .expect("the numbers are vertices");
        Board::of_graph(format!("join:{source},{target}"), graph, names, Goal::Join(network))
    },
};

fn rhombus(spec: &Spec, rules: Rules) -> Result<Board, Error> {
    spec.no_board()?;
    let [columns, rows] = match spec.arguments::<1>() {
        Ok([sides]) => sides.split_once(['x', '×']).map_or([sides; 2], <[_; 2]>::from),
        Err(_) => spec.arguments()?,
    };
    let [columns, rows] =
        [at_least(1, columns, "the number of columns")?, at_least(1, rows, "the number of rows")?];
    size::vertices(columns.saturating_mul(rows))?;
    let name = format!(
        "{}:{columns}{}",
        spec.family,
        if rows == columns { String::new() } else { format!(",{rows}") }
    );
    Ok(of_shape(name, Shape::Hex { columns: columns as u32, rows: rows as u32 }, rules))
}

fn of_shape(name: String, shape: Shape, rules: Rules) -> Board {
    let network = Network::of_shape(shape).expect("its size is within the limit");
    let names = network.cell_names().expect("it has a shape");
    let hypergraph = Hypergraph::new(names).expect("the names differ");
    let setup =
        Setup { goal: Some(Goal::Join(network)), titles: Titles::Colours, ..Setup::under(rules) };
    Board { name, layout: Layout::of_shape(shape), setup, ..Board::of(hypergraph) }
}

/// Gale's board: two cells touch if one is reached from the other by adding 1 to some coordinates.
/// Black joins the first and the last cells along the first coordinate.
fn cube(spec: &Spec, dimension: u64) -> Result<Board, Error> {
    const MOST_DIMENSIONS: usize = 8;
    spec.no_board()?;
    let side = at_least(1, spec.arguments::<1>()?[0], "the side")?;
    let dimension = size::at_most(dimension, MOST_DIMENSIONS, "dimensions")? as u32;
    let count = size::vertices(side.saturating_pow(dimension))? as Vertex;
    size::sets(u64::from(count) << dimension)
        .map_err(|_| Error::new(crate::ErrorKind::TooLarge, "the board has too many edges"))?;
    let side = side as Vertex;
    let step = |cell: Vertex, axes: u32| {
        let mut strides =
            (0..dimension).filter(|axis| axes >> axis & 1 == 1).map(|axis| side.pow(axis));
        strides
            .try_fold(cell, |to, stride| (cell / stride % side + 1 < side).then_some(to + stride))
    };
    let edges = (0..count).flat_map(|cell| {
        (1..1 << dimension).filter_map(move |axes| Some([cell, step(cell, axes)?]))
    });
    let sides = [0..count / side, count - count / side..count].map(Vec::from_iter);
    let network =
        Network::of_graph(count as usize, edges, sides).expect("the numbers are vertices");
    let layout = Layout::Cube { side: side as usize, dimension: dimension as usize };
    let hypergraph = Hypergraph::new((0..count).map(|cell| layout.name(cell)).collect())?;
    let setup =
        Setup { goal: Some(Goal::Join(network)), titles: Titles::Colours, ..Setup::default() };
    Ok(Board {
        name: format!("hex:{side},dim={dimension}"),
        layout: Some(layout),
        setup,
        ..Board::of(hypergraph)
    })
}
