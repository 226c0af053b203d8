//! Arguments about a game with a goal. They are made about its listed sets, and carried back.

use posgame_model::{Conclusion, Game};

use crate::{Argument, Halt};

/// Makes an argument about as many of a game's sets as its conclusion needs.
pub(crate) fn on_sets(
    game: &Game,
    conclusion: Conclusion,
    argue: impl FnOnce(&Game) -> Result<Argument, Halt>,
) -> Result<Argument, Halt> {
    argue(&listed(game, conclusion)?).map(|argument| lifted(argument, game))
}

pub(crate) fn listed(game: &Game, conclusion: Conclusion) -> Result<Game, Halt> {
    game.listed(conclusion).map_err(|cause| Halt::Refused(format!("for this, {cause}")))
}

/// Makes the certificate about a game's listed sets one about the game.
pub(crate) fn lifted(mut argument: Argument, game: &Game) -> Argument {
    if let Some(verdict) = argument.verdict.as_ref().filter(|_| game.goal().is_some()) {
        argument.proof = argument.proof.map(|proof| proof.lifted(game, verdict, false));
    }
    argument
}
