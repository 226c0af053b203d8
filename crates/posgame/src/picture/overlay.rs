//! What a picture of a strategy adds to that of its board.

use posgame_games::Layout;
use posgame_model::lattice::{Cell, Tiling, cell_names};
use posgame_model::{Player as Side, Vertex};
use posgame_theory::{Plan, players};

use super::board::FOLD;
use super::canvas::HIGHLIGHT;
use crate::{AnyGame, Argument, Error, Game, Player, Result};

/// Pale enough to write on. Tiles that touch differ, as far as these go.
pub(super) const TINTS: [&str; 8] =
    ["#f6c9c4", "#c5ddf3", "#d5ebc5", "#fbe9a1", "#e3d2ee", "#fbd9b5", "#c6ebe6", "#dddddd"];
/// From the lightest vertex to the heaviest.
const HEATS: [&str; 5] = ["#ffffff", "#fdf3d7", "#fbe3a6", "#f8c979", "#f3a653"];
const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "", "→"], ["↙", "↓", "↘"]];

/// How one vertex is drawn.
#[derive(Clone, Default)]
pub(crate) struct Mark {
    pub fill: Option<&'static str>,
    pub label: String,
    /// What stands for it in the terminal, which has no fills and no lines.
    pub sign: String,
}

/// The default adds nothing.
#[derive(Default)]
pub(crate) struct Overlay {
    pub caption: String,
    pub marks: Vec<Mark>,
    /// Lines through vertices of one layer.
    pub lines: Vec<Vec<Vertex>>,
    /// On a graph, those that are neighbours are joined.
    pub pairs: Vec<[Vertex; 2]>,
}

impl Overlay {
    pub fn mark(&self, vertex: Vertex) -> Mark {
        self.marks.get(vertex as usize).cloned().unwrap_or_default()
    }

    pub fn blank(game: &Game, caption: impl Into<String>) -> Self {
        let marks = vec![Mark::default(); game.board().vertex_count()];
        Self { caption: caption.into(), marks, ..Self::default() }
    }

    pub fn label(&mut self, vertex: Vertex, text: String) {
        let mark = &mut self.marks[vertex as usize];
        (mark.label, mark.sign) = (text.clone(), text);
    }

    /// Neighbours are joined, and other partners get the same number.
    pub fn with_pairs(mut self, game: &Game, pairs: &[[Vertex; 2]]) -> Self {
        let mut numbers = 1..;
        self.pairs.extend(pairs);
        for &[one, other] in pairs {
            match game.layout().and_then(|layout| arrows(layout, one, other)) {
                Some(signs) => {
                    [self.marks[one as usize].sign, self.marks[other as usize].sign] = signs;
                    self.lines.push(vec![one, other]);
                }
                None => {
                    let number = numbers.next().unwrap_or_default().to_string();
                    [one, other].into_iter().for_each(|vertex| self.label(vertex, number.clone()));
                }
            }
        }
        self
    }

    fn with_weights(mut self, game: &Game, weights: &[f64]) -> Self {
        let free = || game.position.owned_by(None);
        let heaviest = free().map(|v| weights[v as usize].abs()).fold(f64::MIN_POSITIVE, f64::max);
        for vertex in free() {
            let share = weights[vertex as usize] / heaviest;
            self.label(vertex, format!("{:.0}", 100.0 * share));
            let heat = (share.abs() * (HEATS.len() - 1) as f64).round() as usize;
            self.marks[vertex as usize].fill = Some(HEATS[heat]);
        }
        self
    }

    /// Each copy gets a tint, and a whole copy of each tile near the middle shows its sets.
    fn with_tiles(mut self, game: &Game, tiling: &Tiling, cells: &[Cell]) -> Self {
        let columns = game.layout().map_or(1, Layout::columns) as Vertex;
        let copies = players::copies_among(tiling, cells);
        for copy in &copies {
            let own = || copy.vertices.iter().flatten();
            let around =
                |&v: &Vertex| [v.wrapping_sub(1), v + 1, v.wrapping_sub(columns), v + columns];
            let near: Vec<_> =
                own().flat_map(around).map(|vertex| self.mark(vertex).fill).collect();
            let tint = TINTS.iter().position(|&tint| !near.contains(&Some(tint))).unwrap_or(0);
            let sign = char::from(b'a' + tint as u8).to_string();
            let mark = Mark { fill: Some(TINTS[tint]), label: String::new(), sign };
            own().for_each(|&vertex| self.marks[vertex as usize] = mark.clone());
        }
        for (number, tile) in tiling.tiles.iter().enumerate() {
            let alike = copies.iter().filter(|copy| copy.tile == number);
            let whole: Vec<Vec<_>> =
                alike.filter_map(|c| c.vertices.iter().copied().collect()).collect();
            if let Some(copy) = whole.get(whole.len() / 2) {
                let placed = |set: &Vec<Vertex>| set.iter().map(|&v| copy[v as usize]).collect();
                self.lines.extend(tile.sets.iter().map(placed));
            }
        }
        self
    }
}

/// The arrows from each of two neighbours to the other.
fn arrows(layout: Layout, one: Vertex, other: Vertex) -> Option<[String; 2]> {
    let [from, to] = [one, other].map(|vertex| layout.place(vertex));
    let [right, down] =
        [(from.column, to.column), (from.row, to.row)].map(|(a, b)| (b + 1).wrapping_sub(a));
    let is_folded = layout.rows() == 1 && from.column / FOLD != to.column / FOLD;
    (from.layer == to.layer && right < 3 && down < 3 && !is_folded)
        .then(|| [ARROWS[down][right], ARROWS[2 - down][2 - right]].map(String::from))
}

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
            Plan::ShortestPath | Plan::Separation => Overlay::default(),
            Plan::Window(_) => {
                Overlay::blank(&game, format!("{} wins inside this window.", player(Side::Lead)))
            }
        };
        Ok((game, overlay))
    }
}
