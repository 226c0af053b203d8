//! The board of a chase.

use super::{Rules, Vertex};
use crate::{Lines, Result, sorted};

/// A rectangle of cells, numbered in reading order, and the runner's jumps on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// The second, fourth and so on of their rows lie half a cell to the right.
    pub has_hexagons: bool,
    pub columns: usize,
    pub rows: usize,
    /// To the right and down. Among hexagons `[0, 1]` is down to the left.
    pub jumps: Vec<[i64; 2]>,
}

impl Field {
    pub fn read(rules: Rules, lines: &mut Lines) -> Result<Self> {
        let sides @ [columns, rows] = lines.expect("field")?.numbers()?;
        require!(
            sides.iter().all(|side| (1..=45).contains(side)),
            "a side has from 1 to 45 cells, not {columns} x {rows}"
        );
        let jumps = sorted(lines.cells("jumps", 2)?.iter().map(|jump| [jump[0], jump[1]]));
        let field = Self { has_hexagons: rules == Rules::ChatNoir, columns, rows, jumps };
        if let Some([x, y]) =
            field.jumps.iter().find(|&&jump| !(1..=10).contains(&field.steps(jump)))
        {
            reject!("a jump is from 1 to 10 steps long, and ({x},{y}) is not");
        }
        Ok(field)
    }

    /// The fewest steps between neighbours that make up a jump.
    pub fn steps(&self, [x, y]: [i64; 2]) -> i64 {
        x.abs().max(y.abs()).max(if self.has_hexagons { (x - y).abs() } else { 0 })
    }

    pub fn size(&self) -> usize {
        self.columns * self.rows
    }

    pub fn place(&self, cell: Vertex) -> [usize; 2] {
        [cell % self.columns, cell / self.columns]
    }

    pub fn is_border(&self, cell: Vertex) -> bool {
        let [column, row] = self.place(cell);
        column == 0 || row == 0 || column + 1 == self.columns || row + 1 == self.rows
    }

    /// Where a jump lands; `None` is off the field.
    pub fn landing(&self, cell: Vertex, [x, y]: [i64; 2]) -> Option<Vertex> {
        let indent = |row: i64| if self.has_hexagons { (row + 1) / 2 } else { 0 };
        let [column, row] = self.place(cell).map(|coordinate| coordinate as i64);
        let (column, row) = (column + indent(row) + x - indent(row + y), row + y);
        let is_inside =
            (0..self.columns as i64).contains(&column) && (0..self.rows as i64).contains(&row);
        is_inside.then(|| row as usize * self.columns + column as usize)
    }

    pub fn landings(&self, cell: Vertex) -> impl Iterator<Item = Option<Vertex>> {
        self.jumps.iter().map(move |&jump| self.landing(cell, jump))
    }

    pub fn has_way_out(&self, cell: Vertex) -> bool {
        self.landings(cell).any(|landing| landing.is_none())
    }

    /// Checks that a number from the certificate is a cell.
    pub fn cell(&self, cell: usize) -> Result<Vertex> {
        require!(cell < self.size(), "there is no cell number {cell}");
        Ok(cell)
    }
}

/// The usual name of a cell: `a1`, `b1`, and after `z1` comes `aa1`.
pub fn cell_name([column, row]: [usize; 2]) -> String {
    let letters = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let name = |name, rest: usize| format!("{}{name}", char::from(b'a' + (rest % 26) as u8));
    letters.fold((row + 1).to_string(), name)
}
