//! A file from which a search can go on.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use posgame_search::findings::{Reader, Vault};

use crate::loader::open;
use crate::{Control, Destination, Error, Game, Result, Solution, Solver, envelope};

const KIND: &str = "checkpoint";
/// The search gets at least this many times as long as a save takes.
const SEARCH_PER_SAVE: u32 = 10;

/// Where and how often [`Solver::solve_with`] saves its search.
///
/// ```
/// use posgame::{Checkpoint, Game, Solver};
///
/// let folder = tempfile::tempdir()?;
/// let (game, checkpoint) = (Game::from_spec("mnk:7,4,4")?, Checkpoint::new(folder.path().join("saved")));
/// assert!(Solver::new().node_limit(1_000).solve_with(&game, &checkpoint)?.winner().is_none());
/// assert_eq!(Solver::new().solve_with(&game, &checkpoint)?.winner().unwrap().name(), "breaker");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Checkpoint {
    path: PathBuf,
    interval: Duration,
    on_failure: Arc<dyn Fn(Error) + Send + Sync>,
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint").field("path", &self.path).finish_non_exhaustive()
    }
}

impl Checkpoint {
    /// This file, saved every minute.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), interval: Duration::from_secs(60), on_failure: Arc::new(drop) }
    }

    /// The time between saves. It is stretched if saving would take over a tenth of it.
    pub fn every(self, interval: Duration) -> Self {
        Self { interval, ..self }
    }

    /// Hears of each save that fails, as on a full disk. The search goes on, and the last good save stays.
    pub fn on_failure(self, listener: impl Fn(Error) + Send + Sync + 'static) -> Self {
        Self { on_failure: Arc::new(listener), ..self }
    }
}

#[derive(Debug)]
struct Keeper {
    checkpoint: Checkpoint,
    statement: Vec<u8>,
    saved: Mutex<Option<Vec<u32>>>,
    is_refused: Mutex<bool>,
    save_time: Mutex<Duration>,
}

impl Vault for Keeper {
    fn interval(&self) -> Duration {
        self.checkpoint.interval.max(*self.save_time.lock().unwrap() * SEARCH_PER_SAVE)
    }

    fn kind(&self) -> Option<u32> {
        self.saved.lock().unwrap().as_ref()?.first().copied()
    }

    fn restore(&self, absorb: &mut dyn FnMut(&mut Reader) -> Option<()>) -> Option<()> {
        let absorbed =
            self.saved.lock().unwrap().take().map_or(Some(()), |words| absorb(&mut Reader(&words)));
        *self.is_refused.lock().unwrap() |= absorbed.is_none();
        absorbed
    }

    fn save(&self, write: &mut dyn FnMut() -> Vec<u32>) {
        let (start, words) = (Instant::now(), write());
        // Not the search's control, since the save that follows a stop matters most.
        let written = Destination::prepare(&self.checkpoint.path).and_then(|file| {
            file.write(&Control::new(), |out| envelope::write(out, KIND, &self.statement, &words))
        });
        written.unwrap_or_else(&*self.checkpoint.on_failure);
        *self.save_time.lock().unwrap() = start.elapsed();
    }
}

impl Solver {
    /// As [`solve`](Self::solve), but goes on from a checkpoint if that exists. It is saved now and
    /// then, and when the search ends or is stopped. One that is damaged, or belongs to another game,
    /// is an error and is left as it is.
    pub fn solve_with(&self, game: &Game, checkpoint: &Checkpoint) -> Result<Solution> {
        let path = &checkpoint.path;
        let refusal =
            |cause: Error| cause.within(format_args!("cannot go on from {}", path.display()));
        if path.exists() && !path.is_file() {
            return Err(refusal(Error::input("it is not an ordinary file")));
        }
        let read = |file| {
            let (statement, words) = envelope::read(file, KIND)?;
            game.require_statement(&statement).map(|()| words)
        };
        // An empty file is a name that was reserved, as by `mktemp`.
        let has_save = path.metadata().is_ok_and(|file| file.len() > 0);
        let saved = has_save.then(|| read(open(path)?).map_err(refusal)).transpose()?;
        if saved.is_none() {
            Destination::prepare(path)?;
        }
        let (is_refused, save_time) = Default::default();
        let keeper = Arc::new(Keeper {
            checkpoint: checkpoint.clone(),
            statement: game.statement(),
            saved: saved.into(),
            is_refused,
            save_time,
        });
        let solution = self.solve_in(game, Some(keeper.clone()))?;
        if *keeper.is_refused.lock().unwrap() {
            return Err(refusal(Error::input(
                "another kind of search has made it; switch off the same techniques as then",
            )));
        }
        Ok(solution)
    }
}
