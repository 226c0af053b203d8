//! Any hypergraph as SVG: a column for each vertex, and a string of beads for each set.
//!
//! Unlike loops drawn around points, this stays readable however the sets overlap.

use posgame_model::Vertex;
use svg::Node;
use svg::node::element::Group;

use super::Overlay;
use super::canvas::{self, Figure, HIGHLIGHT, INK, MUTED, PAPER, RULED, SHADE};
use super::sets::{ListedSet, SetState, is_offered, listed_sets};
use crate::Game;

const COLUMN: usize = 26;
const ROW: usize = 22;
const STONE: usize = 6;
const BEAD: usize = 5;
/// Longer names are cut short, and shown whole when pointed at.
const LONGEST_LABEL: usize = 32;

pub(super) fn draw(game: &Game, overlay: &Overlay) -> Figure {
    let board = game.board();
    let labels: Vec<_> = board.names().iter().map(|name| shortened(name)).collect();
    let label_width = labels.iter().map(|label| canvas::text_width(label)).max().unwrap_or(0);
    let labels_fit = label_width < COLUMN;
    let label_height = if labels_fit { ROW } else { label_width + 6 };
    let has_marks = game.stones().next().is_some() || !overlay.marks.is_empty();
    let top = label_height + if has_marks { ROW } else { 0 };
    let sets: Vec<_> = listed_sets(game).collect();
    let left = canvas::text_width(&sets.len().to_string()) + 10;
    let table = Table { game, left, right: left + board.vertex_count() * COLUMN };
    let height = top + sets.len() * ROW;

    let mut group = Group::new();
    for (vertex, label) in board.vertices().zip(&labels) {
        let x = table.centre(vertex);
        let plain = if vertex % 2 == 0 { SHADE } else { PAPER };
        let mark = overlay.mark(vertex);
        let fill = if is_offered(game, vertex) { HIGHLIGHT } else { mark.fill.unwrap_or(plain) };
        let mut column = canvas::named(board.name(vertex)).add(canvas::rectangle(
            x - COLUMN / 2,
            0,
            COLUMN,
            height,
            fill,
        ));
        column.append(if labels_fit {
            canvas::centred_text(x, ROW / 2, label)
        } else {
            let y = label_height - 4;
            canvas::text(x, y, label).set("transform", format!("rotate(-90 {x} {y})"))
        });
        if let Some(side) = game.position.owner(vertex) {
            column.append(canvas::numbered_stone(
                game,
                side,
                &mark.label,
                (x, top - ROW / 2),
                STONE,
            ));
        } else if !mark.label.is_empty() {
            column.append(
                canvas::centred_text(x, top - ROW / 2, &mark.label).set("font-weight", "bold"),
            );
        }
        group.append(column);
    }
    group.append(canvas::rectangle(left, top, table.right - left, 1, RULED));
    for (index, listed) in sets.iter().enumerate() {
        group.append(canvas::moved(table.row(index + 1, listed), 0, top + index * ROW));
    }
    let notes = sets.iter().map(|listed| canvas::text_width(&listed.note())).max().unwrap_or(0);
    Figure { group, width: table.right + 8 + notes, height }
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(LONGEST_LABEL) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}

struct Table<'a> {
    game: &'a Game,
    left: usize,
    right: usize,
}

impl Table<'_> {
    fn centre(&self, vertex: Vertex) -> usize {
        self.left + vertex as usize * COLUMN + COLUMN / 2
    }

    fn row(&self, number: usize, listed: &ListedSet) -> Group {
        let (set, state, note) = (listed.set, listed.state, listed.note());
        let y = ROW / 2;
        let mut row = Group::new().set(
            "fill",
            if matches!(state, SetState::Blocked | SetState::Hit) { RULED } else { INK },
        );
        if state == SetState::Complete {
            row.append(canvas::rectangle(self.left, 1, self.right - self.left, ROW - 1, HIGHLIGHT));
        }
        let label = canvas::text(self.left - 8, y, &number.to_string());
        row.append(label.set("text-anchor", "end").set("fill", MUTED));
        if !note.is_empty() {
            row.append(canvas::text(self.right + 8, y, &note).set("fill", MUTED));
        }
        // The thread stops short of a stone, which would be hard to read with a line through it.
        let clearance = |vertex| self.game.position.owner(vertex).map_or(0, |_| STONE + 2);
        for pair in set.windows(2) {
            let start = self.centre(pair[0]) + clearance(pair[0]);
            let end = self.centre(pair[1]) - clearance(pair[1]);
            row.append(canvas::rectangle(start, y - 1, end - start, 2, "inherit"));
        }
        for &vertex in set {
            match self.game.position.owner(vertex) {
                Some(side) => {
                    row.append(canvas::stone(self.game, side, self.centre(vertex), y, STONE))
                }
                None => row.append(canvas::circle(self.centre(vertex), y, BEAD)),
            }
        }
        row
    }
}
