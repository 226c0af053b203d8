//! Hints in text: an SGF tree, or lines of play.

use std::io::Read;

use posgame_model::{Game, Hint, IllegalMove, Move};

use super::{decode, lines, sgf};
use crate::{Error, Notation};

/// The hints, and the game that they are about: `game`, unless the file has its own. `name` is for messages.
pub fn read_hints(input: impl Read, name: &str, game: &Game) -> Result<(Game, Vec<Hint>), Error> {
    let read = |text: String| match sgf::has_record(&text) {
        true => sgf::read_hints(&text),
        false => of_lines(&text, game).map(|hints| (game.clone(), hints)),
    };
    decode::text(input).and_then(read).map_err(|error| error.within(name))
}

fn of_lines(text: &str, game: &Game) -> Result<Vec<Hint>, Error> {
    let (notation, mut hints) = (Notation::new(game), Vec::new());
    let parse =
        |(number, line)| Ok((number, notation.parse(line).map_err(|error| error.at(number))?));
    let lines = lines(text).filter(|(_, line)| !line.trim_start().starts_with('#'));
    let lines = lines.map(parse).collect::<Result<Vec<_>, Error>>()?;
    // A book has lines for other positions too, which turn off sooner.
    let made = |moves: &[Move]| moves.iter().take_while(|&&step| is_made(game, step)).count();
    let most = lines.iter().map(|(_, moves)| made(moves)).max().unwrap_or(0);
    for (number, moves) in lines.iter().filter(|(_, moves)| [0, most].contains(&made(moves))) {
        hints_of_line(game, moves, &mut hints).map_err(|error| error.at(*number))?;
    }
    Ok(hints)
}

fn is_made(game: &Game, step: Move) -> bool {
    matches!(step, Move::Take(at) if game.owner(at).is_some())
}

/// Adds a hint for each stone of a line of play. It may begin with stones that are on the board already,
/// and go on after the end of the game. It ends at any later one of those stones.
pub fn hints_of_line(game: &Game, moves: &[Move], hints: &mut Vec<Hint>) -> Result<(), Error> {
    let mut position = game.clone();
    for &step in moves.iter().skip_while(|&&step| is_made(game, step)) {
        if position.ending().is_some() || is_made(game, step) {
            break;
        }
        if let Move::Take(vertex) = step {
            Hint::at(&position, position.to_move(), vertex).add_to(hints);
        }
        position.make(step).map_err(|cause| {
            let cause = if let IllegalMove::Unfit(cause) = cause { cause } else { "it is taken" };
            Error::invalid(format!("cannot play {}: {cause}", Notation::new(game).name(step)))
        })?;
    }
    Ok(())
}
