//! Chat Noir, and the angel and the devil.

use posgame_model::{Field, Tile};

use super::family::Family;
use crate::draws::SplitMix64;
use crate::error::excerpt;
use crate::spec::{Spec, at_least, whole_number};
use crate::{Board, Error, describe_jumps, jumps, size};

pub(super) const CHAT_NOIR: Family = Family {
    name: "chat-noir",
    syntax: "chat-noir:N[,power=P|jumps=LIST][,blocks=K][,seed=S]",
    example: "chat-noir:11,seed=1",
    description: "the keeper blocks hexagons, and the cat runs from the centre to the border",
    options: &["power", "jumps", "blocks", "seed"],
    generate: |spec| {
        let [side] = spec.arguments()?;
        spec.no_board()?;
        let field = field(spec, Tile::Hexagon, [side, side], spec.option("power"))?;
        let jumps = match describe_jumps(&field) {
            _ if field.power() == Some(1) => String::new(),
            (key, value) => format!(",{key}={value}"),
        };
        let side = field.columns();
        start(spec, field, |blocks| format!("chat-noir:{side}{jumps}{blocks}"))
    },
};

pub(super) const ANGEL: Family = Family {
    name: "angel",
    syntax: "angel:POWER|jumps=LIST[,blocks=K][,seed=S]@BOARD",
    example: "angel:2@9x9",
    description: "the same among squares: the devil blocks, and the angel flies; power 1 is the king",
    options: &["jumps", "blocks", "seed"],
    generate: |spec| {
        let has_list = spec.option("jumps").is_some() && spec.arguments::<0>().is_ok();
        let power = if has_list { None } else { Some(spec.arguments::<1>()?[0]) };
        let board = spec.board()?;
        let sides = board.split_once(['x', '×']).filter(|_| board.starts_with(char::is_numeric));
        let (columns, rows) = sides.ok_or_else(|| {
            let advice =
                if board.contains("plane") { "; `posgame roam` plays on the plane" } else { "" };
            Error::invalid(format!(
                "the board must be COLUMNSxROWS, not {}{advice}",
                excerpt(board)
            ))
        })?;
        let field = field(spec, Tile::Square, [columns.trim(), rows.trim()], power)?;
        let jumps = match describe_jumps(&field) {
            ("power", power) => power,
            (key, value) => format!("{key}={value}"),
        };
        let (columns, rows) = (field.columns(), field.rows());
        start(spec, field, |blocks| format!("angel:{jumps}{blocks}@{columns}x{rows}"))
    },
};

fn field(spec: &Spec, tile: Tile, sides: [&str; 2], power: Option<&str>) -> Result<Field, Error> {
    let [columns, rows] = sides.map(|side| {
        let side = at_least(1, side, "the size")?;
        if side % 2 == 0 {
            return Err(Error::invalid(format!(
                "the size must be odd, so that there is a centre cell, and {side} is even"
            )));
        }
        size::at_most(side, Field::LONGEST_SIDE as usize, "cells along a side")
    });
    let jumps = match (power, spec.option("jumps")) {
        (Some(_), Some(_)) => return Err(Error::invalid("give a power or jumps, not both")),
        (None, Some(list)) => jumps::parse(list)?,
        (power, None) => jumps::of_power(tile, power.unwrap_or("1"))?,
    };
    Field::new(tile, columns? as u32, rows? as u32, jumps).map_err(Error::invalid)
}

/// The runner is in the centre. `name` gets the options that give the blocks.
fn start(spec: &Spec, field: Field, name: impl Fn(&str) -> String) -> Result<Board, Error> {
    // As in Taro Ito's game.
    const USUAL_BLOCKS: std::ops::RangeInclusive<u64> = 2..=14;
    let number = |key, what| spec.option(key).map(|text| whole_number(text, what)).transpose();
    let (count, seed) = (number("blocks", "the number of blocks")?, number("seed", "the seed")?);
    let (centre, room) = (field.cells().end / 2, u64::from(field.cells().end) - 1);
    let mut draws = SplitMix64(seed.unwrap_or(0));
    let (count, options) = match (count, seed) {
        (None | Some(0), None) => (0, String::new()),
        (Some(count), _) if count > room => {
            return Err(Error::invalid(format!("the board has room for only {room} blocks")));
        }
        (Some(count), seed) => (count, format!(",blocks={count},seed={}", seed.unwrap_or(0))),
        (None, Some(seed)) => {
            let count = USUAL_BLOCKS.start() + draws.below(USUAL_BLOCKS.count() as u64);
            (count.min(room), format!(",seed={seed}"))
        }
    };
    let drawn = draws.subset(count as usize, &mut vec![false; room as usize]);
    let blocks: Vec<_> = drawn.into_iter().map(|cell| cell + u32::from(cell >= centre)).collect();
    Ok(Board { name: name(&options), ..Board::of_chase(field, centre, &blocks) })
}
