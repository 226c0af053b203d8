//! Attacks: the search for one player's win on a large board, with single stones and no bound.
//!
//! It cannot show that there is none. In return it keeps one number for a position, the size that a network
//! expects of its proof, tries only the builder's best moves, and answers most defences with a few wins.

mod advice;
mod attacker;
mod book;
mod campaign;
mod card;
mod cases;
mod contest;
mod cover;
mod deck;
mod evaluator;
mod field;
mod library;
mod node;
mod pace;
mod practice;
mod rehearsal;
mod retrace;
mod saving;
mod study;
mod toll;
mod tree;

use posgame_kernel::threads::on_large_stack;
use posgame_kernel::{Budget, Limit, Monitor, Settings, Technique, width};
use posgame_model::{Game, Player};

use self::attacker::{Attacker, Shared};
pub use self::campaign::{RIVALS_SHARE, Rival};
pub use self::contest::{is_contest, likely_move};
use self::field::{BLOCKER, BUILDER, Ground, Sides};
use self::node::Outcome;
use self::pace::{Pace, Turn};
pub use self::retrace::retrace;
pub use self::study::{difficulty, study};
use crate::report::Solution;
use crate::residual::MAX_VERTICES;

/// How an attack ended.
#[derive(Debug)]
pub enum Ending {
    /// The builder wins.
    Won(Box<Solution>),
    /// It looks hopeless, or the rival has the answer. That says nothing of who wins.
    Abandoned,
    /// A limit came first.
    Limit(Limit),
}

/// Looks for the builder's win in maker-maker or Maker-Breaker, with single stones, before play has
/// ended. Returns the nodes too, with the rival's.
pub fn solve(
    game: &Game,
    builder: Player,
    settings: &Settings,
    monitor: &Monitor,
    rival: Rival,
) -> (Ending, u64) {
    let budget = Budget::with_archive(settings, monitor);
    let Some(sides) = Sides::of(game, builder, || budget.exhausted().is_some()) else {
        return (budget.exhausted().map_or(Ending::Abandoned, Ending::Limit), 0);
    };
    let run = match sides.vertex_count().div_ceil(64) {
        ..=2 => campaign::run::<{ width(2, 4) }>,
        3..=4 => campaign::run::<4>,
        5..=8 => campaign::run::<8>,
        9..=16 => campaign::run::<{ width(16, 32) }>,
        _ => campaign::run::<32>,
    };
    let mover = if game.to_move() == builder { BUILDER } else { BLOCKER };
    let found = on_large_stack(|| run(game, &sides, builder, mover, &budget, rival)).flatten();
    let (nodes, [residual, _]) = (budget.nodes(), sides.residuals);
    let ending = match found {
        Ok(Some(verdict)) => {
            Ending::Won(Box::new(crate::solve::solution(game, residual, verdict, &budget)))
        }
        Ok(None) => Ending::Abandoned,
        Err(limit) => Ending::Limit(limit),
    };
    (ending, nodes)
}

/// About how many positions the proof of an attack by the player to move would have, by a short look.
pub fn expected_size(game: &Game, settings: &Settings) -> Option<f32> {
    const NODES: u64 = 200;
    let sides = Sides::of(game, game.to_move(), || false).filter(|sides| {
        sides.vertex_count() <= MAX_VERTICES && settings.techniques.has(Technique::Attack)
    })?;
    let (monitor, ground) =
        (Monitor::default(), Ground::<{ width(16, 32) }>::new(&sides, settings.techniques));
    let budget = Budget::unspent(settings, &monitor);
    let shared = Shared::new(&ground, &budget, evaluator::fitted(), settings.memory);
    let mut attacker = Attacker::leader(&shared);
    attacker.evaluator.is_trusting = true;
    let look = || attacker.solve(Turn { mover: BUILDER, pace: Pace::Free }, NODES);
    Some(match on_large_stack(look).ok()? {
        Outcome::Solved(win) => win.size,
        Outcome::Open(progress) => progress.cost + progress.done,
    })
}
