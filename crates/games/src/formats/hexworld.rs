//! Links to HexWorld's board, such as `hexworld.org/board/#11r9c1,b4:sh4g8`: a size, options for the
//! view, and the moves. Any moves after a further comma have been taken back.

use posgame_model::Player;

use super::Warnings;
use crate::error::excerpt;
use crate::names::{Index, is_blank};
use crate::{Board, Error, Ply, Record, from_spec};

pub(super) fn is_link(text: &str) -> bool {
    text.split(is_blank).next().is_some_and(|word| word.contains("hexworld.org/"))
}

pub(super) fn read(text: &str, warnings: &mut Warnings) -> Result<Board, Error> {
    let link = text
        .trim_matches(|c| is_blank(c) || "<>\"".contains(c))
        .replace("%3A", ":")
        .replace("%3a", ":")
        .replace("%2C", ",")
        .replace("%2c", ",");
    let (address, fragment) = link
        .split_once('#')
        .ok_or_else(|| Error::invalid("the link has no `#` with a board after it"))?;
    let page =
        address.split_once("hexworld.org/").and_then(|(_, path)| path.split(['/', '?']).next());
    if let Some(page) = page.filter(|page| !["", "board"].contains(page)) {
        let cause = format!("this is a link to {}; only those to `board` are read", excerpt(page));
        return Err(Error::invalid(cause));
    }
    let (view, moves) = fragment.split_once(',').unwrap_or((fragment, ""));
    let size = &view[..view.find(|c: char| !c.is_ascii_digit() && c != 'x').unwrap_or(view.len())];
    let mut board = from_spec(&format!("hex:{size}")).map_err(|_| {
        Error::invalid(format!("expected the board's size after the `#`, found {}", excerpt(view)))
    })?;
    let index = Index::new(&board.hypergraph);
    let (mut rest, taken_back) = moves.split_once(',').unwrap_or((moves, ""));
    if !taken_back.is_empty() {
        warnings.add(None, format!("skipped {}, which was taken back", excerpt(taken_back)));
    }
    let (mut mover, mut plies) = (Player::Lead, Vec::new());
    while !rest.is_empty() {
        let (ply, length) = match rest.as_bytes() {
            [b':', b's', ..] => (Ply::SwapPieces(mover), 2),
            [b':', b'S', ..] => (Ply::SwapSides(mover), 2),
            [b':', b'p', ..] => (Ply::Pass(mover), 2),
            [b':', b'r' | b'f', side @ (b'b' | b'w'), ..] => {
                (Ply::Resign(Player::BOTH[usize::from(*side == b'w')]), 3)
            }
            _ => {
                let row = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
                let length =
                    rest.len() - row.trim_start_matches(|c: char| c.is_ascii_digit()).len();
                let cell = index.get(&rest[..length]).ok_or_else(|| {
                    Error::invalid(format!(
                        "move {} is no cell of the board, at {}",
                        plies.len() + 1,
                        excerpt(rest)
                    ))
                })?;
                (Ply::Stone(mover, cell), length)
            }
        };
        mover = if matches!(ply, Ply::SwapSides(_) | Ply::Resign(_)) {
            mover
        } else {
            mover.opponent()
        };
        plies.push(ply);
        rest = &rest[length..];
    }
    board.setup.record = Some(Record { plies, about: Vec::new() });
    Ok(board)
}
