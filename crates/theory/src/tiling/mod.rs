//! Breaker's wins by tilings: Breaker answers in the tile that Maker has played in, and every
//! winning set holds a set of some tile.

mod blocks;
mod placement;
pub(crate) mod search;
mod small_game;

use posgame_conventions::{Ask, Value};
use posgame_kernel::Limit;
use posgame_model::lattice::{LatticeGame, Tiling, cell_name, cell_names};
use posgame_model::{Ending, Game, Move, Player, Rules, Turns, counted};
use posgame_proof::{CheckErrorKind, CheckLimits, PlacedTile, check_placement};

pub(crate) use self::blocks::by_potentials;
use crate::lattice::blocked;
use crate::lattice::stating;
use crate::{Argument, Effort, Halt, Plan};

const ROUNDS: u32 = 2;

/// Decides whether a tiling proves that nobody can build a set. If not, the reason says why.
pub fn check(game: &LatticeGame, tiling: &Tiling, effort: &Effort) -> Result<Argument, Halt> {
    require_tiles_hold(game)?;
    let (has, needs) = (tiling.period.dimension(), game.board.dimension());
    if has != needs {
        return Err(Halt::Refused(format!(
            "the tiling has dimension {has}, and the board {needs}"
        )));
    }
    let argument = Argument::about("tiling", game);
    let mut placed = Vec::new();
    for tile in &tiling.tiles {
        let board = tile.board().map_err(|cause| Halt::Refused(cause.to_string()))?;
        placed.push(PlacedTile { board, copies: tile.placed() });
    }
    let stop = || effort.poll().is_err();
    let limits = CheckLimits { memory_bytes: effort.settings.memory as u64, stop: Some(&stop) };
    if let Err(error) = check_placement(&game.board, &tiling.period, &placed, &limits) {
        effort.poll()?;
        return match error.kind {
            CheckErrorKind::Rejected => {
                Ok(argument.saying(format!("The tiling fails: {}.", error.cause)))
            }
            CheckErrorKind::OutOfMemory => Err(Halt::Limit(Limit::Memory)),
            _ => Err(Halt::Refused(error.cause)),
        };
    }

    let mut proofs = Vec::new();
    for ((number, tile), placed) in (1..).zip(&tiling.tiles).zip(&placed) {
        let mut local = Game::new(placed.board.clone(), Rules::MakerBreaker);
        local.set_turns(Turns { bias: [1, game.least_answer()], ..Turns::default() });
        let solution = effort.solve(&local, Ask::Value, None)?.expect("no nodes were counted");
        if solution.value != Value::Ends(Ending::Win(Player::BREAKER)) {
            let opening = match solution.best_turn.as_deref() {
                Some(&[Move::Take(v)]) => {
                    format!(", starting at {}", cell_name(&tile.cells[v as usize]))
                }
                _ => String::new(),
            };
            return Ok(
                argument.saying(format!("The tiling fails: Maker wins tile {number}{opening}."))
            );
        }
        proofs.push(solution.proof);
    }

    let sizes = tiling.tiles.iter().map(|tile| {
        let cells = counted(tile.cells.len(), "cell", "cells");
        format!("{cells} with {}", counted(tile.sets.len(), "set", "sets"))
    });
    let words = format!(
        "Every winning set holds a set of a tile, and Maker cannot win a tile ({}; periods {}).",
        sizes.collect::<Vec<_>>().join(", and "),
        cell_names(tiling.period.basis())
    );
    let largest = tiling.tiles.iter().map(|tile| tile.cells.len()).max().unwrap_or(0);
    let (verdict, period) = (blocked(game), tiling.period.basis().to_vec());
    let proof = proofs.into_iter().collect::<Option<Vec<_>>>().map(|proofs| {
        stating(game, &verdict, move |writer, monitor| {
            writer.line("tiling", &[])?;
            writer.line("period", &period)?;
            placed.iter().zip(&proofs).try_for_each(|(tile, proof)| {
                writer.line("tile", &[])?;
                tile.copies.iter().try_for_each(|copy| writer.line("copy", copy))?;
                proof.write(writer.out(), None, monitor)
            })
        })
    });
    let argument =
        argument.noting("tiles", tiling.tiles.len()).noting("cells", largest).saying(words);
    Ok(Argument {
        verdict: Some(verdict),
        proof,
        plan: Some(Plan::Tiling(tiling.clone())),
        ..argument
    })
}

/// Searches small tiles for such a proof.
pub fn find(game: &LatticeGame, effort: &Effort) -> Result<Argument, Halt> {
    require_tiles_hold(game)?;
    for round in effort.rounds(ROUNDS) {
        if let Some(found) = find_in_round(game, round, effort)? {
            return Ok(found);
        }
    }
    Ok(none_found(game))
}

pub(crate) fn none_found(game: &LatticeGame) -> Argument {
    Argument::about("tiling", game).saying("None of the small tiles that were tried gives a proof.")
}

pub(crate) fn find_in_round(
    game: &LatticeGame,
    round: u32,
    effort: &Effort,
) -> Result<Option<Argument>, Halt> {
    let found = search::round(game, round, effort)?;
    let checked = found.map(|tiling| check(game, &tiling, effort)).transpose()?;
    Ok(checked.filter(|argument| argument.verdict.is_some()))
}

fn require_tiles_hold(game: &LatticeGame) -> Result<(), Halt> {
    if game.rules == Rules::Recycled {
        let cause =
            "a tiling proves nothing about a recycled game, where Maker can try a tile again";
        return Err(Halt::Refused(cause.into()));
    } else if !game.has_slow_lead() {
        return Err(Halt::Refused("a tiling needs Maker to take one cell a turn".into()));
    }
    Ok(())
}
