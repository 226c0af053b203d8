//! The moves of every convention, and what they do.

use crate::{Game, IllegalMove, Player, Rules, Vertex};

/// One step of play. A turn may have several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// Takes a free vertex. In an offer game: keeps it, or makes it red. In a chase: blocks it, or
    /// moves to it.
    Take(Vertex),
    /// Offers two free vertices.
    Offer([Vertex; 2]),
    /// Lifts a token and puts it down again, perhaps where it was.
    Shift {
        /// Where it was.
        from: Vertex,
        /// Where it goes.
        to: Vertex,
    },
    /// Ends a monotone turn; or makes no vertex red, so that a lone last one is blue; or jumps off
    /// the field of a chase.
    Done,
}

impl Game {
    /// Every legal move, in increasing order. An offer has its smaller vertex first.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.ending().is_some() {
            return Vec::new();
        }
        let mover = self.to_move();
        if let Some((field, cell)) = self.field().zip(self.runner())
            && mover == Player::RUNNER
        {
            return self.jumps_from(field, cell);
        }
        let free = || self.owned_by(None);
        if self.rules().picker() == Some(mover) {
            let offers_with =
                |low| free().filter(move |&high| high > low).map(move |high| [low, high]);
            return free().flat_map(offers_with).map(Move::Offer).collect();
        }
        if self.must_shift() {
            let places = |from| {
                self.board().vertices().filter(move |&to| to == from || self.owner(to).is_none())
            };
            let shifts = |from| places(from).map(move |to| Move::Shift { from, to });
            return self.owned_by(Some(mover)).flat_map(shifts).collect();
        }
        let takes = free().filter(|&vertex| self.may_take(vertex).is_ok()).map(Move::Take);
        takes.chain(self.may_be_done().then_some(Move::Done)).collect()
    }

    /// Takes a vertex for the player whose move it is.
    pub fn play(&mut self, vertex: Vertex) -> Result<(), IllegalMove> {
        self.make(Move::Take(vertex))
    }

    /// Makes a move for the player whose move it is. An illegal one changes nothing.
    pub fn make(&mut self, step: Move) -> Result<(), IllegalMove> {
        if let Some(ending) = self.ending() {
            return Err(IllegalMove::GameOver(ending));
        }
        if let Some(field) = self.shared_field() {
            return self.make_in_chase(&field, step);
        }
        let mover = self.to_move();
        let must_offer = self.rules().picker() == Some(mover);
        match step {
            Move::Offer([one, other]) if must_offer => {
                self.require_free(one)?;
                self.require_free(other)?;
                require(one != other, "an offer is of two different vertices")?;
                self.offer = Some([one.min(other), one.max(other)]);
            }
            _ if must_offer => {
                return Err(IllegalMove::Unfit("Picker must offer two vertices, as u/v"));
            }
            Move::Offer(_) => return Err(IllegalMove::Unfit("it is not the time for an offer")),

            Move::Shift { from, to } if self.must_shift() => {
                let owner = self.owners.get(from as usize).ok_or(IllegalMove::NoSuchVertex)?;
                require(*owner == Some(mover), "only a token of the mover's can be lifted")?;
                if to != from {
                    self.require_free(to)?;
                }
                self.owners.swap(from as usize, to as usize);
                self.end_turn();
            }
            _ if self.must_shift() => {
                return Err(IllegalMove::Unfit(
                    "all tokens are down, so one must move, as from:to",
                ));
            }
            Move::Shift { .. } => {
                return Err(IllegalMove::Unfit(
                    "a token moves only once all are down, in a recycled game",
                ));
            }

            Move::Take(vertex) => {
                self.may_take(vertex)?;
                self.take(mover, vertex);
            }
            Move::Done => {
                require(self.may_be_done(), "the turn cannot be ended now")?;
                if self.rules() == Rules::PickerPainter {
                    self.owners.iter_mut().for_each(|owner| *owner = owner.or(Some(Player::Other)));
                } else {
                    self.end_turn();
                }
            }
        }
        Ok(())
    }

    fn may_take(&self, vertex: Vertex) -> Result<(), IllegalMove> {
        self.require_free(vertex)?;
        require(self.offer.is_none_or(|offer| offer.contains(&vertex)), "it is not on offer")?;
        require(self.is_supported(vertex), "a vertex below it is still free")?;
        let is_allowed =
            self.turns.first_moves.as_ref().is_none_or(|allowed| allowed.contains(&vertex));
        require(is_allowed, "it is not one of the allowed first moves")
    }

    /// [`play`](Self::play) for a caller who knows that the move is legal, which spares a look at every set.
    pub fn play_unchecked(&mut self, vertex: Vertex) {
        self.take(self.to_move(), vertex);
    }

    fn take(&mut self, mover: Player, vertex: Vertex) {
        let owner = if self.rules() == Rules::PickerPainter { Player::Lead } else { mover };
        self.owners[vertex as usize] = Some(owner);
        if let Some([low, high]) = self.offer.take() {
            self.owners[(low + high - vertex) as usize] = Some(owner.opponent());
        } else if self.rules().picker().is_none() && self.turns.spend_stone(mover) {
            self.end_turn();
        }
    }

    pub(crate) fn end_turn(&mut self) {
        self.turns.end_turn();
        self.to_move = self.to_move.opponent();
    }

    fn must_shift(&self) -> bool {
        self.turns
            .tokens
            .is_some_and(|tokens| self.owned_by(Some(self.to_move)).count() >= tokens as usize)
    }

    /// With Painter to move and nothing on offer, one vertex is left.
    fn may_be_done(&self) -> bool {
        (self.turns.monotone && self.turns.due(self.to_move) == 0)
            || (self.rules() == Rules::PickerPainter && self.offer.is_none())
    }
}

fn require(condition: bool, otherwise: &'static str) -> Result<(), IllegalMove> {
    if condition { Ok(()) } else { Err(IllegalMove::Unfit(otherwise)) }
}

#[cfg(test)]
mod tests {
    use super::Move::{Done, Offer, Shift, Take};
    use crate::{Ending, Game, Hypergraph, Player, Rules, Turns};

    /// Five vertices, and the one set {0, 1, 2}.
    fn game(rules: Rules, turns: Turns) -> Game {
        let mut game = Game::new(Hypergraph::numbered(5, [[0, 1, 2]]).unwrap(), rules);
        game.set_turns(turns);
        game.validate().unwrap();
        game
    }

    fn owned(game: &Game, player: Player) -> Vec<u32> {
        game.owned_by(Some(player)).collect()
    }

    #[test]
    fn the_opening_comes_before_the_bias() {
        let mut game =
            game(Rules::MakerMaker, Turns { bias: [2, 2], opening: vec![1], ..Turns::default() });
        (0..5).for_each(|vertex| game.play(vertex).unwrap());
        assert_eq!(
            (owned(&game, Player::Lead), game.ending()),
            (vec![0, 3, 4], Some(Ending::Draw))
        );
    }

    #[test]
    fn a_monotone_turn_ends_when_the_player_says() {
        let mut game = game(Rules::AvoiderEnforcer, Turns { monotone: true, ..Turns::default() });
        assert!(game.make(Done).is_err());
        [Take(0), Take(1), Done, Take(3)].into_iter().for_each(|step| game.make(step).unwrap());
        assert_eq!(game.legal_moves(), [Take(2), Take(4), Done]);
        [Done, Take(2)].into_iter().for_each(|step| game.make(step).unwrap());
        assert_eq!(game.ending(), Some(Ending::Win(Player::Other)));
    }

    #[test]
    fn an_offer_is_shared_out_and_a_lone_vertex_goes_to_the_chooser() {
        for (rules, lead_owns, last_moves) in [
            (Rules::PickerChooser, vec![3, 4], vec![Take(2)]),
            (Rules::ChooserPicker, vec![0, 1], vec![Take(2)]),
            (Rules::PickerPainter, vec![0, 1], vec![Take(2), Done]),
        ] {
            let mut game = game(rules, Turns::default());
            assert_eq!((game.legal_moves().len(), Some(game.to_move())), (10, rules.picker()));
            game.make(Offer([3, 0])).unwrap();
            assert!(game.play(1).is_err());
            [Take(0), Offer([1, 4]), Take(1)].into_iter().for_each(|step| game.make(step).unwrap());
            assert_eq!((owned(&game, Player::Lead), game.legal_moves()), (lead_owns, last_moves));
            assert_ne!(Some(game.to_move()), rules.picker());
        }
    }

    #[test]
    fn a_token_moves_once_all_are_down() {
        let mut game = game(Rules::Recycled, Turns { tokens: Some(1), ..Turns::default() });
        assert!(game.make(Shift { from: 0, to: 0 }).is_err());
        [Take(0), Take(1)].into_iter().for_each(|step| game.make(step).unwrap());
        assert_eq!(game.legal_moves(), [0, 2, 3, 4].map(|to| Shift { from: 0, to }));
        game.make(Shift { from: 0, to: 4 }).unwrap();
        assert_eq!((owned(&game, Player::MAKER), game.to_move()), (vec![4], Player::BREAKER));
    }
}
