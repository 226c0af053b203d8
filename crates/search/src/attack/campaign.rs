//! Runs the threads of an attack, in growing stretches, for as long as it looks worth while.

use std::sync::Arc;

use posgame_kernel::checkpoint::kinds;
use posgame_kernel::team::Team;
use posgame_kernel::words::Reader;
use posgame_kernel::{Budget, Limit, Saved};
use posgame_model::{Game, Player};
use rustc_hash::FxHashMap;

use super::attacker::{Attacker, Shared};
use super::book::Book;
use super::card::Card;
use super::field::{BUILDER, Field, Ground, Sides};
use super::library::Library;
use super::node::{Branch, HOPELESS, Outcome, branch};
use super::pace::{Pace, Turn};
use super::practice::Practice;
use super::rehearsal::Rehearsal;
use super::tree::Tree;
use super::{evaluator, saving};
use crate::report::Verdict;

/// The first stretch, which is too short for more threads to pay.
const FIRST_NODES: u64 = 1_000;
/// The rival gets one node for so many of the attack's, and one such share of the memory.
pub const RIVALS_SHARE: usize = 16;
/// An attack whose proof seems to need more positions than this is bleak. The rival then gets as many
/// nodes as it does. It is abandoned after so many, if it has been bleak for two thirds of them.
const MOST_EXPECTED: f32 = 1.5e7;
const BLEAK_NODES: u64 = 200_000;

/// Another search, which gets a number of nodes now and then, and hears whether the attack looks bleak.
/// It returns those that it spent, and whether the attack is still needed.
pub type Rival<'a> = &'a mut (dyn FnMut(u64, bool) -> (u64, bool) + Send);

struct Campaign<'a, 'r, const W: usize> {
    team: Team<Attacker<'a, W>>,
    /// The first words of a save.
    heading: [u32; 3],
    /// The board's, the library's motions, and then those that a save has brought.
    symmetries: Vec<Vec<u32>>,
    mover: Player,
    rehearsal: Option<Rehearsal<'a>>,
    practice: Option<Practice>,
    rival: Rival<'r>,
    /// When the nodes come to this, the attack is judged and the rival has a turn.
    next_review: u64,
    /// The nodes when it last was not bleak.
    hopeful_at: u64,
}

/// `None` if the attack is abandoned.
pub(super) fn run<const W: usize>(
    game: &Game,
    sides: &Sides,
    builder: Player,
    mover: Player,
    budget: &Budget,
    rival: Rival,
) -> Result<Option<Verdict>, Limit> {
    let settings = budget.settings;
    let ground = Ground::<W>::new(sides, settings.techniques);
    let bytes = settings.memory / 8 * if settings.keeps_steps() { 4 } else { 7 };
    let (hints, vertices) = (settings.hints.as_deref(), &sides.residuals[0].vertices);
    // A save without a library may need all of the table.
    let saved = settings.checkpoint.as_ref().and_then(|store| store.kind());
    let library = Library::new(&ground, bytes / 4)
        .filter(|_| saved.is_none_or(|kind| kind == kinds::LIBRARY));
    let exercised = hints.filter(|hints| library.is_some() && hints.has_exercises_for(game));
    // A larger board's moves would be off the centre here.
    let hinted_moves = hints.filter(|hints| exercised.is_none() || hints.lie_within(game));
    let book = Book::new(hinted_moves, game, builder, vertices, ground.symmetries.permutations());
    let has_use = library.is_some() || (ground.is_strong && !book.has_openings());
    let practice = Practice::new(&ground, budget, bytes / 4).filter(|_| has_use);
    let quarters = if library.is_some() { 3 - usize::from(practice.is_some()) } else { 4 };
    let has_motions = library.is_some() || (saved == Some(kinds::LIBRARY) && game.is_plain());
    let kind = if has_motions { kinds::LIBRARY } else { kinds::ATTACKS[builder as usize] };
    let shared = Shared {
        library: library.as_ref(),
        book: book.into(),
        has_tolls: true,
        tree: (ground.is_strong && practice.is_some()).then(|| Tree::new(bytes / 6)),
        ..Shared::new(&ground, budget, evaluator::fitted(), bytes / 4 * quarters)
    };
    let motions = shared.library().into_iter().flat_map(|_| Library::motions(&ground));
    let [own, others] = sides.residuals.each_ref().map(|residual| residual.fingerprint());
    let mut campaign = Campaign {
        team: Team::new(Attacker::leader(&shared)),
        heading: [kind, own, others],
        symmetries: ground.symmetries.permutations().iter().cloned().chain(motions).collect(),
        mover,
        rehearsal: exercised.map(|hints| Rehearsal::new(hints, game, &sides.residuals[0])),
        practice,
        rival,
        next_review: FIRST_NODES,
        hopeful_at: 0,
    };
    let found = budget.with_saves(&mut campaign, Campaign::search);
    let Campaign { mut team, symmetries, .. } = campaign;
    let verdict =
        found.map(|card| card.map(|card| team.leader.verdict(builder, &card, symmetries)));
    drop(team);
    shared.table.discard();
    shared.tree.into_iter().for_each(Tree::discard);
    verdict
}

impl<const W: usize> Campaign<'_, '_, W> {
    fn search(&mut self) -> Result<Option<Arc<Card<W>>>, Limit> {
        let budget = self.team.leader.shared.budget;
        while let Some(rehearsal) = self.rehearsal.as_mut().filter(|_| Library::<W>::IS_BUILT)
            && rehearsal.go_on(&mut self.team.leader, self.next_review)?
        {
            if !self.outlasts_rival(false) {
                return Ok(None);
            }
        }
        loop {
            budget.check()?;
            let mut nodes = self.next_review.saturating_sub(budget.nodes());
            if let Some(practice) = self.practice.as_mut().filter(|_| Practice::is_built(W)) {
                if practice.wait(budget) == 0
                    && let win @ Some(_) = practice.round(&mut self.team, self.mover)?
                {
                    return Ok(win);
                }
                nodes = practice.wait(budget).min(nodes);
            }
            let cost = match self.stretch(nodes) {
                Outcome::Solved(win) => return Ok(self.with_first_move(win.card)),
                Outcome::Open(progress) => progress.cost,
            };
            budget.check()?;
            if budget.nodes() < self.next_review && cost < HOPELESS && self.practice.is_some() {
                continue;
            }
            // Play judges the builder's chances better than networks do that have yet to learn the game.
            let is_bleak = match &self.practice {
                Some(practice) if practice.pays == Some(true) => practice.is_bleak,
                _ => cost > MOST_EXPECTED && self.forecast(cost) > MOST_EXPECTED,
            };
            if !is_bleak {
                self.hopeful_at = budget.nodes();
            }
            if cost >= HOPELESS || budget.nodes() > BLEAK_NODES.max(3 * self.hopeful_at) {
                return Ok(None);
            }
            if !self.outlasts_rival(is_bleak) {
                return Ok(None);
            }
        }
    }

    /// Gives the rival its turn, and says whether the attack is still needed.
    fn outlasts_rival(&mut self, is_bleak: bool) -> bool {
        let budget = self.team.leader.shared.budget;
        let share = if is_bleak { 1 } else { RIVALS_SHARE as u64 };
        let (spent, is_needed) = (self.rival)(self.next_review / share, is_bleak);
        budget.include(spent);
        self.next_review = 2 * self.next_review.max(budget.nodes());
        is_needed
    }

    /// A win that does not need the move survives any, but for one on a flank. `None` if only those are left.
    fn with_first_move(&self, card: Arc<Card<W>>) -> Option<Arc<Card<W>>> {
        let Field { ground, free, .. } = self.team.leader.field;
        if self.mover != BUILDER || card.first.is_some() || !ground.board(BUILDER).has_flanks() {
            return Some(card);
        }
        let spare = (free - card.shunned).first()?;
        Some(Arc::new(Arc::unwrap_or_clone(card).after(ground, spare)))
    }

    /// The root's cost without tolls.
    fn forecast(&mut self, cost: f32) -> f32 {
        let (turn, via) = (
            Turn { mover: self.mover, pace: Pace::Free },
            Branch { is_tried: true, ..branch(0, cost) },
        );
        self.team.leader.forecast(turn, &via, &mut FxHashMap::default())
    }

    /// Searches about so many nodes.
    fn stretch(&mut self, nodes: u64) -> Outcome<W> {
        let turn = Turn { mover: self.mover, pace: Pace::Free };
        if self.next_review == FIRST_NODES {
            return self.team.leader.solve(turn, nodes);
        }
        self.team.stretch(nodes, |attacker, share| attacker.solve(turn, share))
    }
}

impl<const W: usize> Saved for Campaign<'_, '_, W> {
    fn save(&mut self) -> Vec<u32> {
        saving::save(&mut self.team.leader, &self.symmetries, self.heading.into())
    }

    fn restore(&mut self, words: &mut Reader) -> Option<()> {
        words.expect(&self.heading)?;
        saving::restore(&mut self.team.leader, &mut self.symmetries, words)?;
        let shared = self.team.leader.shared;
        if shared.learned.read().is_some() {
            self.practice.iter_mut().for_each(|practice| practice.resume(shared));
        }
        Some(())
    }
}
