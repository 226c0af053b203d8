//! Asking who wins.

use std::num::NonZeroUsize;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, thread};

use posgame_conventions::{Ask, Refusal, Report};
use posgame_kernel::checkpoint::CheckpointStore;
use posgame_kernel::{Guide, Instant, Monitor, Settings, Techniques};
use posgame_proof::CheckLimits;

use crate::text::choose;
use crate::{Checker, Control, Error, Game, Hints, Moves, Result, Solution, Suggestion, memory};

/// More than any machine has cores; each thread costs a stack and its own buffers.
const MOST_THREADS: usize = 1024;

/// The limits and options of a search. One solver serves any number of games.
///
/// ```
/// use std::time::Duration;
/// use posgame::{Game, Solver};
///
/// let solver = Solver::new().threads(1).time_limit(Duration::from_secs(600));
/// let solution = solver.solve(&Game::from_spec("mnk:4,4,4")?)?;
/// assert_eq!(solution.winner().unwrap().name(), "breaker");
/// # Ok::<(), posgame::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    threads: usize,
    memory: Option<u64>,
    pub(crate) time_limit: Option<Duration>,
    node_limit: Option<u64>,
    pub(crate) techniques: Techniques,
    pub(crate) certify: bool,
    pub(crate) control: Control,
    guide: Option<Arc<dyn Guide>>,
    hints: Option<Hints>,
}

impl Solver {
    /// Every core and technique, [`default_memory`](Self::default_memory), no
    /// time limit and no certificate.
    pub fn new() -> Self {
        Self::default()
    }

    /// Half of the bytes that the machine, and this process's control group, have left.
    pub fn default_memory() -> u64 {
        memory::default_limit()
    }

    /// How many threads search; 0 is one for each core. With 1, every run is the same.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The most bytes that a search and its certificate may take.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// How long each search may take.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// After about how many positions each search gives up.
    pub fn node_limit(self, nodes: u64) -> Self {
        Self { node_limit: Some(nodes), ..self }
    }

    /// Switches a technique off, which changes the cost of an answer but never the answer.
    pub fn without(self, technique: Technique) -> Self {
        Self { techniques: self.techniques.without(technique.inner), ..self }
    }

    /// Orders the moves of every search by a guide of the caller's own.
    ///
    /// ```
    /// use posgame::{Game, Guide, OpenSets, Solver};
    ///
    /// /// Likes the vertices that lie in many sets.
    /// struct Degree;
    ///
    /// impl Guide for Degree {
    ///     fn weigh(&self, position: &OpenSets, weights: &mut [f32]) {
    ///         position.own.iter().chain(&position.opponents).flatten().for_each(|&vertex| weights[vertex] *= 2.0);
    ///     }
    /// }
    ///
    /// let solution = Solver::new().guide(Degree).solve(&Game::from_spec("mnk:6,4,4")?)?;
    /// assert_eq!(solution.winner().unwrap().name(), "breaker");
    /// # Ok::<(), posgame::Error>(())
    /// ```
    pub fn guide(self, guide: impl Guide + 'static) -> Self {
        Self { guide: Some(Arc::new(guide)), ..self }
    }

    /// Makes every search try these moves first.
    pub fn hints(self, hints: &Hints) -> Self {
        Self { hints: Some(hints.clone()), ..self }
    }

    /// Whether solutions come with a [`Certificate`](crate::Certificate).
    pub fn certify(self, certify: bool) -> Self {
        Self { certify, ..self }
    }

    /// Lets `control` follow and stop searches, and the writing of their certificates.
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// Answers the game's [`question`](Game::question).
    ///
    /// Reaching a limit is no error: the solution's outcome is then unknown.
    /// A game that is too large to search is an error.
    pub fn solve(&self, game: &Game) -> Result<Solution> {
        let start = Instant::now();
        Ok(Solution::new(game, self.search(game, None, start)?, start.elapsed(), &self.control))
    }

    pub(crate) fn search(
        &self,
        game: &Game,
        checkpoint: Option<Arc<dyn CheckpointStore>>,
        start: Instant,
    ) -> Result<Report> {
        let settings = self.settings(start)?;
        // A save is put together in memory.
        let memory = if checkpoint.is_some() { settings.memory / 3 * 2 } else { settings.memory };
        let settings = Settings { prove: self.certify, checkpoint, memory, ..settings };
        let (report, uncertified) = self.noting_appeals(|monitor| {
            posgame_plan::solve_or_bound(&game.position, game.ask, &settings, monitor)
        });
        report.map(|report| Report { uncertified, ..report }).map_err(|cause| refused(game, &cause))
    }

    /// Names the uncertified method that some work has appealed to. Another search under the same control can only add to that.
    fn noting_appeals<T>(&self, work: impl FnOnce(&Monitor) -> T) -> (T, Option<&'static str>) {
        let monitor = self.control.monitor();
        let (before, found) = (monitor.appeals(), work(monitor));
        (found, (monitor.appeals() > before).then_some(posgame_theory::RANK3_BASIS))
    }

    /// The methods that [`solve`](Self::solve) tries on a game, in order: the name of each, and in words
    /// its share of the work. They follow the engine, so they may change between versions.
    pub fn plan(&self, game: &Game) -> Vec<(&'static str, &'static str)> {
        let settings =
            Settings { prove: self.certify, techniques: self.techniques, ..Settings::default() };
        let methods = posgame_plan::methods(&game.position, game.ask, &settings);
        methods.into_iter().map(|method| (method.name, method.share)).collect()
    }

    /// Answers it after each legal move. The limits are for all moves together.
    pub fn moves(&self, game: &Game) -> Result<Moves> {
        if matches!(game.ask, Ask::Shortest | Ask::LeastHeadStart) {
            let question = game.question();
            return Err(Error::input(format!(
                "{question} is found for a position, not for each move"
            )));
        }
        let start = Instant::now();
        let settings = self.settings(start)?;
        let (report, uncertified) = self.noting_appeals(|monitor| {
            posgame_plan::solve_moves(&game.position, game.ask, &settings, monitor)
        });
        let report = report.map_err(|cause| refused(game, &cause))?;
        Ok(Moves { uncertified, ..Moves::new(game, report, start.elapsed()) })
    }

    /// A move to play, whatever the game's question: a best one if the limits
    /// allow, and otherwise a guess. `None` only if play has ended.
    pub fn suggest(&self, game: &Game) -> Result<Option<Suggestion>> {
        let settings = self.settings(Instant::now())?;
        let found = posgame_plan::suggest(&game.position, &settings, self.control.monitor());
        Ok(found.map(|found| Suggestion::new(game, found)))
    }

    pub(crate) fn memory_limit(&self) -> u64 {
        self.memory.unwrap_or_else(Self::default_memory)
    }

    /// The same solver, with what is left of a time limit that began at `start`.
    pub(crate) fn remaining(&self, start: Instant) -> Self {
        let time_limit = self.time_limit.map(|limit| limit.saturating_sub(start.elapsed()));
        Self { time_limit, ..self.clone() }
    }

    /// The limits for reading a certificate that has been verified.
    pub(crate) fn reading_limits(&self) -> CheckLimits<'static> {
        CheckLimits { memory_bytes: self.memory_limit(), stop: None }
    }

    /// A checker with this solver's memory and control.
    pub(crate) fn checker(&self) -> Checker {
        self.memory.into_iter().fold(Checker::new().control(&self.control), Checker::memory)
    }

    pub(crate) fn settings(&self, start: Instant) -> Result<Settings> {
        let threads = match self.threads {
            0 => thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MOST_THREADS),
            threads if threads <= MOST_THREADS => threads,
            _ => return Err(Error::input(format!("at most {MOST_THREADS} threads can search"))),
        };
        Ok(Settings {
            threads,
            memory: usize::try_from(self.memory_limit()).unwrap_or(usize::MAX),
            deadline: self.time_limit.map(|limit| start + limit),
            node_limit: self.node_limit,
            techniques: self.techniques,
            guide: self.guide.clone(),
            hints: self.hints.clone().map(|hints| hints.0),
            ..Settings::default()
        })
    }
}

pub(crate) fn refused(game: &Game, cause: &Refusal) -> Error {
    Error::input(format!("cannot solve {}: {cause}", game.name().unwrap_or("this")))
}

/// A part of the engine that [`Solver::without`] can switch off, parsed from its name.
///
/// The list follows the engine, so it may change between versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Technique {
    inner: posgame_kernel::Technique,
    name: &'static str,
}

impl Technique {
    /// Every technique.
    pub fn all() -> impl Iterator<Item = Self> {
        posgame_kernel::Technique::ALL.iter().map(|&(inner, name)| Self { inner, name })
    }

    /// The spelling that is parsed, such as `pairing`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl FromStr for Technique {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("technique", name, Self::all().map(|technique| (technique.name, technique)))
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
