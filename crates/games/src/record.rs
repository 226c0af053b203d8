//! The course of a game, as a record gives it.

use posgame_model::{Game, IllegalMove, Player, Shape, Vertex};

/// A game's moves, and what its file says about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// In order.
    pub plies: Vec<Ply>,
    /// Properties of SGF with their text, such as `PB` and the name of Black.
    pub about: Vec<(String, String)>,
}

/// One entry of a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ply {
    /// A stone, whoever's turn it was.
    Stone(Player, Vertex),
    /// The turn is given up.
    Pass(Player),
    /// The game is given up, and the position stays.
    Resign(Player),
    /// The people change colours, and the position stays.
    SwapSides(Player),
    /// Each stone of a square Hex board is reflected and changes colour.
    SwapPieces(Player),
    /// Stones are set up or removed, and perhaps the turn is given. This is no move.
    Edit(Vec<(Option<Player>, Vertex)>, Option<Player>),
}

impl Ply {
    /// Whose move it is, if it is one.
    pub fn mover(&self) -> Option<Player> {
        match *self {
            Self::Stone(mover, _)
            | Self::Pass(mover)
            | Self::Resign(mover)
            | Self::SwapSides(mover)
            | Self::SwapPieces(mover) => Some(mover),
            Self::Edit(..) => None,
        }
    }

    /// A cell, or the word of SGF and GTP.
    pub fn name<'a>(&self, game: &'a Game) -> &'a str {
        match *self {
            Self::Stone(_, vertex) => game.board().name(vertex),
            Self::Pass(_) => "pass",
            Self::Resign(_) => "resign",
            Self::SwapSides(_) => "swap-sides",
            Self::SwapPieces(_) => "swap-pieces",
            Self::Edit(..) => "",
        }
    }

    /// Carries it out. People may go on with a game of Hex that is decided.
    pub fn apply(&self, game: &mut Game) -> Result<(), IllegalMove> {
        match *self {
            Self::Stone(mover, vertex) if game.goal().is_some() && game.turns().are_single() => {
                game.place(mover, vertex)?;
                game.set_to_move(mover.opponent());
            }
            Self::Stone(mover, vertex) => {
                game.set_to_move(mover);
                game.play(vertex)?;
            }
            Self::Pass(mover) => game.set_to_move(mover.opponent()),
            Self::Resign(_) | Self::SwapSides(_) => {}
            Self::SwapPieces(mover) => {
                let side = match game.network().map(|network| network.shape()) {
                    Some(Shape::Hex { columns, rows }) if columns == rows => columns,
                    _ => {
                        return Err(IllegalMove::Unfit(
                            "pieces are swapped only on a square Hex board",
                        ));
                    }
                };
                let owners: Vec<_> = game
                    .board()
                    .vertices()
                    .map(|cell| game.owner(cell % side * side + cell / side))
                    .collect();
                (0..)
                    .zip(owners)
                    .for_each(|(cell, owner)| game.set_owner(cell, owner.map(Player::opponent)));
                game.set_to_move(mover.opponent());
            }
            Self::Edit(ref stones, next) => {
                stones.iter().for_each(|&(owner, vertex)| game.set_owner(vertex, owner));
                next.into_iter().for_each(|next| game.set_to_move(next));
            }
        }
        Ok(())
    }
}

impl Record {
    /// Keeps so many moves, and what is set up before the next. If there are fewer, says how many.
    pub fn cut(&mut self, moves: usize) -> Result<(), usize> {
        let places: Vec<_> = (0..)
            .zip(&self.plies)
            .filter(|(_, ply)| ply.mover().is_some())
            .map(|(place, _)| place)
            .collect();
        if let Some(&place) = places.get(moves) {
            let next = self.plies[place].mover();
            self.plies.truncate(place);
            // The result is that of the whole game.
            self.about.retain(|(name, _)| name != "RE");
            self.plies.push(Ply::Edit(Vec::new(), next));
        }
        (moves <= places.len()).then_some(()).ok_or(places.len())
    }
}
