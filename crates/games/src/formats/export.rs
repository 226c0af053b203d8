//! Writing a game so that it opens as the same game, or refusing to.

use std::borrow::Cow;
use std::io::Write;

use posgame_model::{Conclusion, Game, Hypergraph, Player, Reduction, Rules, Vertex};

use super::exported::Export;
use super::format::Format;
use super::stored::Stored;
use super::{dimacs, drawn, hif_writer, hmetis, numbered, pace, pg, qdimacs, sets, sgf};
use crate::{Error, ErrorKind};

/// Writes a game, and returns a note if the format renames its vertices or players.
///
/// If the format cannot hold the game, nothing is written and the error says what to type instead.
pub fn write(export: Export, format: Format, mut output: impl Write) -> Result<Vec<String>, Error> {
    let mut bytes = Vec::new();
    let notes = write_to_memory(export, format, &mut bytes)?;
    output.write_all(&bytes)?;
    output.flush()?;
    Ok(notes)
}

fn write_to_memory(
    export: Export,
    format: Format,
    output: &mut Vec<u8>,
) -> Result<Vec<String>, Error> {
    let Export { game, question, .. } = export;
    match format {
        _ if !format.is_written() => {
            return Err(Error::invalid(format!(
                "{format} is read, but not written; try `--to sgf` for a record, or `--to sets`"
            )));
        }
        Format::Sgf => sgf::write_position(export, output)?,
        _ if game.has_flanks() => {
            return Err(Error::invalid(format!(
                "{format} cannot say that an overline does not win; sgf can: try `--to sgf`"
            )));
        }
        Format::Board => {
            drawn::write(game, output)?;
            if question.within.is_some() {
                output.extend(Stored::of(game, question, |_| None).comment('#').bytes());
            }
        }
        _ if game.field().is_some() => {
            return Err(Error::invalid(format!(
                "{format} cannot hold a chase, which has no sets; board can: try `--to board`"
            )));
        }
        Format::PgGraph if joins_two_sides(game) => {
            let mut game = game.clone();
            game.set_rules(Rules::MakerBreaker);
            return pg::write(
                Export { game: &game, graph: game.network(), question },
                format,
                output,
            );
        }
        _ if game.goal().is_some() => {
            let is_question = matches!(format, Format::Pg | Format::Qdimacs);
            let conclusion = if is_question { question.into() } else { Conclusion::Play };
            let listed = game.listed(conclusion).map_err(|cause| {
                let advice = if joins_two_sides(game) { "; try `--to pg-graph`" } else { "" };
                Error::new(ErrorKind::TooLarge, format!("{cause}{advice}"))
            })?;
            if format == Format::Pg && question.within.is_some() {
                writeln!(output, "% Sets that cannot be completed in time may be left out.")?;
            }
            return write_to_memory(Export { game: &listed, ..export }, format, output);
        }
        Format::Pg | Format::PgGraph => return pg::write(export, format, output),
        Format::Qdimacs => qdimacs::write(export, output)?,
        _ => return write_sets(export, format, output),
    }
    Ok(Vec::new())
}

/// In Hex a race is the same game, since whoever joins their sides has cut the other's.
fn joins_two_sides(game: &Game) -> bool {
    game.network().is_some_and(|network| {
        let is_race = game.rules() == Rules::MakerMaker && network.has_no_draws();
        network.sides(Player::Lead).len() == 2 && (is_race || game.rules() == Rules::MakerBreaker)
    })
}

fn write_sets(export: Export, format: Format, output: &mut Vec<u8>) -> Result<Vec<String>, Error> {
    let game = export.game;
    let free: Vec<_> = game.owned_by(None).collect();
    let has_stones = free.len() < game.board().vertex_count();
    let residuals = [Reduction::LeadsOpenSets, Reduction::OpenSets];
    let is_carried = residuals.iter().any(|left| left.carries(game, Conclusion::Play));
    // Points that are scored already have no place in what is left to play.
    if has_stones && (!is_carried || game.rules().is_scored()) {
        return Err(Error::invalid(format!(
            "{format} cannot hold the stones of a {} game; leave out `--owned` and `--moves`, and \
             give them when you solve the file",
            game.rules().name()
        )));
    }
    let sets_of = |owner| -> Result<_, Error> {
        Ok(if has_stones {
            Cow::Owned(remainder(game, &free, owner)?)
        } else {
            Cow::Borrowed(game.board_of(owner))
        })
    };
    let lead = sets_of(Player::Lead)?;
    let is_race = game.rules().has_draws() || game.rules() == Rules::StrongScoring;
    let other = is_race.then(|| sets_of(Player::Other)).transpose()?.filter(|sets| *sets != lead);
    if other.is_some() && format != Format::Sets {
        return Err(Error::invalid(format!(
            "{format} cannot hold different sets for the two players; `--to sets` can"
        )));
    }

    let renames = !matches!(format, Format::Sets | Format::Hif) && !numbered::is_numbered(&lead);
    let name = |vertex| {
        let rank = free.binary_search(&vertex).ok()?;
        Some(if renames { (rank + 1).to_string() } else { game.board().name(vertex).to_owned() })
    };
    let implied = if other.is_some() { Rules::MakerMaker } else { Rules::MakerBreaker };
    let stored = Some(Stored::of(game, export.question, name)).filter(|it| !it.is_just(implied));
    if let Some(stored) = stored.as_ref().filter(|_| format != Format::Hif) {
        let sign = match format {
            Format::Sets => '#',
            Format::Hgr => '%',
            _ => 'c',
        };
        output.extend(stored.comment(sign).bytes());
    }
    match format {
        Format::Sets => sets::write(&lead, other.as_deref(), output)?,
        Format::Hif => hif_writer::write(&lead, stored.as_ref(), output)?,
        Format::Hgr => hmetis::write(&lead, output)?,
        Format::Pace => pace::write(&lead, output)?,
        _ => dimacs::write(&lead, format, output)?,
    }
    Ok(Vec::from_iter(renames.then(|| numbered::renamed(format))))
}

/// The free vertices, and the free part of each set that `owner` can still complete.
fn remainder(game: &Game, free: &[Vertex], owner: Player) -> Result<Hypergraph, Error> {
    let names = free.iter().map(|&vertex| game.board().name(vertex).to_owned());
    let mut remainder = Hypergraph::new(names.collect())?;
    for (_, set) in game.open_sets_of(owner) {
        let rank = |vertex: &Vertex| free.partition_point(|other| other < vertex) as Vertex;
        remainder.add_set(&set.iter().map(rank).collect::<Vec<_>>())?;
    }
    Ok(remainder)
}
