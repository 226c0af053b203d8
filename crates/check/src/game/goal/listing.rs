//! Gathers the sets of a goal, to compare them with a certificate's.

use crate::limits::{GOAL_SETS, GOAL_STEPS, within};
use crate::{Budget, Lists, Player, Result, Table, Vertex, sorted};

/// Gathers the free vertices of the sets that one player can still complete.
pub struct Listing<'a> {
    pub owner: Player,
    pub owners: &'a [Option<Player>],
    /// Larger sets are left out.
    pub most: usize,
    pub sets: Table,
    /// The search ends once it has so many.
    pub enough: usize,
    steps: usize,
    pub budget: &'a Budget<'a>,
}

impl<'a> Listing<'a> {
    pub fn new(
        owner: Player,
        owners: &'a [Option<Player>],
        most: usize,
        budget: &'a Budget<'a>,
    ) -> Self {
        Self { owner, owners, most, sets: Table::default(), enough: usize::MAX, steps: 0, budget }
    }

    pub fn is_allowed(&self, vertex: Vertex) -> bool {
        self.owners[vertex] != Some(!self.owner)
    }

    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps =
            within(self.steps.saturating_add(steps), GOAL_STEPS, "steps to list the winning sets")?;
        self.budget.spend(16 * steps)
    }

    pub fn add(&mut self, set: impl IntoIterator<Item = Vertex>) -> Result<()> {
        let set = sorted(set.into_iter().filter(|&vertex| self.owners[vertex] != Some(self.owner)));
        if set.len() <= self.most && set.iter().all(|&vertex| self.is_allowed(vertex)) {
            within(self.sets.add(&set, self.budget)?, GOAL_SETS, "winning sets to be listed")?;
        }
        self.spend(1 + set.len())
    }

    /// Goes depth first through sequences. `next` gives the items that may follow one.
    pub fn explore<T>(
        &mut self,
        mut next: impl FnMut(&mut Self, &[T]) -> Result<Vec<T>>,
    ) -> Result<()> {
        let (mut path, mut choices) = (Vec::new(), vec![next(self, &[])?]);
        while let Some(rest) = choices.last_mut().filter(|_| self.sets.lists.count() < self.enough)
        {
            if let Some(item) = rest.pop() {
                path.push(item);
                choices.push(next(self, &path)?);
                self.spend(4 + path.len() / 64)?;
            } else {
                choices.pop();
                path.pop();
            }
        }
        Ok(())
    }

    /// Whether a set of free vertices holds one of these exactly if it holds one of those.
    pub fn agrees_with(&self, others: &Lists) -> Result<bool> {
        let mut table = Table::default();
        for set in others.iter() {
            table.add(set, self.budget)?;
            if !set.iter().all(|&v| self.owners[v].is_none())
                || !self.sets.has_subset_of(set, self.budget)?
            {
                return Ok(false);
            }
        }
        self.sets
            .lists
            .iter()
            .try_fold(true, |all, set| Ok(all && table.has_subset_of(set, self.budget)?))
    }
}
