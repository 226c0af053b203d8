//! What an argument has found, drawn on its board.

use posgame_model::Player as Side;
use posgame_model::lattice::cell_names;
use posgame_theory::{Plan, players};

use super::canvas::HIGHLIGHT;
use super::overlay::{Mark, Overlay, TINTS};
use crate::{AnyGame, Argument, Error, Game, Player, Result};

impl Argument {
    /// What it has found, drawn on the board or on a window of it, as lines of text. `None` if it
    /// has found nothing to draw, or the game is not laid out on a board.
    pub fn to_text(&self) -> Option<String> {
        let (game, overlay) = self.overlay().ok()?;
        let board = super::terminal::board(&game, game.layout()?, &overlay);
        Some(format!("{}\n\n{board}", overlay.caption))
    }

    /// The same as an SVG document, for any game that [`Game::to_svg`] can draw.
    pub fn to_svg(&self) -> Result<String> {
        let (game, overlay) = self.overlay()?;
        super::svg(&game, &overlay)
    }

    fn overlay(&self) -> Result<(Game, Overlay)> {
        let nothing = || Error::input(format!("`{}` has found nothing to draw", self.name()));
        let plan = self.inner.plan.as_ref().ok_or_else(nothing)?;
        let (mut game, cells) = match &self.game {
            AnyGame::Finite(game) => (game.clone(), Vec::new()),
            AnyGame::Infinite(game) => {
                let window = game.window(self.window())?;
                let cells = game.cells_of(&window).ok_or_else(nothing)?;
                (window, cells)
            }
        };
        if let Some(verdict) = self.inner.verdict.as_ref().filter(|_| game.layout().is_none())
            && game.position.goal().is_some()
            && super::graph::draw(&game, &Overlay::default()).is_none()
            && !self.is_dual
            && matches!(plan, Plan::Pairs(_) | Plan::Colouring(_))
        {
            // Pairs and colours are drawn on the table of sets.
            game.position = game.position.listed(verdict.conclusion()).map_err(Error::input)?;
        }
        let player = |side: Side| Player::named(self.inner.players[side as usize]);
        let overlay = match plan {
            Plan::Potential(side, position) => {
                game.position = position.clone();
                let caption =
                    format!("The weights for {}, in per cent of the heaviest.", player(*side));
                Overlay::blank(&game, caption)
                    .with_weights(&game, &players::vertex_weights(position, *side))
            }
            Plan::Pairs(pairs) => {
                let whose =
                    if self.is_dual { format!("{}'s", self.blocker()) } else { "The".into() };
                Overlay::blank(&game, format!("{whose} pairing.")).with_pairs(&game, pairs)
            }
            Plan::Mirror(side, pairs) => {
                Overlay::blank(&game, format!("{}'s mirror.", player(*side)))
                    .with_pairs(&game, pairs)
            }
            Plan::Colouring(colours) => {
                let mark = |&side: &Side| {
                    let sign = ["R", "B"][side as usize].to_owned();
                    Mark { fill: Some(TINTS[side as usize]), label: sign.clone(), sign }
                };
                Overlay {
                    marks: colours.iter().map(mark).collect(),
                    ..Overlay::blank(&game, "Red and blue.")
                }
            }
            Plan::Periodic(periodic) => {
                let caption = format!(
                    "The pairs inside the window. They repeat with the periods {}.",
                    cell_names(periodic.period.basis())
                );
                let mut overlay = Overlay::blank(&game, caption);
                for (mark, cell) in overlay.marks.iter_mut().zip(&cells) {
                    mark.fill = (periodic.period.reduce(cell) == *cell).then_some(HIGHLIGHT);
                }
                overlay.with_pairs(&game, &players::pairs_among(periodic, &cells))
            }
            Plan::Tiling(tiling) => {
                Overlay::blank(&game, "The tiles.").with_tiles(&game, tiling, &cells)
            }
            Plan::ShortestPath | Plan::Separation | Plan::Attack(_) => Overlay::default(),
            Plan::Window(_) => {
                Overlay::blank(&game, format!("{} wins inside this window.", player(Side::Lead)))
            }
        };
        Ok((game, overlay))
    }
}
