//! A position that needs advice, and the tests that advice about it must pass.

use posgame_model::{Game, Move, Player, Question, Rules, Vertex};

use super::arena::Arena;
use super::dominance::Dominance;
use super::memo::{Memo, Status};
use super::potential::Potential;
use super::view::View;
use super::{avoidance, involutions, pairs, turns};
use crate::error::Result;

/// The position that the walk has come to. Play has not ended there.
pub(crate) struct Spot<'s, 'a> {
    pub game: &'s Game,
    pub question: Question,
    pub view: &'s View,
    pub arena: &'s Arena<'a>,
    pub(super) memo: &'s mut Memo<'a>,
    pub(super) potential: &'s mut Potential,
}

/// Whether the prover may come back to a position on the path. Only recycled games have cycles,
/// and endless play is Breaker's win.
pub(super) fn cycles_are_won(arena: &Arena) -> bool {
    arena.rules == Rules::Recycled
        && arena.prover == Player::BREAKER
        && arena.question.within.is_none()
}

/// Whether a position has a normal form. An offer is always met from the position before it.
pub(super) fn is_remembered(game: &Game) -> bool {
    game.turns().first_moves.is_none() && game.offer().is_none()
}

/// At least the number of legal moves.
pub(super) fn most_moves(game: &Game, view: &View) -> usize {
    let free = view.free.count() as usize;
    let tokens = game.turns().tokens.map_or(0, |_| view.stones[view.mover as usize].count());
    let is_offering = game.rules().picker() == Some(view.mover);
    (free + 1).saturating_mul(if is_offering { free / 2 } else { tokens.max(1) as usize })
}

/// Whether the prover only has to stop a builder who takes one stone a turn.
fn admits_lemmas(game: &Game, arena: &Arena) -> bool {
    arena.holding_out_is_enough()
        && arena.is_building_game()
        && turns::largest(game, arena.prover.opponent()) == 1
}

/// Whether some disjoint pairs can be kept from going whole to whoever has the dangerous sets, and that is enough.
pub(super) fn admits_pairs(game: &Game, arena: &Arena) -> bool {
    match arena.rules {
        Rules::ChooserPicker | Rules::Recycled => {
            arena.holding_out_is_enough() && game.offer().is_none()
        }
        Rules::Misere | Rules::AvoiderEnforcer => {
            arena.holding_out_is_enough() && avoidance::is_single(game, arena)
        }
        Rules::MakerBreaker | Rules::MakerMaker => admits_lemmas(game, arena),
        Rules::PickerChooser
        | Rules::PickerPainter
        | Rules::RandomTurn
        | Rules::Scoring
        | Rules::StrongScoring
        | Rules::ChatNoir
        | Rules::Angel => false,
    }
}

impl Spot<'_, '_> {
    /// The most memory that the walk needs for trying the opponent's moves here.
    pub fn bytes_for_all_moves(&self) -> usize {
        let list = most_moves(self.game, self.view).saturating_mul(2 * size_of::<Move>());
        list.saturating_add(Dominance::bytes(self.arena))
    }

    pub fn is_provers_move(&self) -> bool {
        self.view.mover == self.arena.prover
    }

    /// Whether the next stone may go anywhere. Until then no saving applies.
    pub fn is_unrestricted(&self) -> bool {
        self.game.turns().first_moves.is_none()
    }

    pub fn image_is_proved(&mut self, symmetry: u32) -> bool {
        let images = self.arena.symmetries().get(symmetry as usize);
        images.filter(|_| is_remembered(self.game)).is_some_and(|images| {
            match self.memo.look_up_image(images) {
                Status::New => false,
                Status::OnPath => cycles_are_won(self.arena),
                Status::Proved => true,
            }
        })
    }

    pub fn potential_holds(&mut self) -> bool {
        self.arena.holding_out_is_enough() && self.potential.holds(self.game, self.view, self.arena)
    }

    pub fn admits_lemmas(&self) -> bool {
        admits_lemmas(self.game, self.arena)
    }

    pub fn admits_pairs(&self) -> bool {
        admits_pairs(self.game, self.arena)
    }

    pub fn is_trapped(&self) -> bool {
        avoidance::is_trapped(self.game, self.view, self.arena)
    }

    pub fn check_mirror(&self, swaps: &[[Vertex; 2]]) -> Result<()> {
        involutions::check_mirror(swaps, self.game, self.view, self.arena)
    }

    pub fn check_pairs(&self, pairs: &[[Vertex; 2]]) -> Result<()> {
        pairs::check(pairs, self.view, self.arena)
    }
}
