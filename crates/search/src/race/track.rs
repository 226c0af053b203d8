//! The boards of a race, its moves, and the reductions that keep its winner.

use posgame_kernel::{Bits, Book, Technique};
use posgame_model::Player;

use super::clock::{Clock, Schedule};
use super::images::Images;
use super::state::{Key, State};
use crate::board::{Board, keep};
use crate::position::{self, Position};

/// The unchanging part of a race. A player whose sets do not count has none.
pub(super) struct Track<'a, const W: usize> {
    pub boards: &'a [Board<W>; 2],
    pub schedule: Schedule,
    pub images: Images<W>,
    pub book: Book<W>,
}

impl<const W: usize> Track<'_, W> {
    pub fn board(&self, player: Player) -> &Board<W> {
        &self.boards[player as usize]
    }

    pub fn uses(&self, technique: Technique) -> bool {
        self.boards[0].uses(technique)
    }

    /// The state with a key. `list` chooses whether supersets are dropped.
    pub fn state(
        &self,
        key: Key<W>,
        list: fn(&Board<W>, position::Key<W>) -> Position<W>,
    ) -> State<W> {
        let side = |player: Player| {
            let (owned, free) = (key.masks[player as usize], key.masks[2]);
            list(self.board(player), position::Key { free, owned, mover: Player::MAKER })
        };
        State { sides: Player::BOTH.map(side), clock: key.clock }
    }

    /// The builder's side alone, with the right player to move.
    pub fn relaxed(&self, state: &State<W>) -> Position<W> {
        let Clock { mover, builder, bound, .. } = state.clock;
        let side = state.side(builder);
        // The relaxation has no bound, so the sets that the bound dropped come back.
        let mut position = if bound.is_some() {
            Position::new(self.board(builder), side.key)
        } else {
            side.clone()
        };
        position.key.mover = if mover == builder { Player::MAKER } else { Player::BREAKER };
        position
    }

    pub fn play(&self, state: &mut State<W>, vertex: u32) {
        let (mover, opponent) = (state.clock.mover, state.clock.mover.opponent());
        state.sides[mover as usize].give_maker(self.board(mover), vertex);
        state.sides[opponent as usize].block(self.board(opponent), vertex);
        state.clock = self.schedule.next_stone(state.clock);
    }

    /// The free vertices of a player's open set that has fewest, if it has at most `most`.
    pub fn nearest(&self, state: &State<W>, player: Player, most: u32) -> Option<Bits<W>> {
        let rests = state.side(player).rests(self.board(player)).map(|(_, rest)| rest);
        if most == 1 {
            return rests.filter(|rest| rest.tail().is_empty()).min();
        }
        rests.min_by_key(|rest| rest.len()).filter(|rest| rest.len() <= most)
    }

    /// A set that the mover can complete in this turn.
    pub fn chance(&self, state: &State<W>) -> Option<Bits<W>> {
        self.nearest(state, state.clock.mover, state.clock.due)
    }

    /// A set that the opponent could complete in the next turn. The mover must put
    /// a stone in it during this turn, and may as well do so now.
    pub fn threat(&self, state: &State<W>) -> Option<Bits<W>> {
        let next = self.schedule.next_turn(state.clock);
        self.nearest(state, next.mover, next.due).filter(|_| self.uses(Technique::Forced))
    }

    /// Reduces a state as far as it goes, and returns the winner if that settles it.
    pub fn reduce(&self, state: &mut State<W>) -> Option<Player> {
        loop {
            let (mover, builder) = (state.clock.mover, state.clock.builder);
            self.apply_bound(state);
            if state.side(builder).sets.is_empty() {
                return Some(builder.opponent());
            }
            if state.clock.hurries_blocker() && self.is_too_late_to_block(state) {
                return Some(builder);
            }
            if self.chance(state).is_some() {
                return Some(mover);
            }
            match self.threat(state) {
                Some(rest) if rest.tail().is_empty() => {
                    rest.iter().for_each(|block| self.play(state, block))
                }
                _ => break,
            }
        }
        // An extra stone never hurts its owner, so nobody needs a vertex that is in no open set.
        if self.uses(Technique::Dead) {
            let used = Player::BOTH.map(|player| {
                state
                    .side(player)
                    .sets
                    .iter()
                    .fold(Bits::EMPTY, |used, &id| used | self.board(player).set(id))
            });
            for (side, own) in state.sides.iter_mut().zip(used) {
                side.key.owned &= own;
                side.key.free &= used[0] | used[1];
            }
        }
        None
    }

    /// Drops a bound that cannot run out, or the sets that cannot be completed before it does.
    pub fn apply_bound(&self, state: &mut State<W>) {
        let Some((_, turns)) = state.clock.bound else { return };
        if turns >= state.free().len() {
            state.clock.bound = None;
        } else if !state.clock.hurries_blocker() {
            let (stones, free) = (self.schedule.stones(state.clock), state.free());
            for ((side, board), stones) in state.sides.iter_mut().zip(self.boards).zip(stones) {
                keep(&mut side.sets, |id| (board.set(id) & free).len() <= stones);
            }
        }
    }

    /// Disjoint sets need a stone each.
    fn is_too_late_to_block(&self, state: &State<W>) -> bool {
        let builder = state.clock.builder;
        let (mut seen, mut needed) = (Bits::EMPTY, 0);
        for (_, rest) in state.side(builder).rests(self.board(builder)) {
            if !rest.meets(seen) && (needed == 0 || self.uses(Technique::Potential)) {
                (seen, needed) = (seen | rest, needed + 1);
            }
        }
        needed > self.schedule.stones(state.clock)[builder.opponent() as usize]
    }
}
