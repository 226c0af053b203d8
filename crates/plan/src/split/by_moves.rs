//! A search that is split move by move, and the checkpoint that holds its pieces.

use posgame_conventions::{Ask, Refusal, Report, Solution, ranking, validate};
use posgame_kernel::checkpoint::kinds;
use posgame_kernel::pieces::{Session, Setback, Source};
use posgame_kernel::words::{Reader, put_list};
use posgame_kernel::{Budget, Limit, Monitor, Saved, Settings};
use posgame_model::{Game, Move, Rules};
use posgame_proof::check;
use posgame_search::session;

use super::tree::Tree;
use super::wire::Finding;
use super::{tree, wire};
use crate::task::{Solve, Task, less};

/// Fails if [`lend`](super::lend) would.
pub fn require_split(game: &Game, ask: Ask) -> Result<(), Refusal> {
    validate(game, ask)?;
    if game.rules() == Rules::RandomTurn || game.rules().is_scored() {
        Err(Refusal::Unfit(format!("a {} game cannot be split", game.rules().name())))
    } else if matches!(ask, Ask::Shortest | Ask::LeastHeadStart) {
        Err(Refusal::Unfit(
            "this question cannot be split; ask about one bound or head start at a time".into(),
        ))
    } else {
        Ok(())
    }
}

pub(super) struct ByMoves<'a> {
    pub(super) tree: Tree,
    settings: Settings,
    monitor: &'a Monitor,
    solve: Solve,
}

impl<'a> ByMoves<'a> {
    pub(super) fn new(
        &Task { game, ask, monitor, planner, .. }: &Task<'a>,
        settings: &Settings,
    ) -> Self {
        Self {
            tree: Tree::new(game, ask),
            settings: Settings { checkpoint: None, ..settings.clone() },
            monitor,
            solve: planner.solve,
        }
    }

    /// A piece's solution, or if the pause comes first its moves, the more plausible ones first.
    fn search(&self, subject: &[u32]) -> Result<Result<Solution, Vec<Move>>, Setback> {
        let position =
            wire::read_moves(&mut Reader(subject)).and_then(|moves| self.tree.after(&moves));
        let (game, ask) =
            position.ok_or_else(|| Setback::Refused("the piece names no position".into()))?;
        // A position that needs no search must be solved however soon the pause comes.
        let is_decided = tree::is_decided(&game, ask);
        let settings = Settings {
            prove: true,
            pause: if is_decided { Default::default() } else { self.settings.pause.clone() },
            ..self.settings.clone()
        };
        let report = (self.solve)(&game, ask, &settings, self.monitor)
            .map_err(|cause| Setback::Refused(cause.to_string()))?;
        match report.outcome {
            Ok(solution) => Ok(Ok(solution)),
            Err(limit @ (Limit::Time | Limit::Nodes)) => Err(Setback::Limit(limit)),
            Err(limit) if is_decided || self.monitor.is_stopped() => Err(Setback::Limit(limit)),
            Err(_) => Ok(Err(ranking(&game, &Budget::unspent(&Settings::default(), self.monitor)))),
        }
    }
}

impl Session for ByMoves<'_> {
    fn work(&mut self, subject: &[u32], _: &[u32]) -> Result<Vec<u32>, Setback> {
        match self.search(subject)? {
            Ok(solution) => {
                wire::solved(&solution, self.monitor).ok_or(Setback::Limit(Limit::Stopped))
            }
            Err(moves) => Ok(wire::open(&moves)),
        }
    }

    fn absorb(&mut self, subject: &[u32], findings: &[u32], source: Source) -> Option<Vec<u32>> {
        let moves = wire::read_moves(&mut Reader(subject))?;
        self.tree
            .absorb(&moves, wire::read(&mut Reader(findings))?, source.result)
            .map(|()| Vec::new())
    }

    fn audit(&mut self, subject: &[u32], findings: &[u32]) -> Result<Option<String>, Limit> {
        let position =
            wire::read_moves(&mut Reader(subject)).and_then(|moves| self.tree.after(&moves));
        let (Some((game, ask)), Some(Finding::Solved(value, _, text))) =
            (position, wire::read(&mut Reader(findings)))
        else {
            return Ok(None);
        };
        let (verdict, mut certificate) = (Solution::of(value, "").verdict(ask), Vec::new());
        tree::write_whole(&mut certificate, &game, None, &verdict, &text)
            .map_err(|_| Limit::Memory)?;
        let budget = Budget::unspent(&self.settings, self.monitor);
        session::checked(&budget, |limits| check(&certificate[..], limits).map(drop))
    }

    fn next(&mut self, _: u32, is_taken: &dyn Fn(&[u32]) -> bool) -> Option<(Vec<u32>, u32)> {
        self.tree.next(is_taken)
    }

    fn is_wanted(&mut self, subject: &[u32]) -> bool {
        wire::read_moves(&mut Reader(subject)).is_some_and(|moves| self.tree.is_wanted(&moves))
    }

    fn is_solved(&mut self) -> bool {
        self.tree.is_solved()
    }
}

/// Whether the checkpoint holds pieces, as those of 0.1.0 do for some engines.
pub(crate) fn is_saved_in_pieces(settings: &Settings) -> bool {
    settings.checkpoint.as_ref().is_some_and(|store| store.kind() == Some(kinds::MOVES))
}

/// A search in pieces on one thread, with each piece's subject and findings.
struct Logged<'a> {
    session: ByMoves<'a>,
    budget: &'a Budget<'a>,
    log: Vec<u32>,
}

impl Saved for Logged<'_> {
    fn save(&mut self) -> Vec<u32> {
        self.log.clone()
    }

    fn restore(&mut self, words: &mut Reader) -> Option<()> {
        // The log and the tree each hold the certificates.
        self.budget.may_restore(2 * size_of_val(words.0) <= self.budget.settings.memory)?;
        self.log = words.0.into();
        words.expect(&[kinds::MOVES])?;
        while !words.0.is_empty() {
            self.budget.may_restore(true)?;
            self.session.absorb(words.list()?, words.list()?, Source::default())?;
        }
        Some(())
    }
}

/// Goes on from a checkpoint that holds pieces. The piece that is running when a save is due is split.
pub(crate) fn solve_with_saves(task: &Task, settings: &Settings) -> Result<Report, Refusal> {
    let &Task { game, ask, monitor, .. } = task;
    require_split(game, ask)?;
    let (budget, mut refusal) = (Budget::unspent(settings, monitor), None);
    let session = ByMoves::new(task, settings);
    let mut search = Logged { session, budget: &budget, log: Vec::new() };
    let ended = budget.with_saves(&mut search, |Logged { session, log, .. }| {
        while let Some((subject, _)) = session.next(0, &|_| false) {
            session.settings.node_limit = less(settings, budget.nodes()).node_limit;
            let before = monitor.nodes();
            let found = session.work(&subject, &[]);
            budget.include(monitor.nodes() - before);
            let findings = found.map_err(|setback| match setback {
                Setback::Limit(limit) => limit,
                Setback::Refused(cause) => {
                    refusal = Some(Refusal::Unfit(cause));
                    Limit::Memory
                }
            })?;
            session.absorb(&subject, &findings, Source::default()).expect("they are our own");
            [subject, findings].iter().for_each(|words| put_list(log, words));
            if !session.is_solved() {
                budget.check()?;
            }
        }
        Ok(())
    });
    refusal.map_or(Ok(()), Err)?;
    let outcome = ended.and_then(|()| search.session.tree.into_solution().ok_or(Limit::Stopped));
    let outcome = outcome.map(|mut found| Solution {
        proof: found.proof.take().filter(|_| settings.prove),
        ..found
    });
    Ok(Report::new(outcome, budget.nodes()))
}
