//! The certificate of a win that another search has found.
//!
//! A strategy must answer each of the loser's moves in each position, which takes far longer than finding the
//! win. An attack that is told the builder's moves goes over the same lines, and answers most defences at once.

use posgame_kernel::threads::on_large_stack;
use posgame_kernel::{Bits, Budget, Limit, Settings, width};
use posgame_model::{Game, Player, Vertex};

use super::attacker::{Attacker, Shared};
use super::evaluator;
use super::field::{BLOCKER, BUILDER, Ground, Sides};
use super::pace::{Pace, Turn};
use crate::proof::Proof;
use crate::report::Verdict;

/// Gives a winning move of the builder's, in any position that its own moves lead to.
pub type Oracle<'a> = &'a mut (dyn FnMut(&Game) -> Result<Vertex, Limit> + Send);

/// The proof of the builder's win in maker-maker, with single stones and no bound, before play has ended.
/// `None` if an attack cannot take the game.
pub fn retrace(
    game: &Game,
    builder: Player,
    budget: &Budget,
    oracle: Oracle,
) -> Result<Option<Proof>, Limit> {
    let Some(sides) = Sides::of(game, builder, || false) else { return Ok(None) };
    let settings =
        Settings { prove: true, checkpoint: None, guide: None, ..budget.settings.clone() };
    let (own, vertices) =
        (Budget::with_archive(&settings, budget.monitor()), &sides.residuals[0].vertices);
    let mut limit = None;
    let mut tell = |stones: [Vec<u32>; 2]| {
        let mut position = game.clone();
        for (owner, stones) in [builder, builder.opponent()].into_iter().zip(stones) {
            stones
                .into_iter()
                .for_each(|at| position.set_owner(vertices[at as usize], Some(owner)));
        }
        position.set_to_move(builder);
        let told = oracle(&position).inspect_err(|&reached| limit = Some(reached));
        told.ok().map(|vertex| sides.residuals[0].number(vertex))
    };
    let run = match sides.vertex_count().div_ceil(64) {
        ..=2 => follow::<{ width(2, 4) }>,
        3..=4 => follow::<4>,
        5..=8 => follow::<8>,
        9..=16 => follow::<{ width(16, 32) }>,
        _ => follow::<32>,
    };
    let mover = if game.to_move() == builder { BUILDER } else { BLOCKER };
    let found = on_large_stack(|| run(&sides, builder, mover, &own, &mut tell))?;
    budget.include(own.nodes());
    let [residual, _] = sides.residuals;
    match found {
        Some(verdict) => Ok(crate::solve::solution(game, residual, verdict, &own).proof),
        None => limit.or(own.exhausted()).map_or(Ok(None), Err),
    }
}

/// From the builder's and the blocker's stones to the builder's move, which may be in no open set. `None` at a limit.
type Tell<'a> = &'a mut (dyn FnMut([Vec<u32>; 2]) -> Option<Option<u32>> + Send);

fn follow<const W: usize>(
    sides: &Sides,
    builder: Player,
    mover: Player,
    budget: &Budget,
    tell: Tell,
) -> Option<Verdict> {
    let ground = Ground::<W>::new(sides, budget.settings.techniques);
    let shared = Shared::new(&ground, budget, evaluator::fitted(), budget.settings.memory / 2);
    // An extra stone never hurts its owner, so any vertex does for one that is in no open set.
    let mut oracle = |stones: [Bits<W>; 2], free: Bits<W>| {
        tell(stones.map(|own| own.iter().collect()))?.or(free.first())
    };
    let mut attacker = Attacker::leader(&shared);
    attacker.oracle = Some(&mut oracle);
    let win = attacker.solve(Turn { mover, pace: Pace::Free }, u64::MAX).solved()?;
    Some(attacker.verdict(builder, &win.card, ground.symmetries.permutations().to_vec()))
}
