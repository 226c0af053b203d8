//! What a picture of a strategy adds to that of its board.

use posgame_games::Layout;
use posgame_model::Vertex;
use posgame_model::lattice::{Cell, Tiling};
use posgame_theory::players;

use super::axes::FOLD;
use crate::Game;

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

    pub fn with_weights(mut self, game: &Game, weights: &[f64]) -> Self {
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
    pub fn with_tiles(mut self, game: &Game, tiling: &Tiling, cells: &[Cell]) -> Self {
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
