//! The shapes of an infinite board, the rules played on it, and its finite windows.

use std::collections::{HashMap, HashSet};

use super::{
    Cell, LatticeError, Sublattice, box_cells, cell_name, check_cell, check_dimension, limits,
    minus, plus, within,
};
use crate::{Game, Hypergraph, HypergraphError, Rules, Turns, Vertex};

/// The cells of Z^d, with every translate of every shape as a winning set.
///
/// Each shape is sorted and starts at the origin, and no two are equal. They keep the order in
/// which they were given.
///
/// On a *chequered* board only translations whose coordinates have an even sum count, and a shape may
/// be listed once for each parity. That is how triangles, which point up and down in turn, are cells of Z^2.
/// Whatever blocks all translates blocks those too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LatticeBoard {
    dimension: usize,
    shapes: Vec<Vec<Cell>>,
    /// On a chequered board, whether each shape starts at an odd cell. Otherwise it is empty.
    is_odd: Vec<bool>,
}

impl LatticeBoard {
    /// The board with these shapes, which may lie anywhere and may repeat.
    pub fn new(
        dimension: usize,
        shapes: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Result<Self, LatticeError> {
        Self::with_parity(dimension, shapes, false)
    }

    /// The same, and chequered if so asked. Each shape must then lie where it is a winning set.
    pub fn with_parity(
        dimension: usize,
        shapes: impl IntoIterator<Item = Vec<Cell>>,
        is_chequered: bool,
    ) -> Result<Self, LatticeError> {
        check_dimension(dimension)?;
        let (mut distinct, mut is_odd, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for shape in shapes {
            within(shape.len(), limits::SHAPE_CELLS, "cells in a shape")?;
            shape.iter().try_for_each(|cell| check_cell(cell, dimension))?;
            let parity =
                shape.iter().min().filter(|_| is_chequered).map(|least| has_odd_sum(least));
            let shape = at_origin(shape).ok_or(LatticeError::EmptyShape)?;
            shape.iter().try_for_each(|cell| check_cell(cell, dimension))?;
            if seen.insert((shape.clone(), parity)) {
                distinct.push(shape);
                is_odd.extend(parity);
            }
            within(distinct.len(), limits::SHAPES, "shapes")?;
        }
        Ok(Self { dimension, shapes: distinct, is_odd })
    }

    /// `length` in a row, along each of the directions.
    pub fn rows(
        dimension: usize,
        length: usize,
        directions: &[Cell],
    ) -> Result<Self, LatticeError> {
        within(length, limits::SHAPE_CELLS, "cells in a shape")?;
        directions.iter().try_for_each(|step| check_cell(step, dimension))?;
        let multiple = |step: &Cell, times: i64| step.iter().map(|x| times * x).collect();
        let line = |step| (0..length as i64).map(|times| multiple(step, times)).collect();
        Self::new(dimension, directions.iter().map(line))
    }

    /// The number of coordinates of a cell.
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// The winning sets whose least cell is the origin.
    pub fn shapes(&self) -> &[Vec<Cell>] {
        &self.shapes
    }

    /// Whether only half of the translates are winning sets.
    pub fn is_chequered(&self) -> bool {
        !self.is_odd.is_empty()
    }

    /// Whether the shape with this index is a winning set if it starts at a cell.
    pub fn fits(&self, shape: usize, start: &[i64]) -> bool {
        self.is_odd.get(shape).is_none_or(|&is_odd| is_odd == has_odd_sum(start))
    }

    /// Whether it is one at that cell or a period away.
    pub fn fits_in_class(&self, shape: usize, start: &[i64], period: &Sublattice) -> bool {
        self.fits(shape, start) || period.basis().iter().any(|vector| has_odd_sum(vector))
    }

    /// One winning set of each shape.
    pub fn placed_shapes(&self) -> impl Iterator<Item = Vec<Cell>> {
        self.shapes.iter().enumerate().map(|(index, shape)| {
            let mut set = shape.clone();
            set.iter_mut().for_each(|cell| cell[0] += i64::from(!self.fits(index, &[])));
            set
        })
    }

    /// The length and the directions, if all shapes are evenly spaced lines of one length from 2.
    pub fn as_rows(&self) -> Option<(usize, Vec<Cell>)> {
        let length = self.shapes.first().filter(|_| !self.is_chequered())?.len();
        let direction = |shape: &Vec<Cell>| {
            let step = shape.get(1).filter(|_| shape.len() == length)?;
            shape.windows(2).all(|pair| minus(&pair[1], &pair[0]) == *step).then(|| step.clone())
        };
        Some((length, self.shapes.iter().map(direction).collect::<Option<_>>()?))
    }

    /// Whether these cells, in any order, are a winning set.
    pub fn is_winning_set(&self, cells: &[Cell]) -> bool {
        at_origin(cells.to_vec()).zip(cells.iter().min()).is_some_and(|(own, start)| {
            (0..).zip(&self.shapes).any(|(index, shape)| *shape == own && self.fits(index, start))
        })
    }

    /// Every winning set that holds a cell.
    pub fn sets_through(&self, cell: &[i64]) -> impl Iterator<Item = Vec<Cell>> {
        self.shapes.iter().enumerate().flat_map(move |(index, shape)| {
            let starts = shape.iter().map(move |anchor| minus(cell, anchor));
            (starts.filter(move |start| self.fits(index, start)))
                .map(|start| shape.iter().map(|member| plus(member, &start)).collect())
        })
    }

    /// The winning sets that lie within these distinct cells. Vertex `i` is `cells[i]`, and is
    /// named by [`cell_name`].
    pub fn restricted_to(&self, cells: &[Cell]) -> Result<Hypergraph, HypergraphError> {
        let mut board = Hypergraph::new(cells.iter().map(|cell| cell_name(cell)).collect())?;
        let vertices: HashMap<&Cell, Vertex> = cells.iter().zip(0..).collect();
        for (index, shape) in self.shapes.iter().enumerate() {
            for cell in cells.iter().filter(|cell| self.fits(index, cell)) {
                let members = shape.iter().map(|step| vertices.get(&plus(cell, step)).copied());
                if let Some(set) = members.collect::<Option<Vec<_>>>() {
                    board.add_set(&set)?;
                }
            }
        }
        Ok(board)
    }

    /// The same for the [`box_cells`] with these sides, one for each dimension.
    pub fn window(&self, sides: &[usize]) -> Result<Hypergraph, HypergraphError> {
        assert_eq!(sides.len(), self.dimension, "a window has one side for each dimension");
        let limit = crate::limits::VERTICES;
        if sides.iter().fold(1, |count, &side| side.saturating_mul(count)) > limit {
            return Err(HypergraphError::TooLarge { what: "vertices", limit });
        }
        self.restricted_to(&box_cells(sides).collect::<Vec<_>>())
    }
}

fn has_odd_sum(cell: &[i64]) -> bool {
    cell.iter().sum::<i64>() % 2 != 0
}

/// The cells, sorted and moved so that the least is the origin; `None` if there are none.
fn at_origin(mut cells: Vec<Cell>) -> Option<Vec<Cell>> {
    cells.sort_unstable();
    cells.dedup();
    let least = cells.first()?;
    Some(cells.iter().map(|cell| minus(cell, least)).collect())
}

/// An empty infinite board with rules and turns.
///
/// Play that never ends is Breaker's win, or a draw. Under Maker-Maker, and with an opening, the lead
/// starts. Otherwise every result that is stated holds whoever starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LatticeGame {
    /// The winning sets.
    pub board: LatticeBoard,
    /// One of [`RULES`](Self::RULES).
    pub rules: Rules,
    /// A bias and an opening under Maker-Breaker, or the tokens of a recycled game.
    pub turns: Turns,
}

impl LatticeGame {
    /// The conventions that are defined on an infinite board.
    pub const RULES: [Rules; 3] = [Rules::MakerBreaker, Rules::MakerMaker, Rules::Recycled];

    /// The Maker-Breaker game.
    pub fn new(board: LatticeBoard) -> Self {
        Self { board, rules: Rules::MakerBreaker, turns: Turns::default() }
    }

    /// For how many of the lead's turns play is the same as Maker-Breaker; `None` if for ever.
    ///
    /// Until then nobody has lifted a token, and Second has too few stones for a set.
    pub fn turns_like_maker_breaker(&self) -> Option<u32> {
        if self.rules.has_draws() {
            self.board.shapes.iter().map(|shape| shape.len() as u32).min()
        } else {
            self.turns.tokens
        }
    }

    /// Whether each turn of the lead's is one stone, which a pairing and a tiling need.
    pub fn has_slow_lead(&self) -> bool {
        self.turns.bias[0] == 1 && self.turns.opening.iter().step_by(2).all(|&size| size == 1)
    }

    /// The smallest turn of the other player's.
    pub fn least_answer(&self) -> u32 {
        self.turns.opening.iter().skip(1).step_by(2).copied().fold(self.turns.bias[1], u32::min)
    }

    /// The turns of Maker-Breaker on a window of it.
    pub fn window_turns(&self) -> Turns {
        Turns { tokens: None, ..self.turns.clone() }
    }

    /// Whether the rules and the turns fit; if not, a sentence that says why.
    pub fn validate(&self) -> Result<(), String> {
        let name = self.rules.name();
        if !Self::RULES.contains(&self.rules) {
            let known = Self::RULES.map(Rules::name).join(", ");
            return Err(format!("an infinite board takes the rules {known}, not {name}"));
        }
        if self.rules != Rules::MakerBreaker && !self.turns.are_single() {
            return Err(format!("on an infinite board, {name} has no bias and no opening turn"));
        }
        let nothing = Hypergraph::new(Vec::new()).expect("it is empty");
        self.turns.validate(&Game::new(nothing, self.rules))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_counts_once_wherever_it_lies() {
        let board = LatticeBoard::rows(2, 3, &[vec![-1, 1], vec![1, -1], vec![2, 0]]).unwrap();
        assert_eq!(board.as_rows(), Some((3, vec![vec![1, -1], vec![2, 0]])));
        assert!(board.is_winning_set(&[vec![5, 5], vec![4, 6], vec![6, 4]]));
        assert!(!board.is_winning_set(&[vec![0, 0], vec![1, 0], vec![2, 0]]));
        assert!(board.sets_through(&[7, -2]).all(|set| set.contains(&vec![7, -2])));
        assert_eq!(board.sets_through(&[7, -2]).count(), 6);
    }

    #[test]
    fn a_window_keeps_the_sets_that_lie_inside() {
        let board = LatticeBoard::rows(2, 3, &[vec![1, 0], vec![0, 1], vec![-1, 1]]).unwrap();
        let window = board.window(&[4, 3]).unwrap();
        assert_eq!((window.set_count(), window.name(6)), (6 + 4 + 2, "(2,1)"));
        assert!(window.sets().any(|set| set == [2, 5, 8]));
        assert!(board.window(&[usize::MAX, 2]).is_err());
    }

    #[test]
    fn malformed_boards_are_refused() {
        assert_eq!(LatticeBoard::new(0, []), Err(LatticeError::NoDimension));
        assert_eq!(LatticeBoard::new(2, [vec![]]), Err(LatticeError::EmptyShape));
        assert!(LatticeBoard::new(2, [vec![vec![1]]]).is_err());
        assert!(LatticeBoard::new(1, [vec![vec![i64::MIN]]]).is_err());
    }
}
