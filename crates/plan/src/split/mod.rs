//! Any game's search in pieces. Plain Maker-Breaker has a way of its own, which shares far more.
//! The rest is split move by move, and each piece is solved afresh with a certificate of its own.

mod tree;
mod wire;

use std::sync::Arc;
use std::time::Instant;

use posgame_conventions::{Ask, Refusal, Report, Solution, ranking, validate};
use posgame_model::{Conclusion, Game, Move, Rules};
use posgame_search::findings::{Reader, Vault, kinds, put_list};
use posgame_search::session::{self, Session, Setback, Source};
use posgame_search::{Budget, Limit, Monitor, Settings};

use self::tree::Tree;
use crate::task::Task;
use crate::{dual, goals};

/// Lends a session to `task`, on this thread, which needs a large stack. Returns the solution if
/// there is one by then. Its proof is only as good as the findings, until it has been checked.
pub fn lend(
    game: &Game,
    ask: Ask,
    settings: &Settings,
    monitor: &Monitor,
    task: &mut dyn FnMut(&mut dyn Session),
) -> Result<Option<Solution>, Refusal> {
    require_split(game, ask)?;
    // Every process must choose alike, whatever its own techniques.
    let is_listed = game.is_plain()
        || (game.is_plain_goal() && !goals::is_direct(game, ask, &Settings::default()));
    if ask == Ask::Value && is_listed {
        let cuts = game.dual(Conclusion::Play);
        if let Some(plain) = cuts
            .clone()
            .or_else(|| game.listed(Conclusion::Play).ok())
            .filter(|plain| plain.is_plain() && session::takes(plain))
        {
            let mut solution = session::lend(&plain, settings, monitor, task).map(Solution::from);
            let lift = if cuts.is_some() { dual::lift } else { goals::lift };
            solution
                .iter_mut()
                .filter(|_| game.goal().is_some())
                .for_each(|solution| lift(game, ask, solution));
            return Ok(solution);
        }
    }
    let mut session = ByMoves::new(game, ask, settings, monitor);
    task(&mut session);
    Ok(session.tree.into_solution())
}

/// Fails if [`lend`] would.
pub fn require_split(game: &Game, ask: Ask) -> Result<(), Refusal> {
    validate(game, ask)?;
    if game.rules() == Rules::RandomTurn {
        Err(Refusal::Unfit("a random-turn game cannot be split, or saved on the way".into()))
    } else if matches!(ask, Ask::Shortest | Ask::LeastHeadStart) {
        Err(Refusal::Unfit("this question cannot be split here, or saved on the way; ask about one bound or head start at a time".into()))
    } else {
        Ok(())
    }
}

struct ByMoves<'a> {
    tree: Tree,
    settings: Settings,
    monitor: &'a Monitor,
}

impl<'a> ByMoves<'a> {
    fn new(game: &Game, ask: Ask, settings: &Settings, monitor: &'a Monitor) -> Self {
        Self {
            tree: Tree::new(game, ask),
            settings: Settings { vault: None, ..settings.clone() },
            monitor,
        }
    }

    fn findings(&self, found: Result<Solution, Vec<Move>>) -> Result<Vec<u32>, Setback> {
        match found {
            Ok(solution) => {
                wire::solved(&solution, self.monitor).ok_or(Setback::Limit(Limit::Stopped))
            }
            Err(moves) => Ok(wire::open(&moves)),
        }
    }

    /// A piece's solution, or if the pause comes first its moves, the more plausible ones first.
    fn search(&self, subject: &[u32], prove: bool) -> Result<Result<Solution, Vec<Move>>, Setback> {
        let position =
            wire::read_moves(&mut Reader(subject)).and_then(|moves| self.tree.after(&moves));
        let (game, ask) =
            position.ok_or_else(|| Setback::Refused("the piece names no position".into()))?;
        // A position that needs no search must be solved however soon the pause comes.
        let is_decided = tree::is_decided(&game, ask);
        let settings = Settings {
            prove,
            pause: if is_decided { Default::default() } else { self.settings.pause.clone() },
            ..self.settings.clone()
        };
        let report = crate::solve(&game, ask, &settings, self.monitor)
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
        self.findings(self.search(subject, true)?)
    }

    fn absorb(&mut self, subject: &[u32], findings: &[u32], source: Source) -> Option<Vec<u32>> {
        let moves = wire::read_moves(&mut Reader(subject))?;
        self.tree
            .absorb(&moves, wire::read(&mut Reader(findings))?, source.result)
            .map(|()| Vec::new())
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

/// Whether a checkpoint is asked of a game whose search cannot save its table, or holds pieces already.
pub(crate) fn is_needed(task: &Task, settings: &Settings) -> bool {
    let is_raced = matches!(task.game.rules(), Rules::MakerBreaker | Rules::MakerMaker);
    let has_pieces = |vault: &Arc<dyn Vault>| vault.kind() == Some(kinds::MOVES);
    settings.vault.as_ref().is_some_and(|vault| {
        !is_raced || goals::is_direct(task.game, task.ask, settings) && has_pieces(vault)
    })
}

/// Each piece has one interval, and the finished ones are saved.
pub(crate) fn solve_with_saves(
    game: &Game,
    ask: Ask,
    settings: &Settings,
    monitor: &Monitor,
) -> Result<Report, Refusal> {
    require_split(game, ask)?;
    let vault = settings.vault.as_ref().expect("there is a checkpoint");
    let (mut session, mut log, nodes) =
        (ByMoves::new(game, ask, settings, monitor), vec![kinds::MOVES], monitor.nodes());
    let budget = Budget::unspent(settings, monitor);
    let restored = budget.restore(|words| {
        // The log and the tree each hold the certificates.
        budget.may_restore(2 * size_of_val(words.0) <= settings.memory)?;
        log = words.0.into();
        words.expect(&[kinds::MOVES])?;
        while !words.0.is_empty() {
            budget.may_restore(true)?;
            session.absorb(words.list()?, words.list()?, Source::default())?;
        }
        Some(())
    });
    let (mut limit, mut saved) = (restored.err(), Instant::now());
    while let Some((subject, _)) = session.next(0, &|_| false).filter(|_| limit.is_none()) {
        session.settings.node_limit =
            settings.node_limit.map(|most| most.saturating_sub(monitor.nodes() - nodes));
        settings.pause.after(Some(vault.interval()));
        // A saved piece needs a certificate, which can be far dearer than the answer. The whole game needs none.
        let is_whole = log.len() == 1 && !settings.prove;
        let found = match session.search(&subject, !is_whole) {
            Ok(Ok(solution)) if is_whole => {
                settings.pause.after(None);
                return Ok(Report {
                    outcome: Ok(solution),
                    estimate: None,
                    nodes: monitor.nodes() - nodes,
                });
            }
            found => found.and_then(|found| session.findings(found)),
        };
        match found {
            Ok(findings) => {
                session.absorb(&subject, &findings, Source::default()).expect("they are our own");
                [subject, findings].iter().for_each(|words| put_list(&mut log, words));
            }
            Err(Setback::Limit(reached)) => limit = Some(reached),
            Err(Setback::Refused(cause)) => return Err(Refusal::Unfit(cause)),
        }
        settings.pause.after(None);
        if limit.is_some() || session.is_solved() || saved.elapsed() >= vault.interval() {
            vault.save(&mut || log.clone());
            saved = Instant::now();
        }
    }
    let solution = session.tree.into_solution().filter(|_| restored.is_ok());
    let solution = solution.map(|mut solution| Solution {
        proof: solution.proof.take().filter(|_| settings.prove),
        ..solution
    });
    Ok(Report {
        outcome: solution.ok_or(limit.unwrap_or(Limit::Stopped)),
        estimate: None,
        nodes: monitor.nodes() - nodes,
    })
}
