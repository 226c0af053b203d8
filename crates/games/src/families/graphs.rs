//! Games for a property of a graph.

use posgame_model::{Goal, Property, Rules, Titles, limits};

use super::family::Family;
use crate::spec::{Spec, at_least};
use crate::{Board, Error, NamedGraph, Setup, size};

const fn family(
    [name, syntax, example, description]: [&'static str; 4],
    generate: fn(&Spec) -> Result<Board, Error>,
) -> Family {
    Family { name, syntax, example, description, options: &[], generate }
}

pub(super) const CLIQUE: Family = family(
    ["clique", "clique:SIZE@GRAPH", "clique:3@K5", "the edges of each clique with SIZE nodes"],
    |spec| with_number(spec, 2, Property::Clique),
);

pub(super) const SUBGRAPH: Family = Family {
    options: &["g6", "seed"],
    ..family(
        [
            "subgraph",
            "subgraph:PATTERN@GRAPH",
            "subgraph:C4@K6",
            "the edges of each copy of the graph PATTERN",
        ],
        |spec| {
            let mut named = NamedGraph::parse(&spec.typed_arguments, spec.may_read_files)?;
            let pattern = named.make_simple();
            size::at_most(
                pattern.node_count().into(),
                Property::MOST_PATTERN_NODES,
                "nodes in the pattern",
            )?;
            let mut board = on_graph(
                format!("subgraph:{}", named.name),
                NamedGraph::of(spec)?,
                Property::Subgraph(pattern),
            )?;
            board.setup.files.extend(named.files());
            board.warnings.extend(named.warnings);
            Ok(board)
        },
    )
};

pub(super) const SIM: Family = family(
    ["sim", "sim[@GRAPH]", "sim", "whoever first owns a triangle loses, by default on K6"],
    |spec| {
        let [] = spec.arguments()?;
        let is_usual = !spec.has_board() && spec.graph.is_none();
        let graph = if is_usual { NamedGraph::parse("K6", false) } else { NamedGraph::of(spec) };
        let mut board = on_graph("sim".into(), graph?, Property::Clique(3))?;
        board.setup.rules = Rules::Misere;
        Ok(if board.name == "sim@K6" { Board { name: "sim".into(), ..board } } else { board })
    },
);

pub(super) const HAMILTON_CYCLE: Family = family(
    [
        "hamilton-cycle",
        "hamilton-cycle@GRAPH",
        "hamilton-cycle@K6",
        "the edges of each cycle through all nodes",
    ],
    |spec| plain(spec, Property::HamiltonCycle),
);

pub(super) const HAMILTON_PATH: Family = family(
    [
        "hamilton-path",
        "hamilton-path@GRAPH",
        "hamilton-path@K5",
        "the edges of each path through all nodes",
    ],
    |spec| plain(spec, Property::HamiltonPath),
);

pub(super) const PATH: Family =
    family(["path", "path:LENGTH@GRAPH", "path:5@petersen", "each path of LENGTH edges"], |spec| {
        with_number(spec, 1, Property::Path)
    });

pub(super) const MATCHING: Family = family(
    [
        "matching",
        "matching@GRAPH",
        "matching@K6",
        "each perfect matching; of an odd number of nodes, one is left out",
    ],
    |spec| plain(spec, Property::Matching),
);

pub(super) const MIN_DEGREE: Family = family(
    [
        "min-degree",
        "min-degree:DEGREE@GRAPH",
        "min-degree:2@K6",
        "at least DEGREE edges at every node",
    ],
    |spec| with_number(spec, 1, Property::MinDegree),
);

pub(super) const DIAMETER: Family = family(
    [
        "diameter",
        "diameter:STEPS@GRAPH",
        "diameter:2@K5",
        "edges that join any two nodes in at most STEPS steps",
    ],
    |spec| with_number(spec, 1, Property::Diameter),
);

pub(super) const COMPONENT: Family = family(
    ["component", "component:SIZE@GRAPH", "component:6@petersen", "edges that connect SIZE nodes"],
    |spec| with_number(spec, 2, Property::Component),
);

pub(super) const DOMINATION: Family = family(
    [
        "domination",
        "domination@GRAPH",
        "domination@P7",
        "nodes are taken, and Dominator wants one on or next to every node",
    ],
    |spec| titled(plain(spec, Property::Domination), Titles::Domination),
);

pub(super) const TOTAL_DOMINATION: Family = family(
    [
        "total-domination",
        "total-domination@GRAPH",
        "total-domination@Q3",
        "nodes are taken, and Dominator wants one next to every node",
    ],
    |spec| titled(plain(spec, Property::TotalDomination), Titles::Domination),
);

pub(super) const DISTANCE_DOMINATION: Family = family(
    [
        "distance-domination",
        "distance-domination:STEPS@GRAPH",
        "distance-domination:2@P9",
        "nodes are taken, and Dominator wants one at most STEPS steps from every node",
    ],
    |spec| titled(with_number(spec, 1, Property::DistanceDomination), Titles::Domination),
);

pub(super) const RESOLVING: Family = family(
    [
        "resolving",
        "resolving@GRAPH",
        "resolving@petersen",
        "nodes are taken, and Resolver wants their distances to tell all nodes apart",
    ],
    |spec| {
        let board = titled(plain(spec, Property::Resolving), Titles::Resolving)?;
        size::at_most(
            board.hypergraph.vertex_count() as u64,
            Property::MOST_RESOLVED_NODES,
            "nodes",
        )?;
        Ok(board)
    },
);

pub(super) const VERTEX_COVER: Family = family(
    [
        "vertex-cover",
        "vertex-cover@GRAPH",
        "vertex-cover@star4",
        "nodes are taken, and Maker wants an end of every edge",
    ],
    |spec| plain(spec, Property::VertexCover),
);

pub(super) const INCIDENCE: Family = family(
    [
        "incidence",
        "incidence@GRAPH",
        "incidence@petersen",
        "nodes are taken, and Maker scores each edge whose ends are both hers",
    ],
    |spec| {
        let ([], mut graph) = (spec.arguments()?, NamedGraph::of(spec)?);
        graph.make_simple();
        let (names, edges) = (graph.nodes.clone(), graph.edges.clone());
        let mut board = Board::on_graph("incidence".into(), graph, names)?;
        edges.iter().try_for_each(|ends| board.hypergraph.add_set(ends))?;
        board.setup.rules = Rules::Scoring;
        Ok(board)
    },
);

pub(super) const BANDWIDTH: Family = family(
    [
        "bandwidth",
        "bandwidth:W@GRAPH",
        "bandwidth:1@C4",
        "its proper colourings are the orders of the nodes in which neighbours are at most W apart",
    ],
    numbering,
);

/// The lead's colour on `v=q` says that node v has the number q. So the lead's sets are the choices that clash,
/// and the other's leave a node or a number out.
fn numbering(spec: &Spec) -> Result<Board, Error> {
    let ([width], mut graph) = (spec.arguments()?, NamedGraph::of(spec)?);
    let (width, edges) = (at_least(0, width, "the width")?, graph.make_simple().edges().to_vec());
    let count = graph.nodes.len() as u64;
    size::vertices(count * count)?;
    size::at_most((count + edges.len() as u64) * count * count, limits::SETS, "winning sets")?;
    let names = graph
        .nodes
        .iter()
        .flat_map(|node| (1..=count).map(move |number| format!("{node}={number}")));
    let (names, count) = (names.collect(), count as u32);
    let mut board = Board::on_graph(format!("bandwidth:{width}"), graph, names)?;
    let (mut gaps, choice) =
        (board.hypergraph.clone(), |node: u32, number: u32| node * count + number);
    for one in 0..count {
        let of_node = Vec::from_iter((0..count).map(|number| choice(one, number)));
        for choices in [of_node, (0..count).map(|node| choice(node, one)).collect()] {
            gaps.add_set(&choices)?;
            for (at, &later) in choices.iter().enumerate() {
                choices[..at]
                    .iter()
                    .try_for_each(|&earlier| board.hypergraph.add_set(&[earlier, later]))?;
            }
        }
    }
    for [u, v] in edges {
        let numbers = (0..count).flat_map(|p| (0..count).map(move |q| (p, q)));
        let mut far = numbers.filter(|&(p, q)| u64::from(p.abs_diff(q)) > width);
        far.try_for_each(|(p, q)| board.hypergraph.add_set(&[choice(u, p), choice(v, q)]))?;
    }
    board.setup = Setup { files: board.setup.files, ..Setup::race(&board.hypergraph, gaps) };
    Ok(board)
}

fn titled(board: Result<Board, Error>, titles: Titles) -> Result<Board, Error> {
    board.map(|board| Board { setup: Setup { titles, ..board.setup }, ..board })
}

fn plain(spec: &Spec, property: Property) -> Result<Board, Error> {
    let [] = spec.arguments()?;
    on_graph(spec.family.clone(), NamedGraph::of(spec)?, property)
}

fn with_number(spec: &Spec, least: u64, property: fn(u32) -> Property) -> Result<Board, Error> {
    let number = at_least(least, spec.arguments::<1>()?[0], "the number")?;
    let number = size::at_most(number, limits::VERTICES, "nodes or edges")? as u32;
    on_graph(format!("{}:{number}", spec.family), NamedGraph::of(spec)?, property(number))
}

fn on_graph(family: String, mut named: NamedGraph, property: Property) -> Result<Board, Error> {
    let graph = named.make_simple();
    let names = if property.takes_nodes() { named.nodes.clone() } else { named.edge_names() };
    Board::of_graph(family, named, names, Goal::Build(graph, property))
}
