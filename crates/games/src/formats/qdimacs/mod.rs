//! A bounded question as a quantified Boolean formula, which is true exactly if the answer is yes.

mod encoding;
mod formula;

use std::io::Write;

use super::format::Format;
use super::{Export, schedule};
use crate::{Error, quote_name};

pub(super) fn write(export: Export, output: &mut impl Write) -> Result<(), Error> {
    let Export { game, question, .. } = export;
    let turns = schedule::turns(game, question, Format::Qdimacs)?;
    let encoded = encoding::encode(game, question, turns)?;

    let bound = question.within.map(|turns| format!(" within {turns} of their own turns"));
    writeln!(
        output,
        "c true means that {} can force a win{} ({}, {} to move)",
        game.player_name(question.seeker),
        bound.unwrap_or_default(),
        game.rules().name(),
        game.player_name(game.to_move()),
    )?;
    for (variable, vertex) in encoded.first_stones {
        let name = quote_name(game.board().name(vertex));
        writeln!(output, "c variable {variable}: the first turn takes {}", name.escape_debug())?;
    }
    Ok(encoded.formula.write(output)?)
}
