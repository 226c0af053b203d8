//! Runs the threads of an attack, in growing stretches, for as long as it looks worth while.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use posgame_model::Player;

use super::attacker::{Attacker, Camp, Outcome};
use super::card::Card;
use super::field::Ground;
use super::node::HOPELESS;
use super::pace::{Pace, Turn};
use super::{Matter, Rival, guide, saving};
use crate::findings::kinds;
use crate::report::Verdict;
use crate::shared::Budget;
use crate::{Limit, Method, team};

/// The first stretch, which is too short for more threads to pay.
const FIRST_NODES: u64 = 1_000;
/// The rival gets one node for so many of the attack's, and one such share of the memory.
pub const RIVALS_SHARE: usize = 16;
/// An attack whose proof seems to need more positions than this is bleak. The rival then gets as many
/// nodes as it does. It is abandoned after so many, if it has been bleak for two thirds of them.
const MOST_EXPECTED: f32 = 1.5e7;
const BLEAK_NODES: u64 = 200_000;

struct Campaign<'a, 'r, const W: usize> {
    leader: Attacker<'a, W>,
    helpers: Vec<Attacker<'a, W>>,
    mover: Player,
    rival: Rival<'r>,
    /// When the nodes come to this, the attack is judged and the rival has a turn.
    next_review: u64,
    /// The nodes when it last was not bleak.
    hopeful_at: u64,
}

/// `None` if the attack is abandoned.
pub(super) fn run<const W: usize>(
    matter: &Matter,
    builder: Player,
    mover: Player,
    budget: &Budget,
    rival: Rival,
) -> Result<Option<Verdict>, Limit> {
    let settings = budget.settings;
    let ground = Ground::<W>::new(matter, settings.techniques);
    let bytes = settings.memory / 8 * if settings.keeps_steps() { 4 } else { 7 };
    let camp = Camp::new(&ground, budget, guide::fitted(), bytes);
    let leader = Attacker::new(&camp);
    let mut campaign = Campaign {
        leader,
        helpers: Vec::new(),
        mover,
        rival,
        next_review: FIRST_NODES,
        hopeful_at: 0,
    };
    let [own, others] = matter.residuals.each_ref().map(|residual| residual.fingerprint());
    let (heading, mut symmetries) = (
        [kinds::ATTACKS[builder as usize], own, others],
        ground.symmetries.permutations().to_vec(),
    );
    let restored = budget.restore(|words| {
        words.expect(&heading)?;
        saving::restore(&mut campaign.leader, &mut symmetries, words)
    });
    let write = |campaign: &mut Campaign<W>| {
        saving::save(&mut campaign.leader, &symmetries, heading.into())
    };
    let found = restored.and_then(|()| budget.with_saves(&mut campaign, Campaign::search, write));
    let win = |card: Arc<Card<W>>| Verdict {
        winner: builder,
        first: card.first,
        method: Method::Attack,
        proof: card.record(&ground, &mut campaign.leader.journal),
        symmetries,
        after_moves: None,
    };
    let verdict = found.map(|card| card.map(win));
    drop(campaign);
    camp.table.discard();
    verdict
}

impl<const W: usize> Campaign<'_, '_, W> {
    fn search(&mut self) -> Result<Option<Arc<Card<W>>>, Limit> {
        let budget = self.leader.camp.budget;
        loop {
            budget.exhausted().map_or(Ok(()), Err)?;
            let cost = match self.stretch(self.next_review.saturating_sub(budget.nodes())) {
                Outcome::Won { card, .. } => return Ok(Some(card)),
                Outcome::Open { cost, .. } => cost,
            };
            budget.exhausted().map_or(Ok(()), Err)?;
            let is_bleak = cost > MOST_EXPECTED;
            if !is_bleak {
                self.hopeful_at = budget.nodes();
            }
            if cost >= HOPELESS || budget.nodes() > BLEAK_NODES.max(3 * self.hopeful_at) {
                return Ok(None);
            }
            let share = if is_bleak { 1 } else { RIVALS_SHARE as u64 };
            let (spent, is_needed) = (self.rival)(self.next_review / share, is_bleak);
            budget.include(spent);
            if !is_needed {
                return Ok(None);
            }
            self.next_review = 2 * self.next_review.max(budget.nodes());
            let camp = self.leader.camp;
            self.helpers.resize_with(budget.settings.threads.max(1) - 1, || Attacker::new(camp));
        }
    }

    /// Searches about so many nodes.
    fn stretch(&mut self, nodes: u64) -> Outcome<W> {
        let (finished, mover) = (&self.leader.camp.finished, self.mover);
        let share = nodes / (1 + self.helpers.len() as u64);
        finished.store(false, Relaxed);
        let outcomes = team::together(&mut self.leader, &mut self.helpers, |attacker| {
            let outcome = attacker.solve(Turn { mover, pace: Pace::Free }, share);
            finished.store(true, Relaxed);
            attacker.journal.flush();
            outcome
        });
        let best =
            outcomes.into_iter().max_by_key(|outcome| matches!(outcome, Outcome::Won { .. }));
        best.expect("the leader has an outcome")
    }
}
