//! Writing a game, in a format that may hold only its sets.

use std::borrow::Cow;
use std::io::{BufWriter, Write};

use posgame_model::{Ending, Game, Hypergraph, Network, Player, Question, Rules, Turns, Vertex};

use super::{Format, dimacs, drawn, hif, hmetis, numbered, pace, pg, qdimacs, sets, sgf};
use crate::{Error, ErrorKind};

/// What is written.
#[derive(Clone, Copy, Debug)]
pub struct Export<'a> {
    /// The board, the rules and the position.
    pub game: &'a Game,
    /// What is asked, for a format that holds a question.
    pub question: Question,
    /// The graph that the lead's sets came from.
    pub graph: Option<&'a Network>,
}

impl<'a> Export<'a> {
    /// A game, with the question whether the lead wins it.
    pub fn of(game: &'a Game) -> Self {
        Self { game, question: Question { seeker: Player::Lead, within: None }, graph: None }
    }
}

/// Writes a game, and returns warnings about what the format does not keep.
///
/// If the format cannot hold the game at all, nothing is written and the error says why.
pub fn write(export: Export, format: Format, output: impl Write) -> Result<Vec<String>, Error> {
    let mut output = BufWriter::new(output);
    let warnings = write_buffered(export, format, &mut output)?;
    output.flush()?;
    Ok(warnings)
}

fn write_buffered(
    export: Export,
    format: Format,
    output: &mut impl Write,
) -> Result<Vec<String>, Error> {
    let warnings = match format {
        Format::Board => {
            drawn::write(export.game, output)?;
            Vec::from_iter(export.question.within.map(|_| "board holds no bound".to_owned()))
        }
        Format::Sgf => sgf::write_position(export, output)?,
        Format::HexWorld => return Err(Error::invalid("hexworld links are read, but not written")),
        Format::PgGraph
            if export.game.is_plain_goal()
                && export
                    .game
                    .network()
                    .is_some_and(|network| network.sides(Player::Lead).len() == 2) =>
        {
            let mut game = export.game.clone();
            game.set_rules(Rules::MakerBreaker);
            pg::write(Export { game: &game, graph: game.network(), ..export }, format, output)?
        }
        _ if export.game.goal().is_some() => {
            let bound =
                Some(export.question).filter(|_| matches!(format, Format::Pg | Format::Qdimacs));
            let listed = export
                .game
                .listed(bound.map_or(posgame_model::Conclusion::Play, Into::into))
                .map_err(|cause| Error::new(ErrorKind::TooLarge, cause.to_string()))?;
            write_buffered(Export { game: &listed, ..export }, format, output)?
        }
        _ if export.game.field().is_some() => {
            return Err(Error::invalid(format!(
                "{format} cannot hold a chase, which has no sets; board can"
            )));
        }
        Format::Pg | Format::PgGraph => pg::write(export, format, output)?,
        Format::Qdimacs => qdimacs::write(export, output).map(|()| Vec::new())?,
        Format::Psq | Format::Rec => {
            return Err(Error::invalid(format!("{format} records are read, but not written")));
        }
        _ => write_sets(export, format, output)?,
    };
    Ok(warnings)
}

fn write_sets(
    export: Export,
    format: Format,
    output: &mut impl Write,
) -> Result<Vec<String>, Error> {
    let game = export.game;
    let has_stones = game.owned_by(None).count() < game.board().vertex_count();
    if has_stones && matches!(game.rules(), Rules::PickerPainter | Rules::Recycled) {
        let rules = game.rules().name();
        return Err(Error::invalid(format!("{format} cannot hold the stones of a {rules} game")));
    }
    let sets_of = |owner| -> Result<_, Error> {
        Ok(if has_stones {
            Cow::Owned(remainder(game, owner)?)
        } else {
            Cow::Borrowed(game.board_of(owner))
        })
    };
    let lead = sets_of(Player::Lead)?;
    let is_race = game.rules().ending_without_set() == Ending::Draw;
    let other = is_race.then(|| sets_of(Player::Other)).transpose()?.filter(|sets| *sets != lead);
    match (format, &other) {
        (Format::Sets, _) => sets::write(&lead, other.as_deref(), output)?,
        (_, Some(_)) => {
            let cause =
                format!("{format} cannot hold different sets for the two players; sets can");
            return Err(Error::invalid(cause));
        }
        (Format::Hif, _) => hif::write(&lead, output)?,
        (Format::Hgr, _) => hmetis::write(&lead, output)?,
        (Format::Pace, _) => pace::write(&lead, output)?,
        _ => dimacs::write(&lead, format, output)?,
    }

    let mut warnings = Vec::new();
    if !matches!(format, Format::Sets | Format::Hif) && !numbered::is_numbered(&lead) {
        warnings.push(numbered::renamed(format));
    }
    if has_stones {
        warnings.push(format!("{format} holds no stones, so this is what is left to play"));
    }
    if game.offer().is_some() || game.turns().first_moves.is_some() {
        warnings.push(format!("{format} does not say which vertices the next move is limited to"));
    }
    let implied = if other.is_some() { Rules::MakerMaker } else { Rules::MakerBreaker };
    let options = missing_options(export, implied);
    if !options.is_empty() {
        warnings.push(format!("{format} holds only sets; load it with {}", options.join(" ")));
    }
    Ok(warnings)
}

/// The free vertices, and the free part of each set that `owner` can still complete.
fn remainder(game: &Game, owner: Player) -> Result<Hypergraph, Error> {
    let free: Vec<_> = game.owned_by(None).collect();
    let names = free.iter().map(|&vertex| game.board().name(vertex).to_owned());
    let mut remainder = Hypergraph::new(names.collect())?;
    for (_, set) in game.open_sets_of(owner) {
        let rank = |vertex: &Vertex| free.partition_point(|other| other < vertex) as Vertex;
        remainder.add_set(&set.iter().map(rank).collect::<Vec<_>>())?;
    }
    Ok(remainder)
}

/// The options that turn a file of sets, which has the `implied` rules, back into the game.
fn missing_options(Export { game, question, .. }: Export, implied: Rules) -> Vec<String> {
    let rules = game.rules();
    let Turns { bias, opening, monotone, tokens, .. } = game.turns();
    let opening: Vec<_> = opening.iter().map(u32::to_string).collect();
    let name = |player| rules.player_name(player);
    let options = [
        (rules != implied).then(|| format!("--rules {}", rules.name())),
        (*bias != [1, 1]).then(|| format!("--bias {}:{}", bias[0], bias[1])),
        (!opening.is_empty()).then(|| format!("--opening {}", opening.join(","))),
        monotone.then(|| "--monotone".to_owned()),
        tokens.map(|tokens| format!("--tokens {tokens}")),
        (game.to_move() != Player::Lead && rules.picker().is_none())
            .then(|| format!("--first {}", name(Player::Other))),
        question.within.map(|turns| format!("--within {turns}")),
        (question.seeker != Player::Lead).then(|| format!("--for {}", name(Player::Other))),
    ];
    options.into_iter().flatten().collect()
}
