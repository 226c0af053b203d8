//! The graphs that have a name.

use posgame_model::{Network, Shape, Vertex, limits};

use super::graph::NamedGraph;
use crate::drawing::on_circle;
use crate::draws::SplitMix64;
use crate::error::excerpt;
use crate::spec::{at_least, whole_number};
use crate::{Error, Layout, size};

/// Each pair of nodes takes a draw.
const MOST_RANDOM_NODES: usize = 10_000;
const MOST_DECIMALS: usize = 18;

/// `None` if the text, which is in lower case, is no such name.
pub(super) fn graph(text: &str) -> Option<Result<NamedGraph, Error>> {
    if text == "petersen" {
        let edges = (0..5).flat_map(|i| [[i, (i + 1) % 5], [i, i + 5], [i + 5, (i + 2) % 5 + 5]]);
        let places = (0..10)
            .map(|node| on_circle(f64::from(node) / 5.0, if node < 5 { 1.0 } else { 0.5 }))
            .collect();
        return Some(Ok(NamedGraph {
            places,
            ..NamedGraph::numbered(text.into(), 10, edges.collect())
        }));
    }
    let (kind, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    let kind = kind.trim_end_matches(['_', ':', '(', ' ']);
    let sizes: Vec<_> = rest.trim_end_matches(')').split([',', 'x', '×']).map(str::trim).collect();
    if matches!((kind, sizes.len()), ("gnp" | "g", 2 | 3)) {
        return Some(random(&sizes));
    }
    if let graph @ Some(_) = super::classes::graph(kind, &sizes) {
        return graph;
    }
    let is_known = matches!((kind, sizes.len()), ("k" | "p" | "c" | "y", 1) | ("k" | "grid", 2));
    (is_known && sizes.concat().bytes().all(|byte| byte.is_ascii_digit())).then(|| {
        let read = |size| {
            size::vertices(at_least(
                if kind == "c" { 3 } else { 1 },
                size,
                "the size of the graph",
            )?)
        };
        let (n, m) = (read(sizes[0])? as u32, read(sizes[sizes.len() - 1])? as u32);
        let product = u64::from(n) * u64::from(m);
        let room_for = |edges| size::at_most(edges, limits::VERTICES, "edges");
        match (kind, sizes.len()) {
            ("k", 1) => room_for((product - u64::from(n)) / 2)
                .map(|_| joined(format!("K{n}"), n, |node| node + 1..n)),
            ("k", _) => room_for(product).map(|_| bipartite(n, m)),
            ("grid", _) => room_for(2 * product - u64::from(n + m)).map(|_| grid(n, m)),
            ("y", _) => room_for(3 * (product - u64::from(n)) / 2).map(|_| triangle(n)),
            ("c", _) => Ok(NamedGraph {
                places: (0..n).map(|node| on_circle(f64::from(node) / f64::from(n), 1.0)).collect(),
                ..joined(format!("C{n}"), n, |node| {
                    [node + 1].into_iter().chain((node == 0).then_some(n - 1))
                })
            }),
            _ => Ok(NamedGraph { name: format!("P{n}"), ..grid(n, 1) }),
        }
    })
}

/// `later` gives a node's later neighbours, and perhaps numbers past the last node.
fn joined<I: IntoIterator<Item = u32>>(
    name: String,
    count: u32,
    later: impl Fn(u32) -> I,
) -> NamedGraph {
    let edges = (0..count).flat_map(|node| later(node).into_iter().map(move |next| [node, next]));
    NamedGraph::numbered(name, count, edges.filter(|&[_, next]| next < count).collect())
}

fn bipartite(n: u32, m: u32) -> NamedGraph {
    let row =
        |count: u32, y| (0..count).map(move |at| [(f64::from(at) + 0.5) / f64::from(count), y]);
    let graph = joined(format!("K{n},{m}"), n + m, |node| n..if node < n { n + m } else { n });
    NamedGraph { places: row(n, 0.0).chain(row(m, 0.6)).collect(), ..graph }
}

fn grid(n: u32, m: u32) -> NamedGraph {
    let later = |node: u32| [node + 1].into_iter().filter(|next| next % n > 0).chain([node + n]);
    let places = (0..n * m).map(|node| [node % n, node / n].map(f64::from)).collect();
    NamedGraph { places, ..joined(format!("grid{n}x{m}"), n * m, later) }
}

/// The cells of the Y board, with their names.
fn triangle(side: u32) -> NamedGraph {
    let network = Network::of_shape(Shape::Y { side }).expect("its edges are few enough");
    let (layout, cells) =
        (Layout::Triangle { side: side as usize }, 0..network.vertex_count() as Vertex);
    let place = |cell| {
        let place = layout.place(cell);
        [place.column as f64 + place.row as f64 / 2.0, place.row as f64 * 0.75_f64.sqrt()]
    };
    NamedGraph {
        name: format!("Y{side}"),
        nodes: cells.clone().map(|cell| layout.name(cell)).collect(),
        edges: network.edges().collect(),
        places: cells.map(place).collect(),
        ..NamedGraph::default()
    }
}

/// G(n, p). The chance is read as an exact decimal, so that a spec gives one graph everywhere.
fn random(arguments: &[&str]) -> Result<NamedGraph, Error> {
    let count = size::at_most(
        at_least(1, arguments[0], "the number of nodes")?,
        MOST_RANDOM_NODES,
        "nodes",
    )? as u32;
    let seed = arguments
        .get(2)
        .map_or(Ok(0), |seed| whole_number(seed.trim_start_matches("seed="), "the seed"))?;
    let (whole, decimals) = arguments[1].split_once('.').unwrap_or((arguments[1], ""));
    let decimals = decimals.trim_end_matches('0');
    let scale = 10u64.pow(decimals.len().min(MOST_DECIMALS) as u32);
    let chance = (whole_number(&format!("0{whole}{decimals}"), "").ok())
        .filter(|&chance| {
            chance <= scale && decimals.len() <= MOST_DECIMALS && !arguments[1].is_empty()
        })
        .ok_or_else(|| {
            Error::invalid(format!(
                "the chance of an edge must be a decimal from 0 to 1, not {}",
                excerpt(arguments[1])
            ))
        })?;
    let mut generator = SplitMix64(seed);
    let pairs = (0..count).flat_map(|node| (node + 1..count).map(move |next| [node, next]));
    let edges = Vec::from_iter(
        pairs.filter(|_| generator.below(scale) < chance).take(limits::VERTICES + 1),
    );
    size::at_most(edges.len() as u64, limits::VERTICES, "or more edges")?;
    let chance = if decimals.is_empty() { chance.to_string() } else { format!("0.{decimals}") };
    Ok(NamedGraph::numbered(format!("gnp{count},{chance},seed={seed}"), count, edges))
}
