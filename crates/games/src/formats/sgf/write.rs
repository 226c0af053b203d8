//! Writes a position, or a record with comments.

use std::io::Write;

use posgame_model::{Game, Player, Rules, Shape, Vertex};

use super::game::{EXACT, FREE_STYLE, GOMOKU, HEX};
use crate::{Error, Export, Ply, Record, Variant, from_spec, printable};

/// Two letters name no more cells along a side.
pub const LONGEST_SIDE: u32 = 26;

pub(in crate::formats) fn write_position(
    export: Export,
    output: &mut impl Write,
) -> Result<(), Error> {
    let text = write_sgf(export.game, &Record::default(), "", &[])?;
    if export.question.within.is_some() {
        return Err(Error::invalid(
            "sgf cannot hold a bound; leave out `--within`, or try `--to sets`",
        ));
    }
    Ok(output.write_all(text.as_bytes())?)
}

/// The record from a position on, with a comment on the whole. Each ply may have a comment, and be
/// marked as a mistake.
pub fn write_sgf(
    start: &Game,
    record: &Record,
    summary: &str,
    notes: &[(String, bool)],
) -> Result<String, Error> {
    let (kind, columns, rows) = board_of(start).ok_or_else(|| {
        let other = if start.field().is_some() { "board" } else { "sets" };
        Error::invalid(format!(
            "sgf holds only Hex, Rex, and Gomoku on up to {LONGEST_SIDE} x {LONGEST_SIDE}; try `--to {other}`"
        ))
    })?;
    let rules = rules_of(start, kind)?;
    let cell = |vertex: Vertex| match kind {
        HEX => start.board().name(vertex).to_owned(),
        _ => point(vertex, columns),
    };
    let tag = |player: Player| ["B", "W"][player as usize];
    let edit = |stones: &[(Option<Player>, Vertex)], next: Option<Player>| {
        let mut text = String::new();
        for (name, owner) in [("AB", Some(Player::Lead)), ("AW", Some(Player::Other)), ("AE", None)]
        {
            let cells: String = stones
                .iter()
                .filter(|stone| stone.0 == owner)
                .map(|stone| format!("[{}]", cell(stone.1)))
                .collect();
            text.extend((!cells.is_empty()).then(|| format!("{name}{cells}")));
        }
        text + &next.map(|next| property("PL", tag(next))).unwrap_or_default()
    };
    let mut text = header(kind == HEX, columns, rows);
    text += &property("RU", rules);
    text.extend(record.about.iter().map(|(name, value)| property(name, value)));
    text += &property("C", summary);
    let stones: Vec<_> = start
        .board()
        .vertices()
        .map(|vertex| (start.owner(vertex), vertex))
        .filter(|stone| stone.0.is_some())
        .collect();
    if !stones.is_empty() || start.to_move() != Player::Lead {
        text += &format!("\n;{}", edit(&stones, Some(start.to_move())));
    }
    for (index, ply) in record.plies.iter().enumerate() {
        text += "\n;";
        text += &match (ply, ply.mover().map_or("", tag)) {
            (Ply::Edit(stones, next), _) => edit(stones, *next),
            (&Ply::Stone(_, vertex), tag) => property(tag, &cell(vertex)),
            (_, tag) => property(tag, ply.name(start)),
        };
        if let Some((comment, is_mistake)) = notes.get(index) {
            text += &property("BM", if *is_mistake { "1" } else { "" });
            text += &property("C", comment);
        }
    }
    Ok(text + ")\n")
}

/// How a file on a board of Hex, or else of Gomoku, begins.
pub fn header(is_hex: bool, columns: u32, rows: u32) -> String {
    let kind = if is_hex { HEX } else { GOMOKU };
    let size = if columns == rows { columns.to_string() } else { format!("{columns}:{rows}") };
    format!("(;FF[4]GM[{kind}]CA[UTF-8]AP[posgame:{}]SZ[{size}]", env!("CARGO_PKG_VERSION"))
}

/// The two letters of a cell of a grid.
pub fn point(vertex: Vertex, columns: u32) -> String {
    String::from_iter([vertex % columns, vertex / columns].map(|at| char::from(b'a' + at as u8)))
}

/// A property with its value escaped, or nothing if that is empty.
pub fn property(name: &str, value: &str) -> String {
    if value.is_empty() {
        return String::new();
    }
    // SGF has no escape for a control character, and counts a tab as a space.
    let lines: Vec<_> = value.replace('\t', " ").split('\n').map(printable).collect();
    format!("{name}[{}]", lines.join("\n").replace('\\', "\\\\").replace(']', "\\]"))
}

/// The value of `RU`.
fn rules_of(game: &Game, kind: &str) -> Result<&'static str, Error> {
    let rules = game.rules();
    let unfit = match (kind, rules) {
        _ if !rules.takes_bias() => format!("{} games", rules.name()),
        _ if game.has_flanks() => return Ok(EXACT),
        _ if !game.is_classical() => "an order or a score".to_owned(),
        _ if !game.turns().are_single() => "turns other than one stone, anywhere".to_owned(),
        (HEX, Rules::MakerBreaker) => return Ok(""),
        (HEX, _) => return Ok(rules.name()),
        (_, Rules::MakerMaker) => return Ok(FREE_STYLE),
        _ => format!("five in a row as a {} game", rules.name()),
    };
    Err(Error::invalid(format!("sgf cannot hold {unfit}; try `--to sets`")))
}

fn board_of(game: &Game) -> Option<(&'static str, u32, u32)> {
    if let Some(Shape::Hex { columns, rows }) = game.network().map(|network| network.shape()) {
        return Some((HEX, columns, rows));
    }
    let names = game.board().names();
    let columns = names.iter().position(|name| name == "a2").unwrap_or(names.len()) as u32;
    let rows = (names.len() as u32)
        .checked_div(columns)
        .filter(|&rows| rows.max(columns) <= LONGEST_SIDE)?;
    let variant = if game.has_flanks() { Variant::Exact } else { Variant::FreeStyle };
    let board = from_spec(&format!("{}@{columns}x{rows}", variant.spec())).ok()?;
    let usual = board.setup.before_record(board.hypergraph).ok()?;
    let is_gomoku = usual.board() == game.board()
        && (0..game.board().set_count()).all(|set| usual.flanks(set) == game.flanks(set));
    (is_gomoku && !game.has_two_boards()).then_some((GOMOKU, columns, rows))
}
