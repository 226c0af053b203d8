//! A game on the edges or vertices of a graph, or on points of the plane.

use std::f64::consts::TAU;

use posgame_model::{Goal, Matroid, Player as Side, Property};

use super::canvas::Figure;
use super::diagram::{Diagram, Ink, Point};
use crate::Game;

pub(super) fn draw(game: &Game) -> Option<Figure> {
    let ink =
        |vertex| game.position.owner(vertex).map_or(Ink::Faint, |side| Ink::Colour(side as usize));
    let name = |vertex| game.board().name(vertex).to_owned();
    let mut diagram = Diagram::default();
    let drawing = game.origin.drawing.as_ref();
    let place =
        |node, nodes| drawing.map_or_else(|| on_circle(node, nodes), |drawing| drawing.place(node));
    let taken_dots = || {
        let count = game.board().vertex_count() as u32;
        game.board().vertices().map(move |vertex| (place(vertex, count), ink(vertex), name(vertex)))
    };
    let mut taken_edges = |nodes, edges: &[[u32; 2]], terminals: Option<[u32; 2]>| {
        let ends = |ends: &[u32; 2]| ends.map(|node| place(node, nodes));
        diagram
            .lines
            .extend((0..).zip(edges).map(|(edge, nodes)| (ends(nodes), ink(edge), name(edge))));
        diagram.dots.extend((0..nodes).map(|node| {
            let label = drawing
                .map_or_else(|| node.to_string(), |drawing| drawing.names[node as usize].clone());
            let is_terminal = terminals.is_some_and(|terminals| terminals.contains(&node));
            (place(node, nodes), if is_terminal { Ink::Colour(2) } else { Ink::Strong }, label)
        }));
    };
    let Some(goal) = game.position.goal() else {
        drawing.filter(|drawing| drawing.names == game.board().names())?;
        let whole = game
            .position
            .completed_set()
            .map(|set| set.iter().map(|&vertex| place(vertex, 0)).collect());
        return Some(
            Diagram {
                dots: taken_dots().collect(),
                patches: Vec::from_iter(whole),
                ..Diagram::default()
            }
            .figure(),
        );
    };
    match goal {
        Goal::Span(Matroid::Graphic { nodes, edges, terminals }) => {
            taken_edges(*nodes, edges, *terminals)
        }
        Goal::Build(graph, Property::Domination) => {
            let line = |ends: &[u32; 2]| {
                (ends.map(|node| place(node, graph.node_count())), Ink::Faint, String::new())
            };
            diagram.lines.extend(graph.edges().iter().map(line));
            diagram.dots.extend(taken_dots());
        }
        Goal::Build(graph, _) => taken_edges(graph.node_count(), graph.edges(), None),
        Goal::Join(network) => {
            // The two sides are two more nodes, the first and the last.
            let last = network.vertex_count() as u32 + 1;
            let place = |node| on_circle(node, last + 1);
            let sides = [0, last].into_iter().zip(network.sides(Side::Lead));
            let spokes =
                sides.flat_map(|(end, side)| side.iter().map(move |vertex| [end, vertex + 1]));
            let edges = network.edges().map(|ends| ends.map(|vertex| vertex + 1)).chain(spokes);
            diagram.lines.extend(edges.map(|ends| (ends.map(place), Ink::Faint, String::new())));
            diagram.dots.extend(
                game.board()
                    .vertices()
                    .map(|vertex| (place(vertex + 1), ink(vertex), name(vertex))),
            );
            diagram.dots.extend(
                [(0, "S"), (last, "T")].map(|(end, label)| (place(end), Ink::Strong, label.into())),
            );
        }
        Goal::Span(_) => return None,
    }
    Some(diagram.figure())
}

fn on_circle(node: u32, count: u32) -> Point {
    let (sine, cosine) = (TAU * f64::from(node) / f64::from(count)).sin_cos();
    [0.5 + sine / 2.0, 0.5 - cosine / 2.0]
}
