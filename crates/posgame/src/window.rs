//! Finite windows of an infinite board, to draw and to play on.

use posgame_games::Layout;
use posgame_model::lattice::{Cell, box_cells};
use posgame_model::{self as model, Hypergraph};

use crate::game::Origin;
use crate::{Error, Game, InfiniteGame, Result};

/// The most cells in a window, and the most members of sets that could start in it.
const MOST_CELLS: usize = 100_000;
const MOST_MEMBERS: usize = 20_000_000;

impl InfiniteGame {
    /// The game inside a square or cube with this side, or by default with room for the sets.
    ///
    /// Its cells are named as on any finite board, and `a1` is (0,0).
    pub fn window(&self, side: Option<usize>) -> Result<Game> {
        let (lattice, dimension) = (&self.game.board, self.dimension());
        let extent = posgame_theory::infinite::extent(lattice);
        let side = side.unwrap_or(match dimension {
            1 => 40.max(2 * extent),
            2 => 19.max(extent + extent / 2),
            _ => extent + 1,
        });
        let size = vec![side.to_string(); dimension].join(" x ");
        let cells = side.saturating_pow(dimension as u32);
        let members = cells.saturating_mul(self.shapes().map(<[Cell]>::len).sum());
        if !(1..=MOST_CELLS).contains(&cells) || members > MOST_MEMBERS {
            return Err(Error::input(format!(
                "a window of {size} cannot be made: it must have from 1 to {MOST_CELLS} cells, and at \
                 most {MOST_MEMBERS} members of sets"
            )));
        }
        let layout = self.layout(side);
        let sets = lattice.window(&vec![side; dimension]).map_err(Error::input)?;
        let names = sets.vertices().map(|vertex| layout.name(vertex)).collect();
        let position = self.start_on(names, &sets)?;
        let name = Some(format!("a window of {size} of {}", self.spec().unwrap_or("the board")));
        Ok(Game::new(position, Origin { name, layout: Some(layout), ..Origin::default() }))
    }

    /// The start of play on the sets of a window, whose vertices get these names.
    pub(crate) fn start_on(&self, names: Vec<String>, sets: &Hypergraph) -> Result<model::Game> {
        let board = Hypergraph::with_sets(names, sets.sets()).map_err(Error::input)?;
        let mut position = model::Game::new(board, self.game.rules);
        position.set_turns(self.game.turns.clone());
        position.set_to_move(self.starter);
        Ok(position)
    }

    /// The cell of each vertex, if the game is laid out as a window is.
    pub(crate) fn cells_of(&self, window: &Game) -> Option<Vec<Cell>> {
        let side = window.layout()?.columns();
        let is_window = window.layout() == Some(self.layout(side));
        is_window.then(|| box_cells(&vec![side; self.dimension()]).collect())
    }

    fn layout(&self, side: usize) -> Layout {
        match self.dimension() {
            1 => Layout::Line { length: side },
            2 if self.game.board.is_chequered() => Layout::Triangles { columns: side, rows: side },
            2 => Layout::Grid { columns: side, rows: side, torus: false },
            dimension => Layout::Cube { side, dimension },
        }
    }
}
