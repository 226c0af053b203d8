//! Positions as plain text.

use std::ops::Range;

use posgame_games::{Layout, Place, quote_name};
use posgame_model::{Play, Player as Side, Tile, Vertex};
use unicode_width::UnicodeWidthStr;

use super::Overlay;
use super::axes::{Axes, layer_name};
use super::sets::{is_offered, listed_sets};
use crate::{Game, printable};

const PAGE_WIDTH: usize = 80;
const LAYER_GAP: &str = "    ";

pub(super) fn stone(game: &Game, side: Side) -> &'static str {
    let signs = match game.position.rules().play() {
        Play::Painting => ["R", "B"],
        Play::Chase(Tile::Hexagon) => ["#", "C"],
        Play::Chase(Tile::Square) => ["#", "A"],
        Play::Turns | Play::Offers(_) | Play::Coin | Play::Tokens => ["X", "O"],
    };
    signs[side as usize]
}

fn mark(game: &Game, vertex: Vertex) -> &'static str {
    let free = if is_offered(game, vertex) { "?" } else { "." };
    game.position.owner(vertex).map_or(free, |side| stone(game, side))
}

/// Layers stand side by side as far as they fit, and a long line is folded.
pub(super) fn board(game: &Game, layout: Layout, overlay: &Overlay) -> String {
    let mut axes = Axes::of(layout);
    // The columns are as wide as their labels.
    let room = overlay.marks.iter().map(|mark| mark.sign.width()).max().unwrap_or(0);
    axes.columns.iter_mut().for_each(|label| *label = format!("{label:>room$}"));
    let columns = layout.columns();
    let blocks: Vec<_> = if axes.rows.is_empty() {
        let per_fold = PAGE_WIDTH / (widest(&axes.columns) + 1);
        let fold = |start: usize| {
            block(game, layout, overlay, &axes, 0, start..columns.min(start + per_fold))
        };
        (0..columns).step_by(per_fold).map(fold).collect()
    } else {
        (0..layout.layers())
            .map(|layer| block(game, layout, overlay, &axes, layer, 0..columns))
            .collect()
    };

    let width = blocks.iter().map(|lines| widest(lines)).max().unwrap_or(0);
    let fitting = (PAGE_WIDTH + LAYER_GAP.len()) / (width + LAYER_GAP.len());
    let side_by_side = |band: &[Vec<String>]| -> String {
        let line = |index: usize| {
            let parts: Vec<_> =
                band.iter().map(|lines| format!("{:width$}", lines[index])).collect();
            format!("{}\n", parts.join(LAYER_GAP).trim_end())
        };
        (0..band[0].len()).map(line).collect()
    };
    blocks.chunks(fitting.clamp(1, columns)).map(side_by_side).collect::<Vec<_>>().join("\n")
}

fn block(
    game: &Game,
    layout: Layout,
    overlay: &Overlay,
    axes: &Axes,
    layer: usize,
    columns: Range<usize>,
) -> Vec<String> {
    // A cell and its gap must be of an even width, to be shifted by half.
    let width = widest(&axes.columns) | usize::from(layout.shift(0).is_some());
    let margin = widest(&axes.rows);
    let line = |label: &str, shift: usize, cells: Vec<&str>| {
        let cells: String = cells.iter().map(|cell| format!(" {cell:>width$}")).collect();
        format!("{label:>margin$}{}{cells}", " ".repeat(shift * width.div_ceil(2)))
    };
    let mut lines = Vec::from_iter(layer_name(game, layout, layer));
    lines.push(line("", 0, axes.columns[columns.clone()].iter().map(String::as_str).collect()));
    for row in 0..layout.rows() {
        let cell = |column| {
            let vertex = layout.vertex(Place { column, row, layer });
            let sign = overlay.marks.get(vertex as usize).map(|mark| mark.sign.as_str());
            let plain = match (mark(game, vertex), layout.points_up(Place { column, row, layer })) {
                (".", Some(points_up)) => ["v", "^"][usize::from(points_up)],
                (mark, _) => mark,
            };
            sign.filter(|sign| !sign.is_empty()).unwrap_or(plain)
        };
        let label = axes.rows.get(row).map_or("", String::as_str);
        lines.push(line(
            label,
            layout.shift(row).unwrap_or(0),
            columns.clone().take(layout.row_length(row)).map(cell).collect(),
        ));
    }
    lines
}

fn widest(labels: &[String]) -> usize {
    labels.iter().map(|label| label.width()).max().unwrap_or(0)
}

/// The vertices by owner, then each set with its state.
pub(super) fn sets(game: &Game) -> String {
    let position = &game.position;
    let name = |vertex: Vertex| printable(&quote_name(game.board().name(vertex)));
    let mut text = String::new();
    for owner in [Some(Side::Lead), Some(Side::Other), None] {
        let names: Vec<_> = position.owned_by(owner).map(name).collect();
        if !names.is_empty() {
            let heading = owner.map_or("Free".into(), |side| game.owner_of(side).to_string());
            text += &format!("{heading}: {}\n", names.join(" "));
        }
    }
    if let Some(order) = position.order() {
        let relations =
            Vec::from_iter(order.covers().iter().map(|both| both.map(name).join(" < ")));
        text += &format!("Order: {}\n", relations.join("; "));
    }
    let count = listed_sets(game).count();
    if count > 0 {
        text.push('\n');
    }
    let member = |&vertex: &Vertex| match mark(game, vertex) {
        "." => name(vertex),
        mark => format!("{}[{mark}]", name(vertex)),
    };
    let digits = count.to_string().len();
    for (number, listed) in (1..).zip(listed_sets(game)) {
        let members: Vec<_> = listed.set.iter().map(member).collect();
        let line = format!("{number:digits$} {{{}}}  {}", members.join(" "), listed.note());
        text += line.trim_end();
        text.push('\n');
    }
    text
}
