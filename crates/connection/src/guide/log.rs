//! A record of one thread's search, from which the net is fitted.

use posgame_model::{Player, Vertex};

use super::sketch::Sketch;
use crate::cards::Card;

/// A position that the search came to.
#[derive(Default)]
pub(crate) struct Entry<const W: usize> {
    /// With the player to move. `None` if the position was decided at once.
    pub sketch: Option<(Sketch<W>, Player)>,
    /// Each move that was tried, and the number of its entry.
    pub children: Vec<(Vertex, usize)>,
    /// The nodes that were searched from it, itself among them.
    pub work: u32,
    /// The winner, and the key of the win.
    pub result: Option<(Player, Option<Vertex>)>,
}

pub(crate) struct Log<const W: usize> {
    /// The root is the first.
    pub entries: Vec<Entry<W>>,
    /// The entries along the latest path.
    line: Vec<usize>,
}

impl<const W: usize> Log<W> {
    pub fn new() -> Self {
        Self { entries: vec![Entry::default()], line: vec![0] }
    }

    pub fn follow(&mut self, path: &[Vertex]) {
        self.line.truncate(1);
        for (depth, &cell) in path.iter().enumerate() {
            let fresh = self.entries.len();
            let children = &mut self.entries[self.line[depth]].children;
            let next = children.iter().find(|child| child.0 == cell).map_or(fresh, |child| child.1);
            if next == fresh {
                children.push((cell, fresh));
                self.entries.push(Entry::default());
            }
            self.line.push(next);
        }
    }

    /// Notes the analysis of the position at the end of the path.
    pub fn examined(&mut self, sketch: Option<(Sketch<W>, Player)>) {
        self.line.iter().for_each(|&entry| self.entries[entry].work += 1);
        self.entries[self.line[self.line.len() - 1]].sketch = sketch;
    }

    /// Notes the win in the position so many moves before the end of the path.
    pub fn decided(&mut self, moves: usize, card: &Card<W>) {
        self.entries[self.line[self.line.len() - 1 - moves]].result = Some((card.winner, card.key));
    }
}
