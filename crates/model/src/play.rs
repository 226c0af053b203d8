//! Hands each move to the game's way of playing, and says when play has ended.

use crate::position::require;
use crate::rules::{chase, coin, offers, tokens, turns};
use crate::{Ending, Game, IllegalMove, Move, Play, Player, Rules, Vertex};

impl Game {
    /// Every legal move, in increasing order. An offer has its smaller vertex first.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.ending().is_some() {
            return Vec::new();
        }
        let position = &self.position;
        match self.rules().play() {
            Play::Turns => turns::moves(position, self.order()),
            Play::Offers(picker) => offers::moves(position, picker, false),
            Play::Painting => offers::moves(position, Player::Lead, true),
            Play::Coin => coin::moves(position),
            Play::Tokens => tokens::moves(position),
            Play::Chase(_) => match self.field() {
                Some(field) => chase::moves(position, field),
                None => turns::moves(position, None),
            },
        }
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
        let (play, position) = (self.rules().play(), &mut self.position);
        match play {
            Play::Turns => turns::make(position, self.order.as_deref(), step),
            Play::Offers(picker) => offers::make(position, picker, false, step),
            Play::Painting => offers::make(position, Player::Lead, true, step),
            Play::Coin => coin::make(position, step),
            Play::Tokens => tokens::make(position, step),
            Play::Chase(_) => match &self.field {
                Some(field) => chase::make(position, field, step),
                // Such a game is left for `validate` to refuse.
                None => turns::make(position, None, step),
            },
        }
    }

    /// [`play`](Self::play) for a caller who knows that the move is legal, which spares a look at every set.
    pub fn play_unchecked(&mut self, vertex: Vertex) {
        let (play, mover, position) = (self.rules().play(), self.to_move(), &mut self.position);
        match play {
            Play::Offers(_) => offers::take(position, mover, vertex),
            Play::Painting => offers::take(position, Player::Lead, vertex),
            Play::Turns | Play::Coin | Play::Tokens | Play::Chase(_) => {
                turns::take(position, vertex);
            }
        }
    }

    /// Sets up a stone without using a turn. The runner of a chase is moved.
    pub fn place(&mut self, player: Player, vertex: Vertex) -> Result<(), IllegalMove> {
        if let Some(field) = &self.field {
            return chase::place(&mut self.position, field, player, vertex);
        }
        self.position.require_free(vertex)?;
        require(self.offer().is_none_or(|offer| !offer.contains(&vertex)), "it is on offer")?;
        self.set_owner(vertex, Some(player));
        Ok(())
    }

    /// How play has ended, once a set that counts is complete or the board is full.
    pub fn ending(&self) -> Option<Ending> {
        if let Some(field) = self.field() {
            return chase::ending(&self.position, field);
        }
        match Player::BOTH.into_iter().find(|&owner| self.has_built(owner)) {
            Some(owner) => self.rules().winner_by_set(owner).map(Ending::Win),
            None if self.position.owners.contains(&None) => self.ending_by_cut(),
            None if self.rules().is_scored() => Some(Ending::Score(self.score())),
            None => Some(self.rules().ending_without_set()),
        }
    }

    pub(crate) fn has_built(&self, owner: Player) -> bool {
        self.rules().winner_by_set(owner).is_some() && self.has_set(owner, false)
    }

    /// Whether a player has a winning set, or would have one with every free vertex too.
    pub(crate) fn has_set(&self, owner: Player, with_free: bool) -> bool {
        let counts = |vertex| self.owner(vertex).map_or(with_free, |holder| holder == owner);
        match self.goal() {
            Some(goal) => goal.is_met(self.goal_owner(owner), counts),
            None => self.witness(owner, counts).is_some(),
        }
    }

    /// Painter's two colours have the same sets.
    fn goal_owner(&self, owner: Player) -> Player {
        if self.rules() == Rules::PickerPainter { Player::Lead } else { owner }
    }

    /// Play ends as soon as the only builder is cut off.
    fn ending_by_cut(&self) -> Option<Ending> {
        let rules = self.rules();
        let is_lone = rules.winner_by_set(Player::Other).is_none() && rules != Rules::Recycled;
        (self.goal().is_some() && is_lone && !self.has_set(Player::Lead, true))
            .then(|| rules.ending_without_set())
    }
}

#[cfg(test)]
mod tests {
    use crate::Move::{Done, Offer, Shift, Take};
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
