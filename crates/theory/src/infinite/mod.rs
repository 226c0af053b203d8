//! Games on infinite boards. No method is sure to end, so they take turns in rounds.

mod explain;
mod pairing;
mod window;

use posgame_model::lattice::LatticeGame;
use posgame_model::{Player, Rules};
use posgame_pairings::PeriodSearch;
pub use posgame_pairings::extent;

pub use self::explain::explain;
pub(crate) use self::pairing::density;
pub use self::pairing::find_pairing;
use self::window::{ROUNDS, Windows};
use crate::Argument;
use crate::Effort;
use crate::Halt;
use crate::tiling;

type Method<'a> = &'a mut dyn FnMut() -> Result<Option<Argument>, Halt>;

/// Finds who wins, by a pairing, a tiling or a finite window. Without a verdict, none succeeded.
pub fn solve(game: &LatticeGame, effort: &Effort) -> Result<Argument, Halt> {
    let may_pair = game.has_slow_lead() && pairing::density(game, effort)?.verdict.is_none();
    let may_tile = game.has_slow_lead() && game.rules != Rules::Recycled;
    let (mut periods, mut windows) = (PeriodSearch::new(&game.board), Windows::new(game));
    for round in effort.rounds(ROUNDS) {
        let is_first = round == 0;
        let methods: [(bool, Method); 5] = [
            (may_pair, &mut || pairing::periodic(game, &mut periods, round, effort)),
            (may_pair && is_first, &mut || pairing::hall(game, effort).map(Some)),
            (true, &mut || windows.round(round, effort)),
            (may_tile, &mut || tiling::find_in_round(game, round, effort)),
            (may_tile && is_first, &mut || tiling::by_potentials(game, effort).map(Some)),
        ];
        for (_, method) in methods.into_iter().filter(|(is_due, _)| *is_due) {
            let is_proved = |found: &Argument| found.verdict.is_some() && found.plan.is_some();
            if let Some(found) = method()?.filter(is_proved) {
                return Ok(found);
            }
        }
    }
    let argument = Argument::about("unknown", game);
    let lead = argument.title(Player::Lead);
    Ok(argument
        .saying(format!("No pairing, no tiling and no win of {lead}'s on a window was found.")))
}
