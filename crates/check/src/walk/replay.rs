//! What holds for scores, and on boards with an order or with flanks, where most savings are false.

use super::spot::ANY;
use super::{OpenSet, Spot};
use crate::game::holds_a_pair;
use crate::weights::Weighing;
use crate::{Aim, BOTH, Player, Result, Vertex, push_packed, sorted};

impl<'a> Spot<'a> {
    pub(super) fn score(&self) -> i64 {
        self.open
            .iter()
            .filter(|set| set.size == 0)
            .map(|set| self.game.rules.points(set.owner))
            .sum()
    }

    fn unfilled(&self, owner: Player) -> impl Iterator<Item = &OpenSet<'a>> + Clone {
        self.sets_of(owner).filter(|set| set.size > 0)
    }

    /// Whether the prover is sure of a score. An error if it is out of reach.
    pub(super) fn has_score(&self, score: i64) -> Result<bool> {
        let (at, prover) = (&self.position, self.aim.prover());
        // How many sets the opponent may still fill.
        let slack = (self.score() - score) * [1, -1][prover];
        let [own, opponents] = [prover, !prover].map(|owner| self.unfilled(owner).count() as i64);
        let name = self.game.title(prover);
        require!(
            slack + own >= 0,
            "play reaches a position in which {name} cannot get the score {score}"
        );
        let weighing = Weighing { heaviest: usize::from(at.mover != prover), ..Weighing::HALVING };
        let sets = self.sized(self.unfilled(!prover));
        let has_potential = self.game.order.is_empty() && at.turns.are_single() && slack >= 0;
        Ok(slack >= opponents
            || has_potential
                && weighing.is_surely_below(slack as u64 + 1, 64, sets, at.owners.len()))
    }

    /// With an order or flanks, adds which vertices are free and which sets unfilled. Otherwise adds the
    /// residues with their vertices numbered afresh: the others are spare moves, which never help.
    pub(super) fn replay_form(&self, mut form: Vec<u8>) -> Vec<u8> {
        if self.game.order.is_empty() && self.game.flanks.is_empty() {
            let live = sorted(self.open.iter().flat_map(|set| self.residue(set)));
            let ranks = |set| {
                Vec::from_iter(self.residue(set).map(|v| live.partition_point(|&low| low < v) + 2))
            };
            for owner in BOTH {
                let mut sets = Vec::from_iter(self.unfilled(owner).map(ranks));
                sets.sort_unstable();
                sets.iter()
                    .flat_map(|set| set.iter().chain(&[0]))
                    .chain(&[1])
                    .for_each(|&n| push_packed(&mut form, n));
            }
        } else {
            let (start, vertices, sets) =
                (form.len(), self.position.owners.len(), self.game.sets[0].count());
            let unfilled = BOTH.into_iter().flat_map(|owner| self.unfilled(owner));
            let places = unfilled.map(|set| vertices + set.owner as usize * sets + set.number);
            for place in self.position.owned_by(None).chain(places) {
                form.resize(form.len().max(start + place / 8 + 1), 0);
                form[start + place / 8] |= 1 << (place % 8);
            }
        }
        form
    }

    /// The position in which the lead has one twin and the other the other.
    pub(super) fn share_twins(&self, [one, other]: [Vertex; 2]) -> Result<Self> {
        let (game, mut next) = (self.game, self.position.clone());
        let is_plain = game.rules.is_scored() && game.order.is_empty() && next.turns.are_single();
        require!(is_plain, "`twins` needs a score, single stones and no order");
        require!(
            one != other && next.is_free(one) && next.is_free(other),
            "twins are two free vertices"
        );
        let rests = |own: Vertex, twin: Vertex| {
            let alone = self
                .open
                .iter()
                .filter(|set| set.members.contains(&own) && !set.members.contains(&twin));
            let rest = |set: &OpenSet<'a>| {
                (set.owner as u8, Vec::from_iter(self.residue(set).filter(|&v| v != own)))
            };
            let mut rests = Vec::from_iter(alone.map(rest));
            rests.sort_unstable();
            rests
        };
        require!(rests(one, other) == rests(other, one), "vertices {one} and {other} are no twins");
        (next.owners[one], next.owners[other]) = (Some(Player::Lead), Some(Player::Other));
        self.at(next, self.aim, ANY)
    }

    /// The pairing that holds under an order: the prover only ever answers, and each answer can be played.
    pub(super) fn check_replies(&self, pairs: &[[Vertex; 2]]) -> Result<()> {
        let (game, at, prover) = (self.game, &self.position, self.aim.prover());
        let (false, Aim::Answer(question, answer)) = (game.order.is_empty(), self.aim) else {
            reject!("`replies` is for a win or a draw on a board with an order")
        };
        require!(
            game.rules.is_building() && at.turns.are_single(),
            "`replies` needs single stones, and sets that win"
        );
        require!(at.mover != prover, "`replies` needs the opponent to move");
        self.budget.spend(at.owners.len() * (pairs.len() + self.open.len()))?;
        // The prover gets every upper vertex that is taken at all.
        let (partners, mut is_upper) = (at.partners(pairs)?, vec![false; at.owners.len()]);
        for &[low, high] in pairs {
            let comes_first =
                |under| under == low || !at.is_free(under) || game.below[low].contains(under);
            is_upper[high] =
                game.below[high].contains(low) && game.below[high].iter().all(comes_first);
            let is_playable =
                is_upper[high] || game.is_supported(at, low) && game.is_supported(at, high);
            require!(is_playable, "vertex {high} may not be playable as the answer to {low}");
        }
        let mut sure = self.sets_of(prover).filter(|set| self.residue(set).all(|v| is_upper[v]));
        let ends =
            sorted(sure.clone().filter(|set| set.size == 1).flat_map(|set| self.residue(set)));
        let is_unreachable =
            |vertex: Vertex| ends.iter().any(|&end| game.below[vertex].contains(end));
        for vertex in at.owned_by(None) {
            require!(
                partners[vertex].is_some() || is_unreachable(vertex),
                "vertex {vertex} has no answer"
            );
        }
        for set in self.sets_of(!prover) {
            let is_denied = self.residue(set).any(|v| is_upper[v] || is_unreachable(v));
            require!(
                is_denied || holds_a_pair(set.members, &partners),
                "the replies leave a set of the opponent's open"
            );
        }
        let builds = sure.next().is_some() && (!answer || question.within.is_none());
        require!(
            builds || self.holding_out_is_enough(),
            "the replies do not give the section's answer"
        );
        Ok(())
    }
}
