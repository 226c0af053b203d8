//! What records of Gomoku must say and show of their rules.

use posgame_model::IllegalMove;

use crate::{Board, Error, Variant};

/// Refuses rules that are not played. `source` is what names them, and `mend` how to change that.
pub(super) fn playable(
    variant: Option<Variant>,
    source: &str,
    mend: &str,
) -> Result<Variant, Error> {
    Variant::playable(variant, source).map_err(|cause| {
        Error::invalid(format!("{cause}. To take the stones as free-style, {mend}"))
    })
}

/// Play that goes on after a five shows other rules, also for the positions before it. `lines` has
/// the line of each move.
pub(super) fn require_end_at_five(board: &Board, lines: &[usize]) -> Result<(), Error> {
    let mut game = board.setup.before_record(board.hypergraph.clone())?;
    let mut number = 0;
    for ply in board.setup.record.iter().flat_map(|record| &record.plies) {
        number += usize::from(ply.mover().is_some());
        if let Err(IllegalMove::GameOver(_)) = ply.apply(&mut game) {
            let (five, rules) = match board.name.starts_with(Variant::Exact.spec()) {
                true => ("exactly five", "standard"),
                false => ("five or more", "free-style"),
            };
            let cause = format!(
                "move {number}, {}, comes after {five} in a row, so this is not {rules} \
                 Gomoku; to take it as that, delete the moves from here on",
                ply.name(&game)
            );
            return Err(Error::invalid(cause).at(lines[number - 1]));
        }
    }
    Ok(())
}
