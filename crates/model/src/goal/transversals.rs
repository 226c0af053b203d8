//! The minimal sets that meet each of some sets, by the method of Murakami and Uno.

use super::sink::{List, TooManySets};
use crate::Vertex;

/// The search recurses once for each vertex of a transversal.
const MOST_LEVELS: usize = 2_000;

pub(super) fn list(
    sets: &[Vec<Vertex>],
    vertices: usize,
    list: &mut List,
) -> Result<(), TooManySets> {
    let mut through = vec![Vec::new(); vertices];
    for (index, set) in sets.iter().enumerate() {
        set.iter().for_each(|&vertex| through[vertex as usize].push(index));
    }
    let (hits, alone) = (vec![(0, 0); sets.len()], vec![0; vertices]);
    Search { sets, through, hits, alone, is_allowed: vec![true; vertices], chosen: Vec::new() }
        .extend(list)
}

struct Search<'a> {
    sets: &'a [Vec<Vertex>],
    through: Vec<Vec<usize>>,
    /// For each set, how many chosen vertices it has, and their exclusive or.
    hits: Vec<(u32, Vertex)>,
    /// For each chosen vertex, how many sets no other meets.
    alone: Vec<u32>,
    is_allowed: Vec<bool>,
    chosen: Vec<Vertex>,
}

impl Search<'_> {
    fn extend(&mut self, list: &mut List) -> Result<(), TooManySets> {
        list.spend(self.sets.len())?;
        let Some(missed) = self.hits.iter().position(|&(count, _)| count == 0) else {
            return list.add(&self.chosen);
        };
        if self.chosen.len() == list.most_vertices {
            return Ok(());
        }
        (self.chosen.len() < MOST_LEVELS).then_some(()).ok_or(TooManySets)?;
        let choices = Vec::from_iter(
            self.sets[missed].iter().copied().filter(|&vertex| self.is_allowed[vertex as usize]),
        );
        choices.iter().for_each(|&vertex| self.is_allowed[vertex as usize] = false);
        for vertex in choices {
            list.spend(8 * self.through[vertex as usize].len() + self.chosen.len())?;
            self.toggle(vertex, 1);
            self.chosen.push(vertex);
            if self.chosen.iter().all(|&member| self.alone[member as usize] > 0) {
                self.extend(list)?;
            }
            self.chosen.pop();
            self.toggle(vertex, -1);
            self.is_allowed[vertex as usize] = true;
        }
        Ok(())
    }

    fn toggle(&mut self, vertex: Vertex, change: i32) {
        for &set in &self.through[vertex as usize] {
            let (count, sum) = &mut self.hits[set];
            if *count == 1 {
                self.alone[*sum as usize] -= 1;
            }
            (*count, *sum) = (count.wrapping_add_signed(change), *sum ^ vertex);
            if *count == 1 {
                self.alone[*sum as usize] += 1;
            }
        }
    }
}
