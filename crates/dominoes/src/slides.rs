//! The graph of slides.
//!
//! Push a domino one cell along its line. It leaves the cell x, keeps its partner p(x), and takes
//! 2p(x) - x from another domino, which is pushed in turn. Every cycle of x -> 2p(x) - x thus
//! leads to another pairing.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use posgame_kernel::Budget;
use rustc_hash::FxBuildHasher;

use crate::lines::Lines;
use crate::work::each_run;
use crate::{Classes, Error, Graph};

/// What happens when a domino is pushed off one of its cells.
#[derive(Clone, Copy, Default)]
struct Push {
    taken: u16,
    line: u16,
    layout: u8,
}

struct Slider<'a> {
    /// For each line and layout, the domino's two cells with their pushes.
    table: &'a [Vec<[(u16, Push); 2]>],
    pushes: Vec<Push>,
    /// For each cell, the cell from which it was first reached.
    origins: Vec<u16>,
    slid: Vec<u8>,
}

fn push_table(lines: &Lines) -> Vec<Vec<[(u16, Push); 2]>> {
    let along = |(line, cells): (usize, &Vec<usize>)| {
        let cell = |place: usize| cells[place % cells.len()] as u16;
        let push = |taken: usize, first: usize| Push {
            taken: cell(taken),
            line: line as u16,
            layout: (first % cells.len()) as u8,
        };
        let ends = |place: usize| {
            let before = place + cells.len() - 1;
            [(cell(place), push(place + 2, place + 1)), (cell(place + 1), push(before, before))]
        };
        (0..cells.len()).map(ends).collect()
    };
    lines.lines.iter().map(|line| &line.cells).enumerate().map(along).collect()
}

impl Slider<'_> {
    const UNREACHED: u16 = u16::MAX;

    fn each_slide(&mut self, pairing: &[u8], mut visit: impl FnMut(&[u8])) {
        for (layouts, &layout) in self.table.iter().zip(pairing) {
            for (cell, push) in layouts[usize::from(layout)] {
                self.pushes[usize::from(cell)] = push;
            }
        }
        self.origins.fill(Self::UNREACHED);
        for origin in 0..self.pushes.len() {
            let mut cell = origin;
            while self.origins[cell] == Self::UNREACHED {
                self.origins[cell] = origin as u16;
                cell = self.pushes[cell].taken.into();
            }
            if usize::from(self.origins[cell]) == origin && self.slide(pairing, cell) {
                visit(&self.slid);
            }
        }
    }

    /// Fails if the cycle would push one domino both ways, which takes an odd period or an even
    /// direction.
    fn slide(&mut self, pairing: &[u8], start: usize) -> bool {
        self.slid.copy_from_slice(pairing);
        let mut cell = start;
        loop {
            let Push { taken, line, layout } = self.pushes[cell];
            let line = usize::from(line);
            if std::mem::replace(&mut self.slid[line], layout) != pairing[line] {
                return false;
            }
            cell = taken.into();
            if cell == start {
                return true;
            }
        }
    }
}

impl Classes {
    /// The graph in which two classes are joined if a slide leads from one to the other.
    pub fn slide_graph(&self, budget: &Budget) -> Result<Graph, Error> {
        let Some(orbits) = self.orbits.as_ref().filter(|_| self.classes() > 0) else {
            return Ok(Graph::default());
        };
        let lines = &self.lines;
        if 2 * lines.len() != lines.torus.index() {
            return Err(Error::refused(
                "slides need dominoes that cover the board, one along each line of the torus, \
                 as with k = 2n + 1 for n directions and the period k - 1",
            ));
        }
        let room = self.room_beside(budget)?;
        room.take(self.kept() * Graph::BYTES_PER_VERTEX)?;
        let hash = |&class: &u32| FxBuildHasher.hash_one(self.layouts(class as usize));
        let mut index = HashTable::with_capacity(self.kept());
        for class in 0..self.kept() as u32 {
            index.insert_unique(hash(&class), class, hash);
        }
        let table = push_table(lines);
        let parts = each_run(self.kept(), budget, |run| {
            let mut slider = Slider {
                table: &table,
                pushes: vec![Push::default(); lines.torus.index()],
                origins: vec![0; lines.torus.index()],
                slid: vec![0; lines.len()],
            };
            let (mut least, mut tied) = (vec![0; lines.len()], Vec::new());
            let (mut part, mut reached) = (Graph::default(), Vec::new());
            for class in run {
                slider.each_slide(self.layouts(class), |slid| {
                    orbits.least_image(slid, &mut least, &mut tied);
                    let is_it = |&other: &u32| self.layouts(other as usize) == least;
                    let other = index.find(FxBuildHasher.hash_one(&least[..]), is_it);
                    reached.push(*other.expect("a slide gives a pairing, and all are known"));
                });
                part.push_vertex(class as u32, &mut reached);
            }
            room.take(2 * part.bytes())?;
            Ok(part)
        })?;
        Ok(Graph::joined(parts))
    }
}
