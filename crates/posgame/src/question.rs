//! What is asked about a game.

use std::fmt;

use posgame_conventions::Ask;

use crate::{Game, Player, Result, words};

/// What a [`Solver`](crate::Solver) is to find out about a [`Game`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// How the game ends under perfect play; under random turns, Maker's chance.
    Value,
    /// Whether this player can win within so many of their own turns. A turn
    /// that is under way is the first.
    Within(Player, u32),
    /// The value, and the least number of turns within which the winner wins.
    Shortest,
    /// In a chase, the fewest blocks before play with which the keeper or the devil wins.
    LeastHeadStart,
}

/// As in a sentence: `whether Maker wins within 4 turns`.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Value => f.write_str("the value with no bound"),
            Self::Within(player, turns) => {
                write!(f, "whether {player} wins within {}", words::turns(turns))
            }
            Self::Shortest => f.write_str("the shortest win"),
            Self::LeastHeadStart => f.write_str("the least head start"),
        }
    }
}

impl Game {
    /// What is asked: [`Question::Value`], unless a `.pg` file or a call has set another.
    pub fn question(&self) -> Question {
        match self.ask {
            Ask::Value => Question::Value,
            Ask::Within(side, turns) => Question::Within(self.player_of(side), turns),
            Ask::Shortest => Question::Shortest,
            Ask::LeastHeadStart => Question::LeastHeadStart,
        }
    }

    /// Asks something else. A bound counts from this position, and later moves use it up.
    ///
    /// ```
    /// use posgame::{Game, Outcome, Question, Solver};
    ///
    /// let mut game = Game::from_spec("mnk:3,3,3")?;
    /// game.set_question(Question::Within(game.player("maker")?, 3))?;
    /// assert_eq!(Solver::new().solve(&game)?.outcome(), Outcome::NoWinWithinBound);
    /// # Ok::<(), posgame::Error>(())
    /// ```
    pub fn set_question(&mut self, question: Question) -> Result<()> {
        if question != Question::Value && self.rules().has_random_turns() {
            let cause = "random-turn games have a probability, but no bound and no shortest win";
            return Err(crate::Error::input(cause));
        } else if question != Question::Value && self.rules().is_scored() {
            return Err(crate::Error::input(
                "a game for points has a score, but no bound and no shortest win",
            ));
        }
        self.ask = match question {
            Question::Value => Ask::Value,
            Question::Within(player, turns) => Ask::Within(self.side_named(player.name())?, turns),
            Question::Shortest => Ask::Shortest,
            Question::LeastHeadStart => {
                self.require_chase("a head start").map(|()| Ask::LeastHeadStart)?
            }
        };
        Ok(())
    }
}
