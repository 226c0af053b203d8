//! The declared symmetries of the residual game.

use std::collections::HashMap;

use posgame_model::Vertex;

use super::residual::{MEMORY_PER_TABLE_ENTRY, Residual};
use crate::budget::Budget;
use crate::error::{CheckError, Result, require};
use crate::limits;

/// A verified symmetry: where it sends each vertex and each open set.
pub(crate) struct Symmetry {
    pub vertices: Vec<Vertex>,
    pub sets: Vec<u32>,
}

/// The symmetries declared so far.
pub(crate) struct Symmetries<'a> {
    game: &'a Residual,
    budget: &'a Budget<'a>,
    declared: Vec<Symmetry>,
    /// The open sets; filled when the first symmetry is declared.
    by_residue: HashMap<&'a [Vertex], u32>,
}

impl<'a> Symmetries<'a> {
    pub fn new(game: &'a Residual, budget: &'a Budget<'a>) -> Self {
        Self { game, budget, declared: Vec::new(), by_residue: HashMap::new() }
    }

    /// Accepts a permutation that fixes the owned vertices and maps residues to residues.
    /// As it is one-to-one on them, it maps the family of residues onto itself.
    pub fn declare(&mut self, images: &[Vertex]) -> Result<()> {
        if self.declared.len() == limits::SYMMETRIES {
            return Err(CheckError::too_large(limits::SYMMETRIES, "symmetries"));
        }
        self.check_permutation(images)?;
        if self.declared.is_empty() {
            self.index_residues()?;
        }
        self.budget.reserve(images.len() + self.game.set_count(), size_of::<u32>())?;
        self.budget.reserve(3, size_of::<Symmetry>())?;
        let mut sets = vec![0; self.game.set_count()];
        let mut image = Vec::new();
        for set in self.game.open_sets().iter() {
            image.clear();
            image.extend(self.game.residue(set).iter().map(|&vertex| images[vertex as usize]));
            image.sort_unstable();
            self.budget.spend(16 + image.len())?;
            sets[set as usize] = *self.by_residue.get(&image[..]).ok_or_else(|| {
                CheckError::rejected(format!("not a symmetry: it maps set {set} to no open set"))
            })?;
        }
        self.declared.push(Symmetry { vertices: images.to_vec(), sets });
        Ok(())
    }

    pub fn get(&self, index: u32) -> Result<&Symmetry> {
        require!((index as usize) < self.declared.len(), "there is no symmetry number {index}");
        Ok(&self.declared[index as usize])
    }

    fn check_permutation(&self, images: &[Vertex]) -> Result<()> {
        crate::permutation::check(images, self.game.vertex_count())?;
        for (vertex, &image) in (0..).zip(images) {
            require!(
                self.game.is_free(vertex) || image == vertex,
                "a symmetry must fix the owned vertex {vertex}"
            );
        }
        Ok(())
    }

    fn index_residues(&mut self) -> Result<()> {
        self.budget.reserve(self.game.set_count(), MEMORY_PER_TABLE_ENTRY)?;
        self.by_residue.reserve(self.game.set_count());
        for set in self.game.open_sets().iter() {
            self.budget.spend(16 + self.game.residue(set).len())?;
            self.by_residue.insert(self.game.residue(set), set);
        }
        Ok(())
    }
}
