//! The rows, columns and layers of a board, as they are labelled.

use posgame_games::Layout;

use crate::Game;

/// A line of more cells than this is folded.
pub(super) const FOLD: usize = 20;

/// What is written along the edges of one layer of a board.
pub(crate) struct Axes {
    pub columns: Vec<String>,
    /// Empty for a board that is one line.
    pub rows: Vec<String>,
}

impl Axes {
    pub fn of(layout: Layout) -> Self {
        let numbers = |count: usize| (1..=count).map(|number| number.to_string()).collect();
        let (columns, rows) = (layout.columns(), layout.rows());
        match layout {
            Layout::Grid { .. }
            | Layout::Triangles { .. }
            | Layout::Honeycomb { .. }
            | Layout::Rhombus { .. }
            | Layout::Triangle { .. } => Self {
                columns: (0..columns).map(posgame_games::column_letters).collect(),
                rows: numbers(rows),
            },
            Layout::Cube { dimension: 2.., .. } => {
                Self { columns: numbers(columns), rows: numbers(rows) }
            }
            _ => Self { columns: numbers(columns), rows: Vec::new() },
        }
    }
}

/// What the names of a layer's cells share, such as `2.*.*`, in a cube of several layers.
pub(crate) fn layer_name(game: &Game, layout: Layout, layer: usize) -> Option<String> {
    let Layout::Cube { dimension: 3.., .. } = layout else { return None };
    let corner = layout.vertex(posgame_games::Place { column: 0, row: 0, layer });
    Some(format!("{}.*.*", game.board().name(corner).strip_suffix(".1.1")?))
}
