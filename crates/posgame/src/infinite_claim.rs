//! Makes sure that a certificate is about the infinite game that it is said to be about.

use posgame_model::lattice::{LatticeBoard, cell_names};
use posgame_proof::{LatticeClaim, LatticeVerdict, on_trust};

use crate::{AnyGame, Error, InfiniteGame, Outcome, Result, Verified};

/// Compares a checked claim with the game of its name, and with the one given.
pub(crate) fn vouch_for(claim: LatticeClaim, given: Option<&AnyGame>) -> Result<Verified<AnyGame>> {
    let mut statement = claim.statement;
    let mut game = InfiniteGame::unnamed(claim.game);
    if let Some(name) = &claim.name {
        adopt_name(&mut game, name)?;
    }
    let another = |difference| Error::rejected(format!("it is about another game: {difference}"));
    match given {
        None => {}
        Some(AnyGame::Finite(_)) => return Err(another("its board is infinite".into())),
        Some(AnyGame::Infinite(given)) => {
            game_difference(&game, given).map(another).map_or(Ok(()), Err)?;
            game = InfiniteGame { warnings: game.warnings, ..given.clone() };
        }
    }
    if let Some(spec) = game.spec() {
        statement += &format!(" That is the board of {spec}.");
    }
    let outcome = match claim.verdict {
        LatticeVerdict::Win(side) => Outcome::Win(game.player_of(side)),
        LatticeVerdict::NoPairing => Outcome::Pairable(false),
        LatticeVerdict::Draw => Outcome::Draw,
    };
    statement.extend(on_trust(&claim.trusted));
    Ok(Verified {
        game: AnyGame::Infinite(game),
        outcome,
        length: None,
        statement,
        trusted: claim.trusted,
    })
}

/// Keeps the certificate's name for its game only if that name generates the same board.
fn adopt_name(game: &mut InfiniteGame, name: &str) -> Result<()> {
    let misnames = |difference| Error::rejected(format!("it misnames its game: {difference}"));
    match posgame_games::infinite_from_spec(name) {
        Some(Ok(named)) => {
            let difference = board_difference(&game.game.board, &named.lattice, &named.name);
            difference.map(misnames).map_or(Ok(()), Err)?;
            (game.spec, game.is_hex) = (Some(named.name), named.is_hex);
        }
        _ if posgame_games::from_spec(name).is_ok() => {
            return Err(misnames(format!("{name} has a finite board")));
        }
        _ => game.warnings.push(UNKNOWN_NAME.into()),
    }
    Ok(())
}

fn game_difference(proved: &InfiniteGame, given: &InfiniteGame) -> Option<String> {
    let (there, here) = (&proved.game, &given.game);
    if there.rules != here.rules {
        return Some(format!("its rules are {}, not {}", there.rules.name(), here.rules.name()));
    }
    if there.turns.tokens != here.turns.tokens {
        let [there, here] = [there, here].map(|game| game.turns.tokens.unwrap_or(0));
        return Some(format!("its number of tokens is {there}, not {here}"));
    }
    if there.turns != here.turns {
        return Some(format!("it is {}, not {}", proved.describe_rules(), given.describe_rules()));
    }
    board_difference(&there.board, &here.board, given.spec().unwrap_or("the game given"))
}

fn board_difference(proved: &LatticeBoard, other: &LatticeBoard, name: &str) -> Option<String> {
    let (there, here) = (proved.dimension(), other.dimension());
    if there != here {
        return Some(format!("its dimension is {there}, and that of {name} is {here}"));
    }
    if proved.is_chequered() != other.is_chequered() {
        return Some(format!("only one of its board and that of {name} is chequered"));
    }
    let only_in = |one: &LatticeBoard, other: &LatticeBoard| {
        one.placed_shapes().find(|set| !other.is_winning_set(set)).map(|set| cell_names(&set))
    };
    let lost =
        only_in(other, proved).map(|set| format!("it lacks the winning set {{{set}}} of {name}"));
    lost.or_else(|| {
        only_in(proved, other).map(|set| format!("{name} has no winning set {{{set}}}"))
    })
}

pub(crate) const UNKNOWN_NAME: &str =
    "the certificate's name for its game is not a known spec, and is ignored";
