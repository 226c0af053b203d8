//! The opponent's moves that need no answer: those that ignore a threat, and dominated ones.

use super::{OpenSet, Spot};
use crate::{Bits, Move, Question, Result, Rules, Vertex};

impl Spot<'_> {
    /// `None` if the prover wins at a glance. Otherwise those of the `free` vertices that meet the prover's threats.
    pub(super) fn despite_threats(
        &self,
        question: Question,
        free: impl Fn() -> Bits,
    ) -> Option<Bits> {
        let (game, at, prover) = (self.game, &self.position, self.aim.prover());
        let can_complete = |player| {
            let stones = at.next_turn(player);
            self.sets_of(player).filter(move |set| set.size <= stones)
        };
        let (threats, is_playable) = (can_complete(prover), |v| game.is_supported(at, v));
        let wins = if game.rules == Rules::ChooserPicker {
            // Chooser can wait for one vertex, which must be offered or come last.
            question.within.is_none() && threats.clone().next().is_some()
        } else {
            let may_play =
                game.rules.is_building() && (game.is_classical() || at.turns.are_single());
            may_play
                && at.mover == prover
                && threats.clone().any(|set| self.residue(set).all(is_playable))
        };
        let must_block = game.rules.is_building() && game.order.is_empty() && at.mover != prover;
        match threats.clone().min_by_key(|set| set.size) {
            _ if wins => None,
            Some(smallest) if must_block && can_complete(at.mover).next().is_none() => {
                // Some stone of this turn must go there, and it may as well be the next.
                let meets = |set: &OpenSet, vertex| set.members.binary_search(&vertex).is_ok();
                let is_enough = |&v: &Vertex| {
                    at.next_turn(at.mover) > 1 || threats.clone().all(|set| meets(set, v))
                };
                let blocks = Bits::of(at.owners.len(), self.residue(smallest).filter(is_enough));
                Some(blocks).filter(|blocks| blocks.iter().next().is_some())
            }
            _ => Some(free()),
        }
    }

    /// The legal moves, less those that take no candidate and those that another makes needless.
    pub(super) fn opponents_moves(&self, candidates: &Bits) -> Result<Vec<Move>> {
        let (game, at) = (self.game, &self.position);
        if candidates.iter().next().is_none() {
            return Ok(Vec::new());
        } else if self.is_on_residues {
            return self.undominated();
        }
        let mut moves = game.moves(at, self.budget)?;
        moves.retain(|&step| !matches!(step, Move::Take(vertex) if !candidates.contains(vertex)));
        let is_free_choice = game.rules.picker().is_none_or(|picker| picker == at.mover)
            && game.rules != Rules::Recycled
            && game.order.is_empty()
            && game.flanks.is_empty()
            && at.turns.first_moves.is_none();
        if !is_free_choice {
            return Ok(moves);
        }

        // A free vertex *covers* another if it lies in every open set through that.
        let free = Vec::from_iter(at.owned_by(None));
        let mut common: Vec<Option<Vec<Vertex>>> = vec![None; at.owners.len()];
        self.budget.briefly(|| {
            self.open.iter().try_for_each(|set| {
                for vertex in self.residue(set) {
                    if let Some(kept) = &mut common[vertex] {
                        kept.retain(|&other| {
                            other == vertex || set.members.binary_search(&other).is_ok()
                        });
                    } else {
                        self.budget.reserve(set.size, 16)?;
                        common[vertex] = Some(self.residue(set).collect());
                    }
                }
                self.budget.spend(set.size * set.size)
            })
        })?;
        let covering = |light: Vertex| common[light].as_ref().unwrap_or(&free).iter().copied();
        let covers = |heavy, light: Vertex| {
            common[light].as_ref().is_none_or(|kept| kept.binary_search(&heavy).is_ok())
        };
        // Of twins, which cover each other, the lowest stays; so neither order has a cycle.
        let lower_twins =
            |v| covering(v).take_while(move |&u| u < v).filter(move |&u| covers(v, u));
        self.budget.spend(moves.len().saturating_mul(free.len()))?;
        moves.retain(|&step| match step {
            Move::Take(v) if game.rules.is_avoidance() => {
                !free.iter().any(|&u| covers(v, u) && (u < v || !covers(u, v)))
            }
            Move::Take(v) => !covering(v).any(|u| u < v || !covers(v, u)),
            Move::Offer([u, v]) => {
                lower_twins(u).next().is_none() && lower_twins(v).all(|w| w == u)
            }
            Move::Shift(_) | Move::Done => true,
        });
        Ok(moves)
    }
}
