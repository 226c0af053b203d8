//! Finds a position of a game that is about as hard as asked, and searches it.

use fastrand::Rng;
use posgame_kernel::journal::Journal;
use posgame_kernel::{Budget, Monitor, Settings};
use posgame_model::Game;

use crate::board::Board;
use crate::evaluation::Networks;
use crate::node::{Entry, Kind, Outcome};
use crate::notebook::{Example, Notebook};
use crate::position::Position;
use crate::proof::Prover;
use crate::residual::Residual;
use crate::searcher::Searcher;
use crate::shared::Shared;
use crate::techniques::dominance::Dominators;
use crate::techniques::reductions::reduce;

/// What one search gave.
#[derive(Default)]
pub struct Lesson {
    /// A sample of its nodes.
    pub examples: Vec<Example>,
    /// How many nodes it had.
    pub nodes: u64,
    /// Whether it ended within its limit.
    pub solved: bool,
}

/// Plays on from `game` until the expected cost falls to `difficulty`, and
/// searches from there within the node limit. Large boards teach nothing.
pub fn study(
    game: &Game,
    networks: &Networks,
    settings: &Settings,
    difficulty: f32,
    seed: u64,
) -> Lesson {
    let Some(residual) = Residual::of(game, || false).filter(|r| r.check_size().is_ok()) else {
        return Lesson::default();
    };
    let pupil =
        Pupil { game, residual, networks, settings, difficulty, random: Rng::with_seed(seed) };
    match pupil.residual.vertices.len() {
        ..=64 => pupil.study::<1>(),
        65..=128 => pupil.study::<2>(),
        _ => Lesson::default(),
    }
}

struct Pupil<'a> {
    game: &'a Game,
    residual: Residual,
    networks: &'a Networks,
    settings: &'a Settings,
    difficulty: f32,
    random: Rng,
}

impl Pupil<'_> {
    fn study<const W: usize>(mut self) -> Lesson {
        let board = Board::<W>::new(&self.residual, self.settings.techniques);
        let monitor = Monitor::default();
        let budget = Budget::unspent(self.settings, &monitor);
        let shared = Shared::new(&board, &budget, self.networks);
        let mut searcher = Searcher::leader(&shared);
        searcher.notebook = Some(Notebook::new(self.random.fork()));
        let Some(position) = self.walk(&shared, &mut searcher) else { return Lesson::default() };
        let solved = matches!(searcher.solve(&position, u64::MAX), Outcome::Solved(_));
        let examples =
            searcher.notebook.take().map_or(Vec::new(), |notes| notes.into_examples(&shared));
        Lesson { examples, nodes: budget.nodes(), solved }
    }

    fn walk<const W: usize>(
        &mut self,
        shared: &Shared<W>,
        searcher: &mut Searcher<W>,
    ) -> Option<Position<W>> {
        let board = shared.board;
        let mut prover = Prover { board, journal: Journal::new(None) };
        let mut dominators = Dominators::new(board);
        let mut position = Position::start(board, self.game.to_move());
        let mut last_open = None;
        // A few moves in any case, or an easy game would always give the same lesson.
        let mut moves_due = self.random.i32(0..6);
        while reduce(&mut prover, &mut dominators, &mut position, &mut Vec::new()).is_none() {
            let Outcome::Open(costs) = searcher.solve(&position, 1) else { break };
            let mover = position.key.mover;
            let (own, opponents) = (costs[mover], costs[mover.opponent()]);
            if moves_due <= 0 && own.min(opponents) <= self.difficulty {
                return Some(position);
            }
            moves_due -= 1;
            let Some(Entry::Open { node, .. }) = shared.table.get(&position.key) else { break };
            let node = node.lock();
            if !matches!(node.kind, Kind::Moves { .. }) {
                return Some(position);
            }
            // Whoever is far ahead plays carelessly, which keeps the game close.
            let care = if own * 30.0 < opponents { 0.35 } else { 1.0 };
            let noisy = node.branches.iter().map(|branch| {
                (care * branch.costs[mover].ln() + (-self.random.f32().ln()).ln(), branch.choice)
            });
            let (_, choice) = noisy.min_by(|a, b| a.0.total_cmp(&b.0))?;
            let next = position.after(board, choice.into());
            last_open = Some(std::mem::replace(&mut position, next));
        }
        last_open
    }
}
