//! When a search is saved and taken up.

use crate::budget::{Budget, Limit};
use crate::checkpoint::CheckpointStore;
use crate::clock::Instant;
use crate::words::Reader;

/// A search that can be written out and read back.
pub trait Saved {
    /// Its findings, after one of the [`kinds`](crate::checkpoint::kinds). No thread is searching.
    fn save(&mut self) -> Vec<u32>;

    /// Takes up what [`save`](Self::save) wrote. `None` if it is anything else, or [`Budget::may_restore`] says no.
    fn restore(&mut self, words: &mut Reader) -> Option<()>;
}

/// The saves of one run. Without a checkpoint in the settings it does nothing.
pub struct Saves<'a> {
    budget: &'a Budget<'a>,
    due: Option<Instant>,
}

/// A checkpoint is a file, which WebAssembly lacks. Saying so leaves each engine's saving out of what a browser fetches.
fn store<'a>(budget: &Budget<'a>) -> Option<&'a dyn CheckpointStore> {
    budget.settings.checkpoint.as_deref().filter(|_| !cfg!(target_family = "wasm"))
}

impl<'a> Saves<'a> {
    /// Takes up the last save, if there is one. After an error the search must neither start nor be
    /// saved: it holds only part of the save, and would put that in its place.
    pub fn resume(
        budget: &'a Budget<'a>,
        search: &mut (impl Saved + ?Sized),
    ) -> Result<Self, Limit> {
        let Some(store) = store(budget) else {
            return Ok(Self { budget, due: None });
        };
        let mut limit = None;
        let is_read = store.restore(&mut |words| {
            let absorbed = search.restore(words);
            limit = budget.exhausted();
            // A save that a limit has cut short is not at fault.
            absorbed.or(limit.map(drop))
        });
        limit.or(is_read.is_none().then_some(Limit::Stopped)).map_or(Ok(()), Err)?;
        Ok(Self { budget, due: Some(Instant::now() + store.interval()) })
    }

    /// Runs a task that can be called again where it left off, and saves its search whenever that is due.
    pub fn during<S: Saved + ?Sized, T>(
        &mut self,
        search: &mut S,
        mut task: impl FnMut(&mut S) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let pause = &self.budget.settings.pause;
        while let Some(due) = self.due {
            pause.at(Some(due));
            let found = task(search);
            pause.at(None);
            if !matches!(found, Err(Limit::Stopped)) {
                return found;
            }
            self.budget.check()?;
            self.save(search);
        }
        task(search)
    }

    /// Saves now, as is due at the end of every run.
    pub fn save(&mut self, search: &mut (impl Saved + ?Sized)) {
        if let Some(store) = store(self.budget) {
            store.save(&mut || search.save());
            self.due = Some(Instant::now() + store.interval());
        }
    }
}

impl Budget<'_> {
    /// A whole run of one task: it goes on from the checkpoint, and is saved now and then and at its end.
    pub fn with_saves<S: Saved + ?Sized, T>(
        &self,
        search: &mut S,
        task: impl FnMut(&mut S) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let mut saves = Saves::resume(self, search)?;
        let found = saves.during(search, task);
        saves.save(search);
        found
    }

    /// `None` if a save may not be taken up any further: a limit is reached, or `fits` is false.
    pub fn may_restore(&self, fits: bool) -> Option<()> {
        if !fits {
            self.run_out_of_memory();
        }
        self.check().ok()
    }
}
