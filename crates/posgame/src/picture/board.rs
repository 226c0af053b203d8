//! Grids, cubes and lines as SVG.

use std::ops::Range;

use posgame_games::{Layout, Place};
use svg::Node;
use svg::node::element::{Group, Polyline};

use super::Overlay;
use super::axes::{Axes, FOLD, layer_name};
use super::canvas::{self, Figure, HIGHLIGHT, INK, MUTED, RULED, SHADE};
use super::sets::{completed, is_offered};
use crate::Game;

const CELL: usize = 36;
/// From one row of hexagons to the next.
const PITCH: usize = 30;
const TRIANGLE: usize = 62;
const STONE: usize = 11;
const LABEL: usize = 22;
const GAP: usize = 20;

pub(super) fn draw(game: &Game, layout: Layout, overlay: &Overlay) -> Figure {
    let won = completed(game).unwrap_or_default();
    let painter = Painter { game, overlay, layout, axes: Axes::of(layout), won: &won };
    let columns = layout.columns();
    if painter.axes.rows.is_empty() {
        let fold = |start: usize| painter.panel(0, start..columns.min(start + FOLD));
        arrange((0..columns).step_by(FOLD).map(fold).collect(), 1)
    } else {
        // A cube's layers make a row, and a hypercube's a square, like its cells.
        let layers = layout.layers();
        let further_axes = layers.checked_ilog(columns.max(2)).unwrap_or(0);
        let per_row = columns.pow(further_axes.div_ceil(2));
        arrange((0..layers).map(|layer| painter.panel(layer, 0..columns)).collect(), per_row)
    }
}

fn arrange(panels: Vec<Figure>, per_row: usize) -> Figure {
    let step_x = panels.iter().map(|panel| panel.width).max().unwrap_or(0) + GAP;
    let step_y = panels.iter().map(|panel| panel.height).max().unwrap_or(0) + GAP;
    let (width, height) = (per_row * step_x - GAP, panels.len().div_ceil(per_row) * step_y - GAP);
    let mut group = Group::new();
    for (index, panel) in panels.into_iter().enumerate() {
        group.append(canvas::moved(
            panel.group,
            index % per_row * step_x,
            index / per_row * step_y,
        ));
    }
    Figure { group, width, height }
}

struct Painter<'a> {
    game: &'a Game,
    overlay: &'a Overlay,
    layout: Layout,
    axes: Axes,
    /// The set that has ended play, in order.
    won: &'a [posgame_model::Vertex],
}

impl Painter<'_> {
    /// Some columns of one layer, with their labels.
    fn panel(&self, layer: usize, columns: Range<usize>) -> Figure {
        let heading = layer_name(self.game, self.layout, layer);
        let left = self.axes.rows.last().map_or(0, |widest| canvas::text_width(widest) + 10);
        let top = if heading.is_some() { 2 * LABEL } else { LABEL };
        // A triangle reaches half a cell past its column.
        let rim = if matches!(self.layout, Layout::Triangles { .. }) { CELL / 2 } else { 0 };
        let shift = |row| self.layout.shift(row).unwrap_or(0) * CELL / 2;
        let (pitch, tip) = match self.layout.shift(0) {
            Some(_) => (PITCH, PITCH / 6),
            None => (if rim > 0 { TRIANGLE } else { CELL }, 0),
        };
        let centre_of = |column: usize, row: usize| {
            (
                left + rim + (column - columns.start) * CELL + CELL / 2 + shift(row),
                top + tip + row * pitch + pitch / 2,
            )
        };
        let mut width = left
            + 2 * rim
            + columns.len() * CELL
            + (0..self.layout.rows())
                .filter(|&row| self.layout.row_length(row) == self.layout.columns())
                .map(shift)
                .max()
                .unwrap_or(0);

        let mut group = Group::new();
        if let Some(heading) = heading {
            width = width.max(left + canvas::text_width(&heading));
            group.append(canvas::text(left, LABEL / 2, &heading).set("font-weight", "bold"));
        }
        for (row, label) in self.axes.rows.iter().enumerate() {
            let label = canvas::text(
                left - 8
                    + if matches!(self.layout, Layout::Honeycomb { .. }) { 0 } else { shift(row) },
                centre_of(columns.start, row).1,
                label,
            );
            group.append(label.set("text-anchor", "end").set("fill", MUTED));
        }
        for column in columns.clone() {
            let label = canvas::centred_text(
                centre_of(column, 0).0,
                top - LABEL / 2,
                &self.axes.columns[column],
            );
            group.append(label.set("fill", MUTED));
            for row in (0..self.layout.rows()).filter(|&row| column < self.layout.row_length(row)) {
                group.append(self.cell(Place { column, row, layer }, centre_of(column, row)));
            }
        }
        let centre = |&vertex: &posgame_model::Vertex| {
            let place = self.layout.place(vertex);
            let is_here = place.layer == layer && columns.contains(&place.column);
            is_here.then(|| centre_of(place.column, place.row))
        };
        let lines = self.overlay.lines.iter();
        for points in lines.filter_map(|line| line.iter().map(centre).collect::<Option<Vec<_>>>()) {
            group.append(thread(&points));
        }
        Figure { group, width, height: top + self.layout.rows() * pitch + 2 * tip }
    }

    fn cell(&self, place: Place, (x, y): (usize, usize)) -> Group {
        let vertex = self.layout.vertex(place);
        let stands_out = self.won.binary_search(&vertex).is_ok() || is_offered(self.game, vertex);
        let mark = self.overlay.mark(vertex);
        let fill = if stands_out { HIGHLIGHT } else { mark.fill.unwrap_or(SHADE) };
        let cell = canvas::named(self.game.board().name(vertex));
        let mut cell = match (self.layout.shift(place.row), self.layout.points_up(place)) {
            (_, Some(points_up)) => cell.add(
                canvas::triangle((x, y), [CELL, TRIANGLE], points_up, fill).set("stroke", RULED),
            ),
            (Some(_), _) => cell.add(canvas::hexagon(x, y, CELL, PITCH, fill).set("stroke", RULED)),
            (None, None) => cell.add(
                canvas::rectangle(x - CELL / 2, y - CELL / 2, CELL, CELL, fill)
                    .set("stroke", RULED),
            ),
        };
        let y = self
            .layout
            .points_up(place)
            .map_or(y, |up| if up { y + TRIANGLE / 6 } else { y - TRIANGLE / 6 });
        if let Some(side) = self.game.position.owner(vertex) {
            cell.append(canvas::numbered_stone(self.game, side, &mark.label, (x, y), STONE));
        } else if !mark.label.is_empty() {
            cell.append(canvas::centred_text(x, y, &mark.label));
        }
        cell
    }
}

/// A line with a bead at each point.
fn thread(points: &[(usize, usize)]) -> Group {
    let path: Vec<_> = points.iter().map(|(x, y)| format!("{x},{y}")).collect();
    let line = Polyline::new().set("points", path.join(" ")).set("fill", "none");
    let group = Group::new().add(line.set("stroke", INK).set("stroke-width", 3));
    points.iter().fold(group, |group, &(x, y)| group.add(canvas::circle(x, y, 4)))
}
