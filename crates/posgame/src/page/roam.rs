//! A chase on the endless board, against one of the strategies of `posgame roam`.

use posgame_model::{Player as Side, Tile};
use posgame_roaming::{Opponent, Point, Style};
use serde_json::{Map, Value, json};

use super::request::Request;
use super::stage::parse_cell;
use super::verdict::Basis;
use crate::{Error, Result, Roaming};

/// How far from the runner the strategy's marks are shown.
const SIGHT: i32 = 24;

fn name((x, y): Point) -> String {
    format!("{x},{y}")
}

pub fn load(request: &Request) -> Result<Roaming> {
    let mut chase = Roaming::new(&request.roam)?;
    for (number, typed) in (1..).zip(&request.moves) {
        chase.play(parse_cell(typed, number)?).map_err(|cause| {
            cause.within(format_args!("move {number}: {typed} cannot be played"))
        })?;
    }
    Ok(chase)
}

pub fn view(chase: &Roaming, request: &Request) -> Value {
    let (plane, [keeper, runner]) = (&chase.plane, chase.entry.players);
    let (mover, is_hexagonal, (x, y)) =
        (plane.to_move(), plane.tile() == Tile::Hexagon, plane.quarry());
    let blocks = chase.moves.iter().filter(|step| step.0 == Side::KEEPER).map(|step| name(step.1));
    let takes = Map::from_iter(plane.landings().map(|cell| (name(cell), name(cell).into())));
    let near =
        (-SIGHT..=SIGHT).flat_map(|up| (-SIGHT..=SIGHT).map(move |right| (x + right, y + up)));
    let marked = near.filter(|&cell| chase.is_marked(cell));
    let own = |side| {
        (side == chase.entry.side)
            .then_some(chase.entry.name)
            .into_iter()
            .chain(Style::ALL.map(|style| style.1))
    };
    let rules = match chase.entry.name {
        "mirror" => format!(
            "{runner} jumps anywhere, and {keeper} never blocks a cell that it has visited. {keeper} wants a ring of blocks around 0,0."
        ),
        _ => format!(
            "{keeper} blocks any free cell, and then {runner} moves. {runner} loses with no move left, and wins by going on for ever."
        ),
    };
    json!({
        "key": request.key(&request.moves),
        "startKey": request.key(&[]),
        "name": chase.entry.name,
        "rules": "roam",
        "heading": format!("{keeper} and {runner}"),
        "rulesText": rules,
        "about": format!("The board has no end. {}", outlook(chase)),
        "players": [keeper, runner],
        "stoneNames": ["blocked", runner],
        "look": if is_hexagonal { "cat" } else { "angel" },
        "board": { "shape": if is_hexagonal { "hexagon" } else { "square" }, "endless": "up" },
        "stones": [Vec::from_iter(blocks), [name(plane.runner())]],
        "mover": mover as usize,
        "movers": Vec::from_iter(chase.moves.iter().map(|step| step.0 as usize)),
        "turn": if plane.is_caught() { "over" } else { "take" },
        "takes": (mover == Side::RUNNER && !takes.is_empty()).then_some(takes),
        "offer": [],
        "last": Vec::from_iter(chase.moves.last().map(|step| name(step.1))),
        "winner": plane.is_caught().then_some(0),
        "winning": [],
        "trail": Vec::from_iter(plane.trail().iter().copied().map(name)),
        "marks": marks(chase),
        "marked": Vec::from_iter(marked.map(name)),
        "state": if plane.is_caught() { format!("{keeper} has won.") } else { format!("{} to move.", chase.entry.players[mover as usize]) },
        "strategies": Side::BOTH.map(|side| Vec::from_iter(own(side))),
        "overlays": [],
        "warnings": [],
    })
}

/// The move, what it rests on, and a sentence about the position after it.
pub fn reply(mut chase: Roaming, request: &Request) -> Result<(String, Basis, String)> {
    if chase.plane.is_caught() {
        return Err(Error::input("play has ended"));
    }
    if let Some(&(style, _)) = Style::ALL.iter().find(|style| style.1 == request.against) {
        // It keeps a plan, and so has to see the game from its start.
        let (mut player, mut plane) = (Opponent::new(style, request.seed), chase.entry.start().0);
        for &(mover, cell) in &chase.moves {
            if mover == chase.plane.to_move() {
                player.reply(&plane);
            }
            plane.play(cell).map_err(Error::input)?;
        }
        let mover = chase.entry.players[chase.plane.to_move() as usize];
        let text =
            format!("{mover} follows a rule of thumb, which says nothing about who will win.");
        return Ok((name(player.reply(&plane)), Basis::Guess, text));
    }
    let (cell, [winner, loser]) = (name(chase.follow()?), chase.players());
    let text =
        format!("{winner} plays {cell}, and is winning whatever {loser} does. {}", reason(&chase));
    Ok((cell, Basis::Strategy, text))
}

fn outlook(chase: &Roaming) -> String {
    format!("With best play {} wins: {}.", chase.players()[0], chase.entry.description)
}

/// Why the strategy wins, without the terms of its proof.
fn reason(chase: &Roaming) -> String {
    let [keeper, runner] = chase.entry.players;
    match (chase.entry.side, chase.entry.name) {
        (Side::KEEPER, _) => format!(
            "{keeper} builds a fence far away, and only where {runner} is heading. Wherever {runner} goes, the gap there is closed in time."
        ),
        (_, "mirror") => format!(
            "{runner} visits the cell opposite each block. A ring of blocks would have to cross those cells, which can no longer be blocked."
        ),
        _ => format!(
            "{runner} runs along the edge of a region that it avoids, and grows that region over any trap ahead. Each block adds less to the way than {runner} covers in a turn, so it is never caught."
        ),
    }
}

/// What the marked cells are.
fn marks(chase: &Roaming) -> String {
    let [keeper, runner] = chase.entry.players;
    match chase.entry.side {
        Side::KEEPER => format!("where {keeper} means to build the fence"),
        Side::RUNNER => format!("the region that {runner} avoids"),
    }
}
