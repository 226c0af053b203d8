//! A local search for disjoint grids, and two vertices of its own for every other open set.

use std::collections::VecDeque;

use fastrand::Rng;
use posgame_kernel::Bits;

use crate::board::{Board, SetId};
use crate::position::Position;

/// Three sets that cross three others in nine different vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Grid {
    pub sets: [SetId; 6],
    pub cells: [u32; 9],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Spare,
    For(SetId),
    /// It is in a grid, or a player has it.
    Gone,
}

/// A change that leaves so many more vertices wanting is kept this often.
const SETBACK_ODDS: [f32; 3] = [1.0, 0.03, 0.0004];
/// How many sets are tried as the first row of a new grid.
const TRIES: usize = 6;
/// So many packings that worked are kept, and so many of those that fit are tried in a new position.
const KEPT: usize = 4096;
const RECALLED: usize = 64;

/// Grids that once left nothing wanting, with their cells and all the vertices of their sets.
struct Success<const W: usize> {
    cells: Bits<W>,
    span: Bits<W>,
    grids: Vec<Grid>,
}

#[derive(Clone, Default)]
struct Layout {
    grids: Vec<Grid>,
    uses: Vec<Use>,
    /// For each open set outside the grids, how many more vertices it needs.
    wants: Vec<Option<u8>>,
}

pub(super) struct Packing<'a, const W: usize> {
    board: &'a Board<W>,
    members: &'a [Vec<u32>],
    layout: Layout,
    successes: VecDeque<Success<W>>,
    /// The sets that the search for a spare vertex has been to.
    seen: Vec<bool>,
    random: Rng,
}

impl<'a, const W: usize> Packing<'a, W> {
    pub fn new(board: &'a Board<W>, members: &'a [Vec<u32>]) -> Self {
        let seen = vec![false; members.len()];
        Self {
            board,
            members,
            layout: Layout::default(),
            successes: VecDeque::new(),
            seen,
            random: Rng::with_seed(0),
        }
    }

    /// Moves on to a position, with the best of the earlier packings. Returns how many vertices are wanting.
    pub fn restart(&mut self, position: &Position<W>) -> u32 {
        let (successes, last) = (std::mem::take(&mut self.successes), self.layout.grids.clone());
        let fits = |success: &&Success<W>| {
            success.cells.is_within(position.key.free)
                && success.span.is_within(position.key.unblocked())
        };
        let recalled = successes.iter().filter(fits).take(RECALLED).map(|success| &success.grids);
        let mut best = (u32::MAX, &last);
        for grids in [&last].into_iter().chain(recalled) {
            if best.0 > 0 {
                best = std::cmp::min_by_key(
                    best,
                    (self.lay(position, grids), grids),
                    |(wanting, _)| *wanting,
                );
            }
        }
        let wanting = if best.0 > 0 { self.lay(position, best.1) } else { 0 };
        self.successes = successes;
        wanting
    }

    /// Starts again with those of the grids that fit.
    fn lay(&mut self, position: &Position<W>, grids: &[Grid]) -> u32 {
        let free = position.key.free;
        let usable = |vertex| if free.has(vertex) { Use::Spare } else { Use::Gone };
        let uses = (0..self.board.vertex_count() as u32).map(usable).collect();
        self.layout = Layout { grids: Vec::new(), uses, wants: vec![None; self.members.len()] };
        position.sets.iter().for_each(|&id| self.layout.wants[usize::from(id)] = Some(2));
        for &grid in grids {
            if grid.cells.iter().all(|&cell| free.has(cell))
                && grid.sets.iter().all(|&id| self.is_loose(id))
            {
                self.add(grid);
            }
        }
        self.fill()
    }

    fn remember(&mut self) {
        let grids = self.layout.grids.clone();
        let cells = grids.iter().flat_map(|grid| grid.cells).collect();
        let span = grids
            .iter()
            .flat_map(|grid| grid.sets)
            .fold(cells, |span, id| span | self.board.set(id));
        self.successes.truncate(KEPT - 1);
        self.successes.push_front(Success { cells, span, grids });
    }

    /// Tries one change to the grids. Returns how many vertices are wanting then.
    pub fn improve(&mut self, wanting: u32) -> u32 {
        let before = self.layout.clone();
        if !before.grids.is_empty() && self.random.u32(..8) > 0 {
            let index = self.random.usize(..before.grids.len());
            self.remove(index);
        }
        for _ in 0..self.random.u32(1..=2) {
            let Some(grid) = (0..TRIES).find_map(|_| self.draw()) else { break };
            self.add(grid);
        }
        let after = self.fill();
        if after == 0 {
            self.remember();
        }
        let odds = SETBACK_ODDS.get(after.saturating_sub(wanting) as usize);
        if odds.is_some_and(|&odds| self.random.f32() < odds) {
            return after;
        }
        self.layout = before;
        wanting
    }

    /// The grids and the pairs. Nothing may be wanting.
    pub fn result(&self) -> (&[Grid], Vec<[u32; 2]>) {
        let pair = |id: SetId| {
            let is_own = |&vertex: &u32| self.layout.uses[vertex as usize] == Use::For(id);
            let mut own = self.members[usize::from(id)].iter().copied().filter(is_own);
            Some([own.next()?, own.next()?])
        };
        (&self.layout.grids, self.board.set_ids().filter_map(pair).collect())
    }

    fn is_loose(&self, id: SetId) -> bool {
        self.layout.wants[usize::from(id)].is_some()
    }

    fn add(&mut self, grid: Grid) {
        let Layout { grids, uses, wants } = &mut self.layout;
        for id in grid.sets {
            wants[usize::from(id)] = None;
            for &vertex in &self.members[usize::from(id)] {
                if uses[vertex as usize] == Use::For(id) {
                    uses[vertex as usize] = Use::Spare;
                }
            }
        }
        for cell in grid.cells {
            if let Use::For(id) = std::mem::replace(&mut uses[cell as usize], Use::Gone) {
                wants[usize::from(id)] = wants[usize::from(id)].map(|count| count + 1);
            }
        }
        grids.push(grid);
    }

    fn remove(&mut self, index: usize) {
        let grid = self.layout.grids.swap_remove(index);
        grid.sets.iter().for_each(|&id| self.layout.wants[usize::from(id)] = Some(2));
        grid.cells.iter().for_each(|&cell| self.layout.uses[cell as usize] = Use::Spare);
    }

    /// Makes the matching of sets to vertices a largest one, and counts what it leaves wanting.
    fn fill(&mut self) -> u32 {
        self.seen.fill(false);
        let mut wanting = 0;
        for id in self.board.set_ids() {
            while let Some(count @ 1..) = self.layout.wants[usize::from(id)] {
                if !self.augment(id) {
                    wanting += u32::from(count);
                    break;
                }
                self.layout.wants[usize::from(id)] = Some(count - 1);
                self.seen.fill(false);
            }
        }
        wanting
    }

    /// Gives a set one more vertex, if need be from a set that can get another.
    fn augment(&mut self, id: SetId) -> bool {
        if std::mem::replace(&mut self.seen[usize::from(id)], true) {
            return false;
        }
        let members = &self.members[usize::from(id)];
        let spare = members.iter().find(|&&vertex| self.layout.uses[vertex as usize] == Use::Spare);
        let gained = spare.or_else(|| {
            members.iter().find(|&&vertex| match self.layout.uses[vertex as usize] {
                Use::For(other) => self.augment(other),
                _ => false,
            })
        });
        gained.map(|&vertex| self.layout.uses[vertex as usize] = Use::For(id)).is_some()
    }

    /// The loose sets that cross a set at a usable vertex, with that vertex.
    fn crossings(&self, id: SetId) -> impl Iterator<Item = (SetId, u32)> {
        (self.members[usize::from(id)].iter())
            .filter(|&&vertex| self.layout.uses[vertex as usize] != Use::Gone)
            .flat_map(|&vertex| {
                self.board.through(vertex).iter().map(move |&other| (other, vertex))
            })
            .filter(move |&(other, _)| other != id && self.is_loose(other))
    }

    /// A random grid of loose sets, if a random one of them is in any.
    fn draw(&mut self) -> Option<Grid> {
        let (count, mut random) = (self.members.len() as SetId, self.random.fork());
        let top = (0..count).map(|_| random.u16(..count)).find(|&id| self.is_loose(id))?;
        let mut columns = Vec::from_iter(self.crossings(top).take(64));
        random.shuffle(&mut columns);
        let mut crossed = vec![0_u64; count.into()];
        for (index, &(column, corner)) in columns.iter().enumerate() {
            let others =
                self.crossings(column).filter(|&(row, vertex)| row != top && vertex != corner);
            others.for_each(|(row, _)| crossed[usize::from(row)] |= 1 << index);
        }
        let mut rows =
            Vec::from_iter((0..).zip(crossed).filter(|(_, crossed)| crossed.count_ones() >= 3));
        random.shuffle(&mut rows);
        let mut pairs =
            (1..rows.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
        pairs.find_map(|pair| {
            let [(middle, ones), (bottom, others)] = pair.map(|index| rows[index]);
            let common = Some(ones & others).filter(|common| common.count_ones() >= 3)?;
            let mut shared = (0..columns.len())
                .filter(|index| common >> index & 1 == 1)
                .map(|index| columns[index].0);
            self.grid([top, middle, bottom], [shared.next()?, shared.next()?, shared.next()?])
        })
    }

    fn grid(&self, rows: [SetId; 3], columns: [SetId; 3]) -> Option<Grid> {
        let mut cells = [0; 9];
        for (index, cell) in cells.iter_mut().enumerate() {
            let shared = self.board.set(rows[index / 3]) & self.board.set(columns[index % 3]);
            *cell = shared.iter().find(|&vertex| self.layout.uses[vertex as usize] != Use::Gone)?;
        }
        let mut sets: [SetId; 6] =
            std::array::from_fn(|index| [rows, columns][index / 3][index % 3]);
        sets.sort_unstable();
        cells.sort_unstable();
        (sets.is_sorted_by(|a, b| a < b) && cells.is_sorted_by(|a, b| a < b))
            .then_some(Grid { sets, cells })
    }
}
