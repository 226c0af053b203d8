//! The plans that take one line: forcing moves, and then a fork, a pairing or a potential.

use std::sync::Arc;

use posgame_conventions::{Engine, find_pairing};
use posgame_model::Move;
use posgame_proof::Theorem;

use crate::plan::{End, Plan};
use crate::position::{Position, Set};

/// The prover's moves in a line: in a simple race, and in any other game besides those that are due.
const MOST_MOVES: [u32; 2] = [12, 1];
/// The positions that are looked at for one line.
const MOST_POSITIONS: u64 = 1_500;
const PAIRING_RETREATS: u32 = 30;

pub(crate) struct LineSearch<'a> {
    oracle: &'a mut dyn Engine,
    pub positions: u64,
    /// Whether a longer line might do.
    is_cut: bool,
}

impl<'a> LineSearch<'a> {
    pub fn new(oracle: &'a mut dyn Engine) -> Self {
        Self { oracle, positions: 0, is_cut: false }
    }

    /// One with the fewest moves.
    pub fn shortest(&mut self, position: &Position) -> Option<Arc<Plan>> {
        let due = position.game.turns().due(position.game.to_move()).min(3);
        let most = if position.is_simple_race() { MOST_MOVES[0] } else { MOST_MOVES[1] + due };
        for moves in 0..=most {
            self.is_cut = false;
            let found = self.within(position, moves);
            if found.is_some() || !self.is_cut {
                return found;
            }
        }
        None
    }

    fn within(&mut self, position: &Position, moves: u32) -> Option<Arc<Plan>> {
        self.positions += 1;
        if let Some(success) = position.success() {
            return success.then(|| Plan::End(End::Decided).into());
        }
        let survivors = (!position.is_provers_move()).then(|| position.survivors());
        if survivors.as_ref().is_some_and(Vec::is_empty) {
            let threats = position.lacking(position.prover(), 1).iter().take(2);
            return Some(
                Plan::End(if position.is_simple_race() {
                    End::Fork(threats.collect())
                } else {
                    End::Stuck
                })
                .into(),
            );
        } else if let Some(end) = self.holding_out(position) {
            return Some(Plan::End(end).into());
        }
        match survivors.as_deref() {
            Some(&[step]) => {
                Some(Plan::Forced(step, self.within(&position.after(step)?, moves)?).into())
            }
            Some(_) => None,
            None if self.positions > MOST_POSITIONS => None,
            None if moves == 0 => {
                self.is_cut = true;
                None
            }
            None => {
                let lines = candidates(position, moves).into_iter().filter_map(|step| {
                    Some(Plan::Play(step, self.within(&position.after(step)?, moves - 1)?))
                });
                lines
                    .take(if moves == 1 { usize::MAX } else { 1 })
                    .min_by_key(Plan::cost)
                    .map(Arc::new)
            }
        }
    }

    fn holding_out(&mut self, position: &Position) -> Option<End> {
        position.may_hold_out().then_some(())?;
        let (game, question) = (&position.game, position.question);
        let pairs = match position.is_simple_race() {
            true => find_pairing(&position.sets_of(position.prover().opponent()), PAIRING_RETREATS)
                .map(|pairs| {
                    pairs.iter().map(|pair| [pair.lowest(), pair.tail().lowest()]).collect()
                }),
            false => self.oracle.pairing(game, question),
        };
        if let Some(mut pairs) =
            pairs.filter(|pairs| position.follows_from(&Theorem::Pairs(pairs.clone())))
        {
            pairs.sort_unstable();
            return Some(End::Pairs(pairs));
        }
        let swaps = self
            .oracle
            .mirror(game, question)
            .filter(|swaps| position.follows_from(&Theorem::Mirror(swaps.clone())));
        position.has_potential().then_some(End::Potential).or(swaps.map(End::Mirror))
    }
}

/// In a simple race a line goes on only after a threat, and can end after any move only by holding out.
fn candidates(position: &Position, moves: u32) -> Vec<Move> {
    if !position.is_simple_race() {
        return position.game.legal_moves();
    }
    let (prover, opponent) = (position.prover(), position.prover().opponent());
    let urgent = position.lacking(prover, 1).first().or(position.lacking(opponent, 1).first());
    let mut vertices = position.lacking(prover, 2);
    if moves == 1
        && (position.may_hold_out() || position.game.rules().winner_by_set(prover).is_none())
    {
        position.sets_of(opponent).into_iter().for_each(|set| vertices |= set);
    }
    urgent.map_or(vertices, |vertex| Set::EMPTY.with(vertex)).iter().map(Move::Take).collect()
}
