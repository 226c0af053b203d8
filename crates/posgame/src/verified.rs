//! What the checker answers.

use crate::{Game, Outcome, Result};

/// What a certificate has been found to prove.
#[derive(Clone, Debug)]
pub struct Verified<G = Game> {
    pub(crate) game: G,
    pub(crate) outcome: Outcome,
    pub(crate) length: Option<u32>,
    pub(crate) statement: String,
    pub(crate) trusted: Vec<&'static str>,
}

impl<G> Verified<G> {
    /// The same with its game in another form.
    pub(crate) fn with<H>(self, convert: impl FnOnce(G) -> Result<H>) -> Result<Verified<H>> {
        let Self { game, outcome, length, statement, trusted } = self;
        Ok(Verified { game: convert(game)?, outcome, length, statement, trusted })
    }

    /// The game that the certificate is about. It has a name only if the
    /// checker has compared it with the game of that name.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The answer to that game's [`question`](Game::question).
    pub fn outcome(&self) -> Outcome {
        self.outcome.clone()
    }

    /// The winner's least number of turns, if that is proved too.
    pub fn length(&self) -> Option<u32> {
        self.length
    }

    /// What is proved, in words that are safe to print.
    pub fn statement(&self) -> &str {
        &self.statement
    }

    /// The theorems that the checker has taken on trust, such as the Hex theorem. The statement lists them too.
    pub fn trusted(&self) -> &[&str] {
        &self.trusted
    }
}
