//! Hands out pieces, takes in their results, and merges them into one verified solution.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::{io, thread};

use posgame_conventions::{self as conventions, Report};
use posgame_kernel::Instant;
use posgame_kernel::pieces::Source;
use posgame_kernel::words::{Reader, put_list};

use super::resident::Resident;
use super::{Folder, folder, mark, unsealed};
use crate::{Error, ErrorKind, Game, Limit, Result, Solution, Solver, envelope};

/// A position to search.
#[derive(Clone, Debug)]
pub struct Piece {
    /// What a [`Worker`](super::Worker) takes.
    pub bytes: Vec<u8>,
    /// The number of the result that called for it, or 0.
    pub after: u32,
    subject: Vec<u32>,
}

/// The one process that knows the top of the tree.
pub struct Scheduler {
    game: Game,
    solver: Solver,
    folder: Folder,
    resident: Resident,
    /// The solution of a game that needs no pieces.
    easy: Option<conventions::Solution>,
    start: Instant,
    round: u64,
    results: u32,
    /// No worker has a higher number.
    numbers: u32,
    taken: Arc<HashSet<Vec<u32>>>,
    /// By name, each worker's number and how far its steps have been received.
    workers: HashMap<String, (u32, Vec<u32>)>,
    /// The results that were in the folder, each after those that it builds on.
    stored: Vec<PathBuf>,
    /// Why results in the folder were passed over. Their pieces are done again.
    pub warnings: Vec<String>,
}

impl Scheduler {
    /// Goes on from the results in the folder.
    pub fn new(folder: Folder, solver: &Solver) -> Result<Self> {
        let (game, solver) = (folder.game()?, solver.clone().threads(1));
        let (resident, round) =
            (Resident::new(&game, &solver, Arc::default())?, folder.next_round()?);
        let (settings, monitor) = (solver.settings(Instant::now())?, solver.control.monitor());
        let easy =
            posgame_plan::split::without_pieces(&game.position, game.ask, &settings, monitor);
        let (taken, workers, stored, warnings) = Default::default();
        let mut scheduler = Self {
            game,
            solver,
            folder,
            resident,
            easy,
            start: Instant::now(),
            round,
            results: 0,
            numbers: 0,
            taken,
            workers,
            stored,
            warnings,
        };
        let mut waiting = scheduler.folder.results()?;
        waiting.retain(|path| !scheduler.folder.is_false(path));
        // A piece that was done again comes after the results that build on it.
        loop {
            let (count, mut causes) = (waiting.len(), Vec::new());
            for path in std::mem::take(&mut waiting) {
                if scheduler.solver.control.is_stopped() {
                    return Err(Error::stopped());
                } else if let Err(cause) = scheduler.absorb(&folder::read(&path)?, "") {
                    causes.push(format!("{} is passed over: {cause}", path.display()));
                    waiting.push(path);
                } else {
                    scheduler.stored.push(path);
                }
            }
            if waiting.len() == count {
                scheduler.warnings = causes;
                break;
            }
        }
        // Whoever made those results has gone.
        scheduler.workers.clear();
        Ok(scheduler)
    }

    /// Fails if the game cannot be split, and touches no file.
    pub fn require_split(game: &Game) -> Result<()> {
        posgame_plan::split::require_split(&game.position, game.ask)
            .map_err(|cause| crate::solver::refused(game, &cause))
    }

    /// Its folder.
    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// What a [`Worker`](super::Worker) needs.
    pub fn statement(&self) -> &[u8] {
        self.folder.statement()
    }

    /// How many results it has.
    pub fn results(&self) -> u32 {
        self.results
    }

    fn worker(&mut self, name: &str) -> &mut (u32, Vec<u32>) {
        self.numbers += 1;
        self.workers.entry(name.into()).or_insert((self.numbers, Vec::new()))
    }

    /// The best piece for a worker, which is then taken. `None` if all that matter are.
    pub fn next(&mut self, worker: &str) -> Result<Option<Piece>> {
        if self.easy.is_some() {
            return Ok(None);
        }
        let ((number, received), taken) = (self.worker(worker).clone(), self.taken.clone());
        let found = self
            .resident
            .ask(move |session| session.next(number, &|subject| taken.contains(subject)))?;
        Ok(found.map(|(subject, after)| {
            let mut words = Vec::new();
            [&subject, &received].into_iter().for_each(|list| put_list(&mut words, list));
            Arc::make_mut(&mut self.taken).insert(subject.clone());
            Piece {
                bytes: envelope::sealed("piece", &mark(self.statement()), &words),
                after,
                subject,
            }
        }))
    }

    /// Lets a piece be handed out again, if it still matters.
    pub fn release(&mut self, piece: &Piece) {
        Arc::make_mut(&mut self.taken).remove(&piece.subject);
    }

    /// Whether a piece can still matter.
    pub fn is_wanted(&self, piece: &Piece) -> Result<bool> {
        let subject = piece.subject.clone();
        self.resident.ask(move |session| session.is_wanted(&subject))
    }

    /// Takes in a result, and keeps it on disk.
    pub fn accept(&mut self, result: &[u8], worker: &str) -> Result<()> {
        self.absorb(result, worker).map_err(|cause| {
            Error::rejected(cause).within(format_args!("the result from {worker}"))
        })?;
        self.round += 1;
        self.folder.keep(self.round - 1, 0, result)
    }

    fn absorb(&mut self, result: &[u8], worker: &str) -> Result<()> {
        let words = unsealed(result, "result", self.statement())?;
        let source = Source { worker: self.worker(worker).0, result: self.results + 1 };
        let received = self.resident.ask(move |session| {
            let mut words = Reader(&words);
            session.absorb(words.list()?, words.0, source)
        })?;
        let received =
            received.ok_or_else(|| Error::input("it does not fit the results before it"))?;
        let (unused, (number, before)) = (self.numbers + 1, self.worker(worker));
        // A new chain of steps means that its table is gone.
        if !before.is_empty() && before.get(..2) != received.get(..2) {
            *number = unused;
        }
        *before = received;
        self.results += 1;
        Ok(())
    }

    /// Whether the results decide the game, if they are true.
    pub fn is_solved(&self) -> Result<bool> {
        Ok(self.easy.is_some() || self.resident.ask(|session| session.is_solved())?)
    }

    /// The solution, if there is one, once the checker has verified its certificate. If that is rejected, the
    /// false results are found and marked, `on_false` hears of each, and the rest are merged again.
    pub fn finish(self, mut on_false: impl FnMut(String)) -> Result<Option<Solution>> {
        let (folder, solver) = (self.folder.clone(), self.solver.clone());
        let mut merged = self.merge();
        while merged.as_ref().is_err_and(|cause| cause.kind() == ErrorKind::Rejected) {
            let found = audit(&folder, &solver)?;
            if found.is_empty() {
                break;
            }
            found.into_iter().for_each(&mut on_false);
            merged = Self::new(folder.clone(), &solver)?.merge();
        }
        merged
    }

    fn merge(self) -> Result<Option<Solution>> {
        let (game, solver) = (&self.game, &self.solver);
        let Some(found) = self.resident.finish().ok().flatten().or(self.easy) else {
            return Ok(None);
        };
        let report = Report::new(Ok(found), 0);
        let solution = Solution::new(game, report, self.start.elapsed(), &solver.control);
        let certificate = solution.certificate().expect("every piece has its proof");
        let (reader, writer) = io::pipe().map_err(|cause| Error::new(ErrorKind::Io, cause))?;
        let checker = solver.checker().about(game);
        let verified = thread::scope(|scope| {
            // If the writing fails, the check does.
            scope.spawn(|| certificate.write(writer));
            checker.check(reader)
        });
        match verified.map_err(|cause| solver.control.stopped_or(cause)) {
            Ok(verified) if verified.outcome() == solution.outcome() => Ok(Some(solution)),
            Err(cause) if cause.kind() != ErrorKind::Rejected => Err(cause),
            other => {
                let cause = other
                    .err()
                    .map_or("it proves another result".into(), |cause| cause.to_string());
                Err(Error::rejected(format!(
                    "a result is false, since the merged certificate is rejected: {cause}"
                )))
            }
        }
    }
}

/// Checks each result on its own, and marks the false ones. Returns a sentence about each of those.
fn audit(folder: &Folder, solver: &Solver) -> Result<Vec<String>> {
    let stored = Scheduler::new(folder.clone(), solver)?.stored;
    let (resident, mut found) =
        (Resident::new(&folder.game()?, solver, Arc::default())?, Vec::new());
    for path in stored {
        let Ok(words) = unsealed(&folder::read(&path)?, "result", folder.statement()) else {
            continue;
        };
        let audited = resident.ask(move |session| {
            let mut words = Reader(&words);
            words.list().map_or(Ok(None), |subject| session.audit(subject, words.0))
        });
        if let Some(cause) = audited?.map_err(|limit| Error::at(Limit::new(limit)))? {
            folder.mark_false(&path, &cause)?;
            found.push(format!(
                "{} is false, so its piece must be done again: {cause}",
                path.display()
            ));
        }
    }
    Ok(found)
}
