//! Solves the cells of a sweep, several at a time.

use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use posgame_kernel::Instant;
use posgame_kernel::threads::on_each;
use serde_json::{Value, json};

use super::grid::Grid;
use super::journal::{self, Journal};
use super::monotone::is_no_harder;
use super::table::Table;
use super::{Cell, Sweep, ranges};
use crate::json::{self, merged};
use crate::{
    AnyGame, Certificate, Error, ErrorKind, Game, Limit, Loader, Outcome, Question, Result, Solver,
};

/// A certificate's name has at most so many characters of its game's.
const LONGEST_NAME: usize = 80;

impl Sweep {
    /// Solves the cells on all of the solver's threads. Its time and node limits are for each. `progress` hears how many
    /// are done, of how many.
    ///
    /// A cell that is bad or unknown does not stop the others. After a stop, the rest are unknown.
    pub fn run(&self, solver: &Solver, progress: impl Fn(usize, usize) + Sync) -> Result<Table> {
        let grid = Grid::new(&self.games, &self.options)?;
        let along =
            grid.axes.iter().rposition(|axis| axis.is_numeric()).filter(|_| self.until_change);
        if self.until_change && along.is_none() {
            return Err(Error::input(
                "to stop at a change, a sweep needs a range of numbers such as {1..20}",
            ));
        }
        let cells = Run::new(self, &grid, solver)?.all(along, &progress)?;
        Ok(Table::new(grid, cells, along))
    }
}

struct Run<'a> {
    sweep: &'a Sweep,
    grid: &'a Grid,
    loader: Loader,
    solver: Solver,
    threads: usize,
    memory: u64,
    journal: Option<Journal>,
    cells: Vec<Mutex<Option<Cell>>>,
    /// What ends the sweep: a file that cannot be written.
    failure: OnceLock<Error>,
}

impl<'a> Run<'a> {
    pub fn new(sweep: &'a Sweep, grid: &'a Grid, solver: &Solver) -> Result<Self> {
        let settings = solver.settings(Instant::now())?;
        if let Some(folder) = &sweep.proofs {
            std::fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, &cause))?;
        }
        Ok(Self {
            sweep,
            grid,
            loader: sweep.loader.clone().control(&solver.control),
            solver: solver.clone().certify(sweep.proofs.is_some()),
            threads: settings.threads,
            memory: settings.memory as u64,
            journal: sweep.checkpoint.as_deref().map(Journal::open).transpose()?,
            cells: grid.cells.iter().map(|_| Mutex::default()).collect(),
            failure: OnceLock::new(),
        })
    }

    /// Along the axis `along`, cells are solved in order and only until the winner changes.
    pub fn all(
        self,
        along: Option<usize>,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Vec<Cell>> {
        let (axes, count) = (&self.grid.axes, self.cells.len());
        let (stride, length) =
            along.map_or((1, 1), |axis| (ranges::stride(axes, axis), axes[axis].values.len()));
        let starts = Vec::from_iter((0..count).filter(|cell| cell / stride % length == 0));
        let (workers, next, done) =
            (self.threads.min(starts.len()), AtomicUsize::new(0), AtomicUsize::new(0));
        on_each(workers, || {
            loop {
                let at = next.fetch_add(1, Relaxed);
                let Some(&start) = starts.get(at) else { break };
                // The last cell is mostly the hardest, and would leave the other threads idle.
                let threads =
                    if at + 1 == starts.len() { self.threads } else { self.threads / workers };
                let solver =
                    self.solver.clone().threads(threads).memory(self.memory / workers as u64);
                let (mut first, mut has_changed) = (None, false);
                for index in (start..).step_by(stride).take(length) {
                    let cell = if has_changed {
                        self.blank(index).with(json!({ "status": "skipped" }))
                    } else {
                        self.cell(index, &solver)
                    };
                    if let Some(verdict) = cell.verdict() {
                        has_changed = first.get_or_insert_with(|| verdict.to_owned()) != verdict;
                    }
                    *self.cells[index].lock().unwrap() = Some(cell);
                    progress(done.fetch_add(1, Relaxed) + 1, count);
                }
            }
        });
        while self.sweep.infers
            && !self.solver.control.is_stopped()
            && (0..count).rev().filter(|&index| self.infer_late(index)).count() > 0
        {}
        let cells =
            self.cells.into_iter().map(|cell| cell.into_inner().unwrap().unwrap_or_default());
        self.failure.into_inner().map_or(Ok(cells.collect()), Err)
    }

    fn blank(&self, index: usize) -> Cell {
        let mut head = self.grid.cells[index].1.clone();
        if head["first"].as_str().is_some_and(|first| first.starts_with('#')) {
            head["first"] = Value::Null;
        }
        Cell::open(head, None)
    }

    fn cell(&self, index: usize, solver: &Solver) -> Cell {
        let (recipe, head) = &self.grid.cells[index];
        let fails = |cell: Cell, cause: Error| match cause.limit() {
            Some(limit) => cell.with(json!({ "limit": limit.name() })),
            None => cell.with(json!({ "status": "error", "error": cause.to_string() })),
        };
        if solver.control.is_stopped() || self.failure.get().is_some() {
            return fails(self.blank(index), Error::at(Limit::Stopped));
        }
        let (game, first) = match recipe.load(&self.loader) {
            Ok(loaded) => loaded,
            Err(cause) => return fails(self.blank(index), cause),
        };
        let mut cell = Cell::open(
            merged(head.clone(), first.map_or(json!({}), |first| json!({ "first": first }))),
            Some(&game),
        );
        let (finite, warnings) = match &game {
            AnyGame::Finite(game) => (Some(game), Vec::from_iter(game.warnings())),
            AnyGame::Infinite(game) => (None, Vec::from_iter(game.warnings())),
        };
        if finite.is_some_and(|game| game.question() == Question::LeastHeadStart) {
            cell.keys["least_head_start"] = true.into();
        }
        cell = match self.result(index, &game, solver) {
            Ok(keys) => cell.with(keys),
            Err(cause) if matches!(cause.kind(), ErrorKind::Io | ErrorKind::Exists) => {
                self.failure.get_or_init(|| cause);
                cell
            }
            Err(cause) => fails(cell, cause),
        };
        if warnings.is_empty() { cell } else { cell.with(json!({ "warnings": warnings })) }
    }

    fn result(&self, index: usize, game: &AnyGame, solver: &Solver) -> Result<Value> {
        let is_named = self.journal.is_some() || self.sweep.proofs.is_some();
        let digest = if is_named { journal::digest(game) } else { String::new() };
        let proof = self.sweep.proofs.as_ref().map(|folder| {
            let plain = |c: char| if c.is_ascii_alphanumeric() { c } else { '-' };
            let name = String::from_iter(
                self.grid.cells[index].0.game.chars().take(LONGEST_NAME).map(plain),
            );
            folder.join(format!("{}-{}.cert", name.trim_matches('-'), &digest[..12]))
        });
        let with_proof = |keys: Value| {
            proof
                .iter()
                .fold(keys, |keys, path| merged(keys, json!({ "proof": path.to_string_lossy() })))
        };
        let earlier = self.journal.as_ref().and_then(|journal| journal.get(&digest));
        if let Some(keys) = earlier.filter(|_| proof.as_ref().is_none_or(|path| path.is_file())) {
            return Ok(with_proof(keys.clone()));
        }
        let (keys, outcome) = match game {
            AnyGame::Finite(finite) => {
                if let Some(keys) =
                    self.sweep.infers.then(|| self.inferred(index, finite)).flatten()
                {
                    return Ok(keys);
                }
                let solution = solver.solve(finite)?;
                save(solution.certificate(), proof.as_deref(), game, solver)?;
                (json::solution_keys(finite, &solution), Some(solution.outcome()))
            }
            AnyGame::Infinite(infinite) => {
                let (start, argument) = (Instant::now(), solver.solve_infinite(infinite)?);
                save(argument.certificate().as_ref(), proof.as_deref(), game, solver)?;
                let outcome = argument.outcome();
                let method = outcome
                    .as_ref()
                    .filter(|outcome| outcome.limit().is_none())
                    .map(|_| argument.name());
                let keys =
                    outcome.as_ref().map_or(json!({}), |outcome| json::outcome_keys(None, outcome));
                (
                    merged(
                        keys,
                        json!({ "move": null, "method": method, "seconds": start.elapsed().as_secs_f64() }),
                    ),
                    outcome,
                )
            }
        };
        match outcome {
            Some(Outcome::Unknown(limit)) => Ok(merged(keys, json!({ "limit": limit.name() }))),
            None => Ok(keys),
            Some(_) => self
                .journal
                .iter()
                .try_for_each(|journal| journal.add(&digest, &keys))
                .map(|()| with_proof(keys)),
        }
    }

    /// The result of a cell by a neighbour that is settled.
    fn inferred(&self, index: usize, game: &Game) -> Option<Value> {
        let (axes, place) = (&self.grid.axes, ranges::place(&self.grid.axes, index));
        let mut neighbours = (0..axes.len()).flat_map(|axis| {
            let stride = ranges::stride(axes, axis);
            [
                (place[axis] > 0).then(|| index - stride),
                (place[axis] + 1 < axes[axis].values.len()).then_some(index + stride),
            ]
        });
        neighbours.find_map(|other| {
            let known = self.cells[other?].lock().unwrap().clone().filter(Cell::is_settled)?;
            let (AnyGame::Finite(neighbour), _) =
                self.grid.cells[other?].0.load(&self.loader).ok()?
            else {
                return None;
            };
            let [maker, breaker] = game.players();
            let outcome = match known.winner() == Some(neighbour.players()[0].name()) {
                true => is_no_harder(game, &neighbour).then_some(Outcome::Win(maker)),
                false if game.question() == Question::Value => {
                    is_no_harder(&neighbour, game).then_some(Outcome::Win(breaker))
                }
                false => is_no_harder(&neighbour, game).then_some(Outcome::NoWinWithinBound),
            }?;
            let ranged =
                axes.iter().filter(|axis| super::recipe::OPTIONS.contains(&axis.name.as_str()));
            let options = ranged.map(|axis| {
                format!(" --{} {}", axis.name, known.keys[axis.name.replace('-', "_")])
                    .replace('"', "")
            });
            let source = format!("{}{}", known.game(), String::from_iter(options));
            Some(merged(
                json::outcome_keys(Some(game), &outcome),
                json!({ "limit": null, "method": "monotonicity", "inferred_from": source }),
            ))
        })
    }

    /// Settles an unknown cell by a neighbour that was solved after it.
    fn infer_late(&self, index: usize) -> bool {
        let is_unknown = self.cells[index]
            .lock()
            .unwrap()
            .as_ref()
            .is_some_and(|cell| cell.status() == "unknown");
        let loaded = is_unknown.then(|| self.grid.cells[index].0.load(&self.loader).ok()).flatten();
        let Some((AnyGame::Finite(game), _)) = loaded else { return false };
        let Some(keys) = self.inferred(index, &game) else { return false };
        let mut cell = self.cells[index].lock().unwrap();
        *cell = cell.take().map(|cell| cell.with(keys));
        true
    }
}

fn save(
    certificate: Option<&Certificate>,
    path: Option<&Path>,
    game: &AnyGame,
    solver: &Solver,
) -> Result<()> {
    let Some((certificate, path)) = certificate.zip(path) else { return Ok(()) };
    certificate.save(path)?;
    solver.checker().about(game.clone()).check_any_file(path).map(drop)
}
