//! A file from which a search can go on.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use posgame_conventions::Report;
use posgame_kernel::checkpoint::CheckpointStore;
use posgame_kernel::words::Reader;
use posgame_kernel::{Budget, Instant, Limit};

use crate::loader::open;
use crate::lock::Lock;
use crate::{Control, Destination, Error, ErrorKind, Game, Result, Solution, Solver, envelope};

pub(crate) const KIND: &str = "checkpoint";
/// The search gets at least this many times as long as a save takes.
const SEARCH_PER_SAVE: u32 = 25;

/// Where and how often [`Solver::solve_with`] saves its search.
///
/// ```
/// use posgame::{Checkpoint, Game, Solver};
///
/// let folder = tempfile::tempdir()?;
/// let (game, checkpoint) = (Game::from_spec("mnk:7,4,4")?, Checkpoint::new(folder.path().join("saved")));
/// assert!(Solver::new().node_limit(200).solve_with(&game, &checkpoint)?.winner().is_none());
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

    /// The time between saves. It is stretched if saving would take over 4% of it.
    pub fn every(self, interval: Duration) -> Self {
        Self { interval, ..self }
    }

    /// Hears of each save that fails, as on a full disk, after which the search goes on; and of a
    /// checkpoint that is too large for the memory.
    pub fn on_failure(self, listener: impl Fn(Error) + Send + Sync + 'static) -> Self {
        Self { on_failure: Arc::new(listener), ..self }
    }
}

#[derive(Debug)]
struct Keeper {
    checkpoint: Checkpoint,
    statement: Vec<u8>,
    saved: Mutex<Option<Vec<u32>>>,
    is_refused: AtomicBool,
    /// Whether this run has come as far as a save.
    has_searched: AtomicBool,
    save_time: Mutex<Duration>,
}

impl Keeper {
    fn new(checkpoint: &Checkpoint, game: &Game, saved: Option<Vec<u32>>) -> Self {
        let (is_refused, has_searched, save_time) = Default::default();
        let (checkpoint, statement) = (checkpoint.clone(), game.statement());
        Self { checkpoint, statement, saved: saved.into(), is_refused, has_searched, save_time }
    }
}

impl CheckpointStore for Keeper {
    fn interval(&self) -> Duration {
        self.checkpoint.interval.max(*self.save_time.lock().unwrap() * SEARCH_PER_SAVE)
    }

    fn kind(&self) -> Option<u32> {
        self.saved.lock().unwrap().as_ref()?.first().copied()
    }

    fn restore(&self, absorb: &mut dyn FnMut(&mut Reader) -> Option<()>) -> Option<()> {
        let absorbed =
            self.saved.lock().unwrap().take().map_or(Some(()), |words| absorb(&mut Reader(&words)));
        self.is_refused.fetch_or(absorbed.is_none(), Relaxed);
        absorbed
    }

    fn save(&self, write: &mut dyn FnMut() -> Vec<u32>) {
        let (start, words) = (Instant::now(), write());
        self.has_searched.store(true, Relaxed);
        let path = &self.checkpoint.path;
        let written = Destination::forced(path).and_then(|file| {
            file.write(Control::of_saves(), |out| {
                envelope::write(out, KIND, &self.statement, &words)
            })
        });
        if let Err(cause) = written {
            let left = if has_save(path) {
                "the last good checkpoint stays"
            } else {
                "nothing is saved yet"
            };
            (self.checkpoint.on_failure)(Error::new(cause.kind(), format!("{cause}; {left}")));
        }
        *self.save_time.lock().unwrap() = start.elapsed();
    }
}

/// An empty file is a name that was reserved, as by `mktemp`.
fn has_save(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}

fn refusal(path: &Path, cause: Error) -> Error {
    cause.within(format_args!("cannot go on from {}", path.display()))
}

fn require_ordinary(path: &Path) -> Result<()> {
    if path.exists() && !path.is_file() {
        return Err(refusal(path, Error::input("it is not an ordinary file")));
    }
    Ok(())
}

impl Solver {
    /// As [`solve`](Self::solve), but goes on from a checkpoint if that exists. It is saved now and
    /// then, and when the search ends or is stopped.
    ///
    /// One that is damaged, belongs to another game or is in use by another run is an error. If a limit
    /// comes before all of it is taken up, the outcome is unknown. In each case it is left as it is.
    pub fn solve_with(&self, game: &Game, checkpoint: &Checkpoint) -> Result<Solution> {
        let (start, path) = (Instant::now(), &checkpoint.path);
        let refusal = |cause| refusal(path, cause);
        require_ordinary(path)?;
        let _lock = Lock::take(path)?;
        let is_resumed = has_save(path);
        let saved = match is_resumed {
            true => self.read_checkpoint(game, path, start).map_err(refusal)?.map(Some),
            false => Destination::forced(path).map(|_| Ok(None))?,
        };
        let mut keeper = None;
        let report = match saved {
            Ok(saved) => {
                let store = keeper.insert(Arc::new(Keeper::new(checkpoint, game, saved)));
                self.search(game, Some(store.clone()), start)?
            }
            Err(limit) => Report::new(Err(limit), 0),
        };
        if keeper.as_ref().is_some_and(|keeper| keeper.is_refused.load(Relaxed)) {
            let cause =
                "another kind of search has made it; switch off the same techniques as then";
            return Err(refusal(Error::input(cause)));
        }
        let has_searched = keeper.is_some_and(|keeper| keeper.has_searched.load(Relaxed));
        if is_resumed && !has_searched && matches!(report.outcome, Err(Limit::Memory)) {
            let cause = "it holds more than fits into the memory allowed, and is left as it is; \
                allow as much as the run that saved it had, or more";
            (checkpoint.on_failure)(refusal(Error::new(ErrorKind::OutOfMemory, cause)));
        }
        Ok(Solution::new(game, report, start.elapsed(), &self.control))
    }

    /// Lends a checkpoint to work that never saves it.
    pub(crate) fn after_checkpoint<T>(
        &self,
        game: &Game,
        path: &Path,
        start: Instant,
        work: impl FnOnce(Arc<dyn CheckpointStore>) -> Result<T>,
    ) -> Result<std::result::Result<T, Limit>> {
        require_ordinary(path)?;
        let keeper =
            match self.read_checkpoint(game, path, start).map_err(|cause| refusal(path, cause))? {
                Ok(saved) => Arc::new(Keeper::new(&Checkpoint::new(path), game, Some(saved))),
                Err(limit) => return Ok(Err(limit)),
            };
        let found = work(keeper.clone())?;
        if keeper.is_refused.load(Relaxed) {
            return Err(refusal(
                path,
                Error::input(
                    "an attack, or the search of a part, has made it, and a cost is found for the full search",
                ),
            ));
        }
        Ok(Ok(found))
    }

    /// The findings in a checkpoint, or the limit that came first.
    fn read_checkpoint(
        &self,
        game: &Game,
        path: &Path,
        start: Instant,
    ) -> Result<std::result::Result<Vec<u32>, Limit>> {
        let settings = self.settings(start)?;
        let (budget, mut limit) = (Budget::unspent(&settings, self.control.monitor()), None);
        // They are held beside the proofs and the table, which are made from them.
        let mut go_on = |bytes| {
            limit = budget.exhausted().or((bytes > settings.memory / 2).then_some(Limit::Memory));
            limit.is_none()
        };
        match envelope::read_while(open(path)?, KIND, &mut go_on)? {
            Some((statement, words)) => game.require_statement(&statement).map(|()| Ok(words)),
            None => Ok(Err(limit.expect("it has ended the reading"))),
        }
    }
}
