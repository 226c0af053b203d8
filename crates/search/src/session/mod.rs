//! A search in pieces. One session hands out the pieces and takes in their findings, and others do them.
//!
//! Every piece is searched on the whole game's board, with its symmetries, so its lemmas are steps of
//! the whole proof as they stand. A session keeps its table from piece to piece.

mod frontier;
mod ranking;

use posgame_model::{Game, Player};

use self::frontier::Frontier;
pub use self::ranking::regrets;
use crate::board::Board;
use crate::evaluation::Networks;
use crate::findings::{Finding, Ledger, Note, Reader, read_key};
use crate::position::Position;
use crate::proof::Archive;
use crate::report::Verdict;
use crate::residual::Residual;
use crate::shared::{Budget, Shared};
use crate::team::Team;
use crate::worker::Outcome;
use crate::{Limit, Monitor, Settings, Solution};

/// Where findings come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Source {
    /// Who found them, and so has the table in which the next pieces there are cheapest.
    pub worker: u32,
    /// Their number among all that were taken in, from 1.
    pub result: u32,
}

/// Why a piece has no findings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setback {
    /// The session can do no more.
    Limit(Limit),
    /// The piece cannot be taken on, as this sentence says.
    Refused(String),
}

/// One game's search. A *subject* names a position of it.
pub trait Session {
    /// Searches a subject until it is solved or the settings' pause comes, and gives the findings.
    /// `received` is what [`absorb`](Self::absorb) last returned for this worker.
    fn work(&mut self, subject: &[u32], received: &[u32]) -> Result<Vec<u32>, Setback>;

    /// Takes in findings. `None` if they make no sense here.
    fn absorb(&mut self, subject: &[u32], findings: &[u32], source: Source) -> Option<Vec<u32>>;

    /// The best subject for a worker among those that are not taken, and the result that called for it.
    fn next(&mut self, worker: u32, is_taken: &dyn Fn(&[u32]) -> bool) -> Option<(Vec<u32>, u32)>;

    /// Whether a subject can still matter.
    fn is_wanted(&mut self, subject: &[u32]) -> bool;

    /// Whether the findings decide the game.
    fn is_solved(&mut self) -> bool;
}

/// Whether [`lend`] takes a plain Maker-Breaker game.
pub fn takes(game: &Game) -> bool {
    let residual = Residual::of(game, || false).expect("nothing interrupts it");
    game.ending().is_none() && !residual.vertices.is_empty() && residual.check_size().is_ok()
}

/// Lends a session to `task`, on this thread, which needs a large stack. Returns the solution if
/// there is one by then. Its proof is only as good as the findings, until it has been checked.
pub fn lend(
    game: &Game,
    settings: &Settings,
    monitor: &Monitor,
    task: &mut dyn FnMut(&mut dyn Session),
) -> Option<Solution> {
    let settings = Settings { prove: true, ..settings.clone() };
    let (residual, archive) =
        (Residual::of(game, || false)?, Archive::new(settings.memory / 8 * 3));
    let run = match residual.vertices.len().div_ceil(64) {
        ..=1 => lend_with_width::<1>,
        2 => lend_with_width::<2>,
        3..=4 => lend_with_width::<4>,
        5..=8 => lend_with_width::<8>,
        _ => lend_with_width::<16>,
    };
    let verdict =
        run(&residual, game.to_move(), &Budget::new(&settings, monitor, Some(&archive)), task)?;
    Some(crate::solve::solution(game, residual, verdict, Some(archive)))
}

fn lend_with_width<const W: usize>(
    residual: &Residual,
    mover: Player,
    budget: &Budget,
    task: &mut dyn FnMut(&mut dyn Session),
) -> Option<Verdict> {
    let board = Board::<W>::new(residual, budget.settings.techniques);
    let (lemma, ledger) = {
        let (shared, start) =
            (Shared::new(&board, budget, Networks::fitted()), Position::start(&board, mover));
        let mut team = Team::new(&shared);
        let frontier = Frontier::new(team.leader.reduced(start.clone()));
        let mut session = OfWidth { team, ledger: Ledger::new(residual.fingerprint()), frontier };
        task(&mut session);
        let Outcome::Solved(lemma) =
            session.is_solved().then(|| session.team.leader.solve(&start, 1))?
        else {
            return None;
        };
        (lemma, session.ledger)
    };
    Some(crate::solve::verdict(lemma, board, ledger))
}

struct OfWidth<'a, const W: usize> {
    team: Team<'a, W>,
    ledger: Ledger,
    frontier: Frontier<W>,
}

impl<const W: usize> Session for OfWidth<'_, W> {
    fn work(&mut self, subject: &[u32], received: &[u32]) -> Result<Vec<u32>, Setback> {
        let Shared { board, budget, .. } = *self.team.leader.shared;
        let key = read_key(&mut Reader(subject), board.vertex_count());
        let position = Position::new(
            board,
            key.ok_or_else(|| Setback::Refused("the piece names no position".into()))?,
        );
        if budget.archive.is_some_and(Archive::is_full) {
            return Err(Setback::Limit(Limit::Memory));
        }
        let before = budget.nodes();
        // However soon the pause comes, the position gets its branches.
        self.team.leader.solve(&position, 1);
        let notes = match self.team.solve(&position) {
            Ok(lemma) => {
                vec![Note { key: position.key, work: u32::MAX, finding: Finding::Solved(lemma) }]
            }
            Err(_) => {
                let least_work = u32::try_from((budget.nodes() - before) / 2).unwrap_or(u32::MAX);
                self.team.leader.spine(position, least_work.max(1))
            }
        };
        let mut findings = Vec::new();
        self.ledger.follow(received);
        self.ledger.write(&self.team.leader, &notes, &mut findings);
        Ok(findings)
    }

    fn absorb(&mut self, _: &[u32], findings: &[u32], source: Source) -> Option<Vec<u32>> {
        let (notes, chain) = self.ledger.read(&mut self.team.leader, &mut Reader(findings))?;
        notes
            .into_iter()
            .for_each(|note| self.frontier.absorb(&mut self.team.leader, note, source));
        Some(chain.into())
    }

    fn next(&mut self, worker: u32, is_taken: &dyn Fn(&[u32]) -> bool) -> Option<(Vec<u32>, u32)> {
        self.frontier.review(&mut self.team.leader);
        self.frontier.next(worker, self.team.leader.shared.board.vertex_count(), is_taken)
    }

    fn is_wanted(&mut self, subject: &[u32]) -> bool {
        self.frontier.review(&mut self.team.leader);
        let key = read_key(&mut Reader(subject), self.team.leader.shared.board.vertex_count());
        key.is_some_and(|key| self.frontier.is_live(&key))
    }

    fn is_solved(&mut self) -> bool {
        self.frontier.review(&mut self.team.leader);
        self.frontier.is_solved()
    }
}
