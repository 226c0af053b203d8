//! Where the page draws each vertex, in units of one cell. Its type is `Board` in `web/types.js`.

use posgame_games::{Drawing, Layout, Place};
use posgame_model::{Goal, Matroid, Network, Player as Side};
use serde_json::{Value, json};

use crate::json::merged;
use crate::picture::{self, Axes, layer_name};
use crate::{Family, Game};

/// A larger board is solved, but not drawn.
pub const MOST_MARKS: usize = 5_000;
const MOST_SETS: usize = 200;
/// A line of more cells than this is folded.
const FOLD: usize = 10;
/// From one row of hexagons to the next.
const PITCH: f64 = 0.866;

pub fn of(game: &Game) -> Value {
    let position = &game.position;
    let links = match position.goal() {
        Some(Goal::Build(graph, _)) => graph.edges().len() + graph.node_count() as usize,
        Some(Goal::Span(Matroid::Graphic { nodes, .. })) => *nodes as usize,
        Some(Goal::Join(network)) if game.layout().is_none() => network.edges().count(),
        _ => 0,
    };
    if game.board().vertex_count().max(links) > MOST_MARKS {
        return Value::Null;
    }
    let drawing = game.origin.drawing.as_ref();
    let shape = match (game.layout(), position.goal()) {
        (Some(layout @ Layout::Triangles { .. }), _) => triangles(game, layout),
        (Some(layout), _) => cells(game, layout),
        (_, Some(Goal::Build(graph, property))) if property.takes_nodes() => {
            dots(drawing, graph.edges())
        }
        (_, Some(Goal::Build(graph, _))) => edges(drawing, graph.node_count(), graph.edges(), None),
        (_, Some(Goal::Span(Matroid::Graphic { nodes, edges: ends, terminals }))) => {
            edges(drawing, *nodes, ends, *terminals)
        }
        (_, Some(Goal::Span(Matroid::Binary(columns)))) => matrix(columns),
        (_, Some(Goal::Join(network))) => between_sides(network),
        _ if family_of(game.spec()).is_some_and(|family| family.name() == "es-tree") => tree(game),
        _ => hypergraph(game),
    };
    merged(json!({ "names": game.board().names() }), shape)
}

fn cells(game: &Game, layout: Layout) -> Value {
    let (columns, rows, layers) = (layout.columns(), layout.rows(), layout.layers());
    let (axes, is_hexagonal) = (Axes::of(layout), layout.shift(0).is_some());
    let across = if layers <= 3 { layers } else { (layers - 1).isqrt() + 1 };
    let point = |Place { column, row, layer }| {
        if axes.rows.is_empty() {
            return [(column % FOLD) as f64, (column / FOLD) as f64 * 1.7];
        }
        let x = (layer % across) as f64 * (columns as f64 + 1.2)
            + layout.shift(row).unwrap_or(0) as f64 / 2.0;
        let y = (layer / across) as f64 * (rows as f64 + 1.7);
        [x + column as f64, y + row as f64 * if is_hexagonal { PITCH } else { 1.0 }]
    };
    let label = |column, row, layer, [right, down]: [f64; 2], text: &str| {
        let [x, y] = point(Place { column, row, layer });
        json!([x + right, y + down, text])
    };
    let has_sides = game.position.network().is_some();
    let (gap, lean) = if has_sides { (1.15, -0.6) } else { (0.85, 0.0) };
    let mut labels = Vec::new();
    for layer in 0..layers {
        let above = [(columns - 1) as f64 / 2.0, -1.35];
        labels.extend(layer_name(game, layout, layer).map(|name| label(0, 0, layer, above, &name)));
        labels.extend(
            (0..).zip(&axes.columns).map(|(at, text)| label(at, 0, layer, [lean, -gap], text)),
        );
        labels.extend(
            (0..).zip(&axes.rows).map(|(at, text)| label(0, at, layer, [-gap - 0.1, 0.0], text)),
        );
    }
    let mut sides = Vec::new();
    if let Some(network) = game.position.network() {
        let [leads, others] = Side::BOTH.map(|side| network.sides(side));
        let owners = if leads == others {
            vec![(None, leads)]
        } else {
            vec![(Some(0), leads), (Some(1), others)]
        };
        for (owner, own) in owners {
            sides.extend(own.iter().map(|cells| json!({ "owner": owner, "cells": cells })));
        }
    }
    let points = Vec::from_iter(game.board().vertices().map(|vertex| point(layout.place(vertex))));
    json!({ "shape": if is_hexagonal { "hexagon" } else { "square" }, "points": points, "labels": labels, "sides": sides })
}

/// A dot under each column.
fn matrix(columns: &[u128]) -> Value {
    const DIGIT: f64 = 0.45;
    let rows = columns.iter().map(|column| u128::BITS - column.leading_zeros()).fold(1, u32::max);
    let height = DIGIT * f64::from(rows);
    let point =
        |at: usize| [(at % (2 * FOLD)) as f64 * 1.1, (at / (2 * FOLD)) as f64 * (height + 2.0)];
    let digits = columns.iter().enumerate().flat_map(|(at, column)| {
        let [x, y] = point(at);
        (0..rows).map(move |row| {
            json!([x, y - 0.4 - height + DIGIT * f64::from(row), (column >> row & 1).to_string()])
        })
    });
    json!({ "shape": "dot", "points": Vec::from_iter((0..columns.len()).map(point)), "labels": Vec::from_iter(digits) })
}

/// The page finds places for the points of a board that has none.
fn places(drawing: Option<&Drawing>) -> Option<Vec<[f64; 2]>> {
    drawing.map(|drawing| (0..drawing.names.len() as u32).map(|dot| drawing.place(dot)).collect())
}

fn dots(drawing: Option<&Drawing>, links: &[[u32; 2]]) -> Value {
    json!({ "shape": "dot", "points": places(drawing.map(|drawing| drawing.arranged(links)).as_ref()), "links": links })
}

/// A dot in each triangle, linked to those of its neighbours.
fn triangles(game: &Game, layout: Layout) -> Value {
    let (mut points, mut links) = (Vec::new(), Vec::new());
    for vertex in game.board().vertices() {
        let place = layout.place(vertex);
        let points_up = layout.points_up(place) == Some(true);
        points.push([
            place.column as f64 * PITCH,
            1.5 * place.row as f64 + if points_up { 0.5 } else { 0.0 },
        ]);
        links.extend((place.column > 0).then(|| [vertex - 1, vertex]));
        links.extend(
            (place.row > 0 && !points_up).then(|| [vertex - layout.columns() as u32, vertex]),
        );
    }
    json!({ "shape": "dot", "points": points, "links": links })
}

fn edges(
    drawing: Option<&Drawing>,
    count: u32,
    ends: &[[u32; 2]],
    terminals: Option<[u32; 2]>,
) -> Value {
    let numbers = || (0..count).map(|node| node.to_string()).collect();
    let nodes = drawing.map_or_else(numbers, |drawing| drawing.names.clone());
    json!({ "shape": "edge", "points": places(drawing.map(|drawing| drawing.arranged(ends)).as_ref()), "nodes": nodes, "links": ends, "terminals": terminals })
}

/// The two sides are two more points.
fn between_sides(network: &Network) -> Value {
    let first = network.vertex_count() as u32;
    let spokes = (first..)
        .zip(network.sides(Side::Lead))
        .flat_map(|(end, side)| side.iter().map(move |&vertex| [end, vertex]));
    let links = Vec::from_iter(network.edges().chain(spokes));
    json!({ "shape": "dot", "nodes": ["S", "T"], "links": links, "terminals": [first, first + 1] })
}

fn hypergraph(game: &Game) -> Value {
    let drawing =
        game.origin.drawing.as_ref().filter(|drawing| drawing.names == game.board().names());
    let position = &game.position;
    let owners = if position.has_two_boards() { &Side::BOTH[..] } else { &[Side::Lead] };
    if let Some(links) = picture::edges_of(game).filter(|_| drawing.is_some()) {
        return dots(drawing, &links);
    }
    let listed = owners.iter().flat_map(|&side| position.board_of(side).sets());
    let sets = Vec::from_iter(listed.chain(picture::targets(game)).take(MOST_SETS + 1));
    let is_shown = drawing.is_none() && sets.len() <= MOST_SETS;
    json!({ "shape": "dot", "points": places(drawing), "sets": is_shown.then_some(sets), "isJustSets": is_shown && position.goal().is_none() && !position.has_two_boards() })
}

/// The children of the vertex v, counted from 1, are 2v and 2v + 1.
fn tree(game: &Game) -> Value {
    let count = game.board().vertex_count() as u32;
    let point = |vertex: u32| {
        let (depth, leaves) = (vertex.ilog2(), f64::from(count.div_ceil(2)));
        [
            (f64::from(vertex - (1 << depth)) + 0.5) * leaves / f64::from(1 << depth),
            f64::from(depth) * 1.5,
        ]
    };
    let links = Vec::from_iter((2..=count).map(|child| [child / 2 - 1, child - 1]));
    json!({ "shape": "dot", "points": Vec::from_iter((1..=count).map(point)), "links": links })
}

pub fn family_of(spec: Option<&str>) -> Option<Family> {
    let name = spec?.split([':', '@']).next()?;
    Family::all().find(|family| family.name() == name)
}
