//! What only Chat Noir and the angel game have: a runner and head starts.

use posgame_model as model;

use crate::{Error, Game, Result};

impl Game {
    /// Whether this is Chat Noir or an angel game, which have a runner and no winning sets.
    pub fn is_chase(&self) -> bool {
        self.position.field().is_some()
    }

    /// Lets the keeper or the devil make so many more blocks before play goes on. They are made as
    /// moves, and count as part of that player's first turn.
    ///
    /// ```
    /// let mut game = posgame::Game::from_spec("chat-noir:11")?;
    /// game.set_head_start(3)?;
    /// let solution = posgame::Solver::new().solve(&game)?;
    /// assert_eq!(solution.head_start().unwrap().len(), 3);
    /// # Ok::<(), posgame::Error>(())
    /// ```
    pub fn set_head_start(&mut self, blocks: u32) -> Result<()> {
        self.require_chase("a head start")?;
        if !self.position.turns().are_single() {
            return Err(Error::input("the game has a head start already"));
        }
        let (mover, turns) = model::Game::head_start(self.position.to_move(), blocks);
        let mut position = self.position.clone();
        position.set_to_move(mover);
        position.set_turns(turns);
        position.validate().map_err(Error::input)?;
        (self.position, self.head_start) = (position, Some(blocks));
        Ok(())
    }

    /// How many of the next moves are blocks of a head start, if there has been one.
    pub fn head_start(&self) -> Option<u32> {
        let due = self.position.turns().opening.first().filter(|_| self.is_chase());
        self.head_start.or(due.map(|due| due - 1))
    }

    pub(crate) fn require_chase(&self, what: &str) -> Result<()> {
        let refusal = || Error::input(format!("{what} is for chat-noir and angel games"));
        self.is_chase().then_some(()).ok_or_else(refusal)
    }
}
