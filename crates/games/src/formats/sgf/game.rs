//! Which game a record is of, and under which rules.

use posgame_model::Rules;

use super::syntax::{MainLine, Property};
use crate::error::excerpt;
use crate::formats::gomoku::playable;
use crate::{Board, Error, Variant, from_spec};

pub(super) const HEX: &str = "11";
pub(super) const GOMOKU: &str = "4";
/// Gomoku's `RU` for five or more in a row.
pub(super) const FREE_STYLE: &str = "0";
/// The same for exactly five.
pub(super) const EXACT: &str = "1";

/// Other games, with their number in `GM` and the start of their name in Little Golem's `EV`.
const OTHER_GAMES: [(&str, Option<&str>, Option<&str>); 14] = [
    ("Go", Some("1"), Some("go")),
    ("Reversi", Some("2"), Some("reversi")),
    ("chess", Some("3"), Some("chess")),
    ("backgammon", Some("6"), None),
    ("shogi", Some("8"), Some("shogi")),
    ("Lines of Action", Some("9"), Some("loa")),
    ("Amazons", Some("18"), Some("amazons")),
    ("TwixT", Some("21"), Some("twixt")),
    (CONNECT6, Some("511"), Some("connect")),
    ("Havannah", None, Some("havannah")),
    ("Breakthrough", None, Some("breakthrough")),
    ("Slither", None, Some("slither")),
    ("Tumbleweed", None, Some("tumbleweed")),
    ("Renju", None, Some("renju")),
];
const CONNECT6: &str = "Connect6";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Hex,
    /// Hex, with the first player's moves tagged `W`.
    LittleGolemHex,
    Gomoku,
}

/// A column and a row from 0, as two letters.
pub(super) fn letters(text: &str) -> Option<[usize; 2]> {
    let &[column @ b'a'..=b'z', row @ b'a'..=b'z'] = text.trim().as_bytes() else { return None };
    Some([column, row].map(|letter| usize::from(letter - b'a')))
}

pub(super) fn kind(line: &MainLine) -> Result<Kind, Error> {
    let (number, event) = (line.text("GM")?, line.text("EV")?.to_lowercase());
    let is_from_site = line.text("SO")?.to_lowercase().contains("littlegolem");
    // As in `hex.ch.23.1.1` or `go19.mc.2010`. An event of `null` is a game outside any tournament.
    let is_site_event = !event.contains(' ')
        && (event.contains('.') || number.is_empty())
        && !line.text("AP")?.starts_with("posgame:");
    let named = event.split(|c: char| !c.is_ascii_alphabetic()).next().filter(|_| is_site_event);
    let by_number =
        OTHER_GAMES.iter().find(|game| game.1 == Some(number)).map(|game| (game.0, "GM"));
    let by_event = OTHER_GAMES
        .iter()
        .find(|game| named.is_some() && game.2 == named)
        .map(|game| (game.0, "EV"));
    if let Some((game, source)) = by_number.or(by_event) {
        return Err(other_game(game).at(line.place(source)));
    }

    let first_move = line.moves().next();
    let is_placing =
        |property: &&Property| property.is_move() || ["AB", "AW"].contains(&&*property.name);
    let first_cell = line.properties().find(is_placing).map(|first| first.values[0].to_lowercase());
    let first_cell = first_cell.as_deref().and_then(|cells| cells.split(':').next());
    let has_letters = first_cell.is_some_and(|cell| letters(cell).is_some());
    let has_site_moves = has_letters && first_move.is_some_and(|first| first.name == "W");
    let has_komi = line.properties().any(|property| ["KM", "HA"].contains(&&*property.name));
    let is_like_hex = first_cell.is_some_and(|cell| {
        cell.trim().trim_start_matches(char::is_alphabetic).parse::<u8>().is_ok()
    });
    let has_no_tournament = !(is_site_event && event.contains('.'));
    Ok(match (number, named) {
        (GOMOKU, _) => Kind::Gomoku,
        (HEX, _) if has_site_moves && is_from_site => Kind::LittleGolemHex,
        (HEX, _) => Kind::Hex,
        ("", Some("hex")) if has_site_moves => Kind::LittleGolemHex,
        ("", Some("hex")) => Kind::Hex,
        ("", _) if has_no_tournament && is_from_site && has_site_moves && !has_komi => {
            Kind::LittleGolemHex
        }
        ("", _) if has_no_tournament && !is_from_site && is_like_hex => Kind::Hex,
        ("", _) if has_no_tournament => {
            let looks = if has_letters { ", and looks like Go" } else { "" };
            let cause = format!(
                "the record names no game{looks}; add `GM[{HEX}]` if it is Hex, or `GM[{GOMOKU}]` if it is Gomoku"
            );
            return Err(Error::invalid(cause).at(line.place("GM")));
        }
        ("", _) if named == Some("gomoku") => {
            let cause = format!(
                "this is Little Golem's Gomoku, and the record does not give its rules; to take the \
                 stones as free-style, add `GM[{GOMOKU}]`"
            );
            return Err(Error::invalid(cause).at(line.place("EV")));
        }
        ("", _) => return Err(other_game(&excerpt(named.unwrap_or(&event))).at(line.place("EV"))),
        _ => return Err(other_game(&format!("game {}", excerpt(number))).at(line.place("GM"))),
    })
}

fn other_game(name: &str) -> Error {
    Error::invalid(if name == CONNECT6 {
        format!(
            "this is a record of {name}, and those are not read; give the game as `connect6 --moves \
             \"j10 i9 l10\"`, with its own moves"
        )
    } else {
        format!("this is a record of {name}, which posgame does not play")
    })
}

/// The empty board, with the rules that the record names.
pub(super) fn board(line: &MainLine, kind: Kind) -> Result<Board, Error> {
    let (family, rules) = rules(line, kind).map_err(|error| error.at(line.place("RU")))?;
    let size = line.text("SZ")?;
    let (columns, rows) = size.split_once([':', 'x']).unwrap_or((size, size));
    let spec = match (kind, columns.trim().parse::<u32>(), rows.trim().parse::<u32>()) {
        (Kind::Gomoku, ..) if size.is_empty() => family.into(),
        (Kind::Gomoku, Ok(columns), Ok(rows)) => format!("{family}@{columns}x{rows}"),
        _ if size.is_empty() => "hex:11".into(),
        (_, Ok(columns), Ok(rows)) => format!("hex:{columns},{rows}"),
        _ => String::new(),
    };
    let mut board = from_spec(&spec).map_err(|_| {
        Error::invalid(format!("{} is no size of a board", excerpt(size))).at(line.place("SZ"))
    })?;
    board.setup.rules = rules;
    Ok(board)
}

/// The spec without its board, and the convention.
fn rules(line: &MainLine, kind: Kind) -> Result<(&'static str, Rules), Error> {
    let named = line.text("RU")?;
    let source = excerpt(&format!("RU[{named}]"));
    if kind == Kind::Gomoku {
        let variant = Variant::numbered(if named.is_empty() { FREE_STYLE } else { named });
        let variant = variant.or_else(|| Variant::named(named));
        let variant = playable(variant, &source, &format!("write `RU[{FREE_STYLE}]`"))?;
        let tags: String = line.moves().take(5).map(|property| &*property.name).collect();
        if tags == "BWWBB" && named.is_empty() {
            return Err(other_game(CONNECT6));
        }
        return Ok((variant.spec(), Rules::MakerMaker));
    }
    Ok(("hex", rules_of_hex(named, &source)?))
}

fn rules_of_hex(named: &str, source: &str) -> Result<Rules, Error> {
    let named = named.to_lowercase();
    let letters: String = named.matches(char::is_alphanumeric).collect();
    match letters.replace("hex", "").as_str() {
        // Whether a swap was allowed makes no difference to a position.
        "" | "standard" | "normal" | "swap" | "noswap" | "swaprule" | "pie" | "pierule" | "lg" => {
            Ok(Rules::MakerBreaker)
        }
        "rex" | "reverse" | "misère" | "misere" => Ok(Rules::Misere),
        _ => Rules::from_name(&named).filter(|rules| rules.takes_bias()).ok_or_else(|| {
            Error::invalid(format!(
                "{source} stands for rules that are not known; write `RU[Hex]` if whoever joins \
                 their sides wins, or `RU[Rex]` if they lose"
            ))
        }),
    }
}
