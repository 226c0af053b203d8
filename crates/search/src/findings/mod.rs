//! What a search has found, in a form that outlives it: for checkpoints, and for pieces of a search
//! that are done elsewhere. `docs/long-runs.md` gives the format, which must stay readable.

mod notes;
mod steps;
mod words;

use std::fmt::Debug;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

pub(crate) use self::notes::{Finding, Ledger, Note, put_key, read_key};
pub(crate) use self::steps::{Receiver, Sender};
pub(crate) use self::words::put_branches;
pub use self::words::{Reader, put_bits, put_list};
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
    /// Hex, Y and other connection games.
    pub const CONNECTION: u32 = 6;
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
    /// Takes up the last save, if there is one. After an error the search must neither start nor be
    /// saved: it holds only part of the save, and would put that in its place.
    pub fn restore(&self, mut absorb: impl FnMut(&mut Reader) -> Option<()>) -> Result<(), Limit> {
        let Some(vault) = &self.settings.vault else { return Ok(()) };
        let mut limit = None;
        let is_read = vault.restore(&mut |words| {
            let absorbed = absorb(words);
            limit = self.exhausted();
            // A save that a limit has cut short is not at fault.
            absorbed.or(limit.map(drop))
        });
        limit.or(is_read.is_none().then_some(Limit::Stopped)).map_or(Ok(()), Err)
    }

    /// `None` if a save may not be taken up any further: a limit is reached, or `fits` is false.
    pub fn may_restore(&self, fits: bool) -> Option<()> {
        if !fits {
            self.run_out_of_memory();
        }
        self.exhausted().is_none().then_some(())
    }

    /// Runs a search that can be called again where it left off, and saves it now and then, and at its end.
    pub fn with_saves<S, T>(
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

/// The bytes of a table that saved entries may take. A full table forgets its cheaper half, so a save
/// of at most half of it loses nothing to that once it is taken up again.
pub(crate) struct Room {
    table: usize,
    taken: usize,
}

impl Room {
    pub fn of_table(bytes: usize) -> Self {
        Self { table: bytes, taken: 0 }
    }

    /// The least work for which an entry is saved, given the work and the bytes of each.
    pub fn least_work(
        &self,
        most_entries: usize,
        each: impl FnOnce(&mut dyn FnMut(u32, usize)),
    ) -> u32 {
        let mut by_work = FxHashMap::<u32, [usize; 2]>::default();
        each(&mut |work, bytes| {
            let sums = by_work.entry(work).or_default();
            *sums = [sums[0] + 1, sums[1] + bytes];
        });
        let mut by_work = Vec::from_iter(by_work);
        by_work.sort_unstable();
        let (mut entries, mut bytes) = (0, 0);
        let too_many = by_work.into_iter().rev().find(|(_, sums)| {
            (entries, bytes) = (entries + sums[0], bytes + sums[1]);
            entries > most_entries || bytes > self.table / 2
        });
        // One node finds again what one node has found.
        too_many.map_or(0, |(work, _)| work.saturating_add(1)).max(2)
    }

    /// Counts an entry that is taken up, and says whether all so far fit. They may weigh a little
    /// more than when they were saved.
    pub fn admit(&mut self, bytes: usize) -> bool {
        self.taken += bytes;
        self.taken <= self.table / 16 * 9
    }
}
