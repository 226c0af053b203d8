//! The variants of Gomoku that a record may be of. Only free-style is a positional game.

use posgame_model::IllegalMove;

use crate::{Board, Error};

/// The rules that a word stands for: a number of Gomocup's protocol, a name or a league.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variant {
    FreeStyle,
    /// With its description.
    Other(&'static str),
}

const EXACT: Variant = Variant::Other("standard Gomoku, where only exactly five win");
const RENJU: Variant = Variant::Other("Renju, where Black has forbidden moves");
const CARO: Variant =
    Variant::Other("Caro, where a five that is blocked at both ends does not win");

impl Variant {
    pub(super) fn numbered(text: &str) -> Option<Self> {
        match text {
            "0" => Some(Self::FreeStyle),
            "1" => Some(EXACT),
            "4" => Some(RENJU),
            "8" | "9" => Some(CARO),
            _ => None,
        }
    }

    /// A league's size and division do not count, as in `Freestyle15_2`.
    pub(super) fn named(text: &str) -> Option<Self> {
        let letters: String = text.to_lowercase().matches(char::is_alphabetic).collect();
        match letters.replace("gomoku", "").as_str() {
            "freestyle" | "free" | "fastgame" | "fiveormore" => Some(Self::FreeStyle),
            "standard" | "exactfive" | "exactlyfive" => Some(EXACT),
            "renju" | "rif" => Some(RENJU),
            "caro" => Some(CARO),
            "connect" => Some(Self::Other("Connect6")),
            _ => None,
        }
    }
}

/// Refuses any rules but free-style. `source` is what names them, and `mend` how to change that.
pub(super) fn require_free_style(
    variant: Option<Variant>,
    source: &str,
    mend: &str,
) -> Result<(), Error> {
    let rules = match variant {
        Some(Variant::FreeStyle) => return Ok(()),
        Some(Variant::Other(rules)) => rules,
        None => "rules that are not known",
    };
    Err(Error::invalid(format!(
        "{source} stands for {rules}; only free-style Gomoku is solved, where five or more win. To \
         take the stones as free-style, {mend}"
    )))
}

/// Play that goes on after a five shows other rules, also for the positions before it. `lines` has
/// the line of each move.
pub(super) fn require_end_at_five(board: &Board, lines: &[usize]) -> Result<(), Error> {
    let mut game = board.setup.before_record(board.hypergraph.clone())?;
    let mut number = 0;
    for ply in board.setup.record.iter().flat_map(|record| &record.plies) {
        number += usize::from(ply.mover().is_some());
        if let Err(IllegalMove::GameOver(_)) = ply.apply(&mut game) {
            let cause = format!(
                "move {number}, {}, comes after five or more in a row, so this is not free-style \
                 Gomoku; to take it as that, delete the moves from here on",
                ply.name(&game)
            );
            return Err(Error::invalid(cause).at(lines[number - 1]));
        }
    }
    Ok(())
}
