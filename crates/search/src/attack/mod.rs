//! Attacks: the search for one player's win on a large board, with single stones and no bound.
//!
//! It cannot show that there is none. In return it keeps one number for a position, the size that a network
//! expects of its proof, tries only the builder's best moves, and answers most defences with a few wins.

mod attacker;
mod campaign;
mod card;
mod cases;
mod deck;
mod field;
mod guide;
mod node;
mod pace;
mod saving;
mod study;

use std::sync::atomic::AtomicBool;

use posgame_model::{Game, Player};

use self::attacker::{Attacker, Camp, Outcome};
pub use self::campaign::RIVALS_SHARE;
use self::deck::Deck;
use self::field::{BLOCKED, BLOCKER, BUILDER, Ground};
use self::pace::{Pace, Turn};
pub use self::study::study;
use crate::evaluation::Networks;
use crate::proof::Archive;
use crate::report::Solution;
use crate::residual::Residual;
use crate::shared::Budget;
use crate::store::Store;
use crate::{Limit, Monitor, Settings, Technique, team};

/// The open sets of the builder and of the blocker.
struct Matter {
    residuals: [Residual; 2],
    is_strong: bool,
}

impl Matter {
    fn of(game: &Game, builder: Player, interrupted: impl Fn() -> bool) -> Option<Self> {
        let mut residuals = Residual::of_both(game, interrupted)?;
        residuals.rotate_left(builder as usize);
        let fits = |residual: &Residual| {
            residual.check_size().is_ok()
                && residual.sets.iter().all(|set| (1..BLOCKED.into()).contains(&set.len()))
        };
        residuals.iter().all(fits).then_some(Self { residuals, is_strong: !game.is_plain() })
    }

    fn vertex_count(&self) -> usize {
        self.residuals[0].vertices.len()
    }
}

impl<'a, const W: usize> Camp<'a, W> {
    fn new(
        ground: &'a Ground<W>,
        budget: &'a Budget<'a>,
        networks: &'a Networks,
        bytes: usize,
    ) -> Self {
        Self {
            ground,
            budget,
            networks,
            // The rest is for the cards, the threads and the allocator, whose gaps add a third in a long run.
            table: Store::new(bytes / 3 * 2),
            deck: Deck::default(),
            finished: AtomicBool::new(false),
        }
    }
}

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

/// Another search, which gets a number of nodes now and then, and hears whether the attack looks bleak.
/// It returns those that it spent, and whether the attack is still needed.
pub type Rival<'a> = &'a mut (dyn FnMut(u64, bool) -> (u64, bool) + Send);

/// Looks for the builder's win in maker-maker or Maker-Breaker, with single stones, before play has
/// ended. Returns the nodes too, with the rival's.
pub fn solve(
    game: &Game,
    builder: Player,
    settings: &Settings,
    monitor: &Monitor,
    rival: Rival,
) -> (Ending, u64) {
    let archive = settings.keeps_steps().then(|| Archive::new(settings.memory / 8 * 3));
    let budget = Budget::new(settings, monitor, archive.as_ref());
    let Some(matter) = Matter::of(game, builder, || budget.exhausted().is_some()) else {
        return (budget.exhausted().map_or(Ending::Abandoned, Ending::Limit), 0);
    };
    let run = match matter.vertex_count().div_ceil(64) {
        ..=2 => campaign::run::<2>,
        3..=4 => campaign::run::<4>,
        5..=8 => campaign::run::<8>,
        _ => campaign::run::<16>,
    };
    let mover = if game.to_move() == builder { BUILDER } else { BLOCKER };
    let found = team::on_large_stack(|| run(&matter, builder, mover, &budget, rival)).flatten();
    let (nodes, [residual, _]) = (budget.nodes(), matter.residuals);
    let ending = match found {
        Ok(Some(verdict)) => {
            let archive = archive.filter(|_| settings.prove);
            Ending::Won(Box::new(crate::solve::solution(game, residual, verdict, archive)))
        }
        Ok(None) => Ending::Abandoned,
        Err(limit) => Ending::Limit(limit),
    };
    (ending, nodes)
}

/// About how many positions the proof of an attack by the player to move would have, by a short look.
pub fn expected_size(game: &Game, settings: &Settings) -> Option<f32> {
    const NODES: u64 = 200;
    let matter = Matter::of(game, game.to_move(), || false)
        .filter(|_| settings.techniques.has(Technique::Attack))?;
    let (monitor, ground) = (Monitor::default(), Ground::<16>::new(&matter, settings.techniques));
    let budget = Budget::unspent(settings, &monitor);
    let camp = Camp::new(&ground, &budget, guide::fitted(), settings.memory);
    let mut attacker = Attacker::new(&camp);
    attacker.guide.is_trusting = true;
    let look = || attacker.solve(Turn { mover: BUILDER, pace: Pace::Free }, NODES);
    Some(match team::on_large_stack(look).ok()? {
        Outcome::Won { size, .. } => size,
        Outcome::Open { cost, done } => cost + done,
    })
}
