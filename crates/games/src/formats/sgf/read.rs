//! From the nodes of a main line to a board and a record.

use std::collections::BTreeMap;

use posgame_model::{Game, Hint, Player, Vertex};

use super::game::{self, Kind, letters};
use super::syntax::{MainLine, Property};
use crate::error::excerpt;
use crate::formats::{Warnings, gomoku};
use crate::names::Index;
use crate::{Board, Error, Layout, Place, Ply, Record};

/// What a converted record and a review pass on.
const ABOUT: [&str; 9] = ["PB", "PW", "BR", "WR", "RE", "DT", "EV", "GN", "GC"];

type Stones = Vec<(Option<Player>, Vertex)>;

struct Reader<'a> {
    layout: Layout,
    index: Index<'a>,
    kind: Kind,
    /// The program that wrote the record, as `NAME:VERSION`.
    writer: &'a str,
}

pub(in crate::formats) fn read(text: &str, warnings: &mut Warnings) -> Result<Board, Error> {
    let line = MainLine::parse(text, warnings)?;
    let kind = game::kind(&line)?;
    let mut board = game::board(&line, kind)?;
    let reader = Reader::new(&board, kind, &line)?;
    let about = ABOUT
        .into_iter()
        .filter_map(|name| line.properties().find(|property| property.name == name))
        .map(|property| (property.name.clone(), property.values[0].clone()));
    board.setup.record = Some(Record { plies: reader.plies(&line)?, about: about.collect() });
    if kind == Kind::Gomoku {
        gomoku::require_end_at_five(&board, &Vec::from_iter(line.moves().map(|step| step.line)))?;
    }
    Ok(board)
}

/// The board of the first game in a file, and each move of each variation as a hint.
pub(in crate::formats) fn read_hints(text: &str) -> Result<(Game, Vec<Hint>), Error> {
    let first = MainLine::parse(text, &mut Warnings::default())?;
    let kind = game::kind(&first)?;
    let board = game::board(&first, kind)?;
    let reader = Reader::new(&board, kind, &first)?;
    let (start, mut hints) = (board.setup.before_record(board.hypergraph.clone())?, Vec::new());
    for line in MainLine::parse_all(text)? {
        let mut position = start.clone();
        for ply in reader.plies(&line)? {
            let hint = match ply {
                Ply::Stone(mover, vertex) => Some(Hint::at(&position, mover, vertex)),
                _ => None,
            };
            // What follows a move that cannot be made would never come up.
            if ply.apply(&mut position).is_err() {
                break;
            }
            hint.into_iter().for_each(|hint| hint.add_to(&mut hints));
        }
    }
    Ok((start, hints))
}

impl<'a> Reader<'a> {
    fn new(board: &'a Board, kind: Kind, line: &'a MainLine) -> Result<Self, Error> {
        let layout = board.layout.expect("both games have a board");
        Ok(Self { layout, index: Index::new(&board.hypergraph), kind, writer: line.text("AP")? })
    }

    fn plies(&self, line: &MainLine) -> Result<Vec<Ply>, Error> {
        let (mut plies, mut later_moves) = (Vec::new(), line.moves().skip(1));
        for node in &line.nodes {
            let (moves, setup): (Vec<_>, Vec<_>) = node.iter().partition(|it| it.is_move());
            let (stones, next) = self.setup(&setup)?;
            // Who is to play is said of the position after the node.
            let (before, after) = if moves.is_empty() { (next, None) } else { (None, next) };
            plies.extend(
                (!stones.is_empty() || before.is_some()).then_some(Ply::Edit(stones, before)),
            );
            for (at, property) in moves.iter().enumerate() {
                if property.values.len() > 1
                    || moves[..at].iter().any(|it| it.name == property.name)
                {
                    let tag = &property.name;
                    let cause = format!(
                        "a move has one value; write `;{tag}[..];{tag}[..]` for two moves, or `A{tag}[..][..]` to set up stones"
                    );
                    return Err(Error::invalid(cause).at(property.line));
                }
                plies.push(
                    self.ply(property, later_moves.next())
                        .map_err(|error| error.at(property.line))?,
                );
            }
            // Unless it only repeats whose move this is.
            let mover = plies.last().and_then(Ply::mover);
            let is_said_after = node.iter().rposition(|it| it.name == "PL")
                > node.iter().rposition(Property::is_move);
            if after.is_some() && (after != mover || is_said_after) {
                plies.push(Ply::Edit(Vec::new(), after));
            }
        }
        Ok(plies)
    }

    /// The stones that a node sets up or removes, and to whom it gives the turn.
    fn setup(&self, node: &[&Property]) -> Result<(Stones, Option<Player>), Error> {
        let (mut stones, mut next) = (BTreeMap::new(), None);
        for Property { line, name, values } in node {
            let owner = match name.as_str() {
                "AB" | "AW" => self.player(&name[1..]),
                "AE" => None,
                "PL" => {
                    let player = self.player(&values.concat().trim().to_uppercase());
                    next =
                        Some(player.ok_or_else(|| Error::invalid("PL must be B or W").at(*line))?);
                    continue;
                }
                _ => continue,
            };
            for value in values.iter().filter(|value| !value.trim().is_empty()) {
                for cell in self.cells(&value.to_lowercase()).map_err(|error| error.at(*line))? {
                    if stones.insert(cell, owner).is_some_and(|earlier| earlier != owner) {
                        let cause =
                            format!("{} is set up in two ways; keep one", self.layout.name(cell));
                        return Err(Error::invalid(cause).at(*line));
                    }
                }
            }
        }
        Ok((stones.into_iter().map(|(cell, owner)| (owner, cell)).collect(), next))
    }

    fn player(&self, tag: &str) -> Option<Player> {
        let side = ["B", "W"].iter().position(|&known| known == tag)?;
        Some(Player::BOTH[side ^ usize::from(self.kind == Kind::LittleGolemHex)])
    }

    fn ply(&self, property: &Property, next: Option<&Property>) -> Result<Ply, Error> {
        let mover = self.player(&property.name).expect("it is a move");
        Ok(match property.values[0].trim().to_lowercase().as_str() {
            "" | "pass" => Ply::Pass(mover),
            "resign" | "forfeit" => Ply::Resign(mover),
            "swap-sides" => Ply::SwapSides(mover),
            word @ ("swap" | "swap-pieces") => {
                match self.swaps_pieces(word, next.map(|next| next.name == property.name)) {
                    Some(false) => Ply::SwapSides(mover),
                    Some(true) if self.kind != Kind::Gomoku => Ply::SwapPieces(mover),
                    _ if self.kind == Kind::Gomoku => {
                        return Err(Error::invalid(
                            "in Gomoku only the sides are swapped; write `swap-sides`",
                        ));
                    }
                    _ => {
                        return Err(Error::invalid(
                            "this swap may leave the stone or reflect it; write `swap-sides` or `swap-pieces`",
                        ));
                    }
                }
            }
            cell => Ply::Stone(mover, self.cell(cell)?),
        })
    }

    /// The writer decides if its habit is known. Otherwise the next move does: after a swap of
    /// sides, the same colour moves again.
    fn swaps_pieces(&self, word: &str, moves_again: Option<bool>) -> Option<bool> {
        let (program, version) = self.writer.split_once(':').unwrap_or((self.writer, ""));
        let mut numbers = version.split(|c: char| !c.is_ascii_digit()).map(str::parse::<u32>);
        let release = numbers.next().and_then(Result::ok).zip(numbers.next().and_then(Result::ok));
        let by_colour = moves_again.map(|again| !again);
        match (program.to_lowercase().as_str(), release) {
            _ if self.kind == Kind::LittleGolemHex => by_colour.or(Some(true)),
            // HexGui called itself `1.0.` and a build number before it was 0.9.
            ("hexgui", _) if version.starts_with("1.0.") => by_colour.or(Some(false)),
            ("hex-benzene", _) => by_colour.or(Some(false)),
            _ if word == "swap" => by_colour,
            ("hexgui", Some(release)) => Some(release >= (0, 10)),
            ("posgame", _) => Some(true),
            _ => by_colour.or(Some(true)),
        }
    }

    /// One cell, or those of a rectangle `a1:c2`.
    fn cells(&self, text: &str) -> Result<Vec<Vertex>, Error> {
        let (first, last) = text.split_once(':').unwrap_or((text, text));
        let [one, other] =
            [self.cell(first)?, self.cell(last)?].map(|cell| self.layout.place(cell));
        let span = |one: usize, other: usize| one.min(other)..=one.max(other);
        let row =
            |row| span(one.column, other.column).map(move |column| Place { column, row, layer: 0 });
        Ok(span(one.row, other.row).flat_map(row).map(|place| self.layout.vertex(place)).collect())
    }

    fn cell(&self, text: &str) -> Result<Vertex, Error> {
        let (columns, rows) = (self.layout.columns(), self.layout.rows());
        let by_letters = letters(text).filter(|&[column, row]| column < columns && row < rows);
        let cell = by_letters
            .map(|[column, row]| (row * columns + column) as Vertex)
            .or_else(|| self.index.get(text.trim()));
        cell.ok_or_else(|| {
            Error::invalid(format!("{} is no cell of the {columns} x {rows} board", excerpt(text)))
        })
    }
}
