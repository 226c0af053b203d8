//! Arguments about a game with a goal. They are made about its listed sets, and carried back.

use posgame_model::{Conclusion, Game};
use posgame_proof::CertificateWriter;

use crate::{Argument, Halt, Proof};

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
pub(crate) fn lifted(argument: Argument, game: &Game) -> Argument {
    let (Some(_), Some(verdict), Some(inner)) =
        (game.goal(), argument.verdict.clone(), argument.proof.clone())
    else {
        return argument;
    };
    let game = game.clone();
    let proof = Proof::new(move |out, name, monitor| {
        let mut writer = CertificateWriter::stating(out, &game, name, &verdict)?;
        writer.listed(false, |out| inner.write(out, None, monitor))?;
        writer.close().map(drop)
    });
    Argument { proof: Some(proof), ..argument }
}
