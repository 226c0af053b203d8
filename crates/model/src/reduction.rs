//! The simpler games and the theorems that stand in for a position, and what each can show about it.
//!
//! A reduction drops whatever its purpose does not need, so a fact about the simpler game need not
//! hold of the position. [`Reduction::carries`] is the one table of what does, for solver and checker.

use crate::{Game, Goal, Player, Question, Rules, Shape};

/// A kind of fact about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    /// The result under its own rules and turns: a winner, a draw or a chance.
    Result,
    /// Whether this player wins within so many turns.
    Within(Player, u32),
    /// All about play under its own rules and turns: results, bounds, lengths and good moves.
    Play,
    /// Whether the lead's open sets have a pairing.
    Pairing,
    /// Whether the free vertices can be shared out so that no set has one colour.
    Colouring,
}

impl From<Question> for Conclusion {
    fn from(Question { seeker, within }: Question) -> Self {
        within.map_or(Self::Result, |turns| Self::Within(seeker, turns))
    }
}

/// What stands in for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    /// The minimal sets of the lead's goal on the empty board.
    AllSets,
    /// For each player, the free vertices that complete the goal.
    OpenSets,
    /// The same for the lead alone. It is the residual game, in which the stones are forgotten.
    LeadsOpenSets,
    /// Of those, the ones that the lead can take in so many turns.
    ShortSets(u32),
    /// The dual: the players change places, and the sets are the cuts that stop the goal.
    Cuts,
    /// A theorem about a kind of board.
    BoardTheorem,
}

impl Reduction {
    /// Whether such a fact about the reduction of `game` is one about `game`.
    pub fn carries(self, game: &Game, conclusion: Conclusion) -> bool {
        let rules = game.rules();
        // A token can be lifted, so no stone is there for good; and Painter's colours share their sets.
        let stones_count = matches!(rules, Rules::Recycled | Rules::PickerPainter);
        let both_build = rules.winner_by_set(Player::Other).is_some();
        let is_maker_breaker = rules == Rules::MakerBreaker;
        match (self, conclusion) {
            (Self::AllSets, _) => game.has_one_goal() || stones_count || !both_build,
            // Under rules with one builder, the other player has no list of sets.
            (Self::OpenSets, _) => both_build && !stones_count,
            // A set that the other's stone blocks for the lead may still get the other's colour.
            (Self::LeadsOpenSets, Conclusion::Colouring) => false,
            (Self::LeadsOpenSets, _) => !both_build && !stones_count,
            (Self::ShortSets(turns), _) => {
                is_maker_breaker && conclusion == Conclusion::Within(Player::Lead, turns)
            }
            // The cuts' pairings and colourings are not those of the sets.
            (Self::Cuts, Conclusion::Pairing | Conclusion::Colouring) => false,
            (Self::Cuts, _) => is_maker_breaker,
            (Self::BoardTheorem, _) => conclusion == Conclusion::Result,
        }
    }

    /// The shortest list of a goal's sets that carries a conclusion. [`Game::listed`] makes it.
    pub fn listing(game: &Game, conclusion: Conclusion) -> Self {
        let short = match conclusion {
            Conclusion::Within(_, turns) => Some(Self::ShortSets(turns)),
            _ => None,
        };
        let is_empty = game.position.owners.iter().all(Option::is_none);
        // With no stones, every other list is this one.
        let all = (is_empty && game.has_one_goal()).then_some(Self::AllSets);
        let mut lists = short.into_iter().chain(all).chain([Self::LeadsOpenSets, Self::OpenSets]);
        lists.find(|list| list.carries(game, conclusion)).unwrap_or(Self::AllSets)
    }
}

impl Game {
    /// Whether any goal is the same for both players. In Hex they join different sides.
    pub fn has_one_goal(&self) -> bool {
        !matches!(self.goal(), Some(Goal::Join(network)) if matches!(network.shape(), Shape::Hex { .. }))
    }
}
