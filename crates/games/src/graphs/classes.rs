//! More graphs with a name: cubes, tori, stars, wheels, and the generalised Petersen, Kneser and circulant graphs.

use std::collections::BTreeSet;

use posgame_model::limits;

use super::graph::NamedGraph;
use crate::drawing::on_circle;
use crate::spec::whole_number;
use crate::{Error, size};

/// Each two nodes of a Kneser graph are compared.
const MOST_KNESER_NODES: usize = 10_000;

/// `None` if there is no such class, with so many numbers.
pub(super) fn graph(kind: &str, numbers: &[&str]) -> Option<Result<NamedGraph, Error>> {
    let build: fn(&[u32]) -> Result<NamedGraph, Error> = match (kind, numbers.len()) {
        ("q", 1) => |n| cube(n[0]),
        ("torus", 2) => |n| torus(n[0], n[1]),
        ("star", 1) => |n| hub("star", n[0]),
        ("wheel", 1) => |n| hub("wheel", n[0]),
        ("gp" | "petersen", 2) => |n| petersen(n[0], n[1]),
        ("kneser", 2) => |n| kneser(n[0], n[1]),
        ("circulant", 2..) => |n| circulant(n[0], &n[1..]),
        _ => return None,
    };
    let read =
        |number: &&str| Ok(size::vertices(whole_number(number, "the size of the graph")?)? as u32);
    numbers
        .concat()
        .bytes()
        .all(|byte| byte.is_ascii_digit())
        .then(|| build(&numbers.iter().map(read).collect::<Result<Vec<_>, Error>>()?))
}

fn require(holds: bool, cause: &str) -> Result<(), Error> {
    holds.then_some(()).ok_or_else(|| Error::invalid(cause))
}

/// The edges are kept once each, in increasing order.
fn listed(
    name: String,
    [nodes, most_edges]: [u64; 2],
    edges: impl Iterator<Item = [u32; 2]>,
) -> Result<NamedGraph, Error> {
    size::vertices(nodes)?;
    size::at_most(most_edges, limits::VERTICES, "edges")?;
    let edges = BTreeSet::from_iter(edges.map(|[one, other]| [one.min(other), one.max(other)]));
    Ok(NamedGraph::numbered(name, nodes as u32, edges.into_iter().collect()))
}

fn ring(count: u32, radius: f64) -> impl Iterator<Item = [f64; 2]> {
    (0..count).map(move |node| on_circle(f64::from(node) / f64::from(count), radius))
}

fn cube(dimension: u32) -> Result<NamedGraph, Error> {
    let count = size::vertices(2_u64.saturating_pow(dimension))? as u32;
    let edges =
        (0..count).flat_map(|node| (0..dimension).map(move |axis| [node, node ^ 1 << axis]));
    // Two axes span the page, and each further one is a shorter step aslant.
    let step = |axis: u32| match axis {
        0 | 1 => [f64::from(1 - axis), f64::from(axis)],
        2 => [0.4, 0.3],
        _ => {
            on_circle(0.22 + f64::from(axis - 3) * 0.27, 1.9_f64.powf(f64::from(axis) / 2.0 - 0.5))
        }
    };
    let place = |node: u32| {
        [0, 1].map(|at| {
            (0..dimension).filter(|axis| node >> axis & 1 == 1).map(|axis| step(axis)[at]).sum()
        })
    };
    let graph =
        listed(format!("Q{dimension}"), [count.into(), u64::from(count * dimension / 2)], edges)?;
    Ok(NamedGraph { places: (0..count).map(place).collect(), ..graph })
}

fn torus(columns: u32, rows: u32) -> Result<NamedGraph, Error> {
    require(columns.min(rows) >= 3, "each side of a torus must be at least 3")?;
    let count = size::vertices(u64::from(columns) * u64::from(rows))? as u32;
    let right = |node: u32| node - node % columns + (node + 1) % columns;
    let edges = (0..count).flat_map(|node| [[node, right(node)], [node, (node + columns) % count]]);
    // Rows and columns are bowed, or the edges that close them would lie on the others.
    let bow = |at: u32, side: u32| 0.4 * (2.0 * f64::from(at) / f64::from(side - 1) - 1.0).powi(2);
    let place = |node: u32| {
        let (x, y) = (node % columns, node / columns);
        [f64::from(x) + bow(y, rows), f64::from(y) + bow(x, columns)]
    };
    let graph =
        listed(format!("torus{columns}x{rows}"), [count.into(), 2 * u64::from(count)], edges)?;
    Ok(NamedGraph { places: (0..count).map(place).collect(), ..graph })
}

/// Node 0, and so many around it.
fn hub(kind: &str, count: u32) -> Result<NamedGraph, Error> {
    let rim = if kind == "wheel" { count } else { 0 };
    require(kind == "star" || count >= 3, "a wheel needs at least 3 nodes on its rim")?;
    let edges =
        (1..=count).map(|node| [0, node]).chain((1..=rim).map(|node| [node, node % count + 1]));
    let graph =
        listed(format!("{kind}{count}"), [u64::from(count) + 1, u64::from(count + rim)], edges)?;
    Ok(NamedGraph { places: [[0.0; 2]].into_iter().chain(ring(count, 1.0)).collect(), ..graph })
}

fn petersen(count: u32, step: u32) -> Result<NamedGraph, Error> {
    require(
        step >= 1 && 2 * step < count,
        "in gpN,K, K must be at least 1 and less than half of N",
    )?;
    let edges = (0..count).flat_map(|i| {
        [[i, (i + 1) % count], [i, i + count], [i + count, (i + step) % count + count]]
    });
    let graph =
        listed(format!("gp{count},{step}"), [2, 3].map(|each| each * u64::from(count)), edges)?;
    Ok(NamedGraph { places: ring(count, 1.0).chain(ring(count, 0.6)).collect(), ..graph })
}

/// A node is named by its subset, as in `1.3`.
fn kneser(count: u32, size: u32) -> Result<NamedGraph, Error> {
    require(
        (1..=count).contains(&size) && count <= 64,
        "in kneserN,K, K must be from 1 to N, and N at most 64",
    )?;
    let subsets = num_integer::binomial(u128::from(count), u128::from(size));
    size::at_most(subsets as u64, MOST_KNESER_NODES, "nodes")?;
    let mut sets = vec![0_u64];
    for left in (0..size).rev() {
        let grown = |set: u64| {
            (64 - set.leading_zeros()..count - left).map(move |member| set | 1 << member)
        };
        sets = sets.into_iter().flat_map(grown).collect();
    }
    let degree = num_integer::binomial(u128::from(count - size), u128::from(size));
    let pairs = (0..sets.len() as u32).flat_map(|high| (0..high).map(move |low| [low, high]));
    let edges = pairs.filter(|&[one, other]| sets[one as usize] & sets[other as usize] == 0);
    let name = |set: &u64| {
        Vec::from_iter(
            (1..=count)
                .filter(|member| set >> (member - 1) & 1 == 1)
                .map(|member| member.to_string()),
        )
        .join(".")
    };
    let graph = listed(
        format!("kneser{count},{size}"),
        [subsets as u64, (subsets * degree / 2) as u64],
        edges,
    )?;
    Ok(NamedGraph { nodes: sets.iter().map(name).collect(), ..graph })
}

fn circulant(count: u32, jumps: &[u32]) -> Result<NamedGraph, Error> {
    require(
        jumps.iter().all(|jump| (1..count).contains(jump)),
        "each jump must be at least 1 and less than the number of nodes",
    )?;
    let edges =
        jumps.iter().flat_map(|jump| (0..count).map(move |node| [node, (node + jump) % count]));
    let name =
        format!("circulant{count},{}", Vec::from_iter(jumps.iter().map(u32::to_string)).join(","));
    let graph = listed(name, [count.into(), u64::from(count) * jumps.len() as u64], edges)?;
    Ok(NamedGraph { places: ring(count, 1.0).collect(), ..graph })
}
