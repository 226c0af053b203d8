//! A game on the edges or vertices of a graph, or on points of the plane.

use std::f64::consts::TAU;

use posgame_model::{Goal, Matroid, Player as Side, Vertex};

use super::Overlay;
use super::canvas::{Figure, PAPER};
use super::diagram::{Diagram, Ink, Point};
use super::sets::edges_of;
use crate::Game;

/// `None` if the game is none of these.
pub(super) fn draw(game: &Game, overlay: &Overlay) -> Option<Figure> {
    let (drawing, count) = (game.origin.drawing.as_ref(), game.board().vertex_count() as u32);
    let places = |nodes: u32, edges: &[[u32; 2]]| {
        let arranged = drawing.map(|drawing| drawing.arranged(edges));
        Vec::from_iter((0..nodes).map(|node| {
            arranged.as_ref().map_or_else(|| on_circle(node, nodes), |own| own.place(node))
        }))
    };
    let mut sketch = Sketch { game, overlay, diagram: Diagram::default() };
    match game.position.goal() {
        None => {
            drawing.filter(|drawing| drawing.names == game.board().names())?;
            let edges = edges_of(game).unwrap_or_default();
            let places = places(count, &edges);
            let whole = game
                .position
                .completed_set()
                .map(|set| set.iter().map(|&v| places[v as usize]).collect());
            sketch.diagram.patches.extend(whole);
            sketch.on_nodes(&places, &edges);
        }
        Some(Goal::Build(graph, property)) if property.takes_nodes() => {
            sketch.on_nodes(&places(count, graph.edges()), graph.edges())
        }
        Some(Goal::Build(graph, _)) => {
            sketch.on_edges(&places(graph.node_count(), graph.edges()), graph.edges(), None)
        }
        Some(Goal::Span(Matroid::Graphic { nodes, edges, terminals })) => {
            sketch.on_edges(&places(*nodes, edges), edges, *terminals)
        }
        Some(Goal::Join(network)) => {
            // The two sides are two more nodes, at the top of the circle.
            let places = Vec::from_iter((1..count + 3).map(|node| on_circle(node, count + 2)));
            let ends = [count + 1, count];
            let sides = ends.into_iter().zip(network.sides(Side::Lead));
            let spokes =
                sides.flat_map(|(end, side)| side.iter().map(move |&vertex| [end, vertex]));
            sketch.on_nodes(&places, &Vec::from_iter(network.edges().chain(spokes)));
            let labelled = ends.into_iter().zip(["S", "T"]);
            sketch.diagram.dots.extend(
                labelled.map(|(end, label)| (places[end as usize], Ink::Strong, label.into())),
            );
        }
        Some(Goal::Span(_) | Goal::Hit(_)) => return None,
    }
    Some(sketch.diagram.figure())
}

struct Sketch<'a> {
    game: &'a Game,
    overlay: &'a Overlay,
    diagram: Diagram,
}

impl Sketch<'_> {
    /// The ink and the name of a vertex, whose mark is put at a point.
    fn vertex(&mut self, vertex: Vertex, point: Point) -> (Ink, String) {
        let (mark, owner) = (self.overlay.mark(vertex), self.game.position.owner(vertex));
        let ink = owner.map_or(Ink::Faint, |side| Ink::Colour(side as usize));
        if !mark.label.is_empty() {
            self.diagram.notes.push((
                point,
                mark.label,
                owner.map_or(mark.fill.unwrap_or(PAPER), |_| ink.colour()),
            ));
        }
        (ink, self.game.board().name(vertex).to_owned())
    }

    fn on_nodes(&mut self, places: &[Point], edges: &[[u32; 2]]) {
        for ends in edges {
            let is_pair =
                self.overlay.pairs.iter().any(|pair| pair == ends || *pair == [ends[1], ends[0]]);
            let ink = if is_pair { Ink::Colour(2) } else { Ink::Faint };
            self.diagram.lines.push((ends.map(|node| places[node as usize]), ink, String::new()));
        }
        for (vertex, &point) in self.game.board().vertices().zip(places) {
            let (ink, name) = self.vertex(vertex, point);
            self.diagram.dots.push((point, ink, name));
        }
    }

    fn on_edges(&mut self, places: &[Point], edges: &[[u32; 2]], terminals: Option<[u32; 2]>) {
        for (edge, nodes) in (0..).zip(edges) {
            let [from, to] = nodes.map(|node| places[node as usize]);
            // Off the middle, where the diagonals of a polygon cross.
            let (ink, name) =
                self.vertex(edge, [0, 1].map(|axis| 0.58 * from[axis] + 0.42 * to[axis]));
            self.diagram.lines.push(([from, to], ink, name));
        }
        for (node, &point) in (0..).zip(places) {
            let label = (self.game.origin.drawing.as_ref())
                .map_or_else(|| node.to_string(), |own| own.names[node as usize].clone());
            let is_terminal = terminals.is_some_and(|terminals| terminals.contains(&node));
            self.diagram.dots.push((
                point,
                if is_terminal { Ink::Colour(2) } else { Ink::Strong },
                label,
            ));
        }
    }
}

fn on_circle(node: u32, count: u32) -> Point {
    let (sine, cosine) = (TAU * f64::from(node) / f64::from(count)).sin_cos();
    [0.5 + sine / 2.0, 0.5 - cosine / 2.0]
}
