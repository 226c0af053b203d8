//! The rule `window`: Maker's win on finitely many cells is a win on the whole board, and
//! a pairing of the whole board would be one of those cells.

use std::collections::HashSet;

use posgame_model::lattice::{Cell, LatticeGame, cell_name, cell_names};
use posgame_model::{Player, Rules, Turns};

use super::{LatticeVerdict, read};
use crate::Verdict;
use crate::budget::Budget;
use crate::check::verify_embedded;
use crate::error::{Result, require};
use crate::read::Lines;

/// Returns the number of steps.
pub(super) fn verify(
    game: &LatticeGame,
    verdict: &LatticeVerdict,
    lines: &mut Lines,
    budget: &Budget,
) -> Result<u64> {
    let lead = game.rules.player_name(Player::Lead);
    require!(
        matches!(verdict, LatticeVerdict::Win(Player::Lead) | LatticeVerdict::NoPairing),
        "`window` only proves that {lead} wins, or that there is no pairing"
    );
    let cells = read::cells(lines.expect("window")?, game.board.dimension(), budget)?;
    let mut seen = HashSet::new();
    for cell in &cells {
        require!(seen.insert(cell), "the window has the cell {} twice", cell_name(cell));
    }

    let turns =
        if *verdict == LatticeVerdict::NoPairing { Turns::default() } else { game.window_turns() };
    let claim = verify_embedded(&[turns], lines, budget)?;
    let window = claim.game.board();
    let vertices = window.vertex_count();
    require!(vertices == cells.len(), "{} cells are given for {vertices} vertices", cells.len());
    for set in window.sets() {
        budget.spend(set.len() * game.board.shapes().len())?;
        let set: Vec<Cell> = set.iter().map(|&vertex| cells[vertex as usize].clone()).collect();
        require!(game.board.is_winning_set(&set), "{{{}}} is not a winning set", cell_names(&set));
    }
    if *verdict == LatticeVerdict::NoPairing {
        require!(claim.verdict == Verdict::NoPairing, "the window is not shown to have no pairing");
        return Ok(claim.steps);
    }
    let turns = match claim.verdict {
        Verdict::Win(Player::MAKER) => None,
        Verdict::WinWithin(Player::MAKER, turns) => Some(turns),
        _ => return Err(crate::CheckError::rejected("Maker is not shown to win the window")),
    };
    if let Some(most) = game.turns_like_maker_breaker() {
        require!(
            turns.is_some_and(|turns| turns <= most),
            "under {} the window must be won within {most} turns",
            Rules::name(game.rules)
        );
    }
    Ok(claim.steps)
}
