//! What a search has found, in a form that outlives it: for checkpoints, and for pieces of a search
//! that are done elsewhere. `docs/long-runs.md` gives the format, which must stay readable.

mod notes;
mod steps;
mod words;

use std::fmt::Debug;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub(crate) use self::notes::{Finding, Ledger, Note, put_key, read_key};
pub(crate) use self::steps::{Receiver, Sender};
pub use self::words::{Reader, put_list};
pub(crate) use self::words::{put_bits, put_branches};
use crate::{Budget, Limit};

/// The first word of a checkpoint: which kind of search has made it.
pub mod kinds {
    /// Maker-Breaker.
    pub const LEMMAS: u32 = 1;
    /// A race.
    pub const RACE: u32 = 2;
    /// Any game, split move by move.
    pub const MOVES: u32 = 3;
    /// An attack, by the lead or by the other player.
    pub const ATTACKS: [u32; 2] = [4, 5];
}

/// A place for one search's findings.
pub trait Vault: Debug + Send + Sync {
    /// How long to search before the next save.
    fn interval(&self) -> Duration;

    /// The first word of the save that [`restore`](Self::restore) would hand over.
    fn kind(&self) -> Option<u32>;

    /// Hands over the last save, once, if there is one. `None` if `absorb` could not read it, and the search must not start.
    fn restore(&self, absorb: &mut dyn FnMut(&mut Reader) -> Option<()>) -> Option<()>;

    /// Keeps what `write` gives in place of the last save.
    fn save(&self, write: &mut dyn FnMut() -> Vec<u32>);
}

/// A time at which searches return [`Limit::Stopped`], with their tables intact.
#[derive(Debug, Default)]
pub struct Pause {
    /// In microseconds from `EPOCH`, or 0 for never.
    at: AtomicU64,
}

static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

impl Pause {
    /// Sets it, or with `None` lifts it.
    pub fn after(&self, time: Option<Duration>) {
        let at = |time| {
            u64::try_from(EPOCH.elapsed().saturating_add(time).as_micros())
                .unwrap_or(u64::MAX)
                .max(1)
        };
        self.at.store(time.map_or(0, at), Relaxed);
    }

    pub(crate) fn has_come(&self) -> bool {
        let at = self.at.load(Relaxed);
        at != 0 && EPOCH.elapsed().as_micros() >= at.into()
    }
}

impl Budget<'_> {
    /// Runs a search that can be called again where it left off, and saves it now and then, and at its end.
    pub(crate) fn with_saves<S, T>(
        &self,
        state: &mut S,
        search: impl Fn(&mut S) -> Result<T, Limit>,
        write: impl Fn(&mut S) -> Vec<u32>,
    ) -> Result<T, Limit> {
        let Some(vault) = &self.settings.vault else { return search(state) };
        loop {
            self.settings.pause.after(Some(vault.interval()));
            let found = search(state);
            self.settings.pause.after(None);
            vault.save(&mut || write(state));
            match (found, self.exhausted()) {
                (Ok(found), _) => return Ok(found),
                (_, Some(limit)) => return Err(limit),
                _ => {}
            }
        }
    }
}

/// Finds the least work for which an entry is saved, so that about `most` entries are at most.
#[derive(Default)]
pub(crate) struct Histogram([usize; 32]);

impl Histogram {
    pub fn count(&mut self, work: u32) {
        self.0[work.max(1).ilog2() as usize] += 1;
    }

    pub fn least_work(&self, most: usize) -> u32 {
        1 << (1..31).find(|&power| self.0[power..].iter().sum::<usize>() <= most).unwrap_or(31)
    }
}
