//! A rectangle of a field, numbered so that a jump is a shift of a bit set.

use posgame_kernel::Bits;
use posgame_model::{Field, Game, Jump, Tile, Vertex};

/// A cell in an arena's own numbering.
pub(crate) type Cell = u32;

/// A part of a field, whose rim the keeper defends as if it were the border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    left: u32,
    top: u32,
    columns: u32,
    rows: u32,
}

impl Window {
    pub fn whole(field: &Field) -> Self {
        Self { left: 0, top: 0, columns: field.columns(), rows: field.rows() }
    }

    /// The columns and rows that are at most `radius` from a cell's.
    pub fn around(field: &Field, cell: Vertex, radius: u32) -> Self {
        let (column, row) = field.place(cell);
        let (left, top) = (column.saturating_sub(radius), row.saturating_sub(radius));
        let columns = field.columns().min(column + radius + 1) - left;
        Self { left, top, columns, rows: field.rows().min(row + radius + 1) - top }
    }

    /// As it is saved.
    pub fn words(self) -> [u32; 4] {
        [self.left, self.top, self.columns, self.rows]
    }

    /// The window with these [`words`](Self::words), if the field has it.
    pub fn of_words(field: &Field, [left, top, columns, rows]: [u32; 4]) -> Option<Self> {
        let fits =
            |start: u32, length, whole: u32| (1..=whole.saturating_sub(start)).contains(&length);
        (fits(left, columns, field.columns()) && fits(top, rows, field.rows())).then_some(Self {
            left,
            top,
            columns,
            rows,
        })
    }

    pub fn area(self) -> u32 {
        self.columns * self.rows
    }

    /// How many bits its numbering takes.
    pub fn bits(self, tile: Tile) -> u32 {
        self.cell(tile, self.columns - 1, self.rows - 1) + 1
    }

    fn cell(self, tile: Tile, column: u32, row: u32) -> Cell {
        row * self.columns + column + tile.indent(self.top + row) - tile.indent(self.top)
    }
}

pub(crate) struct Arena<const W: usize> {
    /// The vertex of each cell. Among hexagons, some numbers between two rows have none.
    vertices: Vec<Option<Vertex>>,
    cells: Vec<Option<Cell>>,
    /// What each jump adds to a cell's number.
    pub shifts: Vec<i32>,
    /// For each jump, those that may follow it: one jump would not do for both.
    pub onward: Vec<Vec<usize>>,
    /// Whether the jumps are the six steps among hexagons, each beside the last.
    pub is_ring: bool,
    /// The landings from each cell.
    pub near: Vec<Bits<W>>,
    pub rim: Bits<W>,
    /// The other cells from which a jump leaves the window.
    pub ways_out: Bits<W>,
    /// The rest.
    pub inner: Bits<W>,
}

const RING: [Jump; 6] = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)];

impl<const W: usize> Arena<W> {
    pub fn new(field: &Field, window: Window) -> Self {
        let is_ring = field.tile() == Tile::Hexagon && field.power() == Some(1);
        let jumps = if is_ring { &RING } else { field.jumps() };
        let onward = |&(x, y): &Jump| {
            let is_new = |sum: Jump| sum != (0, 0) && field.jumps().binary_search(&sum).is_err();
            (0..jumps.len())
                .filter(|&next| is_new((x + jumps[next].0, y + jumps[next].1)))
                .collect()
        };
        let bits = window.bits(field.tile()) as usize;
        let mut arena = Self {
            vertices: vec![None; bits],
            cells: vec![None; field.cells().len()],
            shifts: jumps.iter().map(|&(x, y)| y * window.columns as i32 + x).collect(),
            onward: jumps.iter().map(onward).collect(),
            is_ring,
            near: vec![Bits::EMPTY; bits],
            rim: Bits::EMPTY,
            ways_out: Bits::EMPTY,
            inner: Bits::EMPTY,
        };
        for (row, column) in
            (0..window.rows).flat_map(|row| (0..window.columns).map(move |c| (row, c)))
        {
            let cell = window.cell(field.tile(), column, row);
            let vertex = (window.top + row) * field.columns() + window.left + column;
            (arena.vertices[cell as usize], arena.cells[vertex as usize]) =
                (Some(vertex), Some(cell));
            if row == 0 || column == 0 || row + 1 == window.rows || column + 1 == window.columns {
                arena.rim = arena.rim.with(cell);
            }
        }
        for vertex in field.cells() {
            let Some(cell) = arena.cell(vertex) else { continue };
            let near: Bits<W> = field.landings(vertex).filter_map(|to| arena.cell(to)).collect();
            arena.near[cell as usize] = near;
            let is_inner = near.len() as usize == jumps.len();
            let kind = if is_inner { &mut arena.inner } else { &mut arena.ways_out };
            *kind = kind.with(cell) - arena.rim;
        }
        arena
    }

    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    /// Whether a number is that of a cell.
    pub fn has(&self, cell: Cell) -> bool {
        self.vertices.get(cell as usize).is_some_and(Option::is_some)
    }

    pub fn cell(&self, vertex: Vertex) -> Option<Cell> {
        self.cells[vertex as usize]
    }

    pub fn vertex(&self, cell: Cell) -> Vertex {
        self.vertices[cell as usize].expect("the cell is in the window")
    }

    pub fn free_cells(&self, game: &Game) -> Bits<W> {
        game.owned_by(None).filter_map(|vertex| self.cell(vertex)).collect()
    }

    /// The other free cells that are at most so many moves from a cell.
    pub fn reachable(&self, cell: Cell, free: Bits<W>, moves: u32) -> Bits<W> {
        let (mut reached, mut newest) = (Bits::EMPTY.with(cell), Bits::EMPTY.with(cell));
        for _ in 0..moves {
            let landings =
                newest.iter().fold(Bits::EMPTY, |all, from| all | self.near[from as usize]);
            newest = (landings & free) - reached;
            if newest.is_empty() {
                break;
            }
            reached |= newest;
        }
        reached.without(cell)
    }
}
