//! Pictures of a position, for the terminal and as SVG.

mod arguments;
mod axes;
mod board;
mod canvas;
mod captions;
pub(crate) mod chart;
pub(crate) mod diagram;
mod graph;
mod incidence;
pub(crate) mod maps;
pub(crate) mod overlay;
mod sets;
mod terminal;
pub(crate) mod tikz;

use posgame_model::{Player as Side, Vertex};

pub(crate) use self::axes::{Axes, layer_name};
pub(crate) use self::captions::{field_words, size, state, title};
use self::overlay::Overlay;
use self::sets::listed_sets;
pub(crate) use self::sets::{completed, edges_of, targets};
use crate::{Error, Game, Result};

/// Beyond this many marks a picture is unreadable, and viewers stall.
const MOST_MARKS: usize = 100_000;

impl Game {
    /// The position as lines of text: a board where the game has one, else its sets.
    ///
    /// ```
    /// let mut game = posgame::Game::from_spec("mnk:3,3,3")?;
    /// game.play("b2")?;
    /// assert!(game.to_text().contains("2 . X ."));
    /// # Ok::<(), posgame::Error>(())
    /// ```
    pub fn to_text(&self) -> String {
        self.text_with(&Overlay::default())
    }

    fn text_with(&self, overlay: &Overlay) -> String {
        let body = match self.layout() {
            Some(layout) => terminal::board(self, layout, overlay),
            None => terminal::sets(self),
        };
        let [lead, other] = Side::BOTH
            .map(|side| format!("{} {}", terminal::stone(self, side), self.stone_name(side)));
        format!("{}\n{}\n\n{body}\n{lead}, {other}. {}\n", title(self), size(self), state(self))
    }

    /// The position as an SVG document: a board where the game has one, else a
    /// table with a column for each vertex and a row for each set.
    ///
    /// A picture of more than 100,000 marks is refused.
    pub fn to_svg(&self) -> Result<String> {
        svg(self, &Overlay::default())
    }
}

/// A board with a thread through some of its cells.
pub(crate) fn with_threads(
    game: &Game,
    threads: Vec<Vec<Vertex>>,
    caption: String,
) -> Result<String> {
    svg(game, &Overlay { caption, lines: threads, ..Overlay::default() })
}

fn svg(game: &Game, overlay: &Overlay) -> Result<String> {
    Ok(canvas::page(game, figure(game, overlay)?, &overlay.caption))
}

/// The board alone as SVG, if the game has a board or a graph to draw.
pub(crate) fn bare_svg(game: &Game, overlay: &Overlay) -> Option<String> {
    let figure =
        game.layout().map_or_else(|| graph::draw(game, overlay), |_| figure(game, overlay).ok())?;
    Some(canvas::document(figure, ""))
}

fn figure(game: &Game, overlay: &Overlay) -> Result<canvas::Figure> {
    let members = || listed_sets(game).map(|listed| listed.set.len() + 1).sum();
    let marks = game.board().vertex_count() + game.layout().map_or_else(members, |_| 0);
    let marks = marks
        + game
            .position
            .network()
            .filter(|_| game.layout().is_none())
            .map_or(0, |network| network.edges().count());
    let marks = marks
        + game
            .position
            .property()
            .map_or(0, |(graph, _)| graph.edges().len() + graph.node_count() as usize);
    if marks > MOST_MARKS {
        let cause = format!("the picture needs {marks} marks, and the limit is {MOST_MARKS}");
        return Err(Error::input(cause));
    }
    Ok(match game.layout() {
        Some(layout) => board::draw(game, layout, overlay),
        None => graph::draw(game, overlay).unwrap_or_else(|| incidence::draw(game, overlay)),
    })
}
